"""Models built directly, so that views and exports are tested apart from any engine."""

import random
from dataclasses import replace

from reqloom.model import (
    ElementKind,
    Evidence,
    Fragment,
    ItemFlow,
    Link,
    Place,
    RelationKind,
    Requirement,
    Scope,
    Specification,
    SystemModel,
    identifier,
)
from reqloom.model.metamodel import make, recast
from reqloom.model.wiring import connection
from reqloom.text.properties import from_words

AWKWARD = (
    'say "hi" __now__',
    "@enduml",
    "!include /etc/hostname",
    "[[x]] <script>",
    "%getenv(HOME) $x",
    "=1+1 'a' \\n */ //",
    "a) then (b; |c|",
    "end",
    "Größe 温度 {µ}",
)


class Builder:
    def __init__(self, title="Winch"):
        self.title = title
        self.requirements, self.elements, self.relations = [], [], []
        self.require("W-1", "The winch shall lift the load.")

    def require(self, key, text, *headings, links=()):
        place = Place("winch.md", headings)
        self.requirements.append(Requirement(key, key, text, place, links=links))

    def _traced(self, id, fields):
        evidence = (Evidence(self.requirements[-1].key, 0, 3, "fast", 0.8),)
        return {"id": id, "evidence": evidence} | from_words(fields)

    def element(self, kind, name, owner=None, **fields):
        kind = ElementKind(kind)
        id = identifier(kind, name, owner, str(len(self.elements)))
        self.elements.append(make(kind, name=name, owner=owner, **self._traced(id, fields)))
        return id

    def relate(self, kind, source, target, label="", **fields):
        kind = RelationKind(kind)
        fields = self._traced(identifier(kind, label, str(len(self.relations))), fields)
        self.relations.append(make(kind, source=source, target=target, label=label, **fields))
        return fields["id"]

    def model(self):
        return SystemModel(
            elements=tuple(self.elements),
            relations=tuple(self.relations),
            specification=Specification(self.title, tuple(self.requirements)),
            engine="fast",
        )


def winch():
    """Some of everything that the five views can show."""
    b = Builder()
    b.require("W-1.1", "The winch shall have a drum and two brakes.", "Structure")
    b.require("W-2", "Each brake shall hold 30 kN.", "Structure", links=(Link("derive", "W-1"),))
    things = _structure(b)
    for add in (_use_cases, _activity, _sequence, _states):
        add(b, *things)
    return b.model()


def _structure(b):
    winch = b.element("block", "Rescue Winch", satisfies=("W-1", "W-1.1"))
    brake, drum = b.element("block", "Brake", satisfies=("W-2",)), b.element("block", "Drum")
    operator = b.element("actor", "Operator")
    b.relate("composition", winch, brake, multiplicity="2")
    b.relate("composition", winch, drum)
    b.relate("aggregation", winch, b.element("block", "Hook"), multiplicity="0..*")
    b.relate("generalization", b.element("block", "Disc Brake"), brake)
    supply = b.element("block", "Aircraft Power Supply", evidence=())
    b.relate("association", winch, supply, "is fed by", evidence=())
    b.relate("composition", winch, supply, negated=True)
    force = b.element("value", "holding force", brake, value="at least 30 kN")
    b.element("constraint", "even when wet", force)
    b.element("constraint", "at power-up", b.element("operation", "Test itself", brake))
    b.element("constraint", "shall not weigh more than 45 kg with the cable fully wound", winch)
    return winch, brake, operator


def _use_cases(b, winch, brake, operator):
    names = ("Raise Load", "Check Load", "Override Limit", "Cut Cable")
    lift, check, override, cut = (b.element("usecase", name, winch) for name in names)
    b.relate("association", operator, lift)
    b.relate("association", operator, cut, negated=True)
    b.relate("generalization", b.element("actor", "Crew Chief"), operator)
    b.relate("include", lift, check)
    b.relate("extend", override, lift, guard="in an emergency")
    b.element("constraint", "within 90 s", lift)


def _activity(b, winch, brake, operator):
    activity = b.element("activity", "Recover a Load")

    def action(name, performer, **fields):
        return b.element("action", name, activity, performer=performer, **fields)

    attach, weigh = action("Attach the hook", operator, initial=True), action("Weigh it", winch)
    heavy = b.element("decision", "Too heavy?", activity)
    wind, warn = action("Wind in the cable", winch), action("Sound the horn", winch, evidence=())
    release, stow = action("Release the brake", winch), action("Stow the hook", operator)
    b.relate("flow", attach, weigh)
    b.relate("flow", weigh, heavy)
    b.relate("flow", heavy, attach, guard="yes")
    b.relate("flow", heavy, release, guard="no")
    for branch in (wind, warn):
        b.relate("flow", release, branch)
        b.relate("flow", branch, stow)
    b.relate("flow", stow, b.element("end", "end", activity))
    b.relate("flow", attach, wind, negated=True)
    b.element("constraint", "at 0.5 m/s", wind)
    b.element("constraint", "only by day", activity)


def _sequence(b, winch, brake, operator):
    owner = b.element("scenario", "Stopping")
    poll = Fragment("loop", "every 10 ms", "1")
    hot, cool = Fragment("alt", "brake is hot", "2"), Fragment("alt", "else", "2")
    b.relate("message", operator, winch, "stop command", owner=owner)
    b.relate("message", winch, brake, "apply", owner=owner, limit="within 20 ms")
    b.relate("message", brake, winch, "temperature", owner=owner, reply=True, fragments=(poll,))
    b.relate("message", winch, operator, "warning", owner=owner, fragments=(poll, hot))
    b.relate("message", winch, operator, "ready", owner=owner, fragments=(poll, cool))
    b.relate("message", winch, brake, "release", owner=owner, negated=True)
    b.element("constraint", "all in 1 s", owner)


def _states(b, winch, brake, operator):
    off, on = b.element("state", "Idle", winch, initial=True), b.element("state", "Powered", winch)
    for region, (first, second) in {"drive": ("Held", "Winding"), "lamp": ("Dark", "Lit")}.items():
        start = b.element("state", first, on, region=region, initial=True)
        b.relate("transition", start, b.element("state", second, on, region=region), "up pressed")
    b.relate("transition", off, on, "power on", guard="self test passed", effect="beep")
    b.relate("transition", on, b.element("end", "end", winch), "cable cut")
    b.relate("transition", on, off, "power off", guard="loaded", negated=True)
    b.element("constraint", "shall not move", off)
    idle = b.element("state", "Idle", brake, initial=True)
    applied = b.element("state", "Applied", brake)
    b.relate("transition", idle, applied, "apply", limit="within 20 ms")
    b.relate("transition", applied, idle, "release")


def reworded(model, words):
    """`model` with `words(old)` in place of each text."""

    def anew(record, *fields):
        return from_words({f: words(record.words(f)) for f in fields if record.words(f)})

    elements = (recast(e, e.kind, name=words(e.name), **anew(e, "value")) for e in model.elements)
    texts = ("label", "guard", "effect", "limit")
    relations = (
        recast(
            r,
            r.kind,
            **anew(r, *texts),
            fragments=tuple(replace(f, guard=words(f.guard)) for f in getattr(r, "fragments", ())),
        )
        for r in model.relations
    )
    passages = tuple(replace(p, text=words(p.text)) for p in model.specification.passages)
    specification = Specification(words(model.specification.title), passages)
    return replace(
        model, elements=tuple(elements), relations=tuple(relations), specification=specification
    )


def flow_graph(seed, size=8, lanes=False):
    """An activity with flows at random: loops that overlap, islands, self-loops and all."""
    chance, b = random.Random(seed), Builder()
    activity = b.element("activity", "Any")
    performers = [b.element("block", name) for name in "PQ"] + [None] if lanes else [None]
    nodes = [
        b.element("decision", f"d{n}?", activity)
        if n and chance.random() < 0.3
        else b.element(
            "action", f"a{n}", activity, initial=not n, performer=chance.choice(performers)
        )
        for n in range(size)
    ]
    end = b.element("end", "end", activity)
    for n, node in enumerate(nodes):
        decides = node.startswith("decision")
        count = chance.choice((1, 2, 2, 2, 3) if decides else (0, 1, 1, 1, 1, 1, 1, 2))
        near = [*nodes[n + 1 : n + 2] * 9, *nodes[n + 2 : n + 4] * 3, *nodes, end]
        for target in dict.fromkeys(chance.sample(near, count)):
            guarded = decides or chance.random() < 0.15
            b.relate("flow", node, target, guard=f"g{len(b.relations)}" if guarded else "")
    return b.model()


def large(sections=6, each=40):
    """One hub with a spoke for each requirement, and behaviour too long for any one picture."""
    b = Builder("Plant")
    hub, operator = b.element("block", "Plant"), b.element("actor", "Operator")
    for s in range(sections):
        activity, scenario = b.element("activity", f"Job {s}"), b.element("scenario", f"Talk {s}")
        unit, action, state = b.element("block", f"Unit {s}"), None, None
        for n in range(each):
            b.require(f"P-{s}-{n}", "The plant shall work.", f"Section {s}")
            part = b.element("block", f"Part {s} {n}", satisfies=(f"P-{s}-{n}",))
            b.relate("composition", hub, part)
            b.element("constraint", f"limit {s} {n}", hub)
            b.relate("association", operator, b.element("usecase", f"Use {s} {n}", hub))
            b.relate("message", hub, part if n % 5 == 0 else unit, f"m{n}", owner=scenario)
            before = action, state
            action = b.element("action", f"Step {n}", activity, initial=not n)
            state = b.element("state", f"Mode {n}", unit, initial=not n)
            if n:
                b.relate("flow", before[0], action)
                b.relate("transition", before[1], state, "next")
    return b.model()


def wired(extra_items=0):
    """A system of 8 parts with 15 flows among them, a deeper part, and two neighbours."""
    b = Builder("Lift")
    lift = b.element("block", "Lift", scope=Scope.SYSTEM)
    names = "Controller, Drive, Brake, Door Operator, Car Panel, Load Cell, Encoder, Power Supply"
    parts = [b.element("block", name, scope=Scope.PART) for name in names.split(", ")]
    for part in parts:
        paired = {"role": "main", "multiplicity": "2"} if part is parts[2] else {}
        b.relate("composition", lift, part, **paired)
    motor = b.element("block", "Motor", scope=Scope.PART)
    b.relate("composition", parts[1], motor)
    rider, alarm = (
        b.element("actor", "Rider"),
        b.element("block", "Fire Panel", scope=Scope.EXTERNAL),
    )
    flows = {
        (0, 1): ["Speed demand", "Enable", *(f"Setting {n}" for n in range(extra_items))],
        (1, 0): ["Drive status", "Fault code"],
        (0, 2): ["Release command"],
        (2, 0): ["Lining wear"],
        (0, 3): ["Open command", "Close command"],
        (3, 0): ["Door position"],
        (4, 0): ["Car call"],
        (0, 4): ["Floor number", "Overload warning"],
        (5, 0): ["Car load"],
        (6, 0): ["Car position"],
        (6, 1): ["Shaft speed"],
        (7, 0): ["Logic power"],
        (7, 1): ["Traction power"],
        (7, 3): ["Door power"],
        (1, 2): ["Holding request"],
    }
    passed = {(parts[a], parts[z]): items for (a, z), items in flows.items()}
    passed[motor, parts[0]] = ["Winding temperature"]
    passed[rider, parts[4]], passed[alarm, parts[0]] = ["Button press"], ["Recall"]
    passed[lift, parts[7]] = ["Mains"]
    for ends, items in passed.items():
        b.relate("item_flow", *ends, items=tuple(b.element("item", name) for name in items))
    b.relate("item_flow", parts[4], parts[2], "override", negated=True)
    speed = b.element("value", "speed", motor, value="between 0.5 and 1.6 m/s")
    b.relate("binding", b.element("constraint", "no faster than rated", motor), speed)
    b.element("value", "length", b.element("item", "Trip Record"), value="at most 64 bytes")
    model = b.model()
    by_pair = {}
    for flow in model.every(ItemFlow):
        if not flow.negated:
            by_pair.setdefault(frozenset((flow.source, flow.target)), []).append(flow)
    made = [connection(both, model.by_id) for both in by_pair.values()]
    return replace(
        model,
        elements=(*model.elements, *(port for ports, _ in made for port in ports)),
        relations=(*model.relations, *(connector for _, connector in made)),
    )
