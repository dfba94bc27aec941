"""Finds the use case descriptions in a document, with their main steps and their extensions."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from reqloom.assemble.entities import Entity
from reqloom.assemble.extent import entity_named, unnumbered
from reqloom.assemble.work import Work
from reqloom.model.frames import Deed, Modality, Reading, Timing

_FLOW = r"(?:flows?|scenarios?|courses?|paths?|sequences?|steps)"
_MAIN = re.compile(
    rf"(?i)\b(?:main|basic|normal|primary|typical|success)(?: \w+)? {_FLOW}\b"
    rf"|\b{_FLOW} of (?:events|actions)|^{_FLOW}$|\bstimulus\W+response"
)
_OTHER = re.compile(
    rf"(?i)\b(?:alternat|exception|error)\w*(?: \w+)? {_FLOW}\b"
    r"|^(?:extension|exception|alternative|variation)s?$"
)
_ACTORS = re.compile(r"(?i)^(?:\w+ )?actors?$")
_FIELD = re.compile(
    r"(?i)^(?:\w+ )?(?:actors?|goals?|triggers?|(?:pre|post)?[- ]?conditions?|guarantees?)$"
)
_BRANCH = re.compile(r"(\d+)\.?[a-zA-Z]|[A-Z]+")
"""What the steps of one extension share: the "3a" of "3a2", and the "B" of "B1"."""
_STEP = re.compile(r"(?i)\b(?:at|in|during|after) step #?(\d+)")


@dataclass(frozen=True, slots=True)
class Extension:
    step: str
    """The main step that it branches from, if the text tells."""
    guard: str
    readings: list[Reading]


@dataclass(frozen=True, slots=True)
class Description:
    name: str
    is_titled: bool
    """A heading says that these are the steps of a use case."""
    listed: tuple[Entity, ...] = ()
    """Those named as its actors."""
    steps: list[tuple[str, list[Reading]]] = field(default_factory=list)
    extensions: list[Extension] = field(default_factory=list)

    @property
    def readings(self) -> list[Reading]:
        main = [reading for _, readings in self.steps for reading in readings]
        return main + [reading for extension in self.extensions for reading in extension.readings]


def descriptions(work: Work, is_short: bool) -> list[Description]:
    found: list[Description] = []
    listed: tuple[Entity, ...] = ()
    for headings, run in groupby(work.readings, lambda r: work.passage(r).place.headings):
        readings, heading = list(run), unnumbered(("", *headings)[-1])
        if _ACTORS.match(heading):
            named = (entity_named(work.entities, reading.text) for reading in readings)
            marked = work.entities.things(name for r in readings for name in r.names)
            listed = tuple(dict.fromkeys([*marked, *filter(None, named)]))
        elif _OTHER.search(heading):
            if found and found[-1].is_titled:
                found[-1].extensions.extend(_extensions(work, readings, heading))
        elif is_titled := bool(_MAIN.search(heading)):
            found.append(_description(work, _title(work, headings[:-1]), readings, listed, True))
            listed = ()
        elif not _FIELD.match(heading) and (steps := _untitled_steps(work, readings, is_short)):
            found.append(_description(work, _title(work, headings), steps, listed, is_titled))
    return found


def _title(work: Work, headings: Sequence[str]) -> str:
    titles = (h for h in map(unnumbered, reversed(headings)) if not _MAIN.search(h))
    return next(titles, work.specification.title)


def _untitled_steps(work: Work, readings: list[Reading], is_short: bool) -> list[Reading]:
    """Numbered ones or, in a short text, a narrative. What only "shall" happen has no order."""
    steps = [reading for reading in readings if work.passage(reading).step]
    steps = steps or (readings if is_short else [])
    modalities = [deed.modality for reading in steps for deed in reading.every(Deed)]
    return steps if 2 * modalities.count(Modality.DESCRIBED) > len(modalities) else []


def _description(
    work: Work, name: str, readings: list[Reading], listed: tuple[Entity, ...], is_titled: bool
) -> Description:
    """An extension may stand among the main steps, known by its number."""
    description = Description(name, is_titled, listed)
    is_numbered = any(_number(work, reading).isdigit() for reading in readings)
    for is_branch, run in groupby(readings, lambda r: is_numbered and bool(_branch(work, r))):
        if is_branch:
            description.extensions.extend(_extensions(work, list(run), ""))
        else:
            steps = groupby(run, lambda reading: _number(work, reading))
            description.steps.extend((number, list(step)) for number, step in steps)
    return description


def _number(work: Work, reading: Reading) -> str:
    return work.passage(reading).step or ""


def _branch(work: Work, reading: Reading) -> str:
    passage = work.passage(reading)
    found = _BRANCH.match(passage.step or "") or re.fullmatch(r"([A-Z])\d", passage.id or "")
    return "" if not found else found[0] if passage.step else found[1]


def _extensions(work: Work, readings: list[Reading], heading: str) -> Iterator[Extension]:
    """One begins with a new letter, or with a passage that opens with a condition."""
    runs: list[list[Reading]] = []
    for reading in readings:
        branch = _branch(work, reading)
        is_new = runs and branch and branch != _branch(work, runs[-1][0])
        if not runs or is_new or (_opening(reading) and not reading.evidence.start):
            runs.append([])
        runs[-1].append(reading)
    for first, *rest in runs:
        numbered = _BRANCH.match(_number(work, first)) or _STEP.search(first.text)
        step = (numbered and numbered[1]) or ""
        if guard := _opening(first):
            yield Extension(step, guard, [first, *rest])
        elif rest:
            yield Extension(step, first.text.rstrip(".:"), [first, *rest])
        else:
            yield Extension(step, heading, [first])


def _opening(reading: Reading) -> str:
    """The first condition of a sentence that has one."""
    circumstances = (c for deed in reading.every(Deed) for c in deed.circumstances)
    cases = (c for c in circumstances if c.timing in (Timing.GUARD, Timing.TRIGGER))
    return next((str(case.condition) for case in cases), "")
