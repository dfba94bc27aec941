"""The `fast` engine: sentences, clauses and the rules' facts, with no generative model."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from reqloom.extract.language import analyse
from reqloom.extract.language.clauses import clauses_of
from reqloom.extract.rules import facts_of
from reqloom.extract.rules.discourse import Discourse
from reqloom.model import DiagramType, Extraction, Failure, Requirement, Specification, Term
from reqloom.progress import watched_by

# What a sentence of a shape that no rule foresaw can cause.
_STUMBLES = (LookupError, ValueError, StopIteration, RuntimeError, AttributeError, TypeError)


def extract(
    specification: Specification,
    terms: Sequence[Term],
    spacy_model: Path,
    wanted: DiagramType | None = None,
) -> tuple[Discourse, Extraction]:
    """A passage on which the rules fail is named as a failure, and the rest are still read."""

    def read(passages: Sequence[Requirement]) -> tuple[Discourse, Extraction]:
        discourse = Discourse(specification, analyse(passages, spacy_model, terms), terms, wanted)
        clauses = (clause for sentence in discourse.requirements for clause in clauses_of(sentence))
        return discourse, Extraction(tuple(facts_of(discourse)), tuple(clauses), tuple(terms))

    try:
        return read(specification.passages)
    except _STUMBLES:
        failures: dict[str, Failure] = {}
    with watched_by(lambda *_: None):
        for passage in specification.passages:
            try:
                read([passage])
            except _STUMBLES as error:
                failures[passage.key] = Failure(
                    passage.key, f"its English could not be read: {error!r}"
                )
    discourse, extraction = read([p for p in specification.passages if p.key not in failures])
    return discourse, replace(extraction, failures=tuple(failures.values()))
