"""Sums up what each requirement demands, for the checks."""

from collections.abc import Iterator

from reqloom.assemble.claims.amounts import amounts, orderings
from reqloom.assemble.claims.duties import duties
from reqloom.assemble.claims.invariants import invariants
from reqloom.assemble.claims.statements import statements
from reqloom.assemble.claims.states import States
from reqloom.assemble.work import Work
from reqloom.model import Graph
from reqloom.model.claims import Claim


def claims(work: Work, graph: Graph) -> Iterator[Claim]:
    firm = graph.without_suggestions()
    states = States(firm)
    for statement in statements(work, firm, states):
        yield from amounts(statement)
        yield from orderings(statement)
        yield from duties(statement)
        yield from invariants(statement, states)
