"""What each sentence of a procedure does to the flow of control, in the order of happening."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import groupby

from reqloom.assemble.activities import wording
from reqloom.assemble.activities.alternatives import Departure, departures
from reqloom.assemble.activities.procedures import Procedure
from reqloom.assemble.naming import step_name
from reqloom.assemble.work import Work
from reqloom.model import Condition, Evidence, Proposition
from reqloom.model.frames import Act, Circumstance, Deed, Reading, Relate, Timing
from reqloom.text.conditions import read_condition
from reqloom.text.names import sentence_case
from reqloom.text.verbs import base_form

LONGEST_STEP = 16
"""Words, of a step that is named by its own."""
ELSE = Proposition("else")


class Way(Enum):
    ACT = auto()
    RECALL = auto()  # "after X": an action, unless X is one already
    PASS = auto()  # "the process continues"
    ASK = auto()  # a question, which names the next decision
    JUMP = auto()
    REPEAT = auto()  # "priming is repeated"
    STOP = auto()


@dataclass(frozen=True, eq=False)
class Guard:
    """Opens a branch. The moves that follow in its sentence are in that branch."""

    condition: Condition | None
    """None for an alternative whose occasion the text leaves open."""
    evidence: Evidence
    is_contrast: bool = False


@dataclass(frozen=True)
class Occasion:
    """A circumstance that opens no branch: "while the door is shut"."""

    words: str
    circumstance: Circumstance


@dataclass(frozen=True, eq=False)
class Move:
    way: Way
    reading: Reading
    name: str = ""
    """Of the action, the question, or the step to go back or on to."""
    deed: Deed | None = None
    guard: Guard | None = None
    occasions: tuple[Occasion, ...] = ()
    step: str | None = None
    extends: Departure | None = None
    """The step from which it branches off: "3" for the first move of "3a"."""

    @property
    def evidence(self) -> Evidence:
        return self.deed.evidence if self.deed else self.reading.evidence

    @property
    def is_again(self) -> bool:
        if self.deed is None:
            return False
        at = self.deed.cue[1] - self.reading.evidence.start
        clause = re.split(r"[,;]| and ", self.reading.text[max(0, at) :])[0]
        return self.deed.again or bool(wording.AGAIN.search(clause))


def moves_of(work: Work, procedure: Procedure) -> list[Move]:
    """The main flow, and then its extensions."""
    main: list[Move] = []
    extensions: list[Move] = []
    extension = None
    steps = [(work.passage(reading).step, reading) for reading in procedure.readings]
    opened = departures(steps)
    for step, reading in steps:
        own = _moves(reading, is_listed=procedure.is_listed and bool(step or reading.lead))
        found = wording.EXTENSION.match(step or "")
        if reading in opened:
            own = _extending(reading, own, opened[reading])
        elif found and found[0] != extension:
            extension, own = found[0], _extending(reading, own, Departure(found[1]))
        (extensions if found else main).extend(replace(move, step=step) for move in own)
    return _with_choices([*main, *extensions])


def _moves(reading: Reading, *, is_listed: bool) -> list[Move]:
    if reading.text.endswith("?"):
        return [Move(Way.ASK, reading, reading.text)]
    if wording.THE_END.match(reading.text):
        return [Move(Way.STOP, reading)]
    if wording.SKIPPED.match(reading.text):
        return [Move(Way.PASS, reading)]
    moves = _with_repeats(reading, _with_named_steps(reading, list(_of_deeds(reading))))
    if not moves:
        moves = _as_worded(reading) if is_listed else _only_recalled(reading)
        moves += () if is_listed else _of_links(reading)
    moves = _with_opening_guard(reading, moves)
    if jumps := list(wording.JUMP.finditer(reading.text)):
        return _with_jumps(reading, moves, jumps)
    if wording.ENDS.search(reading.text) and all(move.way is not Way.STOP for move in moves):
        moves.append(Move(Way.STOP, reading))
    return moves


def _of_deeds(reading: Reading) -> Iterator[Move]:
    """Nothing on one side of an "otherwise" governs a deed on the other."""
    turns = [reading.evidence.start + at.start(1) for at in wording.TURNS.finditer(reading.text)]
    steps = (d for d in reading.every(Deed) if wording.is_step(d) and not _is_whole(reading, d))
    for side, some in groupby(steps, lambda deed: bisect(turns, deed.cue[1])):
        seen: set[Evidence] = set()
        for at, deed in enumerate(sorted(some, key=lambda deed: bool(deed.within))):
            own = (c for c in deed.circumstances if bisect(turns, c.evidence.start) == side)
            fresh = [c for c in own if c.evidence not in seen]
            seen.update(c.evidence for c in fresh)
            yield from _of_deed(reading, deed, fresh, is_turn=side > 0 and at == 0)


def _is_whole(reading: Reading, deed: Deed) -> bool:
    end = deed.cue[1] + len(deed.verb) - reading.evidence.start
    return bool(wording.OPENS.match(reading.text, end))


def _of_deed(
    reading: Reading, deed: Deed, circumstances: Sequence[Circumstance], *, is_turn: bool
) -> Iterator[Move]:
    """The circumstances are those that no earlier deed of the sentence has dealt with."""
    guards = [c for c in circumstances if _opens_branch(reading, c, deed)]
    occasions = []
    for other in (c for c in circumstances if c not in guards):
        if not (recalled := _recalled(reading, other)):
            occasions.append(Occasion(_words(reading, other) or str(other.condition), other))
        elif other.timing is not Timing.BEFORE:
            yield from recalled
    guard = _guard(reading, guards, deed.evidence, is_turn=is_turn)
    yield Move(_way(deed), reading, step_name(deed, reading), deed, guard, tuple(occasions))


def _only_recalled(reading: Reading) -> list[Move]:
    holders = dict.fromkeys(deed.within for deed in reading.every(Deed))
    triggers = (holder for holder in holders if holder and holder.timing is Timing.TRIGGER)
    return [move for trigger in triggers for move in _recalled(reading, trigger)]


def _of_links(reading: Reading) -> Iterator[Move]:
    """ "Then she talks with the customer" is no standing relation, since it has its time."""
    for link in reading.every(Relate):
        is_timed = link.condition(Timing.TRIGGER) or wording.BACKWARD.search(reading.text)
        if link.holds and not link.within and is_timed:
            yield Move(
                Way.ACT, reading, sentence_case(f"{base_form(link.label)} {link.target.text}")
            )


def _way(deed: Deed) -> Way:
    if not wording.is_empty(deed):
        return Way.ACT
    is_last = isinstance(deed, Act) and deed.final and not wording.GOES_ON.match(deed.verb)
    return Way.STOP if is_last else Way.PASS


def _words(reading: Reading, circumstance: Circumstance) -> str:
    start = circumstance.evidence.start - reading.evidence.start
    return reading.text[start : circumstance.evidence.end - reading.evidence.start] * (start >= 0)


def _opens_branch(reading: Reading, circumstance: Circumstance, deed: Deed) -> bool:
    words = _words(reading, circumstance)
    if circumstance.timing is Timing.GUARD:
        return not wording.NO_CHOICE.match(words)
    is_other_case = bool(deed.instead_of) and circumstance.timing in (Timing.TRIGGER, Timing.DURING)
    return is_other_case or circumstance.timing is Timing.OTHERWISE


def _recalled(reading: Reading, circumstance: Circumstance) -> list[Move]:
    """The deeds that make up an "after" or a "before"."""
    inside = [deed for deed in reading.every(Deed) if deed.within == circumstance]
    is_plain = all(deed.holds and not deed.either and not deed.instead_of for deed in inside)
    if is_plain and circumstance.timing in (Timing.TRIGGER, Timing.BEFORE, Timing.GUARD):
        return [Move(Way.RECALL, reading, step_name(deed, reading), deed) for deed in inside]
    return []


def _guard(
    reading: Reading, guards: Sequence[Circumstance], evidence: Evidence, *, is_turn: bool
) -> Guard | None:
    if not guards:
        return Guard(ELSE, evidence, is_contrast=True) if is_turn else None
    stated = [c.condition for c in guards if c.timing is not Timing.OTHERWISE]
    condition = stated[0] if len(stated) == 1 else read_condition(" and ".join(map(str, stated)))
    before = reading.text[: max(0, guards[0].evidence.start - reading.evidence.start)]
    is_contrast = is_turn or not stated or bool(wording.CONTRAST.search(before))
    return Guard(condition or ELSE, guards[0].evidence, is_contrast)


def _with_named_steps(reading: Reading, moves: list[Move]) -> list[Move]:
    """ "Proceed to the inspection" names a step, though no deed was read in it."""
    for found in wording.NAMED_STEP.finditer(reading.text):
        start, end = (reading.evidence.start + at for at in found.span(1))
        taken = any(
            m.way is Way.ACT and m.evidence.start < end and start < m.evidence.end for m in moves
        )
        if not taken and not wording.names_nothing(found[1]):
            at = sum(move.evidence.start < start for move in moves)
            words = re.sub(r" (?:the|an?) ", " ", found[1].strip('"“”'))
            name = re.sub(r"^[a-z]+ing(?= )", lambda verb: base_form(verb[0]), words)
            moves.insert(at, Move(Way.ACT, reading, sentence_case(name)))
    return moves


def _with_repeats(reading: Reading, moves: list[Move]) -> list[Move]:
    """What is repeated may be named by a noun, in which no deed was read."""
    for found in wording.REPEATED.finditer(reading.text):
        start, end = (reading.evidence.start + at for at in found.span())
        if not any(m.way is Way.ACT and m.deed and start <= m.deed.cue[1] < end for m in moves):
            at = sum(bool(move.deed and move.deed.cue[1] < end) for move in moves)
            moves.insert(at, Move(Way.REPEAT, reading, found[1] or found[2]))
    return moves


def _as_worded(reading: Reading) -> list[Move]:
    """A listed step in which no deed was read is named by its own words."""
    text = wording.REFERENCE.sub("", reading.text).rstrip(".;,")
    opening = wording.OTHERWISE.match(text) or wording.OPENING_IF.match(text)
    rest = text[opening.end() if opening else 0 :].strip(", ")
    is_control = wording.JUMP.search(text) or wording.ENDS.search(text) or text.startswith("(")
    is_denied = any(not deed.holds and not deed.within for deed in reading.every(Deed))
    if is_control or is_denied or not 0 < len(rest.split()) <= LONGEST_STEP:
        return []
    is_remark = reading.evidence.start > 0 and not reading.lead and wording.COPULA.search(rest)
    if not opening and (is_remark or wording.STATE.search(rest)):
        return [Move(Way.PASS, reading)]
    return [Move(Way.ACT, reading, sentence_case(rest))]


def _with_opening_guard(reading: Reading, moves: list[Move]) -> list[Move]:
    """An "if" or "otherwise" that opens the sentence is never lost, though no deed took it."""
    if found := wording.OTHERWISE.match(reading.text):
        guard = Guard(ELSE, reading.evidence, is_contrast=True)
    elif found := wording.OPENING_IF.match(reading.text):
        is_contrast = bool(wording.CONTRAST.search(reading.text[: found.start(1)]))
        guard = Guard(read_condition(found[2]), reading.evidence, is_contrast)
    else:
        return moves
    end = reading.evidence.start + found.end()
    if any(move.guard and move.guard.evidence.start < end for move in moves):
        return moves
    governed = [move for move in moves if not move.deed or move.deed.cue[1] >= end]
    if governed and not governed[0].guard:
        return [replace(governed[0], guard=guard), *governed[1:]]
    if governed and guard.condition == ELSE:
        return governed
    return [Move(Way.PASS, reading, guard=guard), *governed]


def _with_jumps(reading: Reading, moves: list[Move], jumps: Sequence[re.Match[str]]) -> list[Move]:
    """Each "go to step 5" takes the place of the deed that was read in its words."""
    for jump in jumps:
        words = range(reading.evidence.start + jump.start(), reading.evidence.start + jump.end())
        same = [at for at, move in enumerate(moves) if move.deed and move.deed.cue[1] in words]
        if same:
            moves[same[0]] = replace(moves[same[0]], way=Way.JUMP, name=jump[1])
        else:
            moves.append(Move(Way.JUMP, reading, jump[1]))
    return moves


def _extending(reading: Reading, moves: list[Move], step: Departure) -> list[Move]:
    """The first line of an extension says when it applies."""
    if moves and moves[0].guard:
        return [replace(moves[0], extends=step), *moves[1:]]
    words = re.split(r"[:;]", reading.text)[0]
    when = Guard(read_condition(wording.REFERENCE.sub("", words).rstrip(".")), reading.evidence)
    said_after = reading.evidence.start + len(words)
    deeds = (Way.ACT, Way.RECALL)
    rest = [m for m in moves if m.way not in deeds or m.evidence.start > said_after]
    return [Move(Way.PASS, reading, guard=when, extends=step), *rest]


def _with_choices(moves: Sequence[Move]) -> list[Move]:
    """In "approves or rejects it", each verb opens a branch. So does the deed before an "else"."""
    others = {cue for move in moves if move.deed for cue in move.deed.instead_of}
    chosen: list[Move] = []
    guarded: Reading | None = None
    for move in moves:
        is_option = move.deed and (
            move.deed.instead_of or (move.deed.cue in others and move.reading is not guarded)
        )
        if is_option and not move.guard and move.way is not Way.RECALL:
            move = replace(move, guard=Guard(None, move.evidence))
        if move.guard and move.guard.condition == ELSE and chosen and not guarded:
            chosen[-1] = replace(chosen[-1], guard=Guard(None, chosen[-1].evidence))
        guarded = move.reading if move.guard else guarded
        chosen.append(move)
    return chosen
