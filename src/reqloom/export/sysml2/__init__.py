"""A model as SysML v2 text."""

from typing import assert_never

from reqloom import model as m
from reqloom.export import wording
from reqloom.export.order import in_order
from reqloom.export.sysml2 import limits, requirements
from reqloom.export.sysml2.behaviour import Behaviour
from reqloom.export.sysml2.document import Document
from reqloom.export.sysml2.structure import Structure
from reqloom.export.sysml2.text import Scope
from reqloom.export.sysml2.views import add_views
from reqloom.views import diagrams

__all__ = ["sysml2"]


def sysml2(model: m.SystemModel, marking: str = "") -> str:
    writer = _Writer(model)
    writer.document.root.note(marking)
    return writer.text()


class _Writer:
    def __init__(self, model: m.SystemModel) -> None:
        self.model, self.document = model, Document(model)
        self.declared = self.document.declared
        self.structure, self.behaviour = Structure(self.document), Behaviour(self.document)
        self.flows: dict[str, list[Scope]] = {}

    def text(self) -> str:
        for record in in_order(self.model):
            if isinstance(record, m.Named):
                self._element(record)
            elif record.negated:
                self._prohibition(record)
            else:
                self._relation(record)
                self._limit(record)
        written = [record for record in wording.items(self.model) if record.id in self.declared]
        for record in written:
            self.declared[record.id].note(*wording.remarks(record))
        declared = requirements.add_requirements(self.document)
        requirements.add_satisfaction(self.document, declared)
        scopes = {r.id: self.flows.get(r.id, [self.declared[r.id]]) for r in written}
        requirements.add_traces(self.document, declared, ((r, scopes[r.id]) for r in written))
        add_views(self.document, diagrams(self.model), declared, scopes)
        return self.document.text()

    def _element(self, element: m.Element) -> None:
        document = self.document
        match element:
            case m.Package():
                outer = self.declared.get(element.owner or "", document.packages["Packages"])
                self.declared[element.id] = outer.declare("package", element.name)
            case m.Block():
                self.structure.block(element)
            case m.Actor():
                document.define(element, "part def", "Structure")
            case m.Item():
                document.define(element, "item def", "Payloads")
            case m.Port():
                self.structure.port(element)
            case m.Value():
                limits.add_value(document, element)
            case m.Constraint():
                limits.add_constraint(document, element)
            case m.Operation():
                owner = self.declared[element.owner or ""]
                self.declared[element.id] = owner.declare("perform action", element.name)
            case m.UseCase():
                self.structure.use_case(element)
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
        match relation:
            case m.Composition():
                self.structure.part(relation, "part")
            case m.Aggregation():
                self.structure.part(relation, "ref part")
            case m.Generalization():
                self.structure.generalization(relation)
            case m.Association():
                self.structure.association(relation)
            case m.Connector():
                self.structure.connector(relation)
            case m.ItemFlow():
                self.flows[relation.id] = self.structure.flow(relation)
            case m.Include():
                base = self.declared[relation.source]
                usage = self.document.use(base, "include use case", relation.target)
                self.declared[relation.id] = usage
            case m.Binding() | m.Flow() | m.Message() | m.Transition():
                pass  # written with their constraint, activity, scenario or machine
            case m.Extend() | m.Interface() | m.Reference() | m.Constrains():
                self._dependency(relation)
            case _:
                assert_never(relation)

    def _limit(self, relation: m.Relation) -> None:
        scope, parameters = (
            self.declared.get(relation.id),
            self.document.limits.parameters(relation),
        )
        if scope and parameters and not scope.head.startswith("dependency"):
            constraint = scope.declare("assert constraint", relation.words("limit"))
            limits.formulate(self.document, constraint, parameters, relation.guard)

    def _dependency(self, relation: m.Relation) -> None:
        """For what SysML v2 has no word for."""
        source, target = self.declared.get(relation.source), self.declared.get(relation.target)
        if source and target:
            # The OMG's implementation cannot refer to a dependency whose name is in quotes.
            head = f"dependency {relation.id} from {source.qualified} to {target.qualified}"
            package = self.document.packages["Trace"]
            self.declared[relation.id] = Scope(head, (*package.path, relation.id))
            self.declared[relation.id].note(
                f"{wording.kind(relation)}: {wording.describe(self.model, relation)}"
            )
            package.members.append(self.declared[relation.id])

    def _prohibition(self, relation: m.Relation) -> None:
        source = self.model.by_id[relation.source]
        holds_none = isinstance(source, m.Port | m.Decision | m.Constraint)
        owner = None if holds_none else self.declared.get(source.id)
        constraint = (owner or self.document.packages["Trace"]).declare("constraint", "prohibition")
        constraint.note(wording.prohibition(self.model, relation))
        self.declared[relation.id] = constraint
