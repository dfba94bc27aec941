"""What a comparison leads with, and its totals."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from reqloom.model import Fault
from reqloom.report.diff.changes import Change, Comparison, FindingChange, ItemChange, Topic
from reqloom.report.diff.items import FILING

SIGNS = {"added": "+", "removed": "-", "changed": "~", "renumbered": "#"}


@dataclass(frozen=True, slots=True)
class Line:
    change: Change
    kind: str
    words: str
    details: str
    sources: str
    """The passages that are behind it."""


def lead(comparison: Comparison) -> dict[str, list[Line]]:
    """By heading: the changes to the architecture, and the findings that are new or gone."""
    causes = defaultdict(list)
    for passage in comparison.passages:
        for item in passage.elements:
            causes[item].append(passage.title)
    sections = {
        topic.capitalize(): [_item(i, causes[i]) for i in comparison.elements if i.topic == topic]
        for topic in get_args(Topic)
    }
    for change, title in (("added", "New findings"), ("removed", "Findings that are gone")):
        sections[title] = [_finding(f) for f in comparison.findings if f.change == change]
    return {title: lines for title, lines in sections.items() if lines}


def _item(item: ItemChange, causes: Sequence[str]) -> Line:
    said = FILING if item.change == "changed" else (*FILING, "owner:")
    details = [d for d in item.details if not d.startswith(said)]
    words = f"{item.within}: {item.name}" if item.within else item.name
    return Line(item.change, item.kind, words, "; ".join(details), ", ".join(causes))


def _finding(finding: FindingChange) -> Line:
    rank = "question" if finding.fault is Fault.READING else finding.severity
    keys = finding.requirements
    sources = ", ".join(keys[:4]) + (f" and {len(keys) - 4} more" if len(keys) > 4 else "")
    return Line(finding.change, finding.kind, finding.message, rank, sources)


def totals(comparison: Comparison) -> dict[str, Counter[str]]:
    changes = {
        "Requirements": [each.change for each in comparison.requirements],
        "Other text": [each.change for each in comparison.context],
        "Elements and relations": [each.change for each in comparison.elements],
        "Findings": [each.change for each in comparison.findings],
        "Diagrams": [each.change for each in comparison.diagrams],
    }
    return {title: Counter[str](words) for title, words in changes.items()}


def tally(counts: Counter[str]) -> str:
    return ", ".join(f"{counts[word]} {word}" for word in SIGNS if counts[word]) or "unchanged"
