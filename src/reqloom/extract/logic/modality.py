"""Whether a frame is required, forbidden, permitted, not required, or only described."""

import re
from itertools import pairwise

from reqloom.extract.encoder.scheme import CUES, Span
from reqloom.extract.logic.grammar import ASIDE, MODAL, masked
from reqloom.extract.logic.marked import SORTS, Marked
from reqloom.model.frames import Modality

_NOT = r"(?:\b(?:not|never|no longer)|n['’]t|(?<=can)not)"
_PERMITS = re.compile(r"(?i)\b(?:able|possible|allow\w*|permit\w*|enabl\w*|optional(?:ly)?)\b")
_WAIVES = re.compile(
    rf"(?i)\bneeds? ?{_NOT}|\bneedn['’]t|\bmight not\b|\b(?:is|are) (?:unnecessary|optional)\b"
    rf"|{_NOT} (?:\w+ly )?(?:be )?(?:required|obliged|obligated|necessary|necessarily|mandatory"
    r"|compulsory|expected|needed|essential|have to|need)\b"
    r"|\bno (?:need|requirement|obligation)\b"
    r"|^\W*no \S+ (?:\S+ )?(?:(?:is|are) (?:required|needed)|need )"
)
_NO_DENIAL = re.compile(
    r"(?i)\b(?:not (?:only|just|limited to|to exceed|exceeding)|whether or not"
    r"|or not(?=\W*$|,)"
    r"|or (?:dis\w+|prevent|prohibit|forbid|inhibit)|if not|with no|no matter|non-\w+"
    r"|(?:not?|never) (?:\w+er|(?:more|less)(?: \w+)?|worse) than|without (?:\w+ )?delay)\b"
)
_NEGATES = (
    rf"{_NOT}\b|\b(?:no|none|neither|nothing|nobody|unable|incapable|impossible)\b"
    r"|^\W*nor\b|\bfail(?:s|ed)? (?=to\b)"
)
_PREVENTS = (
    r"\b(?:prevent|prohibit|forbid|inhibit|refus|refrain|avoid|preclud|disallow|suppress)\w*"
    r"|\b(?:block|stop|bar|barr|keep|kept|restrict|disabl)\w*(?=[^,;]* from _*$)"
    r"|\b(?:without|(?:stop|ceas|discontinu)\w*(?: to)?|instead of|rather than) (?=$)"
)
_DENIES = re.compile(f"(?i){_NEGATES}|{_PREVENTS}")
_DENIED_SUBJECT = re.compile(
    r"(?i)(?:^|[,;:.)]|\b(?:and|but|or|then|that|if|when|whenever|while|once) )"
    r"\W*(?:no|none|neither|nothing|nobody|nor)\b"
    r"(?:(?!\b(?:is|are|has|have|needed|required|except|other than)\b)[^;:])*$"
    r"|\b(?:at no (?:time|point|stage)|(?:under|in|on|by) no \w+|never)\W*$"
)
_BANNED = re.compile(
    r"(?i)\b(?:is|are|be) (?:\w+ly )?(?:prohibited|forbidden|prevented|inhibited|precluded"
    r"|disallowed|disabled|blocked|suppressed|rejected|refused|excluded|impossible|illegal)\b"
)
_RELATIVE = re.compile(
    r"(?i)\b(?:(?<=_ )that|which|who|whose|because|although|even (?:if|when))"
    r" (?:(?:the |an? )?[\w-]+ ){0,2}?(?:\w+n['’]t|cannot|not|never|no|can|may)\b(?: not\b)?"
    r"|(?<=_ )(?:not|never|no longer) (?:yet )?(?:\w+(?:ed|ing)|in|on)\b"
)
_AFRESH = re.compile(
    r"(?i);|\b(?:but|however|whereas|otherwise|so that|in order to|so as to|then|instead(?! of))\b"
    r"|\bby $|(?P<and>\band) (?=(?:(?:the |an? )?_+ |it |also |not |never |\w+ly )*$)"
)
_JOINT = re.compile(r"(?i)[;,]|\b(?:and|but|n?or|that|which|who)\b")
_FINITE = re.compile(
    rf"{MODAL.pattern}|\b(?:is|are|was|were|do|does|did|has|have)(?:\b|(?=n['’]t))"
)
_EXAMPLE = re.compile(r"(?i)\b(?:for (?:example|instance)|e\.g\b|as an example)")
_NOTE = re.compile(
    r"(?i)(?:(?:^|[(\[])\W*| (?=(?-i:Note|Rationale)))(?:notes?|nb|rationale|remark|comment"
    r"|background|justification|reason"
    r"|example|history)(?: \d+)?\s*[:–—]"
)
_RECALLS = re.compile(r"(?i)\((?:[\w-]+ ){2,4}(?:had|was|were|\w+ed) (?:an?|the|no) [^()]*$")
_DENIED_NAME = re.compile(
    r"(?i)\b(?:no|(?:neither|nor|none of|without)(?: (?:the|its|an?|any))?) $"
)
_POSSESSES = re.compile(r"(?i)\b(?:ha(?:s|ve)\b|includ|contain|compris|consist|of\b)")
_AUXILIARIES = re.compile(r"(?i)(?:[\W_]|\b(?:be|been|is|are|also|then|to|\w+ly)\b)*")


def modality_of(marked: Marked, cue: Span, denials: int = 0) -> Modality:
    """Of a deed or a bound. `denials` counts those that its roles bring: "sends no data"."""
    before, after = _around(marked, cue)
    clause = _clause(before)
    has_verb = _FINITE.search(clause) or any(c.place > cue.place for c in _peers(marked, cue))
    if (
        not has_verb
        and (verb := _FINITE.search(after))
        and not _JOINT.search(after, 0, verb.start())
    ):
        # "The transition to Run shall not occur": what it says of the deed comes after it.
        clause += re.split(r"[,;:]|\b(?:and|but|to|by)\b", after[verb.start() :])[0]
    if _WAIVES.search(clause):
        return Modality.NOT_REQUIRED
    count = denials + _denials(clause, cue)
    if count % 2 or (not count and "not" in cue.marks and not _is_plain(marked, cue, clause)):
        return Modality.FORBIDDEN
    modality = Modality.PERMITTED if count and "fail" not in clause else _affirmed(clause)
    return Modality.EXAMPLE if _is_aside(marked, cue, modality) else modality


def modality_between(marked: Marked, head: Span, tail: Span) -> Modality:
    """Of a fact with no cue. In "shall not send the mass of the load", the load has a mass."""
    first, last = sorted((head, tail), key=lambda span: span.place)
    before, after = _around(marked, last)
    lead_in = _around(marked, first)[0] if marked.holder(first) == marked.holder(last) else ""
    words = before[len(lead_in) :]
    is_stated = bool(_FINITE.search(words) or not words.strip(" _") or first.where != last.where)
    clause = _clause(before) if is_stated and MODAL.search(words) else _clause(words)
    if is_stated and not MODAL.search(words) and _DENIED_NAME.search(lead_in):
        clause = f"no {clause}"
    if _WAIVES.search(clause):
        return Modality.NOT_REQUIRED
    is_plain = _POSSESSES.search(words) and not _DENIES.search(before + after)
    count = _denials(re.sub(r"(?i)without (?=(?:[_, ]|an? |any |or )*$)", "no ", clause), last)
    if count % 2 or (not count and "not" in tail.marks and not is_plain):
        return Modality.FORBIDDEN
    modality = _affirmed(clause)
    return Modality.EXAMPLE if _is_aside(marked, last, modality, first) else modality


def is_denied_name(marked: Marked, filler: Span) -> bool:
    return bool(_DENIED_NAME.search(marked.text(filler), max(filler.start - 20, 0), filler.start))


def is_example(marked: Marked, span: Span, since: Span | None = None) -> bool:
    """It follows "for example" or "e.g.", in the same brackets or clause."""
    text = marked.text(span)[: span.start]
    start = since.end if since and since.where == span.where else 0
    return bool(_EXAMPLE.search(masked(text, (m.span() for m in ASIDE.finditer(text))), start))


def _is_aside(marked: Marked, span: Span, modality: Modality, since: Span | None = None) -> bool:
    """A note, a rationale or a bracket on the past only explains, unless it says "shall"."""
    text = marked.text(span)[: span.start]
    text = masked(text, (m.span() for m in ASIDE.finditer(text)))
    if note := _NOTE.search(text):
        return not re.search(r"(?i)\b(?:shall|must)\b", text[note.end() :])
    if _RECALLS.search(text):
        return True
    opens = _EXAMPLE.match(text.lstrip("( ")) and modality is not Modality.REQUIRED
    return bool(opens) or (is_example(marked, span, since) and not MODAL.search(text[-20:]))


def _affirmed(clause: str) -> Modality:
    modals = list(MODAL.finditer(clause))
    if _PERMITS.search(clause) or (modals and not modals[-1]["required"]):
        return Modality.PERMITTED
    return Modality.REQUIRED if modals else Modality.DESCRIBED


def _peers(marked: Marked, cue: Span) -> list[Span]:
    cues = (s for s in marked.spans if s.kind in CUES and s.where == cue.where and s != cue)
    return [other for other in cues if marked.holder(other) == marked.holder(cue)]


def _around(marked: Marked, span: Span) -> tuple[str, str]:
    """The words of its statement before and after it. Names and other clauses are masked."""
    holder = marked.holder(span)
    text = _masked(marked, span, holder)
    if holder:
        return text[holder.start : span.start], text[span.end : holder.end]
    before, after = text[: span.start], text[span.end :]
    if span.where == "sentence" and marked.sentence.lead and not _FINITE.search(before):
        lead = _masked(marked, Span("O", 0, 0, "lead"), None)
        before = f"{_BANNED.sub('shall not', lead)} {before}"
    return before, after


def _masked(marked: Marked, span: Span, holder: Span | None) -> str:
    others = [s for s in marked.spans if s.where == span.where and s != holder]
    text = re.sub(r"(?i)may or may not", "need not      ", marked.text(span))
    text = masked(text, ((s.start, s.end) for s in others if s.kind == "C"), " ")
    names = (s for s in others if s.kind in SORTS and not text[s.start].isspace())
    text = masked(text, ((s.start, s.end) for s in names))
    for pattern in (ASIDE, _NO_DENIAL, _RELATIVE):
        found = (m.span() for m in pattern.finditer(text) if not m.start() <= span.start < m.end())
        text = masked(text, found, " ")
    return text


def _clause(before: str) -> str:
    """ "Shall not open, and shall close": a second finite verb starts afresh."""
    for earlier, later in reversed(list(pairwise(_FINITE.finditer(before)))):
        joints = list(_JOINT.finditer(before, earlier.end(), later.start()))
        if joints and (joint := joints[-1][0].lower()) not in ("that", "which", "who"):
            return before[joints[-1].start() if joint == "nor" else joints[-1].end() :]
    return before


def _denials(clause: str, cue: Span) -> int:
    """Those that reach its end. "Or" carries a denial on, and "but" ends it."""
    clause = (
        _BANNED.sub("is not", clause) if not clause.rstrip().endswith(("from", "to")) else clause
    )
    verb = MODAL.search(clause) or _FINITE.search(clause)
    start = (
        verb.start() if verb else clause.rfind(",") + 1 if "_" in clause.rpartition(",")[2] else 0
    )
    for joint in _AFRESH.finditer(clause, start):
        # "Shall not A and B" may forbid both, so there the encoder decides.
        if not joint["and"] or not ("not" in cue.marks or cue.kind not in CUES):
            start, verb = joint.end(), None
    count = len(_DENIES.findall(clause[start:]))
    return count + bool(verb and _DENIED_SUBJECT.search(clause[:start]))


def _is_plain(marked: Marked, cue: Span, clause: str) -> bool:
    """Nothing stands between its modal and it, and no word near it could deny it."""
    verbs = list(_FINITE.finditer(clause))
    follows = bool(verbs and _AUXILIARIES.fullmatch(clause, verbs[-1].end()))
    return follows and not _DENIES.search(re.split(r"[,;]|\bbut\b", _around(marked, cue)[1])[0])
