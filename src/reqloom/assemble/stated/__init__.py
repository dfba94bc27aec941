"""Adds what the papers' methods state outright, under the names of the entities."""

from collections.abc import Sequence

from reqloom.assemble.stated.elements import Elements
from reqloom.assemble.stated.relations import merge_relations
from reqloom.assemble.work import Work
from reqloom.model import THINGS, Fact, Statement, Term


def add_stated(work: Work, facts: Sequence[Fact], terms: Sequence[Term]) -> None:
    things = [Term(e.name, e.aliases, e.kind) for e in work.entities.all if e.kind in THINGS]
    elements = Elements(facts, [*terms, *things])
    statements = (fact for fact in facts if isinstance(fact, Statement))
    for element in elements.merged():
        work.model.add(element)
    for relation in merge_relations(statements, elements.id_of):
        work.model.add(relation)
