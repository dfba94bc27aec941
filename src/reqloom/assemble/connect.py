"""One flow for each ordered pair of things, with its items, and the ports that they pass."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from reqloom.assemble.entities import Entity, Standing
from reqloom.assemble.judges import SHOWN, SUGGESTED, Features, Judges, Question, status_of
from reqloom.assemble.naming import deed_words, objects_of
from reqloom.assemble.passings import Passing, Passings, Sign
from reqloom.assemble.survey import Survey
from reqloom.assemble.work import Work
from reqloom.model import Condition, ItemFlow, Message, Status
from reqloom.model.condition import Junction
from reqloom.model.frames import Modality, Timing
from reqloom.model.wiring import connection
from reqloom.text.conditions import read_condition
from reqloom.text.verbs import base_form

Pair = tuple[Entity, Entity]

_STATED = (Sign.SENT, Sign.SUBJECT, Sign.HEADED, Sign.NOTED)
_BY_VERB = (Sign.LINK, Sign.AUDIENCE)
"""Signs that mean much or nothing, as the verb is "communicates" or "runs on"."""
_NEARLY = 0.75
_LONGEST_LABEL = 32
_SAID = 0.8
"""The least belief in a transfer that a short text states with both its ends."""
_MOST_CONDITIONS = 3
"""That a guard spells out."""


def connect(work: Work, survey: Survey, judges: Judges) -> None:
    """What an outsider has with no one part in particular, it has with the system as a whole."""
    own: dict[Pair, list[Passing]] = defaultdict(list)
    for passing in Passings(work):
        if passing.deed.holds:
            own[passing.source, passing.target].append(passing)
        else:
            _forbid(work, passing)
    pooled: dict[Pair, list[Passing]] = defaultdict(list)
    for pair, passings in own.items():
        pooled[_in_context(pair, work.entities.system)] += passings
    detailed = set()
    for pair, passings in own.items():
        if (whole := _in_context(pair, work.entities.system)) != pair:
            belief = _belief(pair, passings, len(pooled[whole]), survey, judges)
            _add(work, pair, _telling(pair, passings, judges), belief)
            detailed |= {whole} if belief >= SHOWN else set()
    for pair, passings in pooled.items():
        belief = _belief(pair, passings, len(passings), survey, judges)
        if pair in detailed or survey.is_short:
            passings = own.get(pair, [])
        if pair in detailed and not any(passing.sign in _STATED for passing in passings):
            belief = min(belief, SHOWN - 0.01)
        _add(work, pair, _telling(pair, passings, judges), belief)


def wire(work: Work) -> None:
    """Once the scenarios are known."""
    _add_messages(work)
    _wire(work)


def _in_context(pair: Pair, system: Entity | None) -> Pair:
    """With the system in the place of its part, if the other end is outside."""
    source, target = pair
    if system and source.is_outside and target.standing is Standing.PART:
        return source, system
    if system and target.is_outside and source.standing is Standing.PART:
        return system, target
    return pair


def _belief(
    pair: Pair, passings: Sequence[Passing], among: int, survey: Survey, judges: Judges
) -> float:
    """`among` counts the passings with all parts of the system."""
    source, target = pair
    features = _features(pair, passings) | {"share": len(passings) / among}
    chance = judges.chance(Question.FLOW, features, source.name, target.name)
    belief = round(chance * math.sqrt(source.belief * target.belief), 2)
    if not survey.is_short:
        return belief
    is_said = any(p.sign is Sign.SENT and (p.source, p.target) == pair for p in passings)
    return max(belief, _SAID) if is_said else min(belief, SHOWN - 0.01)


def _features(pair: Pair, passings: Sequence[Passing]) -> Features:
    source, target = pair
    signs = Counter(passing.sign for passing in passings)
    sent = [passing.deed for passing in passings if passing.sign is Sign.SENT]
    found: Features = {
        f"{source.standing} to {target.standing}": 1,
        "sureness": max((deed.evidence.confidence for deed in sent), default=0) ** 4,
        "required": any(passing.deed.modality is Modality.REQUIRED for passing in passings),
        "items": math.log1p(len({item for passing in passings for item in passing.items})),
        "controls": Sign.ACT in signs and len(source.obliged) > 3 * len(target.obliged),
        "passings": math.log(len(passings)),
    }
    for sign, count in signs.items():
        found |= {sign.value: 1 + math.log(count) / 2, f"{sign} from {source.standing}": 1}
    for passing in passings:
        if passing.sign in _BY_VERB:
            found[f"{passing.sign}: {_verb(passing).partition(' ')[0]}"] = 1
    return {name: float(value) for name, value in found.items() if value}


def _telling(pair: Pair, passings: Sequence[Passing], judges: Judges) -> list[Passing]:
    """Those that give a flow its items and evidence: what is stated, or else the best guesses."""
    if stated := [passing for passing in passings if passing.sign in _STATED]:
        return stated
    alone = [judges.chance(Question.FLOW, _features(pair, [passing])) for passing in passings]
    least = _NEARLY * max(alone, default=0)
    return [passing for passing, chance in zip(passings, alone, strict=True) if chance >= least]


def _add(work: Work, pair: Pair, shown: Sequence[Passing], belief: float) -> None:
    """Its commonest items come first."""
    if belief < SUGGESTED or not shown:
        return
    counts = Counter(item.id for passing in shown for item in passing.items)
    items = tuple(item for item, _ in counts.most_common())
    id = work.model.relation(
        ItemFlow.kind,
        pair[0].id,
        pair[1].id,
        *(passing.deed.evidence for passing in shown),
        items=items,
        label="" if items else _deeds(shown),
        guard=_guard(shown),
        belief=belief,
        status=status_of(belief),
    )
    if belief >= SHOWN:
        for passing in (passing for passing in shown if passing.sign in _STATED):
            work.made_of.setdefault(passing.deed.cue, id)


def _deeds(passings: Sequence[Passing]) -> str:
    """What a flow with no item is called: "ask for a bolus", or "open, close"."""
    words = {deed_words(passing.deed) for passing in passings if passing.sign is not Sign.ACT}
    if len(words) == 1 and len(phrase := words.pop()) <= _LONGEST_LABEL:
        return phrase
    return ", ".join(verb for verb, _ in Counter(map(_verb, passings)).most_common(3))


def _verb(passing: Passing) -> str:
    return base_form(passing.deed.verb).lower()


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
