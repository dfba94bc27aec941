"""`reqloom read`: what a document says, before anything is made of it."""

import json
import shutil
import textwrap
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

from reqloom.model import Place, Requirement, Role, Skipped, Specification
from reqloom.readers import ReadOptions, read_specification
from reqloom.readers.blocks import CONTENTS

_WIDEST = 140


def read(inputs: Sequence[str | Path], options: ReadOptions | None = None) -> Specification:
    """Read files and folders as one specification."""
    return read_specification([Path(path) for path in inputs], options or ReadOptions())


def as_json(specification: Specification, *, context: bool = False) -> str:
    records = [
        {
            "id": passage.id,
            "text": passage.text,
            "key": passage.key,
            "role": passage.role,
            "items": passage.items,
            "step": passage.step,
            "place": asdict(passage.place),
            "attributes": dict(passage.attributes),
            "links": [asdict(link) for link in passage.links],
        }
        for passage in (specification.passages if context else specification.requirements)
    ]
    return json.dumps(records, ensure_ascii=False, indent=2)


def as_table(specification: Specification, *, context: bool = False) -> str:
    width = max(60, min(shutil.get_terminal_size((100, 24)).columns - 1, _WIDEST))
    passages = specification.passages if context else specification.requirements
    count = len(specification.requirements)
    summary = (
        f"Requirements: {count}. Passages of context: {len(specification.passages) - count}. "
        f"Skipped: {len(specification.skipped)}."
    )
    suspect = [part for part in specification.skipped if part.suspect]
    others = [part for part in specification.skipped if not part.suspect]
    first = [*_skipped("Check", suspect, width), ""][1:] if suspect else []
    return "\n".join(
        (*first, *_rows(passages, width), *_skipped("Skipped", others, width), "", summary)
    )


def _rows(passages: Sequence[Requirement], width: int) -> Iterator[str]:
    ids = min(max(2, *(len(_label(passage)) for passage in passages)), 24)
    places = max(5, *(len(_within_file(passage.place)) for passage in passages))
    margin = " " * (ids + places + 4)
    yield f"{'ID':<{ids}}  {'Where':<{places}}  Text"
    section = None
    for passage in passages:
        place = passage.place
        if (here := (place.file, *filter(None, [place.sheet]), *place.headings)) != section:
            section = here
            yield "\n" + " > ".join(dict.fromkeys(here))
        text = f"\n{margin}".join(textwrap.wrap(passage.text, max(30, width - len(margin))))
        yield f"{_label(passage):<{ids}}  {_within_file(place):<{places}}  {text}"


def _label(passage: Requirement) -> str:
    if passage.role is not Role.REQUIREMENT:
        return f"({passage.role.replace('_', ' ')})"
    return passage.id or (f"step {passage.step}" if passage.step else "-")


def _within_file(place: Place) -> str:
    return str(Place("", page=place.page, row=place.row, line=place.line)).removeprefix(", ")


def _skipped(title: str, left: Sequence[Skipped], width: int) -> Iterator[str]:
    by_reason = defaultdict(list)
    for skipped in left:
        by_reason[skipped.reason].append(skipped)
    for reason, parts in by_reason.items():
        yield from ("", f"{title}: {reason}")
        if reason == CONTENTS:
            yield f"  {parts[0].place}: {len(parts)} entries"
            continue
        for part in parts:
            where = ", ".join((str(part.place), *part.place.headings[-1:]))
            room = max(40, width - len(where) - 4)
            text = part.text if len(part.text) <= room else f"{part.text[: room - 1]}…"
            yield f"  {where}: {text}".rstrip(": ")
