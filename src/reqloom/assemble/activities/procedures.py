"""Finds the runs of sentences that the text puts in an order."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from reqloom.assemble.activities.wording import (
    BACKWARD,
    BRANCH_STEP,
    EXTENSION,
    FOLLOWS,
    ORDERED_LIST,
    ORDERS,
    OTHERWISE,
    TURNS,
    is_step,
    objects_gist,
    restates,
)
from reqloom.assemble.naming import deed_name
from reqloom.assemble.sections import SCENARIO, Section, sections
from reqloom.assemble.work import Work
from reqloom.model.frames import Act, Change, Deed, Goal, Modality, Reading, Timing, Transfer
from reqloom.text.names import sentence_case

LONGEST = 300
"""Sentences. Numbers that run on for longer count something other than steps."""
LONGEST_TALE = 80
"""Sentences. A text without sections that is no longer may be one process from end to end."""
FEWEST_CONNECTIVES = 2
"""In a long document a single "then" is a passing word."""
LONGEST_PREFIX = 5
WIDEST_GAP = 4
"""So many sentences that say nothing of order may stand between two that do."""

_FLOW = re.compile(r"(?i)\b(?:flows?|scenarios?|steps|procedure|sequence|course|process)\b")
_MAIN_FLOW = re.compile(
    r"(?i)(?:(?:exception success|main|basic|normal|success|typical|primary|of|events?)\b ?)*"
)


@dataclass(frozen=True)
class Procedure:
    name: str
    readings: tuple[Reading, ...]
    is_listed: bool = False
    """Its steps are numbered or listed, so each is one, whatever was read in it."""


def procedures(work: Work, *, is_short: bool) -> list[Procedure]:
    parts = sections(work)
    if _is_one_tale(work, parts):
        title = (
            next((part.title for part in parts if not part.is_field), "")
            or work.specification.title
        )
        steps = sum(bool(work.passage(reading).step) for reading in work.readings)
        aside = {reading for part in parts if part.is_field for reading in part.readings}
        told = tuple(reading for reading in work.readings if reading not in aside)
        return [Procedure(sentence_case(title), told, 2 * steps > len(work.readings))]
    found: list[Procedure] = []
    for section in (part for part in parts if not part.is_field):
        for run, is_listed in _runs(work, section):
            if found and found[-1].is_listed and EXTENSION.match(work.passage(run[0]).step or ""):
                found[-1] = Procedure(found[-1].name, (*found[-1].readings, *run), True)
            elif is_listed or is_short or _connectives(run) >= FEWEST_CONNECTIVES:
                found.append(Procedure(_name(work, section, run), tuple(run), is_listed))
    return [procedure for procedure in found if len(procedure.readings) <= LONGEST]


def _is_one_tale(work: Work, parts: Sequence[Section]) -> bool:
    """A short text, with no requirement IDs, that tells what happens."""
    passages = work.specification.passages
    if not parts or len(work.readings) > LONGEST_TALE or any(p.id for p in passages):
        return False
    if len(parts) > 1 and sum(bool(p.step) for p in passages) < 0.6 * len(passages):
        return False
    if len({part.description for part in parts}) > 1:
        return False
    deeds = [deed for reading in work.readings for deed in _deeds(reading)]
    marks = zip(work.readings, _ordered(work.readings), strict=True)
    ordered = sum(is_ordered or bool(FOLLOWS.match(r.text)) for r, is_ordered in marks)
    steps = sum(bool(passage.step) for passage in passages)
    if _share(deeds, Change) >= 0.5:
        return False
    if ordered >= len(work.readings) / 2:
        return True
    if ordered + steps >= len(work.readings) / 4:
        return _share(deeds, Goal) < 0.25
    told = [d for d in deeds if isinstance(d, Act | Transfer) and d.modality is Modality.DESCRIBED]
    is_told = len(told) > 0.6 * max(len(deeds), len(work.readings)) and _share(deeds, Goal) < 0.15
    return is_told and _carried_on(work.readings) >= 0.3


def _carried_on(readings: Sequence[Reading]) -> float:
    """The share of sentences that act on something of which an earlier one spoke."""
    known: set[str] = set()
    count = 0
    for reading in readings:
        acted_on = {stem for deed in reading.every(Deed) for stem in objects_gist(deed)}
        count += not known.isdisjoint(acted_on)
        known |= acted_on
    return count / max(1, len(readings) - 1)


def _runs(work: Work, section: Section) -> Iterator[tuple[list[Reading], bool]]:
    announced = bool(section.description or _FLOW.search(section.title))
    before = ""
    for is_numbered, some in groupby(_filled(work, section.readings), lambda pair: pair[1]):
        readings = [reading for reading, _ in some]
        if not is_numbered:
            yield from _prose_runs(work, readings)
        elif _are_steps(work, readings, announced or bool(ORDERED_LIST.search(before))):
            yield from ((run, True) for run in _restarted(work, readings))
        before = readings[-1].text


def _filled(work: Work, readings: Sequence[Reading]) -> Iterator[tuple[Reading, bool]]:
    """Each with whether it is a numbered step, or stands between one and the next."""
    steps = [(at, step) for at, r in enumerate(readings) if (step := work.passage(r).step)]
    inside = {at for at, _ in steps}
    for (at, step), (later, following) in pairwise(steps):
        is_next = step.isdecimal() and following == str(int(step) + 1)
        if is_next or BRANCH_STEP.fullmatch(following):
            inside.update(range(at, later))
    return ((reading, at in inside) for at, reading in enumerate(readings))


def _restarted(work: Work, readings: Sequence[Reading]) -> list[list[Reading]]:
    """Where the numbers start again, so does a procedure."""
    runs: list[list[Reading]] = []
    last = None
    for reading in readings:
        step = work.passage(reading).step
        if not runs or (step == "1" and last != "1"):
            runs.append([])
        runs[-1].append(reading)
        last = step or last
    return runs


def _are_steps(work: Work, readings: Sequence[Reading], announced: bool) -> bool:
    """Numbers also count goals, references and independent requirements."""
    deeds = [deed for reading in readings for deed in _deeds(reading)]
    acting = sum(bool(_deeds(reading)) for reading in readings) / len(readings)
    if announced or sum(_ordered(readings)) >= len(readings) / 3:
        return acting >= 0.4 and _share(deeds, Goal) < 0.6
    told = [d for d in deeds if isinstance(d, Act | Transfer) and d.modality is Modality.DESCRIBED]
    own = len(deeds) - len(_messages(work, deeds))
    return acting >= 0.7 and len(told) >= 0.8 * len(deeds) and own > max(2, len(deeds) / 3)


def _prose_runs(work: Work, readings: Sequence[Reading]) -> Iterator[tuple[list[Reading], bool]]:
    for lead, some in groupby(readings, lambda reading: _ordering_lead(work, reading)):
        if lead:
            yield list(some), True
        else:
            runs = _linked(list(some))
            yield from ((run, False) for run in runs if _is_procedure(work, run))


def _ordering_lead(work: Work, item: Reading) -> str:
    lead = work.passage(item).text[item.lead.start : item.lead.end] if item.lead else ""
    return lead if ORDERED_LIST.search(lead) else ""


def _linked(readings: Sequence[Reading]) -> Iterator[list[Reading]]:
    """From the sentence that the first connective refers to, to the last branch that follows."""
    spans: list[list[int]] = []
    for at in (at for at, ordered in enumerate(_ordered(readings)) if ordered):
        if spans and _joins(readings[spans[-1][1] + 1 : at]):
            spans[-1][1] = at
        else:
            spans.append([at - (at > 0 and _looks_back(readings, at)), at])
    for first, last in spans:
        following = readings[last + 1 : last + 3]
        if following and _branches(following):
            last += 1
        last += any(OTHERWISE.match(reading.text) for reading in readings[last + 1 : last + 2])
        yield list(readings[first : last + 1])


def _joins(gap: Sequence[Reading]) -> bool:
    """Whether the sentences between two ordered ones are steps too. A bare "shall" is none."""
    deeds = (deed for reading in gap for deed in _deeds(reading))
    is_told = (d.modality is not Modality.REQUIRED or d.circumstances for d in deeds)
    return len(gap) <= WIDEST_GAP and all(is_told)


def _branches(following: Sequence[Reading]) -> bool:
    return any(deed.condition(Timing.GUARD) for deed in _deeds(following[0])) and any(
        TURNS.search(reading.text) or any(deed.instead_of for deed in _deeds(reading))
        for reading in following
    )


def _ordered(readings: Sequence[Reading]) -> list[bool]:
    """Whether each says when it happens among the others."""
    return [
        _looks_back(readings, at)
        or bool(ORDERS.search(reading.text))
        or any(_orders(deed) for deed in _deeds(reading))
        for at, reading in enumerate(readings)
    ]


def _orders(deed: Deed) -> bool:
    return bool(deed.after) or deed.again or (isinstance(deed, Act) and deed.final)


def _looks_back(readings: Sequence[Reading], at: int) -> bool:
    """ "Next ...", or "Once the booms are lowered ..." after a sentence that lowers them."""
    recalled = [
        deed
        for deed in readings[at].every(Deed)
        if deed.within and deed.within.timing is Timing.TRIGGER
    ]
    earlier = [deed for reading in readings[max(0, at - 1) : at] for deed in reading.every(Deed)]
    return bool(BACKWARD.search(readings[at].text)) or any(
        restates(deed, other) for deed in recalled for other in filter(is_step, earlier)
    )


def _connectives(run: Sequence[Reading]) -> int:
    return sum(bool(BACKWARD.search(r.text)) + len(ORDERS.findall(r.text)) for r in run)


def _is_procedure(work: Work, run: Sequence[Reading]) -> bool:
    """Changes of state belong to a machine, and an exchange of messages is a scenario."""
    deeds = [deed for reading in run for deed in _deeds(reading)]
    own = sum(isinstance(deed, Act | Transfer) for deed in deeds) - len(_messages(work, deeds))
    return len(deeds) > 2 and own > len(deeds) / 2 and _share(deeds, Goal) < 0.25


def _messages(work: Work, deeds: Sequence[Deed]) -> list[Deed]:
    return [d for d in deeds if isinstance(d, Transfer) and work.entities.things(d.targets)]


def _deeds(reading: Reading) -> list[Deed]:
    return [deed for deed in reading.every(Deed) if not deed.within and deed.holds]


def _share(deeds: Sequence[Deed], kind: type[Deed]) -> float:
    return sum(isinstance(deed, kind) for deed in deeds) / max(1, len(deeds))


def _name(work: Work, section: Section, run: Sequence[Reading]) -> str:
    """Where it is a small part of its section, the heading alone would say too much."""
    own = SCENARIO.sub(r"\1", section.title)
    is_label = _MAIN_FLOW.fullmatch(_FLOW.sub("", own).strip().removesuffix("1").strip())
    if described := section.description:
        is_main = is_label or described.title in section.title
        return described.title if is_main else f"{described.title}: {own}"
    title = "".join(section.headings[-2:-1]) if is_label else section.title
    title = title or sentence_case(work.specification.title)
    if 3 * len(run) >= len(section.readings):
        return title
    first = next((deed_name(deed) for reading in run for deed in _deeds(reading)), "")
    own = work.passage(run[0]).id or first
    return own if first and len(title.split()) > LONGEST_PREFIX else f"{title}: {own}"
