"""The places in a sentence where the name of a state stands."""

from collections.abc import Iterator
from itertools import takewhile

from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.predication import Predication, Sentence
from reqloom.extract.language.words import (
    ARROW,
    CONJUNCTIONS,
    PREPOSITIONS,
    SUBORDINATORS,
    Word,
    Words,
    has_any,
    is_joint,
    spell,
)
from reqloom.extract.rules.discourse import Discourse
from reqloom.model import Modality

STATE_NOUNS = word_list("state_nouns")
ENTERING, LEAVING = word_list("entering_verbs"), word_list("leaving_verbs")
MOVING, STAYING = word_list("moving_verbs"), word_list("staying_verbs")
STARTING = word_list("starting_verbs")
PLACE_CUES = frozenset({"in", "into", "to", "from", "during", "while", ARROW})
FOLLOWED = "followed by"
LONGEST_STATE = 4

_ARTICLES = ("the", "a", "an", "its")
_PREVENTING = word_list("preventing_verbs")
_NO_NAMES = word_list("no_state_names")
_COMMON_NOUNS = word_list("abstractions") | word_list("properties") | word_list("data_nouns")


def plain_states(discourse: Discourse, sentence: Sentence) -> Iterator[Words]:
    """Names that can only be states, whatever the text is about."""
    words = sentence.words
    yield from (name for name in _labelled(words) if _is_fit(name))
    found = [*_dwelt_in(words), *_listed(words), *_at_arrows(words)]
    found += [name for p in sentence.predications for name in _moved_between(discourse, words, p)]
    yield from (name for name in found if _is_fit(name) and not _is_a_thing(discourse, name))


def likely_states(discourse: Discourse, sentence: Sentence) -> Iterator[Words]:
    """Names that are states where the text is known to be about states."""
    words = sentence.words
    moves = any(
        word.verb in MOVING | ENTERING | LEAVING | {"start", "wait"} or word.lower == FOLLOWED
        for word in words
    )
    for index, word in enumerate(words):
        if word.lower == "between" and has_toggle(words[:index]):
            first = _name_at(words, index + 1)
            yield from filter(_is_fit, (first, _name_at(words, index + len(first) + 2)))
        is_cue = word.lower in PLACE_CUES - {"in", "while"} or word.verb in ENTERING | LEAVING
        is_cue &= not (word.lower == "from" and words[index - 1].verb in _PREVENTING)
        is_cue |= word.lower == FOLLOWED
        is_cue |= word.lower in ("in", "as") and words[index - 1].verb in STAYING | {
            "start",
            "open",
        }
        names = [_name_at(words, index + 1)] if is_cue and moves else []
        if discourse.wanted and _gives_a_state(words, index):
            names.append(_name_at(words, index + 1))
        if word.lower == "it" and discourse.wanted and _is_said_of_it(words, index):
            names.append(_name_at(words, index + 1 + (words[index + 1].verb == "be")))
        is_opening = (
            discourse.wanted is not None
            and sentence is discourse.sentences[0]
            and word.verb == "be"
        )
        is_opening = is_opening and not has_any(words[index + 2 : index + 3], ("in", "as"))
        if is_opening or (
            word.verb in STAYING and has_any(words[index : index + 3], ("initially",))
        ):
            names.append(_name_at(words, index + 1))
        if word.tag == "NNP" and word.is_capitalised and _can_precede_state(words[:index]):
            name = _capitalised_at(words, index)
            names += [name] if _ends_phrase(words, index + len(name)) else []
        yield from (name for name in names if _is_fit(name) and not _is_a_thing(discourse, name))


def _gives_a_state(words: Words, index: int) -> bool:
    """ "turns | green", "is marked as | delivered"."""
    is_marked = words[index].lower == "as" and words[index - 1].verb == "mark"
    is_quality = any(word.tag in ("JJ", "VBN") for word in words[index + 1 : index + 2])
    return is_marked or (words[index].verb == "turn" and is_quality)


def has_toggle(words: Words) -> bool:
    """ "toggles | between On and Off"."""
    return any(word.verb in word_list("toggling_verbs") for word in words[-3:])


def _can_precede_state(earlier: Words) -> bool:
    """Not in "presses Stop", "sends SYN" or "a unique ID"."""
    if not earlier:
        return True
    if earlier[-1].is_verb or earlier[-1].verb in word_list("input_verbs"):
        return earlier[-1].verb in ENTERING | LEAVING | STAYING | STARTING | {"go", "mark", "reach"}
    return earlier[-1].tag not in ("NNP", "DT", "JJ")


def _is_said_of_it(words: Words, index: int) -> bool:
    """ "…makes it dirty", "then it is ready", but not "if it is a duplicate"."""
    if index + 2 > len(words):
        return False
    is_result = index > 0 and words[index - 1].verb in word_list("causing_verbs")
    return is_result or (
        words[index + 1].verb == "be" and not has_any(words[index - 1 : index], SUBORDINATORS)
    )


def _name_at(words: Words, start: int) -> Words:
    """A few words without an article that make up a whole phrase: "go to | low power | when…"."""
    while start < len(words) and words[start].is_adverb and words[start].tag != "NNP":
        start += 1
    if capitalised := _capitalised_at(words, start):
        return capitalised if _ends_phrase(words, start + len(capitalised)) else ()
    name = list(takewhile(_can_be_in_name, words[start : start + 3]))
    if (
        not name
        and start < len(words)
        and words[start].lower in ("on", "off", "idle", "run", "sleep", "stop")
    ):
        name = [words[start]]
    name = list(takewhile(lambda word: word.lower not in STATE_NOUNS, name))
    return (
        name
        if _ends_phrase(words, start + len(name)) and not _takes_object(words, start + len(name))
        else ()
    )


def _takes_object(words: Words, index: int) -> bool:
    return (
        index < len(words)
        and words[index].is_determiner
        and bool(words[index - 1].verb)
        and words[index - 2].lower == "to"
    )


def _capitalised_at(words: Words, start: int) -> Words:
    return list(takewhile(lambda w: w.tag == "NNP" and w.lower not in STATE_NOUNS, words[start:]))


def _ends_phrase(words: Words, index: int) -> bool:
    if index >= len(words):
        return True
    word = words[index]
    is_boundary = is_joint(word) or word.lower in PREPOSITIONS | SUBORDINATORS | STATE_NOUNS
    return (
        is_boundary
        or word.is_determiner
        or word.is_adverb
        or word.tag in ("QPP", "MD", "PRP", "VBZ")
    )


def _moved_between(discourse: Discourse, words: Words, p: Predication) -> Iterator[Words]:
    """ "shall enter Standby", "goes from idle to running", "is initially Off"."""
    if p.modality is Modality.ABILITY or any(map(discourse.is_person, p.agents)):
        return
    both_ends = has_any(p.tail, ("from",)) and has_any(p.tail, ("to", "into"))
    cues: set[str] = set()
    if p.lemma in word_list("shifting_verbs") and not p.objects:
        cues = {"to", "into", "from"}
    elif p.lemma in STAYING | {"start", "begin", "power up", "start up"} and not p.objects:
        cues = {"in", "as"}
    elif p.lemma in LEAVING or (p.lemma in MOVING and both_ends):
        cues = {"to", "into", "from", "for"}
    starts = [words.index(word) + 1 for word in p.tail if word.lower in cues]
    is_initial = p.lemma == "be" and has_any([*p.verbs, *p.tail], ("initially",))
    if p.tail and (is_initial or p.lemma in ("enter", "re-enter", "leave", "exit", "become")):
        starts.append(words.index(p.tail[0]))
        starts += [
            words.index(word) + 1 for word in p.tail if word.lower == "or" and word.start < word.end
        ]
    in_any_case = p.lemma in ("enter", "transition") or (
        both_ends and p.lemma in word_list("shifting_verbs")
    )
    for name in (_name_at(words, start) for start in starts):
        if name and (name[0].is_capitalised or in_any_case):
            yield name


def _dwelt_in(words: Words) -> Iterator[Words]:
    """ "While in Local Control", "while Charging"."""
    for index, word in enumerate(words[:-2]):
        if word.lower in ("while", "whilst", "when"):
            start = index + 1 + (words[index + 1].lower == "in")
            name = _capitalised_at(words, start)
            if all(map(is_joint, words[start + len(name) :][:1])):
                yield name


def _listed(words: Words) -> Iterator[Words]:
    """ "has three modes: Off, Idle and Run"."""
    at = next(
        (i for i, w in enumerate(words) if w.lower.endswith("s") and w.lower[:-1] in STATE_NOUNS),
        None,
    )
    if at is None or words[at].is_verb:
        return
    opener = next((i for i in range(at, len(words)) if words[i].lower in (":", "are", ",")), None)
    starts = (
        [at + 1]
        if words[at + 1 : at + 2] and words[at + 1].tag == "NNP"
        else []
        if opener is None
        else [opener + 1]
    )
    for start in starts:
        yield _name_at(words, start)
        joints = (i for i in range(start, len(words)) if words[i].lower in (",", "and", "or"))
        is_capitalised = start < len(words) and words[start].is_capitalised
        names = (_name_at(words, joint + 1) for joint in joints)
        yield from (name for name in names if name and name[0].is_capitalised == is_capitalised)


def _at_arrows(words: Words) -> Iterator[Words]:
    """ "IDLE -> RUN on start"."""
    for index, word in enumerate(words):
        if word.lower == ARROW:
            yield list(takewhile(lambda w: not is_joint(w), reversed(words[:index])))[::-1]
            yield _name_at(words, index + 1)


def _labelled(words: Words) -> Iterator[Words]:
    """ "in the standby mode", "enter state Idle", "there is a service mode"."""
    for index, word in enumerate(words):
        if word.lower not in STATE_NOUNS or word.is_verb:
            continue
        name = list(
            takewhile(_can_be_in_name, reversed(words[max(index - LONGEST_STATE, 0) : index]))
        )[::-1]
        earlier = [
            w for w in words[: index - len(name)] if w.lower not in _ARTICLES and not w.is_adverb
        ]
        cue = earlier[-1] if earlier else None
        is_cued = cue is not None and (
            cue.lower in PLACE_CUES or cue.verb in ENTERING | LEAVING | {"have"}
        )
        is_cued |= has_any(earlier[-2:-1], ("there",))
        is_cued |= has_any(earlier[-1:], ("for",)) and any(w.verb in LEAVING for w in earlier)
        following = words[index + 1 : index + 2]
        if is_cued and name and not any(w.is_noun or w.lower == "of" for w in following):
            yield name
        elif is_cued and not name:
            yield _capitalised_at(words, index + 1)


def _can_be_in_name(word: Word) -> bool:
    if word.tag == "NNP":
        return True
    if word.lower in CONJUNCTIONS or (word.verb in ENTERING | LEAVING and word.is_verb):
        return False
    is_switch = word.lower in ("on", "off") and word.tag != "IN"
    return is_switch or word.tag[:2] in ("NN", "JJ") or word.tag in ("VBG", "VBN")


def _is_fit(name: Words) -> bool:
    if not 0 < len(name) <= LONGEST_STATE or any(w.limit or w.tag in ("PRP", "CD") for w in name):
        return False
    is_common = name[-1].lower in _COMMON_NOUNS and not name[0].is_capitalised
    return not (
        is_common
        or name[0].is_determiner
        or name[0].lower in SUBORDINATORS
        or name[0].lower.rpartition("-")[2] in _NO_NAMES
    )


def _is_a_thing(discourse: Discourse, name: Words) -> bool:
    return discourse.knows_in_full(spell(name))
