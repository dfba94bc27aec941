"""Gathers the mentions of each thing or item."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from reqloom.model import Term
from reqloom.model.frames import IsSame, Name, Reading, Sort
from reqloom.text.names import Key, Synonyms, name_key, singular_name, title_case

_LINKED = (Sort.THING, Sort.ACTOR, Sort.ITEM)


@dataclass(frozen=True)
class Cluster:
    name: str
    aliases: tuple[str, ...]
    mentions: tuple[Name, ...]


def link(readings: Sequence[Reading], terms: Sequence[Term]) -> list[Cluster]:
    pairs = ((s.first.text, s.second.text) for reading in readings for s in reading.every(IsSame))
    stated = (Term(max(pair, key=len), (min(pair, key=len),)) for pair in pairs)
    synonyms = Synonyms([*stated, *terms])
    mentions: dict[Key, list[Name]] = defaultdict(list)
    for reading in readings:
        for name in reading.names:
            if name.sort in _LINKED:
                mentions[synonyms.key(name.text)].append(name)
    return [_cluster(same, synonyms) for same in mentions.values()]


def _cluster(mentions: list[Name], synonyms: Synonyms) -> Cluster:
    term = synonyms.term(mentions[0].text)
    name = title_case(singular_name(term.name if term else mentions[0].text))
    written = {name_key(mention.text): mention.text for mention in reversed(mentions)}
    aliases = sorted(text for key, text in written.items() if key != name_key(name))
    return Cluster(name, tuple(aliases), tuple(mentions))
