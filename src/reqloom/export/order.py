"""The order in which a model's records can be written, each after those that it refers to."""

from typing import assert_never

from reqloom import model as m
from reqloom.model.metamodel import owners


def in_order(model: m.Graph) -> list[m.Record]:
    def place(record: m.Record) -> tuple[int, int]:
        depth = len([*owners(record, model.by_id)]) if isinstance(record, m.Package) else 0
        return _stage(record), depth

    records: list[m.Record] = [*model.elements, *model.relations]
    return sorted(records, key=place)


def _stage(record: m.Record) -> int:
    match record:
        case m.Package():
            return 0
        case m.Block() | m.Actor() | m.Item() | m.Phenomenon() | m.Need():
            return 1
        case m.Value() | m.Port() | m.Operation() | m.UseCase():
            return 2
        case m.Activity() | m.Action() | m.Decision() | m.Scenario() | m.State() | m.End():
            return 3
        case m.Composition() | m.Aggregation() | m.Generalization() | m.Association():
            return 4
        case m.Constraint():
            return 5
        case m.Connector() | m.Binding() | m.Include() | m.Extend():
            return 6
        case m.ItemFlow() | m.Flow() | m.Message() | m.Transition():
            return 7
        case m.Interface() | m.Reference() | m.Constrains():
            return 8
        case _:
            assert_never(record)
