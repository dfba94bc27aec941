"""Reads one sentence as moves between states.

It follows cue words rather than syntax, because names such as "Off" and "Lowering" break syntax.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import pairwise

from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.predication import Predication, Sentence
from reqloom.extract.language.words import (
    ARROW,
    CONJUNCTIONS,
    Word,
    Words,
    has_any,
    is_joint,
    split,
    trim,
)
from reqloom.extract.rules.conditions import condition_text, guard_text
from reqloom.extract.rules.state_cues import (
    ENTERING,
    FOLLOWED,
    LEAVING,
    MOVING,
    STARTING,
    STAYING,
    has_toggle,
)
from reqloom.extract.rules.state_names import StateReference

_TRIGGERS = word_list("trigger_markers") | {"until", "by", "at"}
_CONDITIONS = word_list("condition_markers") | {"as long as"}
_SOURCE_CUES = word_list("source_cues")
_PATH_WORDS = _SOURCE_CUES | {"to", "into", "or", "and", "back", "anywhere", "for"}
_ALTERNATIVES = ("otherwise", "else", "if not")
_WEAK_MARKERS = ("on", "by", "at", "after", "following", "until")


class End(Enum):
    SOURCE = auto()
    TARGET = auto()


Ends = list[tuple[StateReference, End | None]]
"""None for a state that is merely spoken of."""


@dataclass(slots=True)
class Move:
    """One leg of a sentence. Either end may be left to the context."""

    words: Words
    sources: list[StateReference]
    targets: list[StateReference]
    trigger: str
    guard: str
    is_sibling: bool = False
    """It leaves the same state as the leg before it."""

    @property
    def is_alternative(self) -> bool:
        return has_any(self.words[:3], _ALTERNATIVES) or has_any(self.words[-1:], ("instead",))

    @property
    def from_anywhere(self) -> bool:
        starts = (
            i
            for i, word in enumerate(self.words)
            if word.lower in ("any", "every", "all", "whatever")
        )
        return any(
            has_any(self.words[i + 1 : i + 3], ("state", "states", "mode", "modes")) for i in starts
        )


def moves_in(sentence: Sentence, references: list[StateReference]) -> list[Move]:
    ends = _ends(sentence, references)
    if toggles := _toggles(sentence, references):
        return toggles
    moves = [_move(sentence, first, last, ends) for first, last in _legs(sentence.words, ends)]
    for earlier, move in pairwise(moves):
        is_sequel = has_any(move.words[:3], ("then", "which"))
        if has_any(move.words[1:2], ("back",)) and not (move.sources or move.targets):
            move.sources, move.targets = earlier.targets, earlier.sources
        move.is_sibling = not (is_sequel or move.sources)
        if earlier.guard and not move.guard and has_any(move.words, _CONDITIONS):
            move.trigger, move.guard = (
                earlier.trigger,
                move.trigger,
            )  # "on x go to A if y, or to B if z"
        move.sources = move.sources or (earlier.targets if is_sequel else earlier.sources)
        move.targets = move.targets or earlier.targets
    if has_any(sentence.words, ("vice versa",)):
        moves += [replace(move, sources=move.targets, targets=move.sources) for move in moves]
    return moves


def _toggles(sentence: Sentence, references: list[StateReference]) -> list[Move]:
    """ "It toggles between On and Off when…" is a move each way."""
    before = sentence.words[: references[0].first]
    if len(references) != 2 or not (has_any(before[-1:], ("between",)) and has_toggle(before)):
        return []
    one, other = references
    there = _move(sentence, 0, len(sentence.words), [(one, End.SOURCE), (other, End.TARGET)])
    return [there, replace(there, sources=[other], targets=[one])]


def _ends(sentence: Sentence, references: list[StateReference]) -> Ends:
    ends: Ends = []
    for reference in references:
        end = _end(sentence, reference)
        between = sentence.words[ends[-1][0].last + 1 : reference.first] if ends else ()
        if end is None and between and is_joint(between[-1]) and between[-1].text != ":":
            has_target = any(earlier is End.TARGET for _, earlier in ends)
            end = ends[-1][1] if all(map(is_joint, between)) else End.TARGET if has_target else None
        ends.append((reference, end))
    if [end for _, end in ends] == [None, End.TARGET]:
        ends[0] = (ends[0][0], End.SOURCE)  # "On completion of Drying, go to Idle"
    return ends


def _end(sentence: Sentence, reference: StateReference) -> End | None:
    words = sentence.words
    if reference.qualifies:
        return End.SOURCE
    preceding = [
        w
        for w in words[: reference.first]
        if not w.is_adverb and w.lower not in ("state", "mode", "the", "either")
    ]
    following = next(
        (
            w
            for w in words[reference.last + 1 :]
            if w.tag != "MD" and w.verb != "be" and not w.is_adverb
        ),
        None,
    )
    end = _end_after(sentence, preceding) if preceding else None
    if end or following is None:
        return end
    if following.lower in (ARROW, FOLLOWED) or following.verb in LEAVING | word_list(
        "yielding_verbs"
    ):
        return End.SOURCE
    return End.TARGET if following.verb in ENTERING else None


def _end_after(sentence: Sentence, preceding: Words) -> End | None:
    cue = preceding[-1]
    verbs = {word.verb for word in preceding}
    is_circumstance = not _follows_then(sentence.words, cue) and any(
        cue in c.words
        for p in sentence.mains
        for c in p.circumstances
        if c.marker != "until" or (c.predications[:1] and cue in c.predications[0].verbs)
    )
    if cue.lower in (ARROW, FOLLOWED):
        return End.TARGET
    if cue.verb in ENTERING or (cue.verb in STARTING and cue.is_verb):
        return None if is_circumstance else End.TARGET
    if cue.lower in ("to", "into"):
        is_terse = has_any(sentence.words, (":",))
        return (
            End.TARGET
            if verbs & (MOVING | LEAVING) or is_terse or has_any(preceding, ("from",))
            else None
        )
    if cue.lower == "for":
        return End.TARGET if verbs & LEAVING else None
    if (
        cue.lower in ("in", "as")
        and verbs & word_list("placing_state_verbs")
        and not is_circumstance
    ):
        latest = next(
            word for word in reversed(preceding) if word.verb in word_list("placing_state_verbs")
        )
        return (
            End.TARGET
            if not has_any(preceding[preceding.index(latest) : -1], ("in", "as"))
            else End.SOURCE
        )
    if cue.lower in _SOURCE_CUES or cue.verb in LEAVING | STAYING - {"be"}:
        return End.SOURCE
    if (
        cue.lower == "it"
        and len(preceding) > 1
        and preceding[-2].verb in word_list("causing_verbs")
    ):
        return End.TARGET
    if has_any(preceding[-3:-1], ("there",)):
        return None
    if cue.verb in ("be", "go", "mark", "turn"):
        return End.SOURCE if is_circumstance else End.TARGET
    return None


def _follows_then(words: Words, cue: Word) -> bool:
    """ "…, and is then idle again" is a result, however the clause before it ends."""
    at = words.index(cue)
    return has_any(words[max(at - 2, 0) : at + 2], ("then", "whereupon"))


def _legs(words: Words, ends: Ends) -> Iterator[tuple[int, int]]:
    """ "enter A on x, | or B on y"; "go to A from B when x, | and from C when y"."""
    start, previous, seen = 0, 0, set[End | None]()
    for reference, end in ends:
        between = range(previous, reference.first)
        joints = [i for i in between if words[i].lower in CONJUNCTIONS | {";", "otherwise"}]
        joints = joints or [i for i in between[:2] if words[i].lower == "which"]
        is_listed = all(is_joint(words[i]) for i in between)
        if end and end in seen and End.TARGET in seen and joints and not is_listed:
            cut = next(
                (i for i in joints if ";" in words[i].text or words[i - 1].text == ","), joints[-1]
            )
            yield start, cut
            start, seen = cut, set()
        seen.add(end)
        previous = reference.last + 1
    for at in range(previous, len(words) - 2):  # "…, | and back on a stop command"
        if words[at].lower == "and" and words[at + 1].lower == "back":
            yield start, at
            start = at
    yield start, len(words)


def _move(sentence: Sentence, first: int, last: int, ends: Ends) -> Move:
    inside = [(state, end) for state, end in ends if first <= state.first < last and end]
    skipped = {word for state, _ in inside for word in _phrase_of(sentence.words, state)}
    words = sentence.words[first:last]
    phrases = list(_cue_phrases(sentence, words, skipped))
    triggers = [condition_text(said) for cue, said in phrases if cue.lower not in _CONDITIONS]
    guards = [guard_text(cue.lower, said) for cue, said in phrases if cue.lower in _CONDITIONS]
    triggers = triggers or _cause(sentence, words, skipped) or guards[:1]
    return Move(
        words,
        [state for state, end in inside if end is End.SOURCE],
        [state for state, end in inside if end is End.TARGET],
        ", ".join(triggers),
        " and ".join(guard for guard in guards if guard not in triggers),
    )


def _phrase_of(words: Words, state: StateReference) -> Words:
    """ "while in the Idle state". In "on completion of Drying" the name belongs to the trigger."""
    start = state.first
    while start and words[start - 1].lower in _PATH_WORDS and words[start - 1].tag != "NNP":
        start -= 1
    return () if start and words[start - 1].lower == "of" else words[start : state.last + 1]


def _cue_phrases(
    sentence: Sentence, words: Words, skipped: set[Word]
) -> Iterator[tuple[Word, Words]]:
    """Each marker with the words it governs, less the phrases that name a state."""
    stops = {w for p in sentence.mains for w in (p.verbs[0], *(n.words[0] for n in p.subjects[:1]))}
    phrases: list[tuple[Word, list[Word]]] = []
    is_open = False
    for index, word in enumerate(words):
        if word not in skipped and _is_marker(words, index, is_open):
            phrases.append((word, [word] if word.tag == "QPP" else []))
            is_open = True
        elif (
            word.text in ",;:"
            or (word in stops and phrases and phrases[-1][1])
            or word.lower in word_list("consequence_words")
        ):
            is_open = False
        elif is_open and word not in skipped:
            phrases[-1][1].append(word)
    # "when it is" is all that is left of "when it is in Standby".
    return ((cue, said) for cue, said in phrases if trim(said, is_joint) and said[-1].verb != "be")


def _is_marker(words: Words, index: int, is_open: bool) -> bool:
    word = words[index]
    if word.tag == "QPP":
        return not is_open and word.lower.startswith(("after ", "at "))
    if word.lower in _WEAK_MARKERS:
        is_idiom = has_any(words[index + 1 : index + 2], ("default", "which"))
        return not (is_open or is_idiom) and word.tag != "NNP"
    return word.lower in _TRIGGERS | _CONDITIONS and word.tag != "NNP"


def _leading(sentence: Sentence, words: Words, skipped: set[Word]) -> Predication | None:
    """ "A time-out leads to Fault", "Pressing the key starts Heating", but not "it starts Cold"."""
    for p in (p for p in sentence.mains if p.verbs[0] in words and not p.passive):
        opening = [n.words[0] for n in p.subjects[:1] if n.words[0] not in skipped]
        is_event = any(w.tag == "VBG" or w.lower in ("a", "an", "any") for w in opening)
        is_leading = p.lemma in word_list("leading_verbs") and any(w.tag != "PRP" for w in opening)
        if is_leading or (p.lemma in STARTING and is_event and bool(p.objects)):
            return p
    return None


def _cause(sentence: Sentence, words: Words, skipped: set[Word]) -> list[str]:
    """ "Pulling the cord puts it in Halted"; in a note, "Overheat in Run: go to Trip"."""
    causing = [
        word for word in words if word.verb in word_list("causing_verbs") and word.tag != "VBG"
    ]
    following = words[words.index(causing[-1]) + 1 :][:1] if causing else ()
    if (
        following
        and (following[0].is_determiner or following[0].tag == "PRP")
        and following[0] not in skipped
    ):
        before = words[: words.index(causing[-1])]
        if has_any(before[-1:], ("which",)):  # "…can be cancelled, which makes it Void"
            before = [w for p in sentence.mains[:1] for w in p.predicate]
    elif leading := _leading(sentence, words, skipped):
        before = words[: words.index(leading.verbs[0])]
    elif has_any(words, (":",)):
        parts = [
            [w for w in part if w not in skipped] for part in split(words, lambda w: w.text == ":")
        ]
        before = max(
            parts,
            key=lambda part: sum(w.verb not in MOVING and w.tag != "PUNCT" for w in part),
            default=[],
        )
    else:
        return []
    kept = [word for word in before if word not in skipped and word.tag != "MD"]
    said = trim(kept, lambda word: is_joint(word) or word.lower in ("when", "while"))
    return [condition_text(said)] if said else []
