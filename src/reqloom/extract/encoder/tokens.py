"""A sentence with its context as the encoder's tokens, the same in training and in use."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reqloom.extract.encoder.scheme import KINDS, Passage, Span, Where

Integers = NDArray[np.int64]

REGIONS = ("heading", "before", "lead", "sentence")
SHAPES = 8
KIND_NUMBERS = {kind: number for number, kind in enumerate(KINDS)}
_ROOM = {"heading": 8, "before": 56, "lead": 56, "sentence": 200}
_LOOKS_BACK = re.compile(
    r"(?i)\b(?:it|its|they|them|their|he|she|his|her|him|there|otherwise|else|alternatively|instead"
    r"|meanwhile|meantime|parallel|concurrently|simultaneously|same time|latter|former)\b"
    r"|^(?:if|in case|however|but|or|on the|this|these|then|also)\b"
)
"""Only such a sentence needs the one before it. To leave that out halves the work."""


@dataclass(frozen=True)
class Tokens:
    """Each array has an entry for each token, the separators included."""

    passage: Passage
    ids: Integers
    regions: Integers
    shapes: Integers
    """Letter case, which the vocabulary lacks, and whether a space comes before."""
    offsets: Integers
    """The characters of its region's text. They are equal for what can be in no span."""

    def cover(self, span: Span) -> tuple[int, int] | None:
        """The first and last token of a span, unless part of it has been cut off."""
        starts, ends = self.offsets.T
        overlaps = (starts < span.end) & (ends > span.start)
        (found,) = np.nonzero(overlaps & (self.regions == REGIONS.index(span.where)))
        if len(found) and starts[found[0]] <= span.start and ends[found[-1]] >= span.end:
            return int(found[0]), int(found[-1])
        return None

    def span(self, kind: str, first: int, last: int) -> Span:
        places: dict[str, Where] = {"before": "before", "lead": "lead"}
        where = places.get(REGIONS[self.regions[first]], "sentence")
        return Span(kind, int(self.offsets[first, 0]), int(self.offsets[last, 1]), where)


class Tokenizer:
    def __init__(self, folder: Path) -> None:
        from tokenizers import Tokenizer as Vocabulary

        self._vocabulary: Any = Vocabulary.from_file(str(folder / "tokenizer.json"))
        self._vocabulary.no_padding()
        self._vocabulary.no_truncation()
        self._vocabulary.encode_special_tokens = True  # a document's "[SEP]" stays text
        self._opening, self._separator, self.mask = (
            int(self._vocabulary.token_to_id(name)) for name in ("[CLS]", "[SEP]", "[MASK]")
        )

    def encode(self, passage: Passage) -> Tokens:
        passage = as_seen(passage)
        rows = [(self._opening, 0, 0, 0, 0)]
        for region, name in enumerate(REGIONS):
            if text := getattr(passage, name):
                rows += self._rows(text, region)
                rows.append((self._separator, region, 0, 0, 0))
        table = np.array(rows, dtype=np.int64)
        return Tokens(passage, table[:, 0], table[:, 1], table[:, 2], table[:, 3:])

    def _rows(self, text: str, region: int) -> list[tuple[int, int, int, int, int]]:
        name = REGIONS[region]
        encoding = self._vocabulary.encode(text, add_special_tokens=False)
        pieces = list(zip(encoding.ids, encoding.offsets, strict=True))
        kept = pieces[-_ROOM[name] :] if name in ("before", "lead") else pieces[: _ROOM[name]]
        return [
            (id, region, _shape(text, start, end), start, end if region else start)
            for id, (start, end) in kept
        ]


def as_seen(passage: Passage) -> Passage:
    """Without the context that the encoder is not shown."""
    needs_before = not passage.lead and _LOOKS_BACK.search(passage.sentence)
    before = passage.before if needs_before else ""
    return Passage(passage.sentence, passage.heading, passage.lead, before)


def _shape(text: str, start: int, end: int) -> int:
    piece = text[start:end]
    case = 2 if piece.isupper() and len(piece) > 1 else 1 if piece[:1].isupper() else 0
    case = case or 3 * any(map(str.isupper, piece))
    return case + 4 * (start > 0 and not text[start - 1].isspace())


def padded(batch: Sequence[Tokens]) -> dict[str, Integers]:
    names = ("ids", "regions", "shapes")
    arrays = np.zeros((4, len(batch), max(len(tokens.ids) for tokens in batch)), dtype=np.int64)
    for row, tokens in enumerate(batch):
        length = len(tokens.ids)
        arrays[:3, row, :length] = [getattr(tokens, name) for name in names]
        arrays[3, row, :length] = 1
    return dict(zip((*names, "mask"), arrays, strict=True))
