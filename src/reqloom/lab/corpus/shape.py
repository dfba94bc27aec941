"""How large and how branched a diagram is."""

from collections import Counter

from reqloom.model import Diagram, DiagramType, Message

COMPLEXITIES = ("simple", "medium", "complex")
# The counts of relations that best part the three grades of the shipped corpus.
MOST_IN_SIMPLE, MOST_IN_MEDIUM = 4, 6


def grade(diagram: Diagram) -> str:
    """The complexity of a pair whose source states none."""
    size = len(diagram.relations)
    return COMPLEXITIES[(size > MOST_IN_SIMPLE) + (size > MOST_IN_MEDIUM)]


def branch_points(diagram: Diagram) -> int:
    """Combined fragments, or else the elements that several relations of one kind leave."""
    if diagram.type is DiagramType.SEQUENCE:
        return len({part.group for message in diagram.every(Message) for part in message.fragments})
    leaving = Counter((relation.source, relation.kind) for relation in diagram.relations)
    return len({source for (source, _), count in leaving.items() if count > 1})
