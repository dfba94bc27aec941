"""What a thing must do, where nothing else in the model shows it: its operations."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from reqloom.assemble.entities import Entity, Standing
from reqloom.assemble.judges import SHOWN, SUGGESTED, status_of
from reqloom.assemble.naming import deed_name, objects_of, performers_of, step_name
from reqloom.assemble.obligations import Obligations
from reqloom.assemble.standing_alone import chance_of_name
from reqloom.assemble.work import Work
from reqloom.model import Constraint, Operation, Role
from reqloom.model.frames import Act, Bounds, Circumstance, Cue, Deed, Modality, Reading, Transfer
from reqloom.text.names import Key, name_key

ANOTHERS, UNSAID, TOLD = 0.35, 0.8, 0.6
"""What is left of the belief in a duty: if its performer seems to be another than its owner,
if the text names no performer, and if it is only told in passing."""

_OBLIGING = re.compile(r"(?i)\b(?:shall|must|should)\b")
_OPENED = re.compile(
    r"(?i)(?:only )?(?:if|when|whenever|where|while|whilst|once|unless|until|before|prior|after"
    r"|during|for|in|on|upon|at|as|with|following|provided|except)\b"
)


@dataclass(frozen=True, slots=True)
class _Duty:
    deed: Deed
    owner: Entity
    name: str
    belief: float


def add_operations(work: Work, *, is_short: bool) -> None:
    """A required deed outside any procedure or exchange is an operation of its performer."""
    alike: dict[tuple[Entity, Key], list[_Duty]] = defaultdict(list)
    for duty in _duties(work, is_short):
        alike[duty.owner, name_key(duty.name)].append(duty)
    for duties in alike.values():
        best = max(duties, key=lambda duty: duty.belief)
        sure = [duty for duty in duties if duty.belief >= SHOWN]
        made = work.model.element(
            Operation.kind,
            best.name,
            *(duty.deed.evidence for duty in sure or duties),
            owner=best.owner.id,
            belief=round(best.belief, 3),
            status=status_of(best.belief),
        )
        work.made_of.update((duty.deed.cue, made) for duty in sure)
        for duty in sure or [best]:
            _add_condition(work, duty, made)


def _duties(work: Work, is_short: bool) -> Iterator[_Duty]:
    """In a long document, "set these counters:" is one duty, and not one for each of its list."""
    whole: set[Cue] = set()
    obligations = Obligations(work)
    for reading, deed in work.every(Deed):
        is_duty = deed.modality is Modality.REQUIRED and not (deed.within or deed.either)
        is_new = deed.cue not in work.made_of and deed.cue not in whole
        if is_duty and is_new and isinstance(deed, Act | Transfer):
            owner, name = obligations.performer(reading, deed), _name(deed, reading)
            belief = _belief(work, reading, deed, owner) * chance_of_name(name, deed, reading)
            if belief >= SHOWN and not (is_short or reading.lead):
                whole.add(deed.cue)
            if owner and owner.standing is not Standing.ACTOR and (is_short or belief >= SUGGESTED):
                yield _Duty(deed, owner, name, max(belief, SHOWN) if is_short else belief)


def _name(deed: Deed, reading: Reading) -> str:
    """Without its limit, which becomes a constraint on it."""
    name = step_name(deed, reading)
    limits = (bounds.quantity.words for bounds in reading.every(Bounds) if bounds.deed == deed.cue)
    return deed_name(deed) if any(words in name for words in limits) else name


def _belief(work: Work, reading: Reading, deed: Deed, owner: Entity | None) -> float:
    """That it is its owner's. "The pump shall be cleaned" is somebody else's."""
    performers, things = performers_of(deed), work.entities.things
    if performers:
        belief = 1 if things(performers) else ANOTHERS
    else:
        is_undergone = not {owner, work.entities.system}.isdisjoint(things(objects_of(deed)))
        belief = ANOTHERS if is_undergone else UNSAID
    passage = work.passage(reading)
    is_demanded = passage.role is Role.REQUIREMENT or _OBLIGING.search(passage.text)
    return belief if is_demanded else belief * TOLD


def _add_condition(work: Work, duty: _Duty, operation: str) -> None:
    """It is shown whenever its operation is, which would otherwise seem to be done always."""
    if guard := duty.deed.condition():
        words = ", ".join(_as_written(work, case) for case in duty.deed.circumstances)
        said, belief = duty.deed.evidence, round(duty.belief, 3)
        work.model.element(
            Constraint.kind, words, said, owner=operation, guard=guard, belief=belief
        )


def _as_written(work: Work, case: Circumstance) -> str:
    """With the word that opens it. One that has none, such as a table's cell, is in brackets."""
    at = case.evidence
    words = work.specification.by_key[at.requirement].text[at.start : at.end].strip(" ,.:;")
    return words[0].lower() + words[1:] if _OPENED.match(words) else f"[{case.condition}]"
