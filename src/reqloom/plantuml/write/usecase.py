"""Use case diagrams."""

from collections import defaultdict

from reqloom.model import Element, ElementKind, RelationKind
from reqloom.model.picture import drawn_things
from reqloom.plantuml.write.sheet import Sheet


def write(sheet: Sheet) -> None:
    diagram = sheet.diagram
    sheet.add("left to right direction", "skinparam nodesep 18", "skinparam ranksep 60", "")
    actors = drawn_things(diagram)
    for actor in actors:
        _declare(sheet, "actor", actor)
    by_subject = defaultdict(list)
    for use_case in diagram.of_kind(ElementKind.USE_CASE):
        by_subject[use_case.owner].append(use_case)
    for use_case in by_subject.pop(None, ()):
        _declare(sheet, "usecase", use_case)
    for owner, use_cases in by_subject.items():
        subject = diagram.by_id[owner or ""]
        role = "Boundary" if subject in actors else ""
        with sheet.nested(f"rectangle {sheet.named(subject, role)} {{"):
            for use_case in use_cases:
                _declare(sheet, "usecase", use_case)
    sheet.add("")
    # Other systems stand across from the people, so that their lines do not cross.
    systems = {actor.id for actor in actors if actor.kind is ElementKind.BLOCK}
    supporting = systems if len(systems) < len(actors) else set()
    for relation in diagram.relations:
        if relation.kind is RelationKind.INCLUDE:
            sheet.relate(relation, ".{}.>", "<<include>>")
        elif relation.kind is RelationKind.EXTEND:
            sheet.relate(relation, "<.{}.", "<<extend>>", back=True)
        elif relation.kind is RelationKind.GENERALIZATION:
            sheet.relate(relation, "<|-{}-", back=True)
        else:
            sheet.relate(relation, "-{}-", back=relation.source in supporting)


def _declare(sheet: Sheet, keyword: str, element: Element) -> None:
    sheet.add(f"{keyword} {sheet.named(element)}{sheet.look(element)}")
    if constraints := sheet.constraints(element):
        side = "left" if keyword == "actor" else "right"
        sheet.add(f"note {side} of {sheet.alias(element)} : " + r"\n".join(constraints))
