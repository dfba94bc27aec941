"""How likely it is that an engineer would draw a state, from all that is said of it."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from reqloom.assemble.judges import SHOWN, SUGGESTED, Features, Judges, Question
from reqloom.assemble.machines.owners import Owner
from reqloom.assemble.machines.spotting import GUESSED, is_entry, listed
from reqloom.assemble.machines.statements import Statement
from reqloom.assemble.machines.switches import SWITCH
from reqloom.assemble.machines.vocabulary import KINDS, Mention, Vocabulary
from reqloom.assemble.work import Work
from reqloom.model import Requirement, Role
from reqloom.model.frames import Change, HasPart, HasState
from reqloom.text.words import is_participle, parts_of_speech

SURE = 0.7
"""The least belief at which a state is reasoned from."""
SHORT = 120
"""Sentences. In a text no longer than this, whatever is said once is meant."""
_CALLED = re.compile(rf"(?i)\W{{0,2}}(?:\(\w+\) |(?:and|or) [\w-]+ )?({KINDS})")
_ENDS_SO = re.compile(rf"(?i)\b({KINDS})$")
_INTRODUCES = re.compile(rf"(?i)\b(?:(?:{KINDS}e?s|transitions?)\b|{KINDS}(?:\W+\w+){{0,4}}\W+$)")
_PLACED = re.compile(r"(?i)\b(?:in|during|into|enters?|entering|from|to) (?:the |an? )?\W?$")
_DEFINES = re.compile(rf"(?i)(?: {KINDS})(?: \(\w+\))?(?::| [-–—] )")
_TELLING = frozenset({"called mode", "called state", "headed", "listed", "defined"})
_SLIGHT = frozenset({"mentioned", "marked", "sure", "required", "scrap"})
_MEANT = 0.55


def beliefs(
    work: Work,
    vocabulary: Vocabulary,
    judges: Judges,
    owner: Owner,
    statements: Sequence[Statement],
) -> dict[str, float]:
    """By key, in the order of first mention."""
    signs = _signs(work, statements)
    told = {key for key, seen in signs.items() if not _TELLING.isdisjoint(seen)}
    sentences = {s.reading.evidence for s in statements for m in s.mentions if m.key in told}
    beside = Counter(
        m.key for s in statements for m in s.mentions if s.reading.evidence in sentences
    )
    found = {}
    for key, seen in signs.items():
        name = vocabulary.spellings(key)[0]
        features = {sign: 1 + math.log(min(count, 8)) / 4 for sign, count in seen.items()}
        features |= _of_name(work, vocabulary, key, name)
        features |= {
            "beside a mode": key not in told and beside[key] > 0,
            "outshone": key not in told and len(told) > 3,
            "set": owner.is_variable and len(signs) > 1,
            "of no entity": bool(owner.region) and not owner.is_variable,
            "passing": seen.keys() <= _SLIGHT,
            "once": seen["mentioned"] == 1,
        }
        features = {sign: float(value) for sign, value in features.items() if value}
        belief = judges.chance(
            Question.STATE, features, f"{owner.region} {name}".strip(), owner.name
        )
        is_meant = len(work.readings) <= SHORT and (seen["marked"] or seen["headed"])
        if seen["entered by name"] and "variant" not in features:
            belief = max(belief, SHOWN)
        found[key] = round(_MEANT + (1 - _MEANT) * belief if is_meant else belief, 2)
    return _with_fellow(found)


def _with_fellow(found: dict[str, float]) -> dict[str, float]:
    """What has one state for sure has a second."""
    first, second, *_ = [*sorted(found, key=lambda key: -found[key]), "", ""]
    is_raised = second and found[first] >= SURE and SUGGESTED + 0.1 <= found[second] < SHOWN
    return found | {second: SHOWN} if is_raised else found


def _signs(work: Work, statements: Sequence[Statement]) -> dict[str, Counter[str]]:
    """How many sentences give each sign. What is said again in the same words is no new one."""
    said: dict[str, dict[tuple[str, str], None]] = defaultdict(dict)
    for statement in statements:
        for mention in statement.mentions:
            signs = _of_mention(work, statement, mention) if _is_own(statement, mention) else ()
            said[mention.key].update({(sign, statement.reading.text): None for sign in signs})
    return {key: Counter(sign for sign, _ in each) for key, each in said.items()}


def _is_own(statement: Statement, mention: Mention) -> bool:
    own, where = statement.reading.evidence, mention.name.evidence
    return (
        where.requirement == own.requirement
        and where.start >= (statement.reading.lead or own).start
    )


def _of_mention(work: Work, statement: Statement, mention: Mention) -> Iterator[str]:
    frame, passage = statement.frame, work.passage(statement.reading)
    if frame is None:
        yield "headed"
    elif isinstance(frame, Change) and frame.verb == SWITCH:
        yield from ("switched", *["switched on a trigger"] * bool(frame.circumstances))
    else:
        is_pair = sum(_is_own(statement, other) for other in statement.mentions) > 1
        is_marked = mention.name.evidence.confidence != GUESSED
        words = _of_words(work, statement, mention)
        signs = words | {
            "mentioned": True,
            "named": is_marked and "called mode" in words,
            "marked": is_marked,
            "sure": mention.name.evidence.confidence >= 0.9,
            "required": passage.role is Role.REQUIREMENT,
            "row": _is_cell(passage, mention),
            "entered by name": is_marked and isinstance(frame, Change) and words["placed"],
            "changed": isinstance(frame, Change),
            "paired": isinstance(frame, Change) and is_pair,
            "nested": isinstance(frame, HasPart),
            "initial": isinstance(frame, HasState) and (frame.initial or frame.final),
        }
        yield from (sign for sign, is_there in signs.items() if is_there)


def _is_cell(passage: Requirement, mention: Mention) -> bool:
    """It fills a cell of a table by itself."""
    cells = (
        f"{header}: {cell}" for header, cell in passage.attributes if cell == mention.name.text
    )
    return any(cell in passage.text for cell in cells)


def _of_words(work: Work, statement: Statement, mention: Mention) -> dict[str, bool]:
    reading, where = statement.reading, mention.name.evidence
    text, at = work.passage(reading).text, where.start - reading.evidence.start
    called = _CALLED.match(text, where.end) or _ENDS_SO.search(mention.name.text)
    kind = called[1].lower().rpartition("sub")[2].strip("-") if called else ""
    start = max((reading.lead or reading.evidence).start, where.start - 300)
    is_listed = at in listed(reading.text) or (at == 0 and is_entry(work, reading))
    is_aside = reading.text.count("(", 0, max(at, 0)) > reading.text.count(")", 0, max(at, 0))
    return {
        f"called {kind}": bool(called),
        "placed": bool(called and _PLACED.search(text, max(where.start - 20, 0), where.start)),
        "defined": at == 0 and bool(_DEFINES.match(text, where.end)),
        "listed in brackets" if is_aside else "listed": is_listed,
        "introduced": bool(_INTRODUCES.search(text, start, where.start)),
        "scrap": len(reading.text.split()) < 5 and not reading.lead,
    }


def _of_name(work: Work, vocabulary: Vocabulary, key: str, name: str) -> Features:
    last = name.split()[-1]
    return {
        "verb": parts_of_speech(last) == {"VERB"} and not is_participle(last),
        "code": "_" in name,
        "variant": vocabulary.is_variant(key),
        "long": len(name.split()) > 3,
        "an entity": bool(work.entities.named(name)),
        "mostly a thing": not vocabulary.is_mostly_state(key),
    }
