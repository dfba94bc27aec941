"""A model as a project of Eclipse Papyrus: our XMI in Eclipse's dialect, with its own profile."""

import re

from lxml import etree
from lxml.builder import E

from reqloom.export.archive import zipped
from reqloom.export.xmi import xmi_tree
from reqloom.export.xmi.document import ID, NAMESPACES, PRIMITIVES, TYPE, Node
from reqloom.model import SystemModel

SYSML = "http://www.eclipse.org/papyrus/sysml/1.6/SysML"
PROFILE = "pathmap://SysML16_PROFILES/SysML.profile.uml#SysML"
_UML = "http://www.eclipse.org/uml2/5.0.0/UML"
_PRIMITIVES = "pathmap://UML_LIBRARIES/UMLPrimitiveTypes.library.uml"
_XSI = "http://www.w3.org/2001/XMLSchema-instance"
_PROFILES = {
    "Activities": (),
    "Allocations": ("Allocate", "AllocateActivityPartition"),
    "Blocks": ("BindingConnector", "Block", "NestedConnectorEnd", "ValueType"),
    "ConstraintBlocks": ("ConstraintBlock",),
    "DeprecatedElements": (),
    "ModelElements": ("Rationale",),
    "PortsAndFlows": ("FlowProperty", "InterfaceBlock", "ItemFlow", "ProxyPort"),
    "Requirements": ("DeriveReqt", "Refine", "Requirement", "Satisfy", "Trace"),
}
"""The parts of Papyrus's profile, with the stereotypes that we use of each."""
_HOMES = {stereotype: part for part, some in _PROFILES.items() for stereotype in some}
_INHERITED_BASES = {
    "Requirement": "base_NamedElement",
    "NestedConnectorEnd": "base_Element",
    **dict.fromkeys(
        ("Allocate", "DeriveReqt", "Refine", "Satisfy", "Trace"), "base_DirectedRelationship"
    ),
}
_CAMEO_S = ("Id", "Text")
_EMPTY = '<?xml version="1.0" encoding="UTF-8"?>\n<{} xmi:version="2.0" xmlns:xmi="http://www.omg.org/XMI"{}/>\n'
_DI = _EMPTY.format(
    "architecture:ArchitectureDescription",
    ' xmlns:architecture="http://www.eclipse.org/papyrus/infra/core/architecture"'
    ' contextId="org.eclipse.papyrus.sysml.architecture.SysML16"',
)


def papyrus(model: SystemModel, marking: str = "") -> bytes:
    """A ZIP file that Eclipse imports as an existing project."""
    name = "_".join(re.findall(r"[A-Za-z0-9]+", model.specification.title))[:60] or "model"
    project = E.projectDescription(
        E.name(name), E.comment(), E.projects(), E.buildSpec(), E.natures()
    )
    files = {
        ".project": _written(project),
        f"{name}.di": _DI.encode(),
        f"{name}.notation": _EMPTY.format("xmi:XMI", "").encode(),
        f"{name}.uml": _written(_in_dialect(xmi_tree(model, marking))),
    }
    return zipped({f"{name}/{file}": content for file, content in files.items()})


def _in_dialect(standard: Node) -> Node:
    model, *stereotypes = standard
    parts = {part: f"{SYSML}/{part}" for part in _PROFILES}
    known = {"xmi": NAMESPACES["xmi"], "xsi": _XSI, "uml": _UML}
    known["ecore"] = "http://www.eclipse.org/emf/2002/Ecore"
    root = etree.Element(standard.tag, nsmap=known | parts)
    root.set(f"{{{NAMESPACES['xmi']}}}version", "20131001")
    places = (f"{uri} {SYSML}#//{part.lower()}" for part, uri in parts.items())
    root.set(f"{{{_XSI}}}schemaLocation", " ".join(places))
    own = etree.SubElement(root, f"{{{_UML}}}Model", {k: v for k, v in model.items() if k != TYPE})
    own.extend(node for node in list(model) if node.tag != "profileApplication")
    for type in own.iterfind(".//type[@href]"):
        type.set("href", type.get("href").replace(PRIMITIVES, _PRIMITIVES))
    _apply(own, "sysml", "", "/")
    for part in _PROFILES:
        # The profile's own ID for this part still has its former name, "Ports&Flows".
        id = f".package_packagedElement_{part.replace('PortsAndFlows', 'Ports_u0026Flows')}"
        _apply(own, f"sysml_{part}", id, f"//{part.lower()}")
    for stereotype in stereotypes:
        name = etree.QName(stereotype).localname
        fields = {key: value for key, value in stereotype.items() if key not in _CAMEO_S}
        if name in _INHERITED_BASES:
            fields[_INHERITED_BASES[name]] = next(
                v for k, v in fields.items() if k.startswith("base_")
            )
        etree.SubElement(root, f"{{{parts[_HOMES[name]]}}}{name}", fields)
    return root


def _apply(model: Node, id: str, profile: str, definition: str) -> None:
    """Eclipse finds a profile's stereotypes through the Ecore package that the annotation names."""
    add = etree.SubElement
    application = add(model, "profileApplication", {TYPE: "uml:ProfileApplication", ID: id})
    source = {"source": "http://www.eclipse.org/uml2/2.0.0/UML"}
    note = add(application, "eAnnotations", {TYPE: "ecore:EAnnotation", ID: f"{id}_ecore"} | source)
    add(note, "references", {TYPE: "ecore:EPackage", "href": f"{SYSML}#{definition}"})
    add(application, "appliedProfile", {TYPE: "uml:Profile", "href": PROFILE + profile})


def _written(root: Node) -> bytes:
    return bytes(etree.tostring(root, xml_declaration=True, encoding="UTF-8", pretty_print=True))
