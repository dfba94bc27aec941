"""Blocks with their features, and the associations, connectors and flows between them."""

from collections import defaultdict
from collections.abc import Sequence

from reqloom.export.behaviour import happening
from reqloom.export.classes import classes
from reqloom.export.context import Context
from reqloom.export.formulas import Limits
from reqloom.export.gaphor.document import Document, Entry
from reqloom.export.wording import derived_id
from reqloom.model import (
    Activity,
    Actor,
    Aggregation,
    Association,
    Block,
    Composition,
    Connector,
    Constraint,
    Counted,
    Direction,
    Item,
    ItemFlow,
    Part,
    Port,
    Scenario,
    Thing,
    UseCase,
    Value,
)
from reqloom.model.metamodel import owners
from reqloom.model.picture import MOST_ITEMS, keyword, named_ports
from reqloom.text.units import Measure

CONTEXT = "context"


class Structure:
    def __init__(self, document: Document) -> None:
        self.document, self.model = document, document.model
        self.carriers: dict[str, str] = {}
        """The connector that each item flow is on."""
        self._context, self._limits = Context(self.model), Limits(self.model)
        self._classes = classes(self.model)
        self._named = {port.id for port in named_ports(self.model)}
        parts = [*happening(self.model, Composition), *happening(self.model, Aggregation)]
        self._parts = {part.target: f"{part.id}_target" for part in reversed(parts)}
        self._flows: dict[str, list[ItemFlow]] = defaultdict(list)
        for flow in happening(self.model, ItemFlow):
            if connector := self._context.route(flow).connector:
                self._flows[connector.id].append(flow)

    def thing(self, thing: Block | Actor | Item) -> None:
        if isinstance(thing, Actor) and thing.id not in self._classes:
            self.document.define(thing, "UML:Actor", "Context")
            return
        package = "Items" if isinstance(thing, Item) else "Structure"
        block = self.document.define(thing, "SysML:Block", package)
        if keyword(thing) != "block":
            self.document.stereotype(block, keyword(thing))

    def value(self, value: Value) -> None:
        measure = self._limits.measure(value) or Measure()
        written = next((amount.unit for amount in value.value if amount.unit), measure.unit)
        type = self._value_type(Measure(measure.kind, written))
        slot = self._attribute(value.owner, value.id, value.name, type, "composite")
        if words := value.words("value"):
            self.document.literal(slot, "defaultValue", words)

    def _value_type(self, measure: Measure) -> str:
        """Gaphor lists only values that have one. Where the text gives no unit, it has no name."""
        if (id := derived_id("type", measure.kind, measure.unit)) not in self.document.by_id:
            type = self.document.add("SysML:ValueType", id, measure.unit or measure.kind)
            type.refer(package=self.document.home("Value Types")).note(measure.kind)
        return id

    def constraint(self, constraint: Constraint) -> None:
        holders = Thing | Item | UseCase | Activity | Scenario
        holder = next(e for e in owners(constraint, self.model.by_id) if isinstance(e, holders))
        rule = self.document.add(
            "UML:Constraint", constraint.id, constraint.name, context=holder.id
        )
        rule.refer(constrainedElement=constraint.owner)
        self.document.literal(rule, "specification", constraint.name)

    def port(self, port: Port) -> None:
        """One that is only called after its peer has no name, which every diagram would show."""
        add, owner = self.document.add, self.model.by_id[port.owner or ""]
        package, title = self.document.home("Interfaces"), f"{owner.name}: {port.name}"
        type = add("SysML:InterfaceBlock", f"{port.id}_type", title, package=package)
        entry = add("SysML:ProxyPort", port.id, port.name * (port.id in self._named), type=type.id)
        entry.refer(encapsulatedClassifier=owner.id).note(f"Direction: {port.direction}")

    def part(self, part: Part, aggregation: str) -> None:
        end = self._attribute(part.source, f"{part.id}_target", part.role, part.target, aggregation)
        self._link(part, end, "Structure")

    def association(self, relation: Association) -> None:
        end = self.document.add("UML:Property", f"{relation.id}_target", type=relation.target)
        with_case = isinstance(self.model.by_id[relation.target], UseCase)
        self._link(relation, end, "Use Cases" if with_case else "Structure").refer(ownedEnd=end.id)

    def _link(self, relation: Counted, end: Entry, package: str) -> Entry:
        document, count = self.document, relation.multiplicity
        other = document.add("UML:Property", f"{relation.id}_source", type=relation.source)
        if count and count.low is not None:
            high = "*" if count.high is None else count.high
            document.literal(end, "upperValue", high, "UnlimitedNatural")
            if count.low != high:
                document.literal(end, "lowerValue", count.low, "Integer")
        link = document.add("UML:Association", relation.id, relation.caption, ownedEnd=other.id)
        return link.refer(memberEnd=(other.id, end.id), package=document.home(package))

    def _attribute(self, owner: str | None, id: str, name: str, type: str, how: str) -> Entry:
        slot = self.document.add("UML:Property", id, name, structuredClassifier=owner, type=type)
        return slot.set(aggregation=how)

    def usage(self, thing: str) -> str:
        """The property that stands for a thing: its first as a part, or one of the context."""
        id = self._parts.get(thing, f"{CONTEXT}_{thing}")
        if thing not in self._parts and id not in self.document.by_id:
            self._attribute(self.around(), id, "", thing, "composite")
        return id

    def around(self) -> str:
        """The block that has the system and its neighbours as parts."""
        if CONTEXT not in self.document.by_id:
            package = self.document.home("Context")
            self.document.add("SysML:Block", CONTEXT, "System context", package=package)
        return CONTEXT

    def connector(self, connector: Connector) -> None:
        """It points the way of its first flow."""
        self._connect(
            connector.id, next(iter(self._flows[connector.id]), connector), connector.label
        )

    def flow(self, flow: ItemFlow) -> None:
        """Gaphor draws one direction on a connector, so a flow the other way gets a second."""
        route = self._context.route(flow)
        if route.connector and self._flows[route.connector.id][0] is flow:
            carrier = route.connector.id
        else:
            self._connect(carrier := f"{flow.id}_connector", flow)
        self.carriers[flow.id] = carrier
        self.convey(flow.id, carrier, [flow])
        for end, way in ((route.source, Direction.OUT), (route.target, Direction.IN)):
            for item in flow.items if end.port else ():
                if (id := f"{end.port}_{way}_{item}") not in self.document.by_id:
                    slot = self.document.add("SysML:FlowProperty", id, str(way), type=item)
                    slot.refer(structuredClassifier=f"{end.port}_type").set(direction=way)

    def _connect(self, id: str, relation: Connector | ItemFlow, name: str = "") -> None:
        route = self._context.route(relation)
        ends = [(self.usage(end.thing), end.port) for end in (route.source, route.target)]
        self.join(id, name, route.whole or self.around(), ends)

    def join(self, id: str, name: str, whole: str, ends: Sequence[tuple[str, str | None]]) -> None:
        """Each end is a property, and its port if it has one."""
        connector = self.document.add("UML:Connector", id, name, structuredClassifier=whole)
        for number, (part, port) in enumerate(ends):
            end = self.document.add("UML:ConnectorEnd", f"{id}_end{number}", role=port or part)
            connector.set(kind="assembly").refer(end=end.refer(partWithPort=port and part).id)

    def convey(self, id: str, connector: str, flows: Sequence[ItemFlow]) -> None:
        """Put on a connector all that `flows` carry, from its first end to its second."""
        document = self.document
        items = list(dict.fromkeys(item for flow in flows for item in flow.items))
        source, target = (document.by_id[f"{connector}_end{n}"].references["role"] for n in (0, 1))
        entry = document.add("SysML:ItemFlow", id, realizingConnector=connector, conveyed=items)
        entry.refer(informationSource=source, informationTarget=target)
        entry.refer(itemProperty=document.add("UML:Property", f"{id}_property").id)
        if len(flows) == len(items) == 1:
            document.by_id[f"{id}_property"].refer(type=items)
        else:
            self.label(id, flows, MOST_ITEMS)

    def label(self, id: str, flows: Sequence[ItemFlow], most: int) -> None:
        """Gaphor writes a flow's item property on the line, and not what it conveys."""
        items = dict.fromkeys(self.model.by_id[item] for flow in flows for item in flow.items)
        names = [item.name for item in sorted(items, key=lambda item: -len(item.evidence))]
        names = names or [*dict.fromkeys(flow.label or "…" for flow in flows)]
        if len(names) > most:
            names[most - 1 :] = [f"and {len(names) - most + 1} more"]
        self.document.by_id[f"{id}_property"].set(name="\n".join(names))
