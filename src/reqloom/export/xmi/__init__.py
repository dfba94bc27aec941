"""A model as UML 2.5 XMI with the SysML 1.6 profile applied."""

from typing import assert_never

from lxml import etree

from reqloom import model as m
from reqloom.export import wording
from reqloom.export.order import in_order
from reqloom.export.xmi import limits, requirements
from reqloom.export.xmi.behaviour import Behaviour
from reqloom.export.xmi.document import Document, Node
from reqloom.export.xmi.structure import Structure

__all__ = ["xmi", "xmi_tree"]


def xmi(model: m.SystemModel, marking: str = "") -> bytes:
    root = xmi_tree(model, marking)
    return bytes(etree.tostring(root, xml_declaration=True, encoding="UTF-8", pretty_print=True))


def xmi_tree(model: m.SystemModel, marking: str = "") -> Node:
    """The model comes first in it, and then each application of a stereotype."""
    writer = _Writer(model)
    if marking:
        writer.document.comment(writer.document.model, marking)
    writer.write()
    return writer.document.root


class _Writer:
    def __init__(self, model: m.SystemModel) -> None:
        self.model, self.document = model, Document(model)
        self.nodes = self.document.by_id
        self.structure = Structure(model, self.document)
        self.behaviour = Behaviour(model, self.document)

    def write(self) -> None:
        for record in in_order(self.model):
            if isinstance(record, m.Named):
                self._element(record)
            elif record.negated:
                source = self.nodes.get(record.source, self.document.model)
                words = wording.prohibition(self.model, record)
                self.document.constrain(source, record.id, words, "prohibition")
            else:
                self._relation(record)
                self._limit(record)
        for record in wording.items(self.model):
            for words in wording.remarks(record) if record.id in self.nodes else ():
                self.document.comment(self.nodes[record.id], words)
        requirements.add_requirements(self.model, self.document)
        requirements.add_traces(self.model, self.document)

    def _element(self, element: m.Element) -> None:
        document = self.document
        match element:
            case m.Package():
                outer = self.nodes[element.owner] if element.owner else document.package("Packages")
                document.add(outer, "packagedElement", "Package", element.id, element.name)
            case m.Block():
                self.structure.block(element)
            case m.Actor():
                self.structure.actor(element)
            case m.Item():
                self.structure.block(element, "Items")
            case m.Port():
                self.structure.port(element)
            case m.Value():
                limits.add_value(document, element)
            case m.Constraint():
                limits.add_constraint(document, element)
            case m.Operation():
                owner = self.nodes[element.owner or ""]
                document.add(owner, "ownedOperation", "Operation", element.id, element.name)
            case m.UseCase():
                document.define(element, "UseCase", "Use Cases", subject=element.owner or "")
            case m.Activity():
                self.behaviour.activity(element)
            case m.Scenario():
                self.behaviour.scenario(element)
            case m.State():
                self.behaviour.machine_of(element)
            case m.Action() | m.Decision() | m.End():
                pass  # written with their activity or machine
            case m.Phenomenon() | m.Need():
                pass  # problem diagrams are no part of SysML
            case _:
                assert_never(element)

    def _relation(self, relation: m.Relation) -> None:
        add, id, target = self.document.add, relation.id, relation.target
        match relation:
            case m.Composition():
                self.structure.part(relation, "composite")
            case m.Aggregation():
                self.structure.part(relation, "shared")
            case m.Generalization():
                special = self.nodes[relation.source]
                add(special, "generalization", "Generalization", id, general=target)
            case m.Association():
                self.structure.association(relation)
            case m.Connector():
                self.structure.connector(relation)
            case m.ItemFlow():
                self.structure.flow(relation)
            case m.Include():
                add(self.nodes[relation.source], "include", "Include", id, addition=target)
            case m.Extend():
                self.structure.extend(relation)
            case m.Binding() | m.Flow() | m.Message() | m.Transition():
                pass  # written with their constraint, activity, scenario or machine
            case m.Interface() | m.Reference() | m.Constrains():
                self._dependency(relation)
            case _:
                assert_never(relation)

    def _limit(self, relation: m.Relation) -> None:
        node, parameters = self.nodes.get(relation.id), self.document.limits.parameters(relation)
        if node is not None and parameters:
            words = relation.words("limit")
            limits.add_limit(self.document, node, words, parameters, relation.guard)

    def _dependency(self, relation: m.Relation) -> None:
        """For what UML has no word for."""
        if relation.source in self.nodes and relation.target in self.nodes:
            name = f"{relation.kind}: {wording.describe(self.model, relation)}"
            ends = {"client": relation.source, "supplier": relation.target}
            self.document.member("Trace", "Dependency", relation.id, name, **ends)
