"""The order in which an engineer should meet the findings."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from reqloom.model import Fault, Finding, Severity


def ranked(findings: Sequence[Finding]) -> list[Finding]:
    """By fault and severity. Repeats go together after what is said once, so they bury nothing."""
    sizes = Counter(map(_group, findings))
    first: dict[tuple[Fault, Severity, str], int] = {}
    for place, finding in enumerate(findings):
        first.setdefault(_group(finding), place)

    def rank(finding: Finding) -> tuple[bool, int, int]:
        place = first[_group(finding)] if finding.group else -1
        return finding.fault is Fault.READING, list(Severity).index(finding.severity), place

    return sorted((f if sizes[_group(f)] > 1 else replace(f, group="") for f in findings), key=rank)


def _group(finding: Finding) -> tuple[Fault, Severity, str]:
    return finding.fault, finding.severity, finding.group
