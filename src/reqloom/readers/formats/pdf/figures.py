"""The labels within a drawing, which would otherwise read as lines of the text around it."""

import re
from collections.abc import Iterator, Sequence

from reqloom.readers.english import ends_sentence, force
from reqloom.readers.formats.pdf.aligned import Item
from reqloom.readers.formats.pdf.layout import Printed
from reqloom.readers.lines import LEADER
from reqloom.readers.markers import is_code, split_marker

_CAPTION = re.compile(r"(?i:figure|fig\.) ?[A-Z]?[-.]?\d[\w.-]*(?:$|:| [^a-z])")
_NUMBERED = re.compile(r"\d{1,2} [A-Z][A-Za-z]")
_PROSE = 8
"""So many words in a row are running text."""


def without_labels(items: Sequence[Item]) -> tuple[list[Item], str]:
    """The items of one page, and the text between each figure's caption and the prose above."""
    kept: list[Item] = []
    labels: list[str] = []
    for item in items:
        if isinstance(item, Printed) and _CAPTION.match(item.text) and not LEADER.search(item.text):
            start = len(kept)
            while start and _is_drawn(kept[start - 1], kept[start - 2] if start > 1 else None):
                if _is_title(kept[start - 1], item):
                    break
                start -= 1
            labels += (line.text for drawn in kept[start:] for line in _lines(drawn))
            del kept[start:]
        kept.append(item)
    return kept, " ".join(labels)


def _is_title(item: Item, caption: Printed) -> bool:
    """A chapter may open with a figure."""
    is_large = isinstance(item, Printed) and item.size > caption.size + 1
    return is_large and any(_NUMBERED.match(line.text) for line in _lines(item))


def _lines(item: Item) -> Iterator[Printed]:
    if isinstance(item, Printed):
        yield item
    else:
        yield from (line for row in item.rows for cell in row for line in cell.lines)


def _is_drawn(item: Item, above: Item | None) -> bool:
    if any(force(line.text) or _is_coded(line) for line in _lines(item)):
        return False
    if not isinstance(item, Printed):
        return sum(1 for _ in _lines(item)) < 0.7 * sum(map(len, item.rows)) or len(item.rows) < 3
    wrapped = (
        isinstance(above, Printed) and _is_text(above) and item.base - above.base < 1.6 * item.size
    )
    return not (wrapped or _is_text(item) or _CAPTION.match(item.text))


def _is_coded(line: Printed) -> bool:
    return is_code(line.words[0].text) and len(line.words) > 3 and len(line.spans) < 3


def _is_text(line: Printed) -> bool:
    closed = len(line.words) > 2 and (ends_sentence(line.text) or line.text.endswith(":"))
    return closed or max(map(len, line.spans)) >= _PROSE or bool(split_marker(line.text)[0])
