"""The states that a document names, each under one key however it is spelt."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from reqloom.assemble.work import Work
from reqloom.model import Term
from reqloom.model.frames import HasState, IsSame, Name, Reading, Sort
from reqloom.text.names import Key, Synonyms, name_key, title_case
from reqloom.text.terms import defined_terms

KINDS = r"(?:sub-?)?(?:mode|state|phase|status)"
_KIND = re.compile(rf"(?i)[ _-]{KINDS}s?\b|^{KINDS} ")
_HEADING = re.compile(rf"(?i)[\d.\s]*(?:the )?(?P<name>[\w /&-]+) {KINDS}(?: \(\w+\))?")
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
        for _, said in work.every(HasState):
            self._spellings[self.key(said.state.text)][bare(said.state.text)] += 1
        things = (n for r in work.readings for n in r.names if n.sort in (Sort.THING, Sort.ACTOR))
        self._as_thing = Counter(self.key(name.text) for name in things)
        headed = {h: found["name"] for h in _headings(work) if (found := _HEADING.fullmatch(h))}
        self._sections = {
            heading: name
            for heading, name in headed.items()
            # Alone, "Operating Mode" is a topic and no mode.
            if len(headed) > 2 or self.key(name) in self._spellings
        }
        for name in self._sections.values():
            self._spellings[self.key(name)][name] += 1

    def key(self, words: str) -> str:
        """ "Fail-Safe", "failsafe mode" and FAIL_SAFE have the same."""
        term = self._synonyms.term(bare(words))
        return "".join(name_key(bare(term.name if term else words)))

    def mention(self, name: Name) -> Mention:
        return Mention(self.key(name.text), name)

    def is_mostly_state(self, key: str) -> bool:
        return self._spellings[key].total() >= self._as_thing[key]

    def spellings(self, key: str) -> list[str]:
        """The commonest first."""
        distinct: dict[Key, str] = {}
        for words, _ in self._spellings[key].most_common():
            distinct.setdefault(name_key(words), title_case(words))
        return list(distinct.values())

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

    def _is_known(self, text: str) -> bool:
        has_article = re.search(r"(?i)^(?:the|an?|its) | (?:the|an?|its)$|[,;:.]", text)
        return not has_article and self.key(text) in self._spellings


def bare(words: str) -> str:
    return _KIND.sub("", words).strip("`*\"'“”‘’ ") or words


def _stated_names(work: Work) -> Iterator[Term]:
    for _, said in work.every(IsSame):
        if Sort.STATE in (said.first.sort, said.second.sort):
            short, long = sorted((bare(said.first.text), bare(said.second.text)), key=len)
            yield Term(long, (short,))


def _initialled(work: Work) -> Iterator[Term]:
    """Of two states, PCV is Pressure Controlled Ventilation."""
    names = dict.fromkeys(bare(said.state.text) for _, said in work.every(HasState))
    for name in names:
        initials = "".join(word[0] for word in name.split()).upper()
        if len(initials) > 1 and initials in names:
            yield Term(initials, (name,))


def _headings(work: Work) -> list[str]:
    passages = work.specification.passages
    return list(dict.fromkeys(heading for p in passages for heading in p.place.headings))
