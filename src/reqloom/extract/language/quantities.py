"""Finds quantities, with their units and the words that bound them."""

import re
from collections.abc import Iterable, Iterator

from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.numbers import NUMBER, SPELLED, value_of
from reqloom.model import Limit, Phrase


def _any_of(words: Iterable[str]) -> str:
    longest_first = sorted(words, key=lambda word: (-len(word), word))
    return "(?:" + "|".join(re.escape(word) for word in longest_first) + ")"


_UPPER, _LOWER = word_list("upper_bounds"), word_list("lower_bounds")
_ONE_UNIT = (
    rf"(?:(?i:{_any_of(word_list('unit_words'))}s?)|{_any_of(word_list('unit_symbols'))}"
    rf"|{_any_of(word_list('unit_prefixes'))}?{_any_of(word_list('prefixed_units'))}(?: ?[AD]C)?)"
    r"(?:[²³23]|\^-?\d|⁻[¹²³])?(?![\w-])"
)
_UNIT = rf"{_ONE_UNIT}(?:(?:/|·| per ){_ONE_UNIT})*"
# "one or two lamps" is a range, but "channel 1 or 2" and "24 V and 5 A" are not.
_RANGE = r" to |(?(between) and |(?!))|(?<=[a-z]) or (?=[a-z])|\s?(?:[–…-]|\.\.\.?)\s?"
_OR_MORE = (" or more", " or many", " or several", " or multiple", " min", " minimum")
_QUANTITY = re.compile(
    rf"(?<![\w.-])(?:(?i:{_any_of(word_list('quantity_prepositions'))}) )?"
    rf"(?:(?:(?i:from|(?P<between>between)) )?(?P<first>(?>{NUMBER}))\s?(?:{_UNIT})?(?:{_RANGE})"
    rf"|(?P<bound>(?i:{_any_of(_UPPER | _LOWER | word_list('exact_bounds'))}))\s?)?"
    rf"(?P<currency>[$€£])?(?P<sides>(?:{NUMBER}\s?(?:{_UNIT})?\s?[x×]\s?(?!10[\^⁰-⁻¹²³])){{1,2}})?"
    rf"(?P<number>{NUMBER})(?:\s?(?P<unit>{_UNIT})|(?![\w-]|\.\d))"
    rf"(?:\s?(?:±|\+/-)\s?{NUMBER}\s?(?:{_UNIT})?)?"
    r"(?P<open> or (?:more|many|several|multiple|less|fewer)\b"
    r"| (?:min|max)(?:imum)?\b(?= ?[^\w ]|$))?"
)
_PLURAL = re.compile(r" (?:(?!the\b)[\w-]{3,} )?[\w-]{2,}[^\Wsu]s\b")
_HAS_NUMBER = re.compile(rf"\d|\b{SPELLED}")


def find_limits(text: str) -> Iterator[Limit]:
    """ "within 2 s", "from 0.1 mL/h to 999 mL/h". A bare count is not a limit."""
    if not _HAS_NUMBER.search(text):
        return
    for match in _QUANTITY.finditer(text):
        unit = match["unit"] or match["currency"] or ""
        if unit or match["bound"] or _is_open_count(match):
            low, high = (None, None) if match["sides"] else _bounds(match)
            phrase = Phrase(match[0], match.start(), match.end())
            yield Limit(phrase, unit, low, high)


def _is_open_count(match: re.Match[str]) -> bool:
    """ "one or more", "between 2 and 4" and "2 to 4 brakes", but not "steps 2 to 4"."""
    counts = match["first"] and _PLURAL.match(match.string, match.end())
    return bool(counts or match["between"] or " or " in match[0])


def _bounds(match: re.Match[str]) -> tuple[float | None, float | None]:
    value, bound = value_of(match["number"]), (match["bound"] or "").lower()
    if match["first"]:
        return value_of(match["first"]), value
    if bound in _LOWER or match["open"] in _OR_MORE:
        return value, None
    if bound in _UPPER or match["open"]:
        return None, value
    return (-value, value) if match["number"].startswith("±") else (value, value)
