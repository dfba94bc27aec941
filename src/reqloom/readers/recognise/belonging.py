"""What belongs to the requirement that an ID opens: more text, a list, or labelled fields."""

import re
from dataclasses import replace
from itertools import takewhile

from reqloom.model import Place, Requirement, Role, Skipped
from reqloom.readers.blocks import BULLET, Heading, Note, Paragraph
from reqloom.readers.english import BINDING, ends_sentence, force, is_title, obliges
from reqloom.readers.lines import CAPTION, dangles, is_flow
from reqloom.readers.markers import leading_tag, marker_kind, split_field
from reqloom.readers.recognise.draft import Draft
from reqloom.readers.recognise.fields import is_content
from reqloom.readers.recognise.forms import FIELD
from reqloom.readers.recognise.marks import unmarked
from reqloom.readers.recognise.scheme import Scheme
from reqloom.readers.recognise.tables import Part
from reqloom.readers.words import mentions, named, rank

_TITLE_IN_BRACKETS = re.compile(r"\(([^()]{1,60})\)(?::| [-–—]) ")


class Gathering:
    """One requirement, from the paragraph or heading with its ID to the part before `end`."""

    def __init__(self, scheme: Scheme, at: int, opener: Paragraph | Heading, place: Place) -> None:
        self.scheme, self.opener, self.end = scheme, opener, at + 1
        code, text, _ = scheme.tags[at]
        self.draft = Draft(code or None, place)
        self.passed: list[Part] = []
        """Figures and tables that stand in the middle of it."""
        self.title = text if is_title(text) and not unmarked(text).endswith(":") else ""
        self._remark: int | None = None
        """The attribute that the last label opened."""
        self._in_content = False
        if aside := _TITLE_IN_BRACKETS.match(text):
            self.draft.attributes.append(("Title", aside[1]))
        if text and not self.title:
            self.draft.pieces.append(text[aside.end() if aside else 0 :].removeprefix(": "))
        while self.end < len(scheme.parts) and self.end not in scheme.tags and self._take():
            self.end += 1

    def _take(self) -> bool:
        part = self.scheme.parts[self.end]
        if isinstance(part, Skipped | Note):
            self.passed.append(part)
            return True
        if _interrupts(part):
            return self._pass_over()
        if isinstance(part, Heading):
            field = self.scheme.fields.in_heading(part, self.opener)
            return field is not None and self._open(field, part)
        return isinstance(part, Paragraph) and self._take_paragraph(part)

    def _pass_over(self) -> bool:
        """A table or a caption ends it, unless the text plainly goes on below."""
        parts, end = self.scheme.parts, self.end
        while end < len(parts) and end not in self.scheme.tags and _interrupts(parts[end]):
            end += 1
        part = parts[end] if end < len(parts) and end not in self.scheme.tags else None
        if not isinstance(part, Paragraph):
            return False
        under = isinstance(self.opener, Heading) or part.indent > self.opener.indent
        labelled = self.scheme.fields.in_paragraph(part, in_list=False)
        if not (labelled or self._resumes(part) or (under and obliges(part.text))):
            return False
        self.passed += parts[self.end : end]
        self.end = end - 1
        return True

    def _take_paragraph(self, part: Paragraph) -> bool:
        draft = self.draft
        listing = bool(draft.items or (draft.pieces and draft.pieces[-1].endswith(":")))
        field = self.scheme.fields.in_paragraph(part, in_list=listing)
        if field and not self._is_marked(part):
            return self._open(field, part)
        if self._remark is not None and self._extends(part, draft.attributes[self._remark][1]):
            name, value = draft.attributes[self._remark]
            draft.attributes[self._remark] = (name, f"{value} {part.text}".strip())
            return True
        if self._is_title(part):
            draft.attributes += [("Note", part.text)] * bool(self.title)
            self.title = self.title or part.text
            return True
        if not self._continues(part):
            return False
        self._remark = None
        if part.marker and self.title and not draft.pieces and isinstance(self.opener, Paragraph):
            draft.pieces, self.title = [self.title], ""  # It leads into a list.
        draft.add(part if draft.pieces else replace(part, marker=""))
        return True

    def _is_title(self, part: Paragraph) -> bool:
        """A few words between the ID and the statement."""
        if self.draft.pieces or self._in_content or part.marker or not is_title(part.text):
            return False
        ahead = takewhile(lambda at: at not in self.scheme.tags, range(self.end, self.end + 3))
        below = self.scheme.parts[self.end + 1 : self.end + len(list(ahead))]
        stated = any(isinstance(other, Paragraph) and force(other.text) for other in below)
        return stated and not part.text.endswith(":")

    def _is_marked(self, part: Paragraph) -> bool:
        return bool(self.scheme.marks.on(part.text)) and not self.scheme.marks.informs(part.text)

    def _open(self, field: tuple[str, str], part: Paragraph | Heading) -> bool:
        name, value = field
        if is_flow(name) and not is_content(name):
            return False
        draft, stated = self.draft, obliges(" ".join(self.draft.pieces))
        self._remark, self._in_content = None, False
        if rank(name, "labels.text") and not stated:
            self._in_content = not value and part.style != FIELD
            draft.pieces += filter(None, [value])
        elif named(name, "labels.content") or (not stated and _is_statement(name, value)):
            self._in_content = part.style != FIELD
            opening = not draft.pieces and (named(name, "labels.opening") or not is_content(name))
            draft.pieces += filter(None, [value if opening else f"{name}: {value}".strip()])
        else:
            self._remark = len(draft.attributes)
            draft.attributes.append(field)
        return True

    def _extends(self, part: Paragraph, value: str) -> bool:
        """Whether a paragraph goes on with the rationale or note before it."""
        if not value or _goes_on(value, part):
            return True
        if isinstance(self.opener, Heading):
            return bool(part.marker) or not obliges(part.text)
        nested = part.indent > self.opener.indent and not obliges(part.text)
        return nested or (bool(part.marker) and not self.opener.marker)

    def _resumes(self, part: Paragraph) -> bool:
        return bool(self.draft.pieces) and _goes_on(self.draft.pieces[-1], part)

    def _continues(self, part: Paragraph) -> bool:
        """Whether a paragraph is more of the requirement's own text."""
        opener, pieces, marks = self.opener, self.draft.pieces, self.scheme.marks
        if self._in_content:
            return True
        if not pieces:
            titled = isinstance(opener, Heading) or not part.marker or self._is_item(part, opener)
            return titled and (bool(force(part.text) or part.marker) or not is_title(part.text))
        if unmarked(pieces[-1]).endswith(":") or self._resumes(part):
            return True
        if marks.closes(pieces[-1]) and not part.marker:
            # What follows the mark explains the clause, unless it has a mark of its own.
            return self._is_marked(part) or force(part.text) == BINDING
        if isinstance(opener, Heading) or part.indent > opener.indent:
            return True
        if part.marker:
            return self._is_item(part, opener)
        if part.text[0].islower() or (opener.style and "req" in part.style.lower()):
            return True
        return (
            force(part.text) == BINDING and not self.draft.attributes and not leading_tag(part.text)
        )

    @staticmethod
    def _is_item(part: Paragraph, opener: Paragraph) -> bool:
        """Of a list under the requirement, and not of the list that the requirement is in."""
        if opener.marker and part.indent < opener.indent and BULLET in (opener.marker, part.marker):
            return False
        alike = marker_kind(part.marker) == marker_kind(opener.marker)
        return not (alike and part.indent == opener.indent) and part.marker.count(".") < 2


def _interrupts(part: Part) -> bool:
    if isinstance(part, Requirement):
        return part.role is Role.TABLE_ROW
    return isinstance(part, Paragraph) and bool(CAPTION.match(part.text)) and not force(part.text)


def _is_statement(name: str, value: str) -> bool:
    """A field under a label of the document's own, which says "shall"."""
    return force(value) == BINDING and not mentions(name, "labels.remark")


def _goes_on(text: str, part: Paragraph) -> bool:
    """Whether a page break, a figure or a gap has cut a sentence."""
    if part.marker or ends_sentence(unmarked(text)):
        return False
    return part.text[0].islower() or dangles(text) or text.endswith((",", ";"))


def may_attach(part: Part) -> bool:
    return isinstance(part, Paragraph) and bool(
        part.marker or force(part.text) == BINDING or split_field(part.text)
    )
