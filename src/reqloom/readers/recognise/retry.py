"""A second look for IDs that fit the document's series, and were not read as IDs at first."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import replace

from reqloom.model import Requirement, Role
from reqloom.readers.blocks import Heading, Paragraph, Record
from reqloom.readers.english import ends_sentence, force, is_title
from reqloom.readers.markers import CLAUSE, Tag, bare
from reqloom.readers.recognise import series
from reqloom.readers.recognise.tables import Part
from reqloom.readers.words import words
from reqloom.text.sentences import sentences

_OPENING = re.compile(r"""[\])]?[.:]?(?: [-–—])? (?=["“‘(]?[A-Z])""")
_SENTENCE_START = re.compile(r"(?:The|An?|When|While|If|Each|All|It|In|On|Upon|Once) ")


def recovered(parts: Sequence[Part], tags: dict[int, Tag]) -> tuple[list[Part], dict[int, Tag]]:
    """The parts, with a paragraph cut in two where it hides an ID, and all their IDs."""
    search = _Search(parts, tags)
    found: list[Part] = []
    moved = {}
    for at, part in enumerate(parts):
        for piece, tag in search.pieces(at, part):
            if tag:
                moved[len(found)] = tag
            found.append(piece)
    return found, moved


class _Search:
    def __init__(self, parts: Sequence[Part], tags: dict[int, Tag]) -> None:
        self.tags = tags
        self.ids = {at: tag.id for at, tag in tags.items()}
        self.ids |= {
            at: p.id
            for at, p in enumerate(parts)
            if isinstance(p, Record) and p.id and not is_title(p.text)
        }
        self.places = sorted(self.ids)
        self.series = series.Series(self.ids.values())
        self.taken = {
            *self.ids.values(),
            *(bare(p.number) for p in parts if isinstance(p, Heading)),
        }
        self.in_rows = {part.id for part in parts if isinstance(part, Record)}

    def pieces(self, at: int, part: Part) -> Iterator[tuple[Part, Tag | None]]:
        tag = self.tags.get(at)
        if isinstance(part, Requirement) and part.role is Role.TABLE_ROW:
            yield self._row(at, part), None
        elif isinstance(part, Paragraph):
            yield from self._paragraph(at, part, tag or self._opening(at, part))
        elif isinstance(part, Heading):
            yield part, tag or self._heading(at, part)
        else:
            yield part, None

    def _is_missing(self, code: str, at: int) -> bool:
        """Whether an ID is unread, and would come in its order here."""
        if code in self.taken or not self.series.fits(code):
            return False
        after = bisect(self.places, at)
        last, following = (
            self.ids[self.places[n]] if 0 <= n < len(self.places) else ""
            for n in (after - 1, after)
        )
        kin = [other for other in (last, following) if _letters(other) == _letters(code) and other]
        return bool(kin) and all(
            series.order(a) <= series.order(b)
            for a, b in ((last, code), (code, following))
            if (a if b is code else b) in kin
        )

    def _opening(self, at: int, part: Paragraph) -> Tag | None:
        """An ID before words that say too little to have shown it to be one."""
        code, text = bare(part.marker), part.text
        if not code and (found := series.CODE.match(text)) and _OPENING.match(text, found.end()):
            code, text = found[0], text[found.end() :].lstrip(".:–—- ")
        return self._claim(code, text) if text and self._is_missing(code, at) else None

    def _heading(self, at: int, part: Heading) -> Tag | None:
        found = series.CODE.match(part.text)
        if not found or CLAUSE.fullmatch(found[0]) or not self._is_missing(found[0], at):
            return None
        return self._claim(found[0], part.text[found.end() :].lstrip(".:–—- "))

    def _claim(self, code: str, text: str) -> Tag:
        self.taken.add(code)
        return Tag(code, text, clear=True)

    def _paragraph(
        self, at: int, part: Paragraph, tag: Tag | None
    ) -> Iterator[tuple[Part, Tag | None]]:
        text, start = tag.text if tag else part.text, 0
        for found in series.CODE.finditer(text) if self.places else ():
            code = found[0] if self.series.fits(found[0]) else found[0].rpartition(" ")[2]
            begins, opening = found.end() - len(code), _OPENING.match(text, found.end())
            before = text[start:begins].rstrip(" [(")
            if (
                opening
                and before
                and self._is_missing(code, at)
                and _opens(before, text[opening.end() :])
            ):
                yield replace(part, text=before), tag and tag._replace(text=before)
                part, start, tag = replace(part, marker=""), opening.end(), self._claim(code, "")
        rest = text[start:]
        yield (replace(part, text=rest), tag and tag._replace(text=rest)) if start else (part, tag)

    def _row(self, at: int, row: Requirement) -> Requirement | Record:
        """A row of a table that was taken for data, such as one cut off from its header."""
        if len(row.attributes) < 2 or not self._is_missing(code := row.attributes[0][1], at):
            return row
        if code in self.in_rows:
            return row
        self.taken.add(code)
        text = max(row.attributes[1:], key=lambda cell: (force(cell[1]), len(cell[1])))
        others = tuple(cell for cell in row.attributes[1:] if cell is not text)
        return Record(code, text[1], row.place, others)


def _letters(code: str) -> str:
    return re.split(r"\d", code, maxsplit=1)[0]


def _opens(before: str, after: str) -> bool:
    """Whether a code between these texts begins a clause, and does not merely refer to one."""
    if before.rstrip(".").rpartition(" ")[2].lower() in words("identifiers.referring"):
        return before.endswith("requirement") and _is_statement(after)
    return ends_sentence(before) or before.endswith((":", ";", ")")) or _is_statement(after)


def _is_statement(text: str) -> bool:
    return bool(_SENTENCE_START.match(text) and force(sentences(text)[0]))
