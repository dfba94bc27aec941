"""Running text: where each requirement begins and ends, and what is only context."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from reqloom.model import Place, Requirement, Role, Skipped
from reqloom.readers.blocks import Heading, Note, Paragraph, Record
from reqloom.readers.english import (
    ADVISORY,
    BINDING,
    FORETOLD,
    ends_sentence,
    force,
    is_title,
    obliges,
    tidy,
)
from reqloom.readers.lines import is_flow, is_label
from reqloom.readers.markers import Tag, bare, marker_kind, split_field
from reqloom.readers.options import ReadOptions
from reqloom.readers.recognise import belonging, definitions, narrative
from reqloom.readers.recognise.audit import UNNUMBERED
from reqloom.readers.recognise.belonging import Gathering
from reqloom.readers.recognise.description import step_of
from reqloom.readers.recognise.draft import Draft, Found, from_record
from reqloom.readers.recognise.forms import FIELD
from reqloom.readers.recognise.marks import unmarked
from reqloom.readers.recognise.outline import LABEL, Outline
from reqloom.readers.recognise.scheme import Scheme
from reqloom.readers.recognise.status import withdrawal
from reqloom.readers.recognise.tables import Part
from reqloom.readers.words import named, plain
from reqloom.text.sentences import sentences

_NEVER = BINDING + 1
_MANY = 10
_STEP = re.compile(r"\d+(?:[a-z]\d*)?")


class Reader:
    """Walks once through a document's parts."""

    def __init__(self, scheme: Scheme, options: ReadOptions, *, alone: bool) -> None:
        self.scheme = scheme
        self.parts = parts = scheme.parts
        self.tags = scheme.tags
        self.outline = Outline()
        self.at = 0
        self.stated = {tag.id for tag in self.tags.values()} | {
            part.id or "" for part in parts if isinstance(part, Record) and not part.tabular
        }
        self.coded = len(self.stated) > _MANY and not any(map(str.isdecimal, self.stated))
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
        if numbered and numbered >= max(forces[BINDING], forces[ADVISORY] / 4):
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
                yield from self._enter(part)
            elif isinstance(part, Paragraph) and self.at > self.scheme.start:
                yield from self._unnumbered(part)
            elif isinstance(part, Record):
                yield from self._record(part)
            else:
                yield from self._context(part)

    def _enter(self, heading: Heading) -> Iterator[Place]:
        self.outline.enter(heading)
        self.in_terms = False
        if heading.text and heading.level:
            yield self.outline.place(heading.place)

    def _context(self, part: Part) -> Iterator[Found]:
        if isinstance(part, Note):
            yield part
        elif isinstance(part, Paragraph):
            yield Requirement("", None, part.text, self.outline.place(part.place), Role.DESCRIPTION)
        elif isinstance(part, Requirement | Skipped):
            yield replace(part, place=self.outline.place(part.place))

    def _next(self) -> Paragraph | None:
        """The paragraph that follows, unless it opens another requirement."""
        part = self.parts[self.at] if self.at < len(self.parts) else None
        return part if isinstance(part, Paragraph) and self.at not in self.tags else None

    def _record(self, record: Record) -> Iterator[Found]:
        doubted = record.tentative and self.threshold == _NEVER
        place = self.outline.place(record.place)
        counted = self.coded and (record.id or "").isdecimal() and not force(record.text)
        if record.tabular and (counted or record.id in self.stated):
            # The row says more about a requirement, or its number is none of the document's IDs.
            text = f"{record.id}: {tidy(record.text)}"
            yield Requirement("", None, text, place, Role.TABLE_ROW, attributes=record.attributes)
            return
        draft = from_record(record, place, context=doubted or record.informative)
        yield self._checked(draft, tabular=record.tabular)
        if doubted and force(record.text) == BINDING:
            yield Skipped(place, tidy(record.text), UNNUMBERED, suspect=True)

    def _checked(self, draft: Draft, *, tabular: bool = False) -> Found:
        found = draft.finish()
        if not found.text:
            return Skipped(found.place, found.id or "", "an ID with no text")
        if len(found.text) < 40 and named(unmarked(found.text), "values.withdrawn"):
            return Skipped(found.place, f"{found.id or ''} {found.text}".strip(), "withdrawn")
        # In a table of transitions, "State: Cancelled" is a state of the system.
        if not tabular and (reason := withdrawal(found.attributes, found.text)):
            return Skipped(found.place, f"{found.id or ''} {found.text}".strip(), reason)
        return self._marked(found)

    def _marked(self, found: Requirement) -> Requirement:
        if not (marks := self.scheme.marks.on(found.text)):
            return found
        role = Role.DESCRIPTION if self.scheme.marks.informs(found.text) else found.role
        mark = ("Mark", ", ".join(marks))
        others = (attribute for attribute in found.attributes if attribute != mark)
        return replace(found, role=role, attributes=(*others, mark))

    def _numbered(self, opener: Paragraph | Heading, tag: Tag) -> Iterator[Found]:
        if isinstance(opener, Heading):
            self.outline.enter(replace(opener, text=""))
        self.outline.leave_label()
        gathered = Gathering(self.scheme, self.at - 1, opener, self.outline.place(opener.place))
        draft, title, self.at = gathered.draft, gathered.title, gathered.end
        draft.step = self._step(opener, tag)
        level = opener.level if isinstance(opener, Heading) else 9 + tag.id.count(".")
        heads = bool(title) and not draft.pieces and self._heads_others(opener, tag)
        if not heads:
            if title and draft.pieces:
                draft.attributes.insert(0, ("Title", title))
            titles = (text for name, text in draft.attributes if named(name, "labels.title"))
            draft.pieces = draft.pieces or [title or " ".join(titles)]
            yield self._checked(draft)
        if heads or (title and isinstance(opener, Heading)):
            yield from self._enter(Heading(title, level, opener.place, tag.id))
        for part in gathered.passed:
            yield from self._context(part)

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
        elif self._defines(part) and (entries := definitions.defined_in(part)):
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
            informs = self.scheme.marks.informs(part.text)
            stated = not informs and (force(text) >= self.threshold or self._is_listed(part))
            if stated or (narrated and narrative.is_statement(text)):
                yield Requirement("", None, text, place, items=own, step=step if narrated else None)
            else:
                yield Requirement("", None, text, place, Role.DESCRIPTION, own, step=step)
                if force(text) == BINDING and not informs:
                    yield Skipped(place, text, UNNUMBERED, suspect=True)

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
