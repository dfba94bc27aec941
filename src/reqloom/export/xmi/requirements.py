"""Requirements, and the links to and between them."""

from reqloom.export import wording
from reqloom.export.xmi.document import ID, Document
from reqloom.model import SystemModel, Thing
from reqloom.model.picture import TieKind, ties

_STEREOTYPES = {TieKind.DERIVE: "DeriveReqt", TieKind.REFINE: "Refine"}


def add_requirements(model: SystemModel, document: Document) -> None:
    for requirement in model.specification.requirements:
        key, text = requirement.key, requirement.text
        node = document.member("Requirements", "Class", wording.requirement_id(key), key)
        # The standard's names, and Cameo's.
        document.stereotype("Requirement", node, id=key, text=text, Id=key, Text=text)
        for name, words in dict.fromkeys(requirement.attributes):
            comment = document.comment(node, f"{name}: {words}")
            if name.casefold() == "rationale":
                document.stereotype("Rationale", comment)
    for tie in ties(model.specification.requirements):
        source, target = wording.requirement_id(tie.source), wording.requirement_id(tie.target)
        whole, part = document.by_id[source], document.by_id[target]
        free = part.tag == "packagedElement" and part not in whole.iterancestors()
        if tie.kind is TieKind.CONTAINMENT and free:
            part.tag = "nestedClassifier"
            whole.append(part)
        else:
            document.link(_STEREOTYPES.get(tie.kind, "Trace"), source, target)


def add_traces(model: SystemModel, document: Document) -> None:
    for item in wording.items(model):
        if (node := document.by_id.get(item.id)) is not None:
            # Only what can have a name can be traced.
            named = node.getparent() if node.tag == "generalization" else node
            for key in item.requirements:
                document.link("Trace", named.get(ID), wording.requirement_id(key))
    for thing in model.every(Thing):
        for key in thing.satisfies:
            document.link("Satisfy", thing.id, wording.requirement_id(key))
