"""Where a sentence names a state of the model, and whose it is."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from reqloom.model import Element, Graph, State
from reqloom.model.metamodel import home
from reqloom.text.names import name_key

_WORD = re.compile(r"[^\W_]+")
_LONGEST = 5
_PLACES = re.compile(
    r"(?i)\b(?:in|into|to|from|through|via|by|is|are|be|been|being|both|and|n?or|not|never|enter\w*"
    r"|reach\w*|becom\w+|remains?|stays?|visit\w*|before|after|during|while)"
    r" (?:the |its |an? )?\W?$"
)
_CALLED = re.compile(r"(?i)\W? (?:mode|state|phase)")
_CLAUSE = re.compile(r"(?i)\b(?:while|whilst|when(?:ever)?|if|unless|as long as|until|with)\b|,")


@dataclass(frozen=True, slots=True)
class Named:
    start: int
    end: int
    states: tuple[str, ...]
    """Several where several things are said to be in a state of that name."""
    machines: tuple[str, ...]


class States:
    def __init__(self, graph: Graph) -> None:
        self._named: dict[str, dict[str, Element]] = defaultdict(dict)
        for state in graph.every(State):
            machine = graph.by_id[home(state, graph.by_id) or state.id]
            for name in (state.name, *state.aliases):
                self._named["".join(name_key(name))][state.id] = machine

    def of_heading(self, heading: str) -> str:
        """The mode that a section is about, if any."""
        found = (heading[a:b] for a, b, _ in self._spans(heading) if _CALLED.match(heading, b))
        return next(found, "")

    def named_in(self, text: str) -> list[Named]:
        found: list[Named] = []
        for start, end, candidates in self._spans(text):
            is_placed = _PLACES.search(text, 0, start) or _CALLED.match(text, end)
            is_name = text[start].isupper()
            if (is_placed or is_name) and not self._is_in_a_name(text, start, end):
                since = found[-1].end if found else 0
                meant = self._meant(text, since, start, end, candidates, found)
                if meant:
                    machines = tuple(candidates[id].id for id in meant)
                    found.append(Named(start, end, meant, machines))
        return found

    def _spans(self, text: str) -> Iterator[tuple[int, int, dict[str, Element]]]:
        words, taken = list(_WORD.finditer(text)) if self._named else [], 0
        for at, first in enumerate(words):
            keys = [name_key(word[0]) for word in words[at : at + _LONGEST]]
            for count in range(len(keys), 0, -1) if first.start() >= taken else ():
                if states := self._named.get("".join(w for key in keys[:count] for w in key)):
                    taken = words[at + count - 1].end()
                    yield first.start(), taken, states
                    break

    @staticmethod
    def _is_in_a_name(text: str, start: int, end: int) -> bool:
        """The "open" of "the open button"."""
        is_modifier = text[start].islower() and re.search(r"(?i)\b(?:the|an?) $", text[:start])
        return bool(is_modifier and not _CALLED.match(text, end))

    def _meant(
        self,
        text: str,
        since: int,
        start: int,
        end: int,
        candidates: dict[str, Element],
        earlier: list[Named],
    ) -> tuple[str, ...]:
        """Of several states with one name: those whose owners stand before it in its clause."""
        if len(candidates) == 1:
            return tuple(candidates)
        clause = max([since, *(joint.end() for joint in _CLAUSE.finditer(text, 0, start))])
        for words in (text[clause:start], text[since:start]):
            if named := _owned_by(candidates, words):
                return named
        last = earlier[-1].machines if earlier else ()
        same = tuple(id for id, owner in candidates.items() if owner.id in last)
        return same or _owned_by(candidates, text[end:])


def _owned_by(candidates: dict[str, Element], words: str) -> tuple[str, ...]:
    said = set(name_key(words))
    shares = {
        id: max(len(said & {*key}) / len(key) for key in map(name_key, (o.name, *o.aliases)))
        for id, o in candidates.items()
    }
    best = max(shares.values())
    return tuple(id for id, share in shares.items() if share == best) if best >= 0.5 else ()
