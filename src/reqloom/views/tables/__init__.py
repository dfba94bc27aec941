"""The tables of a model, for the report and the workbook."""

from reqloom.model import SystemModel
from reqloom.views.tables import behaviour, data, relations, structure
from reqloom.views.tables.table import Cell, Column, Row, Table

__all__ = ["Cell", "Column", "Row", "Table", "tables"]


def tables(model: SystemModel) -> list[Table]:
    """Those that have rows."""
    every = (
        structure.parts(model),
        structure.interfaces(model),
        structure.n_squared(model),
        data.dictionary(model),
        data.limits(model),
        data.properties(model),
        relations.others(model),
        behaviour.allocation(model),
        *behaviour.transitions(model),
        behaviour.use_cases(model),
        behaviour.messages(model),
        behaviour.steps(model),
        relations.problem(model),
    )
    return [table for table in every if table.rows]
