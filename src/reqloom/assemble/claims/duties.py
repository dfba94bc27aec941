"""What must, may or must not be done, one deed and one object at a time."""

import re
from collections.abc import Iterator
from dataclasses import replace

from reqloom.assemble.claims.statements import Statement
from reqloom.model import Comparison, Condition, InState, Junction, Negation
from reqloom.model.claims import Duty, Force
from reqloom.model.frames import Act, Change, Deed, Goal, Modality, Name, Timing, Transfer
from reqloom.text.quantities import find_quantities, read_quantity
from reqloom.text.verbs import base_form

_FORCES = {Modality.FORBIDDEN: Force.FORBIDDEN, Modality.PERMITTED: Force.ALLOWED}
_DEMAND = re.compile(
    r"(?i)\W*(?P<subject>(?!no |neither |none )[^,;]{1,80}?) (?:shall|must)(?: always)? "
    r"(?P<denial>not |never )?(?:be (?=\w{2,}ed\b))?(?!not |never |only )(?P<verb>\w+)"
    r"(?P<rest>[^;:]*?)\W*"
)
"""A demand so plain that its words can be compared, whatever the reader made of them."""
_QUALIFIES = re.compile(
    r" (?:(?:that|which) (?:is|are|weighs?|measures?) |weighing |measuring "
    r"|(?:with an?|whose) [\w ]+? (?:of |is )?)?"
)
_BANS = re.compile(r"(?i)\b(?:shall|must|will|should|may|can(?:not)?|never|no|prohibit|forbid)")
"""Without one of these, "the clerk does not approve it" tells what may happen."""
_ONLY = re.compile(r"(?i)\bonly (?:[\w ]+ )?(?:when|if|while) (?P<case>[^,;]*[^\s,;.])")
_RECEIVES = re.compile(r"(?i)receiv|accept|g[eo]t|obtain|read|acquir|retriev|import|fetch|tak")


def duties(statement: Statement) -> Iterator[Duty]:
    if statement.is_commentary:
        return
    for deed in statement.deeds:
        is_mishap = not deed.holds and not _BANS.search(statement.passage.text)
        if not (deed.either or is_mishap) and (isinstance(deed, Change) or not statement.is_plain):
            for duty in _of_deed(statement, deed):
                yield from _with_its_ban(statement, duty)
    if not statement.deeds and not statement.reading.lead:
        yield from _of_words(statement)


def roles(deed: Deed) -> tuple[tuple[Name, ...], tuple[Name, ...], tuple[Name, ...]]:
    """Its performers, objects and partners."""
    match deed:
        case Transfer() if _RECEIVES.match(deed.verb):
            return deed.targets, deed.items, deed.sources
        case Transfer():
            return deed.sources, deed.items, deed.targets
        case Act():
            # The subject of a passive is not also its performer.
            return tuple(n for n in deed.performers if n not in deed.objects), deed.objects, ()
        case Goal():
            return deed.actors, deed.objects, deed.targets
        case Change():
            return deed.owners, deed.targets, ()
    return (), (), ()


def selector(statement: Statement, deed: Deed) -> tuple[int, int] | None:
    """The amount in "shall reject parcels over 5 kg" bounds nothing: it picks the case."""
    for start, found in find_quantities(statement.main):
        ends = (statement.span(name.evidence)[1] for name in roles(deed)[1])
        follows = any(end and _QUALIFIES.fullmatch(statement.main, end, start) for end in ends)
        picks = re.match(
            r"(?i)\w+ than|over|under|above|below|between|exceeding|\d.* or ", found.words
        )
        if follows and picks and found.unit and not deed.circumstances:
            return start, start + len(found.words)
    return None


def _of_deed(statement: Statement, deed: Deed) -> Iterator[Duty]:
    performers, objects, partners = roles(deed)
    performer, partner = (next(iter(names), None) for names in (performers, partners))
    at = deed.cue[1] - statement.reading.evidence.start
    verb = (at, at + len(deed.verb)) if statement.reading.text.startswith(deed.verb, at) else (0, 0)
    sources = deed.sources if isinstance(deed, Change) else ()
    spans = [statement.span(n.evidence) for n in (*performers, *objects, *partners, *sources)]
    more: list[Condition] = [*_in_one_of(sources)]
    if picked := selector(statement, deed):
        words = statement.main[slice(*picked)]
        more.append(Comparison(words, objects[0].text, read_quantity(words)))
    # What stands before the verb, such as "shall be able to", is told by the force.
    left_out = [(0, verb[1]), *spans, *filter(None, [picked])]
    manner = statement.manner(*verb, left_out, alone=len(statement.deeds) == 1)
    manner = f"{statement.subject([verb, *spans])} {manner}"
    none: list[Name | None] = [None]
    for each in objects or none:
        yield Duty(
            evidence=deed.evidence,
            verb="enter" if isinstance(deed, Change) else base_form(deed.verb).lower(),
            force=_FORCES.get(deed.modality, Force.REQUIRED),
            performer=performer.text if performer else "",
            thing=statement.thing(performer),
            object=each.text if each else "",
            partner=partner.text if partner else "",
            partner_thing=statement.thing(partner) if partner else "",
            receives=isinstance(deed, Transfer) and bool(_RECEIVES.match(deed.verb)),
            manner=manner.strip(),
            otherwise=any(c.timing is Timing.OTHERWISE for c in deed.circumstances),
            shown_by=statement.work.made_of.get(deed.cue, ""),
            **statement.case(deed, more=more),
        )


def _with_its_ban(statement: Statement, duty: Duty) -> Iterator[Duty]:
    """What is done "only when" something holds is allowed then, and otherwise forbidden."""
    only = _ONLY.search(statement.reading.text)
    is_only = only and duty.condition and only["case"].endswith(duty.condition.words)
    if is_only and duty.condition and duty.force is not Force.FORBIDDEN:
        yield replace(duty, force=Force.ALLOWED)
        otherwise = Negation(f"not ({duty.condition})", duty.condition)
        yield replace(duty, force=Force.FORBIDDEN, condition=otherwise, event="")
    else:
        yield duty


def _in_one_of(states: tuple[Name, ...]) -> Iterator[Condition]:
    each = tuple(InState(f"in {state.text}", state.text) for state in states)
    if len(each) > 1:
        yield Junction(" or ".join(map(str, each)), "or", each)
    else:
        yield from each


def _of_words(statement: Statement) -> Iterator[Duty]:
    said = _DEMAND.fullmatch(statement.main)
    if said and not (said["denial"] and any(find_quantities(statement.main))):
        yield Duty(
            evidence=statement.evidence(said.start("subject"), said.end("rest"), 1.0),
            verb=base_form(said["verb"]).lower(),
            force=Force.FORBIDDEN if said["denial"] else Force.REQUIRED,
            performer=said["subject"].strip(),
            manner=" ".join(said["rest"].split()),
            **statement.case(),
        )
