"""The folder of labels: frozen batches, sets of labels on them, and written sentences."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from reqloom.errors import InputError
from reqloom.extract.encoder.scheme import Arc, Example, Label, Passage, Span
from reqloom.files import read_text, write_atomically
from reqloom.lab.frames.sources import HELD_OUT, Address, Sources, digest

LABELS = Path("labels/frames")
FIRST = "first"
_SENTENCES, _WRITTEN = "sentences", "written"


@dataclass(frozen=True)
class Sentence:
    number: int
    document: str
    passage: Passage


@dataclass(frozen=True)
class Store:
    folder: Path
    sources: Sources

    def batches(self, label_set: str = _SENTENCES) -> list[str]:
        """The frozen batches, or those that a set has labels for."""
        return sorted(path.stem for path in (self.folder / label_set).glob("*.jsonl"))

    def freeze(self, batch: str, addresses: Iterable[Address]) -> None:
        path = self._path(_SENTENCES, batch)
        if path.exists():
            raise InputError(f"{batch} is already frozen", hint="Give a new batch a new name.")
        _write(path, (self._address_row(address) for address in addresses))

    def sentences(self, batch: str) -> list[Sentence]:
        path = self._path(_SENTENCES, batch)
        if not path.exists():
            raise InputError(
                f"there is no batch {batch}", hint=f"The batches are in {path.parent}."
            )
        return [self._sentence(batch, number, row) for number, row in enumerate(_read(path), 1)]

    def save(self, batch: str, label_set: str, labels: Mapping[Sentence, Label]) -> None:
        """Add to the batch's labels, replacing those of the same sentences."""
        if label_set in (_SENTENCES, _WRITTEN):
            raise InputError(f"a set of labels cannot be named {label_set}", hint="Use `second`.")
        path = self._path(label_set, batch)
        rows = {row["n"]: row for row in _read(path)}
        for sentence, label in labels.items():
            head = {"n": sentence.number, "hash": digest(sentence.passage)}
            rows[sentence.number] = head | _label_row(label)
        _write(path, (rows[number] for number in sorted(rows)))

    def save_written(self, name: str, labelled: Sequence[tuple[Passage, Label]]) -> int:
        """Add to the written sentences of that name, and say how many it now has."""
        path = self._path(_WRITTEN, name)
        rows = {Passage(**row["text"]): row for row in _read(path)}
        for passage, label in labelled:
            rows[passage] = {"text": _filled(asdict(passage))} | _label_row(label)
        _write(path, rows.values())
        return len(rows)

    def examples(self, batch: str, label_set: str = FIRST) -> list[Example]:
        """All that one set says of one batch, scraps and held-out sentences included."""
        sentences = {(s.number, digest(s.passage)): s for s in self.sentences(batch)}
        examples = []
        for row in _read(self._path(label_set, batch)):
            sentence = sentences.get((row["n"], row["hash"]))
            if sentence is None:
                raise InputError(
                    f"label {row['n']} of {label_set}/{batch} is for another sentence",
                    "The batch has changed since it was labelled.",
                    "Restore the batch's file.",
                )
            examples.append(
                Example(batch, sentence.number, sentence.document, sentence.passage, _label(row))
            )
        return examples

    def written(self) -> Iterator[Example]:
        return written_in(self.folder)

    def training(self) -> list[Example]:
        """Real and written sentences, and never one of a document that is held out or has a key."""
        unseen = HELD_OUT | self.keyed()
        return [*(each for each in self._real() if each.document not in unseen), *self.written()]

    def validation(self) -> list[Example]:
        """Of the documents that have an architecture key, but for the four test documents."""
        keyed = self.keyed()
        return [example for example in self._real() if example.document in keyed]

    def keyed(self) -> set[str]:
        return {f"pool/{key.stem}" for key in (self.folder.parent / "architecture").glob("*.json")}

    def held_out(self) -> list[Example]:
        return [example for example in self._real() if example.document in HELD_OUT]

    def _real(self) -> Iterator[Example]:
        examples = (each for batch in self.batches(FIRST) for each in self.examples(batch))
        return (example for example in examples if not example.label.broken)

    def _path(self, folder: str, name: str) -> Path:
        for part in (folder, name):
            if not re.fullmatch(r"[a-z0-9][a-z0-9_-]*", part):
                raise InputError(f"'{part}' cannot be a name", hint="Use a to z, digits and -.")
        return self.folder / folder / f"{name}.jsonl"

    def _address_row(self, address: Address) -> dict[str, Any]:
        return _filled(asdict(address)) | {"hash": digest(self.sources.passage(address))}

    def _sentence(self, batch: str, number: int, row: dict[str, Any]) -> Sentence:
        expected = row.pop("hash")
        passage = self.sources.passage(Address(**row))
        if digest(passage) != expected:
            raise InputError(
                f"sentence {number} of {batch} is not the one that was frozen",
                f"The text of {row['document']} in {self.sources.folder} has changed.",
                "Restore it from the source that the labels' README names.",
            )
        return Sentence(number, row["document"], passage)


def written_in(folder: Path) -> Iterator[Example]:
    """These hold their own text, so they need no data folder."""
    for name in sorted(path.stem for path in (folder / _WRITTEN).glob("*.jsonl")):
        for number, row in enumerate(_read(folder / _WRITTEN / f"{name}.jsonl"), 1):
            passage = Passage(**row["text"])
            yield Example(name, number, f"written/{name}", passage, _label(row), written=True)


def _filled(row: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in row.items() if value}


def _label_row(label: Label) -> dict[str, Any]:
    spans = [[span.kind, span.start, span.end, span.where, *span.marks] for span in label.spans]
    arcs = [[arc.head, arc.role, arc.tail] for arc in label.arcs]
    return _filled({"spans": spans, "arcs": arcs, "broken": label.broken})


def _label(row: dict[str, Any]) -> Label:
    spans = (Span(k, a, b, where, tuple(marks)) for k, a, b, where, *marks in row.get("spans", ()))
    arcs = (Arc(*arc) for arc in row.get("arcs", ()))
    return Label(tuple(spans), tuple(arcs), row.get("broken", False))


def _read(path: Path) -> list[dict[str, Any]]:
    lines = read_text(path).split("\n") if path.exists() else []
    try:
        return [json.loads(line) for line in lines if line]
    except json.JSONDecodeError as error:
        raise InputError(f"{path} is damaged", f"{error.msg}.", "Restore the file.") from error


def _write(path: Path, rows: Iterable[dict[str, Any]]) -> None:
    lines = (json.dumps(row, ensure_ascii=False, separators=(",", ":")) + "\n" for row in rows)
    write_atomically(path, "".join(lines))
