"""A block's scope follows its place in the tree of parts."""

from dataclasses import replace

from reqloom.corrections.workbench import Workbench
from reqloom.model import Block, Part, Record, Scope

_INSIDE = (Scope.SYSTEM, Scope.PART)


def follow_the_tree(bench: Workbench) -> None:
    changes = bench.changes()
    for before, after in changes:
        if _scope(after) is Scope.SYSTEM and _scope(before) is not Scope.SYSTEM and after:
            _dethrone_all_but(after.id, bench)
    for before, after in changes:
        if (link := _link(before)) and link != _link(after) and link[0] in bench.elements:
            _let_go(link[1], bench)
    for before, after in changes:
        if (link := _link(after)) and link != _link(before):
            _take_in(link[0], bench)
        elif after and _scope(after) is not _scope(before):
            _take_in(after.id, bench)


def _scope(record: Record | None) -> Scope | None:
    return record.scope if isinstance(record, Block) else None


def _link(record: Record | None) -> tuple[str, str] | None:
    is_link = isinstance(record, Part) and not record.negated
    return (record.source, record.target) if is_link and isinstance(record, Part) else None


def _links(id: str, bench: Workbench) -> list[tuple[str, str]]:
    return [link for link in map(_link, bench.referring_to(id)) if link]


def _dethrone_all_but(system: str, bench: Workbench) -> None:
    for block in list(bench.elements.values()):
        if isinstance(block, Block) and block.scope is Scope.SYSTEM and block.id != system:
            bench.put(replace(block, scope=None))


def _take_in(whole_id: str, bench: Workbench) -> None:
    whole = bench.get(whole_id)
    if not isinstance(whole, Block) or whole.scope not in _INSIDE:
        return
    for _, id in _links(whole_id, bench):
        part = bench.elements[id]
        known = bench.former.keys().isdisjoint(_ties(whole_id, id, bench))
        if isinstance(part, Block) and part.scope not in _INSIDE and not known:
            package = part.package if part.scope is None else None
            bench.put(replace(part, scope=Scope.PART, package=package or whole.package))
            _take_in(id, bench)


def _ties(whole: str, part: str, bench: Workbench) -> list[str]:
    """Unless one of these has changed, a part that the engineer put outside stays there."""
    return [whole, *(relation.id for relation in bench.between(whole, part))]


def _let_go(id: str, bench: Workbench) -> None:
    block = bench.get(id)
    if not isinstance(block, Block) or block.scope is not Scope.PART or block.status.reviewed:
        return
    links = _links(id, bench)
    if not any(part == id and _scope(bench.get(whole)) in _INSIDE for whole, part in links):
        bench.put(replace(block, scope=None))
        for _, part in links:
            _let_go(part, bench)
