"""Pairs of a description and its diagram, and retrieval of the most similar one."""

import json
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from reqloom.errors import InputError
from reqloom.files import read_text
from reqloom.model import DiagramType

SHIPPED = Path(__file__).parents[2] / "data" / "pairs"
_FORM = "Each pair needs a type (bdd, usecase, activity, sequence or state), a text and plantuml."


@dataclass(frozen=True, slots=True)
class Pair:
    id: str
    type: DiagramType
    text: str
    plantuml: str
    domain: str = ""
    complexity: str = ""


def load_pairs(path: Path | None = None) -> tuple[Pair, ...]:
    """From a TOML or JSON Lines file, or a folder of them. By default, the shipped corpus."""
    if path is None:
        return _shipped()
    files = [path]
    if path.is_dir():
        # By name, because paths are ordered without regard to case on Windows only.
        listed = sorted(path.iterdir(), key=lambda file: file.name)
        files = [file for file in listed if file.suffix.lower() in _READERS]
    pairs = tuple(pair for file in files for pair in _pairs(file))
    if not pairs:
        raise InputError(f"{path} holds no pairs", hint=f"Give .toml or .jsonl files. {_FORM}")
    return pairs


@cache
def _shipped() -> tuple[Pair, ...]:
    return load_pairs(SHIPPED)


def _toml(text: str) -> Any:
    return tomllib.loads(text).get("pair", [])


def _json_lines(text: str) -> Any:
    return [json.loads(line) for line in text.split("\n") if line.strip()]


_READERS = {".toml": _toml, ".jsonl": _json_lines}


def _pairs(file: Path) -> Iterator[Pair]:
    text = read_text(file)
    try:
        records = list(_READERS.get(file.suffix.lower(), _json_lines)(text))
    except (ValueError, TypeError) as error:
        raise InputError(f"{file} is not a corpus", f"{error}.", _FORM) from error
    for number, record in enumerate(records, 1):
        try:
            pair = _pair(record, file.stem, number)
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            raise InputError(f"pair {number} of {file} cannot be used", hint=_FORM) from error
        if pair.plantuml:
            yield pair


def _pair(record: Mapping[str, Any], domain: str, number: int) -> Pair:
    return Pair(
        id=str(record.get("id", f"{domain}/{number}")),
        type=DiagramType((record.get("type") or record["diagram_type"]).strip().lower()),
        text=(record.get("text") or record["requirement"]).strip(),
        plantuml=(record["plantuml"] or "").strip(),
        domain=str(record.get("domain", domain)),
        complexity=str(record.get("complexity", "")),
    )


def word_set(text: str) -> frozenset[str]:
    """The paper's normal form: no punctuation, lower case, each word once."""
    return frozenset(re.findall(r"[^\W_]+", text.lower()))


def jaccard(first: frozenset[str], second: frozenset[str]) -> float:
    shared = len(first & second)
    return shared / (len(first) + len(second) - shared) if shared else 0.0


class Retriever:
    def __init__(self, pairs: Iterable[Pair]) -> None:
        self._entries = [(pair, word_set(pair.text)) for pair in pairs]

    def best(self, text: str, type: DiagramType) -> Pair | None:
        """The pair of this type whose description shares most words; the first of equals."""
        words = word_set(text)
        candidates = (entry for entry in self._entries if entry[0].type is type)
        found = max(candidates, key=lambda entry: jaccard(words, entry[1]), default=None)
        return found[0] if found else None
