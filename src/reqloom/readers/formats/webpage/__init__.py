"""Web pages as a browser shows them, without running or fetching anything."""

import email
import re
from collections.abc import Iterator

from bs4.dammit import EncodingDetector

from reqloom.model import Place
from reqloom.readers.blocks import Block
from reqloom.readers.formats.containers import damaged, is_packed_page
from reqloom.readers.formats.text import decode
from reqloom.readers.formats.typeset.contents import without_contents
from reqloom.readers.formats.webpage.office import with_frames_apart
from reqloom.readers.formats.webpage.page import blocks_of
from reqloom.readers.formats.webpage.tags import parse

_AS_WINDOWS = re.compile(r"(?i)iso.?8859.?1|latin.?1|(?:us-)?ascii|utf.*|unicode")


def read(data: bytes, name: str) -> Iterator[Block]:
    declared = None
    if is_packed_page(data):
        data, declared = _main_page(data, name)
    declared = declared or EncodingDetector.find_declared_encoding(data, is_html=True)
    # Browsers take these names for Windows-1252, and `decode` tells Unicode by itself.
    own = declared if declared and not _AS_WINDOWS.fullmatch(declared) else "cp1252"
    # Editors leave stray control characters in pages, which browsers do not show.
    shown = data if b"\0" in data else re.sub(rb"[\x01-\x08\x0e-\x19]", b"", data)
    page = parse(with_frames_apart(decode(shown, name, own)), name)
    return without_contents(blocks_of(page, Place(name)))


def _main_page(data: bytes, name: str) -> tuple[bytes, str | None]:
    """Of a "single file web page", which is packed like a mail."""
    for part in email.message_from_bytes(data.lstrip(b"\xef\xbb\xbf\r\n")).walk():
        content = part.get_payload(decode=True)
        if part.get_content_type() == "text/html" and isinstance(content, bytes):
            return content, part.get_content_charset()
    raise damaged(name, "It holds no web page.")
