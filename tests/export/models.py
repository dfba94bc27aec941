"""Models for the exports, beside those of the views."""

import itertools
from dataclasses import replace

from reqloom.model import ElementKind, ItemFlow, Link, Scope
from reqloom.model.metamodel import ENDS, faults, owning_kinds, recast
from reqloom.model.wiring import connection
from tests.views.models import AWKWARD, Builder, flow_graph, reworded, winch

OWNED = {kind for kind in ElementKind if None not in owning_kinds(kind)}
RESERVED = ("start", "done", "Structure", "String", "self", "subj", "part", "a\x00\x0bb", "entry")
RESERVED += ("ISQ", "SI", "Packages")


def cooler():
    """Packages, ports, items, flows, quantities, guards and bindings."""
    b = Builder("Cooler")
    b.require("C-1", "The cooler shall keep its air between 2 °C and 6 °C.")
    attributes = (("Rationale", 'Vaccines "spoil".'), ("Verified by", "Test"))
    b.requirements[-1] = replace(b.requirements[-1], attributes=attributes)
    outer = b.element("package", "Cooling")
    inner = b.element("package", "Fan", outer)
    box = b.element("block", "Cooler", scope=Scope.SYSTEM, package=outer, satisfies=("C-1",))
    air = b.element("value", "air temperature", box, value="between 2 °C and 6 °C")
    b.require("C-2", "The fan shall draw at most 500 mA.", links=(Link("derive", "C-1"),))
    fan = b.element("block", "Fan", scope=Scope.PART, package=inner, aliases=("blower",))
    control, probe = (b.element("block", n, scope=Scope.PART) for n in ("Controller", "Probe"))
    server, nurse = b.element("block", "Server", scope=Scope.EXTERNAL), b.element("actor", "Nurse")
    b.relate("composition", box, fan, multiplicity="two to four")
    b.relate("composition", box, fan, role="spare", multiplicity="some")
    b.relate("composition", box, control)
    b.relate("composition", control, probe, multiplicity="one or more")
    b.relate("association", server, box, "watches", multiplicity="0..*")
    _limits(b, box, fan, air)
    _flows(b, box, fan, control, probe, server, nurse)
    _behaviour(b, box, fan, nurse)
    return b.model()


def _limits(b, box, fan, air):
    current = b.element("value", "current", fan)
    amounts = {"mass": "12 kg", "noise": "less than 40 dB(A)", "life": "TBD h", "colour": "white"}
    amounts |= {"supply": "24 V ± 5 %", "drift": "±0.5 °C", "log": "at least 8 GB; within 2 s"}
    for name, words in amounts.items():
        b.element("value", name, box, value=words)
    guard = "the air temperature is below -5 °C"
    draw = b.element("constraint", "draws at most 500 mA", box, limit="at most 500 mA", guard=guard)
    b.relate("binding", draw, current, "i")
    both = b.element("constraint", "the current follows the temperature", box)
    b.relate("binding", both, current)
    b.relate("binding", both, air)
    b.element("constraint", "never above 8 °C", air, limit="never above 8 °C")
    b.element("constraint", "cools within TBD min", box, limit="within TBD min")


def _flows(b, box, fan, control, probe, server, nurse):
    names = ("Reading", "Alarm", "Setpoint", "Patient Name")
    reading, alarm, setpoint, secret = (b.element("item", name) for name in names)
    b.element("value", "time", reading)
    b.element("value", "size", reading, value="at most 64 bytes")
    b.relate("item_flow", probe, server, items=(reading, alarm), limit="within 200 ms")
    b.relate("item_flow", server, probe, items=(setpoint,), guard="the link is up")
    b.relate("item_flow", control, fan, "drive")
    b.relate("item_flow", nurse, box, items=(setpoint,))
    b.relate("item_flow", box, control, items=(setpoint,))
    pairs = {}
    for flow in b.model().every(ItemFlow):
        pairs.setdefault(frozenset((flow.source, flow.target)), []).append(flow)
    for flows in pairs.values():
        ports, connector = connection(flows, b.model().by_id)
        b.elements += ports
        b.relations.append(connector)
    b.element("constraint", "is shielded", ports[0].id)
    b.relate("item_flow", server, nurse, items=(alarm,))
    b.relate("item_flow", box, server, items=(secret,), negated=True)
    b.relate("connector", fan, server, negated=True)


def _behaviour(b, box, fan, nurse):
    idle, cooling = b.element("state", "Idle", box, initial=True), b.element("state", "On", box)
    guard = "the air temperature exceeds 5 °C and the door is not open"
    b.relate("transition", idle, cooling, guard=guard, effect="start the fan")
    b.relate("transition", cooling, idle, "tick", guard="in Eco mode or the load is above 2 kN")
    activity = b.element("activity", "Defrost", box)
    check = b.element("decision", "Iced?", activity, initial=True, performer=box)
    blow, wipe = (
        b.element("action", name, activity, performer=by)
        for name, by in (("Blow", fan), ("Wipe", nurse))
    )
    b.relate("flow", check, blow, guard="the ice is thicker than 3 mm", limit="within 5 s")
    b.relate("flow", check, wipe, guard="else")
    b.element("constraint", "for at most 10 min", blow, limit="at most 10 min")
    b.element("constraint", "by eye", check)


def everything():
    """Each relation between all the kinds that it may join, and a constraint on all that may."""
    b = Builder("Everything")
    made, owners = {}, {"action": "activity", "decision": "activity"}
    for kind in ElementKind:
        owner = made.get(owners.get(kind, "block"), [None])[0]
        made[kind] = [
            b.element(kind, f"{kind} {n}", owner if kind in OWNED else None) for n in "ab"
        ]
    made["end"].append(b.element("end", "end", made["activity"][0]))
    for kind in sorted(owning_kinds(ElementKind.CONSTRAINT)):
        b.element("constraint", "within 1 s", made[kind][0], limit="within 1 s")
    words = {"guard": "the load exceeds 2 t", "limit": "within 3 s", "multiplicity": "1..*"}
    for (kind, ends), negated in itertools.product(ENDS.items(), (False, True)):
        owner = made["scenario"][0] if kind == "message" else None
        for source, target in sorted(ends):
            for end in made[target][1:]:
                b.relate(kind, made[source][0], end, "x", negated=negated, owner=owner, **words)
    unsound = faults(b.model().by_id, b.relations)
    b.relations = [relation for relation in b.relations if relation.id not in unsound]
    assert not faults(b.model().by_id, b.relations)
    return b.model()


def renamed(model, names):
    """With these names in turn for every text, but its amounts still numbers."""
    words = itertools.cycle(names)
    anew = reworded(model, lambda _: next(words))
    pairs = zip(model.elements, anew.elements, strict=True)
    elements = (recast(new, new.kind, value=getattr(old, "value", ())) for old, new in pairs)
    return replace(anew, elements=tuple(elements))


BUILT = {
    "winch": winch,
    "cooler": cooler,
    "awkward": lambda: renamed(winch(), AWKWARD),
    "awkward_cooler": lambda: renamed(cooler(), AWKWARD),
    "reserved": lambda: renamed(winch(), RESERVED),
    "reserved_cooler": lambda: renamed(cooler(), RESERVED),
    "everything": everything,
    "tangle": lambda: flow_graph(5, 40, lanes=True),
}
