"""How one document sets out its requirements, worked out from the whole of it."""

from collections.abc import Sequence
from dataclasses import dataclass

from reqloom.model import Skipped
from reqloom.readers.blocks import RUNNING, Paragraph, Record
from reqloom.readers.english import obliges
from reqloom.readers.markers import Tag
from reqloom.readers.options import ReadOptions
from reqloom.readers.recognise import clauses, identifiers, inline, retry
from reqloom.readers.recognise.contents import front_matter
from reqloom.readers.recognise.fields import Fields
from reqloom.readers.recognise.marks import Marks
from reqloom.readers.recognise.tables import Part


@dataclass(frozen=True)
class Scheme:
    parts: Sequence[Part]
    """In which no paragraph holds two IDs."""
    tags: dict[int, Tag]
    """The paragraphs and headings that open a requirement with an ID, by their index."""
    marks: Marks
    fields: Fields
    start: int
    """The index of the first part after the cover."""

    @classmethod
    def of(cls, parts: Sequence[Part], options: ReadOptions) -> "Scheme":
        parts = inline.separated(parts, options)
        marks = Marks.of(part.text for part in parts if isinstance(part, Paragraph | Record))
        tags = identifiers.find(parts, options)
        if not (options.id_pattern or options.style):
            tags = _after_cover(parts, tags)
            parts, tags = retry.recovered(parts, tags | clauses.find(parts, tags, marks))
        return cls(parts, tags, marks, Fields.of(parts, tags), front_matter(parts))


def _after_cover(parts: Sequence[Part], tags: dict[int, Tag]) -> dict[int, Tag]:
    """A code on the cover or in the page's header is the document's own number."""
    start = front_matter(parts)
    headers = (part.text for part in parts if isinstance(part, Skipped) and part.reason == RUNNING)
    running = {word for text in headers for word in text.split()}
    if sum(obliges(tag.text) for at, tag in tags.items() if at < start) > 1:
        start = 0
    return {
        at: tag
        for at, tag in tags.items()
        if at >= start and (obliges(tag.text) or tag.id not in running)
    }
