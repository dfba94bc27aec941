"""A drafted diagram as facts, to be merged with those of other sections."""

from collections.abc import Iterator
from dataclasses import replace

from reqloom.model import (
    THINGS,
    Diagram,
    DiagramType,
    ElementKind,
    Fact,
    Mention,
    Message,
    Statement,
)

_NAMED_BY_SECTION = (ElementKind.ACTIVITY, ElementKind.SCENARIO)


def facts_of(diagram: Diagram, section: str, subject: str) -> Iterator[Fact]:
    """`section` names its activity or scenario, and `subject` the block that owns its states."""
    found = [evidence for element in diagram.elements for evidence in element.evidence]
    first = found[0] if found else None
    machine = Mention(ElementKind.BLOCK, subject, first)
    outermost = machine if diagram.type is DiagramType.STATE else None

    def mention(key: str) -> Mention:
        element = diagram.by_id[key]
        return Mention(
            element.kind,
            section if element.kind in _NAMED_BY_SECTION else element.name,
            element.evidence[0] if element.evidence else None,
            owner=mention(element.owner) if element.owner else outermost,
            view=diagram.type if element.kind in THINGS and element.id not in boundaries else None,
            value=element.words("value"),
            initial=key in diagram.initial,
            region=element.words("region"),
            stereotype=element.stereotype,
            performer=mention(performer) if (performer := element.words("performer")) else None,
        )

    boundaries = {element.owner for element in diagram.of_kind(ElementKind.USE_CASE)}
    for element in diagram.elements:
        for evidence in element.evidence or (None,):
            yield replace(mention(element.id), evidence=evidence)
    for r in diagram.relations:
        # Sections may share a name, and so a scenario, but never a fragment.
        place = first.requirement if first else section
        around = r.fragments if isinstance(r, Message) else ()
        fragments = tuple(replace(f, group=f"{place} {f.group}") for f in around)
        yield Statement(
            r.kind,
            mention(r.source),
            mention(r.target),
            r.evidence[0] if r.evidence else None,
            label=r.label,
            guard=r.words("guard"),
            effect=r.words("effect"),
            multiplicity=r.words("multiplicity"),
            limit=r.words("limit"),
            negated=r.negated,
            reply=isinstance(r, Message) and r.reply,
            owner=mention(r.owner) if r.owner else None,
            fragments=fragments,
        )
