"""Reads one sentence as moves between states. It follows cue words rather than syntax, because
state names such as "Off" and "Lowering" break the syntax."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.predication import Predication, Sentence
from reqloom.extract.language.words import CONJUNCTIONS, Word, Words, has_any, is_joint, trim
from reqloom.extract.rules.naming import event_name
from reqloom.extract.rules.state_names import ENTERING, LEAVING, MOVING, StateReference

_TRIGGERS = word_list("trigger_markers") | {"until", "by", "at"}
_CONDITIONS = word_list("condition_markers") | {"as long as"}
_SOURCE_CUES = frozenset({"in", "from", "while", "during", "whilst", "out of", "within"})
_ALTERNATIVES = ("otherwise", "else", "if not")


@dataclass(slots=True)
class Move:
    """One leg of a sentence. Either end may be left to the context."""

    words: Words
    sources: list[StateReference] = field(default_factory=list)
    targets: list[StateReference] = field(default_factory=list)
    trigger: str = ""
    guard: str = ""
    is_alternative: bool = False
    from_anywhere: bool = False


def moves_in(sentence: Sentence, references: list[StateReference]) -> list[Move]:
    roles = _roles(sentence, references)
    moves = [_move(sentence, first, end, roles) for first, end in _legs(sentence.words, roles)]
    for earlier, move in zip(moves, moves[1:], strict=False):
        is_sequel = has_any(move.words[:3], ("then",)) and not move.sources
        move.sources = move.sources or (earlier.targets if is_sequel else earlier.sources)
        move.targets = move.targets or earlier.targets
    return moves


Roles = list[tuple[StateReference, str]]


def _roles(sentence: Sentence, references: list[StateReference]) -> Roles:
    """Whether each state is the "source", the "target", or merely spoken of ("")."""
    roles: Roles = []
    for reference in references:
        role = _role(sentence, reference)
        before = sentence.words[reference.first - 1] if reference.first else None
        if not role and roles and before and (before.lower in CONJUNCTIONS or before.text == ","):
            listed = all(map(is_joint, sentence.words[roles[-1][0].last + 1 : reference.first]))
            role = (
                roles[-1][1] if listed else "target" if any(r == "target" for _, r in roles) else ""
            )
        roles.append((reference, role))
    return roles


def _role(sentence: Sentence, reference: StateReference) -> str:
    words = sentence.words
    preceding = [
        w
        for w in words[: reference.first]
        if w.tag not in ("RB", "LINK") and w.lower not in ("state", "mode", "the", "either")
    ]
    before = preceding[-1] if preceding else None
    verbs = [w for w in words[: reference.first] if w.is_verb or w.verb in LEAVING]
    following = next(
        (
            w
            for w in words[reference.last + 1 :]
            if w.tag != "MD" and w.verb != "be" and not w.is_adverb
        ),
        None,
    )
    if before and before.verb in ENTERING:
        return "" if _in_circumstance(sentence, before) else "target"
    if before and before.lower in ("to", "into", "for"):
        if before.lower == "for" and not any(w.verb in LEAVING for w in verbs):
            return ""
        return "target" if any(w.verb in MOVING | LEAVING for w in words[: reference.first]) else ""
    if before and before.lower == "in" and verbs and verbs[-1].verb in ("put", "place", "result"):
        return "target"
    if before and (before.lower in _SOURCE_CUES or before.verb in LEAVING):
        return "source"
    if before and before.verb in ("be", "go"):
        return "source" if _in_circumstance(sentence, before) else "target"
    if following and following.verb in LEAVING | {"give", "follow", "lead", "go", "change"}:
        return "source"
    return "target" if following and following.verb in ENTERING else ""


def _in_circumstance(sentence: Sentence, word: Word) -> bool:
    return any(word in c.words for p in sentence.mains for c in p.circumstances)


def _legs(words: Words, roles: Roles) -> Iterator[tuple[int, int]]:
    """ "enter A on x, | or B on y"; "go to A from B when x, | and from C when y"."""
    start, seen = 0, set[str]()
    previous_end = 0
    for reference, role in roles:
        between = range(previous_end, reference.first)
        joints = [i for i in between if words[i].lower in (";", "and", "or", "but", "otherwise")]
        listed = all(is_joint(words[i]) for i in between)
        if role in seen and "target" in seen and joints and not listed:
            cut = next(
                (i for i in joints if words[i].text == ";" or words[i - 1].text == ","), joints[-1]
            )
            yield start, cut
            start, seen = cut, set()
        seen |= {role} - {""}
        previous_end = reference.last + 1
    yield start, len(words)


def _move(sentence: Sentence, first: int, end: int, roles: Roles) -> Move:
    words = sentence.words[first:end]
    inside = [(r, role) for r, role in roles if first <= r.first < end and role]
    move = Move(
        words,
        [r for r, role in inside if role == "source"],
        [r for r, role in inside if role == "target"],
    )
    move.is_alternative = has_any(words[:3], _ALTERNATIVES)
    lowered = " ".join(word.lower for word in words)
    move.from_anywhere = any(
        f"{any_} {noun}" in lowered
        for any_ in ("any", "any other", "every", "all")
        for noun in ("state", "mode")
    )
    phrases = list(_cue_phrases(sentence, first, end, [r for r, _ in inside]))
    triggers = [event_name(said) for m, said in phrases if m.lower in _TRIGGERS or m.tag == "QPP"]
    guards = [_guard(m, said) for m, said in phrases if m.lower in _CONDITIONS]
    cause = next(filter(None, (_cause(p) for p in sentence.mains if p.verb in words)), "")
    triggers = triggers or ([cause] if cause else guards[:1])
    move.trigger = ", ".join(triggers)
    move.guard = " and ".join(guard for guard in guards if guard not in triggers)
    return move


def _cue_phrases(
    sentence: Sentence, first: int, end: int, states: list[StateReference]
) -> Iterator[tuple[Word, Words]]:
    """Each marker with the words it governs, less the phrases that name a state."""
    words = sentence.words
    skipped: set[int] = set()
    for state in states:
        start = state.first
        while start and (words[start - 1].lower in _SOURCE_CUES | {"to", "into", "or", "and"}):
            start -= 1
        skipped.update(range(start, state.last + 1))
    stops = {
        id(w) for p in sentence.mains for w in (p.verbs[0], *(n.words[0] for n in p.subjects[:1]))
    }
    marker: Word | None = None
    said: list[Word] = []
    for index in range(first, end):
        word = words[index]
        opens = index not in skipped and _is_marker(words, index, inside=marker is not None)
        if marker and (
            opens
            or word.text in ",;"
            or id(word) in stops
            or word.lower in ("then", "whereupon", "in which")
        ):
            yield from [(marker, said)] if _says_something(said) else []
            marker = None
        if opens:
            marker, said = word, [word] if word.tag == "QPP" else []
        elif marker and index not in skipped:
            said.append(word)
    if marker and _says_something(said):
        yield marker, said


def _says_something(words: Words) -> bool:
    """ "when it is" is all that is left of "when it is in Standby"."""
    return bool(trim(words, is_joint)) and words[-1].verb != "be"


def _is_marker(words: Words, index: int, inside: bool) -> bool:
    word = words[index]
    if word.tag == "QPP":
        return not inside and word.lower.startswith("after ")
    if word.lower in ("on", "by", "at", "after", "following", "until"):
        return (
            not inside
            and word.tag != "NNP"
            and not has_any(words[index + 1 : index + 2], ("default",))
        )
    return word.lower in _TRIGGERS | _CONDITIONS and word.tag != "NNP"


def _guard(marker: Word, said: Words) -> str:
    return ("unless " if marker.lower == "unless" else "") + event_name(said)


def _cause(main: Predication) -> str:
    """ "Connecting the harness takes it from Transport to Sleep"."""
    causes = main.lemma in (
        "take",
        "put",
        "bring",
        "cause",
        "send",
        "move",
        "return",
        "switch",
        "force",
    )
    return event_name(main.subjects[0].words) if causes and main.objects and main.subjects else ""
