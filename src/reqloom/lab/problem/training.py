"""Trains the whole problem model on annotated sentences."""

import hashlib
import io
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from reqloom import toolbox
from reqloom.errors import InputError
from reqloom.extract.problem.annotation import ENTITY_TYPES, INTERACTION_TYPES, Annotation, places
from reqloom.extract.problem.classifier import FORMAT
from reqloom.extract.problem.encoding import Floats, Sentence, encode, load_tokenizer
from reqloom.extract.problem.features import pairs_of, span_rows
from reqloom.extract.problem.records import read_json, write_json
from reqloom.extract.problem.syntax import load_parser
from reqloom.files import read_text, write_atomically
from reqloom.lab.extra import require_lab
from reqloom.lab.outputs import make_folder
from reqloom.lab.problem.labels import pair_classes, span_classes, weights
from reqloom.lab.problem.recipe import Recipe
from reqloom.lab.problem.trees import Growth, train_forest
from reqloom.progress import log
from reqloom.settings import Settings

SPANS = Growth(2, rounds=200, leaves=40, rate=0.1, smallest_leaf=5, rarest_word=4)
TYPES = Growth(len(ENTITY_TYPES), rounds=50, leaves=12, rate=0.12, smallest_leaf=4, rarest_word=3)
PAIRS = Growth(
    1 + len(INTERACTION_TYPES), rounds=120, leaves=24, rate=0.1, smallest_leaf=10, rarest_word=15
)
DIRECTIONS = 32


def fingerprint(annotations: Sequence[Annotation], recipe: Recipe) -> str:
    return hashlib.sha256(repr((FORMAT, recipe, list(annotations))).encode()).hexdigest()[:16]


def train(
    annotations: Sequence[Annotation], folder: Path, recipe: Recipe, settings: Settings
) -> None:
    """Write a model that `Classifier` loads. The slow part is kept, and never done twice."""
    if not any(map(_has_interaction, annotations)):
        hint = "Annotate some sentences, or keep the shipped examples."
        raise InputError("the annotations have no interactions to learn from", hint=hint)
    identity = fingerprint(annotations, recipe)
    manifest = {
        "problem_model": FORMAT,
        "fingerprint": identity,
        "sentences": len(annotations),
        "recipe": asdict(recipe),
    }
    if (folder / "model.json").is_file() and read_json(folder / "model.json") == manifest:
        return
    require_lab("torch", "transformers", "onnx", "lightgbm")
    make_folder(folder)
    parser = load_parser(toolbox.spacy_model(settings))
    pretrained = toolbox.model_folder(recipe.encoder, settings)
    tokenizer = load_tokenizer(pretrained)
    kept = toolbox.text_folder(settings, "problem") / f"{identity}.onnx"
    if not kept.is_file():
        from reqloom.lab.problem.encoder import train_encoder

        write_atomically(kept, train_encoder(annotations, pretrained, parser, recipe))

    log.info("Growing the decision trees")
    sentences = [encode(parse, tokenizer) for parse in parser.pipe(a.text for a in annotations)]
    files: dict[str, bytes | str] = {
        "encoder.onnx": kept.read_bytes(),
        "tokenizer.json": read_text(pretrained / "tokenizer.json"),
        "pairs.onnx": pair_forest(annotations, sentences),
        **span_forests(annotations, sentences, recipe),
    }
    for name, content in files.items():
        write_atomically(folder / name, content)
    write_json(folder / "model.json", manifest)


def _has_interaction(annotation: Annotation) -> bool:
    named = {entity.text for entity in places(annotation.entities, annotation.text)}
    return any(len(one.ends & named) == 2 for one in annotation.interactions)


def span_forests(
    annotations: Sequence[Annotation], sentences: Sequence[Sentence], recipe: Recipe
) -> dict[str, bytes]:
    """One forest says whether a span is an entity, and another of which type."""
    directions = _directions(sentences)
    rows = [row for sentence in sentences for row in span_rows(sentence, directions)]
    classes = np.concatenate(list(map(span_classes, annotations, sentences)))
    counts = np.repeat(weights(annotations, recipe.balance), [len(s.words) for s in sentences])
    named = np.flatnonzero(classes)
    stored = io.BytesIO()
    np.save(stored, directions)
    return {
        "directions.npy": stored.getvalue(),
        "spans.onnx": train_forest(rows, (classes > 0).tolist(), counts.tolist(), SPANS),
        "types.onnx": train_forest(
            [rows[index] for index in named],
            (classes[named] - 1).tolist(),
            counts[named].tolist(),
            TYPES,
        ),
    }


def pair_forest(annotations: Sequence[Annotation], sentences: Sequence[Sentence]) -> bytes:
    """A document with no interaction at all was annotated for its entities only."""
    joined = {annotation.system for annotation in annotations if annotation.interactions}
    rows, classes = [], []
    for annotation, sentence in zip(annotations, sentences, strict=True):
        if annotation.system in joined:
            pairs = pairs_of(sentence.parse, annotation.entities)
            rows += [pair.row for pair in pairs]
            classes += pair_classes(annotation, pairs)
    return train_forest(rows, classes, [1.0] * len(rows), PAIRS)


def _directions(sentences: Sequence[Sentence]) -> Floats:
    """The principal components of the word vectors of nouns and verbs."""
    words: list[Any] = [
        w for s in sentences for w in s.parse if w.pos_ in ("NOUN", "PROPN", "VERB")
    ]
    _, components = np.linalg.eigh(np.cov([word.vector for word in words], rowvar=False))
    return np.asarray(components[:, ::-1][:, :DIRECTIONS], dtype=np.float32)
