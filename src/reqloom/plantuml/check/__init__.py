"""PlantUML's verdict on a diagram, and ours: it accepts much that an engineer calls broken."""

from reqloom.plantuml.check.fault import Fault, FaultKind
from reqloom.plantuml.check.intent import type_from_name
from reqloom.plantuml.check.verdict import check, picture, renders

__all__ = ["Fault", "FaultKind", "check", "picture", "renders", "type_from_name"]
