"""ZIP archives and XML, opened within limits and with errors that a user can act on."""

import io
import re
import zipfile
import zlib
from typing import Any

from lxml import etree

from reqloom.errors import InputError
from reqloom.readers import limits

DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError)
_PAGE = re.compile(rb"(?is)(?:<\?xml[^>]*>\s*|<!--(?:(?!-->).)*-->\s*)*+<(?:!doctype html|html)")
_PACKED = re.compile(rb"(?i)(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?content-type:\s*multipart/related")


def opening(data: bytes) -> bytes:
    """The first characters of a file, in any of Unicode's encodings."""
    return data[:4096].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")


def is_packed_page(data: bytes) -> bool:
    """A "single file web page" is packed like a mail."""
    return bool(_PACKED.match(opening(data)))


def is_web_page(data: bytes) -> bool:
    return bool(_PAGE.match(opening(data))) or is_packed_page(data)


def damaged(name: str, cause: str = "It may have been cut short in a copy.") -> InputError:
    return InputError(f"{name} is damaged or incomplete", cause, "Get or export it again.")


def protected(name: str) -> InputError:
    hint = "Open it with its password and save a copy without one."
    return InputError(f"{name} is password-protected", hint=hint)


def too_deep(name: str, what: str) -> InputError:
    cause = f"{what} more than {limits.NESTING} levels deep."
    return InputError(f"{name} is nested too deeply", cause, "Export it again.")


class Archive:
    def __init__(self, data: bytes, name: str, within: "Archive | None" = None) -> None:
        """One that lies `within` another counts toward the limit of the outermost."""
        self.name = name
        self.outermost: Archive = within.outermost if within else self
        self.unpacked = 0
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except DAMAGE as error:
            raise damaged(name) from error
        members = self._zip.infolist()
        if any(member.flag_bits & 1 for member in members):
            raise protected(name)
        self.outermost.unpacked += sum(member.file_size for member in members)
        if self.outermost.unpacked > limits.UNPACKED_SIZE:
            most = limits.UNPACKED_SIZE // limits.MEGABYTE
            raise limits.too_large(name, f"It unpacks to more than the limit of {most} MB.")
        self.members = [member.filename for member in members]

    def read(self, member: str) -> bytes:
        try:
            return self._zip.read(member)
        except DAMAGE as error:
            raise damaged(self.name) from error


def parse_xml(data: bytes, name: str) -> Any:
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(data.lstrip(b" \t\r\n"), parser)
    except etree.XMLSyntaxError as error:
        if "depth" in error.msg.lower():
            raise too_deep(name, "Its XML is") from error
        raise damaged(name, f"Its XML is broken: {error.msg}.") from error
    declarations = root.getroottree().docinfo.internalDTD
    if declarations is not None and declarations.entities():
        raise InputError(
            f"{name} defines XML entities",
            "They are never expanded, because they can pull in other files.",
            "Export it again without a DOCTYPE.",
        )
    return root


def local_name(element: Any) -> str:
    """Without its namespace or, in HTML, its prefix."""
    return str(element.tag).rpartition("}")[2].rpartition(":")[2]


def without_namespaces(root: Any) -> Any:
    """Tools differ in their namespaces, and agree on the names within them."""
    for element in root.iter(etree.Element):
        element.tag = element.tag.rpartition("}")[2]
    return root
