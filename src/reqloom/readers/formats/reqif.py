"""ReqIF, plain or zipped: objects in the order of their hierarchy, with attributes and links.

The `reqif` package would parse it without our limits, drops the tool extensions through which
DOORS Next links its objects, and gives each text as XHTML that is still to be parsed.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any

from reqloom.errors import InputError
from reqloom.model import Link, Place, Skipped
from reqloom.readers.blocks import Block, Heading, Note, Record, Row, as_lines
from reqloom.readers.english import tidy
from reqloom.readers.formats import markup
from reqloom.readers.formats.containers import Archive, parse_xml, without_namespaces
from reqloom.readers.markers import is_tag
from reqloom.readers.options import ReadOptions
from reqloom.readers.recognise import columns, listings
from reqloom.readers.recognise.status import withdrawal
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
    in_doubt: bool = False

    def value(self, label: str) -> str:
        return next((tidy(v) for name, v in self.values.items() if named(name, label) and v), "")


def read(data: bytes, name: str, options: ReadOptions) -> Iterator[Block]:
    roots = [without_namespaces(parse_xml(content, name)) for content in _contents(data, name)]

    def every(tag: str) -> list[Any]:
        return [element for root in roots for element in root.iter(tag)]

    names = {e.get("IDENTIFIER"): e.get("LONG-NAME") for e in every("*") if e.get("LONG-NAME")}
    defaults = {
        kind.get("IDENTIFIER"): kind.findall("SPEC-ATTRIBUTES/*/DEFAULT-VALUE/*")
        for kind in every("SPEC-OBJECT-TYPE")
    }
    objects = {e.get("IDENTIFIER"): _object(e, names, defaults, name) for e in every("SPEC-OBJECT")}
    shown = _shown_by(every("CORE-SPEC-OBJECT-REF"), every("SPEC-HIERARCHY"), objects)
    for core in shown:
        objects.pop(core, None)
    yield from _choose_attributes(list(objects.values()), name, options)
    for relation in every("SPEC-RELATION"):
        ends = (_reference(relation, end) for end in ("SOURCE", "TARGET"))
        sources, targets = (
            [objects[end]] if end in objects else shown.get(end, []) for end in ends
        )
        kind = _reference(relation, "TYPE")
        for source, target in product(sources, targets):
            if target.id:
                source.links += (Link(names.get(kind, kind), target.id),)
    specifications = every("SPECIFICATION")
    for specification in specifications:
        level = 1 if len(specifications) > 1 else 0
        yield Heading(tidy(specification.get("LONG-NAME", "")), level, Place(name))
        yield from _children(specification, objects, 2)
    yield Heading("", 1, Place(name))
    for unplaced in objects.values():
        yield from _blocks(unplaced, 2, has_children=False)


def _contents(data: bytes, name: str) -> list[bytes]:
    if not data.startswith(b"PK"):
        return [data]
    archive = Archive(data, name)
    members = (m for m in archive.members if m.lower().endswith(".reqif"))
    return [archive.read(m) for m in sorted(members) if not m.startswith("__MACOSX")]


def _reference(element: Any, child: str) -> str:
    return str(element.findtext(f"{child}/*") or "").strip()


def _shown_by(
    references: Sequence[Any], hierarchy: Sequence[Any], objects: dict[str, _Object]
) -> dict[str, list[_Object]]:
    """DOORS Next links core artifacts, and a module shows each through an object of its own."""
    placed = {_reference(node, "OBJECT") for node in hierarchy}
    shown = defaultdict(list)
    for reference in references:
        core = (reference.text or "").strip()
        own = (reference.getparent().findtext("SPEC-OBJECT-REF") or "").strip()
        if own in objects and own != core and core not in placed:
            shown[core].append(found := objects[own])
            if core in objects:
                found.values = objects[core].values | {k: v for k, v in found.values.items() if v}
    return dict(shown)


def _object(
    element: Any, names: dict[str, str], defaults: dict[str, list[Any]], file: str
) -> _Object:
    kind = _reference(element, "TYPE")
    found = _Object(element.get("IDENTIFIER", ""), names.get(kind, kind), Place(file))
    for value in (*element.iterfind("VALUES/*"), *defaults.get(kind, ())):
        # A default lies within its definition, and need not name it.
        definition = _reference(value, "DEFINITION") or value.xpath("string(../../@IDENTIFIER)")
        if (attribute := names.get(definition, definition)) not in found.values:
            found.values[attribute] = _text(value, names, found)
    for attribute, name in (("LONG-NAME", "Name"), ("DESC", "Description")):
        if element.get(attribute):
            found.values.setdefault(name, element.get(attribute))
    return found


def _text(value: Any, names: dict[str, str], owner: _Object) -> str:
    # A tool that cannot hold the formatting, strike-through included, keeps the original beside.
    original = value.find("THE-ORIGINAL-VALUE")
    simplified = value.get("IS-SIMPLIFIED") in ("true", "1") and original is not None
    if (rich := original if simplified else value.find("THE-VALUE")) is not None:
        blocks = markup.from_element(rich, owner.place)
        owner.figures += [block for block in blocks if isinstance(block, Skipped)]
        return markup.as_plain(as_lines(blocks), owner.place).strip()
    if chosen := [(e.text or "").strip() for e in value.iterfind("VALUES/ENUM-VALUE-REF")]:
        return ", ".join(names.get(choice, choice) for choice in chosen)
    return markup.as_plain(value.get("THE-VALUE", ""), owner.place).strip()


def _choose_attributes(
    objects: Sequence[_Object], name: str, options: ReadOptions
) -> Iterator[Block]:
    """Each type of object has its own attributes, which are chosen from as a table's columns."""
    by_type = defaultdict(list)
    for found in objects:
        by_type[found.type].append(found)
    known = dict.fromkeys(attribute for found in objects for attribute in found.values)
    for kind, alike in by_type.items():
        own = options.within(kind)
        for given in filter(None, (own.id_column, own.text_column)):
            if plain(given) not in map(plain, known):
                cause = f"Its attributes are {', '.join(known)}."
                raise InputError(f'{name} has no attribute "{given}"', cause, "Give one of them.")
        try:
            yield from _identify(alike, Place(name), own)
        except columns.DoubtError as doubt:
            yield from listings.passed_over(doubt, Place(name), kind, "a type of object")
            for found in alike:
                found.in_doubt = True


def _identify(alike: Sequence[_Object], place: Place, options: ReadOptions) -> Iterator[Note]:
    ids, text = _attributes(alike, place, options)
    for found in alike:
        own = found.identifier if is_tag(found.identifier) else ""
        machine_made = re.search(r"(?i)[0-9a-f]{8}", own)
        found.id = tidy(found.values.pop(ids, "")) or (None if machine_made else own or None)
        found.text = found.values.pop(text, "")
    if any(found.text for found in alike):
        yield Note(f'{place}: IDs from "{ids or "IDENTIFIER"}", text from "{text}"')


def _attributes(alike: Sequence[_Object], place: Place, options: ReadOptions) -> tuple[str, str]:
    header = list(dict.fromkeys(name for found in alike for name, v in found.values.items() if v))
    rows = [Row(tuple(found.values.get(name, "") for name in header), place) for found in alike]
    table = [c for c in columns.columns_of(header, rows) if not named(c.header, "labels.heading")]
    text = next((column for column in table if column.header == "ReqIF.Text"), None)
    if options.text_column:
        text = columns.column_named(options.text_column, table)
    elif text is None and (texts := columns.text_columns(table)):
        text = columns.only(texts, place, "text", "--text-column")
    ids = None
    if options.id_column:
        ids = columns.column_named(options.id_column, table)
    elif codes := columns.id_columns(table, text):
        ids = columns.only(codes, place, "IDs", "--id-column")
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
    if found.in_doubt:
        return
    if reason := withdrawal(found.values.items(), found.text):
        said = f"{found.id or ''} {found.text or chapter or title}"
        yield Skipped(found.place, tidy(said), reason)
    elif any(mentions(kind, "values.heading") for kind in kinds) and len(found.text) < 200:
        yield Heading(chapter or title or tidy(found.text), level, found.place)
    elif not found.text and (chapter or (title and has_children)):
        yield Heading(chapter or title, level, found.place)
    elif not found.text:
        yield Skipped(found.place, f"{found.id or ''} {title}".strip(), "an object with no text")
    else:
        attributes = tuple((name, tidy(value)) for name, value in found.values.items() if value)
        place = replace(found.place, identifier=found.identifier or None)
        record = Record(found.id, found.text, place, attributes, found.links)
        informative = any(named(kind, "values.information") for kind in kinds)
        yield replace(record, informative=informative)
    yield from found.figures
