"""Facts to one model."""

from reqloom.assemble.connect import connect
from reqloom.assemble.elements import Elements
from reqloom.assemble.packages import packaged
from reqloom.assemble.relations import merge_relations
from reqloom.assemble.scopes import with_scopes
from reqloom.model import Extraction, Graph, Specification, Statement, SystemModel
from reqloom.model.metamodel import faults


def assemble(specification: Specification, extraction: Extraction, engine: str) -> SystemModel:
    named = Elements(extraction.facts, extraction.terms)
    statements = (fact for fact in extraction.facts if isinstance(fact, Statement))
    stated = _sound(
        Graph(elements=named.merged(), relations=merge_relations(statements, named.id_of))
    )
    elements, relations = connect(stated)
    return SystemModel(
        specification=specification,
        engine=engine,
        elements=tuple(packaged([*with_scopes(stated), *elements])),
        relations=(*stated.relations, *relations),
        clauses=extraction.clauses,
        terms=extraction.terms,
        failures=extraction.failures,
    )


def _sound(graph: Graph) -> Graph:
    """Without what the metamodel does not allow, and whatever rests on that."""
    while unsound := faults(graph.by_id, graph.relations):
        graph = Graph(
            elements=tuple(e for e in graph.elements if e.id not in unsound),
            relations=tuple(r for r in graph.relations if r.id not in unsound),
        )
    return graph
