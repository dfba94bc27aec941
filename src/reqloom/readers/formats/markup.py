"""HTML, as found in Markdown, in ReqIF and in the cells of some exports."""

import re
from collections.abc import Iterator
from typing import Any

from lxml import etree, html

from reqloom.model import Place, Skipped
from reqloom.readers.blocks import BULLET, FIGURE, Block, Heading, Paragraph, Row, Table, as_lines
from reqloom.readers.english import tidy
from reqloom.readers.formats.signs import subscript, superscript
from reqloom.readers.lines import paragraphs, typed_lines

_BREAKS = {"p", "div", "br", "blockquote", "pre", "dt", "dd", "hr", "section", "caption", "li"}
_UNSEEN = {"script", "style", "head", "del", "s", "strike", "nav"}
_HEADING = re.compile(r"h[1-6]")
_RICH = re.compile(r"</(?:p|div|li|span|b|i|strong|em|table|su[bp])>|<br ?/?>", re.IGNORECASE)


def as_plain(text: str, place: Place) -> str:
    """Polarion, Jama and Azure DevOps export rich text as HTML."""
    return as_lines(from_text(text, place)) if _RICH.search(text) else text


def from_text(text: str, place: Place) -> list[Block]:
    return from_element(html.fragment_fromstring(tidy(text), create_parent="div"), place)


def from_element(element: Any, place: Place) -> list[Block]:
    page = _Page(place)
    page.children(element)
    page.end_paragraph()
    return page.blocks


def _name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2].lower()


class _Page:
    def __init__(self, place: Place) -> None:
        self.place = place
        self.blocks: list[Block] = []
        self.text = self.marker = ""
        self.depth = 0

    def children(self, element: Any) -> None:
        self.text += element.text or ""
        for child in element:
            if isinstance(child.tag, str):
                self.element(child)
            self.text += child.tail or ""

    def element(self, element: Any) -> None:
        name = _name(element)
        if name in _UNSEEN or "line-through" in element.get("style", ""):
            return
        if name in ("sup", "sub"):
            self.text += (superscript if name == "sup" else subscript)("".join(element.itertext()))
        elif name in ("img", "object"):
            source = element.get("alt") or element.get("data") or element.get("src", "")
            self.blocks.append(Skipped(self.place, source[:80], FIGURE))
            self.text += " ".join(element.itertext())
        elif name in _BREAKS or name in ("ul", "ol", "table") or _HEADING.fullmatch(name):
            self.end_paragraph()
            self.block(name, element)
            self.end_paragraph()
        else:
            self.children(element)

    def block(self, name: str, element: Any) -> None:
        if name == "table":
            self.blocks.append(Table(tuple(self.rows(element)), self.place))
        elif _HEADING.fullmatch(name):
            self.blocks.append(Heading(tidy("".join(element.itertext())), int(name[1]), self.place))
        elif name in ("ul", "ol"):
            self.depth += 1
            for number, item in enumerate(element.iterchildren(etree.Element), 1):
                self.marker = f"{number}." if name == "ol" else BULLET
                self.element(item)
            self.depth, self.marker = self.depth - 1, ""
        else:
            self.children(element)

    def rows(self, parent: Any) -> Iterator[Row]:
        for child in parent.iterchildren(etree.Element):
            if _name(child) != "tr":
                yield from self.rows(child)
                continue
            cells: list[str] = []
            for cell in child.iterchildren(etree.Element):
                span = cell.get("colspan", "")
                cells.append(as_lines(from_element(cell, self.place)))
                cells += [""] * (min(int(span), 100) - 1 if span.isdecimal() else 0)
            yield Row(tuple(cells), self.place)

    def end_paragraph(self) -> None:
        text, self.text = tidy(self.text), ""
        if text and self.depth:
            self.blocks.append(Paragraph(text, self.place, self.marker, self.depth))
            self.marker = ""
        elif text:
            self.blocks.extend(paragraphs(typed_lines(text, self.place)))
