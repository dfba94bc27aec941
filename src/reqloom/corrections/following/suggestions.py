"""Accepting or editing something accepts the suggestions that it rests on."""

from dataclasses import replace

from reqloom.corrections.workbench import Workbench
from reqloom.model import Record, Status
from reqloom.model.metamodel import references
from reqloom.model.suggestions import needs


def accept_what_is_needed(bench: Workbench) -> None:
    for decided in bench.decision.items:
        if item := bench.get(decided.id):
            status = Status.ACCEPTED if item.status.reviewed else Status.PROPOSED
            _confirm(_wanted(item, bench.former.get(item.id), bench), status, bench)


def _wanted(item: Record, before: Record | None, bench: Workbench) -> list[str]:
    """A flow that was on show does not vouch for a suggested item that it was shown without."""
    referred = references(item)
    if before is None or before.status is Status.SUGGESTED:
        return referred
    doubtful = {id for id in referred if bench.elements[id].status is Status.SUGGESTED}
    return [*needs(item, doubtful), *(id for id in referred if id not in references(before))]


def _confirm(ids: list[str], status: Status, bench: Workbench) -> None:
    for id in ids:
        element = bench.elements[id]
        if element.status is Status.SUGGESTED:
            bench.put(replace(element, status=status))
        _confirm(_wanted(element, element, bench), status, bench)
