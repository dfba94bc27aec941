"""The package diagram."""

from reqloom.export.gaphor.diagrams.canvas import Canvas, Shape, height_of
from reqloom.export.gaphor.diagrams.lines import course
from reqloom.export.gaphor.document import ROOT
from reqloom.export.gaphor.requirements import section
from reqloom.export.geometry import Box, simplified
from reqloom.export.layout import Layout
from reqloom.model import Diagram
from reqloom.model.picture import keyword

_TITLE = 48
"""The height of a package's tab and name."""
_ASTRAY = 40
"""A route whose ends are further than this from two packages joins others."""


def folders(canvas: Canvas, diagram: Diagram, layout: Layout) -> None:
    for folder in diagram.folders:
        members = (diagram.by_id[id] for id in folder.members)
        lines = [f"«{keyword(member)}» {member.name}" for member in members]
        box = layout.boxes.get(folder.package) or canvas.spare()
        _folder(canvas, folder.package, box, lines, folder.others)
    requirements = section(canvas.document, ())
    if diagram.chapters:
        lines = [f"{chapter.name} ({chapter.count})" for chapter in diagram.chapters]
        box = next(iter(layout.plain_boxes), None) or canvas.spare()
        _folder(canvas, requirements, box, lines, 0)
    for folder in diagram.folders:
        id = folder.package
        if owner := diagram.by_id[id].owner:
            _line(canvas, layout, "UML:ContainmentItem", None, owner, id)
        for used in (*folder.uses, *[requirements] * (folder.satisfies and bool(diagram.chapters))):
            use = canvas.document.add(
                "UML:Dependency", f"{id}_uses_{used}", client=id, supplier=used
            )
            _line(canvas, layout, "UML:DependencyItem", use.refer(owningPackage=id).id, used, id)


def _folder(canvas: Canvas, id: str, box: Box, lines: list[str], others: int) -> None:
    shape = canvas.shape("UML:PackageItem", id, box)
    nested = canvas.document.by_id[id].references["nestingPackage"] != [ROOT]
    room = Box(box.left + 6, box.top + _TITLE + 12 * nested, box.right, box.bottom)
    while (
        lines and height_of("\n".join(lines) + "\n" * bool(others), room.width) > room.height + 14
    ):
        lines, others = lines[:-1], others + 1
    if text := "\n".join([*lines, *[f"and {others} more"] * bool(others)]):
        canvas.comment(f"{id}_members", text, room, shape)


def _line(
    canvas: Canvas, layout: Layout, type: str, subject: str | None, head: str, tail: str
) -> None:
    ends: tuple[Shape, Shape] = (canvas.shapes[head], canvas.shapes[tail])
    boxes = (ends[0].box, ends[1].box)
    near = [r for r in layout.plain_routes if r.leading(*boxes).misses(*boxes) < _ASTRAY]
    # Packages that use each other share a line, but one that contains another has its own.
    found = next(iter(near if subject else near[::-1]), None)
    points = simplified(course(found, *boxes).points)
    canvas.line(type, subject, ends, points, subject or f"{head}_{tail}")
