"""The ways to annotate sentences: the trained model, a language model, or a vote of several."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from reqloom import toolbox
from reqloom.errors import InputError
from reqloom.extract.problem.annotation import Annotation
from reqloom.extract.problem.classifier import SHIPPED, Classifier
from reqloom.extract.problem.decoding import INTERACTION_THRESHOLD, decide
from reqloom.extract.problem.fewshot import draft
from reqloom.extract.problem.prompts import TASKS
from reqloom.extract.problem.syntax import load_parser
from reqloom.extract.problem.voting import vote
from reqloom.progress import task
from reqloom.settings import Settings


@dataclass(frozen=True, slots=True)
class Annotated:
    annotations: list[Annotation]
    failures: dict[int, str]
    """Why a language model gave no answer, by the index of the sentence."""


def parse_all(texts: Sequence[str], settings: Settings) -> list[Any]:
    parser = load_parser(toolbox.spacy_model(settings))
    parses = {}
    distinct = list(dict.fromkeys(texts))
    with task("Parsing for the problem diagrams", len(distinct)) as advance:
        for text, parse in zip(distinct, parser.pipe(distinct, batch_size=64), strict=True):
            parse.tensor = parse.tensor[:0].copy()  # Most of its memory, and no longer needed.
            parses[text] = parse
            advance(1)
    return [parses[text] for text in texts]


def annotate(
    sentences: Sequence[Annotation],
    settings: Settings,
    gold_entities: bool = False,
    parses: Sequence[Any] | None = None,
) -> Annotated:
    """Annotate the sentences of one document. Only their text is read, and if asked their entities.

    `hybrid` is `fast` here, which alone measures above far larger language models.
    """
    given = [Annotation(s.text, s.entities if gold_entities else ()) for s in sentences]
    if settings.problem_voters:
        return _by_vote(given, settings, gold_entities, parses)
    if settings.engine == "draft":
        return Annotated(*draft(given, settings, TASKS[1:] if gold_entities else TASKS))
    classifier = _classifier(settings)
    parses = parses or parse_all([sentence.text for sentence in given], settings)
    if not gold_entities:
        found = decide(classifier.candidates(parses), settings.problem_threshold)
        given = [replace(s, entities=entities) for s, entities in zip(given, found, strict=True)]
    least = settings.problem_threshold or INTERACTION_THRESHOLD
    for index, (sentence, parse) in enumerate(zip(given, parses, strict=True)):
        possible = classifier.interactions(parse, sentence.entities)
        given[index] = replace(
            sentence, interactions=tuple(i for i in possible if i.score >= least)
        )
    return Annotated(given, {})


def _classifier(settings: Settings) -> Classifier:
    return Classifier(settings.problem_model) if settings.problem_model else _shipped()


@lru_cache(maxsize=1)
def _shipped() -> Classifier:
    return Classifier(SHIPPED)


def _by_vote(
    sentences: Sequence[Annotation],
    settings: Settings,
    gold_entities: bool,
    parses: Sequence[Any] | None,
) -> Annotated:
    voters = [_voter(name, settings) for name in settings.problem_voters]
    ballots = [annotate(sentences, voter, gold_entities, parses) for voter in voters]
    failures = {index: reason for ballot in ballots for index, reason in ballot.failures.items()}
    return Annotated(vote([b.annotations for b in ballots], settings.problem_threshold), failures)


def _voter(name: str, settings: Settings) -> Settings:
    """`fast`, `fast:FOLDER`, `draft` or `draft:MODEL`."""
    engine, _, model = name.partition(":")
    changes: dict[str, Any] = {
        "engine": engine.lower(),
        "problem_voters": (),
        "problem_threshold": None,
    }
    if changes["engine"] not in ("fast", "draft"):
        hint = "Use fast, fast:FOLDER, draft or draft:MODEL."
        raise InputError(f"the setting problem_voters has an unknown voter, {name}", hint=hint)
    if model and changes["engine"] == "fast":
        changes["problem_model"] = Path(model).expanduser()
    elif model:
        changes["model"] = model
    return settings.model_copy(update=changes)
