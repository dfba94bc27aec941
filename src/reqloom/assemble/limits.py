"""Every numeric limit, on the thing, item or deed that it bounds."""

from reqloom.assemble.entities import Entity, Standing
from reqloom.assemble.work import Work
from reqloom.model import Binding, Constraint, Quantity, Value
from reqloom.model.frames import Bounds, Deed, Modality, Reading
from reqloom.model.metamodel import may_own
from reqloom.text.names import Key, name_key
from reqloom.text.units import measure_of

_BINDING = (Modality.REQUIRED, Modality.PERMITTED, Modality.DESCRIBED)


def add_limits(work: Work) -> None:
    limits = _Limits(work)
    for reading, bounds in work.every(Bounds):
        amount = bounds.quantity
        is_amount = amount.has_number or amount.placeholder or amount.unit
        # An amount in a condition is a threshold, and the guard holds it.
        if is_amount and bounds.modality in _BINDING and not bounds.within:
            limits.add(reading, bounds)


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
        subject = entities.subject(reading)
        if bounds.property:
            within, name = self._divided(bounds.property.text)
            return (
                (owner, name if within is owner else bounds.property.text)
                if owner
                else (within or subject, name)
            )
        if bounds.owner and not unit:
            return subject, f"number of {bounds.owner.text}"
        if bounds.owner and not (owner and owner.standing is not Standing.ITEM):
            within, name = self._divided(bounds.owner.text)
            if within or not owner:
                return within or subject, name
        measure = " ".join(name_key(measure_of(unit).kind or "amount"))
        return owner or subject, f"{measure} to {deed.predicate}" if deed else measure

    def _divided(self, compound: str) -> tuple[Entity | None, str]:
        """ "Rotor speed" is the speed of the Rotor."""
        words = compound.split()
        for count in range(len(words) - 1, 0, -1):
            entity = self._named.get(name_key(" ".join(words[:count])))
            if entity and entity.standing not in (Standing.ITEM, Standing.ACTOR):
                return entity, " ".join(words[count:])
        return None, compound
