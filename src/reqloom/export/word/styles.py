"""Word's own styles, set to look like a report. A company's template can replace them."""

from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT, WD_TAB_LEADER
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.oxml.xmlchemy import BaseOxmlElement
from docx.shared import Mm, Pt, RGBColor
from docx.styles.style import ParagraphStyle

INK, FAINT, RED = map(RGBColor.from_string, ("1F3552", "596579", "B42318"))
TABLE = "Report Table"
_OUTLINE = 90
"""The number of the list that numbers the headings. The template's lists have lower ones."""


def xml(tag: str, rest: str = "", content: str = "") -> BaseOxmlElement:
    """Markup that python-docx has no call for. It is never given a document's words."""
    node: BaseOxmlElement = parse_xml(f"<w:{tag} {nsdecls('w')} {rest}>{content}</w:{tag}>")
    return node


def set_styles(document: Document) -> None:
    _style(document, "Normal", 10, after=6)
    _style(document, "Title", 28, INK, before=60, after=10)
    _style(document, "Subtitle", 16, FAINT, after=14).font.italic = False
    _style(document, "Heading 1", 17, INK, before=22, after=8)
    _style(document, "Heading 2", 13, INK, before=16, after=6)
    _style(document, "TOC Heading", 15, INK, before=28, after=8)
    _style(document, "Caption", 9.5, INK, before=4, after=4)
    _style(document, "Header", 10, RED).font.bold = True
    _style(document, "Footer", 8.5, FAINT)
    _style(document, "Figure", 10.5, before=12).paragraph_format.keep_with_next = True
    _style(document, "Figure Source", 8.5, FAINT, after=12)
    _style(document, "Table Text", 8, before=2, after=2)
    heading = _style(document, "Table Heading", 8, INK, before=2, after=2)
    heading.font.bold = heading.paragraph_format.keep_with_next = True
    for name in ("Header", "Footer", "Figure", "Figure Source"):
        document.styles[name].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.CENTER
    for level in (1, 2):
        entry = _style(document, f"toc {level}", 10.5, before=4 * (level == 1), after=1)
        entry.paragraph_format.left_indent = Mm(8 * (level - 1))
        entry.paragraph_format.tab_stops.add_tab_stop(Mm(10 * level - 2))
        entry.paragraph_format.tab_stops.add_tab_stop(
            Mm(170), WD_TAB_ALIGNMENT.RIGHT, WD_TAB_LEADER.DOTS
        )
    _number_headings(document)
    document.styles.element.append(_table_style())


def _style(
    document: Document,
    name: str,
    size: float,
    colour: RGBColor | None = None,
    before: float = 0,
    after: float = 0,
) -> ParagraphStyle:
    if name not in document.styles:
        added = document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH, name.startswith("toc"))
        added.base_style = document.styles["Normal"]
    style: ParagraphStyle = document.styles[name]
    # In place of the theme's fonts, which only Microsoft Office has.
    style.element.get_or_add_rPr()._remove_rFonts()
    style.font.name = "Arial"
    style.font.size, style.font.color.rgb = Pt(size), colour
    spacing = style.paragraph_format
    spacing.space_before, spacing.space_after, spacing.line_spacing = Pt(before), Pt(after), 1.05
    return style


def _number_headings(document: Document) -> None:
    levels = "".join(
        f'<w:lvl w:ilvl="{n}"><w:start w:val="1"/><w:numFmt w:val="decimal"/>'
        f'<w:pStyle w:val="Heading{n + 1}"/><w:lvlText w:val="{text}"/>'
        '<w:pPr><w:ind w:left="624" w:hanging="624"/></w:pPr></w:lvl>'
        for n, text in enumerate(("%1", "%1.%2"))
    )
    numbering = document.part.numbering_part.element
    lists = xml("abstractNum", f'w:abstractNumId="{_OUTLINE}"', levels)
    numbering.find(qn("w:num")).addprevious(lists)
    numbering.append(xml("num", f'w:numId="{_OUTLINE}"', f'<w:abstractNumId w:val="{_OUTLINE}"/>'))
    for name, level, list in (
        ("Heading 1", 0, _OUTLINE),
        ("Heading 2", 1, _OUTLINE),
        ("TOC Heading", 0, 0),
    ):
        numbered = document.styles[name].element.get_or_add_pPr().get_or_add_numPr()
        numbered.get_or_add_ilvl().val, numbered.get_or_add_numId().val = level, list


def _table_style() -> BaseOxmlElement:
    sides = ("top", "left", "bottom", "right", "insideH", "insideV")
    borders = "".join(f'<w:{side} w:val="single" w:sz="4" w:color="B8C2D1"/>' for side in sides)
    margins = "".join(f'<w:{side} w:w="70" w:type="dxa"/>' for side in ("left", "right"))
    return xml(
        "style",
        'w:type="table" w:customStyle="1" w:styleId="ReportTable"',
        f'<w:name w:val="{TABLE}"/><w:basedOn w:val="TableNormal"/>'
        f"<w:tblPr><w:tblBorders>{borders}</w:tblBorders><w:tblCellMar>{margins}</w:tblCellMar>"
        '</w:tblPr><w:tblStylePr w:type="firstRow"><w:tcPr>'
        '<w:shd w:val="clear" w:color="auto" w:fill="E8EDF5"/></w:tcPr></w:tblStylePr>',
    )
