"""Block definition diagrams."""

import re
from collections import Counter, defaultdict

from reqloom.model import Element, ElementKind, Port, Relation, RelationKind
from reqloom.model.picture import drawn_things, keyword
from reqloom.plantuml.escape import escape
from reqloom.plantuml.write.sheet import Sheet

SETTINGS = ("hide circle", "hide empty members", "skinparam classStereotypeFontSize 11")
WIDTH = 52
WIDEST_ROW = 7
_ARROWS = {RelationKind.COMPOSITION: "*-{}-", RelationKind.AGGREGATION: "o-{}-"}


def write(sheet: Sheet) -> None:
    diagram = sheet.diagram
    sheet.add(*SETTINGS)
    _spread(sheet)
    parts = defaultdict(list)
    for relation in diagram.relations:
        # Without a role, an entry would only repeat the line to the part.
        is_held = relation.kind is RelationKind.COMPOSITION and not relation.negated
        if is_held and relation.words("role"):
            parts[relation.source].append(relation)
    for thing in drawn_things(diagram):
        _block(sheet, thing, parts[thing.id])
    sheet.add("")
    for relation in diagram.relations:
        if relation.kind is RelationKind.GENERALIZATION:
            sheet.relate(relation, "<|-{}-", back=True)
        else:
            count = _count(relation)
            end = f' "{count}"' if count else ""
            sheet.relate(relation, _ARROWS.get(relation.kind, "-{}-") + end)


def _count(relation: Relation) -> str:
    count = relation.words("multiplicity")
    return count if re.fullmatch(r"\*|\d+\.\.(\d+|\*)", count) else escape(count)


def _spread(sheet: Sheet) -> None:
    """Many blocks side by side make a strip too wide to read, so they go below one another."""
    below = defaultdict(set)
    for relation in sheet.diagram.relations:
        general = relation.kind is RelationKind.GENERALIZATION
        upper, lower = (relation.source, relation.target)[:: -1 if general else 1]
        below[upper].add(lower)
    lowers = set().union(*below.values())
    row = set().union(*(below[upper] for upper in below if upper not in lowers))
    if max(len(row), *map(len, below.values()), 0) > WIDEST_ROW:
        sheet.add("left to right direction", "skinparam nodesep 16", "skinparam ranksep 70", "")
    else:
        sheet.add("skinparam nodesep 36", "skinparam ranksep 50", "")


def _block(sheet: Sheet, thing: Element, parts: list[Relation]) -> None:
    stereotype = escape(keyword(thing))
    head = f"class {sheet.named(thing)} <<{stereotype}>>{sheet.look(thing)}"
    values = sheet.diagram.owned_by(thing.id, ElementKind.VALUE)
    operations = sheet.diagram.owned_by(thing.id, ElementKind.OPERATION)
    compartments = {
        "parts": [f"{{field}} {_part(sheet, relation)}" for relation in parts],
        "ports": [
            f"{{field}} {_port(sheet, port)}" for port in sheet.diagram.owned(thing.id, Port)
        ],
        "values": [f"{{field}} {_value(sheet, value)}" for value in values],
        "operations": [f"{{method}} {_operation(sheet, operation)}" for operation in operations],
        "constraints": [f"{{field}} {text}" for text in sheet.constraints(thing, WIDTH)],
    }
    unlisted = Counter(f"{f.kind}s" for f in sheet.diagram.unlisted if f.owner == thing.id)
    for title, count in unlisted.items():
        more = f"and {count} more" if compartments[title] else str(count)
        compartments[title].append(f"{{field}} //{more} in the tables//")
    if not any(compartments.values()):
        sheet.add(head)
        return
    with sheet.nested(f"{head} {{"):
        for title, entries in compartments.items():
            if entries:
                sheet.add(f".. //{title}// ..", *map(_hanging, entries))


def _hanging(entry: str) -> str:
    """Indent the further lines of an entry, so that the eye finds where the next one starts."""
    return re.sub(r"\\n(<color:#\w+>|)(?!<color:|\{)", r"\\n\1  ", entry)


def _part(sheet: Sheet, relation: Relation) -> str:
    count = f" [{_count(relation)}]" if _count(relation) else ""
    words = (relation.words("role"), sheet.diagram.by_id[relation.target].name)
    return sheet.text(relation, " : ".join(filter(None, words)), WIDTH) + count


def _port(sheet: Sheet, port: Port) -> str:
    text = sheet.mention(port, port.name, WIDTH, f"{port.direction} {{}}")
    return r"\n".join((text, *sheet.constraints(port, WIDTH)))


def _value(sheet: Sheet, value: Element) -> str:
    text = sheet.text(value, value.name, WIDTH).replace("=", "&#61;")
    if escape(amount := value.words("value")):
        joint = " " if len(value.name + amount) <= WIDTH else r"\n"
        text += f" ={joint}{sheet.text(value, amount, WIDTH)}"
    return r"\n".join((text, *sheet.constraints(value, WIDTH)))


def _operation(sheet: Sheet, operation: Element) -> str:
    text = sheet.text(operation, operation.name, WIDTH, "{}()")
    return r"\n".join((text, *sheet.constraints(operation, WIDTH)))
