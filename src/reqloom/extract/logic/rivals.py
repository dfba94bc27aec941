"""Several names share a role only if words join them. Otherwise the surest has it alone."""

import re
from collections.abc import Callable
from itertools import pairwise

from reqloom.extract.encoder.scheme import CUES, Span
from reqloom.extract.logic.grammar import EXCEPT, IN_LIST, of_kinds
from reqloom.extract.logic.marked import EXACT, Marked

_JOINED = re.compile(
    rf"(?i)[,;/&+(•]|\b(?:and|n?or|plus|as well as|with|instead of|rather than|then|{EXCEPT})\b"
)
_ROLES = ("of", "prop", "from", "to", "by", "obj", "item", "via", "in", "kind")
_CALLED = re.compile(
    r"(?i)[, (]+(?:here(?:in)?after|henceforth|(?:also|otherwise) (?=called|known)|a\.?k\.?a\.?)"
    r"(?: ?(?:called|known as|referred to as))?(?: the)? [\"“']?"
)
_LATTER = re.compile(r"(?i)the latter\b")
_LAST_NAME = re.compile(
    r"(?i)\b(?:the|an?) (?P<name>(?:(?!(?:the|an?|of|to|in|on) )[\w-]+ ?){1,4})\.$"
)


def mend_names(marked: Marked) -> None:
    _join_second_names(marked)
    _resolve_latter(marked)
    for cue in of_kinds(marked.spans, "send", "go"):
        _one_end_each(marked, cue)
    for span in marked.spans:
        for role in _ROLES:
            for loser in _losers(
                marked, marked.tails(span, role), marked.sureness_from(span, role)
            ):
                marked.part(span, role, loser)
        for role in ("has", "part", "state"):
            for loser in _losers(marked, marked.heads(span, role), marked.sureness_to(span, role)):
                marked.part(loser, role, span)
    _complete_lists(marked)
    for amount in of_kinds(marked.spans, "Q"):
        _agree_on_owner(marked, amount)


def _losers(marked: Marked, rivals: list[Span], sureness: Callable[[Span], float]) -> list[Span]:
    """One that the sentence has itself beats any of the sentence before."""
    if len(rivals) < 2 or of_kinds(rivals, *CUES):
        return []
    runs = [[rivals[0]]]
    for earlier, rival in pairwise(rivals):
        is_alias = earlier in marked.tails(rival, "same")
        is_apart = marked.holder(earlier) != marked.holder(rival) and rival.kind != "S"
        if is_alias or is_apart or not _JOINED.search(marked.between(earlier, rival)):
            runs.append([])
        runs[-1].append(rival)
    best = max(runs, key=lambda run: (run[0].where != "before", max(map(sureness, run))))
    return [rival for rival in rivals if rival not in best]


def _complete_lists(marked: Marked) -> None:
    """A name with no role of its own has that of the name that it is listed after."""
    for first, second in pairwise(of_kinds(marked.spans, "T", "A", "S")):
        is_idle = not marked.heads(second) and not marked.tails(second)
        gap = marked.between(first, second)
        if is_idle and first.kind == second.kind and gap != ", " and IN_LIST.fullmatch(gap):
            for role in ("part", "state", "from", "to", "obj"):
                for head in marked.heads(first, role):
                    marked.join(head, role, second, marked.sureness_from(head, role)(first))


def _agree_on_owner(marked: Marked, amount: Span) -> None:
    """A property that is bounded is that of the bound's owner."""
    owners = of_kinds(marked.tails(amount, "of"), "T", "A", "I")
    for measured in marked.tails(amount, "prop") if owners else ():
        rivals = [head for head in marked.heads(measured, "has") if head not in owners]
        if len(marked.heads(measured, "prop")) == 1:
            for rival in rivals:
                marked.part(rival, "has", measured)


def _one_end_each(marked: Marked, cue: Span) -> None:
    """A name is at both ends only where all are, as in "exchange"."""
    sources, targets = marked.tails(cue, "from"), marked.tails(cue, "to")
    if len(sources) > 1 and sources == targets:
        return
    for name in [name for name in sources if name in targets]:
        ends = {"from": sources, "to": targets}
        spare = max(ends, key=lambda r: (len(ends[r]) > 1, -marked.sureness_from(cue, r)(name)))
        marked.part(cue, spare, name)


def _join_second_names(marked: Marked) -> None:
    """ "The pump station, hereafter the Hub", and "Keep Vein Open (KVO)"."""
    for first, second in pairwise(of_kinds(marked.spans, "T", "A", "I", "S")):
        gap, short = marked.between(first, second), marked.words(second)
        initials = "".join(word[0] for word in marked.words(first).split()).upper()
        if _CALLED.fullmatch(gap) or (
            re.fullmatch(r"(?i)(?: mode| state)? \(", gap) and short == initials
        ):
            marked.join(second, "same", first)


def _resolve_latter(marked: Marked) -> None:
    """As a subject, it is the name that ends the sentence before."""
    before, cues = marked.sentence.before, marked.main_cues()
    last = _LAST_NAME.search(before.text) if before else None
    if not last or not cues or not _LATTER.match(marked.sentence.own.text):
        return
    latter = Span("T", *last.span("name"), "before", confidence=EXACT)
    named = [name for name in marked.tails(cues[0]) if name.where == "before"]
    marked.put(latter, *of_kinds(named, "T", "A"))
