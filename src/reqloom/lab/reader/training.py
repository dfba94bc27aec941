"""Trains the reader, resumably, and writes it as ONNX."""

import io
import json
import random
import time
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from reqloom.errors import InputError
from reqloom.extract.encoder.decoding import TAGS
from reqloom.extract.encoder.reader import LINKER, TAGGER
from reqloom.extract.encoder.scheme import Example, Passage
from reqloom.extract.encoder.tokens import Tokenizer, padded
from reqloom.files import read_text, write_atomically
from reqloom.lab.encoders import descend, exported, mixed_precision, optimizer_for
from reqloom.lab.reader.lessons import IGNORED, Lesson, batches, lesson_of, stacked
from reqloom.lab.reader.network import Network
from reqloom.lab.reader.recipe import Recipe
from reqloom.lab.reader.renaming import Renamer
from reqloom.progress import task

CHECKPOINT = "checkpoint.pt"
SAVE_EVERY_SECONDS = 120


def train(examples: Sequence[Example], pretrained: Path, folder: Path, recipe: Recipe) -> None:
    """An interrupted run goes on from the checkpoint in `folder`."""
    torch.manual_seed(recipe.seed)
    torch.set_flush_denormal(True)
    network = Network(pretrained, recipe.layers, recipe.frozen).train()
    optimizer = optimizer_for(network, recipe.rate, recipe.head_rate)
    tokenizer = Tokenizer(pretrained)
    run = {"recipe": asdict(recipe), "sentences": len(examples)}
    reached, saved = _resume(folder / CHECKPOINT, network, optimizer, run), time.monotonic()
    with task("Training the reader", recipe.epochs - reached) as advance:
        for epoch in range(int(reached), recipe.epochs):
            steps = _epoch(examples, tokenizer, recipe, epoch)
            for step, batch in enumerate(steps):
                if (done := epoch + (step + 0.5) / len(steps)) > reached:
                    descend(network, optimizer, _loss(network, batch), done / recipe.epochs)
                    advance(1 / len(steps))
                    reached = done
                if time.monotonic() - saved > SAVE_EVERY_SECONDS:
                    _save(folder / CHECKPOINT, network, optimizer, run, reached)
                    saved = time.monotonic()
    _save(folder / CHECKPOINT, network, optimizer, run, recipe.epochs)
    export(network, pretrained, folder)
    write_atomically(folder / "model.json", json.dumps({"format": 1, **run}, indent=2) + "\n")


def _epoch(
    examples: Sequence[Example], tokenizer: Tokenizer, recipe: Recipe, epoch: int
) -> list[list[Lesson]]:
    chance, renamer = random.Random(f"{recipe.seed} {epoch}"), Renamer(examples, recipe.renaming)
    empty = recipe.empty if epoch + 1 < recipe.epochs else 1.0
    lessons = []
    for example in examples:
        seen = recipe.written if example.written else 1.0 if example.label.spans else empty
        if chance.random() < seen:
            renamed = renamer.rename(example, chance)
            tokens = tokenizer.encode(renamed.passage)
            hidden = [a < b and chance.random() < recipe.masking for a, b in tokens.offsets]
            tokens = replace(tokens, ids=np.where(hidden, tokenizer.mask, tokens.ids))
            lessons.append(lesson_of(tokens, renamed.label))
    return batches(lessons, recipe.batch_tokens, chance)


def _loss(network: Network, batch: Sequence[Lesson]) -> Any:
    inputs = padded([lesson.tokens for lesson in batch])
    spans = torch.from_numpy(stacked([lesson.spans for lesson in batch], (1, 1, 0, 0)))
    tags, arcs, marks = (
        torch.from_numpy(stacked([getattr(lesson, name) for lesson in batch], IGNORED))
        for name in ("tags", "arcs", "marks")
    )
    with mixed_precision():
        states, scores = network.tagger(*map(torch.from_numpy, inputs.values()))
        arc_scores, mark_scores = network.linker(states, spans)
    layers = scores.flatten(0, 1).tensor_split([TAGS, 2 * TAGS], dim=1)
    total = sum(
        weight * cross_entropy(layer, wanted, ignore_index=IGNORED, reduction="sum")
        for layer, wanted, weight in zip(layers, tags.flatten(0, 1).T, (1, 0.5, 0.7), strict=True)
    )
    for logits, wanted in ((arc_scores, arcs), (mark_scores, marks)):
        asked = wanted != IGNORED
        total += binary_cross_entropy_with_logits(
            logits[asked], wanted[asked].float(), reduction="sum"
        )
    return total / inputs["ids"].size


def _save(path: Path, network: Network, optimizer: Any, run: object, reached: float) -> None:
    state = {"network": network.state_dict(), "optimizer": optimizer.state_dict()}
    stored = io.BytesIO()
    torch.save(state | {"run": run, "reached": reached}, stored)
    write_atomically(path, stored.getvalue())


def _resume(path: Path, network: Network, optimizer: Any, run: dict[str, Any]) -> float:
    """How many epochs are done. Sentences that were labelled meanwhile join in from there."""
    if not path.exists():
        return 0.0
    state = torch.load(path, weights_only=True)
    if state["run"]["recipe"] != run["recipe"] or state["run"]["sentences"] > run["sentences"]:
        cause = "It was made with other options, or with sentences that are now missing."
        raise InputError(f"{path} is of another run", cause, "Name a new folder, or delete it.")
    network.load_state_dict(state["network"])
    optimizer.load_state_dict(state["optimizer"])
    return float(state["reached"])


def export(network: Network, pretrained: Path, folder: Path) -> None:
    network.eval()
    inputs = padded([Tokenizer(pretrained).encode(Passage("The pump fills the tank."))])
    by_token = {name: {1: "tokens"} for name in (*inputs, "states", "scores")}
    tagger = exported(network.tagger, inputs, ["states", "scores"], by_token)
    states = torch.zeros(1, 8, network.tagger.width)
    linked = {"states": states, "spans": torch.tensor([[[2, 2, 0, 1], [3, 3, 9, 1], [5, 5, 0, 1]]])}
    by_span = {"spans": {1: "spans"}, "marks": {1: "spans"}, "arcs": {1: "spans", 2: "spans"}}
    linker = exported(
        network.linker, linked, ["arcs", "marks"], by_span | {"states": {1: "tokens"}}
    )
    write_atomically(folder / TAGGER, tagger)
    write_atomically(folder / LINKER, linker)
    write_atomically(folder / "tokenizer.json", read_text(pretrained / "tokenizer.json"))
