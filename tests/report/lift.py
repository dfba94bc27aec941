"""A goods lift with two machines and its findings, built from records."""

from dataclasses import replace

from reqloom.model import (
    Assignment,
    DiagramType,
    Fault,
    Finding,
    Firing,
    Link,
    Mark,
    Place,
    Requirement,
    Role,
    Scope,
    Severity,
    Specification,
    SystemModel,
    Transition,
    Witness,
)
from tests.corrections.winch import Builder, one

TEXTS = {
    "C1": "This document was written in spring, for the lift.",
    "C2": "The lift is intended to carry pallets between two floors.",
    "C3": "cabin: the platform on which the pallets ride",
    "L-1": "The lift consists of a cabin and a hoist.",
    "L-1.1": "The cabin shall have two doors.",
    "L-2": "The hoist shall have a power of at most 4 kW.",
    "L-3": "The porter shall send a call to the hoist.",
    "L-4": "The hoist shall report a fault code to the building controller.",
    "L-5": "The hoist shall brake smoothly.",
    "L-6": "The lift starts in Parked.",
    "L-7": "On a call, if the load is at most 500 kg and the door is in Shut, it enters Moving.",
    "L-8": "On a call, if the load exceeds 0.4 t, the lift shall enter Overloaded.",
    "L-9": "Moving begins with Fast. Near the floor it changes to Slow.",
    "L-10": "On a stop, the lift shall go from Moving to Parked, and ring.",
    "L-11": "On a stop, the lift shall go from Fast to Slow.",
    "L-12": "The door is Open at first, and is Shut after a push unless the gap is blocked.",
    "L-13": "After a pull, the door shall go from Shut to Open.",
    "L-14": "The lift shall never be Moving while the door is Open.",
    "L-15": "On a call, the lift shall not go from Overloaded to Moving.",
}
ROLES = {"C1": Role.DESCRIPTION, "C2": Role.DESCRIPTION, "C3": Role.DEFINITION}
MORE = {
    "L-2": {"attributes": (("Status", "Draft"), ("Rationale", "The old mains cable is thin."))},
    "L-5": {"links": (Link("Derived from", "L-2"),)},
}


def lift(texts=TEXTS, more=MORE, *, power="at most 4 kW", change=lambda builder: None):
    """`change` may add to the builder, or take from it."""
    b = Builder(texts)
    part = {"scope": Scope.PART, "views": (DiagramType.BDD,)}
    whole = b.element("block", "Lift", "consists|lift", scope=Scope.SYSTEM, aliases=("Goods Lift",))
    cabin = b.element("block", "Cabin", "consists|cabin", **part)
    hoist = b.element("block", "Hoist", "consists|hoist", "smoothly|hoist", **part)
    b.elements[-1] = replace(b.elements[-1], satisfies=("L-2", "L-5"), aliases=("Winder",))
    door = b.element("block", "Door", "two doors", **part)
    porter = b.element("actor", "Porter", "porter")
    building = b.element("block", "Building Controller", "building", scope=Scope.EXTERNAL)
    b.relation("composition", whole, cabin, "a cabin")
    b.relation("composition", whole, hoist, "a hoist")
    b.relation("composition", cabin, door, "two doors", multiplicity="2")
    b.element("value", "power", power, owner=hoist, value=power)
    b.element("operation", "brake", "brake", owner=hoist)
    for source, target, words in ((porter, hoist, "call"), (hoist, building, "fault code")):
        item = b.element("item", words.title(), words)
        b.relation("item_flow", source, target, words, items=(item,))
    _machines(b, whole, door)
    change(b)
    passages = tuple(
        Requirement(
            key,
            None if key.startswith("C") else key,
            text,
            Place("lift.md", ("Rules",)),
            ROLES.get(key, Role.DESCRIPTION if key.startswith("C") else Role.REQUIREMENT),
            **more.get(key, {}),
        )
        for key, text in texts.items()
    )
    return SystemModel(
        specification=Specification("Goods lift, issue 2", passages),
        engine="fast",
        elements=tuple(b.elements),
        relations=tuple(b.relations),
    )


def _machines(b, whole, door):
    def state(name, owner, initial=False):
        return b.element("state", name, name, owner=owner, initial=initial)

    def move(source, target, words, label, **more):
        b.relation("transition", source, target, words, label=label, **more)

    parked, moving = state("Parked", whole, True), state("Moving", whole)
    overloaded = state("Overloaded", whole)
    fast, slow = state("Fast", moving, True), state("Slow", moving)
    ajar, shut = state("Open", door, True), state("Shut", door)
    light = "the load is at most 500 kg and the door is in Shut"
    move(parked, moving, "enters Moving", "call", guard=light)
    move(parked, overloaded, "enter Overloaded", "a call", guard="the load exceeds 0.4 t")
    move(fast, slow, "changes to Slow", "near the floor")
    move(moving, parked, "from Moving to Parked", "stop", effect="ring")
    move(fast, slow, "from Fast to Slow", "stop")
    move(overloaded, moving, "not go from", "call", negated=True)
    move(ajar, shut, "Shut after a push", "push", guard="the gap is not blocked")
    move(shut, ajar, "from Shut to Open", "pull")


def mark(key, words):
    start = TEXTS[key].index(words)
    return Mark(key, start, start + len(words))


def findings_of(model):
    by_key = {t.requirements[0]: t for t in model.every(Transition)}
    parked, shut, ajar = (one(model, name).id for name in ("Parked", "Shut", "Open"))

    def firing(key, *values):
        t = by_key[key]
        return Firing(model.by_id[t.source].owner, t.id, t.source, t.target, t.label, values)

    events = (firing("L-12"), firing("L-7", Assignment("load", 0.3, "t")), firing("L-13"))
    unsafe = Finding(
        "unsafe_state",
        ("L-14",),
        "The lift can be Moving while the door is Open.",
        severity=Severity.CRITICAL,
        marks=(mark("L-14", "never be Moving"),),
        witness=Witness("after push, call and pull", start=(parked, ajar), events=events),
    )
    conflict = Finding(
        "conflicting_transitions",
        ("L-7", "L-8"),
        "In Parked, a call leads to both Moving and Overloaded.",
        (by_key["L-7"].id, by_key["L-8"].id),
        severity=Severity.CRITICAL,
        marks=(mark("L-7", "at most 500 kg"), mark("L-8", "exceeds 0.4 t")),
        witness=Witness("at 450 kg", (Assignment("load", 450, "kg"),), start=(shut,)),
    )
    vague = Finding(
        "vague_requirement", ("L-5",), "No test can verify it.", marks=(mark("L-5", "smoothly"),)
    )
    terms = [
        Finding("undefined_term", (key,), f"Define {word}.", group="Terms that are never defined")
        for key, word in (("L-3", "call"), ("L-10", "stop"), ("L-13", "pull"))
    ]
    doubts = [
        Finding("unreachable_state", ("L-9",), f"Doubt {n}", fault=Fault.READING) for n in range(9)
    ]
    return (unsafe, conflict, vague, *terms, *doubts)
