"""Problem diagrams: the context of the whole system, and a sub-problem for each group of needs."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from reqloom.model import (
    THINGS,
    Diagram,
    DiagramType,
    Domain,
    Element,
    ElementKind,
    Relation,
    RelationKind,
    SystemModel,
    Thing,
    Traced,
)
from reqloom.model.interfaces import Interfaces, Shared
from reqloom.views.split import Budget, Load, Outline, Piece, fits

CONTEXT_DOMAINS = 18
CONTEXT_PHENOMENA = 3
LINE_PHENOMENA = 8
SUB_PROBLEM = Budget(nodes=10, weight=20)
ONE_PICTURE = Budget(nodes=14, weight=40)

_KINDS = (RelationKind.INTERFACE, RelationKind.REFERENCE, RelationKind.CONSTRAINS)
_OWN = (ElementKind.PHENOMENON, ElementKind.NEED)


def diagrams(model: SystemModel) -> list[Diagram]:
    """The context diagram comes first. A small problem is one picture."""
    problem = _Problem(model)
    pieces = list(problem.pieces())
    if not pieces:
        return []
    if fits(pieces, ONE_PICTURE):
        return [problem.whole()]
    parts = problem.sub_problems(pieces)
    counts, seen = Counter(part.name for part in parts), Counter[str]()
    for index, part in enumerate(parts):
        seen[part.name] += 1
        if counts[part.name] > 1:
            parts[index] = replace(
                part, name=f"{part.name} ({seen[part.name]} of {counts[part.name]})"
            )
    context = problem.context()
    return [context, *parts] if context.elements else parts


def whole(model: SystemModel) -> Diagram | None:
    diagram = _Problem(model).whole()
    return diagram if diagram.elements else None


class _Problem:
    def __init__(self, model: SystemModel) -> None:
        self._model = model
        self._position = {item.id: n for n, item in enumerate((*model.elements, *model.relations))}
        self._relations = [relation for relation in model.relations if relation.kind in _KINDS]
        self._elements = [e for e in model.elements if e.words("domain") or e.kind in _OWN]
        self._machines = {e.id for e in model.every(Thing) if e.domain is Domain.MACHINE}
        self._interfaces = Interfaces(model)
        self._shared = {line.id: self._interfaces.shared(line) for line in self._interfaces.lines}
        self._said: dict[tuple[str, str], list[Shared]] = defaultdict(list)
        for id, labels in self._shared.items():
            for label in labels:
                for key in set(label[1].requirements).intersection(label[2].requirements):
                    self._said[id, key].append(label)
        self._weight: dict[str, float] = defaultdict(float)
        for line in self._interfaces.lines:
            for end in _ends(line):
                # Every kind of user belongs in the context, though each is seldom named.
                is_person = model.by_id[end].kind is ElementKind.ACTOR
                self._weight[end] += _strength(line) * (2 if is_person else 1)
        self._inward = self._lines_towards_machine()

    def whole(self) -> Diagram:
        return self._diagram(self._model.specification.title, [*self._elements, *self._relations])

    def context(self) -> Diagram:
        """The domains most spoken of, each by one line, so that no lines cross."""
        chosen: dict[str, Relation] = {}
        for domain in sorted(self._inward, key=lambda id: -self._weight[id]):
            way = {line.id: line for line in self._way(domain)}
            if len(chosen | way) <= CONTEXT_DOMAINS:
                chosen |= way
        labels = (shared for id in chosen for shared in _unlike(self._shared[id]))
        return self._diagram("Context", [*chosen.values(), *(i for s in labels for i in s)])

    def pieces(self) -> Iterator[Piece[Traced]]:
        """What stays together: a need with its domains, or a line with its phenomena.

        A piece's `section` starts with the domain that it is mostly about.
        """
        placed: set[str] = set()
        references: dict[str, list[Relation]] = defaultdict(list)
        for relation in self._relations:
            for end in (relation.source, relation.target):
                if self._model.by_id[end].kind is ElementKind.NEED:
                    references[end].append(relation)
        for group in references.values():
            piece = self._piece([*group, *self._said_with(group)])
            placed.update(id for item in piece.items for id in (item.id, *_ends(item)))
            yield piece
        for line in self._interfaces.lines:
            labels = [s for s in self._shared[line.id] if any(i.id not in placed for i in s)]
            for start in range(0, len(labels) or line.id not in placed, LINE_PHENOMENA):
                items = [line, *(i for s in labels[start : start + LINE_PHENOMENA] for i in s)]
                placed.update(id for item in items for id in (item.id, *_ends(item)))
                yield self._piece(items)
        for item in (*self._relations, *self._elements):
            if item.id not in placed:
                placed.update(_ends(item))
                yield self._piece([item])

    def sub_problems(self, pieces: Sequence[Piece[Traced]]) -> list[Diagram]:
        """Requirements about the same domain form a group. Slight groups share a picture."""
        outline = Outline(self._model.specification)
        groups: dict[str, list[Piece[Traced]]] = defaultdict(list)
        for piece in pieces:
            groups[piece.section[0]].append(piece)
        loads: list[Load[Traced]] = []
        for group in sorted(
            groups.values(),
            key=lambda g: (not _has_need(_items(g)), outline.section_of(g[0].items), -len(g)),
        ):
            if not (loads and fits((*loads[-1].pieces, *group), SUB_PROBLEM)):
                loads.append(Load(SUB_PROBLEM))
            for piece in group:
                if not loads[-1].take(piece):
                    loads.append(Load(SUB_PROBLEM))
                    loads[-1].take(piece)
        return [self._diagram(self._name(load.pieces), _items(load.pieces)) for load in loads]

    def _said_with(self, references: Sequence[Relation]) -> Iterator[Traced]:
        """The phenomena of a need's own requirements, on the lines that lead to its domains."""
        requirements = dict.fromkeys(key for r in references for key in r.requirements[:3])
        lines = (line for r in references for end in _ends(r) for line in self._way(end))
        for line in dict.fromkeys(line.id for line in lines):
            labels = [label for key in requirements for label in self._said.get((line, key), ())]
            yield from (item for label in labels[:CONTEXT_PHENOMENA] for item in label)

    def _piece(self, items: Sequence[Traced]) -> Piece[Traced]:
        ids = dict.fromkeys(id for item in items for id in _ends(item) or (item.id,))
        domains = [id for id in ids if self._model.by_id[id].kind in THINGS]
        world = [id for id in domains if id not in self._machines]
        things = [id for id in world if self._model.by_id[id].kind is ElementKind.BLOCK]
        subject = max(things or world or domains or ids, key=lambda id: self._weight[id])
        # One end of a line is enough to join it to the machine. Both would close a loop.
        joined = world if _has_need(items) else [subject]
        lines = [line for id in joined for line in self._way(id)]
        shapes = {*ids, *(end for line in lines for end in _ends(line))}
        nodes = frozenset(
            id for id in shapes if self._model.by_id[id].kind is not ElementKind.PHENOMENON
        )
        labels = len(shapes) - len(nodes)
        return Piece((*items, *lines), nodes, (subject,), weight=max(labels, 2))

    def _name(self, pieces: Sequence[Piece[Traced]]) -> str:
        subjects = [id for id, _ in Counter(piece.section[0] for piece in pieces).most_common()]
        names = [self._model.by_id[id].name for id in subjects]
        kind = "Sub-problem" if _has_need(_items(pieces)) else "Interfaces"
        return f"{kind}: {', '.join(names[:2])}" + " and others" * (len(names) > 2)

    def _lines_towards_machine(self) -> dict[str, Relation]:
        """For each domain, the first line of its best attested way to the machine.

        A way to a thing leads through a person only if there is no other.
        """
        touching: dict[str, list[Relation]] = defaultdict(list)
        for line in self._interfaces.lines:
            touching[line.source].append(line)
            touching[line.target].append(line)
        inward: dict[str, Relation] = {}
        reached, ring = set(self._machines), sorted(self._machines)
        people: list[str] = []
        while ring or people:
            people += (id for id in ring if self._model.by_id[id].kind is ElementKind.ACTOR)
            ring = [id for id in ring if id not in people]
            if not ring:
                ring, people = people, []
            lines = sorted(
                (line for id in ring for line in touching[id]), key=lambda r: -_strength(r)
            )
            ring = []
            for line in lines:
                for end in set(_ends(line)) - reached:
                    inward[end] = line
                    reached.add(end)
                    ring.append(end)
        return inward

    def _way(self, domain: str) -> Iterator[Relation]:
        while line := self._inward.get(domain):
            yield line
            domain = line.target if line.source == domain else line.source

    def _diagram(self, name: str, items: Iterable[Traced]) -> Diagram:
        chosen = {item.id: item for item in items}
        chosen |= {end: self._model.by_id[end] for item in chosen.values() for end in _ends(item)}
        ordered = sorted(chosen.values(), key=lambda item: self._position[item.id])
        return Diagram(
            type=DiagramType.PROBLEM,
            name=name,
            elements=tuple(item for item in ordered if isinstance(item, Element)),
            relations=tuple(item for item in ordered if isinstance(item, Relation)),
        )


def _ends(item: Traced) -> tuple[str, ...]:
    return (item.source, item.target) if isinstance(item, Relation) else ()


def _unlike(labels: Iterable[Shared]) -> list[Shared]:
    """The first few phenomena, passing over those that end in a word that one before has."""
    chosen: list[Shared] = []
    said: set[str] = set()
    for label in labels:
        words = label[0].name.lower().split()
        if len(chosen) < CONTEXT_PHENOMENA and said.isdisjoint(words[-1:]):
            chosen.append(label)
            said.update(words)
    return chosen


def _items(pieces: Iterable[Piece[Traced]]) -> list[Traced]:
    return [item for piece in pieces for item in piece.items]


def _has_need(items: Iterable[Traced]) -> bool:
    relations = (item for item in items if isinstance(item, Relation))
    return any(relation.kind is not RelationKind.INTERFACE for relation in relations)


def _strength(line: Relation) -> float:
    """What the engineer has accepted or drawn outweighs what is only proposed."""
    return line.confidence + sum(evidence.confidence for evidence in line.evidence)
