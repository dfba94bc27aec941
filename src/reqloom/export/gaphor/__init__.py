"""A model and its diagrams as a project of Gaphor, the open SysML editor."""

from collections.abc import Sequence
from typing import assert_never

from reqloom import model as m
from reqloom.export import wording
from reqloom.export.gaphor import requirements
from reqloom.export.gaphor.behaviour import Behaviour
from reqloom.export.gaphor.diagrams import DRAWN, add_diagrams
from reqloom.export.gaphor.document import ROOT, Document
from reqloom.export.gaphor.structure import Structure
from reqloom.export.order import in_order
from reqloom.views.drawing import Drawing

__all__ = ["DRAWN", "gaphor"]


def gaphor(model: m.SystemModel, drawings: Sequence[Drawing], marking: str = "") -> bytes:
    writer = _Writer(model)
    writer.document.by_id[ROOT].note(marking)
    writer.write()
    add_diagrams(writer.structure, writer.behaviour, drawings, marking)
    return writer.document.content()


class _Writer:
    def __init__(self, model: m.SystemModel) -> None:
        self.model, self.document = model, Document(model)
        self.structure, self.behaviour = Structure(self.document), Behaviour(self.document)

    def write(self) -> None:
        for record in in_order(self.model):
            if isinstance(record, m.Named):
                self._element(record)
            elif not record.negated:
                self._relation(record)
        for relation in self.model.relations:
            if relation.negated:
                self._prohibition(relation)
        for record in wording.items(self.model):
            if entry := self.document.by_id.get(record.id):
                entry.note(*wording.remarks(record))
        requirements.add_requirements(self.document)
        requirements.add_traces(self.document)

    def _element(self, element: m.Element) -> None:
        add, id = self.document.add, element.id
        match element:
            case m.Package():
                add("UML:Package", id, element.name, nestingPackage=element.owner or ROOT)
            case m.Block() | m.Actor() | m.Item():
                self.structure.thing(element)
            case m.Port():
                self.structure.port(element)
            case m.Value():
                self.structure.value(element)
            case m.Constraint():
                self.structure.constraint(element)
            case m.Operation():
                add("UML:Operation", id, element.name, class_=element.owner)
            case m.UseCase():
                case = self.document.define(element, "UML:UseCase", "Use Cases")
                case.refer(subject=element.owner)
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
        add, id, source, target = self.document.add, relation.id, relation.source, relation.target
        match relation:
            case m.Composition():
                self.structure.part(relation, "composite")
            case m.Aggregation():
                self.structure.part(relation, "shared")
            case m.Generalization():
                add("UML:Generalization", id, specific=source, general=target)
            case m.Association():
                self.structure.association(relation)
            case m.Connector():
                self.structure.connector(relation)
            case m.ItemFlow():
                self.structure.flow(relation)
            case m.Binding():
                self.document.by_id[source].refer(constrainedElement=target)
            case m.Include():
                add("UML:Include", id, relation.caption, includingCase=source, addition=target)
            case m.Extend():
                add("UML:Extend", id, relation.caption, extension=source, extendedCase=target)
            case m.Transition():
                self.behaviour.transition(relation)
            case m.Flow() | m.Message():
                pass  # written with their activity or scenario
            case m.Interface() | m.Reference() | m.Constrains():
                pass  # problem diagrams are no part of SysML
            case _:
                assert_never(relation)

    def _prohibition(self, relation: m.Relation) -> None:
        """A dependency, which a diagram can show without saying that it happens."""
        document = self.document
        ends = {"client": relation.source, "supplier": relation.target}
        entry = document.add("UML:Dependency", relation.id, wording.forbidden(self.model, relation))
        entry.refer(**{role: id for role, id in ends.items() if id in document.by_id})
        entry.refer(owningPackage=document.package("Prohibitions"))
        entry.note(wording.prohibition(self.model, relation))
        document.stereotype(entry, "forbidden", "Dependency")
