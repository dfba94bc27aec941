"""The text of paragraphs as it reads with all tracked changes accepted."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from reqloom.readers.formats.containers import local_name
from reqloom.readers.formats.typeset.equations import linear
from reqloom.readers.formats.typeset.fields import Code, Fields, check_box, chosen
from reqloom.readers.formats.typeset.numerals import number
from reqloom.readers.formats.typeset.paragraph import PLAIN, UNFILLED, Item, Look, Runs
from reqloom.readers.formats.word.styles import Styles, W, is_on, value

_SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_UNSEEN = {"del", "moveFrom", "pPr", "sdtPr", "sdtEndPr", "Fallback"}
_NOTES = {"footnoteReference": "a footnote", "endnoteReference": "an endnote"}


def is_prompt(control: Any) -> bool:
    """Whether a content control still shows its "Click here to enter text"."""
    return is_on(control.find(W + "sdtPr"), "showingPlcHdr")


def letters(element: Any) -> str:
    return "".join(element.itertext(W + "t"))


def drop_unended_fields(body: Any) -> None:
    """A generator's slip, which would make all that follows a part of the field's instruction."""
    begun = []
    for mark in body.iter(W + "fldChar"):
        kind = mark.get(W + "fldCharType")
        if next(mark.iterancestors(W + "del", W + "moveFrom"), None) is not None:
            continue
        if kind == "begin":
            begun.append(mark)
        elif kind == "end":
            del begun[-1:]
    for mark in begun:
        mark.getparent().remove(mark)


@dataclass
class _Field:
    instruction: str = ""
    form: Any = None
    result: str | None = None
    """None until the instruction has ended."""


@dataclass
class _Paragraph:
    runs: Runs
    style_id: str | None
    level: int | None


class Story:
    """The body, a text box or a note. A field may run on from one paragraph into the next."""

    def __init__(
        self,
        styles: Styles,
        fields: Fields,
        notes: dict[tuple[str, str], Any],
        read: Callable[[Any], Iterator[Item]],
    ) -> None:
        self._styles, self._fields, self._notes, self._read = styles, fields, notes, read
        self._open: list[_Field] = []

    @property
    def in_contents(self) -> bool:
        return any(Code.of(field.instruction).kind == "TOC" for field in self._open)

    @property
    def unfinished(self) -> bool:
        return any(field.result is None for field in self._open)

    def collect(self, paragraph: Any, runs: Runs, style_id: str | None, level: int | None) -> None:
        self._children(paragraph, _Paragraph(runs, style_id, level))

    def _children(self, parent: Any, into: _Paragraph) -> None:
        for child in parent:
            name = local_name(child)
            if name == "r":
                look = self._styles.of_run(child, into.style_id)
                for part in child:
                    self._content(part, look, into)
            elif name == "oMath":
                run = next(child.iterfind(".//{*}r"), None)
                look = PLAIN if run is None else self._styles.of_run(run, into.style_id)
                into.runs.equation(linear(child), look, "".join(child.itertext()))
            elif name == "oMathPara":
                for line in child.iterfind("{*}oMath"):
                    self._children([line], into)
                    into.runs.add(" ")
            elif name == "fldSimple":
                self._open.append(_Field(child.get(W + "instr", ""), result=""))
                self._children(child, into)
                self._end_field(PLAIN, into)
            elif name == "sdt" and is_prompt(child):
                into.runs.skip(letters(child), UNFILLED)
            elif name not in _UNSEEN:
                self._children(child, into)

    def _content(self, element: Any, look: Look, into: _Paragraph) -> None:
        name = local_name(element)
        if name == "fldChar":
            self._field_mark(element, look, into)
        elif name == "instrText" and self._open:
            self._open[-1].instruction += element.text or ""
        elif name == "t" or name in _SIGNS:
            self._add(_SIGNS.get(name) or element.text or "", look, into)
        elif name == "sym":
            self._add(_sign(element), replace(look, font=element.get(W + "font", "")), into)
        elif name == "ruby":
            self._children(element.iterfind(W + "rubyBase"), into)
        elif look.hidden or look.struck or self.unfinished:
            return
        elif name in _NOTES:
            note = self._notes.pop((name.removesuffix("Reference"), element.get(W + "id")), ())
            into.runs.note(self._read(note), _NOTES[name])
        elif name in ("drawing", "pict", "object", "AlternateContent"):
            chosen_form = element[0] if name == "AlternateContent" and len(element) else element
            self._picture(chosen_form, into.runs)

    def _add(self, text: str, look: Look, into: _Paragraph) -> None:
        for field in self._open:
            if field.result is not None and len(field.result) < 20:
                field.result += text
        # The result of a field within another's instruction is never shown.
        raised = look.position == "superscript"
        codes = (Code.of(field.instruction) for field in self._open)
        if not self.unfinished and all(code.is_text(raised=raised) for code in codes):
            into.runs.add(text, look)

    def _field_mark(self, mark: Any, look: Look, into: _Paragraph) -> None:
        kind = mark.get(W + "fldCharType")
        if kind == "begin":
            self._open.append(_Field(form=mark.find(W + "ffData")))
        elif kind == "separate" and self._open:
            self._open[-1].result = ""
        elif kind == "end":
            self._end_field(look, into)

    def _end_field(self, look: Look, into: _Paragraph) -> None:
        field = self._open.pop() if self._open else _Field()
        code, result = Code.of(field.instruction), (field.result or "").strip()
        if self.unfinished:
            return
        if field.form is not None and (code.is_choice or not field.result):
            into.runs.add(_form_value(field.form), look)
        else:
            self._fields.show(code, result, into.runs, look, into.level)

    def _picture(self, element: Any, runs: Runs) -> None:
        parts = list(element.iter())
        if boxes := {part: None for part in parts if part.tag == W + "txbxContent"}:
            for box in boxes:
                if not any(above in boxes for above in box.iterancestors()):
                    runs.box(self._read(box))
        elif program := next(filter(None, (part.get("ProgID") for part in parts)), None):
            runs.embedded(program)
        else:
            titles = (p.get("descr") or p.get("name") for p in parts if local_name(p) == "docPr")
            inline = not any(local_name(part) == "anchor" for part in parts)
            runs.figure(next(titles, None) or "", inline=inline)


def _sign(symbol: Any) -> str:
    try:
        return chr(int(symbol.get(W + "char", "")[-4:], 16))
    except ValueError:
        return ""


def _form_value(form: Any) -> str:
    if (entries := form.find(W + "ddList")) is not None:
        names = [entry.get(W + "val", "") for entry in entries.iterfind(W + "listEntry")]
        return chosen(names, number(value(entries, "result") or value(entries, "default")))
    if (box := form.find(W + "checkBox")) is not None:
        return check_box(is_on(box, "checked" if value(box, "checked") else "default"))
    return value(form.find(W + "textInput"), "default") or ""
