"""Reads safetensors files in pieces. The `safetensors` package needs torch for bfloat16."""

import json
import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reqloom.errors import InputError
from reqloom.files import read_text

STORED_AS = {"F32": "<f4", "F16": "<f2", "BF16": "<u2"}
LONGEST_HEADER = 100_000_000
HINT = "Name a GGUF file instead. llama.cpp's own convert_hf_to_gguf.py handles more layouts."

Floats = NDArray[np.float32]


@dataclass(frozen=True)
class Weight:
    file: Path
    offset: int
    dtype: str
    shape: tuple[int, ...]

    def rows(self, start: int = 0, stop: int | None = None) -> Floats:
        count = len(range(self.shape[0])[start:stop])
        width, stored = math.prod(self.shape[1:]), np.dtype(STORED_AS[self.dtype])
        offset = self.offset + start * width * stored.itemsize
        data = np.fromfile(self.file, stored, count * width, offset=offset)
        if self.dtype == "BF16":
            data = (data.astype(np.uint32) << 16).view(np.float32)
        return data.astype(np.float32, copy=False).reshape(count, *self.shape[1:])


def read_weights(files: list[Path]) -> dict[str, Weight]:
    weights = {}
    for file in files:
        with file.open("rb") as stream:
            length = int.from_bytes(stream.read(8), "little")
            if length > LONGEST_HEADER:
                raise ValueError(f"{file.name} is not a safetensors file")
            header = json.loads(stream.read(length))
        header.pop("__metadata__", None)
        for name, entry in header.items():
            start, end = (8 + length + offset for offset in entry["data_offsets"])
            if end > file.stat().st_size:
                raise ValueError(f"{file.name} is cut short")
            if entry["dtype"] not in STORED_AS:
                raise ValueError(f"Its weights are already quantised ({entry['dtype']})")
            weights[name] = Weight(file, start, entry["dtype"], tuple(entry["shape"]))
    return weights


def interleave_heads(rows: Floats, head_size: int) -> Floats:
    """Transformers rotates the two halves of a Llama head; llama.cpp rotates neighbours."""
    return rows.reshape(-1, 2, head_size // 2, *rows.shape[1:]).swapaxes(1, 2).reshape(rows.shape)


def read_json(path: Path) -> dict[str, Any]:
    return dict(json.loads(read_text(path)))


@contextmanager
def converting(folder: Path) -> Iterator[None]:
    """Whatever is wrong with the folder's files becomes one message."""
    try:
        yield
    except KeyError as error:
        raise InputError(f"cannot convert {folder}", f"It lacks {error}.", HINT) from error
    except (ValueError, TypeError) as error:
        raise InputError(f"cannot convert {folder}", f"{error}.", HINT) from error
