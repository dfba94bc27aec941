"""Facts to one model."""

from reqloom.assemble.elements import Elements
from reqloom.assemble.relations import merge_relations
from reqloom.model import Extraction, Specification, Statement, SystemModel


def merge(specification: Specification, extraction: Extraction, engine: str) -> SystemModel:
    elements = Elements(extraction.facts, extraction.terms)
    statements = (fact for fact in extraction.facts if isinstance(fact, Statement))
    return SystemModel(
        specification=specification,
        engine=engine,
        elements=elements.merged(),
        relations=merge_relations(statements, elements.id_of),
        clauses=extraction.clauses,
        terms=extraction.terms,
        failures=extraction.failures,
    )
