"""From an element or relation to its anchor, and back again in a regenerated model.

Names come first, because they outlast reordering and rewording. The quoted words come second,
because they outlast a change of engine. A guess is worse than a report, so nothing else counts.
"""

from collections.abc import Callable, Collection, Sequence

from reqloom.corrections.entries import Anchor, Correction, Quote, reanchored
from reqloom.corrections.rereading import ends, of_kind, reread
from reqloom.corrections.workbench import InapplicableError, Workbench, plain
from reqloom.model import (
    Connector,
    Element,
    ElementKind,
    Kind,
    Record,
    Relation,
    RelationKind,
    Status,
)
from reqloom.model.metamodel import RECORDS, SUPPORTING

_ECHOES = SUPPORTING | {ElementKind.ITEM, RelationKind.ITEM_FLOW, RelationKind.BINDING}
"""They often bear another record's name or ends, so without a kind they are looked at last."""


def describe(item: Record, bench: Workbench) -> Anchor:
    first = item.evidence[0] if item.evidence else None
    source, target = _ends(item, bench)
    anchor = Anchor(
        kind=item.kind,
        name=_name(item),
        source=source,
        target=target,
        owner=_owner(item, bench),
        detail=detail(item),
        requirement=first.requirement if first else "",
        words=bench.passages.words(first) if first else "",
    )
    equals = [candidate.id for candidate in _candidates(anchor, bench)]
    if len(equals) > 1 and item.id in equals:
        return anchor.model_copy(update={"nth": equals.index(item.id) + 1})
    return anchor


def find(anchor: Anchor, bench: Workbench, among: Collection[Kind] = ()) -> Record:
    """`among` are the kinds that would make sense, which come first if it names no kind."""
    candidates = _candidates(anchor, bench, among)
    if len(candidates) < max(anchor.nth, 1):
        raise InapplicableError(f"The model has no {anchor}.")
    if len(candidates) > 1 and not anchor.nth:
        raise InapplicableError(
            f"More than one {anchor} fits. Add its kind, owner or requirement to tell them apart."
        )
    return candidates[max(anchor.nth, 1) - 1]


def find_element(anchor: Anchor, bench: Workbench, among: Collection[Kind] = ()) -> Element:
    found = find(anchor, bench, among)
    if not isinstance(found, Element):
        raise InapplicableError(f"The {anchor} is a relation, where an element is needed.")
    return found


def successor(anchor: Anchor, bench: Workbench) -> Relation | None:
    """The one relation that its requirement now states between the same ends, by any label."""
    seen = bench.decision.seen
    passage = bench.passages.find((seen and seen.at) or Quote(requirement=anchor.requirement))
    unlabelled = anchor.model_copy(update={"name": "", "words": ""})
    stated = [
        item
        for item in (_relations_by_name(unlabelled, bench) if anchor.is_relation else ())
        if isinstance(item, Relation) and passage and passage.key in item.requirements
    ]
    stated = [item for item in stated if item.kind not in _ECHOES] or stated
    return stated[0] if len(stated) == 1 else None


def names_in(correction: Correction, bench: Workbench) -> tuple[tuple[str, str], ...]:
    """The renamed elements that it mentions: each name, and the engine's."""
    pairs: dict[tuple[str, str], None] = {}

    def collect(anchor: Anchor) -> Anchor:
        for name in filter(None, (anchor.name, anchor.source, anchor.target, anchor.owner)):
            read = (bench.name_as_read(element) for element in _elements(name, bench))
            pairs.update({(name, r): None for r in read if plain(r) != plain(name)})
        return anchor

    if bench.other_names:
        reanchored(correction, collect)
    return tuple(pairs)


def recall(names: Sequence[tuple[str, str]], bench: Workbench) -> None:
    """Let a name go on finding its element when the rename has been deleted from the file."""
    for name, as_read in [pair for pair in names if not _elements(pair[0], bench)]:
        for element in _elements(as_read, bench):
            bench.know_as(element, name)


def detail(item: Record) -> str:
    if isinstance(item, Element):
        return item.words("value")
    guard, effect = item.words("guard"), item.words("effect")
    parts = (
        "forbidden" if item.negated else "",
        guard and f"[{guard}]",
        effect and f"/ {effect}",
        item.words("limit"),
        item.words("multiplicity"),
    )
    return " ".join(part for part in parts if part)


def is_named(item: Record, name: str, bench: Workbench) -> bool:
    """It has this name, or had until the engineer renamed it."""
    return plain(_name(item)) == plain(name) or (item.id, plain(name)) in bench.other_names


def _candidates(anchor: Anchor, bench: Workbench, among: Collection[Kind] = ()) -> Sequence[Record]:
    named = _relations_by_name(anchor, bench) if anchor.is_relation else _by_name(anchor, bench)
    placed = [item for item in named if _in_place(item, anchor, bench)]
    fitting, every = set(among), set(RECORDS)
    for kinds in (every,) if anchor.kind else (fitting - _ECHOES, fitting, every - _ECHOES, every):
        found = [item for item in placed if item.kind in kinds]
        if found := found or reread(anchor, bench, kinds):
            return _preferred(found, anchor, bench)
    return ()


def _preferred(found: list[Record], anchor: Anchor, bench: Workbench) -> list[Record]:
    # A bare name typed by hand must not pick among namesakes by what it leaves unsaid.
    says_where = bool(anchor.owner or anchor.words)
    preferences: tuple[Callable[[Record], bool], ...] = (
        lambda item: _name(item) == anchor.name,
        lambda item: says_where and plain(_owner(item, bench)) == plain(anchor.owner),
        lambda item: item.kind is anchor.kind,
        lambda item: _ends(item, bench) == (anchor.source, anchor.target),
        lambda item: detail(item) == anchor.detail,
        lambda item: any(bench.passages.words(e) == anchor.words for e in item.evidence),
        lambda item: anchor.requirement in item.requirements,
        lambda item: anchor.kind is None and item.status is not Status.SUGGESTED,
    )
    for prefers in preferences:
        if len(found) > 1:
            found = [item for item in found if prefers(item)] or found
    return found


def _by_name(anchor: Anchor, bench: Workbench) -> Sequence[Record]:
    return [element for element in _elements(anchor.name, bench) if of_kind(element, anchor)]


def _elements(name: str, bench: Workbench) -> list[Element]:
    return [element for element in bench.ever_named(name) if is_named(element, name, bench)]


def _relations_by_name(anchor: Anchor, bench: Workbench) -> Sequence[Record]:
    joining = [
        relation
        for source in _elements(anchor.source, bench)
        for target in _elements(anchor.target, bench)
        for relation in _joining(source.id, target.id, bench)
        if of_kind(relation, anchor)
    ]
    if not anchor.name and not anchor.words:
        return joining
    return [relation for relation in joining if plain(relation.label) == plain(anchor.name)]


def _joining(source: str, target: str, bench: Workbench) -> list[Relation]:
    """A connector is known by the things that it joins, either way round, and not by its ports."""
    direct = (r for r in bench.between(source, target) if not isinstance(r, Connector))
    return [*direct, *bench.connecting(source, target)]


def _in_place(item: Record, anchor: Anchor, bench: Workbench) -> bool:
    """Two blocks' Idle states are two things, so a namesake elsewhere does not count."""
    owner = _owning(item, bench)
    return (
        not anchor.owner
        or (owner is not None and is_named(owner, anchor.owner, bench))
        or any((item.id, e.id) in bench.other_owners for e in _elements(anchor.owner, bench))
        or any(
            evidence.requirement == anchor.requirement
            and (not anchor.words or _shares_a_word(bench.passages.words(evidence), anchor.words))
            for evidence in item.evidence
        )
    )


def _shares_a_word(one: str, other: str) -> bool:
    return not set(plain(one).split()).isdisjoint(plain(other).split())


def _name(item: Record) -> str:
    return item.name if isinstance(item, Element) else item.label


def _ends(item: Record, bench: Workbench) -> tuple[str, str]:
    if isinstance(item, Element):
        return "", ""
    source, target = ends(item, bench)
    return source.name, target.name


def _owning(item: Record, bench: Workbench) -> Element | None:
    if isinstance(item, Connector):
        return None
    owner = item.owner or (bench.elements[item.source].owner if isinstance(item, Relation) else "")
    return bench.elements.get(owner or "")


def _owner(item: Record, bench: Workbench) -> str:
    owner = _owning(item, bench)
    return owner.name if owner else ""
