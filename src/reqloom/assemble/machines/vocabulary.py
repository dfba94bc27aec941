"""The states that a document names, each under one key however it is spelt."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from reqloom.assemble.machines.spotting import TOPIC
from reqloom.assemble.survey import phrases, unnumbered
from reqloom.assemble.work import Work
from reqloom.model import Term
from reqloom.model.frames import HasState, IsSame, Name, Reading, Sort
from reqloom.text.initials import abbreviates
from reqloom.text.names import Key, Synonyms, name_key, title_case
from reqloom.text.phrases import is_function_word
from reqloom.text.terms import defined_terms

KINDS = r"(?:sub-?)?(?:mode|state|phase|status)"
_KIND = re.compile(rf"(?i)[ _-]{KINDS}s?\b|^{KINDS} ")
_HEADING = re.compile(
    r"(?i)[\d.\s]*(?:the )?(?P<name>[\w&-]+(?: [\w&-]+){0,3}) (?:mode|state|phase)(?: \(\w+\))?"
)
_OPPOSED = re.compile(r"(?i)(?:in|un|non|not)\b")
_WORD = re.compile(r"[^\W_][\w-]*")
_LONGEST = 5
"""Words."""


@dataclass(frozen=True, slots=True)
class Mention:
    key: str
    name: Name


class Vocabulary:
    def __init__(self, work: Work) -> None:
        self._work = work
        self._synonyms = Synonyms(
            [*defined_terms(work.specification), *_stated_names(work), *_initialled(work)]
        )
        self._spellings: dict[str, Counter[str]] = defaultdict(Counter)
        self._called: dict[str, Counter[str]] = defaultdict(Counter)
        for reading, said in work.every(HasState):
            key, words = self.key(said.state.text), bare(said.state.text)
            self._spellings[key][words] += 1
            text = reading.text.lower()
            self._called[key].update(k for k in ("mode", "phase") if f"{words.lower()} {k}" in text)
        things = (n for r in work.readings for n in r.names if n.sort in (Sort.THING, Sort.ACTOR))
        self._as_thing = Counter(self.key(name.text) for name in things)
        self._sections = self._called_by_heading() | self._under_topic()
        for name in self._sections.values():
            self._spellings[self.key(name)][name] += 1

    def key(self, words: str) -> str:
        """One for "Fail-Safe" and FAIL_SAFE, and one for "expiratory phase" and "expiration"."""
        term = self._synonyms.term(bare(words))
        return re.sub("ory$", "ion", "".join(name_key(bare(term.name if term else words))))

    def mention(self, name: Name) -> Mention:
        return Mention(self.key(name.text), name)

    def is_mostly_state(self, key: str) -> bool:
        return self._spellings[key].total() >= self._as_thing[key]

    def are_peers(self, one: str, other: str) -> bool:
        """A phase runs within a mode, and is no alternative to one."""
        kinds = {kind for key in (one, other) for kind, _ in self._called[key].most_common(1)}
        return len(kinds) < 2

    def is_variant(self, key: str) -> bool:
        """Its words hold those of a state that is named far more often, or lie within them."""
        own = self._spellings[key].total()
        return any(self._spellings[other].total() >= 2 * own for other in self._kindred[key])

    @cached_property
    def _kindred(self) -> dict[str, set[str]]:
        kindred: dict[str, set[str]] = defaultdict(set)
        known = {key: next(iter(counts)) for key, counts in self._spellings.items() if counts}
        for key, words in (pair for pair in known.items() if not _OPPOSED.match(pair[1])):
            for inner in {"".join(run) for run in phrases(words)} & known.keys() - {key}:
                kindred[key].add(inner)
                kindred[inner].add(key)
        return kindred

    def spellings(self, key: str) -> list[str]:
        """The commonest first."""
        distinct: dict[Key, str] = {}
        for words, _ in self._spellings[key].most_common():
            distinct.setdefault(name_key(words), title_case(words))
        return list(distinct.values()) or [title_case(key)]

    def section(self, reading: Reading) -> Mention | None:
        """The mode that the nearest heading names. The reading stands as its evidence."""
        headings = reversed(self._work.passage(reading).place.headings)
        name = next(filter(None, map(self._sections.get, headings)), None)
        return self.mention(Name(Sort.STATE, name, reading.evidence)) if name else None

    def unmarked(self, reading: Reading) -> Iterator[Mention]:
        """Where a sentence has the words of a known state, and they were not read as one."""
        words, at = list(_WORD.finditer(reading.text)), reading.evidence.start
        taken = [name.evidence for name in reading.names if name.sort is Sort.STATE]
        for first in range(len(words)):
            for last in reversed(words[first : first + _LONGEST]):
                start, end = words[first].start(), last.end()
                text = reading.text[start:end]
                is_free = not any(e.start < at + end and at + start < e.end for e in taken)
                if is_free and text == bare(text) and self._is_known(text):
                    taken.append(replace(reading.evidence, start=at + start, end=at + end))
                    yield self.mention(Name(Sort.STATE, text, taken[-1]))

    def _called_by_heading(self) -> dict[str, str]:
        """Alone, "Operating Mode" is a topic and no mode."""
        found = ((h, _HEADING.fullmatch(h)) for path in _paths(self._work) for h in path)
        headed = {
            h: said["name"] for h, said in found if said and not self._is_phrase(said["name"])
        }
        known = {h: name for h, name in headed.items() if self.key(name) in self._spellings}
        return headed if len(headed) > 2 else known

    def _under_topic(self) -> dict[str, str]:
        """The headings under one such as "Operating modes" that the text also has as states."""
        pairs = (pair for path in _paths(self._work) for pair in pairwise(path))
        titles = {inner: bare(unnumbered(inner)) for outer, inner in pairs if TOPIC.search(outer)}
        return {h: name for h, name in titles.items() if self.key(name) in self._spellings}

    def _is_phrase(self, words: str) -> bool:
        """Such as "Leave shunting", of a heading about the mode "shunting"."""
        rest = words.partition(" ")[2]
        is_about = rest.islower() and self.key(rest) in self._spellings
        is_joined = any(map(is_function_word, words.split()))
        return self.key(words) not in self._spellings and (is_about or is_joined)

    def _is_known(self, text: str) -> bool:
        has_article = re.search(r"(?i)^(?:the|an?|its) | (?:the|an?|its)$|[,;:.]", text)
        return not has_article and self.key(text) in self._spellings


def bare(words: str) -> str:
    return _KIND.sub("", words).strip("`*\"'“”‘’ ") or words


def _stated_names(work: Work) -> Iterator[Term]:
    """Two words that are each in common use are two states, whatever one sentence says."""
    uses = Counter(bare(said.state.text).lower() for _, said in work.every(HasState))
    for _, said in work.every(IsSame):
        if Sort.STATE in (said.first.sort, said.second.sort):
            short, long = sorted((bare(said.first.text), bare(said.second.text)), key=len)
            if abbreviates(short, long) or min(uses[short.lower()], uses[long.lower()]) < 3:
                yield Term(long, (short,))


def _initialled(work: Work) -> Iterator[Term]:
    """Of two states, PCV is Pressure Controlled Ventilation."""
    names = dict.fromkeys(bare(said.state.text) for _, said in work.every(HasState))
    for name in names:
        initials = "".join(word[0] for word in name.split()).upper()
        if len(initials) > 1 and initials in names:
            yield Term(initials, (name,))


def _paths(work: Work) -> list[tuple[str, ...]]:
    return list(dict.fromkeys(passage.place.headings for passage in work.specification.passages))
