"""A model under review, with what every kind of question needs to know of it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from reqloom.model import Actor, Block, Element, Record, Status, SystemModel
from reqloom.model.metamodel import SUPPORTING, references
from reqloom.model.tree import PartsTree
from reqloom.questions.question import Topic
from reqloom.text.names import Key, name_key

Thing = Block | Actor
Closed = Iterable[tuple[str, Sequence[str]]]
"""The questions whose answer was to change nothing: each one's topic, and what it was about."""


class Situation:
    def __init__(self, model: SystemModel, closed: Closed) -> None:
        self.model = model
        self.records: tuple[Record, ...] = (*model.elements, *model.relations)
        self.tree = PartsTree(model)
        self._closed: dict[tuple[str, Key], set[int]] = defaultdict(set)
        for number, (topic, about) in enumerate(closed):
            for name in about:
                self._closed[topic, name_key(name)].add(number)

    @cached_property
    def things(self) -> list[Thing]:
        """Those of the architecture, suggestions included."""
        return [e for e in self.model.elements if isinstance(e, Thing) and not _only_a_domain(e)]

    @cached_property
    def shown(self) -> list[Thing]:
        return [thing for thing in self.things if thing.status is not Status.SUGGESTED]

    def is_closed(self, topic: Topic, *about: Element | str) -> bool:
        """One answer has named them all, by any of their names."""
        answers = [
            {n for name in _names(each) for n in self._closed.get((topic, name_key(name)), ())}
            for each in (about if self._closed else ())
        ]
        return bool(answers and set.intersection(*answers))

    def resting_on(self, id: str) -> int:
        """How many records would change with it, itself included."""
        seen, waiting = {id}, [id]
        while waiting:
            fresh = [other for other in self._referring.get(waiting.pop(), ()) if other not in seen]
            seen.update(fresh)
            waiting += fresh
        return len(seen)

    def weight(self, record: Record, confidence: float | None = None) -> float:
        believed = record.confidence if confidence is None else confidence
        doubt = believed if record.status is Status.SUGGESTED else 1 - believed
        return doubt * self.resting_on(record.id)

    def neighbours(self, thing: Element) -> list[Thing]:
        """The things that its passages name, those that are seldom named elsewhere first."""
        shared = Counter(id for key in thing.requirements for id in self._named_in.get(key, ()))
        del shared[thing.id]
        ranked = sorted(shared, key=lambda id: -(shared[id] ** 2) / self._mentions[id])
        return [self._shown_by_id[id] for id in ranked]

    @cached_property
    def _shown_by_id(self) -> dict[str, Thing]:
        return {thing.id: thing for thing in self.shown}

    @cached_property
    def _mentions(self) -> dict[str, int]:
        return {thing.id: len(thing.requirements) for thing in self.shown}

    @cached_property
    def _named_in(self) -> dict[str, list[str]]:
        named = defaultdict(list)
        for thing in self.shown:
            for key in thing.requirements:
                named[key].append(thing.id)
        return named

    @cached_property
    def _referring(self) -> dict[str, list[str]]:
        referring = defaultdict(list)
        for record in self.records:
            for id in () if record.kind in SUPPORTING else references(record):
                referring[id].append(record.id)
        return referring


def _names(subject: Element | str) -> tuple[str, ...]:
    return (subject,) if isinstance(subject, str) else (subject.name, *subject.aliases)


def _only_a_domain(thing: Thing) -> bool:
    """Nothing but a problem diagram shows it."""
    unplaced = isinstance(thing, Block) and not thing.scope and not thing.views
    return unplaced and thing.domain is not None and thing.belief is None
