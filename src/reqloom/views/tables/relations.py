"""The relations that no other table has, and the problem diagrams as a table."""

from collections import defaultdict

from reqloom.model import (
    Association,
    Extend,
    Generalization,
    Include,
    Need,
    Part,
    Phenomenon,
    Relation,
    RelationKind,
    SystemModel,
    UseCase,
)
from reqloom.model.tree import PartsTree
from reqloom.views.tables.table import Column, Row, Table, lines, named, row

_IN_PROBLEM = (RelationKind.INTERFACE, RelationKind.REFERENCE, RelationKind.CONSTRAINS)


def others(model: SystemModel) -> Table:
    """Kinds, associations, ties between use cases, and parts that are not in the tree."""
    tree = PartsTree(model)

    def is_other(relation: Relation) -> bool:
        if isinstance(relation, Part):
            return tree.parts.get(relation.source, {}).get(relation.target) is not relation
        if isinstance(relation, Association):
            return not isinstance(model.by_id[relation.target], UseCase)
        return isinstance(relation, Generalization | Include | Extend)

    rows = (_relation(model, relation) for relation in filter(is_other, model.relations))
    columns = (Column("Source", 30), Column("Kind", 16), Column("Target", 30), Column("Note", 40))
    return Table("Relations", columns, (*rows,))


def _relation(model: SystemModel, relation: Relation) -> Row:
    source, target = (named(model.by_id[end]) for end in (relation.source, relation.target))
    said = (relation.caption, relation.words("multiplicity"), relation.words("limit"))
    note = lines(("Denied" * relation.negated, *said))
    return row((relation,), source, relation.kind.value, target, note)


def problem(model: SystemModel) -> Table:
    """A row for each need and phenomenon, and for each line between two domains."""
    subjects = {e.id: e for e in model.elements if isinstance(e, Need | Phenomenon)}
    ties: dict[str, list[Relation]] = defaultdict(list)
    for relation in (r for r in model.relations if r.kind in _IN_PROBLEM):
        ends = (relation.source, relation.target)
        ties[next((end for end in ends if end in subjects), "")].append(relation)

    def domains(some: list[Relation], own: str = "") -> str:
        ends = ((r, end) for r in some for end in (r.source, r.target) if end != own)
        return lines(model.by_id[end].name + _remark(relation) for relation, end in ends)

    rows = [
        row((subject, *ties[id]), subject.kind.value, named(subject), domains(ties[id], id))
        for id, subject in subjects.items()
    ]
    rows += (row((line,), line.kind.value, line.label, domains([line])) for line in ties[""])
    rows.sort(key=lambda r: str(r.cells[0].value))
    return Table(
        "Problem", (Column("Kind", 14), Column("Name", 50), Column("Domains", 40)), (*rows,)
    )


def _remark(relation: Relation) -> str:
    if relation.negated:
        return " (denied)"
    return " (constrained)" * (relation.kind is RelationKind.CONSTRAINS)
