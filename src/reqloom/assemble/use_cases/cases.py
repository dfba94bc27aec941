"""Gathers aims into use cases: one for each goal or, in a large document, for each family."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass

from reqloom.assemble.entities import Entity
from reqloom.assemble.use_cases.aims import Aim

MOST = 30
"""So many use cases can be taken in, on two or three diagrams."""


@dataclass(frozen=True, eq=False)
class Case:
    name: str
    aims: tuple[Aim, ...]
    members: tuple[str, ...] = ()
    """Of a family: the goals that it stands for."""

    @property
    def boundary(self) -> Entity | None:
        return self.aims[0].boundary


def cases(aims: Sequence[Aim]) -> list[Case]:
    same = _grouped(aims, lambda aim: (aim.gist, aim.boundary))
    return [Case(some[0].name, tuple(some)) for some in same]


def _grouped(aims: Iterable[Aim], by: Callable[[Aim], Hashable]) -> list[list[Aim]]:
    groups: dict[Hashable, list[Aim]] = defaultdict(list)
    for aim in aims:
        groups[by(aim)].append(aim)
    return list(groups.values())
