"""Who does what, and each kind of behaviour as a table."""

from collections import Counter, defaultdict

from reqloom.model import (
    Action,
    Association,
    Constraint,
    End,
    Flow,
    Message,
    Operation,
    State,
    Step,
    SystemModel,
    Transition,
    UseCase,
)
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
            lines(constraint.name for constraint in model.owned(deed.id, Constraint)),
        )
        for by, deed, within in deeds
    ]
    rows.sort(key=lambda r: (not r.cells[0].value, str(r.cells[0].value).casefold()))
    columns = (
        Column("Performer"),
        Column("Action", 50),
        Column("Kind", 12),
        Column("Activity", 32),
        Column("Conditions and limits", 40),
    )
    return Table("Allocation", columns, (*rows,))


def use_cases(model: SystemModel) -> Table:
    users = defaultdict(list)
    for use in model.every(Association):
        name = " ".join(filter(None, (model.by_id[use.source].name, use.caption)))
        users[use.target].append((use, f"Forbidden: {name}" if use.negated else name))
    rows = (
        row(
            (case, *(use for use, _ in users[case.id])),
            named(case),
            lines(name for _, name in users[case.id]),
            named(model.by_id.get(case.owner or "")),
            lines(note.name for note in model.owned(case.id, Constraint)),
        )
        for case in model.every(UseCase)
    )
    columns = (Column("Use case", 40), Column("Actors", 30), Column("System"), Column("Notes", 50))
    return Table("Use cases", columns, (*rows,))


def messages(model: SystemModel) -> Table:
    rows, count = [], Counter[str | None]()
    for message in model.every(Message):
        count[message.owner] += 1
        scenario = model.by_id.get(message.owner or "")
        cases = (f"{fragment.operator} {fragment.guard}".strip() for fragment in message.fragments)
        rows.append(
            row(
                (message,),
                *(named(scenario), count[message.owner]),
                *(named(model.by_id[end]) for end in (message.source, message.target)),
                *(message.label, lines((*cases, message.words("guard")))),
                lines(("Forbidden" * message.negated, *map(str, message.limit))),
            )
        )
    columns = (
        *(Column("Scenario", 32), Column("No.", 6), Column("From"), Column("To")),
        *(Column("Message", 40), Column("Condition", 32), Column("Note", 16)),
    )
    return Table("Messages", columns, (*rows,))


def steps(model: SystemModel) -> Table:
    leaving = defaultdict(list)
    for flow in model.every(Flow):
        leaving[flow.source].append(flow)
    rows = []
    for step in model.every(Step):
        flows = leaving[step.id]
        ends = [end for flow in flows if isinstance(end := model.by_id[flow.target], End)]
        performer, activity = (model.by_id.get(id or "") for id in (step.performer, step.owner))
        following = lines(_following(model, flow) for flow in flows)
        cells = (named(activity), Cell(step.name, step.id), named(performer), following)
        rows.append(row((model.by_id[step.id], *flows, *ends), *cells))
    columns = (Column("Activity", 32), Column("Step", 44), Column("Performer"), Column("Next", 50))
    return Table("Steps", columns, (*rows,))


def _following(model: SystemModel, flow: Flow) -> str:
    target = model.by_id[flow.target]
    name = "(final)" if isinstance(target, End) else target.name
    return " ".join(filter(None, ("Forbidden:" * flow.negated, flow.caption, name)))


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
        (transition, target) if isinstance(target, End) else (transition,),
        named(model.by_id[transition.source]),
        *(transition.label, transition.words("guard"), transition.effect),
        Cell("(final)", target.id) if isinstance(target, End) else named(target),
        lines(map(str, transition.limit)),
        "Forbidden" * transition.negated,
    )
