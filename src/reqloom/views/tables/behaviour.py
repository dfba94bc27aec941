"""Who does what, and each state machine as a table."""

from collections import defaultdict

from reqloom.model import Action, End, Operation, State, SystemModel, Transition
from reqloom.model.metamodel import home
from reqloom.views.tables.table import Cell, Column, Row, Table, lines, named, row

_TRANSITIONS = (
    *(Column("From"), Column("Trigger", 32), Column("Guard", 30), Column("Effect", 30)),
    *(Column("To"), Column("Limits", 20), Column("Note", 12)),
)


def allocation(model: SystemModel) -> Table:
    """Actions that nobody is said to perform come last."""
    deeds: list[tuple[str | None, Action | Operation, str | None]] = [
        *((action.performer, action, action.owner) for action in model.every(Action)),
        *((operation.owner, operation, None) for operation in model.every(Operation)),
    ]
    rows = [
        row(
            (deed,),
            named(model.by_id.get(by or "")),
            named(deed),
            deed.kind.value,
            named(model.by_id.get(within or "")),
        )
        for by, deed, within in deeds
    ]
    rows.sort(key=lambda r: (not r.cells[0].value, str(r.cells[0].value).casefold()))
    columns = (
        Column("Performer"),
        Column("Action", 50),
        Column("Kind", 12),
        Column("Activity", 32),
    )
    return Table("Allocation", columns, (*rows,))


def transitions(model: SystemModel) -> list[Table]:
    """One for each machine. A state that no transition touches has a row of its own."""
    leaving = defaultdict(list)
    for transition in model.every(Transition):
        leaving[transition.source].append(transition)
    entered = {transition.target for some in leaving.values() for transition in some}
    machines: dict[str, list[Row]] = defaultdict(list)
    for state in model.every(State):
        rows = machines[home(state, model.by_id) or ""]
        if state.initial:
            rows.append(row((state,), "(initial)", "", "", "", named(state), "", ""))
        rows += (_transition(model, transition) for transition in leaving.get(state.id, ()))
        if not (state.initial or state.id in leaving or state.id in entered):
            rows.append(row((state,), named(state), "", "", "", "", "", "No transition"))
    return [
        Table("Transitions", _TRANSITIONS, (*rows,), subject=model.by_id[owner].name)
        for owner, rows in machines.items()
    ]


def _transition(model: SystemModel, transition: Transition) -> Row:
    target = model.by_id[transition.target]
    return row(
        (transition,),
        named(model.by_id[transition.source]),
        *(transition.label, transition.words("guard"), transition.effect),
        Cell("(final)", target.id) if isinstance(target, End) else named(target),
        lines(map(str, transition.limit)),
        "Forbidden" * transition.negated,
    )
