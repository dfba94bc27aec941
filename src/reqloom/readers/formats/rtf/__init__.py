"""Rich Text Format, as Word, WordPad, LibreOffice and DOORS write it."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement

from striprtf.striprtf import destinations

from reqloom.model import Place
from reqloom.readers.blocks import BULLET, Block, Note
from reqloom.readers.formats.rtf.characters import Characters, State
from reqloom.readers.formats.rtf.syntax import Group, Word, parse
from reqloom.readers.formats.rtf.tables import Tables
from reqloom.readers.formats.signs import in_font
from reqloom.readers.formats.typeset.equations import linear
from reqloom.readers.formats.typeset.fields import Code, Fields, check_box, chosen
from reqloom.readers.formats.typeset.paragraph import Item, Runs, Setting, as_label, unboxed

_ENDS_PARAGRAPH = {"par", "sect", "\n", "\r"}
_PICTURES = {"shp", "shpgrp", "do", "pict", "shppict", "object"}
_UNSET = 25
"""The result of a form field that still has its default."""


def read(data: bytes, name: str) -> Iterator[Block]:
    root = parse(data, name)
    characters = Characters(root)
    styles = {
        style.words().get("s") or 0: characters.plain(style).strip("; ").partition(",")[0]
        for style in root.first("stylesheet")
        if isinstance(style, Group) and not style.optional and "cs" not in style.words()
    }
    body = _Story(Place(name), characters, styles, Fields())
    yield from unboxed(body.read(root, {}))
    if body.uncounted:
        advice = "If they are IDs, open it in Word or LibreOffice and save it again."
        yield Note(f"{name} does not store all its list numbers. {advice}", warning=True)


class _Story:
    """The body, a text box or a note."""

    def __init__(
        self, place: Place, characters: Characters, styles: dict[int, str], fields: Fields
    ) -> None:
        self.place, self.characters, self.styles, self.fields = place, characters, styles, fields
        self.tables, self.runs = Tables(place), Runs(place)
        self.label: str | None = None
        self.uncounted = False
        self.last: State = {}
        """In force at the last text."""

    def read(self, group: Group, state: State) -> list[Item]:
        self._walk(group, state)
        self._end_paragraph(self.last, _depth(self.last) if self.runs.pieces else 0)
        return self.tables.finished()

    def _apart(self, group: Group, state: State) -> list[Item]:
        story = _Story(self.place, self.characters, self.styles, self.fields)
        return story.read(group, {"uc": state.get("uc", 1)})

    def _walk(self, group: Group, outer: State) -> None:
        state = dict(outer)
        for part in self.characters.parts(group, state):
            if isinstance(part, Group):
                self._group(part, state)
            elif isinstance(part, Word):
                self._word(part, state, nested=group.name == "nesttableprops")
            elif part and not state.get("deleted"):
                self.runs.add(part, self.characters.look(state))
                self.last = dict(state)

    def _word(self, word: Word, state: State, *, nested: bool) -> None:
        inner = max(state.get("itap", 2), 2)
        if word.name in _ENDS_PARAGRAPH and not state.get("deleted"):
            self._end_paragraph(state, _depth(state))
        elif word.name in ("cell", "nestcell"):
            depth = 1 if word.name == "cell" else inner
            self._end_paragraph(state, depth)
            self.tables.end_cell(depth)
        elif word.name in ("row", "nestrow"):
            self.tables.end_row(1 if word.name == "row" else inner)
        elif word.name in ("page", "column"):
            self.runs.add("\n")
        else:
            self.tables.define(word, nested=nested)

    def _end_paragraph(self, state: State, depth: int) -> None:
        setting = Setting(
            style=self.styles.get(state.get("s", 0), ""),
            label=BULLET if self.label is None and state.get("ls") else self.label or "",
            indent=state.get("li", 0) + min(state.get("fi", 0), 0),
            level=_level(state),
            in_contents="contents" in state and self.runs.text.rstrip()[-1:].isdigit(),
        )
        self.tables.add(self.runs.items(setting), depth)
        self.uncounted |= bool(state.get("ls") and self.label is None and self.runs.text.strip())
        self.runs, self.label = Runs(self.place), None

    def _group(self, group: Group, state: State) -> None:
        name = group.name
        seen = not any(state.get(word) for word in ("v", "deleted", "strike"))
        if name in ("listtext", "pntext"):
            self.label = as_label(self._label(group, state))
        elif name == "field":
            self._field(group, state)
        elif name == "upr":
            self._walk(group.first("ud"), state)
        elif name == "footnote" and seen:
            kind = "an endnote" if "ftnalt" in group.words() else "a footnote"
            self.runs.note(self._apart(group, state), kind)
        elif name == "mmath" and seen:
            equation = self._equation(group.first("moMath"), Element("omath"))
            self.runs.equation(linear(equation), letters="".join(equation.itertext()))
        elif name in _PICTURES and seen:
            self._picture(group, state)
        elif name == "nesttableprops" or not (
            group.optional or name in destinations or name == "nonshppict"
        ):
            self._walk(group, state)

    def _label(self, group: Group, outer: State) -> str:
        state = dict(outer)
        return "".join(
            in_font(part, self.characters.look(state).font)
            if isinstance(part, str)
            else self._label(part, state)
            for part in self.characters.parts(group, state)
            if isinstance(part, str) or (isinstance(part, Group) and not part.optional)
        )

    def _field(self, group: Group, state: State) -> None:
        instruction, stored = _own(group, "fldinst"), _own(group, "fldrslt")
        code = Code.of(self.characters.plain(instruction, state))
        result = self.characters.plain(stored, state).strip()
        look = self.characters.look(state)
        if state.get("deleted"):
            return
        if code.is_text(raised=_is_raised(stored)):
            self._walk(stored, state | {"contents": 1} if code.kind == "TOC" else state)
        if code.is_choice:
            self.runs.add(self._form_value(group.first("formfield"), code), look)
        else:
            self.fields.show(code, result, self.runs, look, _level(state))

    def _form_value(self, form: Group, code: Code) -> str:
        settings = form.words() | form.first("fftype").words()
        index = settings.get("ffres", _UNSET)
        index = (settings.get("ffdefres") if index == _UNSET else index) or 0
        if code.kind == "FORMCHECKBOX":
            return check_box(bool(index))
        return chosen([self.characters.plain(entry) for entry in form.groups("ffl")], index)

    def _picture(self, group: Group, state: State) -> None:
        program = self.characters.plain(group.first("objclass")).strip()
        # The fallback for older readers repeats a shape's text.
        shape = Group(p for p in group if not (isinstance(p, Group) and p.name == "shprslt"))
        if boxes := list(shape.groups("shptxt")) or list(shape.groups("dptxbxtext")):
            for box in boxes:
                self.runs.box(self._apart(box, state))
        elif program:
            self.runs.embedded(program)
        else:
            self.runs.figure("", inline=group.name in ("pict", "shppict", "object"))

    def _equation(self, group: Group, into: Element) -> Element:
        """As OMML, whose names RTF uses with an "m" before them."""
        if into.tag in ("r", "chr", "begChr", "endChr", "sepChr"):
            into.text = self.characters.plain(group)
            return into
        for part in group:
            if isinstance(part, Group):
                named = part.name.startswith("m")
                self._equation(part, SubElement(into, part.name[1:]) if named else into)
        return into


def _level(state: State) -> int | None:
    outline = state.get("outlinelevel", 9)
    return outline + 1 if 0 <= outline < 9 else None


def _depth(state: State) -> int:
    return state.get("itap") or state.get("intbl", 0)


def _own(field: Group, name: str) -> Group:
    """And not that of a field within it."""
    return next((p for p in field if isinstance(p, Group) and p.name == name), Group())


def _is_raised(group: Group) -> bool:
    inner = (part for part in group if isinstance(part, Group))
    return "super" in group.words() or any(map(_is_raised, inner))
