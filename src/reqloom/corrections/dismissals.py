"""Recognising a dismissed finding after requirements have moved or elements been renamed."""

import re
from collections import defaultdict
from collections.abc import Sequence

from reqloom.corrections.entries import Dismiss
from reqloom.corrections.quotes import Passages
from reqloom.model import Finding, SystemModel


class FindingIndex:
    def __init__(self, findings: Sequence[Finding], model: SystemModel) -> None:
        self._findings, self._model = findings, model
        self._passages = Passages(model.specification)
        self._at: dict[tuple[str, str | None], list[int]] = defaultdict(list)
        for index, finding in enumerate(findings):
            for key in (None, *finding.requirements):
                self._at[finding.kind, key].append(index)

    def matching(self, dismissal: Dismiss) -> list[int]:
        """The places in the list of the findings that it dismisses."""
        passage = self._passages.find(dismissal.at) if dismissal.at else None
        if dismissal.at and passage is None:
            return []
        found = self._at.get((dismissal.dismiss, passage.key if passage else None), [])
        return [i for i in found if not dismissal.message or self._says(i, dismissal)]

    def _says(self, index: int, dismissal: Dismiss) -> bool:
        finding = self._findings[index]
        if finding.message == dismissal.message or _is_reworded(finding, dismissal.message):
            return True
        elements = [self._model.by_id[i] for i in finding.elements if i in self._model.by_id]
        names = [name for element in elements for name in (element.name, *element.aliases)]
        varying = [*names, *finding.requirements, dismissal.at.requirement if dismissal.at else ""]
        return _gist(finding.message, varying) == _gist(dismissal.message, varying)


def _is_reworded(finding: Finding, message: str) -> bool:
    """It is between the same requirements, and over the same figures."""
    keys = (rf"(?<![\w.]){re.escape(key)}(?!\.?\w)" for key in finding.requirements)
    figures = [set(re.findall(r"\d+(?:\.\d+)?", text)) for text in (message, finding.message)]
    return (
        len(finding.requirements) > 1
        and all(re.search(key, message) for key in keys)
        and figures[0] <= figures[1]
    )


def _gist(message: str, varying: list[str]) -> str:
    """The message without names and requirement numbers."""
    names = (re.escape(name) for name in sorted(varying, key=len, reverse=True) if name)
    pattern = "|".join((*names, r"[RC]\d+", r"\d+(?:\.\d+){2,}"))
    return re.sub(rf"(?<!\w)(?:{pattern})(?!\w)", "", message, flags=re.IGNORECASE)
