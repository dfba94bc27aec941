"""Boosted decision trees over a row of numbers and words."""

import json
import zlib
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from reqloom.extract.problem.encoding import Floats
from reqloom.extract.problem.features import Row
from reqloom.extract.runtime import open_session, softmax


@lru_cache(maxsize=1 << 16)
def digest(word: str) -> int:
    """Stands for a word in a stored model, which so quotes nothing from its training text."""
    return zlib.crc32(word.encode(errors="replace"))


class Forest:
    def __init__(self, path: Path) -> None:
        self._session = open_session(path)
        digests = json.loads(self._session.get_modelmeta().custom_metadata_map["words"])
        self._width = self._session.get_inputs()[0].shape[1]
        self._classes = self._session.get_outputs()[0].shape[1]
        self._numbers = self._width - len(digests)
        self._columns = {word: self._numbers + index for index, word in enumerate(digests)}

    def probabilities(self, rows: Sequence[Row]) -> Floats:
        if not rows:
            return np.zeros((0, self._classes), dtype=np.float32)
        table = np.zeros((len(rows), self._width), dtype=np.float32)
        for line, row in zip(table, rows, strict=True):
            line[: self._numbers] = row.numbers
            for word in row.words:
                if column := self._columns.get(digest(word)):
                    line[column] = 1
        return softmax(self._session.run(None, {"rows": table})[0])
