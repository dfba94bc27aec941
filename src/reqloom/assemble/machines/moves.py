"""The transitions of one machine. A source that is not named comes from the words around."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from reqloom.assemble.machines.statements import Statement
from reqloom.assemble.machines.vocabulary import KINDS, Mention, Vocabulary
from reqloom.assemble.work import Work
from reqloom.model import Evidence, Proposition
from reqloom.model.frames import Change, Circumstance, HasState, Reading, Timing
from reqloom.text.conditions import read_condition

_PLACED, _NEAR, _GUESSED = 0.95, 0.8, 0.7
"""How sure a source is that the change itself does not name."""
_STAYS = re.compile(r"(?i)remain|stay|wait|keep|kept|h[eo]ld")
_IN = re.compile(
    r"(?i)\b(?:in|during|while|is|are|not)(?: (?:the|its|an?))? \W?"
    r"(?:[\w ,-]+ or (?:the )?|[\w-]+, )?$"
)
_DENIED = re.compile(r"(?i)\b(?:not|unless|except|outside)\b[^,]*$")


@dataclass(frozen=True, slots=True)
class Move:
    reading: Reading
    change: Change
    sources: tuple[str, ...]
    targets: tuple[str, ...]
    from_any: bool = False
    excepted: tuple[str, ...] = ()
    sureness: float = 1.0
    """That of its sources."""

    @property
    def is_open(self) -> bool:
        """Nothing has told its source yet."""
        return not (self.sources or self.from_any)

    @property
    def stays(self) -> bool:
        """ "Remains in Purge until the flow is proven" only says where the next move starts."""
        return bool(_STAYS.match(self.change.verb))


def moves_of(
    work: Work,
    vocabulary: Vocabulary,
    statements: Sequence[Statement],
    states: Sequence[str],
    is_whole: bool,
) -> Iterator[Move]:
    """Each has a target. `is_whole` says that the machine has no states but `states`."""
    thread = _Thread()
    for reading, group in groupby(statements, lambda statement: statement.reading):
        said = list(group)
        named = [(s.mentions[0].key, s.frame) for s in said if isinstance(s.frame, HasState)]
        starts = [key for key, frame in named if frame.initial]
        thread.enter(_paragraph(work, reading))
        for stated in _stated(reading, said, vocabulary, states):
            move = thread.following(stated)
            if move.is_open and not {*starts} & {*move.targets}:
                move = _by_default(thread.continued(move), vocabulary.section(reading), states)
                is_toggle = is_whole and len(states) == 2 and move.change.holds and not move.stays
                if move.is_open and is_toggle and move.change.circumstances:
                    move = replace(move, from_any=True, sureness=_NEAR)
            if move.targets and not (move.stays and move.change.condition(Timing.UNTIL)):
                yield move
            thread.note(move)
        if not any(isinstance(s.frame, Change) for s in said):
            keys = list(dict.fromkeys(key for key, _ in named))
            thread.rest(keys if len(keys) == 1 else starts[:1])


class _Thread:
    """Where the text has left the machine."""

    def __init__(self) -> None:
        self._paragraph = ""
        self._last: Move | None = None
        self._standing: tuple[str, ...] = ()

    def enter(self, paragraph: str) -> None:
        if paragraph != self._paragraph:
            self._paragraph, self._standing = paragraph, ()

    def note(self, move: Move) -> None:
        self._last = move
        self._standing = (move.targets if move.change.holds else ()) or move.sources

    def rest(self, states: Sequence[str]) -> None:
        self._last, self._standing = None, tuple(states)

    def following(self, move: Move) -> Move:
        """With what the move before it tells, whatever source it was given."""
        last, change = self._last, move.change
        if last is None:
            return move
        if change.condition(Timing.OTHERWISE) and {*move.sources} <= {*last.targets}:
            return replace(last, reading=move.reading, change=change, targets=move.targets)
        if last.reading is move.reading and (last.stays or not last.targets):
            # "Stays in Purge until the flow is proven, then ignites": the wait gives the trigger.
            waited = {c.evidence: _awaited(c) for c in last.change.circumstances}
            own = [c for c in change.circumstances if c.evidence not in waited]
            return replace(move, change=replace(change, circumstances=(*waited.values(), *own)))
        is_borrowed = change.sources and not _has_own_source(move.reading, change)
        if is_borrowed and move.sources == last.sources and not change.instead_of:
            there = tuple(key for key in last.targets if key not in move.targets)
            return replace(move, sources=there or move.sources)
        return move

    def continued(self, move: Move) -> Move:
        """It starts where the move before it ended, or, as its alternative, where that began."""
        last, change = self._last if self._standing else None, move.change
        if move.stays or not change.holds:
            return move
        if last and last.targets and not last.stays:
            is_beside = last.reading is move.reading and change.circumstances and not change.after
            if change.instead_of or is_beside:
                return replace(last, reading=move.reading, change=change, targets=move.targets)
        sources = tuple(key for key in self._standing if key not in move.targets)
        return replace(move, sources=sources, sureness=_GUESSED)


def _has_own_source(reading: Reading, change: Change) -> bool:
    return any(_holds(reading.evidence, source.evidence) for source in change.sources)


def _paragraph(work: Work, reading: Reading) -> str:
    """A requirement stands alone, whereas a description runs on through its section."""
    passage = work.passage(reading)
    return passage.key if passage.id else "/".join(passage.place.headings)


def _stated(
    reading: Reading, said: Sequence[Statement], vocabulary: Vocabulary, states: Sequence[str]
) -> Iterator[Move]:
    changes = [s.frame for s in said if isinstance(s.frame, Change) and not s.frame.within]
    ends = {n.evidence.start for c in changes for n in (*c.sources, *c.targets, *c.excepted)}
    marked = [s.mentions[0] for s in said if isinstance(s.frame, HasState)]
    found = [*marked, *(vocabulary.unmarked(reading) if changes else ())]
    spare = [m for m in found if m.key in states and m.name.evidence.start not in ends]
    spare.sort(key=lambda mention: mention.name.evidence.start)
    for change in dict.fromkeys(changes):
        sources, targets, excepted = (
            tuple(vocabulary.key(name.text) for name in names)
            for names in (change.sources, change.targets, change.excepted)
        )
        sources += tuple(m.key for m in spare if _is_listed_with(reading, change, m))
        move = Move(reading, change, sources, targets, change.from_any, excepted)
        if move.stays:
            move = replace(move, sources=(), targets=targets or sources)
        elif not (_has_own_source(reading, change) or change.from_any):
            told = _from_sentence(move, [m for m in spare if m.key not in targets], marked)
            is_guess = told.sureness < _NEAR and vocabulary.section(reading)
            move = move if told.is_open or is_guess else told
        if not (set(sources) == set(targets) and _is_loop(reading, change)):
            move = replace(move, sources=tuple(k for k in move.sources if k not in targets))
        yield _without_states(move, [m for m in found if m.key in move.sources + move.excepted])


def _is_loop(reading: Reading, change: Change) -> bool:
    """It says so in one word twice, and not in two names of one state."""
    is_same = {n.text.lower() for n in change.sources} == {n.text.lower() for n in change.targets}
    return is_same and _has_own_source(reading, change)


def _is_listed_with(reading: Reading, change: Change, mention: Mention) -> bool:
    before = _before(reading, mention)
    return any(before.endswith(f"{source.text} or ") for source in change.sources)


def _from_sentence(move: Move, spare: Sequence[Mention], marked: Sequence[Mention]) -> Move:
    """ "During Drying", "when the self test passes", "an Occupied locker goes back to Empty"."""
    conditions = [c.evidence for c in move.change.circumstances if c.timing is not Timing.UNTIL]
    held = [m for m in spare if any(_holds(c, m.name.evidence) for c in conditions)]
    held = [m for m in held if m in marked or len(m.key) > 3]
    placed = [m for m in held if _is_placed(move.reading, m, m in marked)]
    earlier = [m for m in spare if m in marked and m.name.evidence.start < move.change.cue[1]]
    near = [m for m in earlier if m not in held]
    found = placed or near or held[:1]
    keys = tuple(dict.fromkeys(mention.key for mention in found))
    if placed and _DENIED.search(_before(move.reading, placed[0])):
        return replace(move, from_any=True, excepted=keys)
    return replace(move, sources=keys, sureness=_PLACED if placed else _NEAR if near else _GUESSED)


def _is_placed(reading: Reading, mention: Mention, is_marked: bool) -> bool:
    """Unless it was read as a state, the "open" of "the door is open" places nothing."""
    found = _IN.search(_before(reading, mention))
    is_name = is_marked or mention.name.text[0].isupper()
    return bool(found and (is_name or found[0].lower().startswith(("in", "during"))))


def _without_states(move: Move, mentions: Sequence[Mention]) -> Move:
    """ "When a train is detected in Open" leaves Open on "train is detected"."""
    names = [mention.name.text for mention in mentions]
    if not names:
        return move
    one = rf"(?:the |its |an? )?\W?(?:{'|'.join(map(re.escape, names))})\W??(?: {KINDS}s?)?"
    states = rf"{one}(?:(?:,? or|,| and) (?:in )?{one})*"
    subject = r"(?:(?:[\w-]+ ){1,3}(?:is|are) )"
    place = r"(?:not )?(?:already |still |anywhere )?(?:in|during|while(?: in)?) "
    phrase = re.compile(
        rf"(?i)^(?:unless |except )?{subject}?(?:{place})?{states}(?:$|,? and (?:the )?)"
        rf"|(?:,? and {subject}?|,? )(?<!\bis )(?<!\bare ){place}{states}(?=$|,| and )"
    )
    kept = (_reworded(c, phrase.sub("", c.condition.words)) for c in move.change.circumstances)
    return replace(move, change=replace(move.change, circumstances=tuple(filter(None, kept))))


def _reworded(circumstance: Circumstance, words: str) -> Circumstance | None:
    if words == circumstance.condition.words:
        return circumstance
    is_plain = isinstance(circumstance.condition, Proposition)
    condition = Proposition(words) if is_plain and words else read_condition(words)
    return replace(circumstance, condition=condition) if condition else None


def _awaited(circumstance: Circumstance) -> Circumstance:
    if circumstance.timing is not Timing.UNTIL:
        return circumstance
    words = re.sub(r"(?i)^\S+ (?:the |an? )?", "", circumstance.condition.words)
    return replace(circumstance, timing=Timing.TRIGGER, condition=Proposition(words))


def _by_default(move: Move, section: Mention | None, states: Sequence[str]) -> Move:
    """From the mode that its section is about or, in a choice of modes, from the others."""
    if not move.is_open:
        return move
    if len(move.targets) > 1 and len(move.change.circumstances) < 2:
        others = tuple(key for key in states if key not in move.targets)
        return replace(move, from_any=True, excepted=others, sureness=_NEAR)
    if move.stays:
        is_loop = move.change.circumstances and not move.change.condition(Timing.UNTIL)
        return replace(move, sources=move.targets) if is_loop and move.change.holds else move
    if section and move.change.verb and section.key in states and section.key not in move.targets:
        return replace(move, sources=(section.key,), sureness=_NEAR)
    return move


def _holds(outer: Evidence, inner: Evidence) -> bool:
    return outer.requirement == inner.requirement and outer.start <= inner.start < outer.end


def _before(reading: Reading, mention: Mention) -> str:
    return reading.text[: max(mention.name.evidence.start - reading.evidence.start, 0)]
