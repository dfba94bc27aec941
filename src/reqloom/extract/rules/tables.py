"""Rows of mode, transition, signal and parts tables. The headers say what each cell is."""

import re
from collections.abc import Iterator
from dataclasses import replace

from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.predication import ENGINE
from reqloom.extract.rules.discourse import SURE, Discourse
from reqloom.model import (
    DiagramType,
    ElementKind,
    Evidence,
    Fact,
    Mention,
    RelationKind,
    Requirement,
    Statement,
)
from reqloom.text.names import name_key

_COLUMNS = (
    "old_state", "new_state", "sender", "receiver", "from", "to", "trigger", "guard", "effect",
    "signal", "state", "whole", "part", "count", "property", "amount", "unit", "timing",
)  # fmt: skip
_BLANKS = frozenset({"", "-", "–", "—", "n/a", "none", "na"})
_STARTS = frozenset(
    {"start", "initial", "(initial)", "[*]", "power on", "power-on", "power-up", "(start)"}
)
_CHARACTERISTIC = re.compile(r"(\w[\w -]*?) ?[:=] ([^;,]+)")
_SEVERAL = re.compile(r"\s*(?:[,;/]| or | and )\s*")


def tabled_structure(discourse: Discourse) -> Iterator[Fact]:
    for row in _rows(discourse):
        if not row.is_transition and not row.is_message:
            yield from _structure(discourse, row)


def tabled_behaviour(discourse: Discourse) -> Iterator[Fact]:
    rows = _rows(discourse)
    named = (
        name
        for row in rows
        if row.is_transition
        for end in ("source", "target")
        for name in row.states(end)
    )
    states = list({name_key(name): name for name in named}.values())
    for row in rows:
        if row.is_transition:
            yield from _transitions(discourse, row, states)
        elif row.is_message:
            yield from _messages(discourse, row)
        elif row.cell("state") and f": {row.cell('state')}" in row.passage.text:
            yield row.mention(ElementKind.STATE, row.cell("state"), _machine(discourse, row))


def _rows(discourse: Discourse) -> list["_Row"]:
    return [
        _Row(passage) for passage in discourse.specification.passages if len(passage.attributes) > 1
    ]


class _Row:
    def __init__(self, passage: Requirement) -> None:
        self.passage = passage
        self._cells: dict[str, str] = {}
        for header, cell in passage.attributes:
            words = " ".join(re.findall(r"[a-z]+", header.lower()))
            column = next((c for c in _COLUMNS if words in word_list(f"{c}_headers")), None)
            if column and cell.lower() not in _BLANKS and cell in passage.text:
                self._cells.setdefault(column, cell)

    def cell(self, *columns: str) -> str:
        return next((self._cells[column] for column in columns if column in self._cells), "")

    @property
    def is_transition(self) -> bool:
        return bool(
            self.cell("new_state")
            or (self.cell("to") and self.cell("trigger", "guard") and not self.cell("signal"))
        )

    @property
    def is_message(self) -> bool:
        return bool(
            self.cell("signal") and self.cell("sender", "from") and self.cell("receiver", "to")
        )

    def states(self, end: str) -> list[str]:
        cell = (
            self.cell("old_state", "from", "state")
            if end == "source"
            else self.cell("new_state", "to")
        )
        is_special = cell.lower() in _STARTS or cell.lower().startswith(("any", "all", "*"))
        return [] if is_special else list(filter(None, _SEVERAL.split(cell)))

    def evidence(self, cell: str = "") -> Evidence:
        start = self.passage.text.find(cell) if cell else -1
        span = (start, start + len(cell)) if start >= 0 else (0, len(self.passage.text))
        return Evidence(self.passage.key, *span, ENGINE, SURE)

    def mention(self, kind: ElementKind, cell: str, owner: Mention | None = None) -> Mention:
        return Mention(kind, cell, self.evidence(cell), owner)


def _machine(discourse: Discourse, row: _Row) -> Mention:
    return discourse.system or Mention(ElementKind.BLOCK, "System", row.evidence())


def _transitions(discourse: Discourse, row: _Row, every_state: list[str]) -> Iterator[Fact]:
    """From: Idle; Event: start pressed; To: Run."""
    owner, written = _machine(discourse, row), row.cell("old_state", "from", "state").lower()
    for name in row.states("target"):
        target = row.mention(ElementKind.STATE, name, owner)
        if not written or written in _STARTS:
            yield replace(target, initial=True)
            continue
        others = [state for state in every_state if state != name and state.lower() not in written]
        for source in row.states("source") or others:
            yield Statement(
                RelationKind.TRANSITION,
                row.mention(ElementKind.STATE, source, owner),
                target,
                row.evidence(),
                label=row.cell("trigger", "guard"),
                guard=row.cell("guard") if row.cell("trigger") else "",
                effect=row.cell("effect"),
            )


def _messages(discourse: Discourse, row: _Row) -> Iterator[Fact]:
    """Signal: speed demand; From: controller; To: drive; Period: 10 ms."""
    sender = row.mention(ElementKind.BLOCK, row.cell("sender", "from"))
    scenario = Mention(ElementKind.SCENARIO, discourse.heading(row.passage), row.evidence())
    for name in filter(None, re.split(r"\s*[,;]\s*", row.cell("receiver", "to"))):
        receiver = row.mention(ElementKind.BLOCK, name)
        discourse.learn(sender.name)
        discourse.learn(name)
        yield Statement(
            RelationKind.MESSAGE,
            sender,
            receiver,
            row.evidence(),
            label=row.cell("signal"),
            guard=row.cell("guard"),
            limit=row.cell("timing", "trigger"),
            owner=scenario,
        )


def _structure(discourse: Discourse, row: _Row) -> Iterator[Fact]:
    """Part: brake; Quantity: 2; Part of: hoist. Or Item: mast; Property: height; Value: 12 m."""
    named = {
        c: row.mention(ElementKind.BLOCK, row.cell(c)) for c in ("whole", "part") if row.cell(c)
    }
    whole, part = named.get("whole") or discourse.system, named.get("part")
    if owner := part or whole:
        for name, amount in _amounts(row):
            value = row.mention(ElementKind.VALUE, name, replace(owner, view=DiagramType.BDD))
            yield replace(value, value=amount.strip(), evidence=row.evidence())
    if whole and part and row.cell("whole", "count"):
        discourse.learn(whole.name)
        discourse.learn(part.name)
        count = (
            row.cell("count") if row.cell("count").isdigit() and row.cell("count") != "1" else ""
        )
        yield Statement(RelationKind.COMPOSITION, whole, part, row.evidence(), multiplicity=count)


def _amounts(row: _Row) -> list[tuple[str, str]]:
    if row.cell("property") and row.cell("amount"):
        return [(row.cell("property"), f"{row.cell('amount')} {row.cell('unit')}")]
    return _CHARACTERISTIC.findall(row.cell("property"))
