"""One flow for each ordered pair of things, with its items, and the ports that they pass."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from reqloom.assemble.entities import Entity
from reqloom.assemble.judges import SHOWN, SUGGESTED, Features, Judges, Question, status_of
from reqloom.assemble.naming import deed_words, objects_of
from reqloom.assemble.passings import Passing, Passings, Sign, is_outside
from reqloom.assemble.survey import Survey
from reqloom.assemble.work import Work
from reqloom.model import Condition, ItemFlow, Message, Status
from reqloom.model.condition import Junction
from reqloom.model.frames import Modality, Timing
from reqloom.model.wiring import connection
from reqloom.text.conditions import read_condition
from reqloom.text.verbs import base_form

Pair = tuple[Entity, Entity]

_SAID = 0.8
"""The least belief in a transfer that a short text states with both its ends."""
_MOST_CONDITIONS = 3
"""That a guard spells out."""


def connect(work: Work, survey: Survey, judges: Judges) -> None:
    by_pair: dict[Pair, list[Passing]] = defaultdict(list)
    for passing in Passings(work):
        if passing.deed.holds:
            by_pair[passing.source, passing.target].append(passing)
        else:
            _forbid(work, passing)
    for (source, target), passings in by_pair.items():
        features = _features(passings, by_pair.get((target, source), ()))
        chance = judges.chance(Question.FLOW, features, source.name, target.name)
        belief = round(chance * math.sqrt(source.belief * target.belief), 2)
        if survey.is_short:
            is_said = any(passing.sign is Sign.SENT for passing in passings)
            belief = max(belief, _SAID) if is_said else min(belief, SHOWN - 0.01)
        if belief >= SUGGESTED:
            _add(work, passings, belief)


def wire(work: Work) -> None:
    """Once the scenarios are known."""
    _add_messages(work)
    _wire(work)


def _features(passings: Sequence[Passing], back: Sequence[Passing]) -> Features:
    source, target = passings[0].source, passings[0].target
    signs = Counter(passing.sign for passing in passings)
    sent = [passing.deed for passing in passings if passing.sign is Sign.SENT]
    ends = f"{source.standing} to {target.standing}"
    found: Features = {
        "signs": len(signs),
        "sureness": max(passing.deed.evidence.confidence for passing in passings),
        "sent sureness": max((deed.evidence.confidence for deed in sent), default=0),
        "required": any(passing.deed.modality is Modality.REQUIRED for passing in passings),
        "items": math.log1p(len({item for passing in passings for item in passing.items})),
        "back": math.log1p(len(back)),
        "sent back": math.log1p(sum(passing.sign is Sign.SENT for passing in back)),
        "least belief": min(source.belief, target.belief),
        "least mentions": math.log(min(len(source.mentions), len(target.mentions))),
        "crossing": is_outside(source) != is_outside(target),
        ends: 1,
    }
    for sign, count in signs.items():
        found |= {sign: 1, f"{sign} times": math.log(count), f"{sign} from {source.standing}": 1}
    return {name: float(value) for name, value in found.items() if value}


def _add(work: Work, passings: Sequence[Passing], belief: float) -> None:
    """Guesses give the items and the evidence only where the text does not."""
    said = [passing for passing in passings if passing.sign in (Sign.SENT, Sign.SUBJECT)]
    shown = said or passings
    items = tuple(dict.fromkeys(item.id for passing in shown for item in passing.items))
    id = work.model.relation(
        ItemFlow.kind,
        shown[0].source.id,
        shown[0].target.id,
        *(passing.deed.evidence for passing in shown),
        items=items,
        label="" if items else _deeds(shown),
        guard=_guard(shown),
        belief=belief,
        status=status_of(belief),
    )
    if belief >= SHOWN:
        for passing in said:
            work.made_of.setdefault(passing.deed.cue, id)


def _deeds(passings: Sequence[Passing]) -> str:
    """What a flow with no item is called: "open, close"."""
    verbs = Counter(base_form(passing.deed.verb).lower() for passing in passings)
    return ", ".join(verb for verb, _ in verbs.most_common(3))


def _guard(passings: Sequence[Passing]) -> Condition | None:
    """There is one only if nothing passes unconditionally."""
    conditions = [_condition(passing) for passing in passings]
    parts = tuple(dict.fromkeys(filter(None, conditions)))
    if not all(conditions):
        return None
    words = " or ".join(f"({part})" if " and " in part.words else part.words for part in parts)
    if len(parts) > _MOST_CONDITIONS:
        words = f"one of {len(parts)} conditions"
    return parts[0] if len(parts) == 1 else Junction(words, "or", parts)


def _condition(passing: Passing) -> Condition | None:
    deed = passing.deed
    stated = deed.condition(*(timing for timing in Timing if timing is not Timing.EACH))
    if stated or not (deed.either or deed.instead_of):
        return stated
    return read_condition("one of the alternatives")


def _forbid(work: Work, passing: Passing) -> None:
    """Each prohibition is a flow of its own, since each has its own items and condition."""
    deed = passing.deed
    # Without what it is that may not pass, the flow would forbid everything between the two.
    if not deed.within and objects_of(deed):
        work.made_of.setdefault(
            deed.cue,
            work.model.relation(
                ItemFlow.kind,
                passing.source.id,
                passing.target.id,
                deed.evidence,
                key=f"{deed.predicate} {deed.condition() or ''}",
                items=tuple(item.id for item in passing.items),
                label="" if passing.items else deed_words(deed),
                guard=deed.condition(),
                negated=True,
            ),
        )


def _add_messages(work: Work) -> None:
    """Whatever passes in a scenario passes between the blocks too."""
    relations = list(work.model.relations.values())
    flows = {
        (r.source, r.target): r for r in relations if isinstance(r, ItemFlow) and not r.negated
    }
    for message in relations:
        ends = message.source, message.target
        if not isinstance(message, Message) or message.negated or message.source == message.target:
            continue
        if ends not in flows:
            cases = " and ".join(f.guard or "optional" for f in message.fragments)
            evidence, guard = message.evidence, message.guard or read_condition(cases)
            work.model.relation(ItemFlow.kind, *ends, *evidence, label=message.label, guard=guard)
        elif flows[ends].status is Status.SUGGESTED:
            work.model.change(flows[ends].id, status=Status.PROPOSED)


def _wire(work: Work) -> None:
    by_pair: dict[frozenset[str], list[ItemFlow]] = defaultdict(list)
    for flow in work.model.relations.values():
        if isinstance(flow, ItemFlow) and not flow.negated:
            by_pair[frozenset((flow.source, flow.target))].append(flow)
    for flows in by_pair.values():
        ports, connector = connection(flows, work.model.elements)
        for port in ports:
            work.model.add(port)
        work.model.add(connector)
