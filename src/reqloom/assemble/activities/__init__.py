"""The procedures that the text orders."""

from collections import Counter

from reqloom.assemble.activities.chart import Chart, Node
from reqloom.assemble.activities.moves import moves_of
from reqloom.assemble.activities.pen import chart_of
from reqloom.assemble.activities.procedures import Procedure, procedures
from reqloom.assemble.entities import Standing
from reqloom.assemble.naming import performers_of
from reqloom.assemble.survey import Survey
from reqloom.assemble.work import Work
from reqloom.model import Activity, Constraint, End, Flow

FEWEST_ACTIONS = 2


def add_activities(work: Work, survey: Survey) -> None:
    named = Counter[str]()
    for procedure in procedures(work, is_short=survey.is_short):
        chart = chart_of(moves_of(work, procedure))
        if len(chart.actions) >= FEWEST_ACTIONS:
            name = procedure.name
            named[name.lower()] += 1
            count = named[name.lower()]
            _add(work, procedure, chart, name if count == 1 else f"{name} ({count})")


def _add(work: Work, procedure: Procedure, chart: Chart, name: str) -> None:
    subject = work.entities.subject(procedure.readings[0])
    evidence = (reading.evidence for reading in procedure.readings)
    activity = work.model.element(Activity.kind, name, *evidence, owner=subject and subject.id)
    performers = _performers(work, chart)
    ids: dict[Node, str] = {}
    named = Counter[str]()
    for node in chart.nodes:
        named[node.name] += 1
        fields = {"initial": node in chart.starts, "performer": performers.get(node)}
        ids[node] = work.model.element(
            node.kind,
            node.name,
            *node.evidence,
            key=f"{node.name} {named[node.name]}" if named[node.name] > 1 else "",
            owner=activity,
            **({} if node.kind is End.kind else fields),
        )
        work.made_of.update((deed.cue, ids[node]) for deed in node.deeds)
        for note in node.notes:
            when = note.circumstance
            work.model.element(
                Constraint.kind, note.words, when.evidence, owner=ids[node], guard=when.condition
            )
    for (source, target), flow in chart.flows.items():
        work.model.relation(Flow.kind, ids[source], ids[target], flow.evidence, guard=flow.guard)


def _performers(work: Work, chart: Chart) -> dict[Node, str]:
    """Where only one block is ever named, it also does what the passives leave open."""
    named = {
        node: doers[0]
        for node in chart.actions
        if (doers := work.entities.things(n for deed in node.deeds for n in performers_of(deed)))
    }
    only = next(iter(named.values())) if len(set(named.values())) == 1 else None
    if only and only.standing is not Standing.ACTOR:
        return dict.fromkeys(chart.actions, only.id)
    return {node: doer.id for node, doer in named.items()}
