"""Parts, ports, connections, flows and use cases."""

from functools import cached_property

from reqloom.export import wording
from reqloom.export.context import Context, Reach
from reqloom.export.sysml2.document import Document
from reqloom.export.sysml2.text import Scope
from reqloom.model import (
    Association,
    Block,
    Connector,
    Counted,
    Direction,
    Generalization,
    ItemFlow,
    Part,
    Port,
    UseCase,
)


class Structure:
    def __init__(self, document: Document) -> None:
        self.document, self.model, self.declared = document, document.model, document.declared
        self._context = Context(self.model)
        self._scopes: dict[str, Scope] = {}
        self._port_types: dict[str, Scope] = {}
        self._outermost: dict[str, Scope] = {}
        self._passed: dict[tuple[Scope, Direction, str | None], Scope] = {}

    def block(self, block: Block) -> None:
        definition = self.document.define(block, "part def", "Structure")
        if block.scope:
            if block.scope not in self._scopes:
                scopes = self.document.packages["Scopes"]
                self._scopes[block.scope] = scopes.declare("metadata def", block.scope.title())
            definition.members.append(f"@{self._scopes[block.scope].qualified};")

    def port(self, port: Port) -> None:
        owner = self.model.by_id[port.owner or ""]
        type = self.document.packages["Ports"].declare("port def", f"{owner.name}: {port.name}")
        type.note(f"Direction: {port.direction}")
        self._port_types[port.id] = type
        usage = self.declared[owner.id].declare("port", port.name, f" : {type.qualified}")
        self.declared[port.id] = usage

    def use_case(self, use_case: UseCase) -> None:
        definition = self.document.define(use_case, "use case def", "UseCases")
        subject = self.declared.get(use_case.owner or "")
        definition.declare("subject", "system", f" : {subject.qualified}" if subject else "")

    def part(self, part: Part, keyword: str) -> None:
        whole = self.declared[part.source]
        usage = self.document.use(whole, keyword, part.target, part.role, _count(part))
        self.declared[part.id] = usage
        self.document.parts.setdefault(whole, {}).setdefault(part.target, usage)

    def generalization(self, relation: Generalization) -> None:
        special = self.declared[relation.id] = self.declared[relation.source]
        joint = " :>" if special.head.endswith(f"def {special.name}") else ","
        special.head += f"{joint} {self.declared[relation.target].qualified}"

    def association(self, link: Association) -> None:
        source, target = self.model.by_id[link.source], self.model.by_id[link.target]
        if isinstance(target, UseCase):
            self.declared[link.id] = self.document.use(self.declared[target.id], "actor", source.id)
            return
        name = f"{source.name} {link.label or 'to'} {target.name}"
        definition = self.document.packages["Structure"].declare("connection def", name)
        self.document.use(definition, "end ref", source.id)
        self.document.use(definition, f"end{_count(link)} ref", target.id)
        self.declared[link.id] = definition

    def connector(self, connector: Connector) -> None:
        route = self._context.route(connector)
        source, target = (self._path(end, route.whole) for end in (route.source, route.target))
        ends = (self.model.by_id[end.thing].name for end in (route.source, route.target))
        self.declared[connector.id] = self._whole(route.whole).declare(
            "connection", connector.label or " to ".join(ends), f" connect {source} to {target}"
        )

    def flow(self, flow: ItemFlow) -> list[Scope]:
        """One for each item, since a flow of SysML v2 has one kind of payload."""
        route, flows = self._context.route(flow), []
        for item in flow.items or (None,):
            name = self.model.by_id[item].name if item else flow.label or "items"
            source, target = (
                f"{self._path(end, route.whole)}.{self._feature(end, way, item, name).name}"
                for end, way in ((route.source, Direction.OUT), (route.target, Direction.IN))
            )
            payload = f" of {self.declared[item].qualified}" if item else ""
            name += f" to {self.model.by_id[flow.target].name}"
            rest = f"{payload} from {source} to {target}"
            flows.append(self._whole(route.whole).declare("flow", name, rest))
            flows[-1].note(*wording.remarks(flow))
        self.declared[flow.id] = flows[0]
        return flows

    def _feature(self, end: Reach, way: Direction, item: str | None, name: str) -> Scope:
        """Where an item leaves or enters: on the port or, without one, on the thing."""
        scope = self._port_types[end.port] if end.port else self.declared[end.thing]
        if (scope, way, item) not in self._passed:
            type = f" : {self.declared[item].qualified}" if item else ""
            self._passed[scope, way, item] = scope.declare(f"{way} item", name.lower(), type)
        return self._passed[scope, way, item]

    def _path(self, end: Reach, whole: str | None) -> str:
        first, *rest = (*end.path, *filter(None, [end.port]))
        if not whole and first not in self._outermost:
            self._outermost[first] = self.document.use(self._around, "part", first)
        start = self.declared[first] if whole else self._outermost[first]
        return ".".join((start.name, *(self.declared[id].name for id in rest)))

    def _whole(self, id: str | None) -> Scope:
        return self.declared[id] if id else self._around

    @cached_property
    def _around(self) -> Scope:
        return self.document.packages["Context"].declare("part def", "System context")


def _count(relation: Counted) -> str:
    count = relation.multiplicity
    if not count or count.low is None:
        return ""
    high = "*" if count.high is None else count.high
    return f" [{high}]" if count.low == high else f" [{count.low}..{high}]"
