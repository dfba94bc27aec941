"""A PlantUML text being written. All words from a document get into it through here."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import resources

from reqloom.model import Diagram, Element, ElementKind, Relation, RelationKind, Requirement
from reqloom.model.picture import FEATURES
from reqloom.plantuml.escape import escape, escaped_lines

INK = "#1F2937"
LINE = "#475569"
PAPER = "#F3F6FB"
RED = "#B42318"
AMBER = "#B45309"
PALE_RED = "#FEE4E2"
PALE_AMBER = "#FFF6E5"

NAME_WIDTH = 28
LABEL_WIDTH = 30
NOTE_WIDTH = 40

_KEYWORDS = frozenset((resources.files(__package__) / "keywords.txt").read_text("utf-8").split())
_STRUCTURAL = {RelationKind.COMPOSITION, RelationKind.AGGREGATION, RelationKind.GENERALIZATION}

Item = Element | Relation | Requirement


@dataclass(frozen=True, slots=True)
class Probe:
    """What a colour in a probed picture stands for, and the colour that belongs there."""

    item: Item
    colour: str
    inline: bool = False
    """It marks some words on another item's shape."""


class Sheet:
    """PlantUML cannot put our IDs on shapes, but it can colour them. So a probed sheet gives each
    item a colour of its own, by which its shapes are found in the SVG. The layout is the same.
    """

    def __init__(self, diagram: Diagram, probed: bool = False) -> None:
        self.diagram = diagram
        self.lines: list[str] = []
        self.probes: dict[str, Probe] = {}
        self.legend: list[str] = []
        self.written: set[str] = set()
        self._probed = probed
        self._colours: dict[tuple[str, str, bool], str] = {}
        self._aliases: dict[tuple[str, str], str] = {}
        self._taken: Counter[str] = Counter()
        self._depth = 0

    def add(self, *lines: str) -> None:
        self.lines += ("  " * self._depth + line if line else "" for line in lines)

    @contextmanager
    def nested(self, opener: str, closer: str | None = "}") -> Iterator[None]:
        self.add(opener)
        self._depth += 1
        yield
        self._depth -= 1
        if closer:
            self.add(closer)

    def alias(self, item: Element | Requirement, role: str = "") -> str:
        """A readable identifier. With a `role`, that of a second shape for the same item."""
        key = (_key(item), role)
        if key not in self._aliases:
            name = item.name if isinstance(item, Element) else item.key
            stem = _identifier(f"{name} {role}")
            self._taken[stem.lower()] += 1
            count = self._taken[stem.lower()]
            unique = stem if count == 1 else f"{stem}_{count}"
            self._aliases[key] = f"{unique}_" if unique.lower() in _KEYWORDS else unique
        return self._aliases[key]

    def named(self, element: Element, role: str = "") -> str:
        """`"Line Sensor" as LineSensor`, or one word where that is both."""
        alias, name = self.alias(element, role), self.text(element, element.name, NAME_WIDTH)
        return alias if name == alias else f'"{name or " "}" as {alias}'

    def text(self, item: Item, text: str, width: int | None = None, around: str = "{}") -> str:
        """`text`, escaped and wrapped, as the words of `item`. `around` adds notation to it."""
        lines = around.replace("{}", "\n".join(escaped_lines(text, width))).split("\n")
        return self._coloured(item, lines)

    def mention(self, item: Item, text: str, width: int | None = None, around: str = "{}") -> str:
        """As `text`, for words that stand on another item's shape."""
        lines = around.replace("{}", "\n".join(escaped_lines(text, width))).split("\n")
        return self._coloured(item, lines, inline=True)

    def constraint(self, constraint: Element, width: int = NOTE_WIDTH) -> str:
        return self.text(constraint, constraint.name, width, "{{}}")

    def constraints(self, owner: Element, width: int = NOTE_WIDTH) -> list[str]:
        owned = self.diagram.owned_by(owner.id, ElementKind.CONSTRAINT)
        return [self.constraint(constraint, width) for constraint in owned]

    def caption(
        self, relation: Relation, keyword: str = "", width: int = LABEL_WIDTH, inline: bool = False
    ) -> str:
        """`«forbidden» label [guard] / effect {limit}`, with whichever parts it has."""
        denial = "«not»" if relation.kind in _STRUCTURAL else "«forbidden»"
        limit = "" if relation.words("limit") in relation.caption else relation.words("limit")
        notations = ("{}", "[{}]", "/ {}", "{{}}")
        words = (relation.label, relation.words("guard"), relation.words("effect"), limit)
        parts = [denial * relation.negated, keyword] + [
            notation.replace("{}", "\n".join(escaped_lines(text, width)))
            for notation, text in zip(notations, words, strict=True)
            if escape(text)
        ]
        parts = [part for part in parts if part]
        joint = " " if sum(map(len, parts)) <= width else "\n"
        return self._coloured(relation, joint.join(parts).split("\n"), inline) if parts else ""

    def look(self, element: Element) -> str:
        """What to put after an element's declaration."""
        return f" {PALE_AMBER};line:{AMBER[1:]};line.dashed" if element.unsupported else ""

    def stroke(self, relation: Relation, *styles: str) -> str:
        """What to put inside a relation's arrow."""
        colour = self.colour(relation, _warning(relation) or LINE)
        parts = (*([colour] if colour != LINE else []), *styles)
        return f"[{','.join(parts)}]" if parts else ""

    def relate(self, relation: Relation, arrow: str, keyword: str = "", back: bool = False) -> None:
        """Add a line for `relation`. `arrow` has `{}` where its style goes."""
        ends = [self.alias(self.diagram.by_id[end]) for end in (relation.source, relation.target)]
        first, second = reversed(ends) if back else ends
        line = arrow.replace("{}", self.stroke(relation, *["dashed"] * relation.negated), 1)
        caption = self.caption(relation, keyword)
        self.add(f"{first} {line} {second}" + (f" : {caption}" if caption else ""))

    def colour(self, item: Item, colour: str, inline: bool = False) -> str:
        """`colour`, or the probe that stands in for it."""
        self.written.add(_key(item))
        if not self._probed:
            return colour
        fresh = f"#{0x10001 + len(self.probes):06X}"
        probe = self._colours.setdefault((_key(item), colour, inline), fresh)
        self.probes[probe] = Probe(item, colour, inline)
        return probe

    def _coloured(self, item: Item, lines: list[str], inline: bool = False) -> str:
        # Only where there is no outline to show it by.
        bare = isinstance(item, Relation) or getattr(item, "kind", None) in _BARE
        colour = self.colour(item, (bare and _warning(item)) or INK, inline)
        tag = "" if colour == INK else f"<color:{colour}>"
        return r"\n".join(tag + line if line else "" for line in lines)


_BARE = FEATURES | {ElementKind.DECISION}


def _key(item: Item) -> str:
    return f"requirement {item.key}" if isinstance(item, Requirement) else item.id


def _warning(item: Item) -> str | None:
    if isinstance(item, Relation) and item.negated:
        return RED
    return AMBER if not isinstance(item, Requirement) and item.unsupported else None


def _identifier(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    words = re.findall(r"[A-Za-z0-9]+", plain)[:6]
    joined = "".join(word[0].upper() + word[1:20] for word in words)
    return joined if joined[:1].isalpha() else f"N{joined}"
