"""The elements of a page become blocks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from reqloom.model import Place
from reqloom.readers.blocks import BULLET, Block, Note
from reqloom.readers.formats import text as plain_text
from reqloom.readers.formats.containers import local_name
from reqloom.readers.formats.typeset.contents import LINK
from reqloom.readers.formats.typeset.equations import linear
from reqloom.readers.formats.typeset.fields import check_box
from reqloom.readers.formats.typeset.numerals import number, numeral
from reqloom.readers.formats.typeset.paragraph import (
    PLAIN,
    UNFILLED,
    Item,
    Look,
    Runs,
    Setting,
    as_label,
    unboxed,
)
from reqloom.readers.formats.typeset.tables import Cell, table
from reqloom.readers.formats.webpage import office
from reqloom.readers.formats.webpage.css import FORMS, Counters, Sheet, Style, look_of, points
from reqloom.readers.formats.webpage.tags import parse

_BLOCK = re.compile(
    r"p|div|h[1-6]|blockquote|pre|d[ltd]|hr|section|article|main|aside|header|footer|address|center"
    r"|figure|figcaption|caption|details|summary|form|fieldset|legend|[ou]l|li|menu|dir|table|body"
)
_UNSEEN = {"script", "style", "head", "nav", "template", "noscript", "noframes", "button", "rt"}
_INDENTED = {"ul", "ol", "menu", "dir", "blockquote", "dd"}
_INDENT = 30
_SPACE = re.compile(r"[ \t\r\n\f]+")


@dataclass
class _List:
    form: str
    """As for `numeral`, or BULLET."""
    count: int = 0
    step: int = 1


@dataclass(frozen=True, slots=True)
class _Context:
    """What an element takes over from those around it."""

    look: Look = PLAIN
    setting: Setting = Setting()  # noqa: RUF009  it is frozen
    depth: int = 0
    listing: _List | None = None
    linked: bool = False
    keeps_lines: bool = False


def blocks_of(root: Any, place: Place) -> Iterator[Block]:
    return unboxed(_Flow(place, Sheet(root), Counters()).read(root, _Context()))


class _Flow:
    """The paragraphs of the page, of a cell or of a note."""

    def __init__(self, place: Place, sheet: Sheet, counters: Counters) -> None:
        self.place, self.sheet, self.counters = place, sheet, counters
        self.items: list[Item] = []
        self.runs = Runs(place)
        self.label = ""
        self.has_link = self.has_other_words = self.picture_is_read = False

    def read(self, parent: Any, context: _Context) -> list[Item]:
        self._children(parent, context)
        self._end_paragraph(context)
        return self.items

    def _apart(self, parent: Any, context: _Context) -> list[Item]:
        inner = _Context(context.look, Setting(in_contents=context.setting.in_contents))
        flow = _Flow(self.place, self.sheet, self.counters)
        return flow.read(parent, replace(inner, depth=context.depth + 1))

    def _children(self, parent: Any, context: _Context) -> None:
        self._text(parent.text, context)
        for child in parent:
            if isinstance(child.tag, str):
                self._element(child, context)
            elif hidden := office.kept_for_word(child.text or ""):
                self._for_word(parse(hidden, self.place.file), context)
            self._text(child.tail, context)
        self.counters.leave(context.depth)

    def _text(self, text: str | None, context: _Context) -> None:
        if text:
            self.runs.add(text if context.keeps_lines else _SPACE.sub(" ", text), context.look)
            if any(map(str.isalpha, text)):
                self.has_link |= context.linked
                self.has_other_words |= not context.linked

    def _element(self, element: Any, outer: _Context) -> None:
        name, style = local_name(element).lower(), self.sheet.of(element)
        if name in _UNSEEN or office.is_furniture(element, style):
            return
        context = self._entered(name, element, style, outer)
        if self._whole(name, element, context):
            return
        display = style.get("display", "block" if _BLOCK.fullmatch(name) else "inline")
        is_block = not display.startswith(("inline", "none")) and bool(_BLOCK.fullmatch(name))
        if is_block:
            self._end_paragraph(outer)
        self._number(name, element, style, context)
        if name == "table":
            self._table(element, context)
        elif name == "pre" and not (context.look.hidden or context.look.struck):
            self.items += plain_text.blocks("".join(element.itertext()), self.place.file, None)
        else:
            self._children(element, context)
        if is_block:
            self._end_paragraph(context)
            self.label = "" if name == "li" else self.label
        elif office.ends_label(element, style) and len(self.runs.text.split()) in (1, 2):
            self.label, self.runs = as_label(self.runs.text), Runs(self.place)
        elif display != "inline" or name in ("td", "th"):
            self.runs.add(" ")

    def _entered(self, name: str, element: Any, style: Style, outer: _Context) -> _Context:
        setting, listing = outer.setting, outer.listing
        if _BLOCK.fullmatch(name):
            own = points(style.get("margin-left")) + points(style.get("text-indent"))
            level = name[1] if re.fullmatch("h[1-6]", name) else style.get("mso-outline-level")
            setting = Setting(
                style=office.style_name(element) if name in ("p", "li") else setting.style,
                indent=setting.indent + own + _INDENT * (name in _INDENTED),
                level=number(level) or setting.level,
                in_contents=setting.in_contents or (name != "body" and office.is_contents(element)),
            )
        if name in ("ol", "ul"):
            listing = _list(name, element, style)
        return _Context(
            look_of(name, element, style, outer.look),
            setting,
            outer.depth + 1,
            listing,
            outer.linked or (name == "a" and element.get("href", "").startswith("#")),
            outer.keeps_lines or style.get("white-space", "").startswith("pre"),
        )

    def _number(self, name: str, element: Any, style: Style, context: _Context) -> None:
        if context.look.hidden:
            return
        if name == "li" and (listing := context.listing or _List(BULLET)):
            listing.count = number(element.get("value"), listing.count + listing.step)
            counted = listing.form not in (BULLET, "")
            self.label = f"{numeral(listing.count, listing.form)}." if counted else listing.form
        before = self.sheet.before(element)
        self.counters.count(style, context.depth)
        self.counters.count(before, context.depth)
        if "content" in before and (text := self.counters.text(before["content"], element)):
            if _BLOCK.fullmatch(name) and "counter" in before["content"]:
                self.label = as_label(text)
            else:
                self.runs.add(text, context.look)

    def _whole(self, name: str, element: Any, context: _Context) -> bool:
        """Read an element whose children are not running text. False for any other."""
        look = context.look
        if name == "br":
            self.runs.add("\n", look)
        elif name == "object" and element.get("type") == "box":
            self.runs.box(self._apart(element, context))
        elif name in ("img", "object", "svg", "embed"):
            self._picture(name, element, look)
        elif name in ("math", "omath"):
            self.runs.equation(linear(element), look, "".join(element.itertext()))
        elif name in ("input", "select"):
            self.runs.add(_entered_value(element), look)
        elif name in ("iframe", "frame"):
            self.items.append(_not_fetched(self.place, element.get("src", "")))
        elif office.is_prompt(element):
            self.runs.skip("".join(element.itertext()), UNFILLED)
        elif kind := office.note_kind(element):
            self.runs.note(self._apart(element, context), kind)
        else:
            return False
        return True

    def _picture(self, name: str, element: Any, look: Look) -> None:
        if not (self.picture_is_read or look.hidden):
            title = element.get("alt") or element.get("data") or element.get("src", "")
            fallback = " ".join(element.itertext()).strip() if name == "object" else ""
            floats = element.get("align") in ("left", "right")
            self.runs.figure(title[:80], inline=not (fallback or floats))
            self.runs.add(fallback, look)
        self.picture_is_read = False

    def _for_word(self, root: Any, context: _Context) -> None:
        for element in root.iter():
            if element.tag == "m:omath":
                self.runs.equation(linear(element), context.look)
                self.picture_is_read = True
            elif element.tag == "v:textbox":
                self.runs.box(self._apart(element, context))

    def _table(self, element: Any, context: _Context) -> None:
        for caption in element:
            if local_name(caption).lower() == "caption":
                self.items += self._apart(caption, context)
        self.items += table(list(self._rows(element, context)), self.place)

    def _rows(self, parent: Any, outer: _Context) -> Iterator[list[Cell]]:
        for child, name, context in self._parts(parent, outer):
            if name in ("thead", "tbody", "tfoot"):
                yield from self._rows(child, context)
            elif name == "tr":
                yield [self._cell(cell, inner) for cell, _, inner in self._parts(child, context)]

    def _parts(self, parent: Any, outer: _Context) -> Iterator[tuple[Any, str, _Context]]:
        for child in parent:
            name = local_name(child).lower()
            if name in ("thead", "tbody", "tfoot", "tr", "td", "th"):
                style = self.sheet.of(child)
                # In a cell, vertical-align says nothing of superscripts.
                style.pop("vertical-align", None)
                self.counters.count(style, outer.depth)
                yield child, name, replace(outer, look=look_of(name, child, style, outer.look))

    def _cell(self, cell: Any, context: _Context) -> Cell:
        flow = _Flow(self.place, self.sheet, self.counters)
        before = self.sheet.before(cell)
        self.counters.count(before, context.depth)
        flow.runs.add(self.counters.text(before.get("content", ""), cell))
        items = flow.read(cell, _Context(context.look, depth=context.depth + 1))
        return Cell(items, number(cell.get("colspan"), 1), number(cell.get("rowspan"), 1))

    def _end_paragraph(self, context: _Context) -> None:
        runs, setting = self.runs, replace(context.setting, label=self.label)
        if self.has_link and not self.has_other_words and not setting.level:
            setting = replace(setting, style=LINK)
        if any(text.strip() for text, _ in runs.pieces) or (self.label and "\xa0" in runs.text):
            self.items += runs.items(setting)
            self.label = ""
        else:
            self.items += runs.aside  # and the label waits for the item's first paragraph
        self.runs, self.has_link, self.has_other_words = Runs(self.place), False, False


def _list(name: str, element: Any, style: Style) -> _List:
    kinds = f"{style.get('list-style-type', '')} {style.get('list-style', '')}".split()
    typed = element.get("type") if element.get("type") in ("a", "A", "i", "I") else "1"
    form = next((FORMS[kind] for kind in kinds if kind in FORMS), typed if name == "ol" else BULLET)
    step = -1 if "reversed" in element.attrib else 1
    start = number(element.get("start"), len(element) if step < 0 else 1)
    return _List(BULLET if "none" in kinds else form, start - step, step)


def _entered_value(control: Any) -> str:
    if options := list(control.iter("option")):
        shown = next((option for option in options if "selected" in option.attrib), options[0])
        return "".join(shown.itertext()).strip()
    kind = control.get("type", "text").lower()
    if kind in ("checkbox", "radio"):
        return check_box("checked" in control.attrib)
    return str(control.get("value", "")) if kind in ("text", "number") else ""


def _not_fetched(place: Place, address: str) -> Note:
    text = f"{place.file} shows another page ({address[:80]}), which is not read. Name that too."
    return Note(text, warning=True)
