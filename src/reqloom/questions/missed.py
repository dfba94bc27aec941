"""Things that the engine may have missed: names that end as those of the model's things do."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from reqloom.model import Block, ElementKind, Item, Mark, Specification
from reqloom.questions.question import (
    Answer,
    Heading,
    Question,
    Request,
    Stage,
    Topic,
    closing,
)
from reqloom.questions.situation import Situation
from reqloom.text.names import Key, name_key, singular, singular_name, title_case
from reqloom.text.words import is_participle, parts_of_speech

_HEADING = Heading(Stage.STRUCTURE, Topic.MISSED, "Is any of these a block that we missed?", False)
_NO_THINGS = (ElementKind.VALUE, ElementKind.STATE)
_TELLING = 0.2
_UNREAD = 0.4
"""Words that the reader took for nothing are less likely a thing than those of an item."""
_OFFERED = 20
"""Those that were declined count too, so that declining brings no worse ones."""
_LONGEST = 4
_CITED = 20
_RUN = re.compile(r"[^\W_]+(?:[ -][^\W_]+)*")
_FUNCTION_WORD = re.compile(
    r"an?|the|th[ai][st]|th[eo]se|each|every|any|all|no[rt]?|some|(an)?other|same|such|both|either"
    r"|its|their|his|her|one|two|three|of|for|[io]n(to)?|to|at|by|with(in|out)?|from|via|per|as"
    r"|than|then|and|or|but|if|when|while|whether|which|whose|is|are|be|been|was|were|has|have"
    r"|shall|should|must|may|might|can|will|would|does|do|between|through|after|before|given|s|\d.*"
    r"|because|over|under|during|until|unless|upon|about"
)


def questions(situation: Situation) -> Iterator[Question]:
    specification, heads = situation.model.specification, _heads(situation)
    known = {name_key(name) for t in situation.things for name in (t.name, *t.aliases)}
    items = {name_key(item.name): item for item in situation.model.every(Item)}
    phrases = _Phrases.of(specification).ending_in(heads)
    offers = [
        *(_of_item(i, heads[k[-1]]) for k, i in items.items() if k[-1] in heads and k not in known),
        *(
            _of_phrase(marks, heads[key[-1]], specification)
            for key, marks in phrases.items()
            if key not in known and key not in items and not _qualifies(key, known)
        ),
    ]
    offers.sort(key=lambda question: -question.weight)
    offered = offers[: max(_OFFERED, len(situation.shown) // 2)]
    return (q for q in offered if not situation.is_closed(Topic.MISSED, q.text))


def _heads(situation: Situation) -> dict[str, float]:
    """Each last word of a block's name, with the share of its uses that are for a thing."""
    things: dict[str, float] = defaultdict(float)
    for thing in situation.things:
        if isinstance(thing, Block):
            things[name_key(thing.name)[-1]] += thing.confidence
    others = Counter(name_key(e.name)[-1] for e in situation.model.of_kind(*_NO_THINGS))
    shares = {head: sure / (sure + others[head] + 1) for head, sure in things.items()}
    return {head: share for head, share in shares.items() if share >= _TELLING}


def _qualifies(name: Key, known: set[Key]) -> bool:
    """A known name after a verb, as in "check system memory", is no new one."""
    return name[1:] in known and "VERB" in parts_of_speech(name[0])


def _of_item(item: Item, chance: float) -> Question:
    request = {"retype": {"id": item.id}, "to": "block"}
    weight = chance * math.sqrt(len(item.requirements))
    return _offer(item.name, "Read as an item", request, weight, items=(item.id,))


def _of_phrase(marks: Sequence[Mark], chance: float, specification: Specification) -> Question:
    first = marks[0]
    text = specification.by_key[first.requirement].text
    name = title_case(singular_name(text[first.start : first.end]))
    quote = {"key": first.requirement, "text": text, "start": first.start, "end": first.end}
    request = {"add": "block", "name": name, "evidence": quote}
    times = f"Named {len(marks)} times" if len(marks) > 1 else "Named once"
    weight = _UNREAD * chance * math.sqrt(len(marks))
    return _offer(name, times, request, weight, marks=tuple(marks[:_CITED]))


def _offer(
    name: str,
    detail: str,
    request: Request,
    weight: float,
    items: tuple[str, ...] = (),
    marks: tuple[Mark, ...] = (),
) -> Question:
    return Question(
        id=f"missed:{name}",
        heading=_HEADING,
        weight=weight,
        text=name,
        detail=detail,
        items=items,
        marks=marks,
        yes=Answer("Make it a block", (request,)),
        no=Answer("Not a block", (closing(Topic.MISSED, name),)),
    )


class _Phrases:
    """A document's compound nouns, by their last word."""

    @staticmethod
    def of(specification: Specification) -> "_Phrases":
        return _phrases(tuple((passage.key, passage.text) for passage in specification.passages))

    def __init__(self, texts: Sequence[tuple[str, str]]) -> None:
        self._by_head: dict[str, dict[Key, list[Mark]]] = defaultdict(lambda: defaultdict(list))
        for key, text in texts:
            for start, end in _compounds(text):
                name = name_key(text[start:end])
                self._by_head[name[-1]][name].append(Mark(key, start, end))

    def ending_in(self, heads: Iterable[str]) -> Mapping[Key, Sequence[Mark]]:
        return {k: v for head in sorted(heads) for k, v in self._by_head.get(head, {}).items()}


_phrases = lru_cache(maxsize=1)(_Phrases)


def _compounds(text: str) -> Iterator[tuple[int, int]]:
    """Runs of two or more words that can be nouns or adjectives."""
    for run in _RUN.finditer(text):
        words: list[re.Match[str]] = []
        for word in (*re.finditer(r"\S+", run[0]), None):
            names = word is not None and _can_name(word[0])
            if word and names and not (words and _is_inflected(words[-1][0])):
                words.append(word)
                continue
            if 1 < len(words) <= _LONGEST:
                yield run.start() + words[0].start(), run.start() + words[-1].end()
            words = [word] if word and names else []


def _is_inflected(word: str) -> bool:
    """A plural ends a compound, and a verb such as "holds" is no part of one."""
    return singular(word) != word


@lru_cache(maxsize=1 << 15)
def _can_name(word: str) -> bool:
    uses = parts_of_speech(word)
    nominal = not uses or not uses.isdisjoint(("NOUN", "PROPN", "ADJ"))
    return nominal and not is_participle(word) and not _FUNCTION_WORD.fullmatch(word.lower())
