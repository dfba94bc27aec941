"""No condition is lost: one that the words plainly have is marked whole, and governs its clause."""

import re
from dataclasses import replace
from itertools import pairwise

from reqloom.extract.encoder.scheme import CUES, Span, Where
from reqloom.extract.logic.grammar import ASIDE, MODAL, masked, of_kinds
from reqloom.extract.logic.marked import EXACT, SORTS, Marked

_PLAIN = (
    r"(?<!even )(?<!as )(?:only )?(?:if(?! any\W*[,.)]| any$)|when(?:ever)?"
    r"|upon|(?<!, )whil(?:e|st)"
    r"|as (?:long|soon) as|so long as)"
    r"|unless|until|provid(?:ed|ing) that"
    r"|(?<=, )provided(?! (?:by|with|to|for|in|at|on)\b)"
    r"|provided(?= (?:the|it|no) .*\b(?:is|are)\b)"
    r"|(?<!\d )(?:after|during)(?! (?:that|this|which|all)\b)"
    r"|on (?:the )?condition that|in case|in the event|only (?:after|once|during|on|where)"
    r"|(?:except|other than) (?:when|if|while|during|where|on|upon|after|in case|in the)"
)
_OPENER = re.compile(
    rf"(?i)\b(?:{_PLAIN})\b"
    r"|^(?:in (?=(?:the )?_+(?: or _+)? (?:mode|state)\b)"
    r"|(?:between|above|below|at) (?=[-−+]?\d[^,]*, )"
    r"|should (?=(?:the|an?|any|no|it|there|_+) )|once (?!every|each|a |per))"
)
_LIFTER = re.compile(r"(?i)\b(?:without|before|prior to)\b")
_BANS = re.compile(r"(?i)\b(?:shall|must|may|will|should|can) ?(?:not|never)\b|^no\b")
_LEFT_OUT = re.compile(
    r"(?i)\b(?:only|except|other than|(?:only )?(?:unless|until|if|when|while|after|before"
    r"|without|upon|once)(?: the| an?| no| not)?) $"
)
_ASKS = re.compile(
    r"(?i)\b(?:(?:check|determin|verif|se|ask|decid|test|indicat|know|evaluat|assess|depend|bas"
    r"|agre|call|act|rel|specif)(?:e|es|s|ed|ing|y|ies|en)?|for a) $"
)
_END = re.compile(
    r"(?i)\s*(?:[;:]|,(?!\d)|\)|[.!?]*\s*$|\b(?:and )?(?:then|otherwise|else)\b"
    r"|\b(?:and|but|or) (?:\S+ ){0,3}(?:shall|must)\b)"
)
_ELLIPTIC = re.compile(
    r"(?<=[Ii]n )(?:the )?_+(?: or _+)? (?:mode|state)|"
    r" (?:needed|necessary|desired|required|possible|applicable|not \w+(?=[,.]))\b(?! by| for| to)"
)
_FURTHER = re.compile(r"(?i), (?:and|or) (?:the|an?|no|it) [^,;:]*?(?=\W*$)")
_NEW_CLAUSE = re.compile(r"(?i);|\b(?:otherwise|else|whereas|but|however)\b")
_OWN_CLAUSE = re.compile(r"(?i);|\b(?:shall|must|will|then|but|if|when|otherwise)\b")
_OTHERWISE = re.compile(r"(?i)(?:^|[;,:] |\b(?:and|or) )(?P<word>otherwise|else)\b(?!,? if)")
_SUBJECT = re.compile(r"(?i),? (?:(?:the|an?|each|all) )?$")


def mend_conditions(marked: Marked) -> None:
    if not any(span.kind not in ("T", "A", "S") for span in marked.spans):
        return
    places: tuple[Where, ...] = ("lead", "sentence") if marked.sentence.lead else ("sentence",)
    for where in places:
        for condition in [c for c in of_kinds(marked.spans, "C") if c.where == where]:
            if condition in marked.spans:
                _complete(marked, condition)
        _mark_missed(marked, where)
    _join_alternatives(marked)
    _mend_otherwise(marked)
    for condition in of_kinds(marked.spans, "C"):
        if condition.where != "before":
            for governed in _governed(marked, condition):
                marked.join(governed, "if", condition)


def _plain(marked: Marked, where: Where) -> str:
    """Without names and brackets, in which a word such as "when" opens nothing."""
    names = (s for s in marked.spans if s.where == where and s.kind in SORTS and s.kind != "O")
    text = masked(marked.sentence.words(where).text, ((s.start, s.end) for s in names))
    return masked(text, (aside.span() for aside in ASIDE.finditer(text)))


def _complete(marked: Marked, condition: Span) -> None:
    """It gains an opening word that was left outside, and the rest of its clause."""
    text = _plain(marked, condition.where)
    opening = _LEFT_OUT.search(text, 0, condition.start)
    start = opening.start() if opening else condition.start
    if any(c.where == condition.where and start < c.end <= condition.start for c in marked.spans):
        start = condition.start
    asides = (aside.span() for aside in ASIDE.finditer(marked.text(condition)))
    closed = next((b for a, b in asides if start < a < condition.end < b), condition.end)
    end = _end(text, closed)
    if MODAL.search(text, 0, start) and (more := _FURTHER.match(text, end)):
        end = more.end()  # after a "shall", a clause with none of its own goes on the condition
    rest = [
        s for s in marked.spans if s.where == condition.where and condition.end <= s.start < end
    ]
    scraps = [s for s in of_kinds(rest, "C") if not _OPENER.match(text, s.start) and s.end <= end]
    is_cut_off = (
        _OPENER.match(text, start)
        and not MODAL.search(text, condition.end, end)
        and not _OPENER.search(text, condition.end, end)
        and not any(_is_in_main_clause(marked, s, start, end) for s in rest if s not in scraps)
    )
    if is_cut_off:
        marked.put(replace(condition, start=start, end=end), condition, *scraps)
    else:
        marked.put(replace(condition, start=start, end=closed), condition)


def _end(text: str, start: int) -> int:
    return found.start() if (found := _END.search(text, start)) else len(text)


def _is_in_main_clause(marked: Marked, span: Span, start: int, end: int) -> bool:
    if span.kind in CUES and len(marked.main_cues()) == 1:
        return True
    joined = (*marked.heads(span), *marked.tails(span))
    return any(s.kind == "C" or not start <= s.start < end for s in joined if s.kind not in SORTS)


def _mark_missed(marked: Marked, where: Where) -> None:
    text = _plain(marked, where)
    ban = _BANS.search(text)
    openers = [*_OPENER.finditer(text), *(_LIFTER.finditer(text, ban.end()) if ban else ())]
    for opener in sorted(openers, key=re.Match.start):
        at, here = opener.start(), [span for span in marked.spans if span.where == where]
        is_marked = any(s.start <= at < s.end for s in of_kinds(here, "C"))
        around = (s for s in here if s.start <= at < s.end and (at or s.kind != "Q"))
        is_content = opener[0] != "unless" and any(around)
        is_origin = opener[0] == "after" and any(q.end + 1 == at for q in of_kinds(here, "Q"))
        if is_marked or is_content or is_origin or _ASKS.search(text, 0, at):
            continue
        end = _clause_end(text, here, opener)
        cues = (cue for cue in of_kinds(here, *CUES) if at < cue.start < end)
        end = next((c.start - 1 for c in cues if _reaches_out(marked, c, at, end)), end)
        if end > opener.end():
            inside = [c for c in of_kinds(here, "C") if at <= c.start < end]
            end = max([end, *(c.end for c in inside)])
            marked.put(Span("C", at, end, where, confidence=EXACT), *inside)


def _reaches_out(marked: Marked, cue: Span, start: int, end: int) -> bool:
    return any(not start <= other.start < end for other in marked.tails(cue, "if", "to", "obj"))


def _clause_end(text: str, spans: list[Span], opener: re.Match[str]) -> int:
    """One that leads its sentence ends at the main clause's subject, with or without a comma."""
    if short := _ELLIPTIC.match(text, opener.end()):
        return short.end()
    end = _end(text, opener.end())
    modal = MODAL.search(text, opener.end())
    before = text[: opener.start()]
    if not modal or MODAL.search(before) or not re.search(r"(?:^|[,;:.)]|and|but)\W*$", before):
        return end
    comma = text.rfind(",", opener.end(), modal.start())
    if comma > 0 and not _OPENER.search(text, end, comma):
        return comma
    names = [s for s in spans if s.kind in SORTS and opener.end() < s.start < modal.start()]
    subject = _SUBJECT.search(text, 0, names[-1].start) if names else None
    return min(end, subject.start() if subject else modal.start() - 1)


def _join_alternatives(marked: Marked) -> None:
    """ "When A or when B" is one condition, since two would both have to hold."""
    conditions = of_kinds(marked.spans, "C")
    for first, second in reversed(list(pairwise(conditions))):
        if re.fullmatch(r"(?i),? or ", marked.between(first, second)):
            later = next(c for c in of_kinds(marked.spans, "C") if c.place[:3] == second.place[:3])
            marked.put(replace(first, end=later.end), first, later)


def _mend_otherwise(marked: Marked) -> None:
    """What follows it does not hold under the condition before it, but under the opposite."""
    if not (found := _OTHERWISE.search(_plain(marked, "sentence"))):
        return
    word = Span("C", *found.span("word"), confidence=EXACT)
    conditions = of_kinds(marked.spans, "C")
    word = next((c for c in conditions if c.clashes(word)), word)
    marked.put(word, word)
    cues = marked.main_cues()
    earlier, later = (
        [c for c in cues if c.place < word.place],
        [c for c in cues if c.place > word.place],
    )
    for cue in later:
        for opposite in [c for c in conditions if c.place < word.place][-1:]:
            marked.part(cue, "if", opposite)
        if cue == later[0] or not _NEW_CLAUSE.search(marked.between(word, cue)):
            marked.join(cue, "if", word)
    if earlier and later and not marked.tails(later[0], "or"):
        marked.join(later[0], "or", earlier[-1])


def _governed(marked: Marked, condition: Span) -> list[Span]:
    """One that leads governs all of its clause. Another, if it has nothing, the clause before."""
    bounds = (q for q in of_kinds(marked.spans, "Q") if q.where != "before" and marked.tails(q))
    own = [q for q in bounds if not marked.holder(q) and not of_kinds(marked.tails(q), *CUES)]
    heads = sorted((*marked.main_cues(), *own), key=lambda span: span.place)
    earlier = [head for head in heads if head.place < condition.place]
    later = [head for head in heads if head.place > condition.place]
    if not earlier or condition.where == "lead":
        reached = [head for head in later if not _is_cut_off(marked, condition, head)]
        return reached if reached or earlier or marked.heads(condition, "if") else later[:1]
    if marked.heads(condition, "if"):
        return []
    leads = re.search(r"(?i)(?:;|\b(?:and|or|but),?) $", marked.text(condition)[: condition.start])
    if leads and later:
        return later[:1]
    # "Shall stop and report if it is hot": verbs that share a modal share the condition.
    gaps = {head: marked.between(head, earlier[-1]) for head in earlier}
    return [head for head in earlier if not _OWN_CLAUSE.search(gaps[head])]


def _is_cut_off(marked: Marked, condition: Span, head: Span) -> bool:
    if condition.where != head.where:
        return False
    rivals = [c for c in marked.tails(head, "if") if c != condition]
    is_first = not any(condition.place < cue.place < head.place for cue in marked.main_cues())
    return bool(_NEW_CLAUSE.search(marked.between(condition, head)) or (rivals and not is_first))
