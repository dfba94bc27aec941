"""The model under check, with what several checks ask of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from reqloom.findings.machines import Machines
from reqloom.model import Evidence, Fault, Mark, Relation, SystemModel
from reqloom.model.claims import Claim, Claimed
from reqloom.model.standing import SURE, standing

ClaimT = TypeVar("ClaimT", bound=Claimed)
LONGEST_QUOTE = 160
MOST_RIVALS = 60
"""A claim is compared with this many others about the same thing, which keeps the work linear."""


@dataclass(frozen=True)
class Subject:
    model: SystemModel

    @cached_property
    def claims(self) -> list[Claim]:
        return standing(self.model)

    @cached_property
    def machines(self) -> Machines:
        return Machines(self.model)

    @cached_property
    def is_numbered(self) -> bool:
        """Most requirements have an ID. Elsewhere, what was taken for one may be something else."""
        requirements = self.model.specification.requirements
        return 2 * sum(bool(each.id) for each in requirements) >= len(requirements)

    def every(self, kind: type[ClaimT]) -> list[ClaimT]:
        return [claim for claim in self.claims if isinstance(claim, kind)]

    def text(self, key: str) -> str:
        passage = self.model.specification.by_key.get(key)
        return passage.text if passage else ""

    def keys(self, sources: Iterable[Claimed | Relation]) -> tuple[str, ...]:
        """Of their requirements, in the document's order."""
        position = self.model.specification.position
        found = {mark.requirement for mark in marks_of(sources)}
        return tuple(sorted(found, key=position.__getitem__))

    def says(self, claim: Claimed, words: str = "") -> str:
        """ "R-2 says "at least 4.5 bar""."""
        where = claim.evidence
        said = words or self.text(where.requirement)[where.start : where.end]
        said = said if len(said) <= LONGEST_QUOTE else f"{said[:LONGEST_QUOTE].rstrip()}…"
        return f'{where.requirement or "your correction"} says "{said.rstrip(".")}"'


def marks_of(sources: Iterable[Claimed | Relation]) -> tuple[Mark, ...]:
    cited: list[Evidence] = []
    for source in sources:
        cited += [source.evidence] if isinstance(source, Claimed) else source.evidence[:1]
    return tuple(dict.fromkeys(Mark(e.requirement, e.start, e.end) for e in cited if e.requirement))


def shown(claims: Iterable[Claimed]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(claim.shown_by for claim in claims if claim.shown_by))


def blame(sources: Iterable[Claimed | Relation]) -> Fault:
    """The document is at fault only if every one of them is confident or accepted."""
    sureness = (s.evidence.confidence if isinstance(s, Claimed) else s.confidence for s in sources)
    return Fault.DOCUMENT if all(each >= SURE for each in sureness) else Fault.READING


def listing(words: Iterable[str], most: int = 5) -> str:
    every = list(words)
    named = every if len(every) <= most else [*every[: most - 1], f"{len(every) - most + 1} more"]
    return " and ".join(filter(None, (", ".join(named[:-1]), *named[-1:])))
