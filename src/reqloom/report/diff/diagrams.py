"""Which diagrams show a change, and in which of their shapes.

A diagram that only has another layout, or that took over an unchanged shape from its neighbour,
shows none.
"""

import difflib
import re
from collections.abc import Iterator, Sequence

from reqloom import views
from reqloom.model import Diagram, DiagramType, ItemFlow, Message, Part, SystemModel, Thing
from reqloom.model.picture import ties
from reqloom.plantuml.write import write
from reqloom.report.diff.changes import Change, DiagramChange, ItemChange, Marked, Shape
from reqloom.report.diff.pairing import Pairing
from reqloom.report.diff.passages import Versions

_DRAWN_ONLY_IN = {"package": DiagramType.PACKAGE, "domain": DiagramType.PROBLEM}
_ONE_SIDED: tuple[Change, Change] = ("removed", "added")

Sides = tuple[Marked | None, Marked | None]


def differing(
    old: SystemModel, new: SystemModel, versions: Versions, items: Sequence[ItemChange]
) -> dict[DiagramChange, Sides]:
    moved = {key: versions.new_key.get(key, "") for key in old.specification.by_key}
    arrows = (_arrows(old, moved), _arrows(new, {}))
    markers = [
        _Marker(side, versions, items, {shape for said, shape in own.items() if said not in other})
        for side, (own, other) in enumerate((arrows, arrows[::-1]))
    ]
    found = {}
    for before, after in _rewritten(views.diagrams(old), views.diagrams(new)):
        sides = (markers[0].marked(before, after), markers[1].marked(after, before))
        if (latest := after or before) and any(side and side.shapes for side in sides):
            change: Change = "changed" if before and after else "added" if after else "removed"
            slugs = (diagram.slug if diagram else None for diagram in (before, after))
            found[DiagramChange(change, latest.type, latest.name, *slugs)] = sides
    return dict(sorted(found.items(), key=lambda entry: list(DiagramType).index(entry[0].type)))


def _rewritten(
    old: list[Diagram], new: list[Diagram]
) -> Iterator[tuple[Diagram | None, Diagram | None]]:
    pairing = Pairing(old, new)
    pairing.by(write)
    equal = len(pairing.pairs)
    pairing.by(lambda diagram: (diagram.type, diagram.name))
    pairing.by(lambda diagram: diagram.slug)
    pairing.by(lambda diagram: (diagram.type, re.sub(r" \(\d+ of \d+\)", "", diagram.name)))
    pairing.by(lambda diagram: (diagram.type, *(element.id for element in diagram.elements[:2])))
    yield from ((None, after) for after in pairing.new)
    yield from pairing.pairs[equal:]
    yield from ((before, None) for before in pairing.old)


def _arrows(model: SystemModel, moved: dict[str, str]) -> dict[tuple[str, str, str], Shape]:
    """Those of the requirement diagrams, by what they say in the new document's keys."""
    said = [
        (tie.kind.value, tie.source, tie.target) for tie in ties(model.specification.requirements)
    ]
    said += (("satisfy", key, t.id) for t in model.every(Thing) for key in t.satisfies)
    return {
        (kind, moved.get(key, key) or f"former {key}", moved.get(end, end)): Shape(end, key)
        for kind, key, end in said
    }


class _Marker:
    """For the old diagrams, whose `side` is 0, or for the new."""

    def __init__(
        self, side: int, versions: Versions, items: Sequence[ItemChange], arrows: set[Shape]
    ) -> None:
        self._alone = _ONE_SIDED[side]
        self._arrows = arrows
        self._items = {(item.old, item.new)[side]: item for item in items}
        self._reworded = {
            edit.keys[side]: edit.change
            for edit in versions.edits
            if edit.rewords or (edit.before and edit.before.id != edit.latest.id)
        }

    def marked(self, diagram: Diagram | None, other: Diagram | None) -> Marked | None:
        if diagram is None:
            return None
        shapes = (
            *self._implied(diagram),
            *_reordered(diagram, other),
            *self._records(diagram),
            *self._requirements(diagram),
            *self._chapters(diagram, other),
        )
        return Marked(diagram, dict(shapes))

    def _records(self, diagram: Diagram) -> Iterator[tuple[Shape, Change]]:
        for record in (*diagram.elements, *diagram.relations):
            if (item := self._items.get(record.id)) and _shows(item, diagram.type):
                yield Shape(record.id), item.change

    def _implied(self, diagram: Diagram) -> Iterator[tuple[Shape, Change]]:
        """An item is drawn as the flows that carry it, and a composition as a box in a frame."""
        for relation in diagram.relations:
            carried = relation.items if isinstance(relation, ItemFlow) else ()
            if any(_shows(self._items[id], diagram.type) for id in carried if id in self._items):
                yield Shape(relation.id), "changed"
            framed = isinstance(relation, Part) and diagram.type is DiagramType.IBD
            if framed and relation.id in self._items:
                yield Shape(relation.target), self._items[relation.id].change

    def _requirements(self, diagram: Diagram) -> Iterator[tuple[Shape, Change]]:
        keys = {requirement.key for requirement in diagram.requirements}
        for key in keys & self._reworded.keys():
            yield Shape(requirement=key), self._reworded[key]
            if self._reworded[key] == self._alone:
                yield Shape("section", key), self._alone
        for arrow in self._arrows if keys else ():
            if arrow.requirement in keys and (arrow.id in keys or arrow.id in diagram.by_id):
                yield arrow, self._alone
                yield Shape(arrow.requirement, arrow.id), self._alone

    def _chapters(self, diagram: Diagram, other: Diagram | None) -> Iterator[tuple[Shape, Change]]:
        counts = {chapter.name: chapter.count for chapter in (other.chapters if other else ())}
        for chapter in diagram.chapters:
            if counts.get(chapter.name) != chapter.count:
                change = "changed" if chapter.name in counts else self._alone
                yield Shape(requirement=chapter.first.key), change


def _shows(item: ItemChange, type: DiagramType) -> bool:
    fields = (detail.partition(":")[0] for detail in item.details)
    return item.change != "changed" or any(_DRAWN_ONLY_IN.get(f, type) is type for f in fields)


def _reordered(diagram: Diagram, other: Diagram | None) -> Iterator[tuple[Shape, Change]]:
    """The fewest messages that must move for the rest to be in the other's order."""
    own, theirs = ([m.id for m in d.every(Message)] if d else [] for d in (diagram, other))
    own, theirs = [id for id in own if id in theirs], [id for id in theirs if id in own]
    first, second = sorted((own, theirs))
    blocks = difflib.SequenceMatcher(a=first, b=second, autojunk=False).get_matching_blocks()
    kept = {id for start, _, size in blocks for id in first[start : start + size]}
    yield from ((Shape(id), "changed") for id in own if id not in kept)
