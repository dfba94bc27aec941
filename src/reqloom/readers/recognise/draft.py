"""A requirement while its paragraphs, items and attributes are being gathered."""

import re
from dataclasses import dataclass, field, replace

from reqloom.model import Link, Place, Requirement, Role, Skipped
from reqloom.readers.blocks import Note, Paragraph, Record
from reqloom.readers.english import tidy
from reqloom.readers.lines import paragraphs, typed_lines
from reqloom.readers.markers import is_code, is_tag, split_field
from reqloom.readers.words import mentions, named

Found = Requirement | Skipped | Note | Place
"""What reading gives. A place is that of a heading."""

_REMARKED = re.compile(r"(.+?) [(\[]([^()]*[A-Za-z]{3}.*)[)\]]")


@dataclass
class Draft:
    id: str | None
    place: Place
    role: Role = Role.REQUIREMENT
    pieces: list[str] = field(default_factory=list)
    items: list[str] = field(default_factory=list)
    attributes: list[tuple[str, str]] = field(default_factory=list)
    links: tuple[Link, ...] = ()
    step: str | None = None

    def add(self, paragraph: Paragraph) -> None:
        self.pieces.append(paragraph.text)
        if paragraph.marker:
            self.items.append(paragraph.text)

    def finish(self) -> Requirement:
        traced = (
            Link(name, code)
            for name, value in self.attributes
            if mentions(name, "labels.link")
            for code in re.split(r"[\s,;]+", value)
            if is_tag(code)
        )
        return Requirement(
            key="",
            id=self.id,
            text=tidy(" ".join(self.pieces)),
            place=self.place,
            role=self.role,
            items=tuple(self.items),
            step=self.step,
            attributes=tuple(self.attributes),
            links=tuple(dict.fromkeys((*self.links, *traced))),
        )


def from_record(record: Record, place: Place, *, context: bool) -> Draft:
    record = _with_bare_id(record)
    role = Role.DESCRIPTION if context else Role.REQUIREMENT
    draft = Draft(record.id, place, role, attributes=list(record.attributes), links=record.links)
    draft.step = record.step
    if "\n" not in record.text and "\r" not in record.text:
        draft.pieces.append(record.text.removeprefix("• "))
        return draft
    for at, paragraph in enumerate(paragraphs(typed_lines(record.text, place))):
        if at == 0:
            number = paragraph.marker if paragraph.marker[:1].isalnum() else ""
            draft.pieces.append(f"{number} {paragraph.text}")
        elif (remark := split_field(paragraph.text)) and named(remark[0], "labels.aside"):
            draft.attributes.append(remark)
        else:
            draft.add(paragraph)
    return draft


def _with_bare_id(record: Record) -> Record:
    """The cell of an ID may hold a remark too: "R-1 (was R-7)"."""
    found = _REMARKED.fullmatch(record.id or "")
    if not found or not is_code(found[1]):
        return record
    return replace(record, id=found[1], attributes=(*record.attributes, ("Note", found[2])))
