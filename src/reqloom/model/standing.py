"""The claims of a model as the engineer's corrections leave them."""

from collections.abc import Iterator
from dataclasses import replace

from reqloom.model.claims import Amount, Claim, Exclusion, Precedence
from reqloom.model.limits import bounds, quantities_of
from reqloom.model.specification import Evidence
from reqloom.model.system import SystemModel

SURE = 0.7
"""The least confidence on which the document is blamed."""


def standing(model: SystemModel) -> list[Claim]:
    """What was accepted is certain. An amount that was changed or deleted counts as it now is."""
    records = {record.id: record for record in (*model.elements, *model.relations)}
    kept: list[Claim] = []
    for claim in model.claims:
        record = records.get(claim.shown_by)
        if isinstance(claim, Amount) and claim.shown_by:
            if not record or claim.quantity not in quantities_of(record):
                continue
        elif not all(id in records for id in _states(claim)):
            continue
        if record and record.status.reviewed:
            kept.append(replace(claim, evidence=replace(claim.evidence, confidence=1.0)))
        else:
            kept.append(claim)
    return [*kept, *_typed(model, kept)]


def _states(claim: Claim) -> list[str]:
    if isinstance(claim, Exclusion):
        return [id for group in (*claim.groups, claim.exempt) for id in group]
    return [claim.state, *claim.through] if isinstance(claim, Precedence) else []


def _typed(model: SystemModel, claims: list[Claim]) -> Iterator[Amount]:
    """The amounts that the engineer gave. One that cites nothing has evidence with no key."""
    read = {(c.shown_by, c.quantity) for c in claims if isinstance(c, Amount)}
    for bound in bounds(model):
        record = bound.stated_by
        if record.status.reviewed and (record.id, bound.quantity) not in read:
            cited = next(iter(record.evidence), Evidence("", 0, 0, "engineer", 1.0))
            yield Amount(
                evidence=replace(cited, confidence=1.0),
                condition=bound.guard,
                shown_by=record.id,
                quantity=bound.quantity,
                subject=bound.subject.name,
                thing=bound.subject.id,
                measure=bound.property,
            )
