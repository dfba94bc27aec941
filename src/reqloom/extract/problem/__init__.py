"""Problem frames: domains, shared phenomena and requirements, and what joins them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from reqloom import toolbox
from reqloom.extract.problem.annotation import Annotation
from reqloom.extract.problem.engines import annotate, parse_all
from reqloom.extract.problem.facts import Reading, facts_of
from reqloom.extract.problem.preparation import USUAL, Prepared, chosen_steps, prepare
from reqloom.extract.problem.records import from_records, to_record
from reqloom.extract.problem.syntax import load_parser
from reqloom.model import Extraction, Failure, Specification, Term
from reqloom.progress import log
from reqloom.settings import Settings
from reqloom.text.terms import defined_terms

__all__ = ["extract", "predict_records", "prepared"]


def extract(
    specification: Specification, settings: Settings, terms: Sequence[Term] | None = None
) -> Extraction:
    """`terms` are the known abbreviations and synonyms; by default, the document's own."""
    terms = defined_terms(specification) if terms is None else terms
    document = prepared(specification, settings, terms)
    done = Counter((note.step, note.action) for note in document.notes if note.step not in USUAL)
    for (step, action), count in done.items():
        log.info("Preparing for the problem diagrams (%s): %d %s", step, count, action)

    sentences = document.sentences
    parses = parse_all([sentence.text for sentence in sentences], settings)
    result = annotate(
        [Annotation(sentence.text) for sentence in sentences], settings, parses=parses
    )
    readings = list(map(Reading, sentences, parses, result.annotations))
    engine = (
        "vote" if settings.problem_voters else "draft" if settings.engine == "draft" else "fast"
    )
    failures = (Failure(sentences[i].passage.key, reason) for i, reason in result.failures.items())
    return Extraction(
        facts=tuple(facts_of(readings, terms, engine)), failures=tuple(dict.fromkeys(failures))
    )


def prepared(specification: Specification, settings: Settings, terms: Sequence[Term]) -> Prepared:
    steps = chosen_steps(settings.problem_preparation)
    return prepare(specification, steps, terms, load_parser(toolbox.spacy_model(settings)))


def predict_records(
    records: Sequence[Mapping[str, Any]], settings: Settings, gold_entities: bool = False
) -> list[dict[str, Any]]:
    """CPSBench-form records with `entity` and `relation` predicted, taken as one document."""
    read = ("text", "entity") if gold_entities else ("text",)
    visible = [
        {key: record[key] for key in read if key in record}
        if isinstance(record, Mapping)
        else record
        for record in records
    ]
    result = annotate(from_records(visible), settings, gold_entities)
    for index, reason in result.failures.items():
        log.warning("record %d has no prediction: %s", index + 1, reason)
    predicted = ("relation",) if gold_entities else ("entity", "relation")
    return [
        {**record, **{key: to_record(annotation)[key] for key in predicted}}
        for record, annotation in zip(records, result.annotations, strict=True)
    ]
