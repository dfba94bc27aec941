"""A comparison for the terminal, and for scripts."""

import json
from collections.abc import Iterator
from dataclasses import asdict, replace

from reqloom.report.diff.changes import Comparison, ItemChange, RequirementChange
from reqloom.report.diff.summary import SIGNS, Line, lead, tally, totals


def as_json(comparison: Comparison) -> str:
    fields = asdict(replace(comparison, pictures={}))
    del fields["pictures"]
    return json.dumps(fields, ensure_ascii=False, indent=2)


def as_text(comparison: Comparison) -> str:
    if not comparison:
        return "No differences."
    blocks = [[title, *map(_line, lines)] for title, lines in lead(comparison).items()]
    blocks += (list(_passage(change)) for change in comparison.passages)
    if unexplained := comparison.unexplained:
        blocks.append(["Other changes to the model", *map(_item, unexplained)])
    if comparison.diagrams:
        lines = (f"  {SIGNS[d.change]} {d.type}: {d.name}" for d in comparison.diagrams)
        blocks.append(["Diagrams", *lines])
    blocks.append([f"{title}: {tally(counts)}" for title, counts in totals(comparison).items()])
    return "\n\n".join("\n".join(map(_printable, block)) for block in blocks)


def _line(line: Line) -> str:
    details, sources = line.details and f" ({line.details})", line.sources and f" [{line.sources}]"
    return f"  {SIGNS[line.change]} {line.kind} {line.words}{details}{sources}"


def _passage(change: RequirementChange) -> Iterator[str]:
    former = f" from {change.old_key}" if change.change == "renumbered" else ""
    yield f"{change.title} {change.change}{former}"
    old, new = (" ".join((text or "").split()) for text in (change.old_text, change.new_text))
    if old != new:
        yield from (f"  {when}: {text}" for when, text in (("was", old), ("now", new)) if text)
    yield from (f"  {detail}" for detail in change.details)
    yield from map(_item, change.elements)
    if not (change.elements or former):
        yield "  no element changes"
    if change.diagrams:
        yield "  in " + ", ".join(sorted({d.new or d.old or "" for d in change.diagrams}))


def _item(item: ItemChange) -> str:
    details = f" ({'; '.join(item.details)})" if item.details else ""
    return f"  {SIGNS[item.change]} {item.kind} {item.name}{details}"


def _printable(line: str) -> str:
    """A document's control characters must not reach the terminal as commands."""
    return "".join(character if character.isprintable() else " " for character in line)
