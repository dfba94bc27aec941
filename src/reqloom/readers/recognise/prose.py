"""Running text: where each requirement begins and ends, and what is only context."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from reqloom.model import Requirement, Role, Skipped
from reqloom.readers.blocks import Heading, Note, Paragraph, Record
from reqloom.readers.english import (
    ADVISORY,
    BINDING,
    FORETOLD,
    ends_sentence,
    force,
    is_title,
    obliges,
    sentences,
    tidy,
)
from reqloom.readers.lines import is_flow, is_label
from reqloom.readers.markers import Tag, bare, leading_tag, marker_kind, split_field
from reqloom.readers.options import ReadOptions
from reqloom.readers.recognise import identifiers
from reqloom.readers.recognise.description import step_of
from reqloom.readers.recognise.draft import Draft, from_record
from reqloom.readers.recognise.forms import FIELD
from reqloom.readers.recognise.outline import LABEL, Outline
from reqloom.readers.recognise.tables import Part
from reqloom.readers.words import mentions, named, rank

Found = Requirement | Skipped | Note

UNNUMBERED = "worded as a requirement but has no ID, so it is only context"
_NEVER = BINDING + 1
_DEFINITION = re.compile(r"(.{1,60}?)(?::\s|\s[-–—=]\s|\s(?:means|stands for)\s)\s*(.+)")
_ABBREVIATION = re.compile(r"([A-Z][A-Za-z]?[A-Z0-9/&-]+s?)\s+(?!is |are )(.+)")


class Reader:
    """Walks once through a document's parts."""

    def __init__(self, parts: Sequence[Part], options: ReadOptions) -> None:
        self.parts = parts
        self.tags = identifiers.find(parts, options)
        self.outline = Outline()
        self.at = 0
        self.seen: set[str] = set()
        self.threshold = _NEVER if options.id_pattern or options.style else self._threshold()

    def _threshold(self) -> int:
        """How strongly a sentence without an ID must oblige to count as a requirement."""
        numbered, forces, attached = len(self.tags), Counter[int](), False
        for at, part in enumerate(self.parts):
            if isinstance(part, Record):
                numbered += part.id is not None
                forces[force(part.text)] += part.tentative
            elif isinstance(part, Paragraph) and at not in self.tags:
                forces[force(part.text)] += not attached
            attached = at in self.tags or (attached and _may_attach(part))
        if numbered and numbered >= forces[BINDING]:
            return _NEVER
        foretold = forces[FORETOLD] > 3 * (forces[BINDING] + forces[ADVISORY])
        return FORETOLD if foretold and not numbered else ADVISORY

    def read(self) -> Iterator[Found]:
        while self.at < len(self.parts):
            part, tag = self.parts[self.at], self.tags.get(self.at)
            self.at += 1
            if tag and isinstance(part, Paragraph | Heading):
                yield from self._numbered(part, tag)
            elif isinstance(part, Heading):
                self.outline.enter(part)
            elif isinstance(part, Paragraph):
                yield from self._unnumbered(part)
            elif isinstance(part, Record):
                yield from self._record(part)
            elif isinstance(part, Note):
                yield part
            else:
                yield replace(part, place=self.outline.place(part.place))

    def _next(self) -> Paragraph | None:
        """The paragraph that follows, unless it opens another requirement."""
        part = self.parts[self.at] if self.at < len(self.parts) else None
        return part if isinstance(part, Paragraph) and self.at not in self.tags else None

    def _record(self, record: Record) -> Iterator[Found]:
        doubted = record.tentative and self.threshold == _NEVER
        place = self.outline.place(record.place)
        if record.id in self.seen and any(mentions(h, "headings.matrix") for h in place.headings):
            yield Skipped(
                place, record.id or "", "repeated in a traceability or verification table"
            )
            return
        yield self._checked(from_record(record, place, context=doubted or record.informative))
        if doubted and force(record.text) == BINDING:
            yield Skipped(place, tidy(record.text), UNNUMBERED)

    def _checked(self, draft: Draft) -> Found:
        found = draft.finish()
        self.seen.update(filter(None, [found.id]))
        if not found.text:
            return Skipped(found.place, found.id or "", "an ID with no text")
        if len(found.text) < 40 and named(found.text, "values.withdrawn"):
            return Skipped(found.place, f"{found.id or ''} {found.text}".strip(), "withdrawn")
        return found

    def _numbered(self, opener: Paragraph | Heading, tag: Tag) -> Iterator[Found]:
        if isinstance(opener, Heading):
            self.outline.enter(replace(opener, text=""))
        self.outline.leave_label()
        draft = Draft(tag.id or None, self.outline.place(opener.place))
        titled = not tag.text or (is_title(tag.text) and not tag.text.endswith(":"))
        if not titled:
            draft.pieces.append(tag.text)
        yield from self._gather(draft, opener)
        if titled and tag.text:
            if draft.pieces:
                draft.attributes.insert(0, ("Title", tag.text))
            elif self._heads_others(opener, tag):
                level = opener.level if isinstance(opener, Heading) else 9 + tag.id.count(".")
                self.outline.enter(Heading(tag.text, level, opener.place, tag.id))
                return
            else:
                draft.pieces.append(tag.text)
        if not draft.pieces:
            draft.pieces += [text for name, text in draft.attributes if named(name, "labels.title")]
        yield self._checked(draft)

    def _heads_others(self, opener: Paragraph | Heading, tag: Tag) -> bool:
        following = self.tags.get(self.at)
        if following is None:
            return isinstance(opener, Heading) and not named(tag.text, "values.withdrawn")
        return following.id.startswith((f"{tag.id}.", f"{tag.id}-")) or (
            isinstance(opener, Heading) and isinstance(self.parts[self.at], Paragraph)
        )

    def _gather(self, draft: Draft, opener: Paragraph | Heading) -> Iterator[Found]:
        """Take the paragraphs that belong to a requirement with an ID."""
        remark: int | None = None
        while self.at < len(self.parts) and self.at not in self.tags:
            part = self.parts[self.at]
            if isinstance(part, Skipped):
                yield replace(part, place=draft.place)
            elif isinstance(part, Heading) and _is_subheading(part, opener):
                remark = None if rank(part.text, "labels.text") else len(draft.attributes)
                draft.attributes += [(part.text, "")] * (remark is not None)
            elif not isinstance(part, Paragraph):
                return
            elif field := _field(part, draft):
                remark = None
                if rank(field[0], "labels.text") and not obliges(" ".join(draft.pieces)):
                    draft.pieces.append(field[1])
                elif is_flow(field[0]):
                    return
                else:
                    remark = len(draft.attributes)
                    draft.attributes.append(field)
            elif remark is not None and _extends(part, draft.attributes[remark][1], opener):
                name, value = draft.attributes[remark]
                draft.attributes[remark] = (name, f"{value} {part.text}".strip())
            elif self._continues(part, draft, opener):
                remark = None
                draft.add(part if draft.pieces else replace(part, marker=""))
            else:
                return
            self.at += 1

    def _continues(self, part: Paragraph, draft: Draft, opener: Paragraph | Heading) -> bool:
        last = draft.pieces[-1] if draft.pieces else ""
        if not last:
            titled = isinstance(opener, Heading) or not part.marker
            return titled and (bool(force(part.text)) or not is_title(part.text))
        if isinstance(opener, Heading) or part.indent > opener.indent or last.endswith(":"):
            return True
        if part.marker:
            sibling = (
                marker_kind(part.marker) == marker_kind(opener.marker)
                and part.indent == opener.indent
            )
            return not sibling and part.marker.count(".") < 2
        if part.text[0].islower() or (opener.style and "req" in part.style.lower()):
            return True
        return force(part.text) == BINDING and not draft.attributes and not leading_tag(part.text)

    def _unnumbered(self, part: Paragraph) -> Iterator[Found]:
        text = part.text
        field = split_field(text) or ((text, "") if is_title(text) and is_flow(text) else None)
        if field and not part.marker[:1].isdigit() and self._enter_label(field, part):
            if self._names_use_case(field[0]) or named(field[1] or "none", "use_cases.empty"):
                return
            part = replace(part, text=field[1])
        place = self.outline.place(part.place)
        step, action = step_of(part)
        if (
            step
            and not obliges(action)
            and (is_flow(self.outline.nearest) or self.outline.in_use_case)
        ):
            # Beside numbered requirements, use cases only illustrate them.
            role = Role.DESCRIPTION if self.threshold == _NEVER else Role.REQUIREMENT
            yield Requirement("", None, action, place, role, step=step)
        elif self.outline.within("glossary") and (definition := _definition(part.text)):
            yield Requirement("", None, definition, place, Role.DEFINITION)
        else:
            yield from self._statements(part)

    def _names_use_case(self, label: str) -> bool:
        following = (p for p in self.parts[self.at : self.at + 3] if isinstance(p, Paragraph))
        return named(label, "use_cases.name") or (
            named(label, "labels.title")
            and any(named(part.text.partition(":")[0], "use_cases.part") for part in following)
        )

    def _enter_label(self, field: tuple[str, str], part: Paragraph) -> bool:
        if self._names_use_case(field[0]):
            self.outline.enter(Heading(f"Use case: {field[1]}", LABEL - 1, part.place))
        elif is_flow(field[0]) or named(field[0], "use_cases.part"):
            self.outline.enter(Heading(field[0], LABEL, part.place))
        else:
            if part.style == FIELD or is_label(field[0]):
                self.outline.leave_label()
            return False
        return True

    def _statements(self, part: Paragraph) -> Iterator[Found]:
        """A paragraph without an ID is read sentence by sentence; a list item is read whole."""
        place = self.outline.place(part.place)
        items = self._items(part)
        said = [part.text] if part.marker else sentences(part.text)
        for at, sentence in enumerate(said):
            own = items if at == len(said) - 1 else []
            text = " ".join((sentence, *own))
            strength = force(text)
            role = Role.REQUIREMENT if strength >= self.threshold else Role.DESCRIPTION
            step = bare(part.marker) if part.marker[:1].isdigit() and not strength else None
            yield Requirement(
                "",
                None,
                text,
                place,
                role,
                tuple(own),
                step=step if step and step.isdecimal() else None,
            )
            if strength == BINDING and role is Role.DESCRIPTION:
                yield Skipped(place, text, UNNUMBERED)

    def _items(self, lead: Paragraph) -> list[str]:
        """The list that completes a lead-in. Items that oblige by themselves stand alone."""
        if ends_sentence(lead.text) or not (lead.text.endswith(":") or obliges(lead.text)):
            return []
        start, items = self.at, []
        while (item := self._next()) and item.marker:
            if marker_kind(item.marker) == marker_kind(lead.marker) and item.indent <= lead.indent:
                break
            items.append(item)
            self.at += 1
        steps = not obliges(lead.text) and any(item.marker[0].isdigit() for item in items)
        if (
            steps
            or sum(force(item.text) >= min(self.threshold, ADVISORY) for item in items)
            > len(items) / 2
        ):
            self.at = start
            return []
        return [item.text for item in items]


def _may_attach(part: Part) -> bool:
    return isinstance(part, Paragraph) and bool(
        part.marker or force(part.text) == BINDING or split_field(part.text)
    )


def _is_subheading(heading: Heading, opener: Paragraph | Heading) -> bool:
    """ "#### Rationale" under "### REQ-1"."""
    return isinstance(opener, Heading) and heading.level > opener.level and is_label(heading.text)


def _field(part: Paragraph, draft: Draft) -> tuple[str, str] | None:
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


def _extends(part: Paragraph, value: str, opener: Paragraph | Heading) -> bool:
    """Whether a paragraph goes on with the rationale or note before it."""
    if isinstance(opener, Heading):
        return not value or bool(part.marker) or not obliges(part.text)
    nested = part.indent > opener.indent
    return (
        not value
        or (bool(part.marker) and not opener.marker)
        or (nested and not obliges(part.text))
    )


def _definition(text: str) -> str | None:
    found = _DEFINITION.fullmatch(text) or _ABBREVIATION.fullmatch(text)
    return f"{found[1]}: {found[2]}" if found and len(found[1].split()) <= 6 else None
