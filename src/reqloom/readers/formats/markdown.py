"""Markdown, with GitHub's tables and struck-out text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from reqloom.model import Place, Skipped
from reqloom.readers import limits
from reqloom.readers.blocks import (
    BULLET,
    FIGURE,
    STRUCK,
    Block,
    Heading,
    Note,
    Paragraph,
    Row,
    Table,
)
from reqloom.readers.english import is_title, tidy
from reqloom.readers.formats.containers import too_deep
from reqloom.readers.formats.signs import subscript, superscript
from reqloom.readers.formats.text import as_seen, blocks
from reqloom.readers.formats.typeset.contents import LINK, without_contents
from reqloom.readers.formats.webpage.page import blocks_of
from reqloom.readers.formats.webpage.tags import Tags, parse
from reqloom.readers.lines import is_label, paragraphs, typed_lines
from reqloom.readers.markers import leading_tag

_FRONT_MATTER = re.compile(r"\A\s*---\n\w+:.*?\n(?:---|\.\.\.)\n", re.DOTALL)
_STRUCK = {"<del>": 1, "<s>": 1, "<strike>": 1, "s_open": 1, "s_close": -1}
_STRUCK |= {"</del>": -1, "</s>": -1, "</strike>": -1}
_STRIKE = re.compile(r"(?i)~~|</?(?:del|s|strike)>")
_SHIFTED = {"<sup>": superscript, "<sub>": subscript}
_OPERATOR = re.compile(
    r"(?<=[^\W_]|[)\]%°])(?:\*(?=[^\W_]|[(\[]|[-.]\d)|\*\*(?=-?\d))|(?<![^\s(])\*(?=\.\w)"
)
_WRAPPED_BEFORE_SIGN = re.compile(r"(?m)^( *[^>#\s].*[a-z,] *\n *)>(?==| ?[-+]?\d)")
_ENTRY = re.compile(r"[\d.\s*_]*\[(?:(?!\]\().)+\]\([^()\s]*#[^()]*\)[\s*_:–—-]*(.*)")
_NOTE = re.compile(r"\[\^[\w-]+\](:?)")
_IN_LINE = re.compile(r"(?i)</?(?:a|br|span|img)\b|<!--.*?-->[ \t]*[^<\s]")
_BAR = re.compile(r"(?<!\\)\|")
_DRAWN = re.compile(r"(?m)^\|.*\|\n[|+].*[|+]$")
"""A table with no rule under its header, which Markdown takes for a paragraph."""


def read(data: bytes, name: str) -> list[Block]:
    text = re.sub(r"\r\n?", "\n", as_seen(data, name))
    text = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text)
    # A line that is wrapped just before "> 5 bar" opens no quotation.
    text = _WRAPPED_BEFORE_SIGN.sub(r"\1\\>", text)
    tags = Tags(text)
    tokens = _parser(tags).parse(text)
    # Past its limit, the parser drops the rest of the file without a word.
    if any(token.level >= limits.NESTING - 1 for token in tokens):
        raise too_deep(name, "Its lists or quotations are")
    return [*without_contents(_blocks(tokens, name, tags)), *_overfull(tokens, text, name)]


def _operator(state: StateInline, silent: bool) -> bool:
    """The stars of 2*3*4 and *.log are no emphasis."""
    found = _OPERATOR.match(state.src, state.pos, state.posMax)
    closes_bold = found and found[0] == "**" and len(state.delimiters) % 4 == 2
    return _as_text(found[0], state, silent) if found and not closes_bold else False


def _as_text(text: str, state: StateInline, silent: bool) -> bool:
    state.pending += "" if silent else text
    state.pos += len(text)
    return True


def _parser(tags: Tags) -> MarkdownIt:
    def placeholder(state: StateInline, silent: bool) -> bool:
        return tags.opens_placeholder(state.src, state.pos) and _as_text("<", state, silent)

    def block(state: StateBlock, line: int, end: int, silent: bool) -> bool:
        """After a placeholder, an anchor or a break, the lines are still Markdown."""
        start = state.bMarks[line] + state.tShift[line]
        in_line = tags.opens_placeholder(state.src, start) or _IN_LINE.match(state.src, start)
        return not in_line and html_block(state, line, end, silent)

    parser = MarkdownIt("commonmark", {"maxNesting": limits.NESTING})
    parser.block.ruler.at("html_block", block, {"alt": ["paragraph", "reference", "blockquote"]})
    parser.inline.ruler.before("emphasis", "operator", _operator)
    parser.inline.ruler.before("html_inline", "placeholder", placeholder)
    # An indented paragraph is far more often a requirement than a program.
    return parser.enable(["table", "strikethrough"]).disable("code")


def _overfull(tokens: Sequence[Token], text: str, name: str) -> Iterator[Note]:
    """Markdown drops what a row has beyond the cells of its header."""
    lines, width = text.split("\n"), 0
    for before, token in pairwise(tokens):
        if token.type == "tr_open" and token.map:
            cells = _BAR.split(lines[token.map[0]].strip("> \t").removeprefix("|").rstrip("| "))
            if before.type == "thead_open":
                width = len(_BAR.split(lines[token.map[0] + 1].strip("> \t|")))
            elif len(cells) > width:
                yield Note(
                    f"{Place(name, line=token.map[0] + 1)}: it has more cells than the header, "
                    r"and its end is not read. Write a bar within a cell as \|.",
                    warning=True,
                )


def _blocks(tokens: Sequence[Token], name: str, tags: Tags) -> Iterator[Block]:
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
            case "paragraph_open" if _DRAWN.search(tokens[at + 1].content):
                yield from blocks(tokens[at + 1].content, name, place.line)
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
            case "html_block" if at == 0 or tokens[at - 1].type != "html_block":
                yield from _html(tokens, at, place, tags)


def _html(tokens: Sequence[Token], start: int, place: Place, tags: Tags) -> Iterator[Block]:
    """An empty line ends a block of HTML, even within its table."""
    end = start
    while end < len(tokens) and tokens[end].type == "html_block":
        end += 1
    text = "\n".join(token.content for token in tokens[start:end])
    return blocks_of(parse(text, place.file, tags), place)


def _paragraphs(inline: Token, place: Place, marker: str, depth: int) -> Iterator[Block]:
    text = _text(inline)
    for child in inline.children or ():
        if child.type == "image":
            yield Skipped(place, child.content, FIGURE)
    if (note := _NOTE.match(inline.content)) and note[1]:
        yield Skipped(place, tidy(text), "a footnote")
        return
    if all(map(_is_entry, inline.content.split("\n"))):
        lines = text.split("\n")
        yield from (Paragraph(tidy(line), place, marker, depth, LINK) for line in lines)
        return
    tag = leading_tag(text)
    source = tidy(_STRIKE.sub("", inline.content))
    lost_id = not tag and _STRIKE.match(inline.content) and leading_tag(source.replace("*", ""))
    if _STRIKE.search(inline.content) and (lost_id or not (tag.text if tag else text)):
        yield Skipped(place, source, STRUCK)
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


def _is_entry(line: str) -> bool:
    """A link to a section, with at most a title after it."""
    found = _ENTRY.fullmatch(line)
    return found is not None and (not found[1] or is_title(found[1]))


def _text(inline: Token) -> str:
    """The words without their markup."""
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
        elif not tag:
            text = _NOTE.sub("", child.content) if child.type == "text" else child.content
            parts.append(shift(text) if shift else text)
    return "".join(parts).strip()
