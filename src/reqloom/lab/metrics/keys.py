"""An architecture key: what an engineer would put in the first model of a whole document."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import networkx as nx

from reqloom.files import read_text
from reqloom.lab.metrics.elements import SAME_NAME, greedy, name_words, similarity

Ends = tuple[str, str]
Listed = Iterable[Mapping[str, Any]]

_YIELDING = 0.999
"""An optional entry yields to a required one that fits as well."""
_YIELDING_FLOW = 0.2


@dataclass(frozen=True)
class Entry:
    """A thing, an item or a state."""

    name: str
    aliases: tuple[str, ...] = ()
    kind: str = ""
    optional: bool = False
    owner: str | None = None

    def likeness(self, name: str) -> float:
        own = name.rpartition("::")[2]
        if self._words.isdisjoint(name_words(own)):
            return 0.0
        best = max(similarity(known, own) for known in (self.name, *self.aliases))
        return best if best >= SAME_NAME else 0.0

    @cached_property
    def _words(self) -> frozenset[str]:
        return frozenset().union(*map(name_words, (self.name, *self.aliases)))


@dataclass(frozen=True)
class Tie:
    """From a whole to its part, or from the source of a flow or a transition to its target."""

    source: str
    target: str
    optional: bool = False

    def fits(self, ends: Ends) -> bool:
        return ends == (self.source, self.target)


@dataclass(frozen=True)
class Bound:
    of: str
    low: float | None
    high: float | None
    optional: bool = False


Made = TypeVar("Made")
Wanted = TypeVar("Wanted", Entry, Tie, Bound)


@dataclass(frozen=True)
class ArchitectureKey:
    things: tuple[Entry, ...]
    parts: tuple[Tie, ...]
    items: tuple[Entry, ...] = ()
    flows: tuple[Tie, ...] = ()
    states: tuple[Entry, ...] = ()
    transitions: tuple[Tie, ...] = ()
    limits: tuple[Bound, ...] = ()

    @property
    def is_complete(self) -> bool:
        """It is no mere extract of reference diagrams."""
        return bool(self.items or self.flows)

    def contains(self, whole: str, part: str) -> bool:
        """At any depth."""
        return (whole, part) in self._closure

    def nearness(self, wanted: str, made: str) -> float:
        """A thing is half right at its whole, or at one of its parts."""
        return (wanted == made) or (self.contains(wanted, made) or self.contains(made, wanted)) / 2

    def is_at(self, wanted: str, name: str) -> bool:
        """`name` is that thing, its whole or its part. An owner that is no thing is not checked."""
        near = [thing for thing in self.things if self.nearness(wanted, thing.name)]
        return not near or any(thing.likeness(name) for thing in near)

    def flows_between(self, made: Sequence[Ends]) -> dict[int, Tie]:
        def nearness(wanted: Tie, ends: Ends) -> float:
            return self.nearness(wanted.source, ends[0]) * self.nearness(wanted.target, ends[1])

        return paired(made, self.flows, nearness, _YIELDING_FLOW)

    @cached_property
    def _closure(self) -> frozenset[Ends]:
        tree = nx.DiGraph([(tie.source, tie.target) for tie in self.parts])
        return frozenset(nx.transitive_closure(tree).edges)


def paired(
    made: Sequence[Made],
    wanted: Sequence[Wanted],
    likeness: Callable[[Wanted, Made], float],
    optional: float = _YIELDING,
) -> dict[int, Wanted]:
    """By its place in `made`, the entry that each stands for: one to one, the most alike first."""
    table = [[likeness(w, m) * (optional if w.optional else 1) for m in made] for w in wanted]
    return {column: wanted[row] for row, column in greedy(table)}


def named(names: Sequence[str], entries: Sequence[Entry]) -> dict[str, Entry]:
    return {names[at]: entry for at, entry in paired(names, entries, Entry.likeness).items()}


def translated(ends: Sequence[str], known: Mapping[str, Entry]) -> Ends:
    """Under the key's names. "?" marks one that the key lacks."""
    source, target = (known[end].name if end in known else f"?{end}" for end in ends)
    return source, target


def read_key(path: Path) -> ArchitectureKey:
    return key_of(json.loads(read_text(path)))


def key_of(key: Mapping[str, Any]) -> ArchitectureKey:
    if "bdd" in key:
        return _of_diagrams(key)
    return ArchitectureKey(
        things=_entries(key["things"]),
        parts=_ties(key["parts"], "whole", "part"),
        items=_entries(key["items"]),
        flows=_ties(key["flows"]),
        states=_entries(key["states"]),
        transitions=_ties(key["transitions"]),
        limits=tuple(
            Bound(e["of"], e.get("low"), e.get("high"), e.get("optional", False))
            for e in key["limits"]
        ),
    )


def _entries(listed: Listed) -> tuple[Entry, ...]:
    return tuple(
        Entry(
            e["name"],
            tuple(e.get("aliases", ())),
            e.get("kind", ""),
            e.get("optional", False),
            e.get("owner"),
        )
        for e in listed
    )


def _ties(listed: Listed, source: str = "source", target: str = "target") -> tuple[Tie, ...]:
    return tuple(Tie(e[source], e[target], e.get("optional", False)) for e in listed)


def _of_diagrams(gold: Mapping[str, Any]) -> ArchitectureKey:
    """A specification's reference diagrams tell its things and parts, and nothing of its items."""
    edges = gold["bdd"]["edges"]
    parts = _ties(edge for edge in edges if edge["kind"] == "composition")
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
    return ArchitectureKey(_entries(things.values()), parts)
