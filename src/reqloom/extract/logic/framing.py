"""Makes a frame of each cue, and of each arc that needs none."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Any

from reqloom.extract.encoder.scheme import CUES, Label, Span
from reqloom.extract.logic.amounts import count_of, is_capped, quantity_of
from reqloom.extract.logic.circumstances import circumstance_of, lifting
from reqloom.extract.logic.conditionals import mend_conditions
from reqloom.extract.logic.coordination import (
    Share,
    are_alternatives,
    is_respective,
    list_around,
    set_apart,
    shares_of,
)
from reqloom.extract.logic.grammar import of_kinds
from reqloom.extract.logic.marked import SORTS, Marked
from reqloom.extract.logic.measures import with_whole_amounts
from reqloom.extract.logic.modality import modality_between, modality_of
from reqloom.extract.logic.prepositions import mend_roles
from reqloom.extract.logic.rivals import mend_names
from reqloom.extract.sentences import Sentence, Words
from reqloom.model import Evidence, Multiplicity, frames
from reqloom.model.frames import Frame, Modality, Reading

_ORDER = {"after": "after", "alongside": "with", "instead_of": "or"}
_DEEDS: dict[str, tuple[type[frames.Deed], dict[str, str], dict[str, str]]] = {
    "send": (
        frames.Transfer,
        {"sources": "from", "targets": "to", "items": "item", "via": "via"},
        {},
    ),
    "do": (frames.Act, {"performers": "by", "objects": "obj"}, {}),
    "goal": (
        frames.Goal,
        {"actors": "by", "objects": "obj", "systems": "in", "sources": "from", "targets": "to"},
        {"includes": "include", "extends": "extend", "specialises": "kind"},
    ),
    "go": (
        frames.Change,
        {"owners": "of", "sources": "from", "targets": "to", "excepted": "except"},
        {"effects": "effect"},
    ),
}
"""For each cue: its frame, and the roles of the fields that hold names and those that hold cues."""
_PREPOSITION = re.compile(r"(?: (?:to|with|on|in|by|for|of|from|at|into|over|as)\b)?")
_STARTS = re.compile(
    r"(?i)(?:\b(?:(?:start|begin|boot|power)s?(?: up| out| off)? in|initially(?: be)?(?: in)?)"
    r"|^(?:initially|(?:at|on|upon|after) (?:power[- ]?(?:up|on)|start-?up|switch-on)),? "
    r"[\w -]+ (?:shall be|is) in) (?:the |its )?$"
)
_PASSING = re.compile(
    r"(?i)(?:without|unless|until|before|only after)\b(?: \w+){0,5}? (?:through|been in) "
)
_IS_IN = re.compile(r" (?:is|are) (?:not )?(?:in )?(?:the |its )?")
_OR = re.compile(r"(?i)\bor (?:else |alternatively |(?:it |shall |must )+)?$")


def reading_of(sentence: Sentence, label: Label, engine: str) -> Reading:
    marked = Marked(sentence, with_whole_amounts(sentence.own.text, label), engine)
    mend_roles(marked)
    mend_conditions(marked)
    mend_names(marked)
    sureness = min([1.0, *(s.confidence for s in label.spans), *(a.confidence for a in label.arcs)])

    def whole(words: Words) -> Evidence:
        end = words.start + len(words.text)
        return Evidence(words.key, words.start, end, engine, round(sureness, 2))

    own = [span for span in marked.spans if span.where == "sentence"]
    return Reading(
        whole(sentence.own),
        sentence.own.text,
        tuple(marked.name(span) for span in own if span.kind in SORTS),
        tuple(frame for span in marked.spans for frame in _frames(marked, span)),
        whole(sentence.lead) if sentence.lead else None,
    )


def _frames(marked: Marked, span: Span) -> Iterator[Frame]:
    if span.kind == "link":
        yield from _relations(marked, span)
    elif span.kind == "Q":
        yield from _bounds(marked, span)
    elif span.kind in SORTS:
        yield from _facts(marked, span)
        yield from _states(marked, span)
    elif span.kind in CUES and span.where != "before":
        roles = {role: marked.tails(span, role) for role in _DEEDS[span.kind][1].values()}
        roles["if"] = [c for c in marked.tails(span, "if") if c.place > span.place]
        if span.kind == "go":
            if _orders_states(marked, span):
                return
            roles["from"] = [s for s in roles["from"] if not _is_anothers(marked, span, s)]
        yield from (_deed(marked, span, share) for share in shares_of(marked, span, roles))


def _orders_states(marked: Marked, cue: Span) -> bool:
    """ "Shall not enter Run without passing through Purge" is no transition between the two."""
    return any(_PASSING.match(marked.words(c)) for c in marked.tails(cue, "if"))


def _is_anothers(marked: Marked, cue: Span, state: Span) -> bool:
    """In "when the lid is in Shut, the rotor goes from Still…", only Still is a source."""
    others = (s for s in marked.tails(cue, "from") if not marked.holder(s))
    named = (s for s in of_kinds(marked.spans, "T") if s.place < state.place)
    subject = next((s for s in named if _IS_IN.fullmatch(marked.between(s, state))), None)
    owners = {marked.words(owner).lower() for owner in marked.tails(cue, "of")}
    return bool(subject and any(others) and marked.words(subject).lower() not in owners)


def _said(marked: Marked, head: Span, tails: list[Span], judged: Span) -> dict[str, Any]:
    holder = marked.holder(judged)
    return {
        "evidence": marked.evidence(head, *tails),
        "circumstances": tuple(circumstance_of(marked, c) for c in marked.tails(head, "if")),
        "within": circumstance_of(marked, holder) if holder else None,
    }


def _deed(marked: Marked, cue: Span, share: Share) -> Any:
    frame, named, cued = _DEEDS[cue.kind]
    fillers = [filler for role in named.values() for filler in share.roles[role]]
    later = (f.end for f in fillers if f.where == cue.where and f.start > cue.start)
    flags = {"do": {"final": "final" in cue.marks}, "go": {"from_any": "any" in cue.marks}}
    fields: dict[str, Any] = {
        **{field: marked.names(cue, share.roles[role]) for field, role in named.items()},
        **{f: tuple(map(marked.cue, marked.tails(cue, r))) for f, r in (cued | _ORDER).items()},
        **flags.get(cue.kind, {}),
    }
    modality = _modality(marked, cue, share)
    either = any(are_alternatives(marked, share.roles[role]) for role in named.values())
    earlier = [c for c in marked.tails(cue, "if") if c.place < cue.place]
    said = _said(marked, cue, fillers, cue)
    said["circumstances"] = tuple(circumstance_of(marked, c) for c in earlier + share.roles["if"])
    deed = frame(
        **said,
        **fields,
        modality=modality,
        cue=marked.cue(cue),
        verb=marked.words(cue),
        predicate=marked.text(cue)[cue.start : max(later, default=cue.end)],
        either=modality is not Modality.FORBIDDEN and (either or _has_rival(marked, cue)),
        again="again" in cue.marks,
    )
    return _lifted(deed) if modality is Modality.FORBIDDEN and cue.kind != "do" else deed


def _modality(marked: Marked, cue: Span, share: Share) -> Modality:
    modality = modality_of(marked, cue, share.denials)
    if modality is Modality.FORBIDDEN and share.is_exception:
        return Modality.NOT_REQUIRED  # "sends all but the log" does not forbid the log
    if (
        modality is Modality.FORBIDDEN
        and not (share.denials or marked.holder(cue))
        and is_capped(marked, cue)
    ):
        return Modality.PERMITTED  # in "shall not draw more than 2 A", the "not" is the bound's
    return modality


def _has_rival(marked: Marked, cue: Span) -> bool:
    """ "Sends A or prints B", where no condition chooses between them."""
    cues = [other for other in marked.main_cues() if other.where == cue.where]
    if cue.kind != "send" or cue not in cues:
        return False
    joined = [other for other in cues[1:] if _OR.search(marked.text(other), 0, other.start)]
    rivals = [{cues[cues.index(other) - 1], other} for other in joined]
    return any(
        cue in pair and len({(*marked.tails(c, "if"),) for c in pair}) == 1 for pair in rivals
    )


def _lifted(ban: frames.Deed) -> frames.Deed:
    """ "Shall not enter Run unless the guard is shut" allows it, if the guard is shut."""
    lifts = [lifting(circumstance) for circumstance in ban.circumstances]
    if not any(lifts):
        return ban
    circumstances = (lift or c for lift, c in zip(lifts, ban.circumstances, strict=True))
    return replace(ban, modality=Modality.PERMITTED, circumstances=tuple(circumstances))


def _relations(marked: Marked, cue: Span) -> Iterator[Frame]:
    preposition = _PREPOSITION.match(marked.text(cue), cue.end)
    for share in shares_of(marked, cue, {end: marked.tails(cue, end) for end in ("from", "to")}):
        for source, target in product(share.roles["from"], share.roles["to"]):
            yield frames.Relate(
                **_said(marked, cue, [source, target], cue),
                modality=_modality(marked, cue, share),
                source=marked.name(source, cue),
                target=marked.name(target, cue),
                label=marked.words(cue) + (preposition[0] if preposition else ""),
                count=count_of(marked, target),
            )


def _bounds(marked: Marked, amount: Span) -> Iterator[Frame]:
    owners, properties = (_respective(marked, amount, role) for role in ("of", "prop"))
    if not (owners or properties or (owners := _capped_in_number(marked, amount))):
        return
    modality, quantity = modality_of(marked, amount), quantity_of(marked, amount)
    if modality is Modality.FORBIDDEN and not (marked.holder(amount) or is_capped(marked, amount)):
        return  # "shall not ring for 5 s" bounds nothing
    none: list[Span | None] = [None]
    for owner, measured in product(owners or none, properties or none):
        is_deed = owner is not None and owner.kind in CUES
        yield frames.Bounds(
            **_said(marked, amount, [s for s in (owner, measured) if s], amount),
            modality=Modality.REQUIRED if modality is Modality.FORBIDDEN else modality,
            quantity=quantity,
            owner=marked.name(owner, amount) if owner and not is_deed else None,
            property=marked.name(measured, amount) if measured else None,
            deed=marked.cue(owner) if owner and is_deed else None,
        )


def _capped_in_number(marked: Marked, amount: Span) -> list[Span]:
    """ "Up to eight lamps", where no whole has that as the multiplicity of its part."""
    counted = [name for name in marked.heads(amount, "count") if not marked.heads(name, "part")]
    quantity = quantity_of(marked, amount) if counted else None
    is_bound = (
        quantity and quantity.low != quantity.high and (quantity.high or quantity.low or 0) > 2
    )
    return counted if is_bound else []


def _respective(marked: Marked, amount: Span, role: str) -> list[Span]:
    """With "respectively", the second amount is that of the second name."""
    amounts = [q for q in of_kinds(marked.spans, "Q") if marked.tails(q, "of", "prop")]
    names = sorted({n for q in amounts for n in marked.tails(q, role)}, key=lambda n: n.place)
    if amount in amounts and len(names) == len(amounts) > 1 and is_respective(marked):
        return [names[amounts.index(amount)]]
    return marked.tails(amount, role)


def _facts(marked: Marked, span: Span) -> Iterator[Frame]:
    """Those of the arcs that leave a name."""
    name = marked.name(span)
    for role in ("part", "kind", "same", "has"):
        tails = marked.tails(span, role)
        for tail in tails:
            said, other = _fact(marked, span, role, tail), marked.name(tail, span)
            if role == "part":
                count = _count(marked, tail, list_around(marked, tail, tails), said["modality"])
                yield frames.HasPart(**said, whole=name, part=other, count=count)
            elif role == "kind":
                yield frames.IsKind(**said, special=name, general=other)
            elif role == "same":
                yield frames.IsSame(**said, first=other, second=name)
            else:
                yield frames.HasField(**said, owner=name, field=other)


def _fact(marked: Marked, head: Span, role: str, tail: Span) -> dict[str, Any]:
    said = _said(marked, head, [tail], tail)
    modality = modality_between(marked, head, tail)
    apart = set_apart(marked, head, marked.tails(head, role)).get(tail)
    if role == "same" or (role == "kind" and modality is Modality.EXAMPLE):
        modality = Modality.DESCRIBED
    elif apart == "denied":
        modality = Modality.FORBIDDEN
    elif apart:
        is_allowed = apart == "excepted" and modality is Modality.FORBIDDEN
        modality = Modality.PERMITTED if is_allowed else Modality.NOT_REQUIRED
    if role == "part" and modality is not Modality.DESCRIBED and not said["within"]:
        conditions = (c for c in of_kinds(marked.spans, "C") if not marked.heads(c, "if"))
        said["circumstances"] = tuple(circumstance_of(marked, c) for c in conditions)
    return {**said, "modality": modality}


def _count(marked: Marked, part: Span, fellows: list[Span], said: Modality) -> Multiplicity | None:
    """A part that is one of several alternatives, or that may be there, may also be absent."""
    count = count_of(marked, part)
    is_optional = said is Modality.PERMITTED and not count
    if part.kind == "S" or said in (Modality.FORBIDDEN, Modality.NOT_REQUIRED):
        return count
    if not is_optional and not are_alternatives(marked, fellows):
        return count
    high = count.high if count else None if marked.words(part).endswith("s") else 1
    return Multiplicity(f"0..{high or '*'}", 0, high)


def _states(marked: Marked, span: Span) -> Iterator[Frame]:
    """ "Shall not enter Run" says that there is such a state, and only "has no Run" denies it."""
    if span.kind != "S" or span.where != "sentence":
        return
    none: list[Span | None] = [None]
    for owner in marked.heads(span, "state") or none:
        modality = modality_between(marked, owner or span, span)
        is_judged = (owner and not marked.holder(span)) or modality is Modality.EXAMPLE
        yield frames.HasState(
            **_said(marked, span, [], span),
            modality=modality if is_judged else Modality.DESCRIBED,
            state=marked.name(span),
            owner=marked.name(owner) if owner else None,
            initial="initial" in span.marks
            or bool(_STARTS.search(marked.text(span), 0, span.start)),
            final="final" in span.marks,
            alongside=marked.names(span, marked.tails(span, "with")),
        )
