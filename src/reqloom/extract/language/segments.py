"""Cuts a sentence into one run of words per verb: opening, subject, verb group and tail."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import pairwise

from reqloom.extract.language.groups import Form, VerbGroup
from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.verbs import verb_groups
from reqloom.extract.language.words import (
    CONJUNCTIONS,
    NEGATIONS,
    PREPOSITIONS,
    RELATIVES,
    SUBORDINATORS,
    Word,
    Words,
    is_inner_link,
    is_joint,
    spell,
)

_COMPLEMENTIZERS = word_list("complementizers")
MARKERS = SUBORDINATORS | RELATIVES | _COMPLEMENTIZERS
_BINDERS = PREPOSITIONS | CONJUNCTIONS | {"of"}


@dataclass(slots=True, eq=False)
class Segment:
    """ "and if | the door | is closed | for 2 s"."""

    opening: Words
    subject: Words
    verbs: Words
    group: VerbGroup
    tail: Words

    @property
    def words(self) -> Words:
        return [*self.opening, *self.subject, *self.verbs, *self.tail]


def segments_of(words: Words, known_subjects: Collection[str] = ()) -> list[Segment]:
    """`known_subjects` settle where a subject starts when no article or comma shows it."""
    segments: list[Segment] = []
    done = 0
    for group in verb_groups(words):
        gap = words[done : group.start]
        subject = len(gap)
        if group.form is Form.FINITE:
            subject = _subject_start(gap, not segments, known_subjects)
            if words[group.start].lower in ("are", "were"):
                subject = _plural_start(gap, subject)
        opening = _opening_start(gap, subject, group) if segments else 0
        if segments:
            segments[-1].tail = gap[:opening]
        verbs = words[group.start : group.end]
        segments.append(Segment(gap[opening:subject], gap[subject:], verbs, group, ()))
        done = group.end
    if segments:
        segments[-1].tail = words[done:]
    return segments


def _subject_start(gap: Words, is_first: bool, known: Collection[str]) -> int:
    end = len(gap)
    while end and (gap[end - 1].tag == "RB" or is_inner_link(gap, end - 1, is_first)):
        end -= 1
    if is_first and _is_inverted(gap):
        return len(gap)
    if is_first and (aside := _subject_before_aside(gap)) is not None:
        return aside
    start = end
    while start and not _bounds_subject(gap, start - 1, is_first):
        start -= 1
    if start == end:
        return len(gap)
    if is_first and _is_list(gap, start):
        return 0
    # Without a comma, what came before runs straight into the subject.
    runs_on = (
        (start == 0 and not is_first) or gap[start].lower in PREPOSITIONS or gap[start].tag == "QPP"
    )
    runs_on |= (
        start > 0
        and gap[start - 1].lower in SUBORDINATORS
        and gap[start].tag == "NNP"
        and _has_inner_article(gap, start, end)
    )
    if not runs_on:
        return start
    for index in range(end - 1, start - 1, -1):
        opens = gap[index].is_determiner or gap[index].tag in ("PRP", "EX")
        if opens and (
            index == 0
            or (gap[index - 1].lower not in _BINDERS and not gap[index - 1].is_determiner)
        ):
            return index
    return next((i for i in range(start + 1, end) if spell(gap[i:end]).lower() in known), end - 1)


def _plural_start(gap: Words, start: int) -> int:
    """In "…, a test and | a check are made", one check cannot be the subject."""
    commas = [at for at, word in enumerate(gap[:start]) if word.text == ","]
    is_last_member = 0 < start < len(gap) and gap[start - 1].lower == "and" and gap[-1].tag == "NN"
    return commas[0] + 1 if is_last_member and commas and commas[0] < start - 2 else start


def _is_inverted(gap: Words) -> bool:
    """ "Inside the cabinet | are a fan and a heater": the phrase before the verb is no subject."""
    is_one_phrase = not _has_inner_article(gap, 1, len(gap)) and not any(map(is_joint, gap))
    return len(gap) > 2 and gap[0].lower in ("inside", "within") and is_one_phrase


def _has_inner_article(gap: Words, start: int, end: int) -> bool:
    return any(gap[i].is_determiner and gap[i - 1].is_noun for i in range(start + 1, end))


def _subject_before_aside(gap: Words) -> int | None:
    """ "The pump, the only moving part, shall…"."""
    opens_plainly = bool(gap) and (gap[0].is_determiner or gap[0].is_noun)
    return 0 if opens_plainly and gap[-1].text == "," else None


def _is_list(gap: Words, start: int) -> bool:
    """ "The fan, the pump and the valve shall…"."""
    opens_plainly = gap[0].is_determiner or gap[0].is_noun
    has_last_member = any(word.lower in CONJUNCTIONS for word in gap[start:])
    return opens_plainly and has_last_member and not any(word.text in ":;" for word in gap)


def _bounds_subject(gap: Words, index: int, is_first: bool) -> bool:
    word = gap[index]
    if word.tag == "NNP":
        return False
    if word.lower in CONJUNCTIONS:
        # It joins two subjects only if this clause has already begun.
        has_begun = is_first or any(earlier.lower in MARKERS for earlier in gap[:index])
        has_begun |= any(a.text == "," and b.lower == "and" for a, b in pairwise(gap[:index]))
        return not has_begun or index == 0 or gap[index - 1].text == ";"
    if word.lower in ("that", "as", "after", "before", "until", "since"):
        following = gap[index + 1 :]
        if word.lower == "that":
            return not (
                following
                and following[0].is_noun
                and (index == 0 or gap[index - 1].lower in _BINDERS)
            )
        return not _has_inner_article(gap, index + 1, len(gap))
    return is_joint(word) or word.lower in MARKERS


def _opening_start(gap: Words, subject: int, group: VerbGroup) -> int:
    start = subject
    if group.form is Form.GERUND and start and gap[start - 1].lower in PREPOSITIONS:
        start -= 1
    if group.form is Form.BASE and start > 1 and gap[start - 1].lower in NEGATIONS:
        start -= is_joint(gap[start - 2])  # "view but not edit"
    while start and _opens(gap[start - 1]):
        start -= 1
    if subject < len(gap) or group.form is Form.BASE:
        # "…; after 5 s, the fan stops", "…, and in Standby the fan stops"
        for index in range(start - 2, -1, -1):
            after = gap[index + 1]
            fronted = after.lower in PREPOSITIONS | SUBORDINATORS or after.tag in ("QPP", "LINK")
            if gap[index].text == ";" or (
                fronted
                and gap[index].lower in ("and", "but")
                and index
                and gap[index - 1].text == ","
            ):
                return index
    return start


def _opens(word: Word) -> bool:
    return word.tag != "NNP" and (
        is_joint(word)
        or word.lower in MARKERS
        or word.lower in ("only", "just", "immediately", "optionally")
    )
