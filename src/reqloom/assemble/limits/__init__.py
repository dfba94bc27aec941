"""Every numeric limit, on the thing, item or deed that it bounds."""

from collections import defaultdict
from dataclasses import replace

from reqloom.assemble.judges import SUGGESTED, Judges, Question
from reqloom.assemble.limits.amounts import Amount, amounts_of
from reqloom.assemble.limits.signs import Signs
from reqloom.assemble.limits.values import value_of
from reqloom.assemble.survey import SHORT
from reqloom.assemble.work import Work
from reqloom.model import Binding, Constraint, Quantity, Status, Value
from reqloom.model.metamodel import may_own
from reqloom.text.names import name_key
from reqloom.text.phrases import is_function_word

SHOWN = 0.5
"""A wrong number misleads more than a wrong name, so it needs more belief."""
_RECALLED = 20
"""How many earlier limits with the same numbers a sentence may repeat. It keeps the work linear."""
_MEANT = 0.6
"""The least belief in a bound that a requirement states, and in any amount of a short text."""


def add_limits(work: Work, judges: Judges) -> None:
    signs, limits = Signs(work), _Limits(work)
    for amount in amounts_of(work):
        if limits.repeated(amount):
            continue
        quantity = amount.quantity
        about = (str(quantity.low), str(quantity.high))
        belief = judges.chance(Question.LIMIT, signs.of(amount), *about)
        belief = round(max(belief, _MEANT if _is_meant(work, amount) else 0), 2)
        if belief >= SUGGESTED:
            limits.add(amount, belief)


def _is_meant(work: Work, amount: Amount) -> bool:
    quantity = amount.quantity
    is_short = len(work.readings) <= SHORT
    is_range = quantity.low != quantity.high
    is_stated = amount.is_marked or (is_range and (is_short or amount.reading.names))
    is_bound = quantity.placeholder or (quantity.unit and is_stated)
    is_required = amount.is_demanded or work.passage(amount.reading).id
    return bool((is_bound and is_required) or (is_stated and is_short))


class _Limits:
    def __init__(self, work: Work) -> None:
        self._work = work
        self._said: dict[object, list[tuple[Amount, str]]] = defaultdict(list)
        """By its numbers: each limit that is shown, and the ID of its record."""

    def repeated(self, amount: Amount) -> bool:
        """A sentence that a summary or a matrix says again is more evidence of the same limit."""
        earlier = self._said[amount.quantity.low, amount.quantity.high][-_RECALLED:]
        model = self._work.model
        for first, id in earlier:
            if _restates(first, amount):
                record = model.elements.get(id) or model.relations[id]
                return bool(model.add(replace(record, evidence=(amount.bounds.evidence,))))
        return False

    def add(self, amount: Amount, belief: float) -> None:
        is_deed = belief >= SHOWN and not amount.bounds.property
        id = (self._on_deed(amount) if is_deed else None) or self._on_value(amount, belief)
        if id and belief >= SHOWN:
            self._said[amount.quantity.low, amount.quantity.high].append((amount, id))

    def _on_deed(self, amount: Amount) -> str | None:
        """Where something shows the deed."""
        model, deed = self._work.model, amount.deed
        shown = self._work.made_of.get(deed.cue, "") if deed and deed.holds else ""
        limit: tuple[Quantity, ...] = (amount.quantity,)
        if relation := model.relations.get(shown):
            model.change(shown, limit=tuple(dict.fromkeys(relation.limit + limit)))
            return shown
        if shown in model.elements and may_own(model.elements[shown], Constraint.kind):
            words, evidence = amount.quantity.words, amount.bounds.evidence
            return model.element(Constraint.kind, words, evidence, owner=shown, limit=limit)
        return None

    def _on_value(self, amount: Amount, belief: float) -> str | None:
        owner, name = value_of(self._work.entities, amount)
        if owner is None:
            return None
        model, deed, evidence = self._work.model, amount.deed, amount.bounds.evidence
        guard = amount.bounds.condition() or (deed.condition() if deed else None)
        stated = () if guard else (amount.quantity,)
        if belief >= SHOWN:
            value = model.element(
                Value.kind, name, evidence, owner=owner.id, value=stated, belief=belief
            )
            if not guard:
                return value
        limit = model.element(
            Constraint.kind,
            f"{name} {amount.quantity}" + (f" [{guard}]" if guard else ""),
            evidence,
            owner=owner.id,
            limit=(amount.quantity,),
            guard=guard,
            belief=belief,
            status=Status.PROPOSED if belief >= SHOWN else Status.SUGGESTED,
        )
        if belief >= SHOWN:
            model.relation(Binding.kind, limit, value, evidence)
        return limit


def _restates(one: Amount, other: Amount) -> bool:
    """One sentence has nearly no word that the other lacks. A scrap says nothing twice."""
    fewer, more = sorted((_words(one), _words(other)), key=len)
    is_alike = one.is_demanded and len(fewer - more) <= len(fewer) // 12
    return (
        is_alike and one.reading is not other.reading and one.quantity.unit == other.quantity.unit
    )


def _words(amount: Amount) -> set[str]:
    return {word for word in name_key(amount.reading.text) if not is_function_word(word)}
