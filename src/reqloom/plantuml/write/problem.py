"""Problem diagrams, in Jackson's notation."""

from reqloom.model import (
    THINGS,
    Actor,
    Block,
    Domain,
    Element,
    ElementKind,
    Relation,
    RelationKind,
    Thing,
)
from reqloom.model.interfaces import Interfaces
from reqloom.model.picture import drawn_things
from reqloom.plantuml.write.sheet import (
    AMBER,
    LABEL_WIDTH,
    LINE,
    NAME_WIDTH,
    PALE_AMBER,
    PAPER,
    Sheet,
)

_STRIPES = {Domain.MACHINE: 2, Domain.DESIGNED: 1}
_MACHINE_PAPER = "#DCE6F5"
_UNSEEN = "#transparent;line:transparent"


def write(sheet: Sheet) -> None:
    diagram, interfaces = sheet.diagram, Interfaces(sheet.diagram)
    sheet.add("allowmixing", "hide circle", "hide members", "left to right direction")
    sheet.add("skinparam nodesep 20", "skinparam ranksep 60", "")
    for domain in drawn_things(diagram):
        _domain(sheet, domain)
    for need in diagram.of_kind(ElementKind.NEED):
        look = f" {PALE_AMBER}" * need.unsupported
        words = sheet.text(need, need.name, LABEL_WIDTH) or " "
        sheet.add(f'usecase "{words}" as {sheet.alias(need)}{look}')
    sheet.add("")
    columns = _columns(sheet, interfaces)
    drawn: set[str] = set()
    for line in interfaces.lines:
        shared = interfaces.shared(line)
        drawn.update(item.id for label in shared for item in label)
        label = _label(sheet, line, [phenomenon for phenomenon, _, _ in shared])
        _join(sheet, line, columns, label)
    drawn.update(line.id for line in interfaces.lines)
    rest = [relation for relation in diagram.relations if relation.id not in drawn]
    # A phenomenon that lies on no line stands by itself.
    loose = {end for relation in rest for end in (relation.source, relation.target)}
    for phenomenon in diagram.of_kind(ElementKind.PHENOMENON):
        if phenomenon.id in loose or phenomenon.id not in drawn:
            words = sheet.text(phenomenon, phenomenon.name, LABEL_WIDTH, "<size:11>{{}}")
            sheet.add(f'label "{words}" as {sheet.alias(phenomenon)}')
    for relation in rest:
        _join(sheet, relation, columns, sheet.caption(relation))


def _domain(sheet: Sheet, domain: Block | Actor) -> None:
    """PlantUML has no striped box, but a table with empty cells on the left looks like one.

    The table is the name of an unseen class, the one shape with no margin to keep lines away.
    """
    is_machine = domain.domain is Domain.MACHINE
    paper = PALE_AMBER if domain.unsupported else _MACHINE_PAPER if is_machine else PAPER
    border = sheet.colour(domain, AMBER if domain.unsupported else LINE)
    lines = sheet.text(domain, domain.name, NAME_WIDTH).split(r"\n")
    name = [f"  {'<b>' * is_machine}{line}  " for line in lines]
    stripes = " |" * _STRIPES.get(domain.domain or Domain.ENVIRONMENT, 0)
    cell = r"\\n".join(("<size:6> ", *name, "<size:6> "))
    sheet.add(f'class "<{paper},{border}>|{stripes}{cell}|" as {sheet.alias(domain)} {_UNSEEN}')


def _label(sheet: Sheet, line: Relation, phenomena: list[Element]) -> str:
    names = r",\n".join(sheet.text(item, item.name, LABEL_WIDTH) for item in phenomena)
    return r"\n".join(filter(None, (sheet.caption(line), names and f"{{{names}}}")))


def _columns(sheet: Sheet, interfaces: Interfaces) -> dict[str, int]:
    """The machine, then domains by their distance from it, then requirements.

    With no requirements to the right, half of a large star goes to the left, people first.
    """
    diagram = sheet.diagram
    columns = {e.id: 0 for e in diagram.every(Thing) if e.domain is Domain.MACHINE}
    needs = diagram.of_kind(ElementKind.NEED)
    ends = [pair for r in interfaces.lines for pair in ((r.source, r.target), (r.target, r.source))]
    ring = [*dict.fromkeys(far for near, far in ends if near in columns and far not in columns)]
    ring.sort(key=lambda id: diagram.by_id[id].kind is not ElementKind.ACTOR)
    is_tree = len(interfaces.lines) < len(diagram.of_kind(*THINGS))
    left = len(ring) // 2 if is_tree and not needs and len(ring) > 3 else 0
    step = {id: -1 if index < left else 1 for index, id in enumerate(ring)}
    while step:
        columns |= step
        step = {
            far: step[near] + (1 if step[near] > 0 else -1)
            for near, far in ends
            if near in step and far not in columns
        }
    columns = {domain.id: columns.get(domain.id, 1) for domain in diagram.elements}
    return columns | dict.fromkeys(
        (need.id for need in needs), 1 + max(columns.values(), default=0)
    )


def _join(sheet: Sheet, relation: Relation, columns: dict[str, int], label: str) -> None:
    """A constraint's arrow points at the domain."""
    ends = [sheet.diagram.by_id[end] for end in (relation.source, relation.target)]
    left, right = sorted(ends, key=lambda end: columns[end.id])
    dashed = relation.kind is not RelationKind.INTERFACE or relation.negated
    head = "<" * (relation.kind is RelationKind.CONSTRAINS)
    reach = max(columns[right.id] - columns[left.id], 1) if dashed else 1
    arrow = f"{head}-{sheet.stroke(relation, *['dashed'] * dashed)}{'-' * reach}"
    sheet.add(
        f"{sheet.alias(left)} {arrow} {sheet.alias(right)}" + (f" : {label}" if label else "")
    )
