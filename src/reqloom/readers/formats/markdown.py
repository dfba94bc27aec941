"""Markdown, with GitHub's tables and struck-out text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from markdown_it import MarkdownIt
from markdown_it.token import Token

from reqloom.model import Place, Skipped
from reqloom.readers.blocks import BULLET, FIGURE, Block, Heading, Paragraph, Row, Table
from reqloom.readers.english import is_title, tidy
from reqloom.readers.formats import markup
from reqloom.readers.formats.signs import subscript, superscript
from reqloom.readers.formats.text import decode
from reqloom.readers.lines import is_label, paragraphs, typed_lines
from reqloom.readers.markers import leading_tag

_FRONT_MATTER = re.compile(r"\A\s*---\n\w+:.*?\n(?:---|\.\.\.)\n", re.DOTALL)
_HTML = re.compile(
    r"<!--|</?(?:a|b|i|u|p|em|strong|span|div|font|code|kbd|mark|ins|img|ul|ol|table|h[1-6]"
    r"|details|summary|center|hr|br|li)(?:\s[^>]*)?/?>",
    re.IGNORECASE,
)
_STRUCK = {"<del>": 1, "<s>": 1, "</del>": -1, "</s>": -1, "s_open": 1, "s_close": -1}
_SHIFTED = {"<sup>": superscript, "<sub>": subscript}


def read(data: bytes, name: str) -> list[Block]:
    text = re.sub(r"\r\n?", "\n", decode(data, name))
    text = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text)
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    # An indented paragraph is far more often a requirement than a program.
    return list(_blocks(parser.disable("code").parse(text), name))


def _blocks(tokens: Sequence[Token], name: str) -> Iterator[Block]:
    depth, marker = 0, ""
    rows: list[Row] = []
    numbers: dict[int, Iterator[int]] = {}
    for at, token in enumerate(tokens):
        place = Place(name, line=token.map[0] + 1 if token.map else None)
        match token.type:
            case "heading_open":
                yield Heading(tidy(_text(tokens[at + 1])), int(token.tag[1]), place)
            case "ordered_list_open":
                numbers[depth] = count(int(token.attrs.get("start", 1)))
            case "list_item_open":
                # A reader sees 1, 2, 3 where the source says 1, 1, 1.
                marker = f"{next(numbers[depth])}{token.markup}" if token.info else BULLET
                depth += 1
            case "list_item_close":
                depth, marker = depth - 1, ""
            case "paragraph_open":
                yield from _paragraphs(tokens[at + 1], place, marker, depth)
                marker = ""
            case "tr_open":
                rows.append(Row((), place))
            case "th_open" | "td_open":
                rows[-1] = replace(rows[-1], cells=(*rows[-1].cells, _text(tokens[at + 1])))
            case "table_close":
                yield Table(tuple(rows), rows[0].place)
                rows = []
            case "fence":
                yield Skipped(place, tidy(token.content), "a code block")
            case "html_block" if _HTML.match(token.content.lstrip()):
                yield from markup.from_text(token.content, place)
            case "html_block":
                yield from paragraphs(typed_lines(token.content, place, place.line))


def _paragraphs(inline: Token, place: Place, marker: str, depth: int) -> Iterator[Block]:
    text = _text(inline)
    for child in inline.children or ():
        if child.type == "image":
            yield Skipped(place, child.content, FIGURE)
    tag = leading_tag(text)
    if "~~" in inline.content and not (tag.text if tag else text):
        yield Skipped(place, tidy(inline.content.replace("~~", "")), "struck out")
        return
    bold = re.fullmatch(r"(\*\*|__)[^*_\n]+\1", inline.content)
    if bold and not depth and is_title(text) and not is_label(text.partition(":")[0]):
        yield Heading(tidy(text), 7, place)
        return
    text = re.sub(r"^\[[ xX]\] ", "", text)
    for at, found in enumerate(paragraphs(typed_lines(text, place, place.line))):
        if at == 0 and marker and (marker != BULLET or not found.marker):
            found = Paragraph(f"{found.marker} {found.text}".strip(), found.place, marker)
        # What follows an item's first paragraph lies within the item.
        yield replace(found, indent=depth if at == 0 and marker else depth and depth + 0.5)


def _text(inline: Token) -> str:
    """The words without their markup. A placeholder such as <TBD> is no markup."""
    parts, struck, shift = [], 0, None
    for child in inline.children or ():
        tag = child.content.lower() if child.type == "html_inline" else ""
        if (tag or child.type) in _STRUCK:
            struck = max(0, struck + _STRUCK[tag or child.type])
        elif tag in _SHIFTED or tag in ("</sup>", "</sub>"):
            shift = _SHIFTED.get(tag)
        elif struck or child.type == "image":
            continue
        elif child.type in ("softbreak", "hardbreak") or tag.startswith(("<br", "</p>")):
            parts.append("\n")
        elif tag == "<li>":
            parts.append(f"\n{BULLET} ")
        elif not _HTML.match(tag):
            parts.append(shift(child.content) if shift else child.content)
    return "".join(parts).strip()
