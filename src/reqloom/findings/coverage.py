"""Requirements without elements, and elements without requirements."""

from collections.abc import Iterator

from reqloom.findings.subject import Subject
from reqloom.model import THINGS, ElementKind, Fault, Finding, Severity, Status
from reqloom.model.specification import CARRIED

_DRAWN_FOR_OTHERS = (ElementKind.END, ElementKind.ACTIVITY, ElementKind.SCENARIO)


def unmodelled_requirements(subject: Subject) -> Iterator[Finding]:
    """A requirement that merely names a block is not modelled by it."""
    model = subject.model
    says_something = [
        *model.relations,
        *(e for e in model.elements if e.kind not in THINGS or e.status is Status.AUTHORED),
    ]
    modelled = {e.requirement for r in says_something for e in r.evidence if e.engine != CARRIED}
    for requirement in model.specification.requirements:
        if requirement.key not in modelled:
            yield Finding(
                "unmodelled_requirement",
                (requirement.key,),
                f"Nothing in the model shows what {requirement.key} says. Add the element in "
                "review, or dismiss this if the requirement has no place in a diagram.",
                fault=Fault.READING,
                group="Requirements that nothing in the model shows",
            )


def unsupported_elements(subject: Subject) -> Iterator[Finding]:
    model = subject.model
    for element in model.elements:
        if element.unsupported and element.kind not in _DRAWN_FOR_OTHERS:
            owner = model.by_id.get(element.owner or "")
            yield Finding(
                "unsupported_element",
                owner.requirements[:1] if owner else (),
                f'No words of the document support the {element.kind} "{element.name}". '
                "Delete it, or accept it and write the requirement that it needs.",
                (element.id,),
                fault=Fault.READING,
                severity=Severity.MAJOR,
                group="Elements that no words support",
            )
