"""Whether a paragraph belongs to the requirement with an ID before it, and as what."""

import re

from reqloom.readers.blocks import BULLET, Heading, Paragraph
from reqloom.readers.english import BINDING, force, is_title, obliges
from reqloom.readers.lines import CAPTION, is_label
from reqloom.readers.markers import leading_tag, marker_kind, split_field
from reqloom.readers.recognise.draft import Draft
from reqloom.readers.recognise.forms import FIELD
from reqloom.readers.recognise.tables import Part
from reqloom.readers.words import named


def continues(part: Paragraph, draft: Draft, opener: Paragraph | Heading) -> bool:
    """Whether a paragraph is more of the requirement's own text."""
    if CAPTION.match(part.text) and not obliges(part.text):
        return False
    last = draft.pieces[-1] if draft.pieces else ""
    if not last:
        titled = isinstance(opener, Heading) or not part.marker
        return titled and (bool(force(part.text)) or not is_title(part.text))
    if isinstance(opener, Heading) or part.indent > opener.indent or last.endswith(":"):
        return True
    if opener.marker and part.indent < opener.indent and BULLET in (opener.marker, part.marker):
        return False  # It belongs to the list around the requirement.
    if part.marker:
        sibling = (
            marker_kind(part.marker) == marker_kind(opener.marker) and part.indent == opener.indent
        )
        return not sibling and part.marker.count(".") < 2
    if part.text[0].islower() or (opener.style and "req" in part.style.lower()):
        return True
    return force(part.text) == BINDING and not draft.attributes and not leading_tag(part.text)


def may_attach(part: Part) -> bool:
    return isinstance(part, Paragraph) and bool(
        part.marker or force(part.text) == BINDING or split_field(part.text)
    )


def is_subheading(heading: Heading, opener: Paragraph | Heading) -> bool:
    """ "#### Rationale" under "### REQ-1"."""
    return isinstance(opener, Heading) and heading.level > opener.level and is_label(heading.text)


def field_of(part: Paragraph, draft: Draft) -> tuple[str, str] | None:
    """A labelled paragraph, such as "Rationale: ...", unless it is part of the requirement."""
    if note := re.match(r"(NOTE|Note)(?: \d+)?(?: ?[-–—.:])? +(?=[A-Z])", part.text):
        return note[1], part.text[note.end() :]
    field = split_field(part.text)
    if field is None or part.style == FIELD or field[0].lower() == "rationale":
        return field
    in_list = part.marker and (draft.items or (draft.pieces and draft.pieces[-1].endswith(":")))
    # "Status lamp: the lamp shall..." has a title, and no label.
    titled = " " in field[0] and force(field[1]) == BINDING and not named(field[0], "labels.text")
    return field if is_label(field[0]) and not in_list and not titled else None


def extends(part: Paragraph, value: str, opener: Paragraph | Heading) -> bool:
    """Whether a paragraph goes on with the rationale or note before it."""
    if isinstance(opener, Heading):
        return not value or bool(part.marker) or not obliges(part.text)
    nested = part.indent > opener.indent
    return (
        not value
        or (bool(part.marker) and not opener.marker)
        or (nested and not obliges(part.text))
    )
