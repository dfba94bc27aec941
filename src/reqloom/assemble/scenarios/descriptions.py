"""Finds the use case descriptions in a document, with their main steps and their extensions."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from reqloom.assemble.survey import unnumbered
from reqloom.assemble.work import Work
from reqloom.model.frames import Deed, Modality, Reading, Timing

_FLOW = r"(?:flows?|scenarios?|courses?|paths?|sequences?|steps)"
_MAIN = re.compile(
    rf"(?i)\b(?:main|basic|normal|primary|typical|success)(?: \w+)? {_FLOW}\b"
    rf"|\b{_FLOW} of (?:events|actions)|^{_FLOW}$|\bstimulus\W+response"
)
_OTHER = re.compile(
    rf"(?i)\b(?:alternat|exception|error|secondary)\w*(?: \w+)? {_FLOW}\b"
    r"|^(?:extension|exception|alternative|variation)s?$"
)
_FIELD = re.compile(
    r"(?i)(?:\w+ )?(?:(?P<title>use case(?: name| title)?)|(?P<goal>goal)|(?P<actors>actor)"
    r"|(?P<trigger>trigger)|(?P<aside>(?:pre|post)[- ]?condition|guarantee|note))s?:?$"
)
_TITLE = re.compile(r"(?i)(?P<title>(?:\w+ )?case(?: [\w.-]+)?: )")
_NUMBERED = re.compile(r"(?i)^(?:scenario|use[ -]?case) ?#?[\d.]+[a-z]?\b[ :.–-]*")
_BRANCH = re.compile(r"(\d+)\.?[a-zA-Z]|[A-Z]+")
"""What the steps of one extension share: the "3a" of "3a2", and the "B" of "B1"."""
_STEP = re.compile(r"(?i)\b(?:at|in|during|after) step #?(\d+)")
_LONGEST_TITLE = 8
"""Words."""

Fields = dict[str, list[Reading]]


@dataclass(frozen=True, slots=True)
class Extension:
    step: str
    """The main step that it branches from, if the text tells."""
    guard: str
    readings: list[Reading]


@dataclass(frozen=True, slots=True)
class Description:
    name: str
    is_headed: bool
    """A heading says that these are the steps of a use case."""
    fields: Fields
    """What stands before the steps, under "actors" and "trigger"."""
    steps: list[tuple[str, list[Reading]]] = field(default_factory=list)
    extensions: list[Extension] = field(default_factory=list)

    @property
    def readings(self) -> list[Reading]:
        main = [reading for _, readings in self.steps for reading in readings]
        return main + [reading for extension in self.extensions for reading in extension.readings]


def descriptions(work: Work, is_short: bool) -> list[Description]:
    found: list[Description] = []
    fields: Fields = {}
    last: Description | None = None
    is_narrative = is_short and _tells(work.readings)
    for headings, label, readings in _parts(work):
        heading = unnumbered(("", *headings)[-1])
        if label:
            fields.setdefault(label, []).extend(readings)
            last = last if label == "aside" else None
        elif last and _OTHER.search(heading):
            last.extensions.extend(_extensions(work, readings, heading))
        elif _MAIN.search(heading) or _OTHER.search(heading):
            last = Description(_title(work, headings, fields), True, fields)
            found.append(_filled(work, last, readings))
            fields = {}
        elif steps := _unheaded_steps(work, readings, is_narrative):
            last = Description(_title(work, headings, fields), False, fields)
            found.append(_filled(work, last, steps))
        elif not is_short:
            last = None
    headed = [description for description in found if description.is_headed]
    return headed if headed and is_short else found


def _parts(work: Work) -> Iterator[tuple[tuple[str, ...], str, list[Reading]]]:
    """Each run under one heading or one field's label, which may stand in the text instead."""
    for headings, run in groupby(work.readings, lambda r: work.passage(r).place.headings):
        label, readings = _FIELD.match(unnumbered(("", *headings)[-1])), list[Reading]()
        for reading in run:
            if inline := _FIELD.match(reading.text) or _TITLE.match(reading.text):
                yield headings, (label and label.lastgroup) or "", readings
                label, readings = inline, []
            readings += [] if inline and inline.re is _FIELD else [reading]
        yield headings, (label and label.lastgroup) or "", readings


def _tells(readings: Iterable[Reading]) -> bool:
    """They say what happens. What only "shall" happen has no order."""
    modalities = [deed.modality for reading in readings for deed in reading.every(Deed)]
    return 2 * modalities.count(Modality.DESCRIBED) > len(modalities)


def _unheaded_steps(work: Work, readings: list[Reading], is_narrative: bool) -> list[Reading]:
    told = [reading for reading in readings if not work.passage(reading).id]
    steps = [reading for reading in told if _number(work, reading)]
    return steps if _tells(steps) else told if is_narrative else []


def _title(work: Work, headings: Sequence[str], fields: Fields) -> str:
    above = [_NUMBERED.sub("", h) for h in map(unnumbered, reversed(headings)) if not _is_label(h)]
    is_variant = headings and above[:1] != [""] and _NUMBERED.match(unnumbered(headings[-1]))
    above = list(filter(None, above))
    if is_variant and above[1:] and " " not in above[0] and "scenario" in headings[-1].lower():
        above[0] = f"{above[1]}: {above[0]}"
    titled = fields.get("title", [])
    named = [r.text.rpartition(": ")[2] for r in titled if _TITLE.match(r.text) or len(titled) == 1]
    goals = [reading.text.rstrip(".") for reading in fields.get("goal", [])[-1:]]
    document = work.specification.title
    # A sentence under "Use case" tells of it, and is not its name.
    own = [title for title in named[-1:] if not (above and title.endswith("."))]
    titles = [*own, *above, *([document] if " " in document else []), *goals]
    return next((title for title in titles if len(title.split()) <= _LONGEST_TITLE), document)


def _is_label(heading: str) -> bool:
    return bool(_MAIN.search(heading) or _OTHER.search(heading) or _FIELD.match(heading))


def _filled(work: Work, description: Description, readings: list[Reading]) -> Description:
    """An extension may stand among the main steps, known by its number."""
    is_numbered = any(_number(work, reading).isdigit() for reading in readings)
    numbered = [at for at, reading in enumerate(readings) if _number(work, reading)]
    if is_numbered and not _number(work, readings[-1]):  # what follows the last step is a remark
        readings = readings[: numbered[-1] + 1]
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
    """A step such as "B1" may have been taken for a requirement's ID."""
    passage = work.passage(reading)
    found = _BRANCH.match(passage.step or "") or re.match(r"[A-Z](?=\d$)", passage.id or "")
    return found[0] if found else ""


def _extensions(work: Work, readings: list[Reading], heading: str) -> Iterator[Extension]:
    """One begins with a new letter, or with an "if" that no number puts in the one before."""
    runs: list[list[Reading]] = []
    for reading in readings:
        branch, opens = _branch(work, reading), _case(reading) and not reading.evidence.start
        is_new = runs and branch and branch != _branch(work, runs[-1][0])
        if not runs or is_new or (opens and not branch[:1].isdigit()):
            runs.append([])
        runs[-1].append(reading)
    for first, *rest in runs:
        numbered = _BRANCH.match(_number(work, first)) or _STEP.search(first.text)
        guard = _case(first) or re.split(r"[;:]|\.$", first.text)[0]
        is_brief = _case(first) or len(guard.split()) <= 2 * _LONGEST_TITLE or not heading
        step = numbered[1] if numbered else ""
        yield Extension(step or "", guard if is_brief else heading, [first, *rest])


def _case(reading: Reading) -> str:
    """The condition of a sentence's first deed."""
    deeds = [deed for deed in reading.every(Deed) if not deed.within]
    circumstances = deeds[0].circumstances if deeds else ()
    return next((str(c.condition) for c in circumstances if c.timing is Timing.GUARD), "")
