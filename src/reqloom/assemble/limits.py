"""Every numeric limit, on the thing, item or deed that it bounds."""

import re

from reqloom.assemble.entities import Entity, Standing
from reqloom.assemble.naming import deed_words
from reqloom.assemble.work import Work
from reqloom.model import Binding, Constraint, Quantity, Value
from reqloom.model.frames import Act, Bounds, Deed, Modality, Name, Reading
from reqloom.model.metamodel import may_own
from reqloom.text.names import Key, name_key
from reqloom.text.quantities import find_quantities
from reqloom.text.units import measure_of

_BINDING = (Modality.REQUIRED, Modality.PERMITTED, Modality.DESCRIBED)
_FORMULA = re.compile(r"[=^:]|^[/x×*+](?!\w)")
_RESTATES = re.compile(r" ?\((?:[-\d][^() ]* (?:\S+ )?(?:and|to) )?")
_TITLE = re.compile(r"(\w[^:;•]{0,60}?)[ •]+\w+: ?[-\d]")
_COUNTED = re.compile(r" ([^\W\d]+s)\b")


def add_limits(work: Work) -> None:
    limits = _Limits(work)
    for reading, bounds in work.every(Bounds):
        # An amount in a condition is a threshold, and the guard holds it.
        if bounds.modality in _BINDING and not bounds.within and _is_limit(reading, bounds):
            limits.add(reading, bounds)


def _is_limit(reading: Reading, bounds: Bounds) -> bool:
    """Not a term of a formula, a number that a deed sets or counts, or "(88 lb)" after "40 kg"."""
    amount = bounds.quantity
    if not (amount.has_number or amount.placeholder or amount.unit) or _FORMULA.search(amount.unit):
        return False
    if amount.low == amount.high and not (amount.unit or amount.placeholder):
        return bool(amount.low) and not bounds.deed
    before = reading.text.partition(amount.words)[0]
    ends = (start + len(found.words) for start, found in find_quantities(before) if found.unit)
    return not any(_RESTATES.fullmatch(before, end) for end in ends)


def _title(reading: Reading, label: Name) -> str:
    """In "Flow Default: 8 L/min; Range: 2-9 L/min", each label is one of the Flow."""
    title = _TITLE.search(reading.text) if f"{label.text}:" in reading.text else None
    return title[1] if title and title[1] not in label.text else ""


class _Limits:
    def __init__(self, work: Work) -> None:
        self._work = work
        self._named: dict[Key, Entity] = {
            name_key(name): entity
            for entity in reversed(work.entities.all)
            for name in (*entity.aliases, entity.name)
        }

    def add(self, reading: Reading, bounds: Bounds) -> None:
        deed = next((d for d in reading.every(Deed) if d.cue == bounds.deed), None)
        if deed and not deed.holds:
            return  # The ban is shown with all its words.
        if deed and not bounds.property and self._on_deed(deed, bounds):
            return
        owner, name = self._value_of(reading, bounds, deed)
        if owner is None:
            return
        model, guard = self._work.model, bounds.condition() or (deed and deed.condition())
        stated = () if guard else (bounds.quantity,)
        value = model.element(Value.kind, name, bounds.evidence, owner=owner.id, value=stated)
        if guard:
            limit = model.element(
                Constraint.kind,
                f"{name} {bounds.quantity} [{guard}]",
                bounds.evidence,
                owner=owner.id,
                limit=(bounds.quantity,),
                guard=guard,
            )
            model.relation(Binding.kind, limit, value, bounds.evidence)

    def _on_deed(self, deed: Deed, bounds: Bounds) -> bool:
        """Whether something shows the deed, and now has the limit."""
        model, shown = self._work.model, self._work.made_of.get(deed.cue, "")
        limit: tuple[Quantity, ...] = (bounds.quantity,)
        if relation := model.relations.get(shown):
            model.change(shown, limit=tuple(dict.fromkeys(relation.limit + limit)))
            return True
        if shown in model.elements and may_own(model.elements[shown], Constraint.kind):
            words = bounds.quantity.words
            model.element(Constraint.kind, words, bounds.evidence, owner=shown, limit=limit)
            return True
        return False

    def _value_of(
        self, reading: Reading, bounds: Bounds, deed: Deed | None
    ) -> tuple[Entity | None, str]:
        """The owner and the name of the value that is limited."""
        entities, unit = self._work.entities, bounds.quantity.unit
        owner = entities.of(bounds.owner)
        if owner and owner.standing is Standing.ACTOR:
            owner = None
        doers = entities.things(deed.performers if isinstance(deed, Act) else ())
        blocks = (doer for doer in doers if doer.standing is not Standing.ACTOR)
        subject = next(blocks, entities.subject(reading))
        if bounds.property:
            within, name = self._divided(bounds.property.text)
            if owner:
                return owner, name if within is owner else bounds.property.text
            whose = _title(reading, bounds.property) or (bounds.owner and bounds.owner.text)
            if whose and not within:
                within, name = self._divided(f"{whose} {name}")
            return within or subject, name
        if bounds.owner and not unit:
            return subject, f"number of {bounds.owner.text}"
        if bounds.owner and not (owner and owner.standing is not Standing.ITEM):
            within, name = self._divided(bounds.owner.text)
            if within or not owner:
                return within or subject, name
        counted = _COUNTED.match(reading.text.partition(bounds.quantity.words)[2])
        if counted and not unit:
            return owner or subject, f"number of {counted[1]}"
        measure = " ".join(name_key(measure_of(unit).kind or "amount"))
        return owner or subject, f"{measure} to {deed_words(deed)}" if deed else measure

    def _divided(self, compound: str) -> tuple[Entity | None, str]:
        """ "Rotor speed" is the speed of the Rotor."""
        words = compound.split()
        for count in range(len(words) - 1, 0, -1):
            entity = self._named.get(name_key(" ".join(words[:count])))
            if entity and entity.standing not in (Standing.ITEM, Standing.ACTOR):
                return entity, " ".join(words[count:])
        return None, compound
