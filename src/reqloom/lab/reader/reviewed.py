"""An engineer's reviewed model as examples: the reader's own labels, with their corrections."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from reqloom.errors import InputError
from reqloom.extract.encoder.scheme import Example, Label, Passage
from reqloom.extract.sentences import Sentence, sentences_of
from reqloom.lab.reader.revision import KINDS, ROLES, Revision, UnlabelledError
from reqloom.model import Element, Evidence, Record, Relation, Status, SystemModel
from reqloom.store.model_file import MODEL_FILE, load_model, read_model
from reqloom.store.output import EXTRACTED_FILE


@dataclass(frozen=True, slots=True)
class Claim:
    """A record, and one place that it cites."""

    record: Record
    evidence: Evidence

    @property
    def key(self) -> tuple[object, ...]:
        """What a rename keeps, and a merge of two elements."""
        ends = (self.record.source, self.record.target) if isinstance(self.record, Relation) else ()
        return self.record.kind, self.evidence.start, self.evidence.end, *ends


def reviewed_examples(folder: Path, read: Callable[[Passage], Label]) -> list[Example]:
    corrected = load_model(folder)
    folder = folder.parent if folder.name == MODEL_FILE else folder
    found = list(examples_of(read_model(folder / EXTRACTED_FILE), corrected, read))
    if not found:
        cause = "No requirement has had all that it gave accepted, corrected or deleted."
        hint = f"Review some with `reqloom review {folder}`."
        raise InputError(f"{folder} has nothing reviewed to learn from", cause, hint)
    return found


def examples_of(
    extracted: SystemModel, corrected: SystemModel, read: Callable[[Passage], Label]
) -> Iterator[Example]:
    """A sentence is left out where a correction of it cannot be said in a label."""
    before, after = _claims(extracted), _claims(corrected)
    for number, sentence in enumerate(sentences_of(corrected.specification), 1):
        old, new = before[sentence.own.key], after[sentence.own.key]
        if not _is_reviewed(old, new):
            continue
        revision = Revision(sentence, read(sentence.passage))
        try:
            _correct(revision, (extracted, _in(sentence, old)), (corrected, _in(sentence, new)))
        except UnlabelledError:
            continue
        title = corrected.specification.title
        yield Example("reviewed", number, title, sentence.passage, revision.label())


def _claims(model: SystemModel) -> dict[str, list[Claim]]:
    """By requirement, those of the kinds that a label speaks of."""
    claims: dict[str, list[Claim]] = defaultdict(list)
    records: Iterable[Record] = (*model.elements, *model.relations)
    for record in records:
        for evidence in record.evidence if record.kind in {*KINDS, *ROLES} else ():
            claims[evidence.requirement].append(Claim(record, evidence))
    return claims


def _is_reviewed(old: list[Claim], new: list[Claim]) -> bool:
    """Accepting a block says nothing of all the other requirements that merely name it."""
    if any(claim.record.status is Status.PROPOSED for claim in new):
        return False
    is_changed = {claim.key for claim in old} != {claim.key for claim in new}
    statements = (c.record for c in new if c.record.owner or isinstance(c.record, Relation))
    return is_changed or any(record.status.reviewed for record in statements)


def _in(sentence: Sentence, claims: list[Claim]) -> list[Claim]:
    start, end = sentence.own.start, sentence.own.start + len(sentence.own.text)
    return [c for c in claims if c.evidence.start < end and start < c.evidence.end]


def _correct(revision: Revision, *versions: tuple[SystemModel, list[Claim]]) -> None:
    """Elements go last, so that one that has only changed its kind hands on its arcs."""
    (extracted, old), (corrected, new) = versions
    gone, added = _without(old, new), _without(new, old)
    for claim in gone:
        if isinstance(claim.record, Relation):
            revision.part(claim.record, extracted)
    for claim in added:
        if isinstance(claim.record, Relation):
            revision.join(claim.record, corrected, claim.evidence)
        else:
            revision.mark(claim.record, claim.evidence)
    for claim in gone:
        if isinstance(claim.record, Element):
            revision.unmark(claim.record, claim.evidence)


def _without(claims: list[Claim], others: list[Claim]) -> list[Claim]:
    keys = {claim.key for claim in others}
    return [claim for claim in claims if claim.key not in keys]
