"""Runs the trained networks through onnxruntime."""

from pathlib import Path

import numpy as np
from pydantic import TypeAdapter

from reqloom.extract.encoder.calibration import CALIBRATION, Calibration
from reqloom.extract.encoder.decoding import label_of, spans_of
from reqloom.extract.encoder.scheme import Label, Passage
from reqloom.extract.encoder.tokens import KIND_NUMBERS, Tokenizer, padded
from reqloom.extract.runtime import open_session
from reqloom.files import read_text

SHIPPED = Path(__file__).parent / "weights"
TAGGER, LINKER = "tagger.onnx", "linker.onnx"
STORED = TypeAdapter(Calibration)


class Reader:
    def __init__(self, folder: Path = SHIPPED, calibration: Calibration | None = None) -> None:
        self._tagger, self._linker = open_session(folder / TAGGER), open_session(folder / LINKER)
        self._tokenizer = Tokenizer(folder)
        self._calibration = calibration or STORED.validate_json(read_text(folder / CALIBRATION))

    def read(self, passage: Passage) -> Label:
        """One at a time: int8 scales a whole batch, so its sentences would sway one another."""
        tokens = self._tokenizer.encode(passage)
        states, scores = self._tagger.run(None, padded([tokens]))
        found = spans_of(tokens, scores[0])
        if not found:
            return Label()
        table = np.array([[(f.first, f.last, KIND_NUMBERS[f.span.kind], 1) for f in found]])
        arcs, marks = self._linker.run(None, {"states": states, "spans": table.astype(np.int64)})
        return self._calibration.of(label_of([f.span for f in found], arcs[0], marks[0]))
