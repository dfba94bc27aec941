"""Gathers aims into use cases: one for each goal or, in a large document, for each family."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from reqloom.assemble.entities import Entities, Entity
from reqloom.assemble.gist import gist
from reqloom.assemble.judges import SHOWN
from reqloom.assemble.naming import objects_of
from reqloom.assemble.use_cases.aims import Aim
from reqloom.text.names import Key, name_key, sentence_case
from reqloom.text.verbs import base_form

MOST_SINGLE = 20
"""So many goals can each be a use case of its own."""
MOST_COMMANDS = 8
"""And so many commands of one kind."""
FEWEST_MEMBERS = 3
LONGEST_TOPIC = 3

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Case:
    name: str
    aims: tuple[Aim, ...]
    members: tuple[str, ...] = ()
    """Of a family: the names of the goals that it stands for."""

    @property
    def boundary(self) -> Entity | None:
        return self.aims[0].boundary

    @property
    def belief(self) -> float:
        return max(aim.belief for aim in self.aims)

    @property
    def party(self) -> tuple[Entity | None, frozenset[Entity]]:
        return self.boundary, frozenset(actor for aim in self.aims for actor in aim.actors)

    @property
    def is_spelled_out(self) -> bool:
        """ "Lock or unlock GUI" needs no list."""
        return all(aim.core <= gist(self.name) for aim in self.aims)

    @cached_property
    def topics(self) -> dict[Key, str]:
        """Each short run of words in its objects, and how that is written."""
        runs = (
            " ".join(words[start : start + length])
            for words in map(str.split, _objects(self))
            for length in range(1, LONGEST_TOPIC + 1)
            for start in range(len(words) - length + 1)
        )
        return {name_key(run): run for run in runs}


def cases(aims: Sequence[Aim], tied: Collection[Aim], entities: Entities) -> list[Case]:
    """A goal that is tied to another, forbidden, doubtful or described in full is in no family."""
    same = _grouped(aims, lambda aim: (aim.gist, aim.boundary, aim.command))
    single = [Case(some[0].name, tuple(some)) for some in same]
    is_many = sum(case.belief >= SHOWN for case in single) > MOST_SINGLE
    found: list[Case] = []
    plain: list[Case] = []
    for case in single:
        is_apart = any(aim in tied or aim.is_forbidden or not aim.deed for aim in case.aims)
        is_free = case.aims[0].command or (is_many and case.belief >= SHOWN)
        (plain if is_free and not is_apart else found).append(case)
    kinds = Counter(case.aims[0].command for case in plain)
    for some in _grouped(plain, lambda case: (case.party, case.aims[0].command)):
        if not (kind := some[0].aims[0].command):
            found += _folded(some, entities)
        elif len(some) < FEWEST_MEMBERS or kinds[kind] <= MOST_COMMANDS:
            found += some
        else:
            receiver = f" to {some[0].boundary.name}" if some[0].boundary else ""
            found.append(_family(f"Send {kind}s{receiver}", some))
    return found


def _folded(single: Sequence[Case], entities: Entities) -> Iterator[Case]:
    """The families, and then the goals that are in none."""
    rest = list(single)
    while topic := _topic(rest, entities):
        members = [case for case in rest if topic in case.topics]
        rest = [case for case in rest if topic not in case.topics]
        yield _family(_family_name(members, members[0].topics[topic]), members)
    yield from rest


def _topic(some: Sequence[Case], entities: Entities) -> Key | None:
    """What the most of them act on. A thing or an item of the model counts double."""
    counts = Counter(topic for case in some for topic in case.topics)
    whole = Counter(name_key(name) for case in some for name in _objects(case))
    nouns = {key[-1] for key in whole}
    fewest = {key: 2 for key, count in whole.items() if count > 1}
    shared = (t for t, n in counts.items() if n >= fewest.get(t, FEWEST_MEMBERS) and t[-1] in nouns)

    def weight(topic: Key) -> tuple[int, int]:
        return counts[topic] * (1 + bool(entities.named(" ".join(topic)))), len(topic)

    return max(shared, key=weight, default=None)


def _objects(case: Case) -> list[str]:
    deed = case.aims[0].deed
    return [name.text for name in objects_of(deed)] if deed else []


def _family_name(members: Sequence[Case], topic: str) -> str:
    """ "Start or stop ventilation", where that is all that they say."""
    deeds = [deed for case in members if (deed := case.aims[0].deed)]
    *others, last = dict.fromkeys(base_form(deed.verb).lower() for deed in deeds)
    is_head = all(name_key(_objects(case)[0])[-1] == name_key(topic)[-1] for case in members)
    if not is_head or len(others) > 2:
        return f"Manage {topic}"
    return sentence_case(f"{', '.join(others)} or {last} {topic}" if others else f"{last} {topic}")


def _family(name: str, members: Sequence[Case]) -> Case:
    aims = tuple(aim for case in members for aim in case.aims)
    return Case(name, aims, tuple(case.name for case in members))


def _grouped(some: Iterable[T], by: Callable[[T], Hashable]) -> list[list[T]]:
    groups: dict[Hashable, list[T]] = defaultdict(list)
    for one in some:
        groups[by(one)].append(one)
    return list(groups.values())
