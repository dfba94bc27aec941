"""What the headings say of the blocks: which has a section, under which, and which two meet."""

import re
from collections.abc import Iterable, Iterator

from reqloom.assemble.entities import Entity
from reqloom.assemble.survey import phrases, unnumbered
from reqloom.model import Specification
from reqloom.text.names import Key, name_key, singular, without_ending

Path = tuple[str, ...]
Pair = tuple[Entity, Entity]

_TWO_ENDS = re.compile(
    r"(?i)(?:.*\bbetween )(.+) (and) (.+)|(.+?)[ -](to/from|to and from|to)[ -](.+)"
)


class Outline:
    def __init__(self, specification: Specification, blocks: Iterable[Entity]) -> None:
        """Of several blocks with one name, the first is meant."""
        self._named: dict[Key, Entity] = {}
        for block in blocks:
            for key in map(name_key, (block.name, *block.aliases)):
                self._named.setdefault(key, block)
                self._named.setdefault(without_ending(key), block)
        used = dict.fromkeys(passage.place.headings for passage in specification.passages)
        paths = dict.fromkeys(path[: end + 1] for path in used for end in range(len(path)))
        self.sections = {path: own for path in paths if (own := self._block(path[-1]))}
        """The block that each heading names, by the headings down to that one."""

    def nested(self) -> Iterator[Pair]:
        """Each block whose heading is under another's, after that other."""
        for path, part in self.sections.items():
            above = (path[:end] for end in range(len(path) - 1, 0, -1))
            nearest = next(filter(self.sections.__contains__, above), None)
            if nearest and not _is_plural(nearest[-1], self.sections[nearest]):
                yield self.sections[nearest], part

    def ways(self, heading: str) -> list[Pair]:
        """From source to target, under "Radar to Plotter" or "Link between A and B"."""
        found = _TWO_ENDS.fullmatch(unnumbered(heading))
        first, joint, second = filter(None, found.groups()) if found else ("", "", "")
        one, other = self._block(first), self._block(second)
        if not one or not other or one is other:
            return []
        return [(one, other)] if joint.lower() == "to" else [(one, other), (other, one)]

    def _block(self, heading: str) -> Entity | None:
        """The heading is its name, with at most one more word: "Gateway requirements"."""
        title = unnumbered(heading)
        keys = (key for key in phrases(title) if len(key) + 1 >= len(name_key(title)))
        longest = sorted((key for key in keys if key in self._named), key=len, reverse=True)
        return self._named[longest[0]] if longest else None


def _is_plural(heading: str, block: Entity) -> bool:
    """The sections under "Software interfaces" are kinds of interface, and no parts of one."""
    noun = block.name.split()[-1].lower()
    return any(word != noun == singular(word) for word in heading.lower().split())
