"""State machine diagrams."""

from collections import defaultdict
from itertools import takewhile

from reqloom.model import THINGS, Diagram, Element, ElementKind, Relation, State
from reqloom.plantuml.escape import escape
from reqloom.plantuml.write.sheet import PAPER, Sheet

PSEUDOSTATES = frozenset({"choice", "fork", "join", "history", "entryPoint", "exitPoint"})
FEW_TRANSITIONS = 12
LOOSE_IN_ROW = 5
WIDEST_ROW = 6

Region = tuple[str | None, str]
"""An owner's ID and the name of one of its regions."""


def machines(diagram: Diagram) -> list[Element]:
    things = diagram.of_kind(*THINGS)
    return [thing for thing in things if diagram.owned_by(thing.id, ElementKind.STATE)]


def write(sheet: Sheet) -> None:
    sheet.add(
        "hide empty description", "skinparam stateAttributeFontSize 11", "skinparam nodesep 50", ""
    )
    if _breadth(sheet.diagram) > WIDEST_ROW:
        sheet.add("left to right direction", "")
    _Writer(sheet).write()


def _breadth(diagram: Diagram) -> int:
    """The most arrows that leave one row of states. Their labels would stand side by side."""
    leaving: dict[str, set[str]] = defaultdict(set)
    for transition in diagram.relations:
        leaving[transition.source].add(transition.target)
    entered = set().union(*leaving.values())
    row = {id for id in leaving if id not in entered or id in diagram.initial} or {*[*leaving][:1]}
    seen, most = set(row), 0
    while row:
        most = max(most, sum(len(leaving[id]) for id in row))
        row = set().union(*(leaving[id] for id in row)) - seen
        seen |= row
    return most


class _Writer:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.diagram = sheet.diagram
        self.is_large = len(self.diagram.relations) > FEW_TRANSITIONS
        """Transitions between the same states then share an arrow."""
        self.transitions: dict[Region | None, list[Relation]] = defaultdict(list)
        self.crossed: set[str | None] = set()
        """Owners with a transition into or out of a region, which PlantUML's regions refuse."""
        for transition in self.diagram.relations:
            self._place(transition)

    def write(self) -> None:
        owners = machines(self.diagram)
        self._regions(None, top=True)
        for owner in owners:
            if len(owners) == 1 and not self.diagram.owned_by(None, ElementKind.STATE):
                self._regions(owner.id, top=True)
                continue
            with self.sheet.nested(f"state {self.sheet.named(owner)} <<machine>> {{"):
                self._regions(owner.id)
        self._arrows(None)

    def _path(self, element: Element) -> list[Region]:
        """The regions around a state, outermost first."""
        owner = self.diagram.by_id.get(element.owner or "")
        outer = self._path(owner) if owner and owner.kind is ElementKind.STATE else []
        return [*outer, (element.owner, element.words("region"))]

    def _place(self, transition: Relation) -> None:
        """A transition is written in the innermost region that holds both its ends."""
        target = self.diagram.by_id[transition.target]
        start, end = self._path(self.diagram.by_id[transition.source]), self._path(target)
        if target.kind is ElementKind.END:
            end[-1] = next((region for region in start if region[0] == target.owner), end[-1])
        pairs = takewhile(lambda pair: pair[0] == pair[1], zip(start, end, strict=False))
        shared = [region for region, _ in pairs]
        self.crossed.update(owner for owner, _ in start[len(shared) :] + end[len(shared) :])
        self.transitions[shared[-1] if shared else None].append(transition)

    def _regions(self, owner: str | None, top: bool = False) -> None:
        regions = defaultdict(list)
        for state in self.diagram.owned(owner, State):
            regions[state.region].append(state)
        boxed = len(regions) > 1 and (top or owner in self.crossed)
        for index, (name, states) in enumerate(regions.items()):
            if boxed:
                alias = self.sheet.alias(states[0], "Region")
                title = escape(name) or " "
                with self.sheet.nested(f'state "{title}" as {alias} <<region>> ##[dashed] {{'):
                    self._region((owner, name), states)
            else:
                self.sheet.add(*["--"] * (index > 0))
                self._region((owner, name), states)

    def _region(self, region: Region, states: list[State]) -> None:
        for state in states:
            self._state(state)
        self.sheet.add(*(f"[*] --> {self.sheet.alias(state)}" for state in states if state.initial))
        self._stack(states)
        self._arrows(region)

    def _stack(self, states: list[State]) -> None:
        """States that no transition joins would stand in one long row."""
        joined = {end for t in self.diagram.relations for end in (t.source, t.target)}
        loose = [state for state in states if not (state.id in joined or state.initial)]
        for upper, lower in zip(loose, loose[LOOSE_IN_ROW if not joined else 2 :], strict=False):
            self.sheet.add(f"{self.sheet.alias(upper)} -[hidden]-> {self.sheet.alias(lower)}")

    def _state(self, state: Element) -> None:
        sheet = self.sheet
        head = f"state {sheet.named(state)}"
        if self.diagram.owned_by(state.id, ElementKind.STATE):
            with sheet.nested(f"{head}{sheet.look(state)} {{"):
                self._regions(state.id)
        elif state.stereotype in PSEUDOSTATES:
            # Its name is not shown, so only its fill can tell which it is.
            fill = sheet.colour(state, PAPER)
            sheet.add(f"{head} <<{state.stereotype}>>" + f" {fill}" * (fill != PAPER))
            return
        else:
            sheet.add(head + sheet.look(state))
        sheet.add(*(f"{sheet.alias(state)} : {text}" for text in sheet.constraints(state, 34)))
        if state.id in self.diagram.continued:
            sheet.add(f"{sheet.alias(state)} : //more in another diagram//")

    def _arrows(self, region: Region | None) -> None:
        sheet = self.sheet
        alike: dict[object, list[Relation]] = defaultdict(list)
        for transition in self.transitions.pop(region, ()):
            is_plain = transition.caption and not (transition.negated or transition.unsupported)
            way = (transition.source, transition.target)
            alike[way if self.is_large and is_plain else transition.id].append(transition)
        for first, *others in alike.values():
            ends = (self.diagram.by_id[end] for end in (first.source, first.target))
            source, target = ("[*]" if e.kind is ElementKind.END else sheet.alias(e) for e in ends)
            stroke = sheet.stroke(first, *["dashed"] * first.negated)
            captions = (sheet.caption(t, width=30, inline=bool(others)) for t in (first, *others))
            caption = r"\n//or//\n".join(filter(None, captions))
            sheet.add(f"{source} -{stroke}-> {target}" + (f" : {caption}" if caption else ""))
