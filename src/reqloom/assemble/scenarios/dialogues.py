"""A use case description's steps, as messages between its actors and the system."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from reqloom.assemble.entities import Entity, Standing
from reqloom.assemble.naming import deed_words, objects_of, performers_of
from reqloom.assemble.scenarios.cast import Cast, to
from reqloom.assemble.scenarios.descriptions import Description, Extension, descriptions
from reqloom.assemble.scenarios.exchanges import Exchange, Story, happens
from reqloom.assemble.work import Work
from reqloom.model import Fragment
from reqloom.model.frames import Act, Change, Deed, Reading
from reqloom.text.verbs import base_form

_JUMP = re.compile(r"(?i)\bsteps? #?(\d+)")
_DETERMINER = re.compile(r"\b(?:the|an?|his/her|its|his|her|their)\s+")
_CLAUSE_END = re.compile(r";|\((?!s\))|[.:]\s|, (?:which|who|where|so)\b| so that\b| in order\b")
_JOINT = re.compile(r"(?:[\s,.:]|\b(?:and|or|then|but|to|it|is|are|can|may|will|shall)\b)+$")
_AUXILIARY = re.compile(r"(?:is|are|was|were|has|have|does|do|can|cannot|may|must|shall|will)\b")
_LONGEST_LABEL = 12
"""Words."""


def dialogues(work: Work, is_short: bool) -> Iterator[Story]:
    for description in descriptions(work, is_short):
        exchanges = tuple(_played(description, Cast(work, description, is_short)))
        is_cast = is_short or all(e.source.mentions and e.target.mentions for e in exchanges)
        if is_cast and (description.is_headed or _takes_turns(exchanges)):
            yield Story(description.name, exchanges)


def _takes_turns(exchanges: Sequence[Exchange]) -> bool:
    """Steps that no heading calls a use case's are one only if actor and system alternate."""
    doers = [e.source for e in exchanges if performers_of(e.deed) and e.source.mentions]
    sides = [doer.standing is Standing.ACTOR for doer in doers]
    return sum(one != other for one, other in pairwise(sides)) >= 2


def _played(description: Description, cast: Cast) -> Iterator[Exchange]:
    """Each extension follows the step that it branches from, or else the last."""
    triggers = _exchanges(description.fields.get("trigger", []), cast)
    waiting, played = list(description.extensions), []
    for step, readings in description.steps:
        played += _exchanges(readings, cast)
        for extension in [extension for extension in waiting if step and extension.step == step]:
            waiting.remove(extension)
            played += _extended(extension, cast)
    # The first step often repeats the trigger.
    if played and played[0].source is cast.system:
        yield from (trigger for trigger in triggers if not trigger.is_inner)
    yield from played
    for extension in waiting:
        yield from _extended(extension, cast)


def _extended(extension: Extension, cast: Cast) -> list[Exchange]:
    """Its first sentence may only tell the case, which the guard then holds."""
    first = extension.readings[0]
    group = f"extension {first.evidence.requirement} {first.evidence.start}"
    around = (Fragment("break" if _leaves(extension) else "opt", extension.guard, group),)
    is_guard = first.text.rstrip(".:") == extension.guard
    is_case = is_guard and len(extension.readings) > 1
    return [
        replace(exchange, around=around)
        for exchange in _exchanges(extension.readings, cast)
        if not (is_case and exchange.reading is first and not performers_of(exchange.deed))
        # "The user cannot log in" is the case, and no ban.
        and not (is_guard and exchange.reading is first and not exchange.deed.holds)
    ]


def _leaves(extension: Extension) -> bool:
    """It does not go on with the next main step."""
    last = extension.readings[-1]
    jump = _JUMP.search(last.text)
    goes_back = extension.step and jump and int(jump[1]) <= int(extension.step)
    return bool(goes_back) or any(act.final for act in last.every(Act))


def _exchanges(readings: Sequence[Reading], cast: Cast) -> list[Exchange]:
    found = []
    for reading in readings:
        deeds = list(reading.every(Deed)) or _unmarked(reading, cast)
        steps = (deed for deed in deeds if _is_step(reading, deed))
        for deed in sorted(steps, key=lambda deed: not deed.within):
            clause = _clause(reading, deed)
            for source in cast.sources(reading, deed):
                cast.actor = source if source.standing is Standing.ACTOR else cast.actor
                found += [
                    Exchange(reading, deed, source, target, _label(deed, clause, target))
                    for target in cast.targets(deed, source, clause)
                    if not (deed.within and source is target)
                ]
    return found


def _unmarked(reading: Reading, cast: Cast) -> list[Deed]:
    """A step is its doer and then a verb, even where the reader found none."""
    opening = cast.opening(reading)
    start = opening[1] if opening else 0
    words = reading.text[start:].rstrip(".")
    verb = words.partition(" ")[0]
    if not opening or base_form(verb) == verb or _AUXILIARY.match(verb) or " not " in words:
        return []
    cue = reading.evidence.requirement, reading.evidence.start + start
    evidence = replace(reading.evidence, confidence=0.5)
    return [Act(evidence=evidence, cue=cue, verb=verb, predicate=words)]


def _is_step(reading: Reading, deed: Deed) -> bool:
    if deed.within or not deed.holds or isinstance(deed, Change):
        return happens(deed) and bool(performers_of(deed))
    return not (_JUMP.search(_clause(reading, deed)) or (isinstance(deed, Act) and deed.final))


def _clause(reading: Reading, deed: Deed) -> str:
    """What follows the verb, up to the next deed or condition."""
    key, at = deed.cue[0], deed.cue[1] - reading.evidence.start
    if key != reading.evidence.requirement or not reading.text.startswith(deed.verb, at):
        return ""
    others = [d for d in reading.every(Deed) if d is not deed and not _is_infinitive(reading, d)]
    starts = [
        *(start for other in others for start in (other.cue[1], other.evidence.start)),
        *(c.evidence.start for other in (deed, *others) for c in other.circumstances),
    ]
    later = (start - reading.evidence.start for start in starts if start > deed.cue[1])
    clause = reading.text[at + len(deed.verb) : min(later, default=len(reading.text))]
    return _JOINT.sub("", _DETERMINER.sub("", _CLAUSE_END.split(clause)[0] + " "))


def _is_infinitive(reading: Reading, deed: Deed) -> bool:
    return reading.text[: deed.cue[1] - reading.evidence.start].endswith(" to ")


def _label(deed: Deed, clause: str, target: Entity) -> str:
    """The step's own words, without its receiver, where they are whole and fit on an arrow."""
    rest = re.sub(to(target), "", clause) or clause
    objects = (_DETERMINER.sub("", name.text) for name in objects_of(deed))
    is_apt = all(words in clause for words in objects) and len(rest.split()) < _LONGEST_LABEL
    return base_form(deed.verb) + rest if is_apt else deed_words(deed)
