"""Fine-tunes the encoder on annotated sentences, and exports it as int8 ONNX."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch.nn.functional import cross_entropy

from reqloom.extract.problem.annotation import Annotation
from reqloom.extract.problem.encoding import Integers, Sentence, encode, load_tokenizer, padded
from reqloom.lab.encoders import descend, exported, mixed_precision, optimizer_for
from reqloom.lab.problem.labels import span_classes, weights
from reqloom.lab.problem.network import Network
from reqloom.lab.problem.recipe import Recipe
from reqloom.lab.problem.renaming import Renamer
from reqloom.progress import task


@dataclass(frozen=True, slots=True)
class Example:
    sentence: Sentence
    classes: Integers


def train_encoder(
    annotations: Sequence[Annotation], pretrained: Path, parser: Any, recipe: Recipe
) -> bytes:
    torch.manual_seed(recipe.seed)
    chance = random.Random(recipe.seed)
    tokenizer = load_tokenizer(pretrained)
    network = Network(pretrained, recipe.layers, recipe.frozen).train()
    optimizer = optimizer_for(network, recipe.rate, recipe.head_rate)
    renamer = Renamer(annotations, recipe.renaming, recipe.seed)
    weighted = list(zip(annotations, weights(annotations, recipe.balance), strict=True))
    with task("Training the encoder", recipe.epochs) as advance:
        for epoch in range(recipe.epochs):
            drawn = [renamer.rename(item) for item, weight in weighted if chance.random() < weight]
            examples = [
                _masked(example, tokenizer.token_to_id("[MASK]"), recipe.masking, chance)
                for example in _examples(drawn, tokenizer, parser)
            ]
            batches = _batches(examples, recipe.batch_tokens, chance)
            for step, batch in enumerate(batches):
                _step(
                    network, optimizer, batch, (epoch + (step + 0.5) / len(batches)) / recipe.epochs
                )
                advance(1 / len(batches))
    return _exported(network.eval(), [example.sentence for example in batches[0]])


def _examples(annotations: Sequence[Annotation], tokenizer: Any, parser: Any) -> list[Example]:
    sentences = (encode(parse, tokenizer) for parse in parser.pipe(a.text for a in annotations))
    return [
        Example(sentence, span_classes(annotation, sentence))
        for annotation, sentence in zip(annotations, sentences, strict=True)
        if len(sentence.words)
    ]


def _masked(example: Example, mask: int, share: float, chance: random.Random) -> Example:
    """With some tokens hidden, the network must learn from a name's context too."""
    ids = example.sentence.ids.copy()
    ids[[at for at in range(1, len(ids) - 1) if chance.random() < share]] = mask
    return replace(example, sentence=replace(example.sentence, ids=ids))


def _batches(examples: list[Example], size: int, chance: random.Random) -> list[list[Example]]:
    """Sentences of about one length go together, so that little time is spent on padding."""
    batches: list[list[Example]] = []
    for example in sorted(examples, key=lambda e: len(e.sentence.ids) + 3 * chance.random()):
        if not batches or (len(batches[-1]) + 1) * len(example.sentence.ids) > size:
            batches.append([])
        batches[-1].append(example)
    chance.shuffle(batches)
    return batches


def _step(network: Network, optimizer: Any, batch: Sequence[Example], done: float) -> None:
    inputs = padded([example.sentence for example in batch])
    with mixed_precision():
        logits = network(*map(torch.from_numpy, inputs.values()))
    classes = torch.from_numpy(np.concatenate([example.classes for example in batch]))
    loss = cross_entropy(logits, classes, reduction="sum") / inputs["ids"].size
    descend(network, optimizer, loss, done)


def _exported(network: Network, sample: Sequence[Sentence]) -> bytes:
    inputs = padded(sample)
    by_token, by_span = {0: "sentences", 1: "tokens"}, {0: "spans"}
    axes = {name: by_token if name in ("ids", "tags", "mask") else by_span for name in inputs}
    return exported(network, inputs, ["logits"], {**axes, "logits": by_span})
