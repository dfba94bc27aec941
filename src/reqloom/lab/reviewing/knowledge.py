"""What a key lets the scripted reviewer know of the model in front of it."""

from collections.abc import Sequence
from dataclasses import replace

from reqloom.export.graph import graphs
from reqloom.lab.metrics.architecture import Comparison
from reqloom.lab.metrics.keys import ArchitectureKey, Entry, Tie, named
from reqloom.model import Block, ItemFlow, Scope, Status, SystemModel, Thing
from reqloom.model.tree import PartsTree

MEASURES = ("things", "parts", "flows")


def scores(key: ArchitectureKey, model: SystemModel) -> tuple[float, ...]:
    """The F1 of each measure, as `lab quality` has it."""
    architecture = replace(key, items=(), states=(), transitions=(), limits=())
    counts = Comparison(architecture, graphs(model.without_suggestions())).counts
    return tuple(counts[measure].f1 for measure in MEASURES)


class Knowledge:
    """`things` are those that the queue shows. Each stands for one entry of the key, or none."""

    def __init__(self, key: ArchitectureKey, model: SystemModel, things: Sequence[Thing]) -> None:
        self._key, self.model, self._tree = key, model, PartsTree(model)
        self.entries: dict[str, Entry] = {}
        for doubtful in (False, True):
            ids = {t.name: t.id for t in things if (t.status is Status.SUGGESTED) == doubtful}
            free = [entry for entry in key.things if entry not in self.entries.values()]
            self.entries |= {ids[name]: entry for name, entry in named(sorted(ids), free).items()}
        self.ids = {entry.name: id for id, entry in self.entries.items()}

    def is_shown(self, id: str) -> bool:
        return self.model.by_id[id].status is not Status.SUGGESTED

    def double_of(self, id: str) -> str | None:
        """The thing for which the key has this one's name as another name."""
        if id in self.entries:
            return None
        name = self.model.by_id[id].name
        return next((i for i, entry in self.entries.items() if entry.likeness(name) == 1), None)

    def lacks(self, name: str) -> bool:
        """It names an entry that any engineer would model, and that the model does not have."""
        best = max(self._key.things, key=lambda entry: entry.likeness(name))
        return bool(best.likeness(name)) and not best.optional and best.name not in self.ids

    def wholes(self, id: str) -> list[str]:
        """Those that the key has it in and the model has, the nearest first."""
        found, level = [], [self.entries[id].name]
        for _ in self._key.things:
            ties = sorted(
                (t for t in self._key.parts if t.target in level), key=lambda t: t.optional
            )
            level = [tie.source for tie in ties]
            found += [self.ids[name] for name in level if name in self.ids]
        blocks = (whole for whole in found if isinstance(self.model.by_id[whole], Block))
        return [whole for whole in dict.fromkeys(blocks) if id not in self._tree.chain(whole)]

    def is_well_placed(self, id: str) -> bool:
        """Where the key does not insist on the nearest whole, any whole will do."""
        thing, wholes, now = self.model.by_id[id], self.wholes(id), self._tree.chain(id)[1:2]
        if not isinstance(thing, Block) or thing.scope is Scope.SYSTEM:
            return True
        if not wholes:
            return not now and (thing.scope is not None or self.model.system is None)
        ties = (tie for tie in self._key.parts if tie.target == self.entries[id].name)
        insists = any(not tie.optional for tie in ties)
        return bool(now) and now[0] in (wholes[:1] if insists else wholes)

    def flow_tie(self, flow: ItemFlow) -> Tie | None:
        """The key's flow that it stands for, beside those that are on show."""
        others = [ends for ends in self._flows() if ends != (flow.source, flow.target)]
        if flow.status is Status.SUGGESTED and self._gain(others, (flow.source, flow.target)) == 0:
            return None
        return self._matched([*others, (flow.source, flow.target)]).get(len(others))

    def missing_flows(self, id: str) -> list[tuple[str, str]]:
        """Those of the key, at this thing, whose other end the model has."""
        found = set(self._matched(self._flows()).values())
        lacking = (tie for tie in self._key.flows if not tie.optional and tie not in found)
        pairs = ((self.ids.get(tie.source), self.ids.get(tie.target)) for tie in lacking)
        return [
            (a, b) for a, b in pairs if a and b and id in (a, b) and all(map(self.is_shown, (a, b)))
        ]

    def _flows(self) -> list[tuple[str, str]]:
        flows = (f for f in self.model.every(ItemFlow) if f.status is not Status.SUGGESTED)
        ends = dict.fromkeys((flow.source, flow.target) for flow in flows if not flow.negated)
        return [pair for pair in ends if all(map(self.is_shown, pair))]

    def _matched(self, flows: list[tuple[str, str]]) -> dict[int, Tie]:
        def name(id: str) -> str:
            return self.entries[id].name if id in self.entries else f"?{id}"

        return self._key.flows_between([(name(source), name(target)) for source, target in flows])

    def _gain(self, flows: list[tuple[str, str]], new: tuple[str, str]) -> int:
        before, after = (self._matched(each).values() for each in (flows, [*flows, new]))
        return sum(not tie.optional for tie in after) - sum(not tie.optional for tie in before)
