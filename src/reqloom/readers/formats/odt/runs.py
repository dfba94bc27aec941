"""The text of one paragraph as it reads with all tracked changes accepted."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from reqloom.readers.formats.containers import local_name
from reqloom.readers.formats.odt.styles import Styles, attributes
from reqloom.readers.formats.typeset.equations import linear
from reqloom.readers.formats.typeset.fields import check_box, chosen
from reqloom.readers.formats.typeset.numerals import number
from reqloom.readers.formats.typeset.paragraph import UNFILLED, Item, Look, Runs

_SIGNS = {"s": " ", "tab": "\t", "line-break": "\n"}
_UNSEEN = {"annotation", "number", "ruby-text", "note-ref", "hidden-paragraph", "script"}
_DRAWING = "{urn:oasis:names:tc:opendocument:xmlns:drawing:1.0}"
_SPACE = re.compile(r"[ \t\r\n]+")


def is_drawing(element: Any) -> bool:
    return str(element.tag).startswith(_DRAWING)


@dataclass
class Inline:
    styles: Styles
    read: Callable[[Any], Iterator[Item]]
    part: Callable[[str], Any]
    """The XML of a file within the document, or None."""

    def collect(self, parent: Any, runs: Runs, look: Look) -> None:
        runs.add(_SPACE.sub(" ", parent.text or ""), look)
        for child in parent:
            self._element(child, runs, look)
            runs.add(_SPACE.sub(" ", child.tail or ""), look)

    def _element(self, element: Any, runs: Runs, look: Look) -> None:
        name, own = local_name(element), attributes(element)
        if name in _UNSEEN or own.get("is-hidden") == "true" or own.get("display") == "none":
            return
        if name in _SIGNS:
            runs.add(_SIGNS[name], look)
        elif name == "placeholder" or own.get("showing-place-holder") == "true":
            runs.skip("".join(element.itertext()), UNFILLED)
        elif name == "fieldmark":
            runs.add(_form_value(element), look)
        elif name == "note" or is_drawing(element):
            if not (look.hidden or look.struck):
                self.apart(element, runs)
        else:
            self.collect(element, runs, self.styles.look("text", own.get("style-name", ""), look))

    def apart(self, element: Any, runs: Runs) -> None:
        """A note, a text box, an equation or a picture."""
        name, own = local_name(element), attributes(element)
        box, embedded = element.find("{*}text-box"), element.find("{*}object")
        if name == "note":
            kind = "an endnote" if own.get("note-class") == "endnote" else "a footnote"
            runs.note(self.read(element.iterfind("{*}note-body")), kind)
        elif name in ("g", "a"):
            for shape in filter(is_drawing, element):
                self.apart(shape, runs)
        elif box is not None or any("".join(p.itertext()) for p in element.iterfind("{*}p")):
            runs.box(self.read(element if box is None else box))
        elif embedded is not None and (equation := self._equation(embedded)) is not None:
            runs.equation(linear(equation), letters="".join(equation.itertext()))
        else:
            title = element.findtext("{*}title") or element.findtext("{*}desc")
            runs.figure(title or own.get("name", ""), inline=own.get("anchor-type") == "as-char")

    def _equation(self, embedded: Any) -> Any:
        folder = attributes(embedded).get("href", "").removeprefix("./").rstrip("/")
        root = self.part(f"{folder}/content.xml") if folder else embedded.find("{*}math")
        return root if root is not None and local_name(root) == "math" else None


def _form_value(mark: Any) -> str:
    pairs = [(own.get("name"), own.get("value", "")) for own in map(attributes, mark)]
    if attributes(mark).get("type", "").endswith("FORMCHECKBOX"):
        return check_box(dict(pairs).get("Checkbox_Checked") == "true")
    entries = [value for name, value in pairs if name == "Dropdown_ListEntry"]
    return chosen(entries, number(dict(pairs).get("Dropdown_Selected")))
