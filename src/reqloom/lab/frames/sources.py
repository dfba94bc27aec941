"""The public texts, and sentences addressed by offsets into them."""

import hashlib
import json
import re
from dataclasses import astuple, dataclass
from pathlib import Path

from reqloom.errors import InputError
from reqloom.extract.encoder.scheme import Passage
from reqloom.files import read_text

# Nothing is trained, distilled or tuned on these.
HELD_OUT = frozenset({"pool/evla_corr", "pool/philips", "pool/caiso", "pool/elsfork"})

# Several ranges, since a table's other columns may lie between the lines of one sentence.
Ranges = tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Address:
    """Where a passage is. `document` is `pool/NAME`, or the ID of a pair set's record."""

    document: str
    sentence: Ranges
    heading: Ranges = ()
    lead: Ranges = ()
    before: Ranges = ()


def clean(raw: str) -> str:
    """Every stored offset and hash depends on this, so it must never change."""
    return " ".join(re.sub(r"\*\*|`|\xad", "", raw).replace("|", " ").split())


def digest(passage: Passage) -> str:
    return hashlib.sha256("\n".join(astuple(passage)).encode()).hexdigest()[:10]


class Sources:
    """The data folder, read as needed."""

    def __init__(self, folder: Path) -> None:
        if not (folder / "pool").is_dir():
            raise InputError(
                f"{folder} is not the data folder",
                "It has no folder named pool.",
                "Give --data the folder that holds pool, pairs and splits.json.",
            )
        self.folder = folder
        self._texts: dict[str, str] = {}

    def pool(self) -> list[str]:
        return sorted(f"pool/{path.stem}" for path in (self.folder / "pool").glob("*.md"))

    def records(self, split: str) -> dict[str, list[str]]:
        """The IDs of each pair set's `dev` or `test` part."""
        splits = json.loads(read_text(self.folder / "splits.json"))
        return {name: parts[split] for name, parts in sorted(splits.items())}

    def cpsbench(self) -> list[str]:
        return [row["text"] for row in json.loads(read_text(self.folder / "cpsbench/total.json"))]

    def text(self, document: str) -> str:
        if document not in self._texts:
            self._texts |= self._read(document)
        return self._texts[document]

    def passage(self, address: Address) -> Passage:
        raw = self.text(address.document)
        parts = (address.sentence, address.heading, address.lead, address.before)
        return Passage(*(clean(" ".join(raw[a:b] for a, b in ranges)) for ranges in parts))

    def _read(self, document: str) -> dict[str, str]:
        if document.startswith("pool/"):
            return {document: read_text(self.folder / f"{document}.md")}
        path = self.folder / "pairs" / f"{document.partition('/')[0]}.jsonl"
        rows = (json.loads(line) for line in read_text(path).split("\n") if line)
        texts = {row["id"]: row["requirement"] for row in rows}
        if document not in texts:
            raise InputError(f"{path} has no record {document}", hint="Restore the file.")
        return texts
