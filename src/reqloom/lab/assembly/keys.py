"""An architecture key: what an engineer would put in the first model of a whole document."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import networkx as nx

from reqloom.files import read_text
from reqloom.lab.metrics.elements import SAME_NAME, name_words, similarity

Made = TypeVar("Made")
Wanted = TypeVar("Wanted")


@dataclass(frozen=True)
class Entry:
    name: str
    aliases: tuple[str, ...] = ()
    kind: str = ""
    optional: bool = False

    def likeness(self, name: str) -> float:
        """An optional entry yields to a required one that fits as well."""
        if self._words.isdisjoint(name_words(name)):
            return 0.0
        best = max(similarity(known, name) for known in (self.name, *self.aliases))
        return best - self.optional / 1000 if best >= SAME_NAME else 0.0

    @cached_property
    def _words(self) -> frozenset[str]:
        return name_words(" ".join((self.name, *self.aliases)))


@dataclass(frozen=True)
class Tie:
    """From a whole to its part, or from a flow's source to its target."""

    source: str
    target: str
    optional: bool = False


@dataclass(frozen=True)
class ArchitectureKey:
    things: tuple[Entry, ...]
    parts: tuple[Tie, ...]
    items: tuple[Entry, ...] = ()
    flows: tuple[Tie, ...] = ()

    @property
    def is_complete(self) -> bool:
        """It is no mere extract of reference diagrams."""
        return bool(self.items or self.flows)

    def contains(self, whole: str, part: str) -> bool:
        """At any depth."""
        return (whole, part) in self._closure

    def nearness(self, wanted: str, made: str) -> float:
        """An end of a flow is half right at its whole, or at one of its parts."""
        return (wanted == made) or (self.contains(wanted, made) or self.contains(made, wanted)) / 2

    @cached_property
    def _closure(self) -> frozenset[tuple[str, str]]:
        tree = nx.DiGraph([(tie.source, tie.target) for tie in self.parts])
        return frozenset(nx.transitive_closure(tree).edges)


def read_key(path: Path) -> ArchitectureKey:
    key = json.loads(read_text(path))
    if "bdd" in key:
        return _of_diagrams(key)
    return ArchitectureKey(
        things=_entries(key["things"]),
        parts=tuple(Tie(p["whole"], p["part"], p.get("optional", False)) for p in key["parts"]),
        items=_entries(key["items"]),
        flows=tuple(Tie(f["source"], f["target"], f.get("optional", False)) for f in key["flows"]),
    )


def _entries(listed: Iterable[dict[str, Any]]) -> tuple[Entry, ...]:
    return tuple(
        Entry(e["name"], tuple(e.get("aliases", ())), e.get("kind", ""), e.get("optional", False))
        for e in listed
    )


def _of_diagrams(gold: dict[str, Any]) -> ArchitectureKey:
    """A specification's reference diagrams tell its things and parts, and nothing of its items."""
    edges = gold["bdd"]["edges"]
    parts = [Tie(e["source"], e["target"]) for e in edges if e["kind"] == "composition"]
    inside = {tie.target for tie in parts}
    system = next(tie.source for tie in parts if tie.source not in inside)
    inside |= {e["source"] for e in edges if e["kind"] == "generalization"}
    nodes = (node for view in ("sequence", "bdd", "usecase") for node in gold[view]["nodes"])
    kinds = dict.fromkeys(inside, "part") | {system: "system"}
    things = {
        node["name"]: node | {"kind": kinds.get(node["name"], "external")}
        for node in nodes
        if node["kind"] in ("participant", "block", "actor")
    }
    return ArchitectureKey(_entries(things.values()), tuple(parts))


def paired(
    made: Sequence[Made], wanted: Sequence[Wanted], likeness: Callable[[Wanted, Made], float]
) -> dict[Made, Wanted]:
    """One to one, the most alike first."""
    alike = [(x, m, w) for m in made for w in wanted if (x := likeness(w, m))]
    pairs: dict[Made, Wanted] = {}
    for _, one, other in sorted(alike, key=lambda found: -found[0]):
        if one not in pairs and other not in pairs.values():
            pairs[one] = other
    return pairs
