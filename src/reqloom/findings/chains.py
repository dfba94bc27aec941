"""Limits that cannot all hold, because the amounts that they bound are compared with each other."""

import operator
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import networkx

from reqloom.findings.measures import EXTREMES, measured, telling
from reqloom.findings.solver import Problem
from reqloom.findings.subject import MOST_RIVALS, Subject, blame, listing, marks_of, shown
from reqloom.findings.unfinished import attempt
from reqloom.findings.variables import Number, measure_alike
from reqloom.findings.vocabulary import meaning, nested
from reqloom.model import Finding, Severity, Witness
from reqloom.model.claims import Amount, Ordering
from reqloom.text.content import Words


@dataclass(frozen=True, slots=True)
class _Link:
    claim: Amount | Ordering
    names: tuple[Words, ...]
    """Of the amount that it bounds, or of the lesser and the greater."""


def impossible_chains(subject: Subject) -> Iterator[Finding]:
    orderings = [each for each in subject.every(Ordering) if each.condition is None]
    bounds: dict[Words, list[_Link]] = defaultdict(list)
    for amount in subject.every(Amount) if orderings else ():
        if amount.quantity.has_number and amount.condition is None:
            limit = measured(amount)
            name = limit.words | limit.extreme
            bounds[name].append(_Link(amount, (name,)))
    links = [_Link(o, (_name(o.lesser, bounds), _name(o.greater, bounds))) for o in orderings]
    for names in networkx.connected_components(networkx.Graph([link.names for link in links])):
        chain = [link for link in links if link.names[0] in names]
        chain += [link for name in bounds if name in names for link in bounds[name]]
        chain = chain[:MOST_RIVALS]
        keys = subject.keys(link.claim for link in chain)
        if finding := attempt(keys, partial(_clash, subject, chain)):
            yield finding


def _name(words: str, bounded: Mapping[Words, object]) -> Words:
    """ "The set pressure" is "the set pressure of the valve", if no other has those words."""
    name = telling(words) | (meaning(words) & EXTREMES)
    alike = [each for each in bounded if name and each and nested(name, each)]
    return alike[0] if name not in bounded and len(alike) == 1 else name


def _clash(subject: Subject, chain: Sequence[_Link]) -> Finding | None:
    units = (link.claim.quantity.unit for link in chain if isinstance(link.claim, Amount))
    unit, problem = next(units, ""), Problem()
    numbers: dict[Words, Number] = defaultdict(lambda: Number(unit))
    claims, formulas = list[Amount | Ordering](), []
    for link in chain:
        claim, about = link.claim, [numbers[name] for name in link.names]
        if isinstance(claim, Ordering):
            compare = operator.lt if claim.strict else operator.le
            formulas.append(compare(*map(problem.term, about)))
        elif measure_alike(claim.quantity.unit, unit):
            formulas.append(problem.within(about[0], claim.quantity))
        else:
            continue
        claims.append(claim)
    clash = [claims[place] for place in problem.smallest_clash(formulas)]
    is_chain = len(clash) > 1 and any(isinstance(claim, Ordering) for claim in clash)
    return _finding(subject, clash) if is_chain else None


def _finding(subject: Subject, clash: list[Amount | Ordering]) -> Finding:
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
    if isinstance(claim, Amount):
        return claim.quantity.formula(claim.measure or claim.subject or claim.manner)
    lesser, greater = (re.sub("(?i)^the ", "", words) for words in (claim.lesser, claim.greater))
    return f"{lesser} {'<' if claim.strict else '≤'} {greater}"
