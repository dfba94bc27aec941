"""A specification to frames to a model."""

from collections.abc import Callable, Sequence

from reqloom.assemble import assemble
from reqloom.extract import draft, fast, hybrid, problem
from reqloom.model import Extraction, Specification, SystemModel, Term
from reqloom.settings import Settings
from reqloom.text.terms import defined_terms

Engine = Callable[[Specification, Settings], Extraction]

ENGINES: dict[str, Engine] = {
    "fast": fast.extract,
    "hybrid": hybrid.extract,
    "draft": draft.extract,
}


def build_model(
    specification: Specification, settings: Settings, glossary: Sequence[Term] = ()
) -> SystemModel:
    """The model as extracted, before the engineer's corrections."""
    terms = (*defined_terms(specification), *glossary)
    said = ENGINES[settings.engine](specification, settings)
    domains = problem.extract(specification, settings, terms)
    return assemble(specification, said + domains, settings.engine, terms)
