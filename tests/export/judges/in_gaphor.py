"""Run by Gaphor's own Python. For each file, it writes beside it what Gaphor makes of it."""

import io
import json
import logging
import sys
from collections import Counter
from itertools import combinations
from pathlib import Path

from gaphor import UML, storage
from gaphor.application import Session
from gaphor.diagram.export import save_svg
from gaphor.diagram.group import Root, owner
from gaphor.diagram.presentation import ElementPresentation, LinePresentation

SERVICES = ["event_manager", "component_registry", "element_factory", "element_dispatcher"]
AROUND_OTHERS = {"DiagramFrameItem", "Box", "CommentItem"}
SLACK = 4


class Complaints(logging.Handler):
    def __init__(self):
        super().__init__(logging.WARNING)
        self.said = []

    def emit(self, record):
        self.said.append(record.getMessage())


def box(item):
    x, y = item.matrix_i2c.transform_point(*item.handles()[0].pos)
    return x + SLACK, y + SLACK, x + item.width - SLACK, y + item.height - SLACK


def overlap(one, other):
    (a, b, c, d), (e, f, g, h) = box(one), box(other)
    return one.parent is other.parent and a < g and e < c and b < h and f < d


def is_loose(line):
    return not all(line.diagram.connections.get_connection(end) for end in (line.head, line.tail))


def seen(diagram, picture):
    save_svg(str(picture), diagram)
    items = list(diagram.ownedPresentation)
    solid = [i for i in items if type(i).__name__ not in AROUND_OTHERS]
    shapes = [item for item in solid if isinstance(item, ElementPresentation)]
    return {
        "type": diagram.diagramType,
        "subjects": [item.subject.id for item in items if item.subject],
        "loose": [i.id for i in items if isinstance(i, LinePresentation) and is_loose(i)],
        "overlaps": [(a.id, b.id) for a, b in combinations(shapes, 2) if overlap(a, b)],
    }


def judge(path, factory, language):
    with path.open(encoding="utf-8") as file:
        storage.load(file, factory, language)
    (pictures := path.with_suffix("")).mkdir()
    diagrams = [seen(d, pictures / f"{d.id}.svg") for d in factory.select(UML.Diagram)]
    storage.save(io.StringIO(), factory)
    elements = list(factory.select(UML.Element))
    return {
        "counts": Counter(type(element).__name__ for element in elements),
        "unowned": [element.id for element in elements if owner(element) is Root],
        "names": {e.id: e.name for e in elements if isinstance(e, UML.NamedElement)},
        "diagrams": diagrams,
    }


for name in sys.argv[1:]:
    # As in Gaphor's window. A session that is used again loses the file's style sheet.
    session = Session(services=[*SERVICES, "modeling_language"])
    logging.getLogger().addHandler(complaints := Complaints())
    tools = map(session.get_service, ("element_factory", "modeling_language"))
    verdict = judge(Path(name), *tools) | {"complaints": complaints.said}
    Path(f"{name}.json").write_text(json.dumps(verdict), encoding="utf-8")
