"""One tree of the system's parts, from what is stated, and from headings, IDs and names."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from reqloom.assemble.entities import Entity, Standing
from reqloom.assemble.judges import SHOWN, SUGGESTED, Judges, Question, status_of
from reqloom.assemble.outline import Pair
from reqloom.assemble.survey import Survey
from reqloom.assemble.wholes import Clues
from reqloom.assemble.work import Work
from reqloom.model import Composition, Scope
from reqloom.model.frames import HasPart

_STATED = 0.9
_SIDES = (Standing.PART, Standing.EXTERNAL)


def place(work: Work, survey: Survey, judges: Judges) -> None:
    """A short text has the parts that it states. In a long one, each part has one whole."""
    stated = _statements(work)
    for (whole, part), saids in stated.items():
        if denials := [said.evidence for said in saids if not said.holds]:
            work.model.relation(Composition.kind, whole.id, part.id, *denials, negated=True)
    held = {pair: [said for said in saids if said.holds] for pair, saids in stated.items()}
    is_literal = survey.is_short or survey.describes_domain
    if is_literal:
        chances = {pair: _STATED for pair, saids in held.items() if saids}
    else:
        found = _chances(work, Clues(work, held), judges)
        chances = {pair: chance for pair, chance in found if held.get(pair, True)}
    tree = list(_forest(chances, shared=is_literal))
    for pair in tree:
        _add(work, pair, held.get(pair, ()), chances[pair])
    if work.entities.system:
        _settle_scopes(work, [pair for pair in tree if chances[pair] >= SHOWN])


def _chances(work: Work, clues: Clues, judges: Judges) -> Iterator[tuple[Pair, float]]:
    system = work.entities.system
    for whole, part in clues.candidates():
        features = clues.of(whole, part)
        yield (whole, part), judges.chance(Question.WHOLE, features, whole.name, part.name)
    parts = (entity for entity in work.entities.all if entity.standing is Standing.PART)
    yield from (((system, part), part.inside) for part in parts if system)


def _settle_scopes(work: Work, tree: Sequence[Pair]) -> None:
    """A part is on the same side of the boundary as its outermost whole."""
    wholes = {part: whole for whole, part in reversed(tree)}
    for part in wholes:
        root = part
        while root in wholes:
            root = wholes[root]
        if part.standing in _SIDES and root.standing in (*_SIDES, Standing.SYSTEM):
            scope = Scope.EXTERNAL if root.standing is Standing.EXTERNAL else Scope.PART
            work.model.change(part.id, scope=scope)


def _statements(work: Work) -> dict[Pair, list[HasPart]]:
    stated = defaultdict(list)
    for _, said in work.every(HasPart):
        ends = work.entities.things((said.whole, said.part))
        if len(ends) == 2 and not said.within:
            stated[ends[0], ends[1]].append(said)
    return stated


def _forest(chances: dict[Pair, float], shared: bool) -> Iterator[Pair]:
    """The likeliest first, with no circle and, unless parts may be `shared`, one whole each."""
    wholes: dict[Entity, Entity] = {}
    for whole, part in sorted(chances, key=lambda pair: -_merit(pair, chances[pair])):
        above: Entity | None = whole
        while above and above is not part:
            above = wholes.get(above)
        if chances[whole, part] >= SUGGESTED and not above and (shared or part not in wholes):
            wholes.setdefault(part, whole)
            yield whole, part


def _merit(pair: Pair, chance: float) -> float:
    """The system holds every part, so a nearer whole that is likely enough comes before it."""
    return min(chance, SHOWN) if pair[0].standing is Standing.SYSTEM else chance


def _add(work: Work, pair: Pair, saids: Sequence[HasPart], chance: float) -> None:
    whole, part = pair
    belief = round(chance * part.belief, 2)
    work.model.relation(
        Composition.kind,
        whole.id,
        part.id,
        *([said.evidence for said in saids] or [part.mentions[0].evidence]),
        multiplicity=next((said.count for said in saids if said.count), None),
        belief=belief,
        status=status_of(chance),
    )
