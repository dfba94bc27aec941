"""An XMI file being written."""

from collections.abc import Sequence
from typing import TypeAlias

from lxml import etree

from reqloom.export.formulas import Limits
from reqloom.export.wording import derived_id, legible
from reqloom.model import Packaged, SystemModel

NAMESPACES = {
    "xmi": "http://www.omg.org/spec/XMI/20131001",
    "uml": "http://www.omg.org/spec/UML/20131001",
    "sysml": "http://www.omg.org/spec/SysML/20181001/SysML",
}
ID, TYPE = (f"{{{NAMESPACES['xmi']}}}{name}" for name in ("id", "type"))
PROFILE = "http://www.omg.org/spec/SysML/20181001/SysML.xmi#SysML"
PRIMITIVES = "http://www.omg.org/spec/UML/20131001/PrimitiveTypes.xmi"

Node: TypeAlias = etree._Element
_NAMESPACE_TYPES = {"Model", "Package", "Class", "Actor", "UseCase", "Activity", "Interaction"}
_NAMESPACE_TYPES |= {"StateMachine", "State", "Transition", "Association"}


class Document:
    """Every ID is an element's own or derives from one, so it is the same in the next export."""

    def __init__(self, model: SystemModel) -> None:
        self.limits, title = Limits(model), model.specification.title
        self._taken: dict[Node, set[str]] = {}
        self.root = etree.Element(f"{{{NAMESPACES['xmi']}}}XMI", nsmap=NAMESPACES)
        self.by_id: dict[str, Node] = {}
        self.model = self.add(self.root, f"{{{NAMESPACES['uml']}}}Model", "Model", "model", title)
        application = self.add(self.model, "profileApplication", "ProfileApplication", "sysml")
        etree.SubElement(application, "appliedProfile", href=PROFILE)

    def add(self, parent: Node, tag: str, type: str, id: str, name: str = "", **more: str) -> Node:
        fields = {TYPE: f"uml:{type}", ID: id, "name": name, **more}
        node = etree.SubElement(parent, tag, {k: legible(v) for k, v in fields.items() if v})
        self.by_id[id] = node
        return node

    def package(self, name: str) -> Node:
        key = f"package_{name.lower().replace(' ', '_')}"
        if key not in self.by_id:
            self.add(self.model, "packagedElement", "Package", key, name)
        return self.by_id[key]

    def member(self, package: str, type: str, id: str, name: str = "", **more: str) -> Node:
        return self.add(self.package(package), "packagedElement", type, id, name, **more)

    def define(self, element: Packaged, type: str, default: str, **more: str) -> Node:
        """In its own package or, if it has none, in the package named `default`."""
        package = self.by_id[element.package] if element.package else self.package(default)
        return self.add(package, "packagedElement", type, element.id, element.name, **more)

    def attribute(self, owner: Node, id: str, name: str, type: str, aggregation: str = "") -> Node:
        free = self.free_name(owner, name)
        node = self.add(owner, "ownedAttribute", "Property", id, free, aggregation=aggregation)
        node.attrib.update({"type": type} if type else {})
        return node

    def free_name(self, owner: Node, name: str) -> str:
        """One that no other member of `owner` was given, so that a formula can refer to it."""
        taken = self._taken.setdefault(owner, set())
        names = (f"{name} ({n})" if n > 1 else name for n in range(1, len(taken) + 2))
        taken.add(free := next(name for name in names if name not in taken))
        return free

    def primitive(self, node: Node, name: str) -> None:
        etree.SubElement(node, "type", {TYPE: "uml:PrimitiveType", "href": f"{PRIMITIVES}#{name}"})

    def connect(self, owner: Node, id: str, name: str, ends: Sequence[Sequence[str]]) -> Node:
        """Each end is a path of properties from `owner`."""
        connector = self.add(owner, "ownedConnector", "Connector", id, name)
        for number, (*path, role) in enumerate(ends):
            end = self.add(connector, "end", "ConnectorEnd", f"{id}_end{number}", role=role)
            if path and self.type_of(self.by_id[role]) == "Port":
                end.set("partWithPort", path[-1])
            if path:
                self.stereotype("NestedConnectorEnd", end, propertyPath=" ".join(path))
        return connector

    def link(self, stereotype: str, client: str, supplier: str) -> None:
        id = f"{stereotype.lower()}_{client}_{supplier}"
        if client in self.by_id and supplier in self.by_id and id not in self.by_id:
            link = self.member("Trace", "Abstraction", id, client=client, supplier=supplier)
            self.stereotype(stereotype, link)

    def stereotype(self, name: str, node: Node, /, **tags: str) -> None:
        base = f"base_{self.type_of(node)}"
        fields = {ID: f"{node.get(ID)}_{name}", base: node.get(ID)}
        fields |= {tag: legible(text) for tag, text in tags.items()}
        etree.SubElement(self.root, f"{{{NAMESPACES['sysml']}}}{name}", fields)

    def text(self, parent: Node, tag: str, type: str, words: str) -> Node:
        """An expression or behaviour that is only words."""
        node = self.add(parent, tag, type, f"{parent.get(ID)}_{tag}")
        etree.SubElement(node, "body").text = legible(words)
        return node

    def expression(self, parent: Node, tag: str, words: str, formula: str = "") -> None:
        """The words come first, since tools show the first body."""
        node = self.text(parent, tag, "OpaqueExpression", words)
        if formula:
            etree.SubElement(node, "body").text = formula
            for language in ("English", "OCL"):
                etree.SubElement(node, "language").text = language

    def comment(self, node: Node, words: str) -> Node:
        """Known by its words, so that another comment before it does not change its ID."""
        if (id := derived_id(f"{node.get(ID)}_comment", "", words)) in self.by_id:
            return self.by_id[id]
        comment = self.add(node, "ownedComment", "Comment", id, annotatedElement=node.get(ID))
        etree.SubElement(comment, "body").text = legible(words)
        return comment

    def constrain(self, node: Node, id: str, words: str, name: str = "") -> None:
        """Add a constraint on `node` to the nearest element that can hold one."""
        outwards = (node, *node.iterancestors())
        owner = next(n for n in outwards if self.type_of(n) in _NAMESPACE_TYPES)
        rule = self.add(owner, "ownedRule", "Constraint", id, name, constrainedElement=node.get(ID))
        self.expression(rule, "specification", words)

    def type_of(self, node: Node) -> str:
        return str(node.get(TYPE, "")).removeprefix("uml:")
