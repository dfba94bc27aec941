"""Architecture F1: a whole document's model against its key. Optional entries count neither way."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence, Sized
from dataclasses import dataclass
from typing import Any

from reqloom.lab.metrics.elements import GraphData
from reqloom.lab.metrics.keys import (
    ArchitectureKey,
    Bound,
    Ends,
    Entry,
    Tie,
    Wanted,
    paired,
    translated,
)

Node = Mapping[str, Any]

MEASURES = ("things", "parts", "items", "flows", "states", "transitions", "limits")


@dataclass(frozen=True, slots=True)
class Count:
    right: int = 0
    missed: int = 0
    wrong: int = 0

    def __add__(self, other: "Count") -> "Count":
        return Count(self.right + other.right, self.missed + other.missed, self.wrong + other.wrong)

    @property
    def f1(self) -> float:
        errors = self.missed + self.wrong
        return 2 * self.right / (2 * self.right + errors) if errors else 1.0


class Comparison:
    def __init__(self, key: ArchitectureKey, graphs: Mapping[str, GraphData]) -> None:
        self._key = key
        self._graphs = [g for view, g in graphs.items() if view not in ("problem", "requirement")]
        self.counts: dict[str, Count] = {}
        self.judged: list[tuple[float, bool]] = []
        """The confidence of each thing, item and state, and whether the key has it."""
        things = self._by_name("things", key.things, "block", "actor", "participant")
        self._by_name("items", key.items, "item")
        states = self._by_name("states", key.states, "state")
        self._parts(self._joined(things, "composition", "aggregation"))
        flows = [ends for ends in self._joined(things, "message", "item_flow") if len({*ends}) > 1]
        self.counts["flows"] = _count(key.flows, flows, key.flows_between(flows))
        changes = self._joined(states, "transition")
        found = paired(changes, key.transitions, Tie.fits)
        self.counts["transitions"] = _count(key.transitions, changes, found)
        self._limits()

    def _nodes(self, *kinds: str) -> list[Node]:
        return [node for graph in self._graphs for node in graph["nodes"] if node["kind"] in kinds]

    def _by_name(self, measure: str, entries: Sequence[Entry], *kinds: str) -> dict[str, Entry]:
        """From the model's names to the key's entries."""
        named = {node["name"]: node for node in self._nodes(*kinds)}
        nodes = [named[name] for name in sorted(named)]
        found = paired(nodes, entries, self._alike)
        self.counts[measure] = _count(entries, nodes, found)
        self.judged += ((node["confidence"], at in found) for at, node in enumerate(nodes))
        return {nodes[at]["name"]: entry for at, entry in found.items()}

    def _alike(self, entry: Entry, node: Node) -> float:
        likeness = entry.likeness(node["name"])
        if likeness and entry.owner and "owner" in node:
            return likeness * self._key.is_at(entry.owner, node["owner"])
        return likeness

    def _joined(self, known: Mapping[str, Entry], *kinds: str) -> list[Ends]:
        edges = (edge for graph in self._graphs for edge in graph["edges"] if edge["kind"] in kinds)
        return sorted({translated((edge["source"], edge["target"]), known) for edge in edges})

    def _parts(self, made: list[Ends]) -> None:
        """A part that is put under a whole further up is not wrong."""
        found = paired(made, self._key.parts, Tie.fits)
        implied = sum(self._key.contains(*ends) for at, ends in enumerate(made) if at not in found)
        self.counts["parts"] = _count(self._key.parts, made, found) + Count(wrong=-implied)

    def _limits(self) -> None:
        distinct = {(n["name"], n.get("low"), n.get("high")): n for n in self._nodes("limit")}
        made, wanted = list(distinct.values()), self._key.limits
        self.counts["limits"] = _count(wanted, made, paired(made, wanted, self._same_limit))

    def _same_limit(self, bound: Bound, node: Node) -> bool:
        if not all(map(_same_number, (bound.low, bound.high), map(node.get, ("low", "high")))):
            return False
        owner = node["name"].rpartition(".")[0]
        on_item = any(item.likeness(owner) for item in self._key.items)
        return on_item or self._key.is_at(bound.of, owner)


def _count(wanted: Sequence[Wanted], made: Sized, found: Mapping[int, Wanted]) -> Count:
    right = sum(not entry.optional for entry in found.values())
    return Count(right, sum(not e.optional for e in wanted) - right, len(made) - len(found))


def _same_number(one: float | None, other: float | None) -> bool:
    return one is other if one is None or other is None else math.isclose(one, other, rel_tol=1e-6)


def pooled(comparisons: Sequence[Comparison]) -> dict[str, Count]:
    return {m: sum((each.counts[m] for each in comparisons), Count()) for m in MEASURES}


def area_under_curve(judged: Iterable[tuple[float, bool]]) -> float:
    """The chance that a right element has a higher confidence than a wrong one."""
    ranked = list(judged)
    wrong = sorted(confidence for confidence, is_right in ranked if not is_right)
    right = [confidence for confidence, is_right in ranked if is_right]
    wins = sum(bisect_left(wrong, one) + bisect_right(wrong, one) for one in right) / 2
    return wins / len(right) / len(wrong) if right and wrong else 1.0
