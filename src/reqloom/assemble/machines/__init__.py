"""One state machine for each owner."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from reqloom.assemble.entities import Standing
from reqloom.assemble.judges import SHOWN, SUGGESTED, Judges
from reqloom.assemble.machines.belief import SHORT, SURE, beliefs
from reqloom.assemble.machines.captions import effect_words, effects_of, trigger_and_guard
from reqloom.assemble.machines.moves import Move, moves_of
from reqloom.assemble.machines.owners import Owner
from reqloom.assemble.machines.spotting import with_spotted_states
from reqloom.assemble.machines.statements import Statement, by_machine
from reqloom.assemble.machines.switches import with_switches
from reqloom.assemble.machines.vocabulary import Vocabulary
from reqloom.assemble.work import Work
from reqloom.model import Block, Condition, End, Evidence, Role, State, Status, Transition
from reqloom.model.frames import HasPart, HasState


def add_machines(work: Work, judges: Judges) -> None:
    spotted = [with_spotted_states(work, reading) for reading in work.readings]
    work = replace(work, readings=tuple(with_switches(spotted)))
    vocabulary = Vocabulary(work)
    machines = by_machine(work, vocabulary)
    judged = {o: beliefs(work, vocabulary, judges, o, said) for o, said in machines.items()}
    _pool_lone_modes(work, machines, judged)
    for owner, statements in machines.items():
        believed = {key: belief for key, belief in judged[owner].items() if belief >= SUGGESTED}
        shown = [key for key, belief in believed.items() if belief >= SHOWN]
        is_closed = len(work.readings) <= SHORT or bool(owner.region)
        is_whole = is_closed or all(believed[key] >= SURE for key in shown)
        moves = list(moves_of(work, vocabulary, statements, shown, is_whole))
        is_device = owner.region or owner.standing not in (None, Standing.ACTOR)
        is_known = is_device or len(shown) > 2 or not all(move.is_open for move in moves)
        if len(shown) > 1 and is_known:
            _Machine(work, vocabulary, owner, statements, believed).add(moves)


def _pool_lone_modes(
    work: Work, machines: dict[Owner, list[Statement]], judged: dict[Owner, dict[str, float]]
) -> None:
    """One mode is no machine, so where each is told of another thing, they are the system's."""
    if (system := work.entities.system) is None or len(work.readings) <= SHORT:
        return
    heir = Owner(system.id, system.name, system.standing)
    shown = {
        o: [key for key, belief in own.items() if belief >= SHOWN] for o, own in judged.items()
    }
    placed = {key for keys in shown.values() if len(keys) > 1 for key in keys}
    lone = [(o, keys[0]) for o, keys in shown.items() if len(keys) == 1 and o != heir]
    for owner, key in lone:
        said = [statement for statement in machines[owner] if key in statement.keys]
        if key not in placed and any(statement.tells_mode for statement in said):
            machines.setdefault(heir, []).extend(said)
            own = judged.setdefault(heir, {})
            own[key] = max(own.get(key, 0), judged[owner][key])
    position = work.specification.position
    machines.get(heir, []).sort(key=lambda s: position[s.reading.evidence.requirement])


class _Machine:
    def __init__(
        self,
        work: Work,
        vocabulary: Vocabulary,
        owner: Owner,
        statements: Sequence[Statement],
        believed: dict[str, float],
    ) -> None:
        self.work, self.vocabulary, self.owner, self.believed = work, vocabulary, owner, believed
        self.parents = _parents(statements, believed)
        self.cited: dict[str, list[Evidence]] = defaultdict(list)
        for mention in (mention for statement in statements for mention in statement.mentions):
            self.cited[mention.key].append(mention.name.evidence)
        self.said = [
            (s.mentions[0].key, s.frame)
            for s in statements
            if isinstance(s.frame, HasState) and s.mentions[0].key in believed
        ]
        self.finals = {key: said for key, said in self.said if said.final}
        self.ids: dict[str, str] = {}
        self.joined: dict[tuple[str, str], str] = {}
        """The first transition that is allowed between two states."""

    def add(self, moves: Sequence[Move]) -> None:
        if self.owner.evidence:
            self.work.model.element(Block.kind, self.owner.name, *self.owner.evidence)
        for key in self.believed:
            self._state(key)
        banned = {p for m in moves if not m.change.holds for p in product(m.sources, m.targets)}
        captioned = [
            (move, *trigger_and_guard(self.work, move, rival))
            for rival, move in zip((None, *moves), moves, strict=False)
        ]
        captioned.sort(key=lambda each: self._is_sketch(*each))
        for move, trigger, guard in captioned:
            is_stated = bool(move.change.sources) or not move.change.holds
            for ends in self._ends(move):
                if is_stated or ends not in banned:
                    self._transition(move, ends, trigger, guard)
        regions = self._regions()
        firsts = (key for key, said in self.said[::-1] if said.initial and self._may_start(key))
        starts = {(self.parents.get(key), regions.get(key)): key for key in firsts}
        for key, id in self.ids.items():
            self.work.model.change(id, initial=key in starts.values(), region=regions.get(key, ""))
        for key, said in self.finals.items():
            self._end(key, said.evidence, regions.get(key, ""))

    def _may_start(self, key: str) -> bool:
        """The phase with which a cycle starts is not where a machine of modes does."""
        peers = sum(self.vocabulary.are_peers(key, other) for other in self.ids)
        return key in self.parents or 3 * peers > 2 * len(self.ids)

    def _state(self, key: str) -> str:
        if key not in self.ids:
            name, *aliases = self.vocabulary.spellings(key)
            self.ids[key] = self.work.model.element(
                State.kind,
                f"{self.owner.region} {name}".strip(),
                *self.cited[key],
                aliases=() if self.owner.region else tuple(aliases),
                owner=self._container(key),
                belief=self.believed[key],
                status=Status.PROPOSED if self.believed[key] >= SHOWN else Status.SUGGESTED,
            )
        return self.ids[key]

    def _container(self, key: str) -> str:
        return self._state(self.parents[key]) if key in self.parents else self.owner.id

    def _ends(self, move: Move) -> Iterator[tuple[str, str]]:
        for target in (key for key in move.targets if key in self.ids):
            sources = self._all_but([target, *move.excepted]) if move.from_any else move.sources
            known = (source for source in sources if source in self.ids)
            is_told = move.sureness == 1
            yield from (
                (s, target) for s in known if is_told or self.vocabulary.are_peers(s, target)
            )

    def _all_but(self, excepted: Sequence[str]) -> list[str]:
        """The outermost states that hold none of them. Nothing leaves a final state."""
        opened = {None, *(outer for key in excepted for outer in _ancestors(key, self.parents))}
        left_out = {*excepted, *opened, *self.finals}
        shown = (key for key, belief in self.believed.items() if belief >= SHOWN)
        return [key for key in shown if key not in left_out and self.parents.get(key) in opened]

    def _is_sketch(self, move: Move, trigger: str, guard: Condition | None) -> bool:
        """It says less than a requirement with a trigger does, and may only repeat one."""
        is_told = self.work.passage(move.reading).role in (Role.DESCRIPTION, Role.DEFINITION)
        is_overview = is_told and len(self.work.readings) > SHORT
        return move.change.holds and (is_overview or not (trigger or guard))

    def _transition(
        self, move: Move, ends: tuple[str, str], trigger: str, guard: Condition | None
    ) -> None:
        model, change = self.work.model, move.change
        belief = min(self.believed[end] for end in ends)
        if ends in self.joined and self._is_sketch(move, trigger, guard):
            id = model.add(replace(model.relations[self.joined[ends]], evidence=(change.evidence,)))
        else:
            id = model.relation(
                Transition.kind,
                self.ids[ends[0]],
                self.ids[ends[1]],
                change.evidence,
                key=f"{trigger} {guard or ''}".strip(),
                label=trigger,
                guard=guard,
                effect=effect_words(move),
                negated=not change.holds,
                belief=round(belief * move.sureness, 2),
                status=Status.PROPOSED if belief >= SHOWN else Status.SUGGESTED,
            )
        if change.holds:
            self.joined.setdefault(ends, id)
        for deed in (change, *effects_of(move)):
            self.work.made_of.setdefault(deed.cue, id)

    def _end(self, key: str, evidence: Evidence, region: str) -> None:
        owner = self._container(key)
        end = self.work.model.element(End.kind, "End", evidence, owner=owner, region=region)
        self.work.model.relation(Transition.kind, self.ids[key], end, evidence)

    def _regions(self) -> dict[str, str]:
        """States that are active together each start a region, which holds all that they reach."""
        neighbours: dict[str, list[str]] = defaultdict(list)
        for source, target in self.joined:
            neighbours[source].append(target)
            neighbours[target].append(source)
        if self.owner.region:
            return {key: self.owner.region for key in self.ids if key not in self.parents}
        pairs = ((k, self.vocabulary.key(n.text)) for k, said in self.said for n in said.alongside)
        regions: dict[str, str] = {}
        for first in (key for pair in pairs for key in sorted(pair) if key in self.ids):
            waiting = [first]
            while waiting:
                key = waiting.pop()
                if key not in regions and self.parents.get(key) == self.parents.get(first):
                    regions[key] = self.work.model.elements[self.ids[first]].name
                    waiting += neighbours[key]
        return regions if len(set(regions.values())) > 1 else {}


def _parents(statements: Sequence[Statement], believed: dict[str, float]) -> dict[str, str]:
    parents: dict[str, str] = {}
    for whole, part in (
        (m.key for m in s.mentions) for s in statements if isinstance(s.frame, HasPart)
    ):
        is_shown = believed.get(whole, 0) >= SHOWN and part in believed
        if is_shown and part not in (whole, *_ancestors(whole, parents)):
            parents.setdefault(part, whole)
    return parents


def _ancestors(key: str, parents: dict[str, str]) -> Iterator[str]:
    while key in parents:
        yield (key := parents[key])
