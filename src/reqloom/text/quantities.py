"""The one quantity parser: amounts with their units, and the words that bound them."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from importlib.resources import files

from reqloom.model import Multiplicity, Quantity
from reqloom.text.numbers import NUMBER, SPELLED, value_of
from reqloom.text.units import convert

WORDS = {
    name: frozenset(word.replace("_", " ") for word in words.split())
    for name, words in tomllib.loads((files(__package__) / "units.toml").read_text("utf-8")).items()
}


def _any_of(words: Iterable[str]) -> str:
    longest_first = sorted(words, key=lambda word: (-len(word), word))
    return "(?:" + "|".join(re.escape(word) for word in longest_first) + ")"


_LESS, _MORE = ({f"{word} than" for word in WORDS[way]} for way in ("lesser", "greater"))
_UPPER, _LOWER = WORDS["upper_bounds"] | _LESS, WORDS["lower_bounds"] | _MORE
_STRICT = WORDS["strict_bounds"] | _LESS | _MORE
_UPWARDS = WORDS["greater"] | {"above", "over", "beyond", "upwards"}
_ONWARDS = _any_of(_UPWARDS | WORDS["lesser"] | {"below", "under"})
_OR_MORE = _UPWARDS | {"many", "several", "multiple", "min", "minimum", "least"}
_OF_PACE = {"faster than": "less than", "quicker than": "less than", "slower than": "more than"}
"""What they mean before a time."""
_ONE_UNIT = (
    rf"(?:(?i:{_any_of(WORDS['unit_words'])}s?)|{_any_of(WORDS['unit_symbols'])}"
    rf"|{_any_of(WORDS['unit_prefixes'])}?{_any_of(WORDS['prefixed_units'])}(?: ?[AD]C)?)"
    r"(?:[²³23]|\^-?\d|⁻[¹²³])?(?![\w-])"
)
_UNIT = rf"{_ONE_UNIT}(?:(?:/|·| per ){_ONE_UNIT})*"
# "one or two lamps" is a range, but "channel 1 or 2" and "24 V and 5 A" are not.
_RANGE = (
    r"(?P<short>,? (?:up )?to,? but (?:not including|excluding),? | to (?:less than|under|below) )"
    r"| to |(?<=[\dA-Za-z%°]) (?(opening)up to (?:and including )?|(?!))|(?(between) and |(?!))"
    r"|(?<=[a-z]) or (?=[a-z])|\s?(?:[–…-]|\.\.\.?)\s?"
)
_SYMBOL = r"(?:[^\W\d]\w{0,11}(?: (?:min|max))? = |∆\w{1,11} = )?"
"""An amount may be given a name where it stands: "at least Tmin = 5 s"."""
_QUANTITY = re.compile(
    rf"(?<![\w.-])(?:(?i:{_any_of(WORDS['quantity_prepositions'])}) )?"
    rf"(?:(?:(?P<opening>(?i:from|(?P<between>between))) {_SYMBOL})?(?P<first>(?>{NUMBER}))\s?"
    rf"(?P<first_unit>{_UNIT})?(?:{_RANGE}){_SYMBOL}"
    rf"|(?P<bound>(?i:{_any_of(_UPPER | _LOWER | WORDS['exact_bounds'])}))(?: an?(?= \d))?[\s.]?"
    rf"{_SYMBOL})?"
    rf"(?P<currency>[$€£])?(?P<sides>(?:{NUMBER}\s?(?:{_UNIT})?\s?[x×]\s?(?!10[\^⁰-⁻¹²³])){{1,2}})?"
    rf"(?P<number>{NUMBER})(?:[\s-]?(?P<unit>{_UNIT})|(?![\w-]|\.\d))"
    rf"(?:\s?(?:±|\+/-)\s?(?P<margin>{NUMBER})\s?(?P<margin_unit>{_UNIT})?)?"
    r"(?P<open> or (?:more|many|several|multiple|less|fewer)\b(?! than)"
    rf"| (?:or|and(?= (?:above|over|below|under|upwards))) {_ONWARDS}\b"
    rf"(?! than| the| an? | ?{NUMBER})"
    r"| (?:(?:min|max)(?:imum)?|at (?:the )?(?:most|least))\b(?= ?[^\w ]|$))?"
)
_IN_UNIT = re.compile(
    rf"\bin (?:units of )?(?P<unit>{_UNIT})(?=[,;)]|\.?$| (?:to|from|and|by|for)\b)"
)
_PLURAL = re.compile(r" (?:(?!the\b)[\w-]{3,} )?[\w-]{2,}[^\Wsu]s\b")
_HAS_NUMBER = re.compile(rf"\d|\b{SPELLED}")
_PLACEHOLDER = re.compile(
    rf"(?:\bTB[CDRS]\b|(?i:\bto be (?:determined|defined|confirmed)\b)|<[^\W\d][\w ,-]*>)"
    rf"(?:[\])`]?\s?(?P<unit>{_UNIT}))?"
)
_DENIAL = re.compile(r"(?i)\b(?:not|never|cannot|no|neither|nor)\b(?! only)|n['’]t\b")
_EARLIER = re.compile(r".* (?:and|but) (?=.* not )")
"""A clause before the one that has a denial of its own."""
# A verb before a bare amount can do the work of "more than" or "at most".
_BOUNDING_VERBS = (
    (re.compile(r"(?i)\b(?:(?:reach(?:es)?|equals?|meets?) or exceeds?)\s*$"), "at least"),
    (re.compile(r"(?i)\b(?:exceed|surpass|overshoot)(?:e?s|ed)?:?\s*$"), "more than"),
    (re.compile(r"(?i)\b(?:go(?:es)?|rises?|climbs?) past\s*$"), "more than"),
    (re.compile(r"(?i)\b(?:(?:falls?|is) short of|undershoots?)\s*$"), "less than"),
    (re.compile(r"(?i)\b(?:limited to|restricted to|capped at)\s*$"), "at most"),
    (
        re.compile(
            r"(?i)\b(?:to the nearest|accurate to|within an? [\w ]{3,40} of(?: [\w ]+=)?) $"
        ),
        "at most",
    ),
    (re.compile(r"(?i)\bmore (?:often|frequently) than (?:once )?$"), "less than"),
    (re.compile(r"(?i)\bless (?:often|frequently) than (?:once )?$"), "more than"),
    (re.compile(r"(?i)\breach(?:es|ed)?\s*$"), "at least"),
)
_EXTREME = re.compile(
    r"(?i)\b(?:(?P<most>max(?:imum|imal|\.)?|(?:long|larg|high|great)est)"
    r"|min(?:imum|imal)|(?:short|small|low)est)"
    r" [^,;]{0,80}(?:\b(?:of|be|is)|[:=]) $"
)
"""In "the maximum mass shall be 4 kg", the property bounds the amount."""
_LEADING, _TRAILING = 40, 24
"""How many characters around an amount may belong to it."""
_COUNT = re.compile(r"(?:(\d{1,9})\s?\.\.\s?)?(\d{1,9}|[*nN])")
_REFERENCE = re.compile(r"\b(?:Table|Figure|Appendix|Annex|Section) $")
"""The "9A" of an appendix is no current."""


def find_quantities(text: str) -> Iterator[tuple[int, Quantity]]:
    """Each with where it starts: "within 2 s", "from 0.1 mL/h to 999 mL/h", but no bare count."""
    if _HAS_NUMBER.search(text):
        for match in _QUANTITY.finditer(text):
            if _is_measure(match):
                yield match.start(), _quantity(match)


def find_units(text: str) -> Iterator[tuple[int, str]]:
    """Those that something is given in, with where each starts: "the speed in km/h"."""
    return ((match.start("unit"), match["unit"]) for match in _IN_UNIT.finditer(text))


def read_quantity(words: str) -> Quantity:
    """The range that `words` allow as a whole: "shall not weigh more than 45 kg" is at most 45."""
    return replace(_located(words)[1], words=words)


def read_quantities(words: str) -> tuple[Quantity, ...]:
    """Of a list such as "at least 2 m; at most 5 m"."""
    parts = re.split(r"(?<=\S); (?=\S)", words)
    return tuple(read_quantity(part) for part in parts if part)


def read_comparison(words: str) -> tuple[str, Quantity]:
    """ "The load exceeds 2 t" gives the words before the comparison, and the range."""
    start, quantity = _located(words)
    return words[:start].strip(), replace(quantity, words=words[start:])


def read_multiplicity(words: str) -> Multiplicity | None:
    """Of UML's "1..*", or of "two to four"."""
    if not words:
        return None
    if count := _COUNT.fullmatch(words):
        high = int(count[2]) if count[2].isdigit() else None
        return Multiplicity(words, int(count[1] or high or 0), high)
    amount = read_quantity(words)
    ends = [end for end in (amount.low, amount.high) if end is not None]
    if amount.unit or not ends or any(end < 0 or not end.is_integer() for end in ends):
        return Multiplicity(words)
    high = None if amount.high is None else int(amount.high) - amount.excludes_high
    return Multiplicity(words, int(amount.low or 0) + amount.excludes_low, high)


def _located(words: str) -> tuple[int, Quantity]:
    matches = list(_QUANTITY.finditer(words)) if _HAS_NUMBER.search(words) else []
    match = next(filter(_is_measure, matches), None)
    if match is None and (placeholder := _PLACEHOLDER.search(words)):
        return placeholder.start(), Quantity("", unit=placeholder["unit"] or "", placeholder=True)
    # A bare number is an amount only at the end: "channel 2 is open" has none.
    match = match or next((m for m in matches if not words[m.end() :].strip(" .")), None)
    if match is None:
        return 0, Quantity("")
    return _bounded(words, match)


def _bounded(words: str, match: re.Match[str]) -> tuple[int, Quantity]:
    """With where the words start that bound or deny it."""
    start, bound = match.start(), ""
    for verb, meaning in _BOUNDING_VERBS:
        if found := verb.search(words, 0, start):
            start, bound = found.start(), meaning
    if match[0].lower().startswith(("every", "once every")) and words.endswith("least ", 0, start):
        start, bound = max(start - len("at least "), 0), "at most"
    if extreme := None if bound else _EXTREME.search(words, 0, start):
        bound = "at most" if extreme["most"] else "at least"
    quantity = _quantity(match, bound)
    clause = _EARLIER.match(words, 0, start)
    denials = list(_DENIAL.finditer(words, clause.end() if clause else 0, start))
    return (denials[0].start(), _opposite(quantity)) if len(denials) % 2 else (start, quantity)


def _opposite(quantity: Quantity) -> Quantity:
    """What lies outside a two-sided range is no range, and so has no numbers."""
    if quantity.low is not None and quantity.high is not None:
        return Quantity(quantity.words, unit=quantity.unit)
    return replace(
        quantity,
        low=quantity.high,
        high=quantity.low,
        excludes_low=quantity.high is not None and not quantity.excludes_high,
        excludes_high=quantity.low is not None and not quantity.excludes_low,
    )


def _is_measure(match: re.Match[str]) -> bool:
    """Open counts are: "one or more" and "2 to 4 brakes", but not "steps 2 to 4"."""
    if _REFERENCE.search(match.string, max(0, match.start() - 10), match.start()):
        return False
    counts = match["first"] and _PLURAL.match(match.string, match.end())
    has_unit = match["unit"] or match["currency"] or match["margin_unit"]
    return bool(has_unit or match["bound"] or counts or match["between"] or " or " in match[0])


def _quantity(match: re.Match[str], implied_bound: str = "") -> Quantity:
    unit = match["unit"] or match["currency"] or match["margin_unit"] or ""
    bare, value = Quantity(match[0], unit=unit), value_of(match["number"])
    if match["sides"]:
        return bare
    if match["first"]:
        first = convert(value_of(match["first"]), match["first_unit"] or unit, unit)
        if first is None:
            return bare
        low, high = sorted((first, value))
        return replace(bare, low=low, high=high, excludes_high=bool(match["short"]))
    if match["number"].startswith("±"):
        return replace(bare, low=-value, high=value, tolerance=value)
    bound = (match["bound"] or implied_bound).lower()
    if bound in _OF_PACE and convert(1, unit or "m", "s"):
        bound = _OF_PACE[bound]
    strict = bound in _STRICT
    if bound in _LOWER or (match["open"] and match["open"].split()[-1] in _OR_MORE):
        return replace(bare, low=value, excludes_low=strict)
    if bound in _UPPER or match["open"]:
        return replace(bare, high=value, excludes_high=strict)
    margin = _margin(match, value, unit)
    low, high = (float(f"{value + side * (margin or 0):.12g}") for side in (-1, 1))
    return replace(bare, low=low, high=high, tolerance=margin)


def _margin(match: re.Match[str], value: float, unit: str) -> float | None:
    if not match["margin"]:
        return None
    margin, margin_unit = value_of(match["margin"]), match["margin_unit"] or unit
    if margin_unit == "%" != unit:
        return abs(value) * margin / 100
    return convert(margin, margin_unit, unit)


def read_amount(before: str, amount: str, after: str) -> Quantity:
    """The range of `amount`, by the words of its clause around it, which may bound or deny it."""
    words, end = before + amount + after[:_TRAILING], len(before) + len(amount)
    matches = _QUANTITY.finditer(words, max(len(before) - _LEADING, 0))
    match = next((m for m in matches if m.start() < end and m.end() > len(before)), None)
    if match is None:
        return read_quantity(amount)
    start, quantity = _bounded(words, match)
    unit = quantity.unit or words[match.end() : end].strip()
    return replace(quantity, words=words[start : max(end, match.end())], unit=unit)
