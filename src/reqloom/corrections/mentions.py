"""Tracing what the engineer has named to every mention of it, also those that the engine missed.

This comes after all corrections, so that none of them seems to have overlooked these mentions.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from reqloom.corrections.quotes import Passages
from reqloom.model import Element, Evidence, Item, Requirement, Thing
from reqloom.model.specification import CARRIED

Spans = defaultdict[str, list[tuple[int, int]]]


def with_every_mention(
    elements: Mapping[str, Element], named: Collection[str], passages: Passages
) -> tuple[Element, ...]:
    """A state or a value is left alone, since its name may be another owner's too."""
    nameable = [e for e in elements.values() if isinstance(e, Thing | Item)]
    wanted = [e for e in nameable if e.id in named]
    taken: Spans = defaultdict(list)
    for cited in (cited for e in nameable if wanted for cited in e.evidence):
        taken[cited.requirement].append((cited.start, cited.end))
    names = [(name, e.id) for e in wanted for name in (e.name, *e.aliases)]
    # Longer names come first, and others' too, so that a "drive motor" is not also a "motor".
    words = {word for name, _ in names for word in name.casefold().split()}
    names += [(e.name, "") for e in nameable if _extends(e, words) and e.id not in named]
    found: dict[str, list[Evidence]] = defaultdict(list)
    for name, id in sorted(names, key=lambda pair: -len(pair[0])):
        found[id] += _unclaimed(name, passages, taken)
    return tuple(
        replace(e, evidence=(*e.evidence, *found[id])) if found.get(id) else e
        for id, e in elements.items()
    )


def _extends(element: Element, words: set[str]) -> bool:
    own = element.name.casefold().split()
    return len(own) > 1 and not words.isdisjoint(own)


def _unclaimed(name: str, passages: Passages, taken: Spans) -> Iterator[Evidence]:
    for passage in passages.mentioning(max(name.split(), key=len, default=name)):
        for start, end in _mentions(name, passage):
            if not any(start < to and since < end for since, to in taken[passage.key]):
                taken[passage.key].append((start, end))
                yield Evidence(passage.key, start, end, CARRIED, 1.0)


def _mentions(name: str, passage: Requirement) -> Iterator[tuple[int, int]]:
    """An abbreviation keeps its capitals: "CAN" is a bus, and "can" is not."""
    words = r"[\s-]+".join(map(re.escape, name.split()))
    flags = re.NOFLAG if name.isupper() else re.IGNORECASE
    found = re.finditer(rf"(?<![\w-]){words}(?:e?s)?(?![\w-])", passage.text, flags)
    return (match.span() for match in found)
