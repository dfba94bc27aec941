"""Requirements to sentences to facts to a model."""

from collections.abc import Sequence
from functools import cached_property

from reqloom import toolbox
from reqloom.extract import draft, hybrid, problem
from reqloom.extract.language import analyse
from reqloom.extract.language.clauses import clauses_of
from reqloom.extract.language.terms import defined_terms
from reqloom.extract.rules import facts_of
from reqloom.extract.rules.discourse import Discourse
from reqloom.merge import merge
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
        terms = (*defined_terms(specification), *glossary)
        sentences = analyse(specification.passages, toolbox.spacy_model(settings), terms)
        self._discourse = Discourse(specification, sentences, terms, wanted)
        self._settings = settings

    def model(self, engine: str) -> SystemModel:
        """The model as extracted, before the engineer's corrections."""
        discourse = self._discourse
        settings = self._settings.model_copy(update={"engine": engine})
        found = []
        if discourse.wanted is not DiagramType.PROBLEM:
            found.append(self._sysml(settings))
        if (
            discourse.wanted in (None, DiagramType.PROBLEM)
            and (problem.engines.SHIPPED / "model.json").exists()
        ):
            found.append(problem.extract(discourse.specification, settings, discourse.terms))
        extraction = Extraction(
            facts=tuple(fact for part in found for fact in part.facts),
            clauses=tuple(c for sentence in discourse.requirements for c in clauses_of(sentence)),
            terms=tuple(discourse.terms),
            failures=tuple(failure for part in found for failure in part.failures),
        )
        return merge(discourse.specification, extraction, engine)

    def _sysml(self, settings: Settings) -> Extraction:
        if settings.engine == "draft":
            return draft.extract(self._discourse.specification, settings, self._discourse.wanted)
        if settings.engine == "hybrid":
            return hybrid.refine(self._discourse, self._by_rules.facts, settings)
        return self._by_rules

    @cached_property
    def _by_rules(self) -> Extraction:
        return Extraction(tuple(facts_of(self._discourse)))


def build_model(
    specification: Specification,
    settings: Settings,
    glossary: Sequence[Term] = (),
    wanted: DiagramType | None = None,
) -> SystemModel:
    return Extractor(specification, settings, glossary, wanted).model(settings.engine)
