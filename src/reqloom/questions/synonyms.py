"""Groups of names that may mean one thing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations

from rapidfuzz.distance import DamerauLevenshtein

from reqloom.model import Element, Item, Status
from reqloom.questions.question import (
    Answer,
    Heading,
    Question,
    Request,
    Stage,
    Topic,
    closing,
    merging,
)
from reqloom.questions.situation import Situation
from reqloom.text.names import Key, name_key, without_ending

_THINGS = Heading(Stage.STRUCTURE, Topic.SYNONYMS, "Is any of these groups one thing?", False)
_ITEMS = Heading(Stage.REST, Topic.SYNONYMS, "Is any of these groups one item?", False)
_LIKELY = 0.2
_LARGEST_GROUP = 4
_COMMON = 25
"""A word that more names than this share says nothing about any two of them."""
_SPELT_OUT = 6
"""From this length, two words that differ by a letter are one word and its misspelling."""


def questions(situation: Situation) -> Iterator[Question]:
    yield from _groups(situation.things, _THINGS, situation)
    yield from _groups(situation.model.every(Item), _ITEMS, situation)


def _groups(
    elements: Sequence[Element], heading: Heading, situation: Situation
) -> Iterator[Question]:
    """Each group gathers round the name that is used most, which is the one that it keeps."""
    groups: dict[str, dict[str, float]] = defaultdict(dict)
    gathered: set[str] = set()
    for one, other, chance in _alike(tuple(name_key(element.name) for element in elements)):
        lesser, main = sorted((elements[one], elements[other]), key=_prominence)
        free = lesser.id not in groups and gathered.isdisjoint((lesser.id, main.id))
        room = len(groups.get(main.id, ())) + 1 < _LARGEST_GROUP
        if free and room and _may_be_one(lesser, main, situation):
            groups[main.id][lesser.id] = chance
            gathered.add(lesser.id)
    for id, chances in groups.items():
        yield _question(situation.model.by_id[id], chances, heading, situation)


def _question(
    main: Element, chances: dict[str, float], heading: Heading, situation: Situation
) -> Question:
    members = [situation.model.by_id[id] for id in chances]

    def apart(others: Sequence[Element]) -> list[Request]:
        return [closing(Topic.SYNONYMS, main.name, other.name) for other in others]

    singly = [
        Answer(f"Merge only {member.name}", (merging(member.id, main.id),)) for member in members
    ]
    return Question(
        id=f"synonyms:{main.id}",
        heading=heading,
        weight=sum(chance * situation.resting_on(id) for id, chance in chances.items()),
        text=" = ".join(element.name for element in (main, *members)),
        items=(main.id, *chances),
        yes=Answer(f"Merge into {main.name}", tuple(merging(id, main.id) for id in chances)),
        no=Answer("Keep apart", tuple(apart(members))),
        others=tuple(singly) if len(members) > 1 else (),
    )


def _prominence(element: Element) -> tuple[bool, bool, int]:
    return element.status is not Status.SUGGESTED, element.status.reviewed, len(element.evidence)


def _may_be_one(lesser: Element, main: Element, situation: Situation) -> bool:
    """Two names that a passage uses side by side are mostly two things."""
    together = set(lesser.requirements).intersection(main.requirements)
    return (
        main.status is not Status.SUGGESTED
        and lesser.kind is main.kind
        and len(together) <= max(1, len(lesser.requirements) // 2)
        and not situation.is_closed(Topic.SYNONYMS, lesser, main)
    )


@lru_cache(maxsize=4)
def _alike(names: tuple[Key, ...]) -> list[tuple[int, int, float]]:
    """Pairs of places in `names` with the chance that they mean the same, the likeliest first."""
    sharing: dict[str, list[int]] = defaultdict(list)
    for at, name in enumerate(names):
        for clue in dict.fromkeys((*(word[:3] for word in name), _initials(name))):
            sharing[clue].append(at)
        if len(name) == 1 and len(name[0]) > 3:
            sharing[name[0]].append(at)
    pairs = {
        p for places in sharing.values() if len(places) <= _COMMON for p in combinations(places, 2)
    }
    chances = {(a, b): _chance(names[a], names[b]) for a, b in sorted(pairs) if a != b}
    rivals: dict[int, int] = defaultdict(int)
    for pair in (pair for pair, chance in chances.items() if chance):
        rivals[min(pair, key=lambda at: len(names[at]))] += 1
    # A short name that fits many long ones is their kind, and none of them.
    shares = [
        (*pair, chance / rivals[min(pair, key=lambda at: len(names[at]))])
        for pair, chance in chances.items()
        if chance
    ]
    return sorted((each for each in shares if each[2] >= _LIKELY), key=lambda each: -each[2])


def _initials(name: Key) -> str:
    return "".join(word[0] for word in name) if len(name) > 1 else ""


def _chance(one: Key, other: Key) -> float:
    short, long = sorted((without_ending(one), without_ending(other)), key=len)
    if "".join(short) == "".join(long) or short == (_initials(max(one, other, key=len)),):
        return 0.7
    common = [word for word in short if any(_same_word(word, each) for each in long)]
    if len(short) == len(long) > 1 and all(map(_shortens, short, long)):
        return 0.5
    if any(map(_tells_apart, {*short, *long}.difference(common))):
        return 0.0
    if len(common) == len(long):
        return 0.7
    if len(common) == len(short):
        return 0.5 if _same_word(short[-1], long[-1]) else 0.0
    return (
        0.3 if len(common) > 1 and len(common) == len(long) - 1 and short[-1] != long[-1] else 0.0
    )


def _tells_apart(word: str) -> bool:
    return word.isdigit() or len(word) == 1 or word == "non"


def _shortens(one: str, other: str) -> bool:
    """As "in" does "input", or "O2" "oxygen"."""
    short, long = sorted((one, other), key=len)
    is_formula = len(short) == 2 and short[1].isdigit() and long.isalpha()
    return long.startswith(short[0] if is_formula else short) and (len(short) > 1 or short == long)


def _same_word(one: str, other: str) -> bool:
    near = min(len(one), len(other)) >= _SPELT_OUT and one[:2] == other[:2]
    return one == other or (near and DamerauLevenshtein.distance(one, other) == 1)
