"""Requirements, in packages for their sections, and the links to and between them."""

from reqloom.export import wording
from reqloom.export.gaphor.document import Document
from reqloom.export.wording import requirement_id
from reqloom.model import Generalization, Packaged, Requirement, Thing
from reqloom.model.picture import Tie, TieKind, ties

REQUIREMENTS = "Requirements"
LINKS = {TieKind.DERIVE: "DeriveReqt", TieKind.REFINE: "Refine"}


def link_id(type: str, client: str, supplier: str) -> str:
    return f"{type.lower()}_{client}_{supplier}"


def section(document: Document, headings: tuple[str, ...]) -> str:
    return document.package(REQUIREMENTS, *headings)


def wholes(tied: list[Tie]) -> dict[str, str]:
    """The requirement that each is nested in. UML allows one, and no cycle."""
    found: dict[str, str] = {}
    for tie in (tie for tie in tied if tie.kind is TieKind.CONTAINMENT):
        above: str | None = tie.source
        while above and above != tie.target:
            above = found.get(above)
        if not above:
            found.setdefault(tie.target, tie.source)
    return found


def add_requirements(document: Document) -> None:
    requirements = document.model.specification.requirements
    tied = ties(requirements)
    nested = wholes(tied)
    for requirement in requirements:
        _add(document, requirement, nested.get(requirement.key))
    for tie in tied:
        if tie.kind is not TieKind.CONTAINMENT or nested.get(tie.target) != tie.source:
            type = LINKS.get(tie.kind, "Trace")
            _link(document, type, requirement_id(tie.source), tie.target)


def _add(document: Document, requirement: Requirement, whole: str | None) -> None:
    key = requirement.key
    entry = document.add("SysML:Requirement", requirement_id(key), key)
    entry.set(externalId=requirement.id or key, text=requirement.text)
    if whole:
        entry.refer(nestingClass=requirement_id(whole))
    else:
        entry.refer(package=section(document, requirement.place.headings))
    entry.note(*(f"{name}: {words}" for name, words in requirement.attributes))
    entry.note(f"Source: {requirement.place}")


def add_traces(document: Document) -> None:
    for thing in document.model.every(Thing):
        for key in thing.satisfies:
            _link(document, "Satisfy", thing.id, key)
    for record in wording.items(document.model):
        if (entry := document.by_id.get(record.id)) and record.requirements:
            entry.note(f"Stated in: {', '.join(record.requirements)}")
            # Only what can have a name can be traced.
            client = record.source if isinstance(record, Generalization) else record.id
            for key in record.requirements:
                _link(document, "Trace", client, key)


def _link(document: Document, type: str, client: str, key: str) -> None:
    """To Gaphor, the source of such a link is the requirement, at the arrow's head."""
    supplier, model = requirement_id(key), document.model
    if supplier in document.by_id and link_id(type, client, supplier) not in document.by_id:
        link = document.add(f"SysML:{type}", link_id(type, client, supplier))
        link.refer(client=client, supplier=supplier, sourceContext=supplier)
        from_requirement = document.by_id[client].type == "SysML:Requirement"
        if from_requirement or isinstance(model.by_id.get(client), Packaged):
            link.refer(targetContext=client)
        else:
            link.refer(owningPackage=document.package("Trace"))
