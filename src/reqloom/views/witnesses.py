"""The runs that break an invariant, as sequence diagrams."""

from collections.abc import Iterable, Iterator

from reqloom.model import Diagram, DiagramType, Finding, SystemModel
from reqloom.model.metamodel import owners


def diagrams(model: SystemModel, findings: Iterable[Finding]) -> Iterator[Diagram]:
    for finding in findings:
        if (witness := finding.witness) and witness.diagram and finding.dismissed is None:
            ends = (id for event in witness.events for id in (event.source, event.target))
            states = [model.by_id[id] for id in (*witness.start, *ends)]
            shown = {e.id for state in states for e in (state, *owners(state, model.by_id))}
            fired = {event.transition for event in witness.events}
            broken = finding.marks[0].requirement if finding.marks else "an invariant"
            yield Diagram(
                type=DiagramType.SEQUENCE,
                name=f"A run that breaks {broken}",
                slug=witness.diagram,
                elements=tuple(element for element in model.elements if element.id in shown),
                relations=tuple(relation for relation in model.relations if relation.id in fired),
                witness=witness,
            )
