"""How many of each thing a judge must find in a model's export."""

from collections import Counter

from reqloom import views
from reqloom.export.gaphor import DRAWN
from reqloom.export.wording import requirement_id
from reqloom.model import THINGS, Activity, ItemFlow, Step


def counts(model):
    found = Counter(element.kind.value for element in model.elements)
    found.update(relation.kind.value for relation in model.relations if not relation.negated)
    found["thing"] = len(model.of_kind(*THINGS))
    found["requirement"] = len(model.specification.requirements)
    found["satisfy"] = sum(len(thing.satisfies) for thing in model.of_kind(*THINGS))
    flows = [flow for flow in model.every(ItemFlow) if not flow.negated]
    found["payload"] = sum(len(flow.items) or 1 for flow in flows)
    found["allocation"] = sum(bool(step.performer) for step in model.every(Step))
    found["performed"] = sum(bool(activity.owner) for activity in model.every(Activity))
    return found


def in_sysml2(model):
    """By keyword."""
    n = counts(model)
    wanted = {kind: n[kind] for kind in ("message", "transition", "requirement", "satisfy", "port")}
    return wanted | {
        "use case def": n["usecase"],
        "action def": n["activity"],
        "action": n["action"],
        "succession": n["flow"],
        "perform action": n["operation"] + n["performed"],
        "port def": n["port"],
        "connection": n["connector"],
        "flow": n["payload"],
        "allocate": n["allocation"],
    }


def in_uml(model):
    """By metaclass."""
    n = counts(model)
    same = ("include", "extend", "generalization", "activity", "operation", "message", "state")
    return {kind.title(): n[kind] for kind in (*same, "port")} | {
        "UseCase": n["usecase"],
        "OpaqueAction": n["action"],
        "InformationFlow": n["item_flow"],
        "Association": n["association"] + n["composition"] + n["aggregation"],
    }


def stereotypes(model):
    """Those of SysML v1 that stand for one kind of record each."""
    n = counts(model)
    return {
        "Requirement": n["requirement"],
        "Satisfy": n["satisfy"],
        "ProxyPort": n["port"],
        "InterfaceBlock": n["port"],
        "ItemFlow": n["item_flow"],
    }


def in_gaphor(model):
    """By class. SysML's stereotypes are classes there, and take their base's place."""
    wanted = in_uml(model) | stereotypes(model)
    return wanted | {"Port": 0, "InformationFlow": 0}


def on_gaphor_s_diagrams(model):
    """The IDs of what has a shape or a line of its own there."""
    kinds = {"usecase", "action", "decision", "state", "message", "transition", "include"}
    kinds |= {"extend", "generalization", "composition", "aggregation", "association"}
    # An internal block diagram draws an association as a connector.
    drawn = [d for d in views.diagrams(model) if d.type in DRAWN and d.type != "ibd"]
    records = (r for d in drawn if d.type != "package" for r in (*d.elements, *d.relations))
    ids = {r.id for r in records if r.kind in kinds or (r.kind == "flow" and not r.negated)}
    return ids | {requirement_id(r.key) for d in drawn for r in d.requirements}
