from reqloom.extract.problem.annotation import (
    Annotation,
    Entity,
    EntityType,
    Interaction,
    InteractionType,
)
from reqloom.model import Place, Requirement, Role, Specification

MACHINE, DEVICE, ENVIRONMENT, DESIGN, NEED, PHENOMENON = EntityType
INTERFACE, REFERENCE, CONSTRAINT = InteractionType

CELLAR = (
    "The Cellar Control System shall read the water level from the float sensor.",
    "The Cellar Control System shall start the drainage pump to keep the cellar dry.",
    "The operator shall be able to acknowledge an alarm on the control panel.",
    "The system shall store each alarm in the event database.",
)


def annotation(text, entities, interactions=()):
    return Annotation(
        text,
        tuple(Entity(kind, name) for name, kind in entities.items()),
        tuple(Interaction(*one) for one in interactions),
    )


def specification(*texts):
    """A text alone is a requirement; a pair gives its role too."""
    pairs = [text if isinstance(text, tuple) else (Role.REQUIREMENT, text) for text in texts]
    passages = (
        Requirement(f"R{number}", None, text, Place("cellar.md"), role)
        for number, (role, text) in enumerate(pairs, 1)
    )
    return Specification("Cellar", tuple(passages))
