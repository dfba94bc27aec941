"""ReqIF, plain or zipped: objects in the order of their hierarchy, with attributes and links."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from reqloom.errors import InputError
from reqloom.model import Link, Place, Skipped
from reqloom.readers.blocks import Block, Heading, Note, Record, Row, as_lines
from reqloom.readers.english import tidy
from reqloom.readers.formats import markup
from reqloom.readers.formats.containers import Archive, parse_xml, without_namespaces
from reqloom.readers.markers import is_tag
from reqloom.readers.options import ReadOptions
from reqloom.readers.recognise import columns
from reqloom.readers.words import mentions, named, plain


@dataclass
class _Object:
    identifier: str
    type: str
    place: Place
    values: dict[str, str] = field(default_factory=dict)
    figures: list[Block] = field(default_factory=list)
    id: str | None = None
    text: str = ""
    links: tuple[Link, ...] = ()

    def value(self, label: str) -> str:
        return next((tidy(v) for name, v in self.values.items() if named(name, label) and v), "")


def read(data: bytes, name: str, options: ReadOptions) -> Iterator[Block]:
    contents = [data]
    if data.startswith(b"PK"):
        archive = Archive(data, name)
        members = (m for m in archive.members if m.lower().endswith(".reqif"))
        contents = [archive.read(m) for m in sorted(members) if not m.startswith("__MACOSX")]
    roots = [without_namespaces(parse_xml(content, name)) for content in contents]

    def every(tag: str) -> list[Any]:
        return [element for root in roots for element in root.iter(tag)]

    names = {e.get("IDENTIFIER"): e.get("LONG-NAME") for e in every("*") if e.get("LONG-NAME")}
    objects = {e.get("IDENTIFIER"): _object(e, names, name) for e in every("SPEC-OBJECT")}
    yield from _choose_attributes(list(objects.values()), name, options)
    for relation in every("SPEC-RELATION"):
        source, target = (objects.get(_reference(relation, end)) for end in ("SOURCE", "TARGET"))
        if source and target and target.id:
            kind = _reference(relation, "TYPE")
            source.links += (Link(names.get(kind, kind), target.id),)
    specifications = every("SPECIFICATION")
    for specification in specifications:
        level = 1 if len(specifications) > 1 else 0
        yield Heading(tidy(specification.get("LONG-NAME", "")), level, Place(name))
        yield from _children(specification, objects, 2)
    yield Heading("", 1, Place(name))
    for unplaced in objects.values():
        yield from _blocks(unplaced, 2, has_children=False)


def _reference(element: Any, child: str) -> str:
    return str(element.findtext(f"{child}/*") or "").strip()


def _object(element: Any, names: dict[str, str], file: str) -> _Object:
    kind = _reference(element, "TYPE")
    found = _Object(element.get("IDENTIFIER", ""), names.get(kind, kind), Place(file))
    for value in element.iterfind("VALUES/*"):
        definition = _reference(value, "DEFINITION")
        text = value.get("THE-VALUE", "")
        if (rich := value.find("THE-VALUE")) is not None:
            blocks = markup.from_element(rich, found.place)
            found.figures += [block for block in blocks if isinstance(block, Skipped)]
            text = as_lines(blocks)
        elif chosen := [(e.text or "").strip() for e in value.iterfind("VALUES/ENUM-VALUE-REF")]:
            text = ", ".join(names.get(choice, choice) for choice in chosen)
        found.values[names.get(definition, definition)] = markup.as_plain(text, found.place).strip()
    for attribute, name in (("LONG-NAME", "Name"), ("DESC", "Description")):
        if element.get(attribute):
            found.values.setdefault(name, element.get(attribute))
    return found


def _choose_attributes(
    objects: Sequence[_Object], name: str, options: ReadOptions
) -> Iterator[Note]:
    """Each type of object has its own attributes, which are chosen from as a table's columns."""
    known = dict.fromkeys(attribute for found in objects for attribute in found.values)
    for given in filter(None, (options.id_column, options.text_column)):
        if plain(given) not in map(plain, known):
            cause = f"Its attributes are {', '.join(known)}."
            raise InputError(f'{name} has no attribute "{given}"', cause, "Give one of them.")
    by_type = defaultdict(list)
    for found in objects:
        by_type[found.type].append(found)
    for alike in by_type.values():
        ids, text = _attributes(alike, Place(name), options)
        for found in alike:
            own = found.identifier if is_tag(found.identifier) else ""
            machine_made = re.search(r"(?i)[0-9a-f]{8}", own)
            found.id = tidy(found.values.pop(ids, "")) or (None if machine_made else own or None)
            found.text = found.values.pop(text, "")
        if any(found.text for found in alike):
            yield Note(f'{name}: IDs from "{ids or "IDENTIFIER"}", text from "{text}"')


def _attributes(alike: Sequence[_Object], place: Place, options: ReadOptions) -> tuple[str, str]:
    header = list(dict.fromkeys(name for found in alike for name, v in found.values.items() if v))
    rows = [Row(tuple(found.values.get(name, "") for name in header), place) for found in alike]
    table = [c for c in columns.columns_of(header, rows) if not named(c.header, "labels.heading")]
    text = next((column for column in table if column.header == "ReqIF.Text"), None)
    if options.text_column:
        text = columns.column_named(options.text_column, table)
    elif text is None:
        text = columns.text_column(table, place)
    if options.id_column:
        ids = columns.column_named(options.id_column, table)
    else:
        ids = columns.id_column(table, text, place)
    return header[ids.index] if ids else "", header[text.index] if text else ""


def _children(parent: Any, unplaced: dict[str, _Object], level: int) -> Iterator[Block]:
    for node in parent.iterfind("CHILDREN/SPEC-HIERARCHY"):
        if found := unplaced.pop(_reference(node, "OBJECT"), None):
            yield from _blocks(found, level, node.find("CHILDREN/SPEC-HIERARCHY") is not None)
        yield from _children(node, unplaced, level + 1)
        if node.find("CHILDREN/SPEC-HIERARCHY") is not None:
            yield Heading("", level, Place(""))


def _blocks(found: _Object, level: int, has_children: bool) -> Iterator[Block]:
    kinds = (found.type, found.value("labels.type"))
    chapter, title = found.value("labels.heading"), found.value("labels.title")
    if any(mentions(kind, "values.heading") for kind in kinds) and len(found.text) < 200:
        yield Heading(chapter or title or tidy(found.text), level, found.place)
    elif not found.text and (chapter or (title and has_children)):
        yield Heading(chapter or title, level, found.place)
    elif not found.text:
        yield Skipped(found.place, f"{found.id or ''} {title}".strip(), "an object with no text")
    elif named(status := found.value("labels.status"), "values.withdrawn"):
        yield Skipped(found.place, tidy(found.text), f"its status is {status}")
    else:
        attributes = tuple((name, tidy(value)) for name, value in found.values.items() if value)
        record = Record(found.id, found.text, found.place, attributes, found.links)
        informative = any(named(kind, "values.information") for kind in kinds)
        yield replace(record, informative=informative)
    yield from found.figures
