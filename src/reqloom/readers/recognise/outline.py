"""The headings above a point in a document."""

import re
from dataclasses import replace

from reqloom.model import Place
from reqloom.readers.blocks import Heading
from reqloom.readers.words import mentions, named

LABEL = 50
"""The level of a label such as "Main flow:", which lies below every real heading."""
_USE_CASE = re.compile(r"(?i)\buse.case(?!s)|\bUC[-_ ]?\d")
_DECIMAL = re.compile(r"\d+(?:\.\d+)*")


def _is_above(above: Heading, heading: Heading) -> bool:
    """Section 5.1 is not in chapter 4, though the title of chapter 5 was not found."""
    outer, inner = (one.number.rstrip(".").removesuffix(".0") for one in (above, heading))
    is_decimal = _DECIMAL.fullmatch(outer) and _DECIMAL.fullmatch(inner)
    is_astray = is_decimal and inner.count(".") > outer.count(".")
    return above.level < heading.level and not (is_astray and not inner.startswith(f"{outer}."))


class Outline:
    def __init__(self) -> None:
        self._open: list[Heading] = []
        self.path: tuple[str, ...] = ()

    def enter(self, heading: Heading) -> None:
        """A heading without text only closes those at its level and below."""
        self._open = [above for above in self._open if _is_above(above, heading)]
        if heading.text and heading.level:
            self._open.append(heading)
        self.path = tuple(f"{h.number} {h.text}".strip() for h in self._open)

    def leave_label(self) -> None:
        if self._open and self._open[-1].level >= LABEL:
            self.enter(Heading("", LABEL, self._open[-1].place))

    @property
    def nearest(self) -> str:
        return self._open[-1].text if self._open else ""

    @property
    def in_use_case(self) -> bool:
        return any(_USE_CASE.search(heading) for heading in self.path[-3:])

    def within(self, kind: str) -> bool:
        """Whether the nearest heading is of a kind that words.toml lists."""
        return mentions(self.nearest, f"headings.{kind}")

    @property
    def in_front_matter(self) -> bool:
        """Whether the section is about the document or the project, and not the system."""
        titles = (heading.text.lstrip("0123456789. ") for heading in self._open)
        return self.within("glossary") or any(named(title, "headings.front") for title in titles)

    def place(self, place: Place) -> Place:
        return replace(place, headings=self.path)
