"""What a label is: typed spans, and arcs between two of them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

Where = Literal["sentence", "lead", "before"]

NOUNS = {
    "T": "thing",
    "A": "actor",
    "I": "item",
    "S": "state",
    "P": "property",
    "Q": "quantity",
    "O": "other",
    "C": "condition",
}
CUES = {"send": "transfer", "do": "act", "goal": "goal", "go": "change", "link": "relate"}
KINDS = NOUNS | CUES

_PARTY = ("T", "A")
_ENTITY = ("T", "A", "I")
_OBJECT = ("T", "A", "I", "S", "P", "O")
_STEP = ("send", "do", "goal", "go")
_ORDER = {"if": ("C",), "after": _STEP, "or": _STEP, "with": _STEP}
_FEATURES = {"has": ("P",), "state": ("S",), "count": ("Q",)}

# For each kind of span: the roles of the arcs that leave it, and the kinds that they may reach.
ROLES: dict[str, dict[str, tuple[str, ...]]] = {
    "T": {"part": ("T",), "kind": ("T",), "same": ("T",), **_FEATURES},
    "A": {"part": ("A",), "kind": ("A",), "same": ("A",), **_FEATURES},
    "I": {"part": ("I",), "kind": ("I",), "same": ("I",), **_FEATURES},
    "S": {"part": ("S",), "same": ("S",), "with": ("S",)},
    "P": {"same": ("P",)},
    "Q": {"of": (*_ENTITY, "S", *_STEP), "prop": ("P",), "if": ("C",)},
    "O": {},
    "C": {},
    "send": {"from": _PARTY, "to": _PARTY, "via": ("T",), "item": _OBJECT, **_ORDER},
    "do": {"by": _PARTY, "obj": _OBJECT, **_ORDER},
    "goal": {
        "by": ("A",),
        "obj": _OBJECT,
        "in": ("T",),
        "from": _PARTY,
        "to": _PARTY,
        "include": ("goal",),
        "extend": ("goal",),
        "kind": ("goal",),
        **_ORDER,
    },
    "go": {
        "of": _ENTITY,
        "from": ("S",),
        "to": ("S",),
        "except": ("S",),
        "effect": ("send", "do"),
        **_ORDER,
    },
    "link": {"from": _ENTITY, "to": _ENTITY, "if": ("C",)},
}
# These mean the same in both directions, and are stored from the later span to the earlier.
SYMMETRIC = frozenset({"same", "or", "with"})
# Each mark, and the kinds of span that may carry it.
MARKS = {
    "not": (*CUES, *_ENTITY, "S", "P"),
    "again": _STEP,
    "initial": ("S",),
    "final": ("S", "do"),
    "any": ("go",),
}
# These are marked even where no arc touches them.
STANDALONE = frozenset({"T", "A", "S", *CUES})


@dataclass(frozen=True)
class Passage:
    """A sentence with all that the reader sees around it."""

    sentence: str
    heading: str = ""
    lead: str = ""
    before: str = ""

    def text(self, where: Where) -> str:
        return {"sentence": self.sentence, "lead": self.lead, "before": self.before}[where]


@dataclass(frozen=True)
class Span:
    kind: str
    start: int
    end: int
    where: Where = "sentence"
    marks: tuple[str, ...] = ()
    confidence: float = field(default=1.0, compare=False)

    @property
    def place(self) -> tuple[bool, Where, int, int]:
        """Where it lies, whatever its kind. Places sort in the order of reading."""
        return self.where == "sentence", self.where, self.start, self.end

    def words(self, passage: Passage) -> str:
        return passage.text(self.where)[self.start : self.end]

    def clashes(self, other: "Span") -> bool:
        """Spans do not overlap, except that a condition may hold whole spans of other kinds."""
        if self.where != other.where or self.end <= other.start or other.end <= self.start:
            return False
        return not (self._holds(other) or other._holds(self))

    def _holds(self, other: "Span") -> bool:
        return self.kind == "C" != other.kind and self.start <= other.start < other.end <= self.end


@dataclass(frozen=True, order=True)
class Arc:
    """`head` and `tail` are indexes into the label's spans."""

    head: int
    role: str
    tail: int
    confidence: float = field(default=1.0, compare=False)


@dataclass(frozen=True)
class Label:
    """`broken` says that the sentence is a scrap, which is neither learnt from nor scored."""

    spans: tuple[Span, ...] = ()
    arcs: tuple[Arc, ...] = ()
    broken: bool = False

    def relations(self) -> Iterator[tuple[Span, str, Span]]:
        return ((self.spans[arc.head], arc.role, self.spans[arc.tail]) for arc in self.arcs)


@dataclass(frozen=True)
class Example:
    """A labelled passage. `written` tells a labeller's own sentence from a real one."""

    batch: str
    number: int
    document: str
    passage: Passage
    label: Label
    written: bool = False
