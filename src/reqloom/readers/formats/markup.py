"""Fragments of HTML, as found in ReqIF and in the cells of some exports."""

import re
from typing import Any

from reqloom.model import Place
from reqloom.readers.blocks import Block, as_lines
from reqloom.readers.formats.webpage.page import blocks_of
from reqloom.readers.formats.webpage.tags import parse

_RICH = re.compile(r"</(?:p|div|li|span|b|i|strong|em|table|su[bp])>|<br ?/?>", re.IGNORECASE)


def as_plain(text: str, place: Place) -> str:
    """Polarion, Jama and Azure DevOps export rich text as HTML."""
    return as_lines(from_text(text, place)) if _RICH.search(text) else text


def from_text(text: str, place: Place) -> list[Block]:
    return from_element(parse(text, place.file), place)


def from_element(element: Any, place: Place) -> list[Block]:
    return list(blocks_of(element, place))
