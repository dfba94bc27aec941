"""Word documents. Headers, footers and comments are other parts of the file, and stay unread."""

from collections.abc import Iterator
from typing import Any

from reqloom.model import Place, Skipped
from reqloom.readers.blocks import Block, Note
from reqloom.readers.english import tidy
from reqloom.readers.formats import rtf, text, webpage
from reqloom.readers.formats.containers import Archive, damaged, is_web_page, local_name
from reqloom.readers.formats.typeset.fields import Fields
from reqloom.readers.formats.typeset.numerals import number
from reqloom.readers.formats.typeset.paragraph import UNFILLED, Item, Runs, Setting, unboxed
from reqloom.readers.formats.typeset.tables import MOST_COLUMNS, Cell, table
from reqloom.readers.formats.word.numbering import Numbering
from reqloom.readers.formats.word.package import Package
from reqloom.readers.formats.word.runs import Story, drop_unended_fields, is_prompt, letters
from reqloom.readers.formats.word.styles import Styles, W, first, left_indent, value

_WRAPPERS = {"sdt", "sdtContent", "customXml", "ins", "moveTo", "AlternateContent", "Choice"}
_MOST_FILES_DEEP = 8


def read(data: bytes, name: str) -> Iterator[Block]:
    return _Document(Archive(data, name), depth=0).blocks()


def _children(parent: Any, *names: str) -> Iterator[Any]:
    """Content controls and tracked insertions wrap paragraphs, rows and cells alike."""
    for child in parent:
        name = local_name(child)
        if name in names:
            yield child
        elif name in _WRAPPERS:
            yield from _children(child, *names)


class _Document:
    def __init__(self, archive: Archive, depth: int) -> None:
        self.package, self.depth, self.place = Package(archive), depth, Place(archive.name)
        self.styles = Styles(self.package.part("styles"))
        self.numbering = Numbering(self.package.part("numbering"), self.styles)
        self.fields = Fields(self.numbering.listed)
        parts = (self.package.part("footnotes"), self.package.part("endnotes"))
        self.notes = {
            (local_name(note), note.get(W + "id")): note
            for part in parts
            if part is not None
            for note in part
        }

    def blocks(self) -> Iterator[Block]:
        drop_unended_fields(self.package.body)
        return unboxed(self._story(self.package.body))

    def _story(self, parent: Any) -> Iterator[Item]:
        story = Story(self.styles, self.fields, self.notes, self._story)
        yield from self._items(parent, story)
        if story.unfinished:
            raise damaged(self.place.file, "A field in it has no end, and hides the text after it.")

    def _items(self, parent: Any, story: Story) -> Iterator[Item]:
        joined: list[Any] = []
        for child in _children(parent, "p", "tbl", "altChunk"):
            if local_name(child) == "tbl":
                yield from table(self._rows(child, story), self.place)
            elif local_name(child) == "altChunk":
                yield from self._inserted(child)
            elif _is_only_prompt(child):
                yield Skipped(self.place, tidy(letters(child)), UNFILLED)
            else:
                joined.append(child)
                if not _runs_on(child):
                    yield from self._paragraph(joined, story)
                    joined = []
        if any(map(letters, joined)):
            yield from self._paragraph(joined, story)

    def _paragraph(self, joined: list[Any], story: Story) -> Iterator[Item]:
        last = joined[-1]
        layers, style_id = self.styles.of_paragraph(last), value(last.find(W + "pPr"), "pStyle")
        outline = number(first(layers, "outlineLvl"), 9)
        level = outline + 1 if 0 <= outline < 9 else None
        label, list_indent = self.numbering.advance(layers, style_id)
        indents = [left_indent(layer.find(W + "ind")) for layer in layers[: 1 if label else None]]
        indent = next((indent for indent in indents if indent is not None), list_indent)
        runs, in_contents = Runs(self.place), story.in_contents
        for paragraph in joined:
            story.collect(paragraph, runs, style_id, level)
        in_contents = (in_contents or story.in_contents) and _ends_in_page_number(last)
        yield from runs.items(
            Setting(self.styles.name(style_id), label, indent, level, in_contents)
        )
        for link in last.iterfind(W + "subDoc"):
            yield _absent(self.place, self.package.take(link)[0])

    def _rows(self, element: Any, story: Story) -> Iterator[list[Cell]]:
        for row in _children(element, "tr"):
            settings = row.find(W + "trPr")
            if not value(settings, "del"):
                before = [Cell()] * min(number(value(settings, "gridBefore")), MOST_COLUMNS)
                yield before + [self._cell(cell, story) for cell in _children(row, "tc")]

    def _cell(self, cell: Any, story: Story) -> Cell:
        settings = cell.find(W + "tcPr")
        return Cell(
            list(self._items(cell, story)),
            columns=number(value(settings, "gridSpan"), 1),
            merged_up=value(settings, "vMerge") in ("true", "continue"),
        )

    def _inserted(self, chunk: Any) -> Iterator[Block]:
        """A whole file within this one, as report generators leave for Word to merge."""
        part, data = self.package.take(chunk)
        name = self.place.file
        if data is None or (data.startswith(b"PK") and self.depth >= _MOST_FILES_DEEP):
            yield _absent(self.place, part)
        elif data.startswith(b"PK"):
            yield from _Document(Archive(data, name, self.package.archive), self.depth + 1).blocks()
        elif data.lstrip().startswith(b"{\\rtf"):
            yield from rtf.read(data, name)
        elif part.lower().endswith(".xml") and not is_web_page(data):
            yield _absent(self.place, part)
        elif is_web_page(data) or (b"<" in data and not part.lower().endswith(".txt")):
            yield from webpage.read(data, name)
        else:
            yield from text.blocks(text.as_seen(data, name), name, first=None)


def _runs_on(paragraph: Any) -> bool:
    """Into the next one: its mark is deleted, or it is a large first letter."""
    mark, frame = (paragraph.find(f"{W}pPr/{W}{name}") for name in ("rPr", "framePr"))
    drop_cap = frame is not None and frame.get(W + "dropCap", "none") != "none"
    return drop_cap or bool(value(mark, "del") or value(mark, "moveFrom"))


def _is_only_prompt(paragraph: Any) -> bool:
    """The control may lie around the paragraph, or around its cell."""
    parent = paragraph.getparent()
    holder = parent.getparent() if parent.tag == W + "tc" else parent
    return holder.tag == W + "sdtContent" and is_prompt(holder.getparent())


def _ends_in_page_number(paragraph: Any) -> bool:
    """Or is a link. Authors also type ordinary paragraphs within a contents field."""
    linked = paragraph.find(W + "hyperlink") is not None and not letters(paragraph).endswith(".")
    return linked or letters(paragraph).rstrip()[-1:].isdigit()


def _absent(place: Place, part: str) -> Note:
    return Note(
        f"{place.file} includes another file ({part or 'unnamed'}) that is not read. "
        "Open it in Word and save it again, or name that file too.",
        warning=True,
    )
