"""OpenDocument text. Headers, footers, comments and tracked deletions lie outside the body."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from reqloom.model import Place
from reqloom.readers.blocks import Block
from reqloom.readers.formats.containers import Archive, damaged, local_name, parse_xml, protected
from reqloom.readers.formats.odt import lists
from reqloom.readers.formats.odt.lists import Counts
from reqloom.readers.formats.odt.runs import Inline, is_drawing
from reqloom.readers.formats.odt.styles import Styles, attributes
from reqloom.readers.formats.typeset.numerals import number
from reqloom.readers.formats.typeset.paragraph import Item, Look, Runs, Setting, unboxed
from reqloom.readers.formats.typeset.tables import MOST_COLUMNS, Cell, table

_INDEXES = {"table-of-content", "illustration-index", "table-index", "alphabetical-index"}
_WRAPPERS = {"section", "index-body", "index-title", "note-body", "user-index", "bibliography"}
_ROW_GROUPS = {"table-header-rows", "table-rows", "table-row-group"}


def read(data: bytes, name: str) -> Iterator[Block]:
    archive = Archive(data, name)

    @cache
    def part(member: str) -> Any:
        return parse_xml(archive.read(member), name) if member in archive.members else None

    manifest = part("META-INF/manifest.xml")
    if manifest is not None and manifest.find(".//{*}encryption-data") is not None:
        raise protected(name)
    content, common = part("content.xml"), part("styles.xml")
    if content is None or (text := content.find("{*}body/{*}text")) is None:
        raise damaged(name, "It has no text part.")
    named = (
        []
        if common is None
        else [*common.iterfind("{*}font-face-decls"), *common.iterfind("{*}styles")]
    )
    styles = Styles(*named, *(group for group in content if local_name(group) != "body"))
    return unboxed(_Body(Place(name), styles, part).items(text))


@dataclass(frozen=True, slots=True)
class _Context:
    hidden: bool = False
    in_contents: bool = False
    counts: Counts | None = None
    """Of the list that it lies in."""
    style: str = ""
    depth: int = 0


_TOP = _Context()


class _Body:
    def __init__(self, place: Place, styles: Styles, part: Any) -> None:
        self.place, self.styles = place, styles
        self.inline = Inline(styles, self.items, part)
        self.outline = Counts()
        self.by_id: dict[str, Counts] = {}
        self.by_style: dict[str, Counts] = {}

    def items(self, parent: Any, context: _Context = _TOP) -> Iterator[Item]:
        for child in parent:
            name = local_name(child)
            if name in ("p", "h"):
                yield from self._paragraph(child, context)
            elif name == "list":
                yield from self._list(child, context)
            elif name == "numbered-paragraph":
                yield from self._item(child, self._numbered(attributes(child), context))
            elif name == "table":
                yield from table(self._rows(child, _Context(context.hidden)), self.place)
            elif name in _WRAPPERS or name in _INDEXES:
                hidden = context.hidden or attributes(child).get("display") == "none"
                listed = context.in_contents or name in _INDEXES
                yield from self.items(child, replace(context, hidden=hidden, in_contents=listed))
            elif is_drawing(child) and name != "enhanced-geometry":
                self.inline.apart(child, runs := Runs(self.place))
                yield from runs.aside

    def _list(self, element: Any, outer: _Context) -> Iterator[Item]:
        own = attributes(element)
        style, counts = own.get("style-name", outer.style), outer.counts
        if counts is None:
            resumed = self.by_style.get(style) if own.get("continue-numbering") == "true" else None
            counts = self.by_id.get(own.get("continue-list", "")) or resumed or Counts()
            self.by_id[own.get("id", "unnamed")] = self.by_style[style] = counts
        context = replace(outer, counts=counts, style=style, depth=outer.depth + 1)
        for item in element:
            yield from self._item(item, context)

    def _numbered(self, own: dict[str, str], outer: _Context) -> _Context:
        counts = self.by_id.setdefault(own.get("list-id", "unnamed"), Counts())
        depth = min(number(own.get("level"), 1), 10)
        return replace(outer, counts=counts, style=own.get("style-name", ""), depth=depth)

    def _item(self, item: Any, context: _Context) -> Iterator[Item]:
        """Only the paragraph that opens an item is numbered."""
        parts = [part for part in item if local_name(part) not in ("soft-page-break", "number")]
        if parts and local_name(item) != "list-header" and local_name(parts[0]) in ("p", "h"):
            yield from self._paragraph(parts.pop(0), context, attributes(item))
        yield from self.items(parts, context)

    def _paragraph(
        self, element: Any, context: _Context, item: dict[str, str] | None = None
    ) -> Iterator[Item]:
        own = attributes(element)
        name = own.get("style-name", "")
        settings = self.styles.of("paragraph", name)
        level = min(number(own.get("outline-level"), 1), 10) if local_name(element) == "h" else None
        label, indent = "", self.styles.indent(name, 0)
        if context.counts is not None:
            style = self.styles.listing(settings.get("list-style-name") or context.style)
            indent = lists.indent(style, context.depth) + (item is None)
            if item is not None:
                label = context.counts.advance(style, context.depth, item.get("start-value"))
        elif (
            level and own.get("is-list-header") != "true" and settings.get("list-style-name") != ""
        ):
            start = own.get("start-value") if own.get("restart-numbering") == "true" else None
            label = self.outline.advance(self.styles.listing(None), level, start)
        runs, look = Runs(self.place), self.styles.look("paragraph", name, Look())
        flags = (attributes(f).get("is-hidden") for f in element.iterfind("{*}hidden-paragraph"))
        hidden = look.hidden or context.hidden or "true" in flags
        self.inline.collect(element, runs, replace(look, hidden=hidden))
        setting = Setting(settings["shown-as"], label.strip(), indent, level, context.in_contents)
        yield from runs.items(setting)

    def _rows(self, parent: Any, context: _Context) -> Iterator[list[Cell]]:
        for row in parent:
            if local_name(row) in _ROW_GROUPS:
                yield from self._rows(row, context)
            elif local_name(row) == "table-row":
                yield list(self._cells(row, context))

    def _cells(self, row: Any, context: _Context) -> Iterator[Cell]:
        for cell in row.iterfind("{*}table-cell"):
            own = attributes(cell)
            spans = (number(own.get(f"number-{way}-spanned"), 1) for way in ("columns", "rows"))
            found = Cell(list(self.items(cell, context)), next(spans), next(spans))
            yield from [found] * min(number(own.get("number-columns-repeated"), 1), MOST_COLUMNS)
