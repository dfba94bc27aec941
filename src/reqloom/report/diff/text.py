"""A comparison for the terminal, and for scripts."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from reqloom.report.diff.compare import Comparison, DiagramChange, ItemChange, RequirementChange

SIGNS = {"added": "+", "removed": "-", "changed": "~", "renumbered": "#"}


def as_json(comparison: Comparison) -> str:
    return json.dumps(asdict(comparison), ensure_ascii=False, indent=2)


def as_text(comparison: Comparison) -> str:
    if not comparison:
        return "No differences."
    blocks = [list(_requirement(change)) for change in comparison.requirements]
    if unexplained := comparison.unexplained:
        blocks.append(["Other changes to the model", *map(_item, unexplained)])
    if comparison.diagrams:
        lines = (f"  {SIGNS[d.change]} {d.type}: {d.name}" for d in comparison.diagrams)
        blocks.append(["Diagrams", *lines])
    blocks.append([f"{title}: {tally(changes)}" for title, changes in groups(comparison)])
    return "\n\n".join("\n".join(map(_printable, block)) for block in blocks)


Changes = Sequence[RequirementChange | ItemChange | DiagramChange]


def groups(comparison: Comparison) -> list[tuple[str, Changes]]:
    return [
        ("Requirements", comparison.requirements),
        ("Elements and relations", comparison.elements),
        ("Diagrams", comparison.diagrams),
    ]


def tally(changes: Changes) -> str:
    counts = Counter[str](entry.change for entry in changes)
    return ", ".join(f"{counts[word]} {word}" for word in SIGNS if counts[word]) or "unchanged"


def _requirement(change: RequirementChange) -> Iterator[str]:
    former = f" from {change.old_key}" if change.change == "renumbered" else ""
    yield f"{change.key} {change.change}{former}"
    if not former:
        texts = (("was", change.old_text), ("now", change.new_text))
        yield from (f"  {when}: {' '.join(text.split())}" for when, text in texts if text)
    yield from map(_item, change.elements)
    if change.diagrams:
        yield "  in " + ", ".join(sorted({d.new or d.old or "" for d in change.diagrams}))


def _item(item: ItemChange) -> str:
    details = f" ({'; '.join(item.details)})" if item.details else ""
    return f"  {SIGNS[item.change]} {item.kind} {item.name}{details}"


def _printable(line: str) -> str:
    """A document's control characters must not reach the terminal as commands."""
    return "".join(character if character.isprintable() else " " for character in line)
