"""From imported records to pairs that are fit to learn from, with a reason for each change."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from reqloom.errors import InputError
from reqloom.extract.draft import DIAGRAM_NAMES, Pair
from reqloom.extract.draft.reply import plantuml_in
from reqloom.lab.corpus.duplicates import similar
from reqloom.lab.corpus.importing import Record
from reqloom.lab.corpus.shape import grade
from reqloom.lab.corpus.splitting import domain_key
from reqloom.lab.corpus.vocabulary import meaning
from reqloom.lab.corpus.wording import strip_noise
from reqloom.model import DiagramType
from reqloom.plantuml.check import FaultKind, check
from reqloom.plantuml.parse import blocks, parse
from reqloom.plantuml.renderer import Renderer
from reqloom.progress import task

NEAR_DUPLICATE = 0.9


@dataclass(frozen=True, slots=True)
class Change:
    origin: str
    reason: str
    detail: str = ""


@dataclass(frozen=True)
class Cleaned:
    pairs: list[Pair] = field(default_factory=list)
    dropped: list[Change] = field(default_factory=list)
    trimmed: list[Change] = field(default_factory=list)


class _UnfitError(Exception):
    """Its arguments are the reason and the detail."""


def clean(records: Sequence[Record], renderer: Renderer, profile: Collection[str] = ()) -> Cleaned:
    """`profile` names the stereotypes of the user's own that are no fault."""
    result = Cleaned()
    sound: list[tuple[str, Pair]] = []
    with task("Checking diagrams", len(records)) as advance:
        for record in records:
            text, removed = strip_noise(record.text)
            try:
                sound.append((record.origin, _pair(record, text, renderer, profile)))
            except _UnfitError as unfit:
                result.dropped.append(Change(record.origin, *unfit.args))
            except InputError as error:
                result.dropped.append(Change(record.origin, "fails check", error.title))
            else:
                result.trimmed.extend(
                    Change(record.origin, "not of the system", r) for r in removed
                )
            advance(1)
    originals = _originals([pair for _, pair in sound])
    uses: Counter[str] = Counter()
    spellings: dict[str, str] = {}
    for index, (origin, pair) in enumerate(sound):
        if index in originals:
            result.dropped.append(Change(origin, "near-duplicate", sound[originals[index]][0]))
            continue
        uses[pair.id] += 1
        repeat = f" ({uses[pair.id]})" if uses[pair.id] > 1 else ""
        domain = spellings.setdefault(domain_key(pair.domain), pair.domain)
        result.pairs.append(replace(pair, id=pair.id + repeat, domain=domain))
    return result


def _pair(record: Record, text: str, renderer: Renderer, profile: Collection[str]) -> Pair:
    if meaning("validity", record.validity) == "invalid":
        raise _UnfitError("marked invalid", record.validity)
    if not text:
        raise _UnfitError("no description")
    code = _code(record.plantuml)
    type = _type(record.type, code)
    if faults := check(code, renderer, type, profile):
        rejected = any(fault.kind is FaultKind.SYNTAX_ERROR for fault in faults)
        detail = " ".join(f"Line {fault.line}: {fault.message}" for fault in faults)
        raise _UnfitError("fails PlantUML" if rejected else "fails check", detail)
    stated = meaning("complexities", record.complexity) or record.complexity.casefold()
    complexity = stated or grade(parse(code, type))
    return Pair(record.id or record.origin, type, text, code, record.domain, complexity)


def _code(written: str) -> str:
    if not written.strip():
        raise _UnfitError("no diagram")
    # Some exports keep each diagram on one line, with its line ends spelt out.
    code = "\n".join(written.splitlines() if "\n" in written.strip() else written.split(r"\n"))
    if len(blocks(code)) > 1:
        raise _UnfitError("several diagrams", "Give each its own description.")
    return plantuml_in(code).strip()


def _type(stated: str, code: str) -> DiagramType:
    name = meaning("types", stated) if stated else parse(code).type
    if name not in DIAGRAM_NAMES:
        raise _UnfitError(
            "unknown type", f"{stated or name} is none of {', '.join(DIAGRAM_NAMES)}."
        )
    return DiagramType(name)


def _originals(pairs: Sequence[Pair]) -> dict[int, int]:
    """For each near-duplicate, the earlier pair of the same type that stays in its place."""
    originals: dict[int, int] = {}
    for earlier, later in similar([pair.text for pair in pairs], NEAR_DUPLICATE):
        if earlier not in originals and pairs[earlier].type is pairs[later].type:
            originals.setdefault(later, earlier)
    return originals
