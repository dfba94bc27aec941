"""Element F1: how much of a reference graph a generated one holds, and how much it adds.

A graph is `{"nodes": [...], "edges": [...]}`, as `reqloom export --to graph` writes it.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from statistics import fmean
from typing import Any

GraphData = Mapping[str, Any]
Words = frozenset[str]

SAME_NAME = 0.6
SAME_LABEL = 0.3

_IGNORED = frozenset(
    {"a", "an", "and", "are", "at", "be", "by", "for", "from", "is", "its", "of", "or", "s"}
    | {"the", "their", "to", "with"}
)
_CONTRARIES = (
    ("disable", "enable"),
    ("close", "open"),
    ("down", "up"),
    ("high", "low"),
    ("in", "out"),
    ("off", "on"),
    ("start", "stop"),
)
_HUMP = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_INFLECTIONS = ("ying", "ied", "ing", "ie", "ed", "y", "e")


@dataclass(frozen=True, slots=True)
class ElementScore:
    node: float
    edge: float
    """Of edges whose kind and ends match. A message must also share some words."""
    detail: float
    """Of edges that also have the reference's label and one of its requirements."""


@dataclass(frozen=True, slots=True)
class _Edge:
    kind: str
    source: str | None
    target: str | None
    label: str = ""
    requirements: frozenset[str] = frozenset()


def element_f1(reference: GraphData, generated: GraphData | None) -> ElementScore:
    """A missing graph scores 0."""
    if not generated:
        return ElementScore(0, 0, 0)
    wanted, made = _nodes(reference), _nodes(generated)
    matches = _greedy([[_node_similarity(w, m) for m in made] for w in wanted])
    translated = {made[j]["name"]: wanted[i]["name"] for i, j in matches}
    wanted_edges = _edges(reference)
    made_edges = [
        _Edge(e.kind, translated.get(e.source), translated.get(e.target), e.label, e.requirements)
        for e in _edges(generated)
    ]
    grades = [[_agreement(w, m) for m in made_edges] for w in wanted_edges]
    exact = [[grade == 2 for grade in row] for row in grades]
    return ElementScore(
        _f1(len(matches), wanted, made),
        _f1(len(_greedy(grades)), wanted_edges, made_edges),
        _f1(len(_greedy(exact)), wanted_edges, made_edges),
    )


def mean_score(scores: Iterable[ElementScore]) -> ElementScore:
    rows = [(score.node, score.edge, score.detail) for score in scores]
    return ElementScore(*map(fmean, zip(*rows, strict=True)))


def _f1(hits: int, wanted: Sequence[object], made: Sequence[object]) -> float:
    return 2 * hits / (len(wanted) + len(made)) if wanted or made else 1.0


def _greedy(likeness: Sequence[Sequence[float]]) -> list[tuple[int, int]]:
    """Pairs of a row and a column, the most similar first, with each used once."""
    cells = [(i, j) for i, row in enumerate(likeness) for j, value in enumerate(row) if value]
    chosen: dict[int, int] = {}
    columns: set[int] = set()
    for i, j in sorted(cells, key=lambda cell: -likeness[cell[0]][cell[1]]):
        if i not in chosen and j not in columns:
            chosen[i] = j
            columns.add(j)
    return list(chosen.items())


def _nodes(graph: GraphData) -> list[GraphData]:
    return [node for node in graph["nodes"] if node["kind"] != "decision"]


def _edges(graph: GraphData) -> list[_Edge]:
    """Flows go from action to action, through any decisions, and have no label."""
    decisions = {node["name"] for node in graph["nodes"]} - {n["name"] for n in _nodes(graph)}
    edges = []
    successors: dict[str, set[str]] = {}
    for edge in graph["edges"]:
        if edge["kind"] == "flow":
            successors.setdefault(edge["source"], set()).add(edge["target"])
        else:
            traced = frozenset(edge.get("requirements") or ())
            label = edge.get("label") or ""
            edges.append(_Edge(edge["kind"], edge["source"], edge["target"], label, traced))
    for start in sorted(successors.keys() - decisions):
        reached, passed = set(successors[start]), set[str]()
        while pending := (reached & decisions) - passed:
            passed |= pending
            reached.update(*(successors.get(decision, ()) for decision in pending))
        edges += [_Edge("flow", start, end) for end in sorted(reached - decisions)]
    return edges


def _agreement(wanted: _Edge, made: _Edge) -> int:
    """0 for another edge, 1 for the same one, and 2 where its details are right too."""
    ends = [(made.source, made.target)]
    if wanted.kind == "association":
        ends.append((made.target, made.source))
    if wanted.kind != made.kind or (wanted.source, wanted.target) not in ends:
        return 0
    labelled = not wanted.label or similarity(wanted.label, made.label) >= SAME_LABEL
    if wanted.kind == "message" and not labelled:
        return 0
    return 1 + (
        labelled and (not wanted.requirements or bool(wanted.requirements & made.requirements))
    )


def _node_similarity(wanted: GraphData, made: GraphData) -> float:
    if wanted["kind"] != made["kind"]:
        return 0.0

    def parts(name: str) -> Sequence[str]:
        return name.partition(".")[::2] if wanted["kind"] == "attribute" else (name,)

    own = parts(made["name"].rpartition("::")[2])
    names = (wanted["name"], *wanted.get("aliases", ()))
    best = max(min(map(similarity, parts(name), own)) for name in names)
    return best if best >= SAME_NAME else 0.0


def similarity(first: str, second: str) -> float:
    """Dice's coefficient of the words, or 0 where the names say opposite things."""
    ours, theirs = name_words(first), name_words(second)
    if ours.isdisjoint(theirs):
        return 0.0
    only_ours, only_theirs = ours - theirs, theirs - ours
    clashes = {frozenset(pair) for pair in product(only_ours, only_theirs)}
    if "not" in only_ours | only_theirs or any(
        name_words(" ".join(c)) in clashes for c in _CONTRARIES
    ):
        return 0.0
    return 2 * len(ours & theirs) / (len(ours) + len(theirs))


@lru_cache(maxsize=1 << 16)
def name_words(name: str) -> Words:
    written = re.findall(r"[^\W_]+", _HUMP.sub(" ", name).lower())
    return frozenset(map(_root, [word for word in written if word not in _IGNORED] or written))


def _root(word: str) -> str:
    root = word if word.endswith(("ss", "us")) else word.removesuffix("s")
    if not root.endswith("eed"):
        root = root.removesuffix(next((end for end in _INFLECTIONS if root.endswith(end)), ""))
    if len(root) < 2:
        return word
    return root[:-1] if root[-1] == root[-2] and "a" <= root[-1] <= "z" else root
