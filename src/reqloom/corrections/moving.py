"""Moving a thing in the parts tree, with all that is under it."""

from dataclasses import replace

from reqloom.corrections import surgery
from reqloom.corrections.anchors import find_element
from reqloom.corrections.entries import Anchor, Move
from reqloom.corrections.workbench import InapplicableError, Workbench
from reqloom.model import (
    THINGS,
    Aggregation,
    Block,
    Composition,
    Scope,
    Status,
    identifier,
)

Link = Composition | Aggregation


def move(correction: Move, bench: Workbench) -> None:
    part = _block(correction.move, bench)
    if part.scope is Scope.SYSTEM:
        raise InapplicableError(f"“{part.name}” is the system. Make another block that first.")
    whole = None if correction.under == Anchor() else _block(correction.under, bench)
    links = [link for link in _links(part.id, bench) if link.target == part.id]
    if correction.out_of:
        left = (find_element(correction.out_of, bench, THINGS).id, whole and whole.id)
        links = [link for link in links if link.source in left]
    new = _link(whole, part, links, bench) if whole else None
    if new and (fault := surgery.relation_fault(new, bench)):
        raise InapplicableError(fault)
    for link in links:
        bench.drop(link)
    bench.put(bench.decision.reviewed(part))
    if new:
        bench.put(bench.decision.reviewed(new))
    _take_along(part.id, *_side(whole, bench), bench)


def _block(anchor: Anchor, bench: Workbench) -> Block:
    found = find_element(anchor, bench, THINGS)
    if not isinstance(found, Block):
        raise InapplicableError(f"Only blocks are in the parts tree: retype “{found.name}” first.")
    return found


def _links(id: str, bench: Workbench) -> list[Link]:
    return [r for r in bench.referring_to(id) if isinstance(r, Link) and not r.negated]


def _link(whole: Block, part: Block, former: list[Link], bench: Workbench) -> Link:
    """The words of a former link were about another whole, so a new one is the engineer's own."""
    if same := next((link for link in former if link.source == whole.id), None):
        return same
    return Composition(
        id=bench.unused(identifier(Composition.kind, "", whole.id, part.id)),
        source=whole.id,
        target=part.id,
        status=Status.AUTHORED,
        evidence=part.evidence[:1],
        multiplicity=former[0].multiplicity if former else None,
        role=former[0].role if former else "",
    )


def _side(whole: Block | None, bench: Workbench) -> tuple[Scope | None, str | None]:
    """The scope and the package of what is put under `whole`."""
    if whole:
        return Scope.PART if whole.scope is Scope.SYSTEM else whole.scope, whole.package
    blocks = (e for e in bench.elements.values() if isinstance(e, Block))
    return Scope.EXTERNAL, next((b.package for b in blocks if b.scope is Scope.EXTERNAL), None)


def _take_along(id: str, scope: Scope | None, package: str | None, bench: Workbench) -> None:
    block = bench.elements[id]
    if isinstance(block, Block) and block.scope not in (scope, Scope.SYSTEM):
        bench.put(replace(block, scope=scope, package=package))
        for link in _links(id, bench):
            if link.source == id:
                _take_along(link.target, scope, package, bench)
