"""Requirements to clauses to facts to a model."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from reqloom import toolbox
from reqloom.assemble import assemble
from reqloom.extract import draft, fast, hybrid, problem
from reqloom.extract.language.terms import defined_terms
from reqloom.model import DiagramType, Extraction, Specification, SystemModel, Term
from reqloom.settings import Settings


class Extractor:
    """Models one specification with any engine, analysing its English only once.

    With `wanted`, the text is taken to describe that one view.
    """

    def __init__(
        self,
        specification: Specification,
        settings: Settings,
        glossary: Sequence[Term] = (),
        wanted: DiagramType | None = None,
    ) -> None:
        self._specification, self._settings, self._wanted = specification, settings, wanted
        terms = (*defined_terms(specification), *glossary)
        spacy_model = toolbox.spacy_model(settings)
        self._discourse, self._by_rules = fast.extract(specification, terms, spacy_model, wanted)
        self._problems: dict[Settings, Extraction] = {}

    def model(self, engine: str) -> SystemModel:
        """The model as extracted, before the engineer's corrections."""
        found = list(self._extractions(self._settings.model_copy(update={"engine": engine})))
        extraction = replace(
            self._by_rules,
            facts=tuple(fact for part in found for fact in part.facts),
            failures=tuple(
                dict.fromkeys(f for part in (self._by_rules, *found) for f in part.failures)
            ),
        )
        return assemble(self._specification, extraction, engine)

    def _extractions(self, settings: Settings) -> Iterator[Extraction]:
        if self._wanted is not DiagramType.PROBLEM:
            if settings.engine == "draft" and self._wanted is not DiagramType.REQUIREMENT:
                yield draft.extract(self._specification, settings, self._wanted)
            elif settings.engine == "hybrid":
                yield hybrid.refine(self._discourse, self._by_rules.facts, settings)
            else:
                yield self._by_rules
        if self._wanted in (None, DiagramType.PROBLEM):
            yield self._problem(settings)

    def _problem(self, settings: Settings) -> Extraction:
        if settings.engine == "hybrid" and not settings.problem_voters:  # the classifier alone
            settings = settings.model_copy(update={"engine": "fast"})
        if settings not in self._problems:
            terms = self._by_rules.terms
            self._problems[settings] = problem.extract(self._specification, settings, terms)
        return self._problems[settings]


def build_model(
    specification: Specification,
    settings: Settings,
    glossary: Sequence[Term] = (),
    wanted: DiagramType | None = None,
) -> SystemModel:
    return Extractor(specification, settings, glossary, wanted).model(settings.engine)
