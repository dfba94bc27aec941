"""IDs that are listed again, in a traceability matrix, an index or a summary."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from reqloom.model import Requirement, Role, Skipped
from reqloom.readers.english import force, is_sentence, obliges
from reqloom.readers.recognise.draft import Found
from reqloom.readers.words import mentions, plain

IN_MATRIX = "repeated in a traceability or verification table"
LISTED = "listed again, and read where it is stated"
_FEWEST_COPIES = 5
"""Fewer may be a mistake, of which the user should hear."""


def without_repeats(found: Sequence[Found]) -> Iterator[Found]:
    by_id = defaultdict(list)
    for item in found:
        if isinstance(item, Requirement) and item.id and item.role is Role.REQUIREMENT:
            by_id[item.id].append(item)
    repeated = [alike for alike in by_id.values() if len(alike) > 1]
    reasons = {id(item): reason for alike in repeated for item, reason in _mentions(alike)}
    if len(reasons) == 1 and LISTED in reasons.values():
        reasons.clear()  # One title is no list.
    copies = [
        item for alike in repeated for item in _copies([r for r in alike if id(r) not in reasons])
    ]
    if len({item.id for item in copies}) >= _FEWEST_COPIES:
        reasons |= {id(item): LISTED for item in copies}
    stated = any(not _in_matrix(item) for alike in by_id.values() for item in alike)
    matrices = _sections_of_titles([item for alike in by_id.values() for item in alike])
    for item in found:
        if not isinstance(item, Requirement):
            yield item
        elif id(item) in reasons:
            yield Skipped(item.place, item.id or "", reasons[id(item)])
        elif stated and item.id and item.place.headings in matrices and _only_traces(item):
            yield replace(item, id=None, text=f"{item.id}: {item.text}", role=Role.TABLE_ROW)
        else:
            yield item


def _in_matrix(item: Requirement) -> bool:
    return any(mentions(heading, "headings.matrix") for heading in item.place.headings)


def _sections_of_titles(items: Sequence[Requirement]) -> set[tuple[str, ...]]:
    """A section about traceability, whose clauses are sentences, is no matrix."""
    lead = Counter[tuple[str, ...]]()
    for item in items:
        lead[item.place.headings] += 1 if _only_traces(item) else -1
    return {headings for headings, count in lead.items() if count >= 0}


def _only_traces(item: Requirement) -> bool:
    """A row under another document's ID, with no more than a title."""
    nearest = " ".join(item.place.headings[-1:])
    return (
        mentions(nearest, "headings.trace") and not force(item.text) and not is_sentence(item.text)
    )


def _mentions(alike: Sequence[Requirement]) -> list[tuple[Requirement, str]]:
    outside = [item for item in alike if not _in_matrix(item)]
    if (
        outside
        and len(outside) < len(alike)
        and any(map(_states, outside)) >= any(map(_states, alike))
    ):
        return [(item, IN_MATRIX) for item in alike if _in_matrix(item)] + _mentions(outside)
    # Where each section counts from 1 again, an ID is stated many times and is no mention.
    if sum(map(_states, alike)) != 1:
        return []
    return [(item, LISTED) for item in alike if not _states(item)]


def _states(item: Requirement) -> bool:
    return obliges(item.text) or is_sentence(item.text)


def _copies(alike: Sequence[Requirement]) -> Iterator[Requirement]:
    """Those whose words the fullest one has too."""
    fullest = max(alike, key=lambda item: len(plain(item.text)))
    for item in alike:
        apart = (item.place.headings, item.place.sheet) != (
            fullest.place.headings,
            fullest.place.sheet,
        )
        if apart and plain(item.text) in plain(fullest.text):
            yield item
