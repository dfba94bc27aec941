"""Rows of transitions, interfaces, modes, parts, parameters and roles, read by their columns."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Any

from reqloom.extract.cells import Cell, cells_of
from reqloom.model import Evidence, Proposition, Quantity, Requirement, frames
from reqloom.model.frames import Circumstance, Frame, Modality, Name, Reading, Sort, Timing
from reqloom.text.conditions import read_condition
from reqloom.text.quantities import find_quantities, read_multiplicity, read_quantity

SURE = 0.95
_OF_STATES = re.compile(r"(?i)\b(?:state|mode|transition)s?\b")
_ANY = re.compile(
    r"(?i)(?:\*$|(?:any|all|every)\b)(?: other)?(?: (?:state|mode)s?\b)?[ ,(]*"
    r"(?:except(?: for)?|but|other than|apart from)?"
)
_START = re.compile(r"(?i)\[\*\]|\(?initial\)?|\(start\)")
_INITIAL = re.compile(r"(?i)\((?:initial|default)\b")
_FORBIDDEN = re.compile(r"(?i)not (?:allowed|permitted|possible)|forbidden|prohibited|never")
_INWARD, _OUTWARD = re.compile(r"(?i)\bin|^i$|rx|receiv"), re.compile(r"(?i)\bout|^o$|tx|sen[dt]")
_CHARACTERISTIC = re.compile(r"(\w[\w -]*?) ?[:=] ((?:[^;,]|,\d)+)")
_NUMERIC = re.compile(r"[-+±<>≤≥]? ?\d[\d.,]*(?: ?(?:[–-]|to|\.\.) ?-?\d[\d.,]*)?")
_FUNCTIONS = re.compile(r"\s*[;,•]\s*(?:and )?|\.\s+")
_FUNCTION = re.compile(
    r"(?i)(?:(?P<denied>(?:can|may|must|shall) ?not )|(?:can|may|to) )?"
    r"(?P<verb>\S+(?: (?:in|out|on|off|up|down)\b(?= the| an? |$))?)"
    r" ?(?:(?:the|an?) )?(?P<object>.*)"
)
_PROSE = 4
"""Words, from which a cell is worth the encoder's time."""


def read_row(passage: Requirement, engine: str) -> Reading | None:
    row = _Row(passage, cells_of(passage) or [], engine)
    said = row.said()
    names = tuple(sorted(row.names.values(), key=lambda name: name.evidence.start))
    return Reading(row.whole, passage.text, names, said) if said or names else None


def prose_cells(passage: Requirement) -> list[Cell] | None:
    """Those that their columns do not explain. None where the passage is no row."""
    if (cells := cells_of(passage)) is None:
        return None
    row = _Row(passage, cells, "")
    row.said()
    return [cell for cell in row.unread() if len(cell.text.split()) >= _PROSE]


class _Row:
    """It notes each cell that it reads, and each name that it finds."""

    def __init__(self, passage: Requirement, cells: list[Cell], engine: str) -> None:
        self.passage, self.cells, self.engine = passage, cells, engine
        self.whole = Evidence(passage.key, 0, len(passage.text), engine, SURE)
        self.names: dict[int, Name] = {}
        self._read: set[Cell] = set()

    def said(self) -> tuple[Frame, ...]:
        if self._is_transition():
            return tuple(self._transition())
        if self._is_transfer():
            return tuple(self._transfer())
        if self.has("role") and self.has("function", "action"):
            return tuple(self._goals())
        return (*self._mode(), *self._parts(), *self._fields(), *self._bounds())

    def unread(self) -> list[Cell]:
        return [cell for cell in self.cells if cell not in self._read and cell.column != "aside"]

    def has(self, *columns: str) -> Cell | None:
        return next((c for column in columns for c in self.cells if c.column == column), None)

    def take(self, *columns: str) -> Cell | None:
        if cell := self.has(*columns):
            self._read.add(cell)
        return cell

    def named(self, sort: Sort, *columns: str) -> tuple[Name, ...]:
        """A cell of prose names nothing, and is left to the encoder."""
        cell = self.has(*columns)
        pieces = _members(cell) if cell else []
        if not cell or not all(piece.is_name for piece in pieces):
            return ()
        self._read.add(cell)
        return tuple(self._name(sort, piece) for piece in pieces)

    def _name(self, sort: Sort, cell: Cell) -> Name:
        return self.names.setdefault(cell.start, Name(sort, cell.text, self._evidence(cell)))

    def _evidence(self, cell: Cell) -> Evidence:
        return replace(self.whole, start=cell.start, end=cell.start + len(cell.text))

    def _circumstances(self, **columns: Timing) -> tuple[Circumstance, ...]:
        cells = ((timing, self.take(column)) for column, timing in columns.items())
        return tuple(
            Circumstance(timing, condition, self._evidence(cell))
            for timing, cell in cells
            if cell and (condition := read_condition(cell.text))
        )

    def _deed(self, verb: str, predicate: str, start: int = 0) -> dict[str, Any]:
        denied = any(_FORBIDDEN.fullmatch(cell.text) for cell in self.cells)
        return {
            "evidence": self.whole,
            "modality": Modality.FORBIDDEN if denied else Modality.REQUIRED,
            "cue": (self.passage.key, start),
            "verb": verb,
            "predicate": predicate,
        }

    def _is_transition(self) -> bool:
        if self.has("new_state") or (self.has("end") and self.has("old_state", "state")):
            return not self.has("signal") or not self.has("start", "sender")
        headed = _OF_STATES.search(" ".join(self.passage.place.headings[-1:]))
        is_pair = self.has("start") and self.has("end") and not self.has("signal", "item")
        return bool(is_pair and (headed or self.has("trigger", "guard")))

    def _is_transfer(self) -> bool:
        ends = [self.has("sender", "start"), self.has("receiver", "end")]
        # Alone, "Source" is where a requirement comes from.
        one = self.has("sender", "receiver", "end") or (
            self.has("direction") and self.has("partner")
        )
        return all(ends) or bool(one and self.has("signal"))

    def _transition(self) -> Iterator[Frame]:
        columns = ("old_state", "start", "state")
        origin = self.take(*columns)
        starts = bool(origin and _START.fullmatch(origin.text))
        every = _ANY.match(origin.text) if origin else None
        excepted = _members(origin.piece(every.end(), len(origin.text))) if origin and every else []
        owners = self.named(Sort.THING, "part", "subsystem")
        targets = self.named(Sort.STATE, "new_state", "end")
        effect = self.take("effect", "action")
        if not starts:
            yield frames.Change(
                **self._deed("go", self.passage.text),
                circumstances=self._circumstances(
                    trigger=Timing.TRIGGER,
                    signal=Timing.TRIGGER,
                    exit=Timing.TRIGGER,
                    timing=Timing.TRIGGER,
                    guard=Timing.GUARD,
                ),
                owners=owners,
                sources=() if every else self.named(Sort.STATE, *columns),
                targets=targets,
                from_any=bool(every),
                excepted=tuple(self._name(Sort.STATE, cell) for cell in excepted),
                effects=((self.passage.key, effect.start),) if effect else (),
            )
        if effect:
            yield frames.Act(**self._deed(effect.text, effect.text, effect.start))
        for state in [name for name in self.names.values() if name.sort is Sort.STATE]:
            owner = owners[0] if owners else None
            yield frames.HasState(evidence=state.evidence, state=state, owner=owner, initial=starts)

    def _transfer(self) -> Iterator[Frame]:
        sources = self.named(Sort.THING, "sender", "start")
        targets = self.named(Sort.THING, "receiver", "end")
        if not sources and not targets and (way := self.take("direction")):
            partners = self.named(Sort.THING, "partner")
            sources = partners if _INWARD.search(way.text) else ()
            targets = partners if _OUTWARD.search(way.text) else ()
        items = self.named(Sort.ITEM, "signal") or self.named(Sort.ITEM, "item", "property")
        sent = frames.Transfer(
            **self._deed("send", "send " + ", ".join(item.text for item in items)),
            circumstances=self._circumstances(trigger=Timing.TRIGGER, guard=Timing.GUARD),
            sources=sources,
            targets=targets,
            items=items,
            via=self.named(Sort.THING, "medium"),
        )
        yield sent
        if (timing := self.take("timing")) and (quantity := _measure(timing)):
            yield self._bound(quantity, deed=sent.cue)
        yield from self._fields()
        yield from self._measures(items)

    def _goals(self) -> Iterator[Frame]:
        actors, functions = self.named(Sort.ACTOR, "role"), self.take("function", "action")
        for piece in functions.pieces(_FUNCTIONS) if functions else ():
            if not (words := _FUNCTION.match(piece.text)):
                continue
            start, what = words.start("verb"), piece.piece(*words.span("object"))
            goal = frames.Goal(
                **self._deed(words["verb"], piece.text[start:], piece.start + start),
                circumstances=self._circumstances(guard=Timing.GUARD),
                actors=actors,
                objects=(self._name(Sort.OTHER, what),) if what.text else (),
            )
            modality = Modality.PERMITTED if goal.holds and not words["denied"] else None
            yield replace(goal, modality=modality or Modality.FORBIDDEN)

    def _mode(self) -> Iterator[Frame]:
        cell = self.has("state")
        if not cell or (cell is not self.cells[0] and not self.has("superstate", "entry", "exit")):
            return
        states = self.named(Sort.STATE, "state")
        owner = next(iter(self.named(Sort.THING, "part", "subsystem")), None)
        initial = bool(_INITIAL.search(cell.text))
        for state in states:
            yield frames.HasState(evidence=self.whole, state=state, owner=owner, initial=initial)
        for whole, part in product(self.named(Sort.STATE, "superstate"), states):
            yield frames.HasState(evidence=whole.evidence, state=whole, owner=owner)
            yield frames.HasPart(evidence=self.whole, whole=whole, part=part)
        if entered := self._circumstances(entry=Timing.TRIGGER):
            said = self._deed("enter", self.passage.text)
            yield frames.Change(**said, circumstances=entered, targets=states)

    def _parts(self) -> Iterator[Frame]:
        self.named(Sort.ACTOR, "role")
        cell = self.take("count")
        count = read_multiplicity(cell.text) if cell else None
        is_listed = count or self.has("whole")
        parts = self.named(Sort.THING, "part", *(("item", "subsystem") if is_listed else ()))
        wholes = self.named(Sort.THING, "whole", "subsystem")
        if cell and not wholes:  # a parts list with no column for the whole is the system's own
            system = Name(Sort.THING, "system", self._evidence(cell.title))
            wholes = (self.names.setdefault(cell.title.start, system),) if parts else ()
        for whole, part in product(wholes, parts):
            if whole != part:
                counted = count if count and count.low is not None else None
                yield frames.HasPart(evidence=self.whole, whole=whole, part=part, count=counted)

    def _fields(self) -> Iterator[Frame]:
        owners = self.named(Sort.ITEM, "signal")
        for owner, field in product(owners, self.named(Sort.PROPERTY, "field")):
            yield frames.HasField(evidence=self.whole, owner=owner, field=field)

    def _bounds(self) -> Iterator[Frame]:
        valued = self.has("amount", "nominal", "low", "high")
        listed = self.has("property")
        owners = self.named(Sort.THING, "part", "subsystem", *(("item",) if listed else ()))
        owners = owners or self.named(Sort.ITEM, "signal")
        if valued and (properties := self.named(Sort.PROPERTY, "property", "field", "item")):
            when = self._circumstances(guard=Timing.GUARD, state=Timing.DURING)
            for quantity, owner in product(self._limits(), owners or [None]):
                yield self._bound(quantity, owner=owner, property=properties[0], circumstances=when)
        elif listed:
            yield from self._characteristics(listed, owners)
        yield from self._measures(owners)

    def _limits(self) -> list[Quantity]:
        """A nominal value is no limit where the row gives a range."""
        columns = ("low", "high", "amount", "nominal", "unit", "tolerance")
        low, high, amount, nominal, unit, margin = (self.take(column) for column in columns)
        units = (unit.text if unit else "", *(cell.unit for cell in self.cells))
        plus = f" ± {margin.text.lstrip('±+/- ')}" if margin else ""
        if low and high:
            words = f"{low.text} to {high.text}"
        elif edge := low or high:
            words = f"at {'least' if low else 'most'} {edge.text}"
        else:
            words = next(cell.text for cell in (amount, nominal) if cell) + plus
        quantity = _with_unit(words, next(filter(None, units), ""))
        return [quantity] if quantity.has_number or quantity.placeholder else []

    def _characteristics(self, cell: Cell, owners: tuple[Name, ...]) -> Iterator[Frame]:
        """Those of one cell: "Mass: 78 t max; Height: 4 m"."""
        for found, owner in product(_CHARACTERISTIC.finditer(cell.text), owners):
            if (quantity := read_quantity(found[2].strip())).has_number:
                self._read.add(cell)
                measured = self._name(Sort.PROPERTY, cell.piece(*found.span(1)))
                yield self._bound(quantity, owner=owner, property=measured)

    def _measures(self, owners: tuple[Name, ...]) -> Iterator[Frame]:
        """A column of amounts is a property of what the row is about, or of its case."""
        case = () if owners or not self.cells else (self.cells[0],)
        for cell in self.unread():
            if (
                cell.header
                and cell not in case
                and cell.column != "property"
                and (quantity := _measure(cell))
            ):
                self._read.add(cell)
                measured = self._name(Sort.PROPERTY, cell.title)
                when = tuple(
                    Circumstance(Timing.GUARD, Proposition(f"{c.header} is {c.text}"), self.whole)
                    for c in case
                )
                for owner in owners or [None]:
                    yield self._bound(quantity, owner=owner, property=measured, circumstances=when)

    def _bound(self, quantity: Quantity, **roles: Any) -> frames.Bounds:
        return frames.Bounds(
            evidence=self.whole, modality=Modality.REQUIRED, quantity=quantity, **roles
        )


def _members(cell: Cell) -> list[Cell]:
    """ "Health and Safety Monitor" is one name, unless commas show that it is in a list."""
    listed = re.search(r"[,;•]| / | or ", cell.text) or "state" in cell.column
    return cell.pieces() if listed else cell.pieces(re.compile(";"))


def _measure(cell: Cell) -> Quantity | None:
    """Of a cell that holds little but an amount with its unit."""
    if cell.unit and _NUMERIC.fullmatch(cell.text):
        return _with_unit(cell.text, cell.unit)
    found = [quantity for _, quantity in find_quantities(cell.text) if quantity.unit]
    is_all = len(found) == 1 and len(cell.text.split()) <= len(found[0].words.split()) + 1
    return read_quantity(cell.text) if is_all else None


def _with_unit(words: str, unit: str) -> Quantity:
    quantity = read_quantity(words)
    if quantity.unit or not unit:
        return quantity
    known = read_quantity(f"{words} {unit}")
    return known if known.unit else replace(quantity, words=f"{words} {unit}", unit=unit)
