"""A value as its number format shows it. No kept Python library applies these formats."""

import datetime
import operator
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from openpyxl.styles.numbers import is_date_format

_PART = re.compile(
    r"""  "(?P<quoted>[^"]*)" | \\(?P<escaped>.) | \[\$(?P<currency>[^-\]]*)[^\]]*\]
        | \[(?P<condition>[<>=]{1,2}\s*-?\d*\.?\d+)\]
        | (?P<clock>\[(?:h+|m+|s+)\] | AM/PM) | \[[^\]]*\] | [_*].
        | (?P<general>General|@)
        | (?P<fraction>(?:[0#?]+\ )?[0#?]+/(?:\?+|[1-9]\d*))
        | (?P<digits>(?:[0#?][0#?,]*(?:\.[0#?]*)?|\.[0#?]+),*(?:E[-+][0#]+)?)
        | (?P<other>h+|m+|s+|.)""",
    re.VERBOSE | re.IGNORECASE,
)
_COMPARE = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">": operator.gt,
    ">=": operator.ge,
    "<>": operator.ne,
}
_LITERAL = ("quoted", "escaped", "currency", "other")
_EXACT = Context(prec=400, rounding=ROUND_HALF_UP)
_SECONDS = {"h": 3600, "m": 60, "s": 1}


class _Part(NamedTuple):
    kind: str
    text: str


_Section = list[_Part]


def displayed(value: object, number_format: str) -> str:
    """A date alone is not given as shown, since 01/02/2024 does not say which is the month."""
    match value:
        case bool():
            return str(value).upper()
        case int() | float():
            return _number(value, _sections(number_format))
        case datetime.datetime():
            return value.isoformat(" ").removesuffix(" 00:00:00")
        case datetime.time() if is_date_format(number_format):
            since = datetime.datetime.combine(datetime.date.min, value) - datetime.datetime.min
            return _time(since, _sections(number_format)[0])
        case datetime.timedelta():
            return _time(value, _sections(number_format)[0])
    return _text(str(value), _sections(number_format)[-1])


@lru_cache(maxsize=1024)
def _sections(number_format: str) -> list[_Section]:
    """For positive numbers, negative ones, zero and text."""
    sections: list[_Section] = [[]]
    # Excel stores the space of "# ?/?" escaped.
    for found in _PART.finditer(re.sub(r"\\ (?=[0#?]+/)", " ", number_format or "General")):
        if found[0] == ";":
            sections.append([])
        elif found.lastgroup:
            sections[-1].append(_Part(found.lastgroup, found[found.lastgroup]))
    return sections


def _text(text: str, section: _Section) -> str:
    if len(section) < 2 or ("general", "@") not in section:
        return text
    return "".join(text if part.text == "@" else _literal(part) for part in section)


def _literal(part: _Part) -> str:
    return part.text if part.kind in _LITERAL else ""


def _number(number: float, sections: list[_Section]) -> str:
    section, signed = _section_for(number, sections)
    size = Decimal(f"{abs(number):.15g}") * 100 ** section.count(_Part("other", "%"))
    places = [part.text for part in section if part.kind == "digits"]
    spread = _spread(size, places) if len(places) > 1 else []
    shown = ""
    for part in section:
        if part.kind == "digits":
            shown += spread.pop(0) if spread else _digits(size, part.text)
        elif part.kind == "general":
            shown += f"{float(size):.15G}"
        else:
            shown += _fraction(size, part.text) if part.kind == "fraction" else _literal(part)
    return "-" * (signed and number < 0) + shown.strip()


def _section_for(number: float, sections: list[_Section]) -> tuple[_Section, bool]:
    """The section that shows the number, and whether a minus sign is added to it."""
    numeric = [s for s in sections[:3] if s is sections[0] or ("general", "@") not in s]
    defaults = (">0" if len(numeric) > 2 else ">=0", "<0")
    for section, default in zip(numeric[:-1], defaults, strict=False):
        condition = next((part.text for part in section if part.kind == "condition"), default)
        bound = condition.lstrip("<>=")
        compare = _COMPARE.get(condition.removesuffix(bound), operator.eq)
        if compare(number, float(bound)):
            return section, condition != "<0"
    conditional = any(part.kind == "condition" for part in numeric[0])
    return numeric[-1], len(numeric) == 1 or conditional


def _digits(size: Decimal, pattern: str) -> str:
    pattern, _, power = pattern.upper().partition("E")
    before, _, after = pattern.rstrip(",").partition(".")
    size /= 1000 ** (len(pattern) - len(pattern.rstrip(",")))
    exponent = size.adjusted() // max(len(before), 1) * len(before) if power and size else 0
    size = _EXACT.quantize(size.scaleb(-exponent), Decimal(1).scaleb(-len(after)))
    whole, _, fraction = f"{size:{',' * (',' in before)}f}".partition(".")
    fraction = fraction.rstrip("0").ljust(after.count("0"), "0")
    shown = whole.zfill(before.count("0")) + (f".{fraction}" if fraction else "")
    if not power:
        return shown
    sign = "-" if exponent < 0 else power[0].strip("-")
    return f"{shown}E{sign}{abs(exponent):0{len(power) - 1}}"


def _spread(size: Decimal, places: list[str]) -> list[str]:
    """The digits of 10203 for each of the places in 00"."00"."00."""
    rest, shown = f"{_EXACT.quantize(size, Decimal(1)):f}", []
    for pattern in reversed(places[1:]):
        shown.append(rest[-len(pattern) :].zfill(pattern.count("0")))
        rest = rest[: -len(pattern)]
    return [rest.zfill(places[0].count("0")), *reversed(shown)]


def _fraction(size: Decimal, pattern: str) -> str:
    below = pattern.partition("/")[2]
    if below.isdecimal():
        top, bottom = round(size * int(below)), int(below)
    else:
        top, bottom = Fraction(size).limit_denominator(10 ** len(below) - 1).as_integer_ratio()
    whole, top = divmod(top, bottom) if " " in pattern else (0, top)
    return f"{whole or ''} {top}/{bottom}".strip() if top else str(whole)


def _time(span: datetime.timedelta, section: _Section) -> str:
    if any(part.kind == "other" and part.text.lower() in "dy" for part in section):
        return str(span)
    decimals = max((len(part.text) - 1 for part in section if part.kind == "digits"), default=0)
    seconds, rest = divmod(round(span.total_seconds() * 10**decimals), 10**decimals)
    hours = 12 if any(part.text.upper() == "AM/PM" for part in section) else 24
    shown = ""
    for part in section:
        code = part.text.lower().strip("[]")
        if part.kind == "digits":
            shown += f".{rest:0{decimals}}"
        elif code == "am/pm":
            shown += "AM" if seconds % 86_400 < 43_200 else "PM"
        elif part.kind in ("clock", "other") and code[:1] in _SECONDS:
            count = seconds // _SECONDS[code[0]]
            if part.kind == "other":
                count = (count % hours or 12 * (hours == 12)) if code[0] == "h" else count % 60
            shown += f"{count:0{len(code)}}"
        else:
            shown += _literal(part)
    return shown
