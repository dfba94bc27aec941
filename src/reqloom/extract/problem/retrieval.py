"""Chooses the examples for a sentence: those nearest in meaning, or any."""

import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from reqloom import toolbox
from reqloom.errors import InputError
from reqloom.extract.problem.annotation import Annotation
from reqloom.extract.problem.encoding import Floats, load_tokenizer
from reqloom.extract.runtime import open_session
from reqloom.settings import Settings

MINILM = "Xenova/all-MiniLM-L6-v2"
MINILM_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
MINILM_FILES = {
    "onnx/model_quantized.onnx": "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
}
RANDOM = "random"
SIMCSE = "simcse"


def choose_examples(
    texts: Sequence[str], pool: Sequence[Annotation], count: int, settings: Settings
) -> list[list[Annotation]]:
    """For each text its examples, the nearest first. They depend on no other text."""
    count = min(count, len(pool))
    if not count or not texts:
        return [[] for _ in texts]
    if settings.problem_retriever.lower() == RANDOM:
        return [random.Random(text).sample(pool, count) for text in texts]
    embedder = Embedder(*retriever_files(settings))
    known = np.stack([embedder.embed(example.text) for example in pool])
    ranks = (np.argsort(-(known @ embedder.embed(text)), kind="stable") for text in texts)
    return [[pool[index] for index in rank[:count]] for rank in ranks]


class Embedder:
    """A sentence encoder in ONNX that gives one vector, or one for each token to be averaged."""

    def __init__(self, model: Path, tokenizer: Path) -> None:
        self._session = open_session(model)
        self._tokenizer = load_tokenizer(tokenizer.parent)

    def embed(self, text: str) -> Floats:
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        taken = {wanted.name: inputs[wanted.name] for wanted in self._session.get_inputs()}
        vector = np.atleast_2d(self._session.run(None, taken)[0][0]).mean(axis=0)
        return np.asarray(vector / np.linalg.norm(vector), dtype=np.float32)


def simcse_folder(settings: Settings) -> Path:
    return settings.cache / "retrievers" / SIMCSE


def retriever_files(settings: Settings) -> tuple[Path, Path]:
    """The model and its tokenizer, fetched if need be."""
    name = settings.problem_retriever
    if name.lower() == "minilm":
        model, tokenizer = (
            toolbox.hub_file(MINILM, file, settings, MINILM_REVISION, checksum)
            for file, checksum in MINILM_FILES.items()
        )
        return model, tokenizer
    folder = simcse_folder(settings) if name.lower() == SIMCSE else Path(name).expanduser()
    model, tokenizer = folder / "model.onnx", folder / "tokenizer.json"
    if not (model.is_file() and tokenizer.is_file()):
        raise InputError(
            f"cannot find the retriever {name}",
            "It is minilm, simcse, random, or a folder with model.onnx and tokenizer.json.",
            "SimCSE must be converted once: reqloom lab problem retriever",
        )
    return model, tokenizer
