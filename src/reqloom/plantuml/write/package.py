"""Package diagrams."""

from reqloom.model import Diagram
from reqloom.model.picture import keyword
from reqloom.model.system import Folder
from reqloom.plantuml.escape import escape
from reqloom.plantuml.write.sheet import NOTE_WIDTH, Sheet

SETTINGS = ("skinparam nodesep 40", "skinparam ranksep 50")
MOST_CHAPTERS = 20
REQUIREMENTS = "the_requirements"


def write(sheet: Sheet) -> None:
    diagram = sheet.diagram
    sheet.add(*SETTINGS, "")
    for folder in diagram.folders:
        package = diagram.by_id[folder.package]
        title = sheet.text(package, package.name, NOTE_WIDTH)
        _package(sheet, sheet.alias(package), title, _members(sheet, folder))
    if diagram.chapters:
        _package(sheet, REQUIREMENTS, "Requirements", _chapters(sheet))
    sheet.add("")
    uses = [(folder.package, used) for folder in diagram.folders for used in folder.uses]
    for n, (user, used) in enumerate(uses):
        if (used, user) not in uses[:n]:
            arrow = "<..>" if (used, user) in uses else "..>"
            sheet.add(f"{_alias(sheet, diagram, user)} {arrow} {_alias(sheet, diagram, used)}")
    for folder in diagram.folders:
        package = diagram.by_id[folder.package]
        if package.owner:
            sheet.add(f"{_alias(sheet, diagram, package.owner)} +-- {sheet.alias(package)}")
        if folder.satisfies and diagram.chapters:
            sheet.add(f"{sheet.alias(package)} ..> {REQUIREMENTS} : <<satisfy>>")


def _alias(sheet: Sheet, diagram: Diagram, id: str) -> str:
    return sheet.alias(diagram.by_id[id])


def _package(sheet: Sheet, alias: str, title: str, lines: list[str]) -> None:
    body = r"\n".join((f"<size:13><b>{title}", *lines))
    sheet.add(f'folder "{body}" as {alias}')


def _members(sheet: Sheet, folder: Folder) -> list[str]:
    lines = [
        sheet.mention(member, member.name, NOTE_WIDTH, f"«{escape(keyword(member))}» {{}}")
        for member in map(sheet.diagram.by_id.__getitem__, folder.members)
    ]
    return lines + [f"and {folder.others} more"] * bool(folder.others)


def _chapters(sheet: Sheet) -> list[str]:
    chapters = sheet.diagram.chapters
    lines = [
        sheet.mention(chapter.first, chapter.name, NOTE_WIDTH, f"{{}} ({chapter.count})")
        for chapter in chapters[:MOST_CHAPTERS]
    ]
    others = len(chapters) - len(lines)
    return lines + [f"and {others} more"] * bool(others)
