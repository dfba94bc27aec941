"""The names of the kinds of element, relation and diagram, as users type them."""

import hashlib
import re
from enum import StrEnum


class DiagramType(StrEnum):
    BDD = "bdd"
    IBD = "ibd"
    PARAMETRIC = "parametric"
    USE_CASE = "usecase"
    ACTIVITY = "activity"
    SEQUENCE = "sequence"
    STATE = "state"
    PROBLEM = "problem"
    REQUIREMENT = "requirement"
    PACKAGE = "package"


class ElementKind(StrEnum):
    PACKAGE = "package"
    BLOCK = "block"
    ACTOR = "actor"
    PORT = "port"
    ITEM = "item"
    VALUE = "value"
    CONSTRAINT = "constraint"
    OPERATION = "operation"
    USE_CASE = "usecase"
    ACTIVITY = "activity"
    ACTION = "action"
    DECISION = "decision"
    SCENARIO = "scenario"
    STATE = "state"
    END = "end"
    PHENOMENON = "phenomenon"
    NEED = "need"


class RelationKind(StrEnum):
    COMPOSITION = "composition"
    AGGREGATION = "aggregation"
    GENERALIZATION = "generalization"
    ASSOCIATION = "association"
    CONNECTOR = "connector"
    ITEM_FLOW = "item_flow"
    BINDING = "binding"
    INCLUDE = "include"
    EXTEND = "extend"
    FLOW = "flow"
    MESSAGE = "message"
    TRANSITION = "transition"
    INTERFACE = "interface"
    REFERENCE = "reference"
    CONSTRAINS = "constrains"


Kind = ElementKind | RelationKind

THINGS = frozenset({ElementKind.BLOCK, ElementKind.ACTOR})


def identifier(kind: Kind, name: str, *context: str | None) -> str:
    """A stable ID, valid in PlantUML and XML. `context` is the owner, or a relation's ends."""
    family = "thing" if kind in THINGS else kind.value
    digest = hashlib.sha256(repr((family, name, context)).encode()).hexdigest()[:10]
    words = re.findall(r"[a-z0-9]+", name.lower())
    return "_".join((family, *(word[:16] for word in words[:3]), digest))
