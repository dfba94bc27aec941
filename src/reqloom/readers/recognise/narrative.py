"""A specification that has no IDs and says what the system does, without "shall"."""

import re
from collections.abc import Iterator, Sequence

from reqloom.readers.blocks import Heading, Note, Paragraph, Record
from reqloom.readers.english import BINDING, force, is_foreign, obliges
from reqloom.readers.lines import CAPTION, is_label
from reqloom.readers.markers import split_field
from reqloom.readers.recognise.outline import Outline
from reqloom.readers.recognise.tables import Part
from reqloom.readers.words import named
from reqloom.text.sentences import sentences

NARRATIVE = Note('No IDs and few "shall": every statement is read as a requirement.')

_ABOUT_ITSELF = re.compile(
    r"(?i)(?:this|these|the following) (?:document|specification|section|chapter|page|notes?)\b"
    r"|see |todo\b|tbd\b"
)
_FEWEST_STATEMENTS = 3
_SHALL_BY_CONVENTION = 5


def content(parts: Sequence[Part]) -> frozenset[int]:
    """The paragraphs that describe the system, by index. None if modal verbs mark requirements."""
    if any(isinstance(part, Record) and not (part.tabular or part.tentative) for part in parts):
        return frozenset()
    rows = (part for part in parts if isinstance(part, Record) and part.tentative)
    if sum(force(row.text) == BINDING for row in rows) >= _SHALL_BY_CONVENTION:
        return frozenset()
    headed: dict[int, list[str]] = {}
    opening: dict[int, list[str]] = {}
    for at, paragraph, outline in _outside_front_matter(parts):
        said = list(filter(is_statement, sentences(paragraph.text)))
        (headed if outline.path else opening)[at] = said
    # A few lines before the first heading introduce the document.
    if 3 * sum(map(len, opening.values())) > sum(map(len, headed.values())):
        headed |= opening
    statements = [sentence for said in headed.values() for sentence in said]
    return frozenset(headed if _is_narrative(statements) else ())


def is_statement(text: str) -> bool:
    """Unlike a title, a question, "Author: ..." or a remark on the document itself."""
    field = split_field(text)
    labelled = field and (is_label(field[0]) or named(field[0], "labels.history"))
    aside = labelled or CAPTION.match(text) or _ABOUT_ITSELF.match(text)
    titled = text.istitle() and text.replace(" ", "").isalpha()
    return len(text.split()) > 1 and not titled and not text.endswith(("?", ":")) and not aside


def _outside_front_matter(parts: Sequence[Part]) -> Iterator[tuple[int, Paragraph, Outline]]:
    outline = Outline()
    for at, part in enumerate(parts):
        if isinstance(part, Heading):
            outline.enter(part)
        elif isinstance(part, Paragraph) and not outline.in_front_matter:
            yield at, part, outline


def _is_narrative(statements: Sequence[str]) -> bool:
    def saying(verb: str) -> int:
        return sum(bool(force(s) and re.search(rf"(?i)\b{verb}\b", s)) for s in statements)

    marked = sum(map(obliges, statements)) + saying("will")
    return (
        len(statements) >= _FEWEST_STATEMENTS
        and saying("shall") < max(_SHALL_BY_CONVENTION, len(statements) / 20)
        and saying("shall") < 0.25 * len(statements)
        and marked < 0.6 * len(statements)
        and not is_foreign(statements[:500])
    )
