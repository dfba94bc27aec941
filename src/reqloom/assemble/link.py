"""Gathers the mentions of each thing or item, and gives it the document's best name."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

from rapidfuzz.fuzz import ratio

from reqloom.assemble.mentions import Mention, Spot, roles_of, spot
from reqloom.model import ElementKind, Term
from reqloom.model.frames import IsSame, Reading, Sort
from reqloom.text.initials import abbreviates, is_abbreviation
from reqloom.text.names import Key, Synonyms, name_key, singular, singular_name, title_case
from reqloom.text.words import unshouted

_ALIKE = 75
_ARTICLE = re.compile(r"(?i)^(?:the|an?) ")
_RENAMING = re.compile(r"(?i)\b(?:called|named|known|referred|here(?:in)?after|henceforth|short)\b")


@dataclass(frozen=True, eq=False)
class Cluster:
    """The mentions of one thing or item."""

    key: Key
    mentions: tuple[Mention, ...]
    term: Term | None = None
    """Its entry in a glossary, or its abbreviation's."""
    echo: float = 0.0
    """The chance that it is only another name of a commoner one, to which it was not joined."""

    @property
    def kind(self) -> ElementKind | None:
        """What the user's glossary, or the document's filing, says that it is."""
        return self.term.kind if self.term else None

    @cached_property
    def name(self) -> str:
        """A defined name, or else the commonest way to write its key."""
        if self.term and self.term.kind:
            return title_case(self.term.name)
        if self.term:
            return title_case(singular_name(_ARTICLE.sub("", unshouted(self.term.name))))
        written = Counter(title_case(singular_name(m.words)) for m in self.mentions)
        return max(written, key=lambda name: (name_key(name) == self.key, written[name]))

    @cached_property
    def aliases(self) -> tuple[str, ...]:
        defined = self.term.synonyms if self.term else ()
        written = [*defined, *(singular_name(mention.words) for mention in self.mentions)]
        others = {name_key(name): name for name in reversed(written)}
        others.pop(name_key(self.name), None)
        return tuple(sorted(others.values()))

    @cached_property
    def keys(self) -> tuple[Key, ...]:
        """Of all its names, its own first."""
        return tuple(dict.fromkeys((self.key, *map(name_key, self.aliases))))

    @cached_property
    def roles(self) -> Counter[str]:
        return Counter(role for mention in self.mentions for role in mention.roles)

    @cached_property
    def sorts(self) -> Counter[Sort]:
        return Counter(mention.name.sort for mention in self.mentions)

    @cached_property
    def obliged(self) -> int:
        return sum(mention.obliged for mention in self.mentions)

    @property
    def is_thing(self) -> bool:
        """Most of its mentions look like a block or an actor."""
        return 2 * (self.sorts[Sort.THING] + self.sorts[Sort.ACTOR]) >= len(self.mentions)

    @property
    def is_actor(self) -> bool:
        return self.sorts[Sort.ACTOR] > self.sorts[Sort.THING] and self.is_thing

    def share(self, holds: Callable[[Mention], bool]) -> float:
        """Of its mentions."""
        return sum(map(holds, self.mentions)) / len(self.mentions)

    def joined(self, others: Iterable["Cluster"]) -> "Cluster":
        """It keeps its name."""
        more = tuple(mention for other in others for mention in other.mentions)
        return replace(self, mentions=self.mentions + more) if more else self


class Related:
    """Which names have a role each in one frame, and so are shown to be two things."""

    def __init__(self, clusters: Sequence[Cluster], readings: Sequence[Reading]) -> None:
        at = by_spot(clusters)
        self._counts = Counter[frozenset[Key]]()
        for frame in (f for r in readings for f in r.frames if not isinstance(f, IsSame)):
            cast = {at[spot(name)].key for _, name in roles_of(frame) if spot(name) in at}
            self._counts.update(map(frozenset, combinations(cast, 2)))

    def count(self, one: Cluster, other: Cluster) -> int:
        return self._counts[frozenset((one.key, other.key))]

    def are_two(self, one: Cluster, other: Cluster) -> bool:
        """Among very many mentions, a single frame that relates them is likely misread."""
        rarer = min(len(one.mentions), len(other.mentions))
        return self.count(one, other) > rarer // 8 or bool(one.kind and other.kind)


def link(
    mentions: Sequence[Mention], readings: Sequence[Reading], terms: Sequence[Term]
) -> list[Cluster]:
    """By their words, and by the other names that the document or a glossary defines."""
    synonyms = Synonyms(_united([*_initials(mentions), *_stated(readings), *terms]))
    same: dict[str, list[Mention]] = defaultdict(list)
    for mention in mentions:  # "set point" is "setpoint", and "CPU unit" is "CPU"
        key = synonyms.key(mention.words)
        is_doubled = key[-2:-1] == key[-1:] and key != mention.key
        same["".join(key[:-1] if is_doubled else key)].append(mention)
    return [_cluster(found, synonyms) for found in same.values()]


def by_spot(clusters: Iterable[Cluster]) -> dict[Spot, Cluster]:
    return {spot(mention.name): cluster for cluster in clusters for mention in cluster.mentions}


def _cluster(mentions: list[Mention], synonyms: Synonyms) -> Cluster:
    usual = Counter(mention.words for mention in mentions).most_common(1)[0][0]
    term = synonyms.term(usual)
    return Cluster(name_key(term.name if term else usual), tuple(mentions), term)


def _united(terms: Sequence[Term]) -> list[Term]:
    """An abbreviation that is spelt out in two ways that are much alike is one term."""
    found: list[Term] = []
    latest: dict[str, int] = {}
    for term in terms:
        short = singular(term.synonyms[0]) if len(term.synonyms) == 1 and not term.kind else None
        known = found[latest[short]] if short in latest else None
        if short and known and ratio(known.name.lower(), term.name.lower()) >= _ALIKE:
            found[latest[short]] = Term(known.name, (*known.synonyms, term.name))
        else:
            latest |= {short: len(found)} if short else {}
            found.append(term)
    return found


def _stated(readings: Sequence[Reading]) -> Iterator[Term]:
    """One wrong synonym would rename a thing everywhere, so the words must bear it out."""
    for reading in readings:
        for same in reading.every(IsSame):
            short, long = sorted((same.first.text, same.second.text), key=len)
            is_spelt = abbreviates(short, long) and short not in long.split()
            if same.holds and (is_spelt or _RENAMING.search(reading.text)):
                yield Term(long, (short,))


def _initials(mentions: Sequence[Mention]) -> Iterator[Term]:
    """An abbreviation that is never defined, where the name of only one thing fits it."""
    things = Counter(m.words for m in mentions if m.name.sort is not Sort.ITEM)
    spelled: dict[str, dict[Key, str]] = defaultdict(dict)
    for name in things:
        if len(key := name_key(name)) > 1 and not any(map(is_abbreviation, name.split())):
            spelled["".join(word[0] for word in key)].setdefault(key, name)
    for short in filter(is_abbreviation, things):
        names = list(spelled[short.lower()].values())
        if len(names) == 1 and (len(short) > 2 or names[0].istitle()):
            yield Term(names[0], (short,))
