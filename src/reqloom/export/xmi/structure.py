"""Blocks, actors, ports, connectors, item flows and use cases."""

from functools import cached_property

from reqloom.export.classes import classes
from reqloom.export.context import Context, Reach
from reqloom.export.xmi.document import ID, Document, Node
from reqloom.model import (
    Actor,
    Association,
    Block,
    Connector,
    Counted,
    Direction,
    Extend,
    Item,
    ItemFlow,
    Part,
    Port,
    SystemModel,
    UseCase,
)


class Structure:
    def __init__(self, model: SystemModel, document: Document) -> None:
        self.model, self.document = model, document
        self._context, self._classes = Context(model), classes(model)

    def block(self, element: Block | Actor | Item, package: str = "Structure") -> None:
        block = self.document.define(element, "Class", package)
        self.document.stereotype("Block", block)
        if isinstance(element, Block) and element.scope:
            self.document.comment(block, f"Scope: {element.scope}")

    def actor(self, actor: Actor) -> None:
        if actor.id in self._classes:
            self.block(actor)
        else:
            self.document.define(actor, "Actor", "Structure")

    def port(self, port: Port) -> None:
        document, owner = self.document, self.model.by_id[port.owner or ""]
        type = document.member(
            "Interfaces", "Class", f"{port.id}_type", f"{owner.name}: {port.name}"
        )
        document.stereotype("InterfaceBlock", type)
        node = document.add(document.by_id[owner.id], "ownedAttribute", "Port", port.id, port.name)
        node.attrib.update({"type": f"{port.id}_type", "aggregation": "composite"})
        document.stereotype("ProxyPort", node)
        document.comment(node, f"Direction: {port.direction}")

    def part(self, part: Part, aggregation: str) -> None:
        link, whole = self._link(part, "Structure"), self.document.by_id[part.source]
        name = part.role or self.model.by_id[part.target].name.lower()
        end = self.document.attribute(whole, f"{part.id}_target", name, part.target, aggregation)
        self._ends(link, end, part)

    def association(self, relation: Association) -> None:
        with_case = isinstance(self.model.by_id[relation.target], UseCase)
        link = self._link(relation, "Use Cases" if with_case else "Structure")
        end = self.document.add(link, "ownedEnd", "Property", f"{relation.id}_target")
        end.set("type", relation.target)
        self._ends(link, end, relation)

    def _link(self, relation: Counted, package: str) -> Node:
        ends = f"{relation.id}_target {relation.id}_source"
        return self.document.member(
            package, "Association", relation.id, relation.label, memberEnd=ends
        )

    def _ends(self, link: Node, end: Node, relation: Counted) -> None:
        document, id, count = self.document, relation.id, relation.multiplicity
        end.set("association", id)
        other = document.add(link, "ownedEnd", "Property", f"{id}_source", association=id)
        other.set("type", relation.source)
        if count and count.low is not None:
            high = "*" if count.high is None else str(count.high)
            document.add(end, "lowerValue", "LiteralInteger", f"{id}_lower", value=str(count.low))
            document.add(end, "upperValue", "LiteralUnlimitedNatural", f"{id}_upper", value=high)

    def connector(self, connector: Connector) -> None:
        route = self._context.route(connector)
        whole = self.document.by_id[route.whole] if route.whole else self._around
        ends = [self._path(end, route.whole) for end in (route.source, route.target)]
        self.document.connect(whole, connector.id, connector.label, ends)

    def flow(self, flow: ItemFlow) -> None:
        document, route = self.document, self._context.route(flow)
        items = flow.items or (f"{flow.id}_item",)
        if not flow.items:  # UML wants something conveyed
            document.member("Items", "InformationItem", items[0], flow.label)
        node = document.member("Flows", "InformationFlow", flow.id, flow.label)
        node.set("conveyed", " ".join(items))
        node.set("informationSource", route.source.port or flow.source)
        node.set("informationTarget", route.target.port or flow.target)
        if route.connector:
            node.set("realizingConnector", route.connector.id)
        document.stereotype("ItemFlow", node)
        for end, way in ((route.source, Direction.OUT), (route.target, Direction.IN)):
            for item in flow.items if end.port else ():
                self._flow_property(f"{end.port}_type", item, way)

    def _flow_property(self, interface: str, item: str, way: Direction) -> None:
        document, id = self.document, f"{interface}_{way}_{item}"
        if id not in document.by_id:
            name = self.model.by_id[item].name.lower()
            slot = document.attribute(document.by_id[interface], id, name, item)
            document.stereotype("FlowProperty", slot, direction=way)

    def _path(self, end: Reach, whole: str | None) -> list[str]:
        path = [f"{id}_target" for id in end.path]
        if not whole:
            thing = self.model.by_id[end.path[0]]
            path[0] = f"{self._around.get(ID)}_{thing.id}"
            if path[0] not in self.document.by_id:
                name = thing.name.lower()
                self.document.attribute(self._around, path[0], name, thing.id, "composite")
        return [*path, end.port] if end.port else path

    @cached_property
    def _around(self) -> Node:
        context = self.document.member("Context", "Class", "context", "System context")
        self.document.stereotype("Block", context)
        return context

    def extend(self, relation: Extend) -> None:
        document, id = self.document, relation.id
        point, name = f"{id}_point", self.model.by_id[relation.source].name
        base = document.by_id[relation.target]
        document.add(base, "extensionPoint", "ExtensionPoint", point, name)
        extend = document.add(document.by_id[relation.source], "extend", "Extend", id)
        extend.attrib.update({"extendedCase": relation.target, "extensionLocation": point})
        if words := relation.words("guard") or relation.label:
            condition = document.add(extend, "condition", "Constraint", f"{id}_condition")
            document.expression(condition, "specification", words)
