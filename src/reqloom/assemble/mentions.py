"""Each place where the text names a thing or an item, with what the sentence does with it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import cache, cached_property
from itertools import product

from reqloom.model import Requirement, Specification
from reqloom.model.frames import Frame, Name, Reading, Said, Sort
from reqloom.text.initials import abbreviates, is_abbreviation
from reqloom.text.names import Key, name_key, singular
from reqloom.text.words import can_be_adjective, unshouted

Spot = tuple[str, int, int]

_NAMED = (Sort.THING, Sort.ACTOR, Sort.ITEM)
_MODAL = re.compile(r"\s*(?:\([^()]{1,30}\)\s*)?(?:shall|must|should|will)\b", re.IGNORECASE)
_STRAY = re.compile(r"[\"“”`\[\]•\ue000-\uf8ff]")
_BROKEN = re.compile(r"(?<=[a-z])- (?=[a-z])")
_JOINED = re.compile(r"-?(?:,|,? (?:and|or|and/or))? |/")
_WORD_BEFORE = re.compile(r"(\w+)\W{1,2}$")
_POINTING = re.compile(
    r"(?:^.*(?<!\w)(?:specified|given|selected|requested|respective|particular|appropriate|same|such"
    r"|corresponding|said|aforementioned|entire|own|relevant|applicable)"
    r"|^(?:following|preceding|above|certain|various|necessary|further)) "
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

    @property
    def is_one_of_many(self) -> bool:
        return self.determiner in ("a", "an", "each", "any") or singular(self.words) != self.words

    @property
    def is_listed(self) -> bool:
        return self.determiner in ("and", "or") or self.name.text in self.passage.items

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
    return _completed(_uncut([mention for mention in found if _is_named(mention)]))


def _bare(name: str) -> str:
    """Without quotes, bullets and a bracket's half, and without its own abbreviation."""
    name = _BROKEN.sub("", name)
    is_whole = name.count("(") == name.count(")")
    words = _STRAY.sub(" ", name if is_whole else re.sub("[()]", " ", name)).split()
    kept = (word for at, word in enumerate(words) if not _repeats(words, at))
    return _POINTING.sub("", unshouted(" ".join(kept)))


def _repeats(words: Sequence[str], at: int) -> bool:
    """It is the initials of the words beside it: "high frequency (HF) radio"."""
    word, rest = words[at].strip("()"), [*words[:at], *words[at + 1 :]]
    if not rest or not is_abbreviation(word):
        return False
    initials = "".join(part[0] for part in name_key(" ".join(rest)))
    is_aside = word != words[at] and abbreviates(word, " ".join(rest))
    return is_aside or (word.lower() in initials and (len(word) > 2 or word != words[at]))


def _uncut(mentions: Sequence[Mention]) -> list[Mention]:
    """What is mostly a piece of one name in capitals, which is also marked whole, is that name."""
    wholes = {mention.name.text for mention in mentions if mention.capitalised}
    counts = Counter(mention.key for mention in mentions)
    within = [(m, next((name for name in _around(m) if name in wholes), "")) for m in mentions]
    cuts = Counter((mention.key, whole) for mention, whole in within if whole)
    return [
        replace(m, words=_bare(whole)) if 2 * cuts[m.key, whole] > counts[m.key] else m
        for m, whole in within
    ]


def _around(mention: Mention) -> list[str]:
    """It with up to three more words at either side, the longest first."""
    _, start, end = spot(mention.name)
    before = mention.passage.text[max(start - 60, 0) : start].split(" ")
    after = mention.passage.text[end : end + 60].split(" ")
    runs = (
        " ".join(before[-1 - left :]) + mention.name.text + " ".join(after[: 1 + right])
        for left, right in product(range(4), repeat=2)
        if left or right
    )
    found = {run.rstrip(".,;:") for run in runs} - {mention.name.text}
    return sorted(found, key=lambda run: (-len(run), run))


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
