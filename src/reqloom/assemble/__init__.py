"""Frames to one model: what the whole document says."""

from collections.abc import Sequence

from reqloom.assemble.activities import add_activities
from reqloom.assemble.blocks import add_entities
from reqloom.assemble.claims import claims
from reqloom.assemble.classify import entities_of
from reqloom.assemble.connect import connect, wire
from reqloom.assemble.demands import add_remaining_demands
from reqloom.assemble.domain import relate_things
from reqloom.assemble.duties import add_operations
from reqloom.assemble.judges import Judges, shipped
from reqloom.assemble.limits import add_limits
from reqloom.assemble.machines import add_machines
from reqloom.assemble.packages import packaged
from reqloom.assemble.place import place
from reqloom.assemble.scenarios import add_scenarios
from reqloom.assemble.stated import add_stated
from reqloom.assemble.survey import Survey
from reqloom.assemble.use_cases import add_use_cases
from reqloom.assemble.work import Work
from reqloom.model import Extraction, Specification, SystemModel, Term


def assemble(
    specification: Specification,
    extraction: Extraction,
    engine: str,
    terms: Sequence[Term] = (),
    judges: Judges | None = None,
) -> SystemModel:
    readings = tuple(reading.binding() for reading in extraction.readings)
    survey, judges = Survey(specification, readings), judges or shipped()
    work = Work(specification, readings, entities_of(survey, terms, judges))
    add_entities(work)
    place(work, survey, judges)
    relate_things(work, survey)
    add_machines(work, judges)
    add_activities(work, survey)
    connect(work, survey, judges)
    add_use_cases(work, survey)
    add_scenarios(work, survey)
    add_stated(work, extraction.facts, terms)
    wire(work)
    add_operations(work, is_short=survey.is_short)
    add_limits(work, judges)
    add_remaining_demands(work, is_short=survey.is_short)
    graph = work.model.graph()
    return SystemModel(
        specification=specification,
        engine=engine,
        elements=tuple(packaged(graph.elements)),
        relations=graph.relations,
        claims=tuple(claims(work, graph)),
        terms=tuple(terms),
        failures=extraction.failures,
    )
