"""Whose machine a sentence speaks of, by the votes of all the sentences that name an owner."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from reqloom.assemble.entities import Entity, Standing
from reqloom.assemble.machines.vocabulary import bare
from reqloom.assemble.survey import phrases
from reqloom.assemble.work import Work
from reqloom.model import Block, Evidence, identifier
from reqloom.model.frames import Name, Reading, Sort
from reqloom.text.names import name_key, singular_name, title_case

_UNSURE = (None, Standing.ACTOR)
_RIVALS = 5
"""How many of those that have a state may take it from another, which keeps the work linear."""
_ALIKE = 3
"""So many states in common show that the system and one of its parts have one machine."""


@dataclass(frozen=True)
class Owner:
    id: str
    name: str = field(compare=False)
    standing: Standing | None = field(default=None, compare=False)
    """None for a region, or where nothing but its states would bring it into the model."""
    evidence: tuple[Evidence, ...] = field(default=(), compare=False)
    region: str = ""
    is_variable: bool = field(default=False, compare=False)
    """The region is a mode that is set, or a function that is switched."""


@dataclass(frozen=True, slots=True)
class Claim:
    """A sentence puts these states into one machine, and may say whose."""

    reading: Reading
    owner: Name | None
    keys: tuple[str, ...]
    is_mode: bool


def owners_of(work: Work, claims: Sequence[Claim]) -> list[Owner]:
    """One for each claim."""
    told_of = [_named(work, claim) for claim in claims]
    # A variable is one, whichever section speaks of it.
    variables = {name_key(o.region): o for o in reversed(told_of) if o and o.is_variable}
    named = [variables.get(name_key(o.region), o) if o and o.region else o for o in told_of]
    named = _without_bystanders(claims, named)
    votes = _votes(claims, named)
    merged = _merged(votes)
    named = [merged[owner] if owner else None for owner in named]
    holders = _holders(_votes(claims, named))
    found: list[Owner] = []
    for at, (claim, told) in enumerate(zip(claims, named, strict=True)):
        is_near = at and _section(work, claims[at - 1]) == _section(work, claim)
        found.append(told or _likeliest(work, claim, holders, found[-1] if is_near else None))
        for key in claim.keys:
            holders[key].setdefault(found[-1], 0)
    return found


def _named(work: Work, claim: Claim) -> Owner | None:
    """What is no thing, such as a "Log Format Mode", is a region of its section's subject."""
    if claim.owner is None:
        return None
    words = bare(claim.owner.text)
    subject = work.entities.subject(claim.reading)
    is_switch = claim.owner.sort is Sort.OTHER and subject is not None
    is_variable = is_switch or words != claim.owner.text
    entity = work.entities.of(claim.owner) or work.entities.named(words) or _within(work, words)
    if entity and entity.standing is not Standing.ITEM and not is_switch:
        return Owner(entity.id, entity.name, entity.standing)
    if subject and (is_variable or not entity):
        return Owner(subject.id, subject.name, region=title_case(words), is_variable=is_variable)
    return _newcomer(entity.name if entity else singular_name(words), claim.owner.evidence)


def _within(work: Work, words: str) -> Entity | None:
    """The modes of "the antenna drive control" are those of the Antenna Drive."""
    runs = sorted((key for key in phrases(words) if len(key) > 1), key=len, reverse=True)
    found = filter(None, (work.entities.named(" ".join(key)) for key in runs))
    return next((entity for entity in found if entity.standing is not Standing.ITEM), None)


def _without_bystanders(claims: Sequence[Claim], named: list[Owner | None]) -> list[Owner | None]:
    """ "The user may return to the Menu mode" gives the user no state that a device has."""
    votes = _votes(claims, named)
    held = {key for o, keys in votes.items() if o.standing not in _UNSURE for key in keys}
    held |= {key for claim in claims if claim.is_mode for key in claim.keys}

    def is_bystander(owner: Owner, claim: Claim) -> bool:
        is_passing = owner.region and not owner.is_variable and len(votes[owner]) == 1
        return bool((is_passing or owner.standing is Standing.ACTOR) and held & {*claim.keys})

    pairs = zip(claims, named, strict=True)
    return [None if owner and is_bystander(owner, claim) else owner for claim, owner in pairs]


def _newcomer(name: str, evidence: Evidence) -> Owner:
    id = identifier(Block.kind, " ".join(name_key(name)), None)
    return Owner(id, title_case(name), None, (evidence,))


def _votes(claims: Iterable[Claim], named: Iterable[Owner | None]) -> dict[Owner, Counter[str]]:
    votes: dict[Owner, Counter[str]] = defaultdict(Counter)
    for claim, owner in zip(claims, named, strict=True):
        if owner:
            votes[owner].update(claim.keys)
    return votes


def _holders(votes: dict[Owner, Counter[str]]) -> dict[str, Counter[Owner]]:
    holders: dict[str, Counter[Owner]] = defaultdict(Counter)
    for owner, states in votes.items():
        for key, count in states.items():
            holders[key][owner] = count
    return holders


def _merged(votes: dict[Owner, Counter[str]]) -> dict[Owner, Owner]:
    """For each, the owner whose machine its own really is, which is mostly itself."""
    chiefs = {key: held.most_common(_RIVALS) for key, held in _holders(votes).items()}
    merged: dict[Owner, Owner] = {}
    for owner, own in sorted(votes.items(), key=lambda each: -each[1].total()):
        others = dict.fromkeys(other for key in own for other, _ in chiefs[key] if not other.region)
        larger = (other for other in others if votes[other].total() > own.total())
        fitting = [other for other in larger if _is_same_machine(owner, other, own, votes[other])]
        best = max(fitting, key=lambda other: (own & votes[other]).total(), default=None)
        merged[owner] = merged[best] if best and not owner.is_variable else owner
    return merged


def _is_same_machine(small: Owner, large: Owner, own: Counter[str], theirs: Counter[str]) -> bool:
    shared = own.keys() & theirs.keys()
    is_mostly_shared = 2 * sum(own[key] for key in shared) > own.total()
    is_within = {small.standing, large.standing} == {Standing.SYSTEM, Standing.PART}
    is_dwarfed = len(shared) > 1 and theirs.total() >= 8 * own.total()
    if is_within and is_mostly_shared and (len(shared) >= _ALIKE or is_dwarfed):
        return True
    if small.evidence and large.standing and 2 * len(shared) > len(own):
        return True
    if not own.keys() < theirs.keys():
        return False
    is_slip = max(own.values(), default=0) == 1 and theirs.total() >= 4 * own.total()
    is_qualified = name_key(small.name)[1:] == name_key(large.name)  # "a new order"
    return is_slip or is_qualified or small.standing in _UNSURE


def _likeliest(
    work: Work, claim: Claim, holders: dict[str, Counter[Owner]], previous: Owner | None
) -> Owner:
    """Who has most of its states, and is nearest. New states go to the one last spoken of."""
    known = Counter(owner for key in claim.keys for owner in holders[key])
    present = {thing.id for thing in work.entities.things(claim.reading.names)}
    subject = work.entities.subject(claim.reading)
    if known:
        return max(
            known,
            key=lambda owner: (
                known[owner],
                owner.id in present,
                owner == previous,
                bool(subject and subject.id == owner.id),
                sum(holders[key][owner] for key in claim.keys),
            ),
        )
    is_continued = previous and (previous.id in present or len(claim.keys) > 1)
    if previous and is_continued and not previous.region:
        return previous
    if subject:
        return Owner(subject.id, subject.name, subject.standing)
    return previous or _newcomer("System", claim.reading.evidence)


def _section(work: Work, claim: Claim) -> tuple[str, ...]:
    return work.passage(claim.reading).place.headings
