"""The first chapter: what the system is, and how far the model can be trusted."""

from collections.abc import Sequence

from reqloom.export import wording
from reqloom.export.word.paper import Paper
from reqloom.model import (
    Activity,
    Actor,
    Block,
    Finding,
    Item,
    Named,
    Scenario,
    Scope,
    State,
    SystemModel,
    UseCase,
)
from reqloom.model.tree import PartsTree
from reqloom.views.tables import Column

MOST_NAMED = 15
_COUNTED: dict[str, type[Named]] = {
    "Blocks": Block,
    "Actors": Actor,
    "Items": Item,
    "Use cases": UseCase,
    "Activities": Activity,
    "Scenarios": Scenario,
    "States": State,
}


def listed(names: Sequence[str], most: int = MOST_NAMED) -> str:
    """As "A, B and C", or "A, B and 7 more"."""
    *others, last = (
        names if len(names) <= most + 1 else [*names[:most], f"{len(names) - most} more"]
    )
    return f"{', '.join(others)} and {last}" if others else last


def add_overview(paper: Paper, model: SystemModel, findings: Sequence[Finding]) -> None:
    paper.heading("Overview")
    if words := " ".join(_system(model)):
        paper.text(words)
    paper.text(
        "The model was read from the requirements by Reqloom. Each figure and table names the "
        "requirements behind it. Where the two differ, the requirements hold."
    )
    paper.table(
        "The model in numbers",
        (Column("What", 3), Column("How many", 2)),
        _figures(model, findings),
    )
    specification = model.specification
    gaps = [("", warning) for warning in specification.warnings]
    gaps += ((str(s.place), f"{s.text} ({s.reason})") for s in specification.skipped if s.suspect)
    gaps += ((failure.requirement, failure.reason) for failure in model.failures)
    if gaps:
        columns = (Column("Where", 1), Column("What", 3))
        paper.table("What may be missing, since it could not be read", columns, gaps)


def _system(model: SystemModel) -> list[str]:
    if not (system := model.system):
        return []
    parts = [model.by_id[id].name for id in PartsTree(model).parts.get(system.id, ())]
    externals = [block.name for block in model.every(Block) if block.scope is Scope.EXTERNAL]
    actors = [actor.name for actor in model.every(Actor)]
    groups = {"Parts": parts, "External systems": externals, "Actors": actors}
    said = (f"{what}: {listed(names)}." for what, names in groups.items() if names)
    return [f"The system is {system.name}.", *said]


def _figures(model: SystemModel, findings: Sequence[Finding]) -> list[tuple[str, str]]:
    records, keys = wording.items(model), {r.key for r in model.specification.requirements}
    modelled = keys & {key for record in records for key in record.requirements}
    reviewed = sum(record.status.reviewed for record in records)
    counts = {name: len(model.every(kind)) for name, kind in _COUNTED.items()}
    return [
        ("Requirements", f"{len(keys):,}"),
        ("Requirements that the model draws on", f"{len(modelled):,}"),
        *((name, f"{count:,}") for name, count in counts.items() if count),
        (
            "Elements and relations that an engineer has reviewed",
            f"{reviewed:,} of {len(records):,}",
        ),
        ("Open findings on the requirements", f"{sum(f.stands for f in findings):,}"),
    ]
