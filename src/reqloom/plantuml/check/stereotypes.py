"""Stereotypes that neither SysML, UML, PlantUML nor the file itself defines."""

import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from functools import cache
from importlib.resources import files

from reqloom.plantuml.check.fault import Fault, FaultKind, quoted
from reqloom.plantuml.parse import Reading

# It is the custom to class actors and lifelines freely, so there only misspellings count.
_FREELY_CLASSED = ("actor", "lifeline")


@cache
def _standard() -> dict[str, str]:
    rows = files(__package__).joinpath("stereotypes.txt").read_text(encoding="utf-8").splitlines()
    return {_folded(name): name for row in rows if row[:1] != "#" for name in row.split()}


def _folded(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).casefold()


def undefined(reading: Reading, profile: Collection[str]) -> Iterator[Fault]:
    """Each is reported once, where it is first used."""
    standard = _standard()
    # An included file may define any stereotype, and a block may extend the language by one.
    own = (*profile, *reading.styled, *(element.name for element in reading.diagram.elements))
    known = {*standard, *map(_folded, own)}
    for note in reading.stereotypes:
        name = _folded(note.text)
        if name in known:
            continue
        close = get_close_matches(name, standard, n=1, cutoff=0.85)
        if close or not (note.detail in _FREELY_CLASSED or reading.partial):
            known.add(name)
            hint = "Remove it. If it is your project's own, name it with --stereotype."
            hint = f"Did you mean <<{standard[close[0]]}>>?" if close else hint
            message = f"SysML does not define the stereotype {quoted(note.text)}."
            yield Fault(FaultKind.UNDEFINED_STEREOTYPE, note.line, message, hint)
