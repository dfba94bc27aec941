"""All that the document says of states, sorted by the machine that it is about."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from reqloom.assemble.machines.owners import Claim, Owner, owners_of
from reqloom.assemble.machines.vocabulary import KINDS, Mention, Vocabulary
from reqloom.assemble.work import Work
from reqloom.model.frames import Change, Deed, HasPart, HasState, Name, Reading, Sort

_ARTICLE = r" (?:the |its |an? )?(?:state |mode )?\W?$"
_VARIABLE = re.compile(r" (?:the |its )?((?:[A-Z][\w-]* )+(?:Mode|State|Status)) to ")
_THEN = r"\W?(?i: mode| state)? to (?:the )?\W?$"
_ENTERS = re.compile(
    r"(?i)\b(?:enters?|into|(?:back|returns?|switch\w*|go\w*|mov\w+) to|resumes?) (?:the )?$"
)
_IS_CALLED = re.compile(rf"(?i) {KINDS}\b")
_BEGINS = re.compile(rf"(?i)(?: {KINDS})? (?:(?:shall|will) (?:start|begin)|starts|begins)\b")
_DENIED = re.compile(
    r"(?i)\b(?:(?:shall|must|may|can|will|need) ?not|never|no|forbid\w*|impossible"
    r"|not (?:allowed|permitted|possible)|prevent\w*|prohibit\w*|example)\b"
)
_BEFORE = {
    "sources": re.compile(rf"(?i)\bfrom{_ARTICLE}"),
    "targets": re.compile(rf"(?i)\b(?:in)?to{_ARTICLE}"),
}


@dataclass(frozen=True, slots=True)
class Statement:
    """One frame about states, or a heading that names one."""

    reading: Reading
    frame: Change | HasState | HasPart | None
    mentions: tuple[Mention, ...]
    owner: Name | None = None

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple(mention.key for mention in self.mentions)

    @property
    def tells_mode(self) -> bool:
        """A mode is a machine's, whereas anything can have a state or a status."""
        text = self.reading.text.lower()
        return any(f"{mention.name.text.lower()} mode" in text for mention in self.mentions)


def by_machine(work: Work, vocabulary: Vocabulary) -> dict[Owner, list[Statement]]:
    statements = _without_variables([*_statements(work, vocabulary)], vocabulary)
    claims = [Claim(s.reading, s.owner, s.keys, s.tells_mode) for s in statements]
    machines: dict[Owner, list[Statement]] = defaultdict(list)
    changed: dict[object, list[Owner]] = defaultdict(list)
    for statement, owner in zip(statements, owners_of(work, claims), strict=True):
        places = [(statement.reading.evidence, m.name.evidence.start) for m in statement.mentions]
        # Where a state is the end of a change, that has already said whose it is.
        told = changed.get(places[0]) if isinstance(statement.frame, HasState) else None
        for each in dict.fromkeys(told or [owner]):
            machines[each].append(statement)
        for place in places if isinstance(statement.frame, Change) else ():
            changed[place].append(owner)
    return machines


def _without_variables(statements: list[Statement], vocabulary: Vocabulary) -> list[Statement]:
    """A "Log Format Mode" that is set to a state is none itself."""
    owners = (s.owner for s in statements if s.owner and s.owner.sort is Sort.PROPERTY)
    as_owner = Counter(vocabulary.key(owner.text) for owner in owners)
    as_state = Counter(key for statement in statements for key in statement.keys)
    variables = {key for key, count in as_owner.items() if 2 * count >= as_state[key]}
    return [s for s in statements if not any(m.key in variables for m in s.mentions)]


def _statements(work: Work, vocabulary: Vocabulary) -> Iterator[Statement]:
    headings: tuple[str, ...] = ()
    for reading in work.readings:
        yield from _changes(reading, vocabulary)
        for nested in reading.every(HasPart):
            if nested.whole.sort is Sort.STATE and nested.holds:
                ends = tuple(map(vocabulary.mention, (nested.whole, nested.part)))
                yield Statement(reading, nested, ends)
        for said in reading.every(HasState):
            if said.holds:
                yield Statement(reading, said, (vocabulary.mention(said.state),), said.owner)
        earlier, headings = headings, work.passage(reading).place.headings
        if headings != earlier and (mode := vocabulary.section(reading)):
            yield Statement(reading, None, (mode,))


def _changes(reading: Reading, vocabulary: Vocabulary) -> Iterator[Statement]:
    read = [_completed(change, reading, vocabulary) for change in reading.every(Change)]
    for change in read or _implied(reading, vocabulary):
        names = (*change.sources, *change.targets, *change.excepted)
        mentions = tuple(map(vocabulary.mention, names))
        owners: tuple[Name | None, ...] = _variable(change) or change.owners or (None,)
        yield from (Statement(reading, change, mentions, owner) for owner in owners if mentions)


def _implied(reading: Reading, vocabulary: Vocabulary) -> Iterator[Change]:
    """Where no change was read: "from Idle to Run", "into Safe mode", "Purge shall start"."""
    marked = [said.state for said in reading.every(HasState) if said.holds]
    if not marked or _DENIED.search(reading.text):
        return
    names = [*marked, *(mention.name for mention in vocabulary.unmarked(reading))]
    deed = next((deed for deed in reading.every(Deed) if not deed.within), None)
    conditions = [c.evidence for frame in reading.frames for c in frame.circumstances]
    for name in (
        n for n in names if not any(c.start <= n.evidence.start < c.end for c in conditions)
    ):
        start, end = (
            at - reading.evidence.start for at in (name.evidence.start, name.evidence.end)
        )
        before, after = reading.text[:start], reading.text[end:]
        sources = tuple(n for n in names if re.search(rf"{re.escape(n.text)}{_THEN}", before[-80:]))
        is_entered = _ENTERS.search(before[-30:]) and _IS_CALLED.match(after)
        if (
            (sources and name.text not in [s.text for s in sources])
            or is_entered
            or _BEGINS.match(after)
        ):
            yield Change(
                evidence=name.evidence,
                circumstances=deed.circumstances if deed else (),
                cue=(name.evidence.requirement, name.evidence.start),
                verb="",
                predicate="",
                sources=sources,
                targets=(name,),
            )


def _variable(change: Change) -> tuple[Name, ...]:
    """In "the pump sets the Log Format Mode to Long", the states are those of that mode."""
    if not (found := _VARIABLE.match(change.predicate, len(change.verb))):
        return ()
    key, start = change.cue
    where = replace(change.evidence, requirement=key, start=start + found.start(1))
    return (Name(Sort.PROPERTY, found[1], replace(where, end=start + found.end(1))),)


def _completed(change: Change, reading: Reading, vocabulary: Vocabulary) -> Change:
    """An end that the encoder missed is a state that is known from elsewhere."""
    unmarked = list(vocabulary.unmarked(reading))
    for name in (m.name for m in unmarked if vocabulary.is_mostly_state(m.key)):
        # In "Fault is left for Idle" and "a Full bin becomes Empty", no owner has that name.
        owners = tuple(o for o in change.owners if o.evidence.start != name.evidence.start)
        if len(owners) < len(change.owners):
            is_told = any(source.evidence.start >= change.cue[1] for source in change.sources)
            change = replace(change, owners=owners, sources=change.sources if is_told else (name,))
    if (change.sources and change.targets) or len([*reading.every(Change)]) > 1:
        return change
    conditions = [circumstance.evidence for circumstance in change.circumstances]
    for mention in unmarked:
        at = mention.name.evidence.start
        before = reading.text[: at - reading.evidence.start]
        if any(condition.start <= at < condition.end for condition in conditions):
            continue
        if not change.sources and _BEFORE["sources"].search(before):
            change = replace(change, sources=(mention.name,))
        elif not change.targets and _BEFORE["targets"].search(before):
            change = replace(change, targets=(mention.name,))
    return change
