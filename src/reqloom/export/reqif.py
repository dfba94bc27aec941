"""The requirements as ReqIF 1.2, linked to an object for each element and relation."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import TypeAlias

from lxml import etree
from lxml.builder import ElementMaker

from reqloom.export import wording
from reqloom.export.wording import legible, requirement_id
from reqloom.model import Requirement, SystemModel, Thing
from reqloom.model.picture import TieKind, ties

NAMESPACE = "http://www.omg.org/spec/ReqIF/20110401/reqif.xsd"
XHTML = "http://www.w3.org/1999/xhtml"
TIME = "2000-01-01T00:00:00Z"
"""The format demands times. A fixed one keeps the same model the same file."""

Node: TypeAlias = etree._Element
_make = ElementMaker(namespace=NAMESPACE, nsmap={None: NAMESPACE, "xhtml": XHTML})
_FIELDS = {
    "Requirement": ("ReqIF.ForeignID", "ReqIF.Text", "Source", "Model elements"),
    "Heading": ("ReqIF.ChapterName",),
    "Element": ("Element", "Kind", "Status"),
}
_RICH = {"ReqIF.Text", "ReqIF.ChapterName"}
_LINKS = ("satisfy", *(kind.value for kind in TieKind))


def reqif(model: SystemModel, marking: str = "") -> bytes:
    title = legible(model.specification.title)
    objects = _make("SPEC-OBJECTS")
    outline = _outline(model, objects)
    elements = _elements(model, objects)
    content = _make(
        "REQ-IF-CONTENT",
        _make(
            "DATATYPES",
            _named("DATATYPE-DEFINITION-STRING", "STRING", "String", **{"MAX-LENGTH": "1000000"}),
            _named("DATATYPE-DEFINITION-XHTML", "XHTML", "Text"),
        ),
        _make("SPEC-TYPES", *_types()),
        objects,
        _make("SPEC-RELATIONS", *_links(model)),
        _make(
            "SPECIFICATIONS",
            _specification("requirements", title, outline, marking),
            _specification("model", f"{title}: model", elements, marking),
        ),
    )
    header = _make(
        "REQ-IF-HEADER",
        *([_make("COMMENT", legible(marking))] if marking else []),
        _make("CREATION-TIME", TIME),
        _make("REQ-IF-TOOL-ID", "Reqloom"),
        _make("REQ-IF-VERSION", "1.0"),  # as the schema fixes it, for 1.2 too
        _make("SOURCE-TOOL-ID", "Reqloom"),
        _make("TITLE", title),
        IDENTIFIER="header",
    )
    root = _make("REQ-IF", _make("THE-HEADER", header), _make("CORE-CONTENT", content))
    return bytes(etree.tostring(root, xml_declaration=True, encoding="UTF-8", pretty_print=True))


def _named(tag: str, id: str, name: str, *children: Node, **more: str) -> Node:
    fields = {"IDENTIFIER": id, "LAST-CHANGE": TIME, "LONG-NAME": legible(name), **more}
    return _make(tag, *children, {key: value for key, value in fields.items() if value})


def _reference(role: str, tag: str, id: str) -> Node:
    return _make(role, _make(f"{tag}-REF", id))


def _field(type: str, name: str) -> tuple[str, str]:
    """The ID of a field's definition, and its data type."""
    return f"{type}_{name.replace(' ', '_')}", "XHTML" if name in _RICH else "STRING"


def _types() -> Iterator[Node]:
    for type, names in _FIELDS.items():
        definitions = _make("SPEC-ATTRIBUTES")
        for name in names:
            id, data = _field(type, name)
            datatype = _reference("TYPE", f"DATATYPE-DEFINITION-{data}", data)
            definitions.append(_named(f"ATTRIBUTE-DEFINITION-{data}", id, name, datatype))
        yield _named("SPEC-OBJECT-TYPE", type, type, definitions)
    yield from (_named("SPEC-RELATION-TYPE", f"link_{kind}", kind) for kind in _LINKS)
    yield _named("SPECIFICATION-TYPE", "Document", "Document")


def _object(type: str, id: str, *texts: str) -> Node:
    values = _make("VALUES")
    for name, text in zip(_FIELDS[type], map(legible, texts), strict=True):
        field, data = _field(type, name)
        definition = _reference("DEFINITION", f"ATTRIBUTE-DEFINITION-{data}", field)
        value = _make(f"ATTRIBUTE-VALUE-{data}", definition)
        if data == "XHTML":
            value.append(_make("THE-VALUE", _make(f"{{{XHTML}}}div", text)))
        else:
            value.set("THE-VALUE", text)
        values.append(value)
    return _named("SPEC-OBJECT", id, "", values, _reference("TYPE", "SPEC-OBJECT-TYPE", type))


def _entry(id: str) -> Node:
    return _named("SPEC-HIERARCHY", f"at_{id}", "", _reference("OBJECT", "SPEC-OBJECT", id))


def _outline(model: SystemModel, objects: Node) -> Node:
    """Add the headings and requirements to `objects`, and return them as a tree."""
    modelled = defaultdict(list)
    for item in wording.items(model):
        for key in item.requirements:
            modelled[key].append(f"{wording.kind(item)} {wording.describe(model, item)}")
    levels: dict[tuple[str, ...], Node] = {(): _make("CHILDREN")}
    for requirement in model.specification.requirements:
        headings = requirement.place.headings
        levels = {path: level for path, level in levels.items() if headings[: len(path)] == path}
        for depth in range(len(levels), len(headings) + 1):
            id = f"heading{depth}_{requirement_id(requirement.key)}"
            objects.append(_object("Heading", id, headings[depth - 1]))
            entry, levels[headings[:depth]] = _entry(id), _make("CHILDREN")
            entry.append(levels[headings[:depth]])
            levels[headings[: depth - 1]].append(entry)
        objects.append(_requirement(requirement, modelled))
        levels[headings].append(_entry(requirement_id(requirement.key)))
    return levels[()]


def _requirement(requirement: Requirement, modelled: Mapping[str, list[str]]) -> Node:
    key, elements = requirement.key, "; ".join(modelled.get(requirement.key, ()))
    texts = (requirement.id or key, requirement.text, str(requirement.place), elements)
    return _object("Requirement", requirement_id(key), *texts)


def _elements(model: SystemModel, objects: Node) -> Node:
    entries = _make("CHILDREN")
    for item in wording.items(model):
        texts = (wording.describe(model, item), wording.kind(item), wording.standing(item))
        objects.append(_object("Element", item.id, *texts))
        entries.append(_entry(item.id))
    return entries


def _links(model: SystemModel) -> Iterator[Node]:
    keys = {requirement.key for requirement in model.specification.requirements}
    links = [("trace", i.id, key) for i in wording.items(model) for key in i.requirements]
    links += (("satisfy", e.id, key) for e in model.every(Thing) for key in e.satisfies)
    tied = ties(model.specification.requirements)
    links += ((tie.kind.value, requirement_id(tie.source), tie.target) for tie in tied)
    for kind, source, key in dict.fromkeys(links):
        if key in keys:
            yield _named(
                "SPEC-RELATION",
                f"{kind}_{source}_{requirement_id(key)}",
                "",
                _reference("SOURCE", "SPEC-OBJECT", source),
                _reference("TARGET", "SPEC-OBJECT", requirement_id(key)),
                _reference("TYPE", "SPEC-RELATION-TYPE", f"link_{kind}"),
            )


def _specification(id: str, name: str, children: Node, marking: str) -> Node:
    type = _reference("TYPE", "SPECIFICATION-TYPE", "Document")
    return _named("SPECIFICATION", id, name, type, children, DESC=legible(marking))
