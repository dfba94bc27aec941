"""What tells a limit from a number that only describes, counts, or stands in a margin."""

import math
import re
from collections import Counter

from reqloom.assemble.entities import Standing
from reqloom.assemble.judges import Features
from reqloom.assemble.limits.amounts import Amount
from reqloom.assemble.work import Work
from reqloom.model import Role
from reqloom.text.phrases import phrase_after
from reqloom.text.units import measure_of

_MODAL = re.compile(r"(?i)\b(?:should|will|can|may)\b")
_PAST = re.compile(r"(?i)\b(?:was|were|had|ha(?:s|ve) been|currently|today|would)\b")
_ROUGHLY = re.compile(r"(?i)\b(?:about|approximately|roughly|around|typically|usually)\b|~")
_EXTREME = re.compile(r"(?i)\b(?:max|min)(?:imum)?\b|\b\w{3,}est\b")
_LABEL = re.compile(r"[:=] ?$")


class Signs:
    def __init__(self, work: Work) -> None:
        self._work = work
        requirements = work.specification.requirements
        self._sections = Counter(requirement.place.headings for requirement in requirements)
        self._first = work.specification.position[requirements[0].key] if requirements else 0

    def of(self, amount: Amount) -> Features:
        found = _of_number(amount) | _of_sentence(amount) | self._of_place(amount)
        return {name: float(value) for name, value in found.items() if value}

    def _of_place(self, amount: Amount) -> Features:
        work, passage = self._work, self._work.passage(amount.reading)
        position = work.specification.position[passage.key]
        first = next(iter(work.entities.things(amount.reading.names)), None)
        return {
            "requirement": passage.role is Role.REQUIREMENT,
            "numbered": bool(passage.id),
            "row": passage.role is Role.TABLE_ROW,
            "defined": passage.role is Role.DEFINITION,
            "among requirements": bool(self._sections[passage.place.headings]),
            "preamble": position < self._first,
            "of the system": bool(first and first.standing is Standing.SYSTEM),
            "of an external": bool(first and first.standing is Standing.EXTERNAL),
        }


def _of_number(amount: Amount) -> Features:
    quantity, bounds = amount.quantity, amount.bounds
    is_exact = quantity.has_number and quantity.low == quantity.high
    is_count = not quantity.unit
    largest = max(abs(quantity.low or 0), abs(quantity.high or 0))
    return {
        "bounded": (quantity.low is None) != (quantity.high is None),
        "range": None not in (quantity.low, quantity.high) and not is_exact,
        "count": is_count,
        "exact count": is_count and is_exact,
        "few": is_count and largest <= 2,
        "many": is_count and largest >= 50,
        "counts nothing": is_count and not phrase_after(amount.after, 0),
        "duration": measure_of(quantity.unit).kind == "Duration",
        "share": quantity.unit == "%",
        "spelled": not any(map(str.isdigit, quantity.words)),
        "unmarked": not amount.is_marked,
        "unmarked exact": is_exact and not amount.is_marked,
        "unmarked told": not (amount.is_marked or amount.is_demanded),
        "unmarked range": not amount.is_marked and None not in (quantity.low, quantity.high),
        "unread": not amount.reading.frames,
        "confidence": bounds.evidence.confidence,
        "property": bool(bounds.property),
        "owner": bool(bounds.owner),
        "deed": bool(bounds.deed),
    }


def _of_sentence(amount: Amount) -> Features:
    text, before = amount.reading.text, amount.before
    return {
        "demanded": amount.is_demanded,
        "modal": bool(_MODAL.search(text)),
        "past": bool(_PAST.search(text)),
        "rough": bool(_ROUGHLY.search(before[-20:] + amount.quantity.words)),
        "extreme": bool(_EXTREME.search(before)),
        "labelled": bool(_LABEL.search(before[-2:])),
        "opens": not before.strip(),
        "bracketed": before.count("(") > before.count(")"),
        "listed": bool(amount.reading.lead),
        "scrap": len(text.split()) < 5,
        "numbers": math.log(max(len(re.findall(r"\d[\d.,]*", text)), 1)),
    }
