"""A model as UML 2.5 XMI with the SysML 1.6 profile applied."""

from lxml import etree

from reqloom.export import wording
from reqloom.export.xmi import behaviour
from reqloom.export.xmi.document import ID, Document
from reqloom.export.xmi.structure import add_structure
from reqloom.model import ElementKind, Relation, SystemModel, Thing
from reqloom.model.picture import TieKind, ties

__all__ = ["xmi"]

_STEREOTYPES = {TieKind.DERIVE: "DeriveReqt", TieKind.REFINE: "Refine"}


def xmi(model: SystemModel, marking: str = "") -> bytes:
    document = Document(model.specification.title)
    if marking:
        document.text(document.model, "ownedComment", "Comment", marking)
    add_structure(model, document)
    behaviour.add_activities(model, document)
    behaviour.add_interactions(model, document)
    behaviour.add_state_machines(model, document)
    _add_the_rest(model, document)
    _add_requirements(model, document)
    _add_traces(model, document)
    return bytes(
        etree.tostring(document.root, xml_declaration=True, encoding="UTF-8", pretty_print=True)
    )


def _add_the_rest(model: SystemModel, document: Document) -> None:
    """Constraints, prohibitions, limits, and relations that UML has no word for."""
    for constraint in model.of_kind(ElementKind.CONSTRAINT):
        owner = document.by_id.get(constraint.owner or "", document.model)
        document.constrain(owner, constraint.id, constraint.name)
    for relation in model.relations:
        if relation.negated:
            source = document.by_id.get(relation.source, document.model)
            words = wording.prohibition(model, relation)
            document.constrain(source, relation.id, words, "prohibition")
            continue
        if relation.id not in document.by_id:
            _add_dependency(model, document, relation)
        if relation.limit and relation.id in document.by_id:
            document.constrain(
                document.by_id[relation.id], f"{relation.id}_limit", relation.words("limit")
            )


def _add_dependency(model: SystemModel, document: Document, relation: Relation) -> None:
    if relation.source in document.by_id and relation.target in document.by_id:
        name = f"{relation.kind}: {wording.describe(model, relation)}"
        ends = {"client": relation.source, "supplier": relation.target}
        document.member("Trace", "Dependency", relation.id, name, **ends)


def _add_requirements(model: SystemModel, document: Document) -> None:
    for requirement in model.specification.requirements:
        id = wording.requirement_id(requirement.key)
        node = document.member("Requirements", "Class", id, requirement.key)
        document.stereotype("Requirement", node, id=requirement.key, text=requirement.text)
    for tie in ties(model.specification.requirements):
        source, target = wording.requirement_id(tie.source), wording.requirement_id(tie.target)
        whole, part = document.by_id[source], document.by_id[target]
        free = part.tag == "packagedElement" and part not in whole.iterancestors()
        if tie.kind is TieKind.CONTAINMENT and free:
            part.tag = "nestedClassifier"
            whole.append(part)
        else:
            _link(document, _STEREOTYPES.get(tie.kind, "Trace"), source, target)


def _add_traces(model: SystemModel, document: Document) -> None:
    for item in wording.items(model):
        node = document.by_id.get(item.id)
        if node is None:
            continue
        if item.unsupported:
            document.text(node, "ownedComment", "Comment", "No words in the text support this.")
        # Only what can have a name can be traced.
        named = node.getparent() if node.tag == "generalization" else node
        for key in item.requirements:
            _link(document, "Trace", named.get(ID), wording.requirement_id(key))
    for thing in model.every(Thing):
        for key in thing.satisfies:
            _link(document, "Satisfy", thing.id, wording.requirement_id(key))


def _link(document: Document, stereotype: str, client: str, supplier: str) -> None:
    id = f"{stereotype.lower()}_{client}_{supplier}"
    if client in document.by_id and supplier in document.by_id and id not in document.by_id:
        link = document.member("Trace", "Abstraction", id, client=client, supplier=supplier)
        document.stereotype(stereotype, link)
