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
from reqloom.readers.markers import Tag, bare, marker_kind, split_field
from reqloom.readers.options import ReadOptions
from reqloom.readers.recognise import belonging, definitions, identifiers, narrative
from reqloom.readers.recognise.description import step_of
from reqloom.readers.recognise.draft import Draft, from_record
from reqloom.readers.recognise.forms import FIELD
from reqloom.readers.recognise.outline import LABEL, Outline
from reqloom.readers.recognise.status import withdrawal
from reqloom.readers.recognise.tables import Part
from reqloom.readers.words import mentions, named, plain, rank

Found = Requirement | Skipped | Note

UNNUMBERED = "worded as a requirement but has no ID, so it is only context"
_NEVER = BINDING + 1
_TITLE_IN_BRACKETS = re.compile(r"\(([^()]{1,60})\)(?::| [-–—]) ")
_STEP = re.compile(r"\d+(?:[a-z]\d*)?")


class Reader:
    """Walks once through a document's parts."""

    def __init__(self, parts: Sequence[Part], options: ReadOptions, *, alone: bool) -> None:
        self.parts = parts
        self.tags = identifiers.find(parts, options)
        self.outline = Outline()
        self.at = 0
        self.seen: set[str] = set()
        self.stated = {tag.id for tag in self.tags.values()} | {
            part.id or "" for part in parts if isinstance(part, Record) and not part.tabular
        }
        self.threshold = _NEVER if options.id_pattern or options.style else self._threshold()
        unmarked = alone and not self.tags and self.threshold != _NEVER
        self.narrated = narrative.content(parts) if unmarked else frozenset()
        self.in_terms = False

    def _threshold(self) -> int:
        """How strongly a sentence without an ID must oblige to count as a requirement."""
        numbered, forces, attached = len(self.tags), Counter[int](), False
        for at, part in enumerate(self.parts):
            if isinstance(part, Record):
                numbered += part.id is not None and not part.tabular
                forces[force(part.text)] += part.tentative
            elif isinstance(part, Paragraph) and at not in self.tags:
                forces[force(part.text)] += not attached
            attached = at in self.tags or (attached and belonging.may_attach(part))
        if numbered and numbered >= forces[BINDING]:
            return _NEVER
        foretold = forces[FORETOLD] > 3 * (forces[BINDING] + forces[ADVISORY])
        return FORETOLD if foretold and not numbered else ADVISORY

    def read(self) -> Iterator[Found]:
        if self.narrated:
            yield narrative.NARRATIVE
        while self.at < len(self.parts):
            part, tag = self.parts[self.at], self.tags.get(self.at)
            self.at += 1
            if tag and isinstance(part, Paragraph | Heading):
                yield from self._numbered(part, tag)
            elif isinstance(part, Heading):
                self.outline.enter(part)
                self.in_terms = False
            elif isinstance(part, Paragraph):
                yield from self._unnumbered(part)
            elif isinstance(part, Record):
                yield from self._record(part)
            elif isinstance(part, Note):
                yield part
            elif isinstance(part, Requirement | Skipped):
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
        if record.tabular and record.id in self.stated:
            # The row says more about a requirement, such as where it is allocated.
            text = f"{record.id}: {tidy(record.text)}"
            yield Requirement("", None, text, place, Role.TABLE_ROW, attributes=record.attributes)
            return
        draft = from_record(record, place, context=doubted or record.informative)
        yield self._checked(draft, tabular=record.tabular)
        if doubted and force(record.text) == BINDING:
            yield Skipped(place, tidy(record.text), UNNUMBERED)

    def _checked(self, draft: Draft, *, tabular: bool = False) -> Found:
        found = draft.finish()
        self.seen.update(filter(None, [found.id]))
        if not found.text:
            return Skipped(found.place, found.id or "", "an ID with no text")
        if len(found.text) < 40 and named(found.text, "values.withdrawn"):
            return Skipped(found.place, f"{found.id or ''} {found.text}".strip(), "withdrawn")
        # In a table of transitions, "State: Cancelled" is a state of the system.
        if not tabular and (reason := withdrawal(found.attributes, found.text)):
            return Skipped(found.place, f"{found.id or ''} {found.text}".strip(), reason)
        return found

    def _numbered(self, opener: Paragraph | Heading, tag: Tag) -> Iterator[Found]:
        if isinstance(opener, Heading):
            self.outline.enter(replace(opener, text=""))
        self.outline.leave_label()
        draft = Draft(tag.id or None, self.outline.place(opener.place))
        draft.step = self._step(opener, tag)
        titled = not tag.text or (is_title(tag.text) and not tag.text.endswith(":"))
        if aside := _TITLE_IN_BRACKETS.match(tag.text):
            draft.attributes.append(("Title", aside[1]))
        if not titled:
            draft.pieces.append(tag.text[aside.end() if aside else 0 :].removeprefix(": "))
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

    def _step(self, opener: Paragraph | Heading, tag: Tag) -> str | None:
        """The "1." of "1. PL-21 The courier scans", unless it only counts requirements."""
        number = bare(opener.marker) if isinstance(opener, Paragraph) else ""
        counts = obliges(tag.text) and plain(self.outline.nearest).endswith("requirements")
        return number if _STEP.fullmatch(number) and number != tag.id and not counts else None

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
            elif isinstance(part, Heading) and belonging.is_subheading(part, opener):
                remark = None if rank(part.text, "labels.text") else len(draft.attributes)
                draft.attributes += [(part.text, "")] * (remark is not None)
            elif not isinstance(part, Paragraph):
                return
            elif field := belonging.field_of(part, draft):
                remark = None
                if rank(field[0], "labels.text") and not obliges(" ".join(draft.pieces)):
                    draft.pieces.append(field[1])
                elif is_flow(field[0]):
                    return
                else:
                    remark = len(draft.attributes)
                    draft.attributes.append(field)
            elif remark is not None and belonging.extends(
                part, draft.attributes[remark][1], opener
            ):
                name, value = draft.attributes[remark]
                draft.attributes[remark] = (name, f"{value} {part.text}".strip())
            elif belonging.continues(part, draft, opener):
                remark = None
                draft.add(part if draft.pieces else replace(part, marker=""))
            else:
                return
            self.at += 1

    def _unnumbered(self, part: Paragraph) -> Iterator[Found]:
        text = part.text
        if text.endswith(":") and is_title(text) and definitions.announces(text[:-1]):
            self.in_terms = True
            return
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
        elif self._defines(part) and (entries := definitions.entries(part.text)):
            yield from (Requirement("", None, entry, place, Role.DEFINITION) for entry in entries)
        else:
            yield from self._statements(part)

    def _defines(self, part: Paragraph) -> bool:
        """Whether it stands in a glossary, or in a list under a label such as "Abbreviations:"."""
        if not part.marker:
            self.in_terms = False
        return self.in_terms or self.outline.within("glossary")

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
        # The actors and preconditions of a use case are no statements of their own.
        labelled = named(self.outline.nearest, "use_cases.part")
        narrated = self.at - 1 in self.narrated and not labelled
        items = self._items(part, narrated=narrated)
        said = [part.text] if part.marker else sentences(part.text)
        step = bare(part.marker) if bare(part.marker).isdecimal() else None
        for at, sentence in enumerate(said):
            own = tuple(items) if at == len(said) - 1 else ()
            text = " ".join((sentence, *own))
            stated = force(text) >= self.threshold or self._is_listed(part)
            if stated or (narrated and narrative.is_statement(text)):
                yield Requirement("", None, text, place, items=own, step=step if narrated else None)
            else:
                yield Requirement("", None, text, place, Role.DESCRIPTION, own, step=step)
                if force(text) == BINDING:
                    yield Skipped(place, text, UNNUMBERED)

    def _is_listed(self, part: Paragraph) -> bool:
        """Under "Functional requirements", a list item is one whatever its wording."""
        announced = plain(self.outline.nearest).endswith("requirements")
        worded = len(part.text.split()) > 2 and not part.text.endswith(":")
        return self.threshold != _NEVER and announced and bool(part.marker) and worded

    def _items(self, lead: Paragraph, *, narrated: bool) -> list[str]:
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
        whole = sum(
            force(item.text) >= min(self.threshold, ADVISORY)
            or (narrated and item.text[0].isupper() and len(item.text.split()) > 3)
            for item in items
        )
        if steps or whole > len(items) / 2:
            self.at = start
            return []
        return [item.text for item in items]
