"""Limits on one amount that no value can meet, directly or through amounts that are compared."""

import operator
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import networkx

from reqloom.findings.overlap import meeting
from reqloom.findings.solver import Problem
from reqloom.findings.subject import Subject, blame, listing, marks_of, shown
from reqloom.findings.unfinished import attempt
from reqloom.findings.variables import Number, measure_alike
from reqloom.findings.vocabulary import listed, meaning
from reqloom.model import Fault, Finding, Quantity, Severity, Witness
from reqloom.model.claims import Amount, Ordering
from reqloom.text.content import Words

MOST_RIVALS = 60
"""A claim is compared with this many others about the same thing, which keeps the work linear."""

_EXTREMES = frozenset({"minimum", "maximum"})
_GENERIC = frozenset({"system"})
_SETTINGS = frozenset({"default", "nominal", "typical"})


@dataclass(frozen=True, slots=True)
class _Limit:
    amount: Amount
    subject: Words
    measure: Words
    manner: Words
    extreme: Words
    """Whether it is said of the maximum or the minimum."""

    @property
    def words(self) -> Words:
        return self.subject | self.measure | self.manner


def conflicting_limits(subject: Subject) -> Iterator[Finding]:
    limits = [_limit(a) for a in subject.every(Amount) if a.quantity.has_number]
    about: dict[object, list[_Limit]] = defaultdict(list)
    for limit in limits:
        topics = (limit.words, limit.subject | limit.measure, (limit.amount.thing, limit.measure))
        earlier = {id(e): e for topic in topics for e in about[topic][-MOST_RIVALS:]}
        for rival in (each for each in earlier.values() if _exclude(each, limit)):
            keys = subject.keys((rival.amount, limit.amount))
            if found := list(attempt(keys, partial(_pair, subject, rival, limit))):
                yield from found
                break
        for topic in dict.fromkeys(topics):
            about[topic].append(limit)
    yield from _chains(subject, limits)


def _limit(amount: Amount) -> _Limit:
    subject, measure, manner = map(_telling, (amount.subject, amount.measure, amount.manner))
    extreme = meaning(amount.subject, amount.measure, amount.manner) & _EXTREMES
    return _Limit(amount, subject, measure, manner - subject - measure, extreme)


def _telling(words: str) -> Words:
    return meaning(words) - listed("measuring") - _EXTREMES


def _exclude(one: _Limit, other: _Limit) -> bool:
    """Whether no value meets both, wherever both apply."""
    first, second = one.amount, other.amount
    if first.aspect is not second.aspect or not measure_alike(
        first.quantity.unit, second.quantity.unit
    ):
        return False
    is_setting = [bool(meaning(a.measure, a.manner) & _SETTINGS) for a in (first, second)]
    # Two amounts of one sentence are for two cases, unless one is the other's default.
    is_one_text = first.requirement == second.requirement and first.evidence != second.evidence
    if is_one_text and is_setting[0] == is_setting[1]:
        return False
    if not _measure_the_same(one, other) or (
        _is_exact(first) and _is_exact(second) and (first.optional or second.optional)
    ):
        return False
    ranks = ["maximum" in x.extreme or -("minimum" in x.extreme) for x in (one, other)]
    number = Number("", frozenset(), first.quantity.unit)
    return (ranks[0] >= ranks[1] and _lies_below(number, first.quantity, second.quantity)) or (
        ranks[1] >= ranks[0] and _lies_below(number, second.quantity, first.quantity)
    )


def _measure_the_same(one: _Limit, other: _Limit) -> bool:
    is_one_thing = one.amount.thing == other.amount.thing
    if one.words == other.words:
        is_named = bool((one.subject | other.subject) - _GENERIC) or not (
            one.measure or other.measure
        )
        return bool(one.words) and (is_named or is_one_thing)
    if (
        not (is_one_thing and one.measure == other.measure)
        and one.subject | one.measure != other.subject | other.measure
    ):
        return False
    if one.manner == other.manner:
        return bool(one.amount.thing or one.subject)
    # A bound with nothing that narrows it holds in every case. A plain figure has exceptions.
    general = one if not one.manner else other
    return not general.manner and bool(general.measure) and not _is_exact(general.amount)


def _is_exact(amount: Amount) -> bool:
    return amount.quantity.low == amount.quantity.high or amount.quantity.tolerance is not None


def _lies_below(number: Number, lower: Quantity, upper: Quantity) -> bool:
    top, bottom = number.ends(lower)[1], number.ends(upper)[0]
    if top is None or bottom is None:
        return False
    return top < bottom or (top == bottom and (lower.excludes_high or upper.excludes_low))


def _pair(subject: Subject, one: _Limit, other: _Limit) -> Finding | None:
    amounts = first, second = one.amount, other.amount
    general = [amount for amount in amounts if amount.condition is None]
    if len(general) == 1 and _is_exact(general[0]):
        return None
    met = meeting(first, second)
    if met is None or not (general or met.is_related):
        return None
    named = max((first, second), key=lambda amount: len(amount.measure))
    what = (
        f'"{named.measure}" of {named.subject}'
        if named.measure and named.subject
        else named.measure or named.subject
    )
    is_literal = one.words == other.words
    return Finding(
        "contradiction",
        subject.keys(amounts),
        f"{f'For {what}, ' if what else ''}{subject.says(first, first.quantity.words)}, "
        f"but {subject.says(second, second.quantity.words)}{_converted(first, second)}. "
        f"No value meets both{met.when}. Change one, or state when each applies.",
        shown(amounts),
        fault=Fault.DOCUMENT if is_literal else blame(amounts),
        severity=Severity.CRITICAL,
        marks=marks_of(amounts),
        witness=met.witness,
    )


def _converted(first: Amount, second: Amount) -> str:
    unit, quantity = first.quantity.unit, second.quantity
    ends = Number("", frozenset(), unit).ends(quantity)
    figures = " to ".join(dict.fromkeys(f"{float(end):.6g}" for end in ends if end is not None))
    return "" if unit == quantity.unit else f" ({figures} {unit})"


def _chains(subject: Subject, limits: Sequence[_Limit]) -> Iterator[Finding]:
    orderings = [each for each in subject.every(Ordering) if each.condition is None]
    plain: dict[Words, list[Amount]] = defaultdict(list)
    for limit in limits if orderings else ():
        if limit.amount.condition is None:
            plain[limit.words | limit.extreme].append(limit.amount)
    graph = networkx.Graph()
    graph.add_edges_from(_ends(ordering, plain) for ordering in orderings)
    for names in networkx.connected_components(graph):
        claims: list[Amount | Ordering] = [o for o in orderings if _ends(o, plain)[0] in names]
        claims += [amount for name in plain if name in names for amount in plain[name]]
        claims = claims[:MOST_RIVALS]
        yield from attempt(subject.keys(claims), partial(_chain, subject, claims, plain))


def _ends(ordering: Ordering, known: dict[Words, list[Amount]]) -> tuple[Words, Words]:
    """ "The set pressure" is "the set pressure of the valve", if no other has those words."""

    def resolved(words: str) -> Words:
        name = _telling(words) | (meaning(words) & _EXTREMES)
        alike = [each for each in known if name and each and (name <= each or each <= name)]
        return alike[0] if name not in known and len(alike) == 1 else name

    return resolved(ordering.lesser), resolved(ordering.greater)


def _chain(
    subject: Subject, claims: list[Amount | Ordering], known: dict[Words, list[Amount]]
) -> Finding | None:
    unit = next((claim.quantity.unit for claim in claims if isinstance(claim, Amount)), "")
    claims = [c for c in claims if isinstance(c, Ordering) or measure_alike(c.quantity.unit, unit)]
    problem = Problem()
    numbers: dict[Words, Number] = defaultdict(lambda: Number("", frozenset(), unit or "1"))
    formulas = []
    for claim in claims:
        if isinstance(claim, Ordering):
            lesser, greater = (problem.term(numbers[end]) for end in _ends(claim, known))
            formulas.append((operator.lt if claim.strict else operator.le)(lesser, greater))
        else:
            limit = _limit(claim)
            quantity = replace(claim.quantity, unit=claim.quantity.unit or "1")
            formulas.append(problem.within(numbers[limit.words | limit.extreme], quantity))
    clash = [claims[place] for place in problem.smallest_clash(formulas)]
    if len(clash) < 2 or not any(isinstance(claim, Ordering) for claim in clash):
        return None
    keys = subject.keys(clash)
    clash.sort(key=lambda claim: subject.model.specification.position.get(claim.requirement, 0))
    said = "; ".join(map(_formula, clash))
    return Finding(
        "contradiction",
        keys,
        f"{listing(keys)} cannot all hold, though any fewer can: {said}. Change one.",
        shown(clash),
        fault=blame(clash),
        severity=Severity.CRITICAL,
        marks=marks_of(clash),
        witness=Witness(said),
    )


def _formula(claim: Amount | Ordering) -> str:
    if isinstance(claim, Ordering):
        lesser, greater = (
            w.removeprefix("The ").removeprefix("the ") for w in (claim.lesser, claim.greater)
        )
        return f"{lesser} {'<' if claim.strict else '≤'} {greater}"
    return claim.quantity.formula(claim.measure or claim.subject or claim.manner)
