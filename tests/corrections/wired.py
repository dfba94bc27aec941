"""The winch with its wiring, its packages and some suggestions."""

from dataclasses import replace

from reqloom.model import Block, Connector, ItemFlow, Port, Scope, Status
from reqloom.model.wiring import connection, joined
from tests.corrections.winch import TEXTS, Builder, one, winch

MORE = {
    "W-11": "The winch shall send the rope speed and the load to the display.",
    "W-12": "The drive unit shall send its temperature to the display.",
    "W-13": "The display may pass a log to the crane, which is Parked.",
}
SCOPES = {"Winch": Scope.SYSTEM, "Display": Scope.EXTERNAL}
SCOPES |= dict.fromkeys(("Motor", "Drum", "Brake"), Scope.PART)


def wired():
    model, b = winch(TEXTS | MORE), Builder(TEXTS | MORE)
    whole, operator, unit, talk, power = (
        one(model, name).id for name in ("Winch", "Operator", "Drive Unit", "Starting", "power")
    )
    context = b.element("package", "Context", "display")
    display = b.element("block", "Display", "display", package=context)

    def flow(source, target, *words, **more):
        items = tuple(b.element("item", w.capitalize(), w, **more) for w in words)
        b.relation("item_flow", source, target, *words, items=items, **more)

    flow(operator, whole, "start command")
    flow(whole, operator, "status report")
    flow(whole, display, "rope speed", "the load")
    flow(unit, display, "temperature")
    for label in ("rope speed", "the load"):
        b.relation("message", whole, display, label, label=label, owner=talk)
    limit = b.element("constraint", "at most 4 kW", "4 kW", owner=unit, limit="at most 4 kW")
    b.relation("binding", limit, power, "4 kW")
    crane = b.element("block", "Crane", "crane", status=Status.SUGGESTED, belief=0.4)
    b.element("state", "Parked", "Parked", owner=crane)
    flow(display, crane, "log", status=Status.SUGGESTED, belief=0.2)

    elements = {
        e.id: replace(e, scope=SCOPES.get(e.name)) if isinstance(e, Block) else e
        for e in (*model.elements, *b.elements)
    }
    pairs = {}
    for passing in (r for r in b.relations if isinstance(r, ItemFlow)):
        pairs.setdefault(frozenset((passing.source, passing.target)), []).append(passing)
    wires = [connection(flows, elements) for flows in pairs.values()]
    return replace(
        model,
        elements=(*elements.values(), *(port for ports, _ in wires for port in ports)),
        relations=(*model.relations, *b.relations, *(connector for _, connector in wires)),
    )


def flows(model):
    name = {element.id: element.name for element in model.elements}
    passing = (flow for flow in model.every(ItemFlow) if not flow.negated)
    return {(name[f.source], name[f.target]): [name[id] for id in f.items] for f in passing}


def connectors(model):
    ends = (joined(connector, model.by_id) for connector in model.every(Connector))
    return sorted(tuple(sorted(model.by_id[id].name for id in pair)) for pair in ends)


def ports(model, owner):
    own = (port for port in model.every(Port) if model.by_id[port.owner].name == owner)
    return {port.name: port.direction for port in own}


def names(model, kind):
    return {element.name for element in model.of_kind(kind)}


def labels(model):
    return {r.label for r in model.relations if r.kind == "message" and not r.negated}
