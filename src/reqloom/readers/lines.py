"""Lines, as typed or as printed, become paragraphs: where does one end and the next begin?"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from reqloom.model import Place
from reqloom.readers.blocks import BULLET, Heading, Paragraph
from reqloom.readers.english import ends_sentence, force, is_title, obliges, tidy
from reqloom.readers.markers import CLAUSE, bare, leading_tag, split_field, split_marker
from reqloom.readers.words import mentions, named, words
from reqloom.text.sentences import sentences

SOFT_HYPHEN = "\xad"
CAPTION = re.compile(r"(?i:table|figure|fig\.) [A-Z]?[-.]?\d")
LEADER = re.compile(r"(?:[._·] ?){4}\s*(?:[A-Z]?-?\d+(?:-\d+)?|[ivxIVX]+)$|…\s*\d+$")
"""The dots and the page number that end an entry of a table of contents."""
_CHAPTER = re.compile(r"(\d{1,2}(?:\.\d+)*\.?)\s*([A-Z][A-Za-z].*)")


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    place: Place
    indent: float = 0
    apart: bool = False
    """Space, or a change of type, separates it from the line before."""
    full: bool = True
    """It runs to the margin, so that its end says nothing about the paragraph's."""


def typed_lines(text: str, place: Place, first: int | None = None) -> list[Line]:
    """The lines of a text, numbered from `first` if that is given."""
    raw = [line.rstrip() for line in re.split(r"\r\n|[\r\n\v\u2028\u2029]", text)]
    margin = max(map(len, raw))
    lines = []
    for at, line in enumerate(raw):
        if content := line.strip():
            where = place if first is None else Place(place.file, line=first + at)
            indent = len(line[: len(line) - len(line.lstrip())].expandtabs(4))
            full = 50 <= margin <= 132 and len(line) > 0.7 * margin
            lines.append(Line(content, where, indent, at == 0 or not raw[at - 1], full))
    return lines


def paragraphs(lines: Iterable[Line]) -> Iterator[Paragraph]:
    for group in grouped(lines):
        yield paragraph(group)


def paragraph(group: list[Line]) -> Paragraph:
    marker, text = split_marker("".join(map(_with_its_end, group)))
    return Paragraph(tidy(text), group[0].place, marker, group[0].indent)


def _with_its_end(line: Line) -> str:
    return line.text if _hyphenated(line.text) else f"{line.text} "


def _hyphenated(line: str) -> bool:
    return line.endswith(("-", SOFT_HYPHEN)) and line[-2:-1].isalnum()


def emphasised(title: Paragraph, level: int = 8) -> Heading | Paragraph:
    """A title in bold or large type is a heading, unless it labels a field or is in a list."""
    text, number = title.text, title.marker
    if not number and (numbered := _CHAPTER.fullmatch(text)):
        number, text = numbered.groups()
    field = split_field(text)
    listed = number == BULLET or number.endswith(")")
    if listed or CAPTION.match(text) or (field and is_label(field[0])):
        return title
    if number[:1].isdigit():
        level = number.rstrip(".").count(".") + 1
    return Heading(text.rstrip(":"), level, title.place, number, title.style)


def grouped(lines: Iterable[Line]) -> Iterator[list[Line]]:
    for run in _split(lines, lambda line, _: line.apart):
        # Only print shows where the margin is.
        wrapped = all(line.full and line.place.page for line in run[:-1])
        if not wrapped and _are_notes([line.text for line in run]):
            yield from ([line] for line in run)
        else:
            yield from _split(run, _begins_paragraph)


def _are_notes(texts: list[str]) -> bool:
    """Typed one to a line, without bullets or full stops."""
    if len(texts) < 3 or texts[0].startswith(("As a", "Given ")):
        return False
    if sum(not text[0].islower() for text in texts) <= len(texts) / 2:
        return False
    return not any(
        ends_sentence(text)
        or text.endswith((",", "-", SOFT_HYPHEN))
        or dangles(text)
        or split_marker(text)[0]
        or leading_tag(text)
        for text in texts
    )


def _split(
    lines: Iterable[Line], begins: Callable[[Line, list[Line]], bool]
) -> Iterator[list[Line]]:
    group: list[Line] = []
    for line in lines:
        if group and begins(line, group):
            yield group
            group = []
        group.append(line)
    if group:
        yield group


def _begins_paragraph(line: Line, group: list[Line]) -> bool:
    first, last = group[0], group[-1]
    if _hyphenated(last.text):
        return False
    marker, rest = split_marker(line.text)
    tag, field = leading_tag(line.text), split_field(line.text)
    closed = last.text.endswith((":", ";")) or _ends_for_certain(last.text)
    open_ended = dangles(last.text)
    ended = closed or not last.full
    listed = bool(split_marker(first.text)[0]) and line.indent <= first.indent + 1
    if (tag or CLAUSE.fullmatch(bare(marker))) and not ended and _is_mention(line, group):
        return False
    if marker == BULLET:
        return ended or listed or line.text[0] not in "–—"
    if marker:
        # After "as given in section", a number at the start of a line is no marker.
        if open_ended and not closed and rest[0].islower() and marker[-1].isdigit():
            return False
        return ended or listed or (not open_ended and (rest[0].isupper() or marker.endswith(")")))
    if tag and tag.clear:
        return closed or (not open_ended and (ended or tag.text[:1].isupper()))
    if tag and closed:
        return bool(leading_tag(first.text)) and line.indent <= first.indent + 1
    if field and is_label(field[0]):
        return ended or (line.text[0].isupper() and not open_ended)
    if line.text[0].islower() or last.full or open_ended:
        return False
    if first.text.startswith("As a") and not closed:
        return line.text.startswith("As a")
    return closed or (len(group) == 1 and _stands_alone(first.text, line.text))


def _is_mention(line: Line, group: list[Line]) -> bool:
    """Whether a code begins a printed line only because the sentence was wrapped there."""
    first, last_word = group[0], group[-1].text.rpartition(" ")[2]
    coded = split_marker(first.text)[0] or leading_tag(first.text)
    hanging = coded and line.indent > first.indent + 1
    unfinished = dangles(last_word) and last_word not in ("and", "or")
    return bool(line.place.page and (hanging or unfinished or last_word.endswith(",")))


def dangles(line: str) -> bool:
    """It ends in a word such as "the" or "by", so the sentence must go on."""
    return line.rpartition(" ")[2].lower() in words("sentences.unfinished")


def _stands_alone(line: str, following: str) -> bool:
    """A title, or a requirement typed without its full stop."""
    titled = is_title(split_marker(line)[1]) and len(line) < 0.7 * len(following) + 20
    return titled or (obliges(line) and force(following) > 0)


def _ends_for_certain(text: str) -> bool:
    """Unlike a line that ends in "see Fig."."""
    return ends_sentence(text) and len(sentences(f"So {text[-30:]} Then")) > len(
        sentences(f"So {text[-30:]}")
    )


def is_label(name: str) -> bool:
    """Whether a document would use `name` to label a part of a requirement or a use case."""
    lists = ("id", "text", "title", "type", "content")
    return (
        any(named(name, f"labels.{kind}") for kind in lists)
        or named(name, "use_cases.name")
        or named(name, "use_cases.part")
        or (
            len(name.split()) <= 3
            and not obliges(name)
            and any(mentions(name, kind) for kind in ("labels.remark", "labels.link"))
        )
        or is_flow(name)
    )


def is_flow(name: str) -> bool:
    """Like "Basic scenario" or "Alternative flow 2", and unlike "Coolant flow"."""
    kinds = r"(?i)main|basic|normal|alternat|exception|success|primary|typical|error|event|sub"
    count = len(name.split())
    return named(name, "use_cases.flow_phrases") or (
        count <= 5
        and not obliges(name)
        and mentions(name, "use_cases.flow")
        and (count == 1 or bool(re.search(kinds, name)))
    )
