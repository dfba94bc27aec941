"""A Word document being written. All words from a specification get into it through here."""

import io
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import docx
from docx.enum.section import WD_ORIENT
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml.ns import qn
from docx.shared import Emu, Mm
from docx.table import _Cell
from docx.text.paragraph import Paragraph

from reqloom.export.archive import TIME, undated
from reqloom.export.word.styles import TABLE, set_styles, xml
from reqloom.export.wording import legible
from reqloom.views.tables import Column

_SHORT, _LONG, _MARGIN = 210, 297, 20
"""A4, in millimetres."""
_BESIDE_PICTURE = 42
"""The height that a picture leaves for a heading and its caption."""
_PIXEL = 0.225
"""The largest that a picture's pixel is printed, in millimetres: its names are then 8 points."""
_LEGIBLE = 0.14
_LONGEST_PROPERTY = 255
_COMPATIBLE = (
    'w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"'
)


@dataclass(frozen=True, slots=True)
class Indented:
    text: str
    depth: int


@dataclass(frozen=True, slots=True)
class Annotated:
    """A text, and under it some named values."""

    text: str
    notes: tuple[tuple[str, str], ...]


Cell = str | Indented | Annotated


@dataclass(frozen=True, slots=True)
class Picture:
    png: bytes
    width: float
    height: float
    """Both are in the pixels of a screen."""

    def pixel(self, landscape: bool) -> float:
        """The size in millimetres at which it fits on a page."""
        across, down = (_LONG, _SHORT) if landscape else (_SHORT, _LONG)
        room = (across - 2 * _MARGIN, down - 2 * _MARGIN - _BESIDE_PICTURE)
        return min(_PIXEL, room[0] / self.width, room[1] / self.height)

    @property
    def is_wide(self) -> bool:
        """Whether it is too small on an upright page, and much larger on one that is turned."""
        return self.pixel(False) < min(_LEGIBLE, self.pixel(True) / 1.2)


class Paper:
    def __init__(self, title: str, subtitle: str, marking: str) -> None:
        self.document = document = docx.Document()
        self.landscape = False
        self._numbers: Counter[str] = Counter()
        self._headings: list[tuple[int, str, str]] = []
        self._contents: Paragraph | None = None
        set_styles(document)
        # python-docx looks a style up anew for each paragraph, which takes most of its time.
        self._styles = {style.name: style.style_id for style in document.styles}
        section = document.sections[0]
        section.page_width, section.page_height = Mm(_SHORT), Mm(_LONG)
        section.left_margin = section.right_margin = Mm(_MARGIN)
        section.top_margin = section.bottom_margin = Mm(_MARGIN)
        section.header_distance = section.footer_distance = Mm(9)
        section.header.paragraphs[0].add_run(legible(marking))
        footer = section.footer.paragraphs[0]
        footer.add_run(legible(" · ".join(filter(None, (marking, title, "Page ")))))
        _field(footer, "PAGE", "1")
        self._describe(title, subtitle)
        self.text(title, "Title")
        self.text(subtitle, "Subtitle")

    def _describe(self, title: str, subtitle: str) -> None:
        about = self.document.core_properties
        about.title, about.subject = legible(title)[:_LONGEST_PROPERTY], subtitle
        about.author = about.last_modified_by = "Reqloom"
        about.comments, about.created, about.modified = "", TIME, TIME
        compatibility = self.document.settings.element.find(qn("w:compat"))
        compatibility[:] = [xml("compatSetting", _COMPATIBLE)]
        # Only Word knows on which page each heading falls.
        compatibility.addprevious(xml("updateFields", 'w:val="true"'))

    def text(self, text: str, style: str = "Normal") -> Paragraph:
        return self._fill(self.document.add_paragraph(), text, style)

    def _fill(self, paragraph: Paragraph, text: str, style: str) -> Paragraph:
        paragraph._p.style = self._styles[style]
        paragraph.add_run(legible(text))
        return paragraph

    def contents(self) -> None:
        """The table of contents goes here, once all headings are known."""
        self.text("Contents", "TOC Heading")
        self._contents = self.document.add_paragraph()
        self.document.add_section()

    def heading(self, text: str, level: int = 1) -> None:
        self._numbers[f"level {level}"] += 1
        self._numbers[f"level {level + 1}"] = 0
        number = ".".join(str(self._numbers[f"level {n + 1}"]) for n in range(level))
        self._headings.append((level, number, text))
        heading, id = self.text(text, f"Heading {level}")._p, len(self._headings)
        heading.insert(1, xml("bookmarkStart", f'w:id="{id}" w:name="_Ref{id}"'))
        heading.append(xml("bookmarkEnd", f'w:id="{id}"'))

    def turn(self, landscape: bool) -> None:
        """Go on on a page that lies this way."""
        if landscape != self.landscape:
            section, self.landscape = self.document.add_section(), landscape
            section.orientation = WD_ORIENT.LANDSCAPE if landscape else WD_ORIENT.PORTRAIT
            section.page_width, section.page_height = section.page_height, section.page_width

    def figure(self, picture: Picture, caption: str, source: str) -> None:
        self.turn(picture.is_wide)
        width = Mm(picture.width * picture.pixel(self.landscape))
        shape = self.text("", "Figure").runs[0].add_picture(io.BytesIO(picture.png), width)
        shape._inline.docPr.set("descr", legible(caption))
        line = self._caption("Figure", caption)
        line.alignment, line.paragraph_format.keep_with_next = WD_ALIGN_PARAGRAPH.CENTER, True
        self.text(source, "Figure Source")

    def table(
        self, caption: str, columns: Sequence[Column], rows: Iterable[Sequence[Cell]]
    ) -> None:
        self._caption("Table", caption).paragraph_format.keep_with_next = True
        table = self.document.add_table(0, len(columns), TABLE)
        table.autofit = False
        across = Mm((_LONG if self.landscape else _SHORT) - 2 * _MARGIN)
        for own, column in zip(table.columns, columns, strict=True):
            own.width = Emu(across * column.width // sum(each.width for each in columns))
        header = table.add_row()
        header._tr.get_or_add_trPr().append(xml("tblHeader"))
        for cell, column in zip(header.cells, columns, strict=True):
            self._fill(cell.paragraphs[0], column.title, "Table Heading")
        for values in rows:
            row = table.add_row()
            row._tr.get_or_add_trPr().append(xml("cantSplit"))
            for cell, value in zip(row.cells, values, strict=True):
                self._cell(cell, value)
        self.text("", "Table Text")

    def _cell(self, cell: _Cell, value: Cell) -> None:
        text = value if isinstance(value, str) else value.text
        paragraph = self._fill(cell.paragraphs[0], text, "Table Text")
        if isinstance(value, Indented):
            paragraph.paragraph_format.left_indent = Mm(3 * min(value.depth, 8))
        for n, (name, words) in enumerate(value.notes if isinstance(value, Annotated) else ()):
            note = self._fill(
                cell.add_paragraph() if n or text else paragraph, f"{name}: ", "Table Text"
            )
            note.runs[-1].italic = True
            note.add_run(legible(words))

    def _caption(self, label: str, text: str) -> Paragraph:
        self._numbers[label] += 1
        caption = self.text(f"{label} ", "Caption")
        _field(caption, f"SEQ {label} \\* ARABIC", str(self._numbers[label]))
        caption.add_run(legible(f". {text}"))
        return caption

    def content(self) -> bytes:
        if self._contents:
            self._list_headings(self._contents)
        saved = io.BytesIO()
        self.document.save(saved)
        return undated(saved)

    def _list_headings(self, end: Paragraph) -> None:
        """Each refers to its heading's page. Inside a TOC field, LibreOffice would show none."""
        for id, (level, number, text) in enumerate(self._headings, 1):
            entry = self._fill(end.insert_paragraph_before(), f"{number}\t{text}\t", f"toc {level}")
            _field(entry, f"PAGEREF _Ref{id} \\h", "")


def _field(paragraph: Paragraph, instruction: str, shown: str) -> None:
    _mark(paragraph, "begin")
    paragraph.add_run()._r.append(xml("instrText", 'xml:space="preserve"', f" {instruction} "))
    _mark(paragraph, "separate")
    paragraph.add_run(shown)
    _mark(paragraph, "end")


def _mark(paragraph: Paragraph, kind: str) -> None:
    paragraph.add_run()._r.append(xml("fldChar", f'w:fldCharType="{kind}"'))
