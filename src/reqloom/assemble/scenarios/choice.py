"""Which scenarios are worth a diagram."""

import math
from collections import Counter
from collections.abc import Sequence

from reqloom.assemble.entities import Entity
from reqloom.assemble.scenarios.exchanges import Story
from reqloom.assemble.scenarios.messages import shown_by

MOST = 12
"""Scenarios that a design review has time for."""


def is_exchange(story: Story) -> bool:
    """More than one deed happens in it, and not all within one block."""
    messages = [message for message in shown_by(story.exchanges).values() if message.deed.holds]
    is_between = not all(message.is_inner for message in messages)
    return is_between and len({message.deed.cue for message in messages}) > 1


def is_reaction(story: Story) -> bool:
    """It opens with a stimulus, and more comes of that than one deed of its receiver."""
    messages = set(shown_by(story.exchanges).values())
    ways = {(message.source, message.target) for message in messages if not message.is_inner}
    first = story.exchanges[0]
    if first.deed.within:
        return len(messages) + len(ways) > 3 + first.is_inner and is_exchange(story)
    is_stimulus = first.is_stated or first.source.is_outside
    return is_stimulus and len(ways) > 1 and is_exchange(story)


def best(stories: Sequence[Story]) -> list[Story]:
    """In the order of the text. Of those that look alike, each counts for less than the last."""
    alike, worth = Counter[frozenset[Entity]](), {}
    for story in sorted(stories, key=_merit, reverse=True):
        cast = frozenset(end for e in story.exchanges for end in (e.source, e.target))
        alike[cast] += 1
        worth[story] = _merit(story) / math.sqrt(alike[cast])
    chosen = set(sorted(worth, key=worth.__getitem__, reverse=True)[:MOST])
    return [story for story in stories if story in chosen]


def _merit(story: Story) -> float:
    """More for each way that a message surely takes, for a start outside, and for its length."""
    first = story.exchanges[0]
    reached, ways = {first.source}, {}
    for exchange in story.exchanges:
        if exchange.source in reached or exchange.source.is_outside:
            ways[exchange.source, exchange.target] = exchange.deed.evidence.confidence
        reached.add(exchange.target)
    return sum(ways.values()) + first.source.is_outside + math.log(len(story.exchanges))
