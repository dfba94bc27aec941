"""The `fast` engine's rules: sentences to facts, one module for each kind of fact."""

from collections.abc import Iterable

from reqloom.extract.rules.concepts import concepts, describes_a_business
from reqloom.extract.rules.constraints import constraints, obligations, qualities
from reqloom.extract.rules.discourse import Discourse
from reqloom.extract.rules.notes import data_entries, notes
from reqloom.extract.rules.operations import operations
from reqloom.extract.rules.procedures import procedures
from reqloom.extract.rules.reactions import reactions
from reqloom.extract.rules.scenarios import exchanges
from reqloom.extract.rules.state_names import StateNames
from reqloom.extract.rules.states import states
from reqloom.extract.rules.structure import dealings, structure
from reqloom.extract.rules.tables import tabled_behaviour, tabled_structure
from reqloom.extract.rules.usecases import use_cases
from reqloom.extract.rules.values import values
from reqloom.model import DiagramType, Fact, Statement


def facts_of(discourse: Discourse) -> list[Fact]:
    # The order matters: a rule teaches the discourse names, and later rules take what is left.
    facts: list[Fact] = [*tabled_structure(discourse)]
    if describes_a_business(discourse):
        facts += concepts(discourse, list(structure(discourse)))
    else:
        facts += [*structure(discourse), *notes(discourse), *values(discourse)]
        facts += dealings(discourse) if discourse.wanted is DiagramType.BDD else ()
    discourse.learn_structure([fact for fact in facts if isinstance(fact, Statement)])
    if discourse.wanted is DiagramType.BDD:
        return in_reading_order(discourse, [*facts, *constraints(discourse, facts)])
    facts += tabled_behaviour(discourse)
    facts += states(discourse, StateNames(discourse, facts))
    if discourse.wanted is DiagramType.SEQUENCE:
        discourse.learn_doers()
    facts += exchanges(discourse)
    facts += use_cases(discourse)
    facts += [*procedures(discourse, facts)]
    if discourse.wanted is None:
        facts += [*reactions(discourse, facts)]
        facts += [*operations(discourse, facts)]
    facts += [*constraints(discourse, facts), *obligations(discourse)]
    if discourse.wanted is None:
        facts += [*qualities(discourse, facts), *data_entries(discourse, facts)]
    return in_reading_order(discourse, facts)


def in_reading_order(discourse: Discourse, facts: Iterable[Fact]) -> list[Fact]:
    position = discourse.specification.position
    return sorted(
        facts, key=lambda fact: position[fact.evidence.requirement] if fact.evidence else 0
    )
