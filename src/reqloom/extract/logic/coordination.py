"""How the fillers of one cue go together: or, respectively, but not, except, for example."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise

from reqloom.extract.encoder.scheme import Span
from reqloom.extract.logic.grammar import ARTICLES, EXCEPT, IN_LIST
from reqloom.extract.logic.marked import Marked
from reqloom.extract.logic.modality import is_denied_name, is_example

Roles = Mapping[str, list[Span]]

_PREPOSITION = r"(?:(?:to|from|on|in|via|over|by|into) )?"
_SET_APART = re.compile(
    rf"(?i)(?:(?P<denied>(?:,|\bbut|\band|\bthough|\() ?(?:not|never))"
    rf"|(?P<dropped>\binstead of|\brather than|\bin place of|\bas opposed to)"
    rf"|(?P<excepted>\b{EXCEPT})) {_PREPOSITION}{ARTICLES}$"
)
_OR = re.compile(r"(?i)\bor\b(?! (?:more|less|fewer|later|equal|not))")
_ONE_OF = re.compile(r"(?i)\b(?:(?<!each )one|either|any one) of\b|\beither\W*$")
_EITHER = re.compile(rf"(?i)\beither {ARTICLES}$")
_NO = re.compile(r"(?i)\b(?:no|without(?: an?| any)?) $")
_NONE = re.compile(r"(?i)\b(?:none|neither) of\b")
_SUCH_AS = re.compile(r"(?i)\b(?:such as|like)\b")
_RESPECTIVELY = re.compile(r"(?i)\brespectively\b|\bin that order\b")


@dataclass(frozen=True)
class Share:
    """One statement that a cue makes, with some of its fillers."""

    roles: Roles
    denials: int = 0
    """How often the words at its fillers deny what the verb says."""
    is_exception: bool = False


def shares_of(marked: Marked, cue: Span, roles: Roles) -> Iterator[Share]:
    """ "Sends A but not B" makes two statements, and so does "A and B to C and D respectively"."""
    apart = {
        f: how
        for role in roles
        if role not in ("except", "if")
        for f, how in _apart(marked, cue, roles[role])
    }
    main = {role: [f for f in fillers if f not in apart] for role, fillers in roles.items()}
    later = [fs[0] for fs in main.values() if fs and fs[0].place > cue.place]
    denied = any(is_denied_name(marked, f) or _follows_neither(marked, cue, f) for f in later)
    denied |= cue.where == "lead" and bool(_NONE.search(marked.text(cue), cue.end))
    emptied = [role for role in roles if roles[role] and not main[role]]
    if not emptied or all(apart[f] != "denied" for role in emptied for f in roles[role]):
        yield from (Share(each, denied) for each in _respective(marked, main))
    for how in ("denied", "excepted"):
        theirs = {role: [f for f in roles[role] if apart.get(f) == how] for role in roles}
        if any(theirs.values()):
            filled = {role: theirs[role] or main[role] for role in roles}
            nothing = re.search(r"(?i)\b(?:no|nothing)\b", marked.text(cue)[cue.end :])
            is_exception = how == "excepted"
            yield Share(filled, 1 + bool(is_exception and (denied or nothing)), is_exception)


def are_alternatives(marked: Marked, fillers: list[Span]) -> bool:
    own = [filler for filler in fillers if filler.where == "sentence"]
    if own and _is_one_choice(marked, own[0]):
        return True
    gaps = [marked.between(a, b) for a, b in pairwise(fillers)]
    one_of = len(own) > 1 and _ONE_OF.search(marked.text(own[0]), 0, own[0].start)
    either = own and _EITHER.search(marked.text(own[0]), 0, own[0].start)
    return bool(one_of or either) or any(map(_OR.search, gaps))


def _is_one_choice(marked: Marked, filler: Span) -> bool:
    """It opens an item of a list of alternatives."""
    lead, text = marked.sentence.lead, marked.text(filler)
    if not lead or text.count(" ", 0, filler.start) > 2:
        return False
    return bool(_ONE_OF.search(lead.text) or re.search(r"(?i)\bor\W*$|^or\b", text))


def list_around(marked: Marked, member: Span, fillers: list[Span]) -> list[Span]:
    """In "a mast, and either an engine or a motor", the mast is in a list of its own."""
    lists: list[list[Span]] = []
    for earlier, filler in pairwise((None, *fillers)):
        assert filler is not None
        if not earlier or re.search(
            r"(?i)\band\b(?!/)|;|\beither\b", marked.between(earlier, filler)
        ):
            lists += (
                [] if earlier and _ONE_OF.search(marked.text(filler), 0, earlier.start) else [[]]
            )
        lists[-1].append(filler)
    return next(members for members in lists if member in members)


def set_apart(marked: Marked, head: Span, fillers: list[Span]) -> dict[Span, str]:
    """Those that are "denied", "excepted" or "dropped", as an example is."""
    return dict(_apart(marked, head, fillers))


def is_respective(marked: Marked) -> bool:
    return bool(_RESPECTIVELY.search(marked.sentence.own.text))


def _apart(marked: Marked, head: Span, fillers: list[Span]) -> Iterator[tuple[Span, str]]:
    how = ""
    for earlier, filler in pairwise((None, *fillers)):
        assert filler is not None
        if filler.place < head.place:
            continue
        start = head.end if head.where == filler.where else 0
        if found := _SET_APART.search(marked.text(filler), start, filler.start):
            is_contrast = found[0].lower().startswith("but") and found.lastgroup == "excepted"
            every = re.search(r"(?i)\b(?:all|any\w*|every\w*|nothing)\b", marked.text(filler))
            how = "" if is_contrast and not every else found.lastgroup or ""
        elif earlier and _NO.search(marked.between(earlier, filler)):
            how = "denied"
        elif _illustrates(marked, head, earlier, filler):
            how = "dropped"
        elif not earlier or not IN_LIST.fullmatch(marked.between(earlier, filler)):
            how = ""
        if how:
            yield filler, how


def _illustrates(marked: Marked, head: Span, earlier: Span | None, filler: Span) -> bool:
    """Fields and states that are listed as examples are real ones all the same."""
    such_as = earlier and filler.kind != "P" and _SUCH_AS.search(marked.between(earlier, filler))
    return filler.kind != "S" and bool(such_as or is_example(marked, filler, head))


def _follows_neither(marked: Marked, cue: Span, filler: Span) -> bool:
    words = marked.between(cue, filler)
    return bool(
        re.search(rf"(?i)\b(?:neither {_PREPOSITION}{ARTICLES}|nothing \w+ {ARTICLES})$", words)
    )


def _respective(marked: Marked, roles: Roles) -> Iterator[Roles]:
    counts = [len(fillers) for fillers in roles.values() if len(fillers) > 1]
    if len(counts) > 1 and len(set(counts)) == 1 and is_respective(marked):
        for n in range(counts[0]):
            yield {role: fs[n : n + 1] if len(fs) > 1 else fs for role, fs in roles.items()}
    elif len(counts) > 1 and (pairs := _gapped(roles)):
        yield from pairs
    else:
        yield roles


def _gapped(roles: Roles) -> list[Roles]:
    """ "Sends A to B, and C to D": fillers that take turns go together in turn."""
    several = {role: fillers for role, fillers in roles.items() if len(fillers) > 1}
    turns = [list(turn) for turn in zip(*several.values(), strict=False)]
    is_even = len({len(fillers) for fillers in several.values()}) == 1
    in_turn = all(max(s.place for s in a) < min(s.place for s in b) for a, b in pairwise(turns))
    if not is_even or not in_turn or any(len(set(turn)) < len(turn) for turn in turns):
        return []
    return [{**roles, **{r: [f] for r, f in zip(several, turn, strict=True)}} for turn in turns]
