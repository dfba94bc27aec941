"""An XMI file being written."""

from typing import TypeAlias

from lxml import etree

from reqloom.export.wording import legible

NAMESPACES = {
    "xmi": "http://www.omg.org/spec/XMI/20131001",
    "uml": "http://www.omg.org/spec/UML/20131001",
    "sysml": "http://www.omg.org/spec/SysML/20181001/SysML",
}
ID, TYPE = (f"{{{NAMESPACES['xmi']}}}{name}" for name in ("id", "type"))
PROFILE = "http://www.omg.org/spec/SysML/20181001/SysML.xmi#SysML"

Node: TypeAlias = etree._Element
_NAMESPACE_TYPES = {"Model", "Package", "Class", "Actor", "UseCase", "Activity", "Interaction"}
_NAMESPACE_TYPES |= {"StateMachine", "State", "Transition", "Association"}


class Document:
    """Every ID is an element's own or derives from one, so it is the same in the next export."""

    def __init__(self, title: str) -> None:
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

    def member(self, package: str, type: str, id: str, name: str = "", **more: str) -> Node:
        key = f"package_{package.lower().replace(' ', '_')}"
        if key not in self.by_id:
            self.add(self.model, "packagedElement", "Package", key, package)
        return self.add(self.by_id[key], "packagedElement", type, id, name, **more)

    def stereotype(self, name: str, node: Node, /, **tags: str) -> None:
        base = f"base_{self.type_of(node)}"
        fields = {ID: f"{node.get(ID)}_{name}", base: node.get(ID)}
        fields |= {tag: legible(text) for tag, text in tags.items()}
        etree.SubElement(self.root, f"{{{NAMESPACES['sysml']}}}{name}", fields)

    def text(self, parent: Node, tag: str, type: str, words: str) -> Node:
        """An expression, behaviour or comment that is only words."""
        node = self.add(parent, tag, type, f"{parent.get(ID)}_{tag}")
        etree.SubElement(node, "body").text = legible(words)
        return node

    def constrain(self, node: Node, id: str, words: str, name: str = "") -> None:
        """Add a constraint on `node` to the nearest element that can hold one."""
        outwards = (node, *node.iterancestors())
        owner = next(n for n in outwards if self.type_of(n) in _NAMESPACE_TYPES)
        rule = self.add(owner, "ownedRule", "Constraint", id, name, constrainedElement=node.get(ID))
        self.text(rule, "specification", "OpaqueExpression", words)

    def type_of(self, node: Node) -> str:
        return str(node.get(TYPE, "")).removeprefix("uml:")
