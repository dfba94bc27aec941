"""The parts of a Word file, found through its relationships."""

import posixpath
import re
from typing import Any
from urllib.parse import unquote

from reqloom.readers.formats.containers import Archive, damaged, parse_xml
from reqloom.readers.formats.word.styles import W

_STRICT = b"http://purl.oclc.org/ooxml/wordprocessingml/main"


class Package:
    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        self._members = {member.lower(): member for member in archive.members}
        document = self.part("document")
        self.body = None if document is None else document.find(W + "body")
        if self.body is None:
            raise damaged(archive.name, "It has no text part.")
        links = self.part("_rels/document", ".xml.rels")
        self._links = {link.get("Id"): link for link in (() if links is None else links)}

    def part(self, stem: str, ending: str = ".xml") -> Any:
        pattern = re.compile(rf"word/{stem}\d*{re.escape(ending)}")
        member = next(filter(pattern.fullmatch, self._members), None)
        if member is None or not (content := self.archive.read(self._members[member])):
            return None
        return parse_xml(content.replace(_STRICT, W[1:-1].encode()), self.archive.name)

    def take(self, element: Any) -> tuple[str, bytes | None]:
        """The name of the part that an element points at, and its content if that is in the file.

        Each part is given once, so that a small file cannot stand for a huge one.
        """
        key = next((v for k, v in element.attrib.items() if k.endswith("}id")), None)
        link = self._links.get(key)
        target = "" if link is None else unquote(link.get("Target", ""))
        path = posixpath.normpath(posixpath.join("/word", target)).lstrip("/")
        member = self._members.pop(path.lower(), None)
        return posixpath.basename(target), self.archive.read(member) if member else None
