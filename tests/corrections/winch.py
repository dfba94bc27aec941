"""A small model with something of every kind, built by hand so that no engine is under test."""

from pathlib import Path

from reqloom import findings
from reqloom.corrections import Corrections
from reqloom.corrections.notation import parse
from reqloom.model import (
    DiagramType,
    Domain,
    ElementKind,
    Evidence,
    Place,
    RelationKind,
    Requirement,
    Specification,
    SystemModel,
    identifier,
)
from reqloom.model.metamodel import make
from reqloom.text.properties import from_words

TEXTS = {
    "W-1": "The winch consists of a motor, a drum and a brake.",
    "W-2": "The drive unit shall have a power of 4 kW.",
    "W-3": "The operator shall be able to lift a load, which includes checking the rope.",
    "W-4": "The winch starts in Idle, and enters Lifting when the lever is pulled.",
    "W-5": "The brake is Idle until it is Holding.",
    "W-6": "To start, the winch shall release the brake, then power the motor, then turn the drum.",
    "W-7": "The operator sends a start command to the winch.",
    "W-8": "The winch tells the motor its speed and the limit switch its position.",
    "W-9": "The winch sends a status report to the operator.",
    "W-10": "The paint shall be adequate.",
}


class Builder:
    def __init__(self, texts):
        self.texts, self.elements, self.relations = texts, [], []

    def evidence(self, *quotes):
        """Each quote is the words alone, and is looked for in whichever text has them first."""
        found = []
        for words in quotes:
            sentence, _, words = words.rpartition("|")
            key, text = next((k, t) for k, t in self.texts.items() if sentence in t and words in t)
            start = text.index(words)
            found.append(Evidence(key, start, start + len(words), "fast", 0.6))
        return tuple(found)

    def element(self, kind, name, *quotes, **properties):
        kind = ElementKind(kind)
        id = identifier(kind, name, properties.get("owner"))
        evidence = self.evidence(*quotes)
        self.elements.append(
            make(kind, id=id, name=name, evidence=evidence, **from_words(properties))
        )
        return id

    def relation(self, kind, source, target, *quotes, **properties):
        kind = RelationKind(kind)
        id = identifier(kind, properties.get("label", ""), source, target)
        ends = {"source": source, "target": target, "evidence": self.evidence(*quotes)}
        self.relations.append(make(kind, id=id, **ends, **from_words(properties)))


def winch(texts=TEXTS, *, ids=True, motor="Motor", power="4 kW"):
    if not ids:
        texts = {f"R{number}": text for number, text in enumerate(texts.values(), 1)}
    b = Builder(texts)
    element, relation, bdd = b.element, b.relation, (DiagramType.BDD,)
    whole = element("block", "Winch", "consists|winch", "starts in|winch", domain=Domain.MACHINE)
    drive = element("block", motor, "consists|motor", "tells|motor", views=bdd)
    drum = element("block", "Drum", "consists|drum", views=bdd, domain=Domain.DEVICE)
    brake = element("block", "Brake", "consists|brake", "Holding|brake", views=bdd)
    unit = element("block", "Drive Unit", "drive unit", views=bdd)
    for part, words in ((drive, "a motor"), (drum, "a drum"), (brake, "a brake")):
        relation("composition", whole, part, words)
    element("value", "power", f"power of {power}", owner=unit, value=power)
    operator = element("actor", "Operator", "lift a load|operator")
    lift = element("usecase", "Lift a load", "lift a load", owner=whole)
    check = element("usecase", "Check the rope", "checking the rope", owner=whole)
    relation("association", operator, lift, "able to lift")
    relation("include", lift, check, "includes")
    idle = element("state", "Idle", "starts in|Idle", owner=whole, initial=True)
    lifting = element("state", "Lifting", "Lifting", owner=whole)
    relation("transition", idle, lifting, "enters Lifting", label="the lever is pulled")
    released = element("state", "Idle", "Holding|Idle", owner=brake, initial=True)
    relation("transition", released, element("state", "Holding", "Holding", owner=brake), "until")
    start = element("activity", "Start", "To start")
    steps = [
        element("action", name.capitalize(), name, owner=start, performer=whole, initial=not n)
        for n, name in enumerate(("release the brake", "power the motor", "turn the drum"))
    ]
    relation("flow", steps[0], steps[1], "then power")
    relation("flow", steps[1], steps[2], "then turn")
    talk = element("scenario", "Starting", "sends a start")
    relation("message", operator, whole, "start command", label="start command", owner=talk)
    relation("message", whole, operator, "status report", label="status report", owner=talk)
    relation("interface", whole, drum, "consists", label="rotation")
    place = Place("winch.md", ("Winch",))
    passages = tuple(Requirement(k, k if ids else None, text, place) for k, text in texts.items())
    return SystemModel(
        specification=Specification("Winch", passages),
        engine="fast",
        elements=tuple(b.elements),
        relations=tuple(b.relations),
    )


def corrections(entries):
    """From the YAML of the list alone."""
    written = parse(f"corrections:\n{entries}", Path("winch.corrections.yaml"))
    return Corrections(tuple(entry.correction for entry in written))


def corrected(entries, model=None):
    return corrections(entries).review(model or winch(), findings.find)


def one(model, name, owner=None):
    (found,) = (
        e
        for e in model.elements
        if e.name == name and (owner is None or model.by_id[e.owner].name == owner)
    )
    return found


def links(model, kind):
    ends = ((r.source, r.target) for r in model.relations if r.kind == kind)
    return [(model.by_id[source].name, model.by_id[target].name) for source, target in ends]
