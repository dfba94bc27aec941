"""A diagram while it is being read, and what the checker needs to know about its source."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from reqloom.model import (
    Diagram,
    DiagramType,
    Element,
    ElementKind,
    Relation,
    RelationKind,
    identifier,
)
from reqloom.model.metamodel import make, recast
from reqloom.plantuml.parse.source import Line
from reqloom.text.properties import from_words


@dataclass(frozen=True, slots=True)
class Note:
    """Something on a line of the source."""

    line: int
    text: str
    detail: str = ""


@dataclass(frozen=True, kw_only=True)
class Reading:
    diagram: Diagram
    lines: Mapping[str, int]
    """Where each element, relation and group of fragments first appears, by ID."""
    codes: Mapping[str, str]
    """What the source calls each element, by ID."""
    declared: frozenset[str]
    """The IDs of elements that have a declaration of their own."""
    attached: frozenset[str]
    """The IDs of elements joined to something that is no element, such as a boundary."""
    entries: Mapping[str, str | None]
    """For each initial state: the composite state whose `[*]` leads to it, if any."""
    stereotypes: tuple[Note, ...]
    """Each with the kind of thing that carries it."""
    styled: frozenset[str]
    """Stereotypes that the source defines a look for."""
    texts: tuple[Note, ...]
    """Free text in members, descriptions and actions, each with which of them it is in."""
    unclosed: tuple[Note, ...]
    """Openers, each with the closer that it lacks."""
    unterminated: tuple[Note, ...]
    """Actions without a semicolon, each with the statement that it swallows."""
    unread: tuple[Note, ...]
    partial: bool


@dataclass
class Sketch:
    type: DiagramType
    partial: bool = False
    title: str = ""
    elements: dict[str, Element] = field(default_factory=dict)
    relations: list[Relation] = field(default_factory=list)
    ids: dict[str, str] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)
    declared: set[str] = field(default_factory=set)
    attached: set[str] = field(default_factory=set)
    entries: dict[str, str | None] = field(default_factory=dict)
    ignored: set[str] = field(default_factory=set)
    """The codes of notes, and of other shapes that are no elements."""
    styled: set[str] = field(default_factory=set)
    stereotypes: list[Note] = field(default_factory=list)
    texts: list[Note] = field(default_factory=list)
    open_blocks: list[Note] = field(default_factory=list)
    unterminated: list[Note] = field(default_factory=list)
    unread: list[Note] = field(default_factory=list)

    def add(self, kind: ElementKind, name: str, line: Line, **fields: Any) -> str:
        new = identifier(kind, name, str(len(self.elements)))
        self.elements[new] = make(kind, id=new, name=name, **from_words(fields))
        self.lines[new] = line.number
        return new

    def refer(self, code: str, kind: ElementKind, name: str, line: Line, **fields: Any) -> str:
        """The element with this code. As in PlantUML, an unknown code makes a new one."""
        if code not in self.ids:
            self.ids[code] = self.add(kind, name, line, **fields)
        return self.ids[code]

    def declare(self, code: str, kind: ElementKind, name: str, line: Line, **fields: Any) -> str:
        known = self.refer(code, kind, name, line)
        if known not in self.declared:
            self.change(known, kind=kind, name=name, **fields)
            self.declared.add(known)
        return known

    def change(self, element: str, **fields: Any) -> None:
        known = self.elements[element]
        self.elements[element] = recast(known, fields.pop("kind", known.kind), **fields)

    def relate(
        self, kind: RelationKind, source: str, target: str, line: Line, **fields: Any
    ) -> None:
        new = identifier(kind, "", source, target, str(len(self.relations)))
        self.relations.append(
            make(kind, id=new, source=source, target=target, **from_words(fields))
        )
        self.lines[new] = line.number

    def mark(self, names: Iterable[str], bearer: str, line: Line) -> None:
        self.stereotypes += [Note(line.number, name, bearer) for name in names]

    def unclosed(self, opener: Line, what: str, closer: str) -> None:
        self.open_blocks.append(Note(opener.number, what, closer))

    def skip(self, line: Line) -> None:
        self.unread.append(Note(line.number, line.text))

    def finish(self) -> Reading:
        diagram = Diagram(
            type=self.type,
            name=self.title,
            elements=tuple(self.elements.values()),
            relations=tuple(self.relations),
        )
        return Reading(
            diagram=diagram,
            lines=self.lines,
            codes={element: code for code, element in self.ids.items()},
            declared=frozenset(self.declared),
            attached=frozenset(self.attached),
            entries=self.entries,
            stereotypes=tuple(self.stereotypes),
            styled=frozenset(self.styled),
            texts=tuple(self.texts),
            unclosed=tuple(self.open_blocks),
            unterminated=tuple(self.unterminated),
            unread=tuple(self.unread),
            partial=self.partial,
        )
