"""The labelled alternatives of a use case: "ALT 1: The bin is full", then "A1-3A: ..."."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from reqloom.assemble.activities.wording import BRANCH_STEP, CHECKS, FAILS
from reqloom.model.frames import Reading

Numbered = tuple[str | None, Reading]
"""A sentence, after the number of its step."""

_NAMES_STEP = re.compile(r"(?i)\b(?:at|in|during|after) step (\d+)\b")


@dataclass(frozen=True)
class Departure:
    step: str
    """Empty where the text does not say."""
    replaces: bool = False
    """It is taken instead of the step, and not after it."""


def departures(steps: Sequence[Numbered]) -> dict[Reading, Departure]:
    """By the line that opens each alternative, which is its condition and no step."""
    found = {}
    for at, (step, reading) in enumerate(steps):
        label = BRANCH_STEP.fullmatch(step or "")
        if not label or label["rest"] or (at and steps[at - 1][0] == step):
            continue
        following = next((other for other, _ in steps[at:] if other and other != step), "")
        first = BRANCH_STEP.fullmatch(following)
        if first and first["rest"] and _same(label, first):
            found[reading] = _departure(label, reading, steps[:at], first["replaced"])
        elif len(label["sort"]) > 2:  # a lone "A1" may be the first of the steps A1, A2, A3
            found[reading] = _departure(label, reading, steps[:at], None)
    return found


def _same(one: re.Match[str], other: re.Match[str]) -> bool:
    return (one["sort"][0], one["number"]) == (other["sort"][0], other["number"])


def _departure(
    label: re.Match[str], opening: Reading, earlier: Sequence[Numbered], replaced: str | None
) -> Departure:
    """What a check finds, and a failure, come after the step."""
    citing = (step for step, reading in earlier if step and _cites(reading, label))
    if not (step := next(citing, replaced)):
        named = _NAMES_STEP.search(opening.text)
        return Departure(named[1] if named else "")
    is_check = any(CHECKS.search(reading.text) for own, reading in earlier if own == step)
    return Departure(step, replaces=not (is_check or FAILS.search(opening.text)))


def _cites(reading: Reading, label: re.Match[str]) -> bool:
    asides = " ".join(re.findall(r"[(\[][^()\[\]]*[)\]]", reading.text))
    return any(_same(label, cited) and not cited["rest"] for cited in BRANCH_STEP.finditer(asides))
