"""Activity diagrams."""

from collections import defaultdict
from string import ascii_uppercase

from reqloom.model import Action, Element, ElementKind, Named, Relation
from reqloom.plantuml.escape import escape
from reqloom.plantuml.write.flow import (
    Arrow,
    Branch,
    Choice,
    Fork,
    Jump,
    Landing,
    Repeat,
    Step,
    Stop,
    Structure,
    While,
)
from reqloom.plantuml.write.sheet import PALE_AMBER, RED, Sheet

ACTION_WIDTH = 34


def write(sheet: Sheet) -> None:
    diagram = sheet.diagram
    sheet.add("skinparam swimlaneTitleBackgroundColor #E8EDF5", "")
    writer = _Writer(sheet)
    activities = defaultdict(list)
    for node in diagram.of_kind(ElementKind.ACTION, ElementKind.DECISION):
        activities[node.owner].append(node)
        if node.id in diagram.continued:
            sheet.legend.append(f"“{escape(node.name, 60)}” has more flows in another diagram")
    flows = defaultdict(list)
    for flow in diagram.relations:
        source, target = diagram.by_id[flow.source], diagram.by_id[flow.target]
        if flow.negated or source.kind is ElementKind.END:
            sheet.legend.append(_denial(sheet, flow, source, target))
        else:
            flows[source.owner].append(flow)
    if any(diagram.by_id[f.target].owner != o for o, owned in flows.items() for f in owned):
        # Flows join the activities, so they cannot stand apart.
        nodes = [node for owned in activities.values() for node in owned]
        writer.activity(nodes, [flow for owned in flows.values() for flow in owned])
        return
    writer.declare_lanes()
    for owner, nodes in activities.items():
        if owner is None or len(activities) == 1:
            writer.activity(nodes, flows[owner])
            continue
        name = sheet.text(diagram.by_id[owner], diagram.by_id[owner].name, 50)
        with sheet.nested(f'partition "{name}" {{'):
            writer.activity(nodes, flows[owner])


def _denial(sheet: Sheet, flow: Relation, source: Element, target: Element) -> str:
    """Any arrow would say that the flow happens, so it is put in words."""
    words = sheet.text(flow, f"{source.name} → {target.name}", 70)
    return f"{sheet.caption(flow, width=70) or f'<color:{RED}>«forbidden»'} {words}"


class _Writer:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        actions = sheet.diagram.every(Action)
        actions.sort(key=lambda action: not action.initial)
        performers = dict.fromkeys(action.performer for action in actions)
        self.lanes = {p: self._title(p) for p in performers} if any(performers) else {}
        self.lane = ""
        self.letters: dict[str, str] = {}
        self.forks = 0
        self.last: Element | None = None

    def _title(self, performer: str | None) -> str:
        thing = self.sheet.diagram.by_id.get(performer or "")
        return f"|{(thing and self.sheet.text(thing, thing.name, 40)) or ' '}|"

    def declare_lanes(self) -> None:
        if self.lanes and not self.lane:
            self.sheet.add(*self.lanes.values())
            *_, self.lane = self.lanes.values()

    def activity(self, nodes: list[Element], flows: list[Relation]) -> None:
        self.declare_lanes()
        structure = Structure(nodes, flows, lanes=len(self.lanes) > 1)
        firsts = [chain.first for chain in structure.chains]
        starts = [node for node in nodes if node.id in self.sheet.diagram.initial]
        if not starts and firsts[0] and firsts[0].id not in self.sheet.diagram.continued:
            starts = [firsts[0]]
        midway = [node.id for node in starts if node not in firsts]
        for node in (*structure.jumps, *midway):
            self.letters.setdefault(node, _letter(len(self.letters)))
        for chain in structure.chains:
            self._enter(chain.first)
            self.sheet.add(*["start"] * (chain.first in starts))
            self._steps(chain.steps)
        for node in midway:
            self.sheet.add("start")
            self._step(Jump(node))

    def _steps(self, steps: list[Step]) -> None:
        for step in steps:
            self._step(step)

    def _step(self, step: Step) -> None:
        match step:
            case Named():
                self._action(step)
            case Arrow():
                self._arrow(step, self._guard(step))
            case Landing(node) if node in self.letters:
                self.sheet.add(f"({self.letters[node]})")
            case Jump(node):
                self.sheet.add(f"({self.letters[node]})", "detach")
            case Stop(arrow):
                self._stop(arrow)
            case Choice(decision, branches):
                self._choice(self._question(decision), self._across_lanes(branches))
            case Fork(branches):
                self._fork(branches)
            case While():
                self._while(step)
            case Repeat():
                self._repeat(step)

    def _enter(self, node: Element | None) -> None:
        if self.lanes and node and (node.kind is ElementKind.ACTION or node.words("performer")):
            lane = self.lanes.get(node.words("performer") or None, self.lane)
            self.sheet.add(*[lane] * (lane != self.lane))
            self.lane = lane

    def _action(self, action: Element, keyword: str = "") -> None:
        self._enter(action)
        self.last = action
        name = self.sheet.text(action, action.name, ACTION_WIDTH) or " "
        self.sheet.add(f"{keyword}:{name};" + f" <<{PALE_AMBER}>>" * action.unsupported)
        if not keyword and (constraints := self.sheet.constraints(action, 30)):
            self.sheet.add("note right: " + r"\n".join(constraints))

    def _arrow(self, arrow: Arrow, text: str = "") -> None:
        stroke = self.sheet.stroke(arrow.flow) if arrow.flow else ""
        if stroke or text:
            self.sheet.add((f"-{stroke}->" if stroke else "->") + (f" {text};" if text else ""))

    def _stop(self, arrow: Arrow) -> None:
        if arrow.flow is None and self.last and self.last.id in self.sheet.diagram.continued:
            self.sheet.add("detach")
        else:
            # Where the text does not say so, one branch's end must not end the others.
            self.sheet.add("end" if self.forks and arrow.flow is None else "stop")

    def _question(self, decision: Element | None) -> str:
        self.last = None
        return self.sheet.text(decision, decision.name, 26) if decision else ""

    def _guard(self, arrow: Arrow) -> str:
        return self.sheet.caption(arrow.flow, width=22) if arrow.flow else ""

    def _label(self, arrow: Arrow, keyword: str = "") -> str:
        guard = self._guard(arrow)
        return f"{keyword} ({guard})" if guard else ""

    def _branch(self, opener: str, branch: Branch, text: str = "") -> None:
        with self.sheet.nested(opener, None):
            self._arrow(branch.arrow, text)
            self._steps(branch.steps)
        self.lane = "?" if len(self.lanes) > 1 else self.lane

    def _across_lanes(self, branches: list[Branch]) -> list[Branch]:
        """Go to the lane that all branches start in, or else order them as their lanes are."""
        firsts = [next((s for s in b.steps if isinstance(s, Element)), None) for b in branches]
        actions = [first for first in firsts if first]
        if len(self.lanes) < 2 or len(actions) < len(branches):
            return branches
        columns = [list(self.lanes).index(action.words("performer") or None) for action in actions]
        if len(set(columns)) == 1:
            self._enter(actions[0])
        return [branches[n] for n in sorted(range(len(branches)), key=columns.__getitem__)]

    def _choice(self, question: str, branches: list[Branch]) -> None:
        if len(branches) > 2 and all(map(_suits_switch, branches)):
            self.sheet.add(f"switch ({question})")
            for branch in branches:
                self._branch(f"case ({self._guard(branch.arrow) or ' '})", branch)
            self.sheet.add("endswitch")
            return
        first, *others = branches
        self._branch(f"if ({question}) then{self._label(first.arrow)}", first)
        if len(others) == 1:
            self._branch(f"else{self._label(others[0].arrow)}", others[0])
        else:
            with self.sheet.nested("else", None):
                if others:
                    self._choice("", others)
                else:
                    self.sheet.add("-[hidden]->")
        self.sheet.add("endif")

    def _fork(self, branches: list[Branch]) -> None:
        self.forks += 1
        for index, branch in enumerate(branches):
            self._branch("fork again" if index else "fork", branch, self._guard(branch.arrow))
        self.forks -= 1
        self.sheet.add("end fork")

    def _while(self, loop: While) -> None:
        question = self._question(loop.decision)
        self._branch(f"while ({question}){self._label(loop.body.arrow, ' is')}", loop.body)
        self.sheet.add(f"endwhile{self._label(loop.exit)}")
        self._arrow(loop.exit)

    def _repeat(self, loop: Repeat) -> None:
        self._enter(next((step for step in loop.steps if isinstance(step, Element)), None))
        with self.sheet.nested("repeat", None):
            *body, landing = loop.steps
            self._steps(body)
            if loop.backward:
                self._action(loop.backward, "backward ")
            self._step(landing)
        labels = self._label(loop.again, " is") + self._label(loop.exit, " not")
        self.sheet.add(f"repeat while ({self._question(loop.decision)}){labels}")
        self._arrow(loop.exit)


def _suits_switch(branch: Branch) -> bool:
    """PlantUML draws stray lines for a case that is empty, ends, or branches again."""
    simple = all(isinstance(step, Element | Arrow | Landing) for step in branch.steps)
    return branch.falls and simple and bool(branch.steps)


def _letter(index: int) -> str:
    """A connector's name is one character."""
    letters = ascii_uppercase + ascii_uppercase.lower()
    return letters[index] if index < len(letters) else chr(0x100 + index)
