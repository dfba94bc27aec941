"""Conditions as expression trees. Each node keeps the words that it came from."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Literal, assert_never

from reqloom.model.quantity import Quantity


@dataclass(frozen=True, slots=True)
class _Worded:
    # A stored node is known by its fields, so none may have another's.
    __pydantic_config__: ClassVar[dict[str, str]] = {"extra": "forbid"}

    words: str

    def __str__(self) -> str:
        return self.words


@dataclass(frozen=True, slots=True)
class Proposition(_Worded):
    """An event or a fact that is true or false, and is not taken apart: "the door is closed"."""


@dataclass(frozen=True, slots=True)
class InState(_Worded):
    state: str
    """Its name."""


@dataclass(frozen=True, slots=True)
class Comparison(_Worded):
    """`subject` lies in the range of `quantity`: "the load exceeds 2 t"."""

    subject: str
    quantity: Quantity


@dataclass(frozen=True, slots=True)
class Negation(_Worded):
    operand: "Condition"


@dataclass(frozen=True, slots=True)
class Junction(_Worded):
    operator: Literal["and", "or"]
    operands: tuple["Condition", ...]


Atom = Proposition | InState | Comparison
Condition = Proposition | InState | Comparison | Negation | Junction


def atoms(condition: Condition) -> Iterator[Atom]:
    match condition:
        case Proposition() | InState() | Comparison():
            yield condition
        case Negation():
            yield from atoms(condition.operand)
        case Junction():
            for operand in condition.operands:
                yield from atoms(operand)
        case _:
            assert_never(condition)
