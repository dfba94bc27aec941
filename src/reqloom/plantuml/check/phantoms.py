"""Elements that PlantUML makes up from a misspelt name or a bypassed alias."""

import re
from collections import Counter
from collections.abc import Iterator

from rapidfuzz import process
from rapidfuzz.distance import OSA

from reqloom.model import DiagramType, Element, ElementKind, RelationKind
from reqloom.plantuml.check.fault import Fault, FaultKind, quoted
from reqloom.plantuml.parse import Reading

_NAMED = (ElementKind.BLOCK, ElementKind.ACTOR, ElementKind.USE_CASE, ElementKind.STATE)
_WORDS = re.compile(r"[A-Z]+(?![a-z])|[^\W\d_][^\W\d_A-Z]*|\d+")
_ENDINGS = re.compile(r"(?:ing|ed|er|or|e|d|r|s)$")
DISTINCTIVE_WORD = 7
LONG_NAME = 10


def phantoms(reading: Reading) -> Iterator[Fault]:
    """A name needs no declaration, so only one that seems to mean another element is a fault."""
    if reading.diagram.type is DiagramType.ACTIVITY:
        return
    names = _Names(reading)
    for element in names.undeclared:
        if twin := names.twin(element):
            meant = reading.codes[twin.id]
            message = f"{quoted(element.name)} makes a new element beside {quoted(twin.name)}."
            hint = f"If you mean that one, write {meant}. If not, declare it."
        elif names.is_lost_alias(element):
            message = f"{quoted(element.name)} is never declared, so PlantUML makes it up."
            hint = "Use a name that is declared, or declare this one."
        else:
            continue
        yield Fault(FaultKind.PHANTOM_ELEMENT, reading.lines[element.id], message, hint)


class _Names:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        diagram = reading.diagram
        # A system boundary is not something that an arrow could have meant.
        self._elements = [e for e in diagram.of_kind(*_NAMED) if reading.codes[e.id][:1] != "{"]
        self.undeclared = [e for e in self._elements if e.id not in reading.declared]
        self._uses = Counter(end for r in diagram.relations for end in (r.source, r.target))
        self._uses.update([*reading.entries, *reading.attached])
        self._by_spelling: dict[str, list[Element]] = {}
        for element in self._elements:
            for name in dict.fromkeys((element.name, reading.codes[element.id])):
                self._by_spelling.setdefault(_folded(name), []).append(element)
        self._spellings = list(self._by_spelling)
        self._mostly_declared = 2 * len(self.undeclared) <= len(self._elements)
        aliases = (reading.codes[e.id] for e in self._elements if reading.codes[e.id] != e.name)
        self._series = {code.rstrip("0123456789") for code in aliases if code[-1:].isdigit()}
        self._dependents = {
            end
            for r in diagram.relations
            if r.kind in (RelationKind.INCLUDE, RelationKind.EXTEND)
            for end in (r.source, r.target)
        }

    def twin(self, element: Element) -> Element | None:
        spelling = _folded(element.name)
        near = process.extract(spelling, self._spellings, scorer=OSA.distance, score_cutoff=2)
        for other_spelling, distance, _ in near if spelling else ():
            for other in self._by_spelling[other_spelling]:
                if self._outranks(other, element) and self._means(element, other, int(distance)):
                    return other
        return self._neglected_twin(element)

    def _outranks(self, other: Element, element: Element) -> bool:
        """Of two spellings, the declared one is right, or else the earlier."""
        lines = self._reading.lines
        return other.id in self._reading.declared or lines[other.id] < lines[element.id]

    def _means(self, element: Element, other: Element, distance: int) -> bool:
        if element.kind is ElementKind.USE_CASE and other.kind is not element.kind:
            return False
        if not distance:
            return True
        declared = other.id in self._reading.declared
        sure = declared and (self._mostly_declared or not self._uses[other.id])
        known = (other.name, self._reading.codes[other.id])
        return any(_is_misspelling(element.name, name, sure=sure) for name in known)

    def _neglected_twin(self, element: Element) -> Element | None:
        """`Valve` is the one undeclared name, and the declared `ReliefValve` is never used."""
        if len(self.undeclared) > 1:
            return None
        short = _folded(element.name)
        for other in self._elements:
            if other is element or self._uses[other.id] or self._reading.diagram.owned_by(other.id):
                continue
            full = _folded(other.name)
            initials = "".join(word[0] for word in _words(other.name))
            abbreviates = len(short) > 2 and re.match(".*?".join(short[:8]), full[:40])
            if (len(short) > 3 and short in full) or short == initials or abbreviates:
                return other
        return None

    def is_lost_alias(self, element: Element) -> bool:
        """`UC4` where only `UC1` to `UC3` exist, or an included use case drawn as an actor."""
        if element.kind is ElementKind.ACTOR and element.id in self._dependents:
            return True
        return element.name[-1:].isdigit() and element.name.rstrip("0123456789") in self._series


def _folded(name: str) -> str:
    return "".join(_words(name))


def _words(name: str) -> list[str]:
    return [word.casefold() for word in _WORDS.findall(name)]


def _is_misspelling(written: str, known: str, *, sure: bool) -> bool:
    """Pump1 and Pump2, Rotor and Motor, Locked and Unlocked, Close and Closed are all distinct."""
    first, second = _words(written), _words(known)
    if len(first) != len(second):
        # GearBox and Gearbx, but not Sensor and SensorA.
        first, second = ["".join(first)], ["".join(second)]
        if first[0].startswith(second[0]) or second[0].startswith(first[0]):
            return False
    differing = [(a, b) for a, b in zip(first, second, strict=True) if a != b]
    if len(differing) != 1:
        return False
    a, b = differing[0]
    distance, longest = OSA.distance(a, b), max(len(a), len(b))
    if a.isdigit() or a[0] != b[0] or longest < 4 or distance > 1 + (sure and longest >= LONG_NAME):
        return False
    stems_differ = _ENDINGS.sub("", a) != _ENDINGS.sub("", b)
    if sure:
        return distance == 1 or stems_differ
    # With nothing declared, one changed letter is too often another word: Filling, Falling.
    slipped = longest >= DISTINCTIVE_WORD if len(a) != len(b) else sorted(a) == sorted(b)
    return slipped and stems_differ
