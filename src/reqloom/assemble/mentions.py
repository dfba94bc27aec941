"""Each place where the text names a thing or an item, with what the sentence does with it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import cache, cached_property

from reqloom.model import Requirement, Specification
from reqloom.model.frames import Frame, Name, Reading, Said, Sort
from reqloom.text.names import Key, name_key, singular
from reqloom.text.words import can_be_adjective, unshouted

Spot = tuple[str, int, int]

_NAMED = (Sort.THING, Sort.ACTOR, Sort.ITEM)
_MODAL = re.compile(r"\s*(?:\([^()]{1,30}\)\s*)?(?:shall|must|should|will)\b", re.IGNORECASE)
_JOINED = re.compile(r"-?(?:,|,? (?:and|or|and/or))? |/")
_WORD_BEFORE = re.compile(r"(\w+)\W{1,2}$")
_POINTING = re.compile(
    r"^.*(?<![\w-])(?:specified|given|selected|requested|respective|particular|appropriate|same|such"
    r"|corresponding|said|aforementioned|entire|own|relevant|applicable) "
)
"""Words that, like an article, say which one is meant, and not what kind it is."""


@dataclass(frozen=True)
class Mention:
    name: Name
    words: str
    """The name, with the noun that it shares with the rest of a list."""
    passage: Requirement
    parts: tuple[tuple[str, Frame], ...] = ()
    """Each role that it has, such as "Transfer.sources", with the frame in which it has it."""

    @cached_property
    def roles(self) -> frozenset[str]:
        return frozenset(role for role, _ in self.parts)

    @cached_property
    def key(self) -> Key:
        return name_key(self.words)

    @cached_property
    def determiner(self) -> str:
        """The word before it, in lower case."""
        start = self.name.evidence.start
        found = _WORD_BEFORE.search(self.passage.text[max(start - 20, 0) : start])
        return found[1].lower() if found else ""

    @property
    def is_denied(self) -> bool:
        return any(not frame.holds for _, frame in self.parts)

    @cached_property
    def is_label(self) -> bool:
        """It opens its passage as the name of a field does: "Primary actor: Nurse"."""
        _, start, end = spot(self.name)
        return start == 0 and self.passage.text[end : end + 1] in ("", ":")

    @cached_property
    def obliged(self) -> bool:
        """It is the subject of "shall"."""
        return bool(_MODAL.match(self.passage.text, self.name.evidence.end))

    @cached_property
    def capitalised(self) -> bool:
        """By choice, not because it starts the sentence."""
        return not self.name.text[0 if self.determiner else 1 :].islower()


def spot(name: Name) -> Spot:
    return name.evidence.requirement, name.evidence.start, name.evidence.end


def mentions_of(readings: Sequence[Reading], specification: Specification) -> list[Mention]:
    """In reading order. A property counts where it is sent, since it is then an item."""
    names: dict[Spot, Name] = {}
    parts: dict[Spot, list[tuple[str, Frame]]] = defaultdict(list)
    for reading in readings:
        names.update((spot(name), name) for name in reading.names)
        for frame in reading.frames:
            for role, name in roles_of(frame):
                names.setdefault(spot(name), name)
                parts[spot(name)].append((role, frame))
    found = (
        Mention(name, _bare(name.text), specification.by_key[at[0]], tuple(parts[at]))
        for at, name in names.items()
    )
    return _completed([mention for mention in found if _is_named(mention)])


def _bare(name: str) -> str:
    is_whole = name.count("(") == name.count(")")
    return _POINTING.sub("", unshouted(name if is_whole else re.sub("[()]", " ", name)))


def _is_named(mention: Mention) -> bool:
    is_sent = mention.name.sort is Sort.PROPERTY and "Transfer.items" in mention.roles
    return (is_sent or mention.name.sort in _NAMED) and any(map(str.isalpha, mention.words))


def roles_of(frame: Said) -> Iterator[tuple[str, Name]]:
    kind: type = type(frame)
    for role, field in _named_fields(kind):
        held = getattr(frame, field)
        yield from ((role, name) for name in (held if isinstance(held, tuple) else (held,)) if name)


@cache
def _named_fields(kind: type) -> list[tuple[str, str]]:
    holding = (Name, Name | None, tuple[Name, ...])
    return [(f"{kind.__name__}.{f.name}", f.name) for f in fields(kind) if f.type in holding]


def _completed(mentions: list[Mention]) -> list[Mention]:
    """ "Main and tail rotors" names the main rotor. Read from the back, for longer lists."""
    written = Counter(mention.key for mention in mentions)
    done = mentions[::-1]
    for at in range(1, len(done)):
        mention, following = done[at], done[at - 1]
        if _shares_noun(mention, following, written):
            done[at] = replace(mention, words=f"{mention.words} {following.words.split()[-1]}")
    return done[::-1]


def _shares_noun(first: Mention, second: Mention, written: Counter[Key]) -> bool:
    gap = (first.name.evidence.end, second.name.evidence.start)
    *modifiers, noun = second.words.split()
    if first.passage is not second.passage or not modifiers or gap[0] > gap[1]:
        return False
    if not _JOINED.fullmatch(first.passage.text, *gap) or first.key[-1] == second.key[-1]:
        return False
    if written[(*first.key, *name_key(noun))]:
        return True
    is_bare = len(first.words.split()) <= len(modifiers) and singular(first.words) == first.words
    in_plural = singular(noun) != noun and written[first.key] < 3
    return is_bare and (in_plural or can_be_adjective(first.words))
