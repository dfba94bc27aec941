"""Architecture F1: a whole document's model against its key. Optional entries count neither way."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import networkx as nx

from reqloom.lab.metrics.elements import SAME_NAME, GraphData, greedy, similarity

Entry = Mapping[str, Any]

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
    def __init__(self, key: Entry, graphs: Mapping[str, GraphData]) -> None:
        self._key = key
        self._graphs = [g for view, g in graphs.items() if view not in ("problem", "requirement")]
        self._tree = nx.transitive_closure(
            nx.DiGraph((p["whole"], p["part"]) for p in key["parts"])
        )
        self.counts: dict[str, Count] = {}
        self.judged: list[tuple[float, bool]] = []
        """The confidence of each thing, item and state, and whether the key has it."""
        things = self._by_name("things", ("block", "actor", "participant"))
        self._by_name("items", ("item",))
        states = self._by_name("states", ("state",))
        self._parts(self._joined(things, "composition", "aggregation"))
        flows = [ends for ends in self._joined(things, "message", "item_flow") if len({*ends}) > 1]
        self._count("flows", flows, self._alike_flow, optional=0.2)
        transitions = self._joined(states, "transition")
        self._count("transitions", transitions, lambda e, ends: ends == (e["source"], e["target"]))
        limits = {(n["name"], n.get("low"), n.get("high")): n for n in self._nodes(("limit",))}
        self._count("limits", list(limits.values()), self._same_limit)

    def _nodes(self, kinds: Sequence[str]) -> list[Entry]:
        return [node for graph in self._graphs for node in graph["nodes"] if node["kind"] in kinds]

    def _count(
        self,
        measure: str,
        made: Sequence[Any],
        alike: Callable[[Entry, Any], float],
        optional: float = 0.999,
    ) -> dict[int, Entry]:
        """The entry that each of `made` stands for. An optional one yields to a required one."""
        entries = self._key[measure]
        weights = [optional if entry.get("optional") else 1 for entry in entries]
        table = [[alike(e, m) * w for m in made] for e, w in zip(entries, weights, strict=True)]
        found = {column: entries[row] for row, column in greedy(table)}
        right = sum(not entry.get("optional") for entry in found.values())
        self.counts[measure] = Count(right, weights.count(1) - right, len(made) - len(found))
        return found

    def _by_name(self, measure: str, kinds: Sequence[str]) -> dict[str, str]:
        """From the model's names to the key's."""
        named = {node["name"]: node for node in self._nodes(kinds)}
        nodes = [named[name] for name in sorted(named)]

        def alike(entry: Entry, node: Entry) -> float:
            is_owned = "owner" in entry and "owner" in node
            fits = not is_owned or self._is_at(entry["owner"], node["owner"])
            return _alike_name(entry, node["name"]) * fits

        found = self._count(measure, nodes, alike)
        self.judged += ((node["confidence"], at in found) for at, node in enumerate(nodes))
        return {nodes[at]["name"]: entry["name"] for at, entry in found.items()}

    def _joined(self, known: Mapping[str, str], *kinds: str) -> list[tuple[str, str]]:
        edges = (edge for graph in self._graphs for edge in graph["edges"] if edge["kind"] in kinds)
        ends = ((edge["source"], edge["target"]) for edge in edges)
        return sorted({(known.get(a, f"?{a}"), known.get(b, f"?{b}")) for a, b in ends})

    def _parts(self, made: list[tuple[str, str]]) -> None:
        """A part that is put under a whole further up is not wrong."""
        found = self._count("parts", made, lambda e, ends: ends == (e["whole"], e["part"]))
        implied = sum(self._tree.has_edge(*ends) for at, ends in enumerate(made) if at not in found)
        self.counts["parts"] += Count(wrong=-implied)

    def _nearness(self, one: str, other: str) -> float:
        related = self._tree.has_edge(one, other) or self._tree.has_edge(other, one)
        return 1.0 if one == other else 0.5 * related

    def _alike_flow(self, entry: Entry, ends: tuple[str, str]) -> float:
        return self._nearness(entry["source"], ends[0]) * self._nearness(entry["target"], ends[1])

    def _is_at(self, wanted: str, name: str) -> bool:
        """`name` is that thing, its whole or its part. An owner that is no thing is not checked."""
        near = [thing for thing in self._key["things"] if self._nearness(wanted, thing["name"])]
        return not near or any(_alike_name(thing, name) for thing in near)

    def _same_limit(self, entry: Entry, node: Entry) -> bool:
        if not all(_same_number(entry.get(end), node.get(end)) for end in ("low", "high")):
            return False
        owner = node["name"].rpartition(".")[0]
        on_item = any(_alike_name(item, owner) for item in self._key["items"])
        return on_item or self._is_at(entry["of"], owner)


def _alike_name(entry: Entry, name: str) -> float:
    own = name.rpartition("::")[2]
    best = max(similarity(known, own) for known in (entry["name"], *entry.get("aliases", ())))
    return best if best >= SAME_NAME else 0.0


def _same_number(one: float | None, other: float | None) -> bool:
    return one is other if one is None or other is None else math.isclose(one, other, rel_tol=1e-6)


def pooled(comparisons: Sequence[Comparison]) -> dict[str, Count]:
    return {m: sum((each.counts[m] for each in comparisons), Count()) for m in MEASURES}


def area_under_curve(judged: Iterable[tuple[float, bool]]) -> float:
    """The chance that a right element has a higher confidence than a wrong one."""
    ranked = list(judged)
    wrong = [confidence for confidence, is_right in ranked if not is_right]
    wins = [(c > w) + (c == w) / 2 for c, is_right in ranked if is_right for w in wrong]
    return sum(wins) / len(wins) if wins else 1.0
