"""Items on which the two ends of an interface do not agree."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from reqloom.findings.subject import MOST_RIVALS, Subject, blame, marks_of
from reqloom.findings.variables import Number, measure_alike
from reqloom.findings.vocabulary import meaning
from reqloom.model import Block, Finding, Mark, Scope, Severity
from reqloom.model.claims import Amount, Duty, Force
from reqloom.text.content import Words
from reqloom.text.units import convert


def mismatched_items(subject: Subject) -> Iterator[Finding]:
    """Two units for one item, or a range that its receiver does not take whole."""
    given: dict[Words, list[Amount]] = defaultdict(list)
    ranges: dict[str, list[Amount]] = defaultdict(list)
    for amount in subject.every(Amount):
        quantity = amount.quantity
        if not quantity.has_number and not quantity.placeholder:
            given[meaning(amount.measure)].append(amount)
        elif (
            quantity.low is not None and quantity.high is not None and quantity.low < quantity.high
        ):
            ranges[amount.requirement].append(amount)
    for amounts in given.values():
        rivals = combinations(amounts[:MOST_RIVALS], 2)
        if pair := next((pair for pair in rivals if _differ_in_unit(*pair)), None):
            yield _mismatch(subject, pair[0].measure, pair, "Use one unit, or say who converts.")
    for sent, received in _ends(subject):
        pairs = (
            (one, other)
            for one in ranges[sent.requirement]
            for other in ranges[received.requirement]
        )
        if pair := next((pair for pair in pairs if _overflows(*pair)), None):
            yield _mismatch(
                subject, sent.object, pair, "Make the receiver's range hold the sender's."
            )


def _differ_in_unit(one: Amount, other: Amount) -> bool:
    factor = convert(1, one.quantity.unit, other.quantity.unit)
    return one.requirement != other.requirement and factor not in (1, None)


def _overflows(sent: Amount, received: Amount) -> bool:
    if sent.quantity.tolerance or not measure_alike(sent.quantity.unit, received.quantity.unit):
        return False
    number = Number(sent.quantity.unit)
    return not all(
        number.holds(received.quantity, end)
        for end in number.ends(sent.quantity)
        if end is not None
    )


def _mismatch(subject: Subject, item: str, pair: tuple[Amount, Amount], advice: str) -> Finding:
    first, second = (subject.says(amount, amount.quantity.words) for amount in pair)
    return Finding(
        "interface_mismatch",
        subject.keys(pair),
        f'Of "{item}", {first}, but {second}. {advice}',
        fault=blame(pair),
        severity=Severity.MAJOR,
        marks=marks_of(pair),
    )


def _ends(subject: Subject) -> Iterator[tuple[Duty, Duty]]:
    """Each sending with each receipt of the same item that it may be meant for."""
    duties = [d for d in subject.every(Duty) if d.object and d.force is not Force.FORBIDDEN]
    receipts = defaultdict(list)
    for duty in (each for each in duties if each.receives):
        receipts[meaning(duty.object)].append(duty)
    for sent in (each for each in duties if not each.receives):
        for received in receipts.get(meaning(sent.object), [])[:MOST_RIVALS]:
            if sent.thing != received.thing and sent.partner_thing in ("", received.thing):
                yield sent, received


def one_sided_items(subject: Subject) -> Iterator[Finding]:
    """Where a document specifies both ends of its interfaces, an item that only one end has."""
    blocks = subject.model.every(Block)
    parts = {b.id: b for b in blocks if b.satisfies and b.scope is not Scope.SYSTEM}
    passed = [
        duty
        for duty in subject.every(Duty)
        if duty.force is Force.REQUIRED
        and duty.object
        and duty.performer
        and duty.thing != duty.partner_thing
        and {duty.thing, duty.partner_thing} <= parts.keys()
    ]
    naming: dict[str, set[str]] = defaultdict(set)
    for requirement in subject.model.specification.requirements if passed else ():
        for word in meaning(requirement.text):
            naming[word].add(requirement.key)

    def is_lone(duty: Duty) -> bool:
        """No requirement names the item, but those of the end that has it."""
        others = set.intersection(*(naming[word] for word in meaning(duty.object) or {""}))
        return others <= {duty.requirement, *parts[duty.thing].satisfies}

    lone = list(filter(is_lone, passed))
    agreed = len({meaning(sent.object) for sent, _ in _ends(subject) if sent.partner_thing})
    for duty in lone if agreed >= len(lone) else ():
        yield _one_sided(subject, duty, parts[duty.thing], parts[duty.partner_thing])


def _one_sided(subject: Subject, duty: Duty, own: Block, other: Block) -> Finding:
    does, way, lacks = ("takes", "from", "sends") if duty.receives else ("sends", "to", "takes")
    at = subject.text(duty.requirement).find(duty.object)
    return Finding(
        "unproduced_item" if duty.receives else "unreceived_item",
        (duty.requirement,),
        f'In {duty.requirement}, {own.name} {does} "{duty.object}" {way} {other.name}, but no '
        f"requirement of {other.name} {lacks} it. Add one, or remove the item.",
        (own.id, other.id),
        fault=blame([duty]),
        severity=Severity.MAJOR,
        marks=(Mark(duty.requirement, at, at + len(duty.object)),) if at >= 0 else marks_of([duty]),
        group="Items that only one end of an interface has",
    )
