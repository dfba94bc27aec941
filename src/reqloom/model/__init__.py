"""The records that every layer shares. No I/O."""

from reqloom.model.clause import Clause, Limit, Modality, Phrase
from reqloom.model.elements import (
    THINGS,
    DiagramType,
    Domain,
    Element,
    ElementKind,
    Fragment,
    Relation,
    RelationKind,
    Status,
    Traced,
    identifier,
)
from reqloom.model.facts import Extraction, Fact, Failure, Mention, Statement, Term
from reqloom.model.specification import (
    Evidence,
    Link,
    Place,
    Requirement,
    Role,
    Skipped,
    Specification,
)
from reqloom.model.system import Diagram, Finding, Graph, SystemModel

__all__ = [
    "THINGS",
    "Clause",
    "Diagram",
    "DiagramType",
    "Domain",
    "Element",
    "ElementKind",
    "Evidence",
    "Extraction",
    "Fact",
    "Failure",
    "Finding",
    "Fragment",
    "Graph",
    "Limit",
    "Link",
    "Mention",
    "Modality",
    "Phrase",
    "Place",
    "Relation",
    "RelationKind",
    "Requirement",
    "Role",
    "Skipped",
    "Specification",
    "Statement",
    "Status",
    "SystemModel",
    "Term",
    "Traced",
    "identifier",
]
