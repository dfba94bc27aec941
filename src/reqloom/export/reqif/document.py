"""A ReqIF file being written."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from lxml import etree
from lxml.builder import ElementMaker

from reqloom.export.archive import TIME
from reqloom.export.wording import legible

NAMESPACE = "http://www.omg.org/spec/ReqIF/20110401/reqif.xsd"
XHTML = "http://www.w3.org/1999/xhtml"
LISTS = (
    *("DATATYPES", "SPEC-TYPES", "SPEC-OBJECTS"),
    *("SPEC-RELATIONS", "SPECIFICATIONS", "SPEC-RELATION-GROUPS"),
)
OF_MODEL = "reqloom-model-"
"""How the identifier of all that stands for the model begins, so that a later export finds it."""
_RICH = {"ReqIF.Text", "ReqIF.ChapterName"}

Node: TypeAlias = etree._Element
make = ElementMaker(namespace=NAMESPACE, nsmap={None: NAMESPACE, "xhtml": XHTML})


def named(tag: str, id: str, name: str, *children: Node, **more: str) -> Node:
    time = f"{TIME.isoformat()}Z"
    fields = {"IDENTIFIER": id, "LAST-CHANGE": time, "LONG-NAME": legible(name), **more}
    return make(tag, *children, {key: value for key, value in fields.items() if value})


def reference(role: str, tag: str, *ids: str) -> Node:
    return make(role, *(make(f"{tag}-REF", id) for id in ids))


def referent(node: Node, role: str) -> str:
    return str(node.findtext(f"{{*}}{role}/*") or "").strip()


def child(node: Node, tag: str) -> Node:
    """Made if it is missing."""
    if (found := node.find(f"{{*}}{tag}")) is None:
        node.append(found := make(tag))
    return found


class Document:
    def __init__(self) -> None:
        self.lists = {name: make(name) for name in LISTS}
        self.by_id: dict[str, Node] = {}

    def add(self, list: str, node: Node) -> None:
        """Unless it is there already: files from one tool share their types."""
        if (id := node.get("IDENTIFIER")) not in self.by_id:
            self.lists[list].append(node)
            self.by_id[id] = node

    def every(self, list: str) -> Iterator[Node]:
        yield from self.lists[list]


@dataclass(frozen=True)
class Author:
    """Writes one side of a file, the requirements or the model, under identifiers of its own."""

    document: Document
    prefix: str
    """It holds the project's, so that no other project has the same identifiers."""

    def id(self, *names: str) -> str:
        return f"{self.prefix}-{hashlib.sha256(ascii(names).encode()).hexdigest()[:20]}"

    def type(self, tag: str, name: str) -> Node:
        """The reference to a type, which is declared on first use."""
        if (id := self.id(tag, name)) not in self.document.by_id:
            self.document.add("SPEC-TYPES", named(tag, id, name))
        return reference("TYPE", tag, id)

    def object(self, type: str, id: str, values: dict[str, str]) -> Node:
        node = named("SPEC-OBJECT", id, "", make("VALUES"), self.type("SPEC-OBJECT-TYPE", type))
        self.document.add("SPEC-OBJECTS", node)
        for name, text in values.items():
            self.set(node, name, text)
        return named(
            "SPEC-HIERARCHY", self.id("at", id), "", reference("OBJECT", "SPEC-OBJECT", id)
        )

    def set(self, node: Node, name: str, text: str) -> None:
        """Give an object a value, and its type the attribute."""
        data, type = "XHTML" if name in _RICH else "STRING", referent(node, "TYPE")
        if (id := self.id(type, name)) not in self.document.by_id:
            definition = named(f"ATTRIBUTE-DEFINITION-{data}", id, name, self._datatype(data))
            child(self.document.by_id[type], "SPEC-ATTRIBUTES").append(definition)
            self.document.by_id[id] = definition
        defined = reference("DEFINITION", f"ATTRIBUTE-DEFINITION-{data}", id)
        child(node, "VALUES").append(value := make(f"ATTRIBUTE-VALUE-{data}", defined))
        if data == "XHTML":
            value.append(make("THE-VALUE", make(f"{{{XHTML}}}div", legible(text))))
        else:
            value.set("THE-VALUE", legible(text))

    def _datatype(self, data: str) -> Node:
        tag, id = f"DATATYPE-DEFINITION-{data}", self.id(data)
        more = {"MAX-LENGTH": "1000000"} if data == "STRING" else {}
        self.document.add("DATATYPES", named(tag, id, "String" if more else "Text", **more))
        return reference("TYPE", tag, id)

    def link(self, kind: str, source: str, target: str) -> None:
        ends = (
            reference("SOURCE", "SPEC-OBJECT", source),
            reference("TARGET", "SPEC-OBJECT", target),
        )
        type = self.type("SPEC-RELATION-TYPE", kind)
        link = named("SPEC-RELATION", self.id(kind, source, target), "", *ends, type)
        self.document.add("SPEC-RELATIONS", link)

    def specification(self, name: str, children: Node, marking: str) -> None:
        type, id = self.type("SPECIFICATION-TYPE", "Document"), self.id("specification")
        node = named("SPECIFICATION", id, name, type, children, DESC=legible(marking))
        self.document.add("SPECIFICATIONS", node)
