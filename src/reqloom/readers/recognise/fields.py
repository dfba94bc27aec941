"""The labelled parts of a requirement: "Description:", "Inputs:", "Rationale:" and the like."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise

from reqloom.readers.blocks import Heading, Paragraph
from reqloom.readers.english import BINDING, force, is_title
from reqloom.readers.lines import is_label
from reqloom.readers.markers import split_field
from reqloom.readers.recognise.forms import FIELD
from reqloom.readers.recognise.tables import Part
from reqloom.readers.words import named, plain, rank

_NOTE = re.compile(r"(NOTE|Note)(?: \d+)?(?: ?[-–—.:])? +(?=[A-Z])")
_LONGEST_RECORD = 40


def _labelled(part: Paragraph | Heading) -> tuple[str, str] | None:
    """A label is followed by a colon, or stands alone like a title."""
    if found := split_field(part.text):
        return found
    return (part.text, "") if len(part.text) < 40 and is_title(part.text) else None


def is_content(name: str) -> bool:
    """Whether the field says what is required, and not something about the requirement."""
    return bool(rank(name, "labels.text")) or named(name, "labels.content")


def is_step(name: str) -> bool:
    """Like "Inputs" or "Processing", which no ordinary section has."""
    return named(name, "labels.content") and not named(name, "labels.opening")


def names_content(part: Paragraph | Heading) -> bool:
    found = _labelled(part)
    return bool(found and is_content(found[0]) and not plain(found[0]).endswith("requirements"))


@dataclass(frozen=True)
class Fields:
    own: frozenset[str]
    """The labels that this document repeats under its IDs, beside those that any might use."""

    @classmethod
    def of(cls, parts: Sequence[Part], openers: Collection[int]) -> "Fields":
        counts = Counter[str]()
        for start, end in pairwise([*sorted(openers), len(parts)]):
            below = parts[start + 1 : min(end, start + _LONGEST_RECORD)]
            labelled = [split_field(part.text) for part in below if isinstance(part, Paragraph)]
            labelled += (_labelled(part) for part in below if isinstance(part, Heading))
            counts.update({plain(found[0]) for found in labelled if found})
        least = max(3, 0.3 * len(openers))
        return cls(frozenset(name for name, count in counts.items() if count >= least))

    def in_paragraph(self, part: Paragraph, *, in_list: bool) -> tuple[str, str] | None:
        """Its label and value, unless it only goes on with the text or the list before it."""
        if note := _NOTE.match(part.text):
            return note[1], part.text[note.end() :]
        found = _labelled(part)
        if found is None or part.style == FIELD or found[0].lower() == "rationale":
            return found
        name, value = found
        if (
            part.marker
            and (in_list or not part.text.startswith(f"{name}:"))
            and not self._repeats(name)
        ):
            return None
        if ":" not in part.text:
            return found if self._repeats(name) or is_content(name) else None
        # "Status lamp: the lamp shall..." has a title, and no label.
        titled = " " in name and force(value) == BINDING and not is_content(name)
        return found if self._repeats(name) or (is_label(name) and not titled) else None

    def in_heading(self, part: Heading, opener: Paragraph | Heading) -> tuple[str, str] | None:
        """ "Rationale" as a heading, where it does not begin the next section."""
        found = _labelled(part)
        if isinstance(opener, Heading):
            unnumbered = not part.number and part.level >= opener.level
            below = part.level > opener.level or (unnumbered and self._repeats(part.text))
            return (
                found
                if found and below and (is_label(found[0]) or self._repeats(found[0]))
                else None
            )
        return found if found and not part.number and self._repeats(found[0]) else None

    def _repeats(self, name: str) -> bool:
        return plain(name) in self.own
