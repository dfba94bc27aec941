"""Mass, power and current, which add up over the parts of a whole."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from reqloom.budgets.shares import GUESSED, is_in, share, words_of
from reqloom.model import Block, Named, Part, Scope, SystemModel, Thing
from reqloom.model.budget import Budget, Share
from reqloom.model.claims import Amount
from reqloom.text.content import Words, bag
from reqloom.text.numbers import NUMBER, value_of

_MEASURES = {"mass": "kg", "power": "W", "current": "A"}
_NEEDING = bag("mass weight weigh power current consumption consume draw dissipate dissipation use")
_NEEDING |= bag("need require take demand budget allocation")
_GIVING = bag(
    "payload load capacity carry lift hoist tow support withstand hold output deliver provide",
    "produce generate transmit radiate charge trip leakage accuracy resolution measure switch",
)
"""An amount of these is not what the thing itself needs."""
_CASES = bag("peak inrush standby sleep idle average dry wet empty")
_IN_ALL = re.compile(r"(?i)\b(?:total|combined|together|altogether|overall|sum|in all)\b")
_APART = re.compile(
    r"(?i)\b(?:not|never)\b.*\b(?:same time|simultaneous|together|at once|concurrent)"
    r"|\bonly one\b|\bone at a time\b|\balternately\b|\bmutually exclusive\b"
)


@dataclass(frozen=True, slots=True)
class _Need:
    amount: Amount
    measure: str
    things: tuple[Named, ...]
    """Several where it limits them together."""
    case: Words


def of_parts(model: SystemModel, amounts: Sequence[Amount]) -> Iterator[Budget]:
    names = [
        (bag(name), thing) for thing in model.every(Thing) for name in (thing.name, *thing.aliases)
    ]
    needs = [need for amount in amounts if (need := _need(model, amount, names))]
    tree = _Tree(model, needs)
    for need in needs:
        if need.amount.quantity.high is not None and (budget := tree.budget(need)):
            yield budget


def _need(model: SystemModel, amount: Amount, names: list[tuple[Words, Thing]]) -> _Need | None:
    measure = next((name for name, unit in _MEASURES.items() if is_in(amount, unit)), None)
    if measure is None:
        return None
    things = _things(model, amount, names)
    rest = words_of(amount) - bag(*(name for t in things for name in (t.name, *t.aliases)))
    is_need = rest.isdisjoint(_GIVING) and (
        "supply" not in bag(amount.measure) or "current" in rest
    )
    if not things or not is_need or rest.isdisjoint(_NEEDING):
        return None
    return _Need(amount, measure, things, (rest & _CASES) | bag(str(amount.condition or "")))


def _things(
    model: SystemModel, amount: Amount, names: Sequence[tuple[Words, Thing]]
) -> tuple[Named, ...]:
    if amount.subject and amount.thing in model.by_id:
        return (model.by_id[amount.thing],)
    words = bag(amount.subject) or bag(amount.measure) | bag(amount.manner.partition(" from ")[0])
    named = [(name, thing) for name, thing in names if name and name <= words]
    longest = [thing for name, thing in named if not any(name < other for other, _ in named)]
    if found := tuple(model.by_id[thing.id] for thing in dict.fromkeys(longest)):
        return (
            found if len(found) == 1 or _IN_ALL.search(f"{amount.measure} {amount.manner}") else ()
        )
    return (model.by_id[amount.thing],) if amount.thing in model.by_id else ()


class _Tree:
    def __init__(self, model: SystemModel, needs: Sequence[_Need]) -> None:
        self._model = model
        self._parts: dict[str, list[Part]] = defaultdict(list)
        for part in model.every(Part):
            if not part.negated:
                self._parts[part.source].append(part)
        self._needs: dict[tuple[str, str, Words], list[Amount]] = defaultdict(list)
        for need in (need for need in needs if len(need.things) == 1):
            self._needs[need.things[0].id, need.measure, need.case].append(need.amount)

    def budget(self, need: _Need) -> Budget | None:
        found = list(self._below(need))
        terms = [term for term, _ in found if isinstance(term, Share)]
        if need.measure != "mass":
            terms = self._at_once(terms)
        if not terms:
            return None
        sureness = [sure for term, sure in found if isinstance(term, Share)]
        unstated = tuple(term for term, _ in found if isinstance(term, str))
        whole = " and ".join(thing.name for thing in need.things)
        return Budget(whole, need.measure, need.amount, tuple(terms), min(sureness), unstated)

    def _below(self, need: _Need) -> Iterator[tuple[Share | str, float]]:
        """Each part's share or, where it has none, its name. Each with how sure it is a part."""
        whole, *others = need.things
        if others:
            for thing in need.things:
                count = _counted(thing, self._text(need.amount))
                yield from self._of(thing, count or 1, 1.0, need)
        elif whole.id in self._parts:
            yield from self._within(whole, 1, 1.0, need)
        elif _IN_ALL.search(self._text(need.amount)) and not self._is_a_part(whole):
            blocks = (b for b in self._model.every(Block) if b.scope is not Scope.EXTERNAL)
            for block in (b for b in blocks if b is not whole and not self._is_a_part(b)):
                yield from self._of(block, 1, GUESSED, need)

    def _is_a_part(self, thing: Named) -> bool:
        return any(part.target == thing.id for parts in self._parts.values() for part in parts)

    def _within(
        self, whole: Named, count: int, sureness: float, need: _Need
    ) -> Iterator[tuple[Share | str, float]]:
        for part in self._parts[whole.id]:
            many = part.multiplicity and (part.multiplicity.high or part.multiplicity.low)
            thing, sure = self._model.by_id[part.target], min(sureness, part.confidence)
            yield from self._of(thing, count * (many or 1), sure, need)

    def _of(
        self, thing: Named, count: int, sureness: float, need: _Need
    ) -> Iterator[tuple[Share | str, float]]:
        stated = self._needs.get((thing.id, need.measure, need.case), [])
        shares = [share(thing.name, count, a, need.amount.quantity.unit) for a in stated]
        if shares:
            term = (
                max(shares, key=lambda each: each.least)
                if any(s.least for s in shares)
                else min(shares, key=lambda s: s.each)
            )
            text = self._text(term.amount)
            is_joint = _IN_ALL.search(text) and not re.search(r"(?i)\b(?:each|per|every)\b", text)
            is_joint = is_joint and thing.id not in self._parts
            counted = count if count > 1 else _counted(thing, text) or 1
            yield replace(term, count=1 if is_joint else counted), sureness
        elif self._parts.get(thing.id):
            yield from self._within(thing, count, sureness, need)
        else:
            yield thing.name, sureness

    def _at_once(self, terms: list[Share]) -> list[Share]:
        """Of parts that never run together, only the greediest counts."""
        for passage in self._model.specification.passages if terms else ():
            if _APART.search(passage.text):
                rivals = [term for term in terms if bag(term.name) <= bag(passage.text)]
                rivals = (
                    [replace(rivals[0], count=1)]
                    if len(rivals) == 1 and "one" in passage.text
                    else rivals
                )
                kept = sorted(rivals, key=lambda term: term.count * term.each)[-1:]
                terms = [t for t in terms if all(t.name != r.name for r in rivals)] + kept
        return terms

    def _text(self, amount: Amount) -> str:
        passage = self._model.specification.by_key.get(amount.requirement)
        return passage.text if passage else ""


def _counted(thing: Named, text: str) -> int | None:
    """ "Each of the four motors"."""
    found = re.search(rf"(?i)\bthe ({NUMBER}) (?:\w+ )?{re.escape(thing.name)}e?s\b", text)
    return int(value_of(found[1])) if found else None
