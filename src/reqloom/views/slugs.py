"""File names, which last from one run to the next and through the engineer's renames."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from reqloom.model import Diagram, Element, identifier
from reqloom.text.names import name_key


def with_slugs(of_one_type: Sequence[Diagram]) -> list[Diagram]:
    if len(of_one_type) == 1:
        return [replace(of_one_type[0], slug=of_one_type[0].type.value)]
    return named(of_one_type)


def named(diagrams: Sequence[Diagram]) -> list[Diagram]:
    """Each after its type and its name."""
    taken: Counter[str] = Counter()
    found = []
    for diagram in diagrams:
        plain = unicodedata.normalize("NFKD", _first_name(diagram)).encode("ascii", "ignore")
        title = " ".join(plain.decode().split())
        name, part = re.findall(r"^(.*?)(?: \((\d+) of \d+\).*)?$", title)[0]
        words = re.findall(r"\d+(?:\.\d+){1,7}|[a-z0-9]{1,20}", name.lower())[:6]
        slug = "-".join(filter(None, (diagram.type.value, *words, part))).replace(".", "-")
        taken[slug] += 1
        found.append(replace(diagram, slug=slug if taken[slug] == 1 else f"{slug}_{taken[slug]}"))
    return found


def _first_name(diagram: Diagram) -> str:
    """What it was called before any of its elements was renamed."""
    first = {
        e.name: _as_extracted(e) for e in diagram.elements if e.name and e.name in diagram.name
    }
    names = "|".join(map(re.escape, sorted(first, key=len, reverse=True)))
    if not names:
        return diagram.name
    return re.sub(rf"(?<!\w)(?:{names})(?!\w)", lambda found: first[found[0]], diagram.name)


def _as_extracted(element: Element) -> str:
    """A rename keeps the ID, and the old name as an alias."""
    for name in (element.name, *reversed(element.aliases)):
        if identifier(element.kind, " ".join(name_key(name)), element.owner) == element.id:
            return name
    return element.name
