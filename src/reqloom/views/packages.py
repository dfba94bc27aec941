"""The package diagram: how the model is filed, and what each package needs of the others."""

from collections import defaultdict
from collections.abc import Iterator

from reqloom.model import (
    Connector,
    Diagram,
    DiagramType,
    Package,
    Packaged,
    Record,
    SystemModel,
    Thing,
)
from reqloom.model.metamodel import owners, references
from reqloom.model.system import Chapter, Folder
from reqloom.views.split import Outline

MOST_MEMBERS = 8


def whole(model: SystemModel, outline: Outline) -> Diagram | None:
    if not (packages := model.every(Package)):
        return None
    members = defaultdict(list)
    for member in sorted(model.every(Packaged), key=lambda e: -len(e.requirements)):
        members[member.package].append(member)
    uses = dict.fromkeys(_dependencies(model))
    folders = tuple(
        Folder(
            package.id,
            members=tuple(member.id for member in members[package.id][:MOST_MEMBERS]),
            others=len(members[package.id][MOST_MEMBERS:]),
            uses=tuple(used for user, used in uses if user == package.id),
            satisfies=any(isinstance(m, Thing) and m.satisfies for m in members[package.id]),
        )
        for package in packages
    )
    shown = {id for folder in folders for id in (folder.package, *folder.members)}
    shown |= {owner.id for id in shown for owner in owners(model.by_id[id], model.by_id)}
    return Diagram(
        type=DiagramType.PACKAGE,
        name=model.specification.title,
        elements=tuple(element for element in model.elements if element.id in shown),
        folders=folders,
        chapters=_chapters(model, outline),
    )


def _dependencies(model: SystemModel) -> Iterator[tuple[str, str]]:
    """A package uses those that its contents refer to. A connector has no direction."""
    for record in (*model.elements, *model.relations):
        if not isinstance(record, Connector) and (user := _package(model, record)):
            for id in references(record):
                if (used := _package(model, model.by_id[id])) and used != user:
                    yield user, used


def _package(model: SystemModel, record: Record) -> str | None:
    """A relation with no owner is filed with its source."""
    start = model.by_id.get(record.words("source")) if not record.owner else None
    around = (start or record, *owners(start or record, model.by_id))
    return next((e.package for e in around if isinstance(e, Packaged)), None)


def _chapters(model: SystemModel, outline: Outline) -> tuple[Chapter, ...]:
    """The requirements by section, at the first level of headings that divides them."""
    sections = {r.key: outline.section(r) for r in model.specification.requirements}
    levels = range(max(map(len, sections.values()), default=0))
    level = next((n for n in levels if len({s[: n + 1] for s in sections.values()}) > 1), 0)
    keys = defaultdict(list)
    for key, section in sections.items():
        keys[section[: level + 1][-1] if section else model.specification.title].append(key)
    by_key = model.specification.by_key
    return tuple(Chapter(name, by_key[some[0]], len(some)) for name, some in keys.items())
