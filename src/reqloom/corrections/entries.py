"""What a corrections file can say. These records are its format."""

import hashlib
from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    model_validator,
)

from reqloom.model import Direction, Domain, ElementKind, RelationKind, Scope

_KINDS: dict[str, ElementKind | RelationKind] = {
    k.replace("_", ""): k for k in (*ElementKind, *RelationKind)
}


def _spelling(kind: object) -> object:
    """`Use case` and `use_case` both mean `usecase`."""
    return "".join(filter(str.isalpha, kind.lower())) if isinstance(kind, str) else kind


def _any_kind(kind: object) -> ElementKind | RelationKind | None:
    if kind is not None and str(_spelling(kind)) not in _KINDS:
        raise ValueError(f"it should be one of {', '.join(_KINDS.values())}")
    return _KINDS.get(str(_spelling(kind)))


def _one_of(choices: type[StrEnum]) -> BeforeValidator:
    def chosen(value: object) -> object:
        if (word := _spelling(value)) not in (None, "", *choices):
            raise ValueError(f"it should be one of {', '.join(choices)}, or empty")
        return word

    return BeforeValidator(chosen)


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _listed(value: object) -> object:
    return value if isinstance(value, list | tuple) else [value]


Unset = Literal[""]
Line = Annotated[str, StringConstraints(max_length=1000), AfterValidator(_one_line)]
Name = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=1000),
    AfterValidator(_one_line),
]
KindOfElement = Annotated[ElementKind, BeforeValidator(_spelling)]
KindOfRelation = Annotated[RelationKind, BeforeValidator(_any_kind)]


class Strict(BaseModel):
    """Frozen, and a key that it does not know is a mistake."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Anchor(Strict):
    """How a correction finds its element or relation again. It holds no ID: those can change."""

    kind: Annotated[ElementKind | RelationKind | None, BeforeValidator(_any_kind)] = None
    name: str = ""
    """For a relation: its label."""
    source: str = ""
    target: str = ""
    owner: str = ""
    detail: str = ""
    """Its quantity, guard or effect. An acceptance lapses when they change."""
    requirement: str = ""
    words: str = ""
    nth: int = Field(default=0, ge=0)
    """Counts from 1 among those that nothing else tells apart."""

    @model_validator(mode="before")
    @classmethod
    def _bare_name(cls, value: Any) -> Any:
        return {"name": value} if isinstance(value, str) else value

    @property
    def is_relation(self) -> bool:
        return isinstance(self.kind, RelationKind) or bool(self.source or self.target)

    @property
    def is_requirement(self) -> bool:
        return bool(self.requirement) and self == Anchor(requirement=self.requirement)

    def __str__(self) -> str:
        if self.is_requirement:
            return f"requirement {self.requirement}"
        kind = self.kind or ("relation" if self.is_relation else "element")
        ends = self.is_relation and f"from “{self.source}” to “{self.target}”"
        return " ".join(part for part in (kind, self.name and f"“{self.name}”", ends) if part)


Anchors = Annotated[tuple[Anchor, ...], BeforeValidator(_listed), Field(min_length=1)]


class Quote(Strict):
    """Words of a requirement. Its `text` finds it again after it has been renumbered."""

    requirement: str = ""
    words: str = ""
    nth: int = Field(default=0, ge=0)
    text: str = ""

    @model_validator(mode="before")
    @classmethod
    def _bare_id(cls, value: Any) -> Any:
        return {"requirement": value} if isinstance(value, str) else value


class Properties(Strict):
    """Those of an element or relation that can be set. One that is None stays as it is."""

    value: Line | None = None
    initial: bool | None = None
    domain: Annotated[Domain | Unset | None, _one_of(Domain)] = None
    owner: Anchor | None = None
    performer: Anchor | None = None
    source: Anchor | None = None
    target: Anchor | None = None
    label: Line | None = None
    guard: Line | None = None
    effect: Line | None = None
    multiplicity: Line | None = None
    limit: Line | None = None
    negated: bool | None = None
    reply: bool | None = None
    items: Annotated[tuple[Anchor, ...] | None, BeforeValidator(_listed)] = None
    role: Line | None = None
    direction: Annotated[Direction | None, BeforeValidator(_spelling)] = None
    scope: Annotated[Scope | Unset | None, _one_of(Scope)] = None
    package: Anchor | None = None


class Seen(Strict):
    """What the engineer had in front of them when they made a correction."""

    wording: str = ""
    """A fingerprint of each requirement that it rested on."""
    at: Quote | None = None
    reading: dict[str, str] = Field(default_factory=dict)
    """What the engine had read, for each property that it overrides."""
    names: tuple[tuple[str, str], ...] = ()
    """Each renamed element that it mentions: that name, and the engine's."""


class Entry(Strict):
    note: str = ""
    """The engineer's own remark. It changes nothing."""
    seen: Seen | None = None

    @property
    def key(self) -> str:
        """Names this entry for undoing, wherever it has moved to in the file."""
        return hashlib.sha256(self.model_dump_json(exclude_defaults=True).encode()).hexdigest()[:16]


class Accept(Entry):
    accept: Anchors


class Delete(Entry):
    delete: Anchors


class Rename(Entry):
    rename: Anchor
    to: Name


class Retype(Entry):
    retype: Anchor
    to: Annotated[ElementKind | RelationKind, BeforeValidator(_any_kind)]
    owner: Anchor | None = None


class Merge(Entry):
    merge: Anchor
    into: Anchor


class Change(Entry):
    change: Anchor
    to: Properties

    @model_validator(mode="after")
    def _changes_something(self) -> Self:
        if not self.to.model_dump(exclude_none=True):
            raise ValueError("`to` names nothing to change")
        return self


class Add(Entry):
    add: KindOfElement
    name: Name
    having: Properties = Field(default_factory=Properties)
    evidence: Quote | None = None


class Relate(Entry):
    relate: KindOfRelation
    source: Anchor
    target: Anchor
    having: Properties = Field(default_factory=Properties)
    evidence: Quote | None = None


class Dismiss(Entry):
    dismiss: Name
    """The finding's kind."""
    at: Quote | None = None
    message: str = ""
    """Without it, every finding of this kind at the requirement is dismissed."""
    reason: Name


class Move(Entry):
    move: Anchor
    under: Anchor
    """Its whole. If that is empty, it stands outside the system."""
    out_of: Anchor | None = None
    """The one whole that it leaves. Without it, it leaves them all."""


class Close(Entry):
    """A question of the review, whose answer was to change nothing."""

    close: Name
    """The question's topic."""
    about: Annotated[tuple[Name, ...], BeforeValidator(_listed), Field(min_length=1)]


Correction = (
    Accept | Delete | Rename | Retype | Merge | Move | Change | Add | Relate | Dismiss | Close
)


def targets(correction: Correction) -> tuple[Anchor, ...]:
    """Those of an acceptance or deletion, each of which applies or lapses on its own."""
    if isinstance(correction, Accept):
        return correction.accept
    return correction.delete if isinstance(correction, Delete) else ()


def subject(correction: Correction) -> Anchor | None:
    """The one item that it alters or deletes."""
    if isinstance(correction, Delete):
        return correction.delete[0] if len(correction.delete) == 1 else None
    first = getattr(correction, type(correction).__name__.lower())
    return first if isinstance(first, Anchor) else None


def overridden(correction: Correction) -> dict[str, str]:
    """The text that it puts in place of the engine's, by property."""
    if isinstance(correction, Rename):
        return {"label" if correction.rename.is_relation else "name": correction.to}
    if not isinstance(correction, Change):
        return {}
    return {name: as_text(value) for name, value in correction.to if isinstance(value, str | bool)}


def as_text(value: str | bool | None) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value or "")


def reanchored(correction: Correction, move: Callable[[Anchor], Anchor]) -> Correction:
    def moved(value: Any) -> Any:
        if isinstance(value, Anchor):
            return move(value)
        if isinstance(value, Entry | Properties):
            return value.model_copy(update={name: moved(member) for name, member in value})
        return tuple(map(moved, value)) if isinstance(value, tuple) else value

    result: Correction = moved(correction)
    return result


def narrowed(correction: Correction, kept: Sequence[Anchor]) -> Correction:
    verb = "accept" if isinstance(correction, Accept) else "delete"
    return correction.model_copy(update={verb: tuple(kept)})


VERBS: dict[str, type[Correction]] = {
    entry.__name__.lower(): entry for entry in get_args(Correction)
}
