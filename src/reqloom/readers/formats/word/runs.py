"""The text of one paragraph as it reads with all tracked changes accepted."""

from dataclasses import dataclass, field
from typing import Any

from reqloom.readers.blocks import FIGURE
from reqloom.readers.formats.signs import styled
from reqloom.readers.formats.word.styles import Styles, W

EQUATION = "an equation, which is not read"
_SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_UNSEEN = {"del", "moveFrom", "pPr", "sdtPr", "Fallback"}


def local_name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


@dataclass
class Runs:
    styles: Styles
    style_id: str | None
    text: str = ""
    struck: str = ""
    hidden: str = ""
    """Hidden text before the first word, which is where RequisitePro and others keep an ID."""
    bold: bool = True
    unread: list[tuple[str, str]] = field(default_factory=list)
    """Descriptions of what is not text, each with its reason."""
    boxes: list[Any] = field(default_factory=list)
    footnotes: list[str] = field(default_factory=list)

    def collect(self, parent: Any) -> None:
        for child in parent:
            name = local_name(child)
            if name == "r":
                self._run(child)
            elif name in ("oMath", "oMathPara"):
                self._equation("".join(child.itertext()))
            elif name not in _UNSEEN and child.find(f"{W}sdtPr/{W}showingPlcHdr") is None:
                self.collect(child)

    def _run(self, run: Any) -> None:
        look = self.styles.of_run(run, self.style_id)
        if "vanish" in look:
            self.hidden += "" if self.text.strip() else "".join(run.itertext(W + "t"))
            return
        font = look["rFonts"].get(W + "ascii") if "rFonts" in look else None
        position = look["vertAlign"].get(W + "val") if "vertAlign" in look else None
        text = styled("".join(map(self._content, run)), font, position)
        if "strike" in look or "dstrike" in look:
            self.struck += text
        else:
            self.text += text
            self.bold &= "b" in look or not any(map(str.isalpha, text))

    def _content(self, element: Any) -> str:
        name = local_name(element)
        if name == "t":
            return str(element.text or "")
        if name == "sym":
            code = element.get(W + "char", "")
            in_symbol = element.get(W + "font") == "Symbol"
            sign = chr(int(code[-4:], 16) | (0xF000 * in_symbol))
            return sign if in_symbol or sign < "\uf000" else ""
        if name == "footnoteReference":
            self.footnotes.append(element.get(W + "id"))
        elif name in ("drawing", "pict", "object", "AlternateContent"):
            self._picture(element[0] if name == "AlternateContent" and len(element) else element)
        return _SIGNS.get(name, "")

    def _picture(self, element: Any) -> None:
        parts = list(element.iter())
        if boxes := [part for part in parts if part.tag == W + "txbxContent"]:
            self.boxes += [b for b in boxes if not set(b.iterancestors()).intersection(boxes)]
        elif any(part.get("ProgID", "").startswith("Equation") for part in parts):
            self._equation("")
        else:
            titles = (p.get("descr") or p.get("name") for p in parts if local_name(p) == "docPr")
            self.unread.append((next(titles, None) or "", FIGURE))

    def _equation(self, letters: str) -> None:
        self.text += " [equation] "
        self.unread.append((letters, EQUATION))
