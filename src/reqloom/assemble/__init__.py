"""Frames to one model: what the whole document says."""

from collections.abc import Sequence

from reqloom.assemble.activities import add_activities
from reqloom.assemble.classify import classify
from reqloom.assemble.clauses import clauses
from reqloom.assemble.connect import connect
from reqloom.assemble.domain import relate_things
from reqloom.assemble.duties import add_operations, add_remaining_demands
from reqloom.assemble.limits import add_limits
from reqloom.assemble.link import link
from reqloom.assemble.machines import add_machines
from reqloom.assemble.packages import packaged
from reqloom.assemble.place import add_entities, place
from reqloom.assemble.scenarios import add_scenarios
from reqloom.assemble.stated import add_stated
from reqloom.assemble.use_cases import add_use_cases
from reqloom.assemble.work import Work
from reqloom.model import Extraction, Specification, SystemModel, Term


def assemble(
    specification: Specification, extraction: Extraction, engine: str, terms: Sequence[Term] = ()
) -> SystemModel:
    readings = tuple(reading.binding() for reading in extraction.readings)
    work = Work(specification, readings, classify(link(readings, terms), readings, specification))
    add_entities(work)
    place(work)
    relate_things(work)
    add_machines(work)
    add_activities(work)
    add_use_cases(work)
    add_scenarios(work)
    add_stated(work, extraction.facts, terms)
    connect(work)
    add_operations(work)
    add_limits(work)
    add_remaining_demands(work)
    graph = work.model.graph()
    return SystemModel(
        specification=specification,
        engine=engine,
        elements=tuple(packaged(graph.elements)),
        relations=graph.relations,
        clauses=tuple(clauses(work)),
        terms=tuple(terms),
        failures=extraction.failures,
    )
