"""The one model behind all views, and a diagram's share of it."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self, TypeVar

from reqloom.model.budget import Budget
from reqloom.model.claims import Claim
from reqloom.model.elements import Block, Element, Scope, Vertex
from reqloom.model.facts import Failure, Term
from reqloom.model.finding import Witness
from reqloom.model.kinds import DiagramType, ElementKind
from reqloom.model.relations import Relation
from reqloom.model.specification import Requirement, Specification
from reqloom.model.suggestions import firm
from reqloom.model.traced import Traced

TracedT = TypeVar("TracedT", bound=Traced)


@dataclass(frozen=True, kw_only=True)
class Graph:
    """Elements and relations. Every ID that one of them refers to is among the elements."""

    elements: tuple[Element, ...] = ()
    relations: tuple[Relation, ...] = ()

    @cached_property
    def by_id(self) -> dict[str, Element]:
        return {element.id: element for element in self.elements}

    @cached_property
    def _owned(self) -> dict[str | None, list[Element]]:
        owned = defaultdict(list)
        for element in self.elements:
            owned[element.owner].append(element)
        return dict(owned)

    @cached_property
    def system(self) -> Block | None:
        return next((block for block in self.every(Block) if block.scope is Scope.SYSTEM), None)

    @cached_property
    def initial(self) -> frozenset[str]:
        """The IDs of the states and steps with which something starts."""
        return frozenset(vertex.id for vertex in self.every(Vertex) if vertex.initial)

    def without_suggestions(self) -> Self:
        """What diagrams, tables, findings, exports and comparisons are made from."""
        records = firm((*self.elements, *self.relations), self.by_id)
        if len(records) == len(self.elements) + len(self.relations):
            return self
        return replace(
            self,
            elements=tuple(record for record in records if isinstance(record, Element)),
            relations=tuple(record for record in records if isinstance(record, Relation)),
        )

    def every(self, record: type[TracedT]) -> list[TracedT]:
        """The elements or relations of one type."""
        return [item for item in (*self.elements, *self.relations) if isinstance(item, record)]

    def owned(self, owner: str | None, record: type[TracedT]) -> list[TracedT]:
        """The elements of one type that `owner` directly owns."""
        return [e for e in self._owned.get(owner, ()) if isinstance(e, record)]

    def of_kind(self, *kinds: ElementKind) -> list[Element]:
        return [element for element in self.elements if element.kind in kinds]

    def owned_by(self, owner: str | None, *kinds: ElementKind) -> list[Element]:
        """What `owner` directly owns: of the given kinds, or of any if none is given."""
        return [e for e in self._owned.get(owner, ()) if not kinds or e.kind in kinds]


@dataclass(frozen=True, kw_only=True)
class SystemModel(Graph):
    specification: Specification
    engine: str
    claims: tuple[Claim, ...] = ()
    terms: tuple[Term, ...] = ()
    failures: tuple[Failure, ...] = ()


@dataclass(frozen=True, slots=True)
class Folder:
    """A package in a package diagram. All but `others` and `satisfies` are IDs."""

    package: str
    members: tuple[str, ...]
    others: int
    """How many more members it has."""
    uses: tuple[str, ...]
    satisfies: bool


@dataclass(frozen=True, slots=True)
class Chapter:
    """A section of the requirements in a package diagram."""

    name: str
    first: Requirement
    count: int


@dataclass(frozen=True, kw_only=True)
class Diagram(Graph):
    """The part of a model that one picture shows, with the owners of its elements."""

    type: DiagramType
    name: str
    slug: str = ""
    """Its file name without the ending. It starts with the type."""
    requirements: tuple[Requirement, ...] = ()
    """For a requirement diagram: the requirements drawn."""
    continued: frozenset[str] = frozenset()
    """The IDs of the nodes whose flows or transitions go on in another diagram."""
    unlisted: tuple[Element, ...] = ()
    """The features of its blocks for which their compartments have no room."""
    frame: str | None = None
    inside: frozenset[str] = frozenset()
    """For an internal block diagram: the IDs of the block that it opens, and of its parts."""
    folders: tuple[Folder, ...] = ()
    chapters: tuple[Chapter, ...] = ()
    budget: Budget | None = None
    """For a parametric diagram that shows one."""
    witness: Witness | None = None
    """For a sequence diagram that shows a run of state machines, and no messages."""
