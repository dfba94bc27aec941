"""What a document is like as a whole: its length, its title, its headings and its glossary."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import filterfalse, pairwise, takewhile

from reqloom.assemble.link import Cluster
from reqloom.assemble.mentions import Mention, mentions_of
from reqloom.model import Role, Specification
from reqloom.model.frames import (
    Deed,
    Frame,
    HasField,
    HasPart,
    IsKind,
    Modality,
    Reading,
    Relate,
    Sort,
)
from reqloom.text.names import Key, name_key, without_ending

SHORT = 70
"""Sentences. So short a text has no room for a passing word, and says each thing once."""
_COVER = 12
"""Passages."""
_LONGEST_NAME = 6
_NUMBERING = re.compile(r"^[A-Z]{0,3}[\d.]+\s+")


@dataclass(frozen=True)
class Survey:
    specification: Specification
    readings: Sequence[Reading]

    @cached_property
    def mentions(self) -> list[Mention]:
        return mentions_of(self.readings, self.specification)

    @cached_property
    def _sentences(self) -> int:
        """Those that name something. A long document is long even if most of it is preamble."""
        return max(sum(bool(reading.names) for reading in self.readings), len(self.readings) // 2)

    @property
    def is_short(self) -> bool:
        return self._sentences <= SHORT

    @property
    def size(self) -> float:
        """0 for a short text, and 1 more each time that it is e times as long."""
        return math.log(max(self._sentences / SHORT, 1))

    @cached_property
    def describes_domain(self) -> bool:
        """It tells how the records of a business go together, more than what anything does."""
        frames = [frame for reading in self.readings for frame in reading.frames]
        records = sum(map(_is_about_records, frames))
        deeds = sum(isinstance(frame, Deed) for frame in frames)
        demands = sum(frame.modality is Modality.REQUIRED for frame in frames)
        is_prose = self.is_short or (self.size < 1 and not self._outline)
        is_told = is_prose and 2 * demands < len(frames)
        return is_told and records >= min(deeds + 1, 3) and 5 * records > deeds

    def position(self, mention: Mention) -> float:
        """From 0 at the start to 1 at the end."""
        return self.specification.position[mention.passage.key] / len(self.specification.passages)

    def in_title(self, cluster: Cluster) -> bool:
        return not self._title.isdisjoint(_keys(cluster))

    def on_cover(self, cluster: Cluster) -> float:
        """The share of its words that the title or the first lines have."""
        stems = map(without_ending, _keys(cluster))
        return max(sum(word in self._cover for word in key) / len(key) for key in stems)

    def as_specified(self, cluster: Cluster) -> int:
        """How often the text says that the requirements or the specification are its own."""
        return sum(self._specified[key] for key in _keys(cluster))

    def in_headings(self, cluster: Cluster) -> int:
        return max(self._headings[key] for key in _keys(cluster))

    def is_heading(self, cluster: Cluster) -> bool:
        return not self._whole_headings.isdisjoint(_keys(cluster))

    def headed_alike(self, things: Sequence[Cluster]) -> dict[Cluster, float]:
        """For each that is a heading: how many of the headings beside or below it are things."""
        named = {key: thing for thing in things for key in thing.keys}
        paths = dict.fromkeys(passage.place.headings for passage in self.specification.passages)
        below: dict[tuple[str, ...], dict[str, Cluster | None]] = defaultdict(dict)
        for path in paths:
            for depth, heading in enumerate(path):
                below[path[:depth]][heading] = named.get(name_key(unnumbered(heading)))
        shares: dict[Cluster, float] = defaultdict(float)
        for path, members in below.items():
            found = list(filter(None, members.values()))
            above = below[path[:-1]][path[-1]] if path else None
            for thing in filter(None, (above, *found)):
                shares[thing] = max(shares[thing], (len(found) - 1) / len(members))
        return shares

    def is_form(self, cluster: Cluster) -> bool:
        """It is a column's header, or a heading that comes again and again, as in a template."""
        return not self._forms.isdisjoint(_keys(cluster))

    def is_defined(self, cluster: Cluster) -> bool:
        return not self._glossary.isdisjoint(_keys(cluster))

    def occurrences(self, clusters: Sequence[Cluster]) -> dict[Cluster, int]:
        """Of their words, anywhere in the text or beside it, marked or not."""
        openings = {key[: at + 1] for c in clusters for key in _keys(c) for at in range(len(key))}
        found = Counter[Key]()
        for words in self._texts:
            for start in range(len(words)):
                runs = (words[start:end] for end in range(start + 1, len(words) + 1))
                found.update(takewhile(openings.__contains__, runs))
        return {cluster: sum(found[key] for key in _keys(cluster)) for cluster in clusters}

    @cached_property
    def _title(self) -> frozenset[Key]:
        """A file's name has its abbreviations in lower case."""
        title = self.specification.title
        return frozenset((*phrases(title), *phrases(title.upper())))

    @cached_property
    def _cover(self) -> frozenset[str]:
        """The first headings, and the lines at the start that are no sentences."""
        opening = self.specification.passages[:_COVER]
        lines = (p.text for p in opening if p.role is Role.DESCRIPTION and p.text[-1:] not in ".:")
        headings = (place.headings[-1] for place in self.specification.outline[:3])
        texts = (
            self.specification.title,
            " ".join(lines),
            *filterfalse(_NUMBERING.match, headings),
        )
        return frozenset(word for text in texts for word in name_key(text[:300]))

    @cached_property
    def _specified(self) -> Counter[Key]:
        found = Counter[Key]()
        for words in self._texts:
            for at, (word, following) in enumerate(pairwise(words)):
                if word in ("requirement", "specification") and following in ("for", "of"):
                    found.update({words[at + 2 : at + 3 + more] for more in range(_LONGEST_NAME)})
        return found

    @cached_property
    def _outline(self) -> list[str]:
        used = (h for passage in self.specification.passages for h in passage.place.headings)
        return [unnumbered(heading) for heading in dict.fromkeys(used)]

    @cached_property
    def _headings(self) -> Counter[Key]:
        return Counter(key for heading in self._outline for key in phrases(heading))

    @cached_property
    def _whole_headings(self) -> frozenset[Key]:
        return frozenset(map(name_key, self._outline))

    @cached_property
    def _forms(self) -> frozenset[Key]:
        passages = self.specification.passages
        paths = {passage.place.headings for passage in passages if passage.place.headings}
        used = Counter(unnumbered(path[-1]) for path in paths)
        used.update(header for passage in passages for header, _ in passage.attributes)
        return frozenset(name_key(words) for words, count in used.items() if count > 2)

    @cached_property
    def _glossary(self) -> frozenset[Key]:
        entries = (p for p in self.specification.passages if p.role is Role.DEFINITION)
        return frozenset(name_key(entry.text.partition(":")[0]) for entry in entries)

    @cached_property
    def _texts(self) -> list[Key]:
        """With the other columns, such as a rationale."""
        return [
            name_key(text)
            for p in self.specification.passages
            for text in (p.text, *(cell for _, cell in p.attributes if cell not in p.text))
        ]


def _is_about_records(frame: Frame) -> bool:
    """It tells what an item or a person is, has or goes with."""
    match frame:
        case Relate(source=one, target=other) | HasPart(whole=one, part=other):
            ends = [one, other]
        case IsKind(general=one) | HasField(owner=one):
            ends = [one]
        case _:
            ends = []
    return any(end.sort in (Sort.ITEM, Sort.ACTOR) for end in ends)


def unnumbered(heading: str) -> str:
    return _NUMBERING.sub("", heading)


def phrases(text: str) -> Iterator[Key]:
    """Each run of words in it that could be a name."""
    words = name_key(text)
    for start in range(len(words)):
        for end in range(start + 1, min(start + _LONGEST_NAME, len(words)) + 1):
            yield words[start:end]


def _keys(cluster: Cluster) -> list[Key]:
    defined = cluster.term.synonyms if cluster.term else ()
    return list(dict.fromkeys([cluster.key, *map(name_key, defined)]))
