"""Finds quantities, with their units and the words that bound them."""

import re
from collections.abc import Iterable, Iterator

from reqloom.extract.language.lexicon import word_list
from reqloom.model import Limit, Phrase

NUMBER_WORDS = {
    word: value
    for value, word in enumerate(
        ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
         "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen")
    )
} | {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "ninety": 90}  # fmt: skip


def _any_of(words: Iterable[str]) -> str:
    longest_first = sorted(words, key=lambda word: (-len(word), word))
    return "(?:" + "|".join(re.escape(word) for word in longest_first) + ")"


_UPPER, _LOWER = word_list("upper_bounds"), word_list("lower_bounds")
_NUMBER = (
    r"(?:[-−–+±]?(?:\d{1,3}(?:[, \u202f]\d{3})+(?!\d)|\d+)(?:[.,]\d+)?"
    rf"|(?i:{_any_of(NUMBER_WORDS)})\b)"
)
_ONE_UNIT = (
    rf"(?:(?i:{_any_of(word_list('unit_words'))}s?)|{_any_of(word_list('unit_symbols'))}"
    rf"|{_any_of(word_list('unit_prefixes'))}?{_any_of(word_list('prefixed_units'))}(?: ?[AD]C)?)"
    r"[²³23]?(?![\w-])"
)
_UNIT = rf"{_ONE_UNIT}(?:(?:/|·| per ){_ONE_UNIT})*"
# "one or two lamps" is a range, but "channel 1 or 2" and "24 V and 5 A" are not.
_RANGE = r" to |(?(between) and |(?!))|(?<=[a-z]) or (?=[a-z])|\s?[–-]\s?|\.\."
_OR_MORE = (" or more", " or many", " or several", " or multiple", " min", " minimum")
_QUANTITY = re.compile(
    rf"(?<![\w.-])(?:(?i:{_any_of(word_list('quantity_prepositions'))}) )?"
    rf"(?:(?:(?i:from|(?P<between>between)) )?(?P<first>{_NUMBER})\s?(?:{_UNIT})?(?:{_RANGE})"
    rf"|(?P<bound>(?i:{_any_of(_UPPER | _LOWER | word_list('exact_bounds'))}))\s?)?"
    rf"(?P<number>{_NUMBER})(?:\s?(?P<unit>{_UNIT})|(?![\w-]|\.\d))"
    rf"(?:\s?(?:±|\+/-)\s?{_NUMBER}\s?(?:{_UNIT})?)?"
    r"(?P<open> or (?:more|many|several|multiple|less|fewer)\b"
    r"| (?:min|max)(?:imum)?\b(?= ?[^\w ]|$))?"
)
_PLURAL = re.compile(r" (?:(?!the\b)[\w-]{3,} )?[\w-]{2,}[^\Wsu]s\b")
_HAS_NUMBER = re.compile(rf"\d|\b(?i:{_any_of(NUMBER_WORDS)})\b")


def find_limits(text: str) -> Iterator[Limit]:
    """ "within 2 s", "from 0.1 mL/h to 999 mL/h". A bare count is not a limit."""
    if not _HAS_NUMBER.search(text):
        return
    for match in _QUANTITY.finditer(text):
        if match["unit"] or match["bound"] or _is_open_count(match):
            low, high = _bounds(match)
            phrase = Phrase(match[0], match.start(), match.end())
            yield Limit(phrase, match["unit"] or "", low, high)


def _is_open_count(match: re.Match[str]) -> bool:
    """ "one or more", "between 2 and 4" and "2 to 4 brakes", but not "steps 2 to 4"."""
    counts = match["first"] and _PLURAL.match(match.string, match.end())
    return bool(counts or match["between"] or " or " in match[0])


def _bounds(match: re.Match[str]) -> tuple[float | None, float | None]:
    value, bound = _value(match["number"]), (match["bound"] or "").lower()
    if match["first"]:
        return _value(match["first"]), value
    if bound in _LOWER or match["open"] in _OR_MORE:
        return value, None
    if bound in _UPPER or match["open"]:
        return None, value
    return (-value, value) if match["number"].startswith("±") else (value, value)


def _value(number: str) -> float:
    if number.lower() in NUMBER_WORDS:
        return NUMBER_WORDS[number.lower()]
    ungrouped = re.sub(r"[, \u202f](?=\d{3}(?!\d))|[+±]", "", number)
    return float(re.sub("[−–]", "-", ungrouped).replace(",", "."))
