"""What a key answers to each question that assembly put to its judges."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from reqloom.assemble.judges import Features, Question
from reqloom.lab.assembly.modes import limits_found, states_found
from reqloom.lab.metrics.keys import ArchitectureKey, Bound, Ends, Entry, Tie, named, translated
from reqloom.text.names import Key, name_key

_OPTIONAL = 0.4
"""The weight of what one good engineer would model and another would not."""
_AROUND_THE_SYSTEM = (Question.INSIDE, Question.FLOW)
_UNLISTED = 0.3
"""The weight of two names being two, where the key has only one of them."""


@dataclass(frozen=True)
class Asked:
    question: Question
    features: Features
    about: tuple[str, ...]


@dataclass(frozen=True)
class Lesson:
    features: Features
    answer: bool
    weight: float = 1.0


def lessons(
    question: Question, asked: Sequence[Asked], key: ArchitectureKey, shown: Sequence[str]
) -> list[Lesson]:
    """`shown` are the names of the model's blocks and actors, the system first."""
    own = [one for one in asked if one.question is question]
    if question in _AROUND_THE_SYSTEM and not _has_system(key, shown):
        return []
    match question:
        case Question.SYSTEM:
            return list(_system(own, key))
        case Question.SAME:
            return list(_same(own, key))
        case Question.THING:
            return list(_named(own, [thing for thing in key.things if thing.kind != "system"]))
        case Question.ITEM:
            return list(_named(own, key.items)) if key.items else []
        case Question.INSIDE:
            return list(_inside(own, key))
        case Question.WHOLE:
            return list(_wholes(own, key, shown))
        case Question.FLOW:
            return list(_flows(own, key, shown)) if key.flows else []
        case Question.STATE:
            return _listed(own, states_found([one.about for one in own], key), key, _OPTIONAL)
        case Question.LIMIT:
            return _listed(own, limits_found([one.about for one in own], key), key, 1.0)


def _listed(
    asked: Sequence[Asked],
    found: Iterable[Entry | Bound | None],
    key: ArchitectureKey,
    optional: float,
) -> list[Lesson]:
    pairs = zip(asked, found, strict=True) if key.is_complete else ()
    return [Lesson(one.features, bool(e), optional if e and e.optional else 1) for one, e in pairs]


def _has_system(key: ArchitectureKey, shown: Sequence[str]) -> bool:
    """Where another thing is taken for the system, all that rests on it is wrong."""
    return any(
        thing.kind == "system" and thing.likeness(name)
        for thing in key.things
        for name in shown[:1]
    )


def _system(asked: Sequence[Asked], key: ArchitectureKey) -> Iterator[Lesson]:
    """A name that is nearly the system's, and nothing else's, is neither right nor wrong."""
    for one in asked:
        entry = max(key.things, key=lambda thing: thing.likeness(one.about[0]))
        likeness = entry.likeness(one.about[0]) if entry.kind == "system" else 0
        if likeness == 1 or likeness < 0.8:
            yield Lesson(one.features, likeness == 1)


def _same(asked: Sequence[Asked], key: ArchitectureKey) -> Iterator[Lesson]:
    """A key lists most other names, but not all. Where it has neither name, it does not say."""
    known = _by_name((*key.items, *key.things))
    for one in asked:
        short, long = (known.get(name_key(name)) for name in one.about)
        if short or long:
            yield Lesson(one.features, short is long, 1.0 if short and long else _UNLISTED)


def _named(asked: Sequence[Asked], entries: Sequence[Entry]) -> Iterator[Lesson]:
    commonest = sorted(asked, key=lambda one: -one.features.get("mentions", 0))
    found = named([one.about[0] for one in commonest], entries)
    for one in asked:
        entry = found.get(one.about[0])
        is_loose = entry is not None and entry.likeness(one.about[0]) < 0.9
        yield Lesson(one.features, entry is not None, _weight(entry) * (0.5 if is_loose else 1))


def _inside(asked: Sequence[Asked], key: ArchitectureKey) -> Iterator[Lesson]:
    found = named([one.about[0] for one in asked], key.things)
    for one in asked:
        if (entry := found.get(one.about[0])) and entry.kind != "system":
            yield Lesson(one.features, entry.kind == "part", _weight(entry))


def _ends(
    asked: Sequence[Asked], key: ArchitectureKey, shown: Sequence[str]
) -> Iterator[tuple[Features, Ends]]:
    """Under the key's names, where it has both. Two names for one thing both stand for it."""
    known = {name: entry for name in shown for entry in named([name], key.things).values()}
    for one in asked:
        if one.about and all(name in known for name in one.about):
            ends = translated(one.about, known)
            yield from [(one.features, ends)] if ends[0] != ends[1] else ()


def _wholes(asked: Sequence[Asked], key: ArchitectureKey, shown: Sequence[str]) -> Iterator[Lesson]:
    """A whole that is not the nearest is neither right nor wrong."""
    parts = {(tie.source, tie.target): tie for tie in key.parts}
    for features, made in _ends(asked, key, shown):
        if made in parts or not key.contains(*made):
            yield Lesson(features, made in parts, _weight(parts.get(made)))


def _flows(asked: Sequence[Asked], key: ArchitectureKey, shown: Sequence[str]) -> Iterator[Lesson]:
    """What passes to a part passes to its whole, but not to each of its parts."""

    def is_at(wanted: str, made: str) -> bool:
        return wanted == made or key.contains(made, wanted)

    for features, (source, target) in _ends(asked, key, shown):
        ties = [t for t in key.flows if is_at(t.source, source) and is_at(t.target, target)]
        yield Lesson(features, bool(ties), max(map(_weight, ties), default=1))


def _by_name(entries: Sequence[Entry]) -> dict[Key, Entry]:
    return {name_key(name): entry for entry in entries for name in (*entry.aliases, entry.name)}


def _weight(entry: Entry | Tie | None) -> float:
    return _OPTIONAL if entry and entry.optional else 1.0
