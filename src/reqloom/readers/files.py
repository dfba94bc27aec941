"""Which files make up a specification, and what kind each is."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from reqloom.errors import InputError
from reqloom.files import reason
from reqloom.model import Place, Skipped
from reqloom.readers import limits
from reqloom.readers.blocks import Block
from reqloom.readers.formats.containers import Archive, is_web_page, opening, protected
from reqloom.readers.formats.delimited import is_table
from reqloom.readers.formats.text import decode
from reqloom.readers.options import ReadOptions


class Format(NamedTuple):
    module: str
    description: str
    suffixes: tuple[str, ...]


WORD = Format("word", "a Word document", (".docx", ".docm", ".dotx"))
OLD_WORD = Format("doc", "a Word document", (".doc", ".dot"))
RTF = Format("rtf", "an RTF file", (".rtf",))
ODT = Format("odt", "an OpenDocument text", (".odt", ".ott"))
WEB_PAGE = Format("webpage", "a web page", (".html", ".htm", ".xhtml", ".mht", ".mhtml"))
EXCEL = Format("sheets", "an Excel workbook", (".xlsx", ".xlsm", ".xltx", ".xls", ".ods", ".ots"))
PDF = Format("pdf", "a PDF file", (".pdf",))
REQIF = Format("reqif", "a ReqIF file", (".reqif", ".reqifz"))
CSV = Format("delimited", "a CSV file", (".csv", ".tsv"))
MARKDOWN = Format("markdown", "Markdown", (".md", ".markdown"))
TEXT = Format("text", "plain text", (".txt", ".text"))
# Word opens any of these under any of their names, and tools that "export to Word" count on it.
_WRITTEN = (WORD, OLD_WORD, RTF, ODT, WEB_PAGE)
_BY_SUFFIX = {s: f for f in (*_WRITTEN, EXCEL, PDF, REQIF, CSV, MARKDOWN, TEXT) for s in f.suffixes}
DOCUMENT_ENDINGS = frozenset(_BY_SUFFIX).difference(MARKDOWN.suffixes, TEXT.suffixes)
"""Of files that are more than typed text."""
_SAVE_AS = {
    **dict.fromkeys((".pages", ".wpd", ".fodt"), ("Word", ".docx")),
    **dict.fromkeys((".xlsb", ".numbers", ".fods"), ("Excel", ".xlsx")),
}
_KINDS = (
    "Reqloom reads .docx, .doc, .odt, .rtf, .html, .pdf, .xlsx, .xls, .ods, .csv, .reqif, .reqifz, "
    ".md and .txt files."
)
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


class Document(NamedTuple):
    path: Path
    name: str
    """Relative to the input, so that nothing stored reveals where the input lies."""


def documents(sources: Sequence[Path]) -> tuple[list[Document], list[Skipped]]:
    """The files named, with those in the folders named; and the folders' other files."""
    if not sources:
        raise InputError("no document is given", hint=_KINDS)
    found: dict[Path, Document] = {}
    ignored = []
    for source in sources:
        try:
            members = list(_members(source, source)) if source.is_dir() else None
        except OSError as error:
            raise InputError(f"cannot read {source}", reason(error)) from error
        if members is None:
            found.setdefault(source.resolve(), Document(source, source.name))
            continue
        if not any(map(_is_document, members)):
            raise InputError(f"{source} holds no documents", hint=_KINDS)
        for member in members:
            if _is_document(member):
                found.setdefault(member.path.resolve(), member)
            else:
                ignored.append(Skipped(Place(member.name), "", "not a kind of file that is read"))
    names = Counter(document.name for document in found.values())
    return [
        Document(path, name if names[name] == 1 else f"{real.parent.name}/{path.name}")
        for real, (path, name) in found.items()
    ], ignored


def _is_document(member: Document) -> bool:
    return member.path.suffix.lower() in _BY_SUFFIX


def _is_own_page(path: Path) -> bool:
    """A report or a comparison that was written beside the documents."""
    with path.open("rb") as file:
        return b'<meta name="generator" content="Reqloom">' in file.read(4096)


def _is_beside_page(folder: Path) -> bool:
    """Saving spec.htm leaves its headers, footers and pictures in spec_files."""
    stem = folder.name.removesuffix("_files")
    return stem != folder.name and any(
        (folder.parent / f"{stem}{s}").is_file() for s in WEB_PAGE.suffixes
    )


def _members(folder: Path, root: Path) -> Iterator[Document]:
    for path in sorted(folder.iterdir(), key=lambda path: (path.name.casefold(), path.name)):
        if path.name.startswith((".", "~$")) or path.name.endswith(".corrections.yaml"):
            continue
        if path.suffix == ".html" and path.is_file() and _is_own_page(path):
            continue
        if path.is_file() or _is_beside_page(path):
            yield Document(path, path.relative_to(root).as_posix())
        elif path.is_dir() and not path.is_symlink() and not (path / ".reqloom").exists():
            yield from _members(path, root)


def blocks_of(document: Document, options: ReadOptions) -> list[Block]:
    data = content_of(document.path)
    kind = _format(data, document)
    # Each format's library is loaded only for a file that needs it.
    reader = import_module(f"reqloom.readers.formats.{kind.module}")
    arguments = (options,) if kind in (EXCEL, REQIF) else ()
    try:
        return list(reader.read(data, document.name, *arguments))
    except RecursionError as error:
        cause = "Its notes, boxes or tables lie within one another hundreds of times."
        title = f"{document.name} is nested too deeply"
        raise InputError(title, cause, "Export it again.") from error


def content_of(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            fits = path.stat().st_size <= limits.FILE_SIZE
            data = file.read(limits.FILE_SIZE + 1) if fits else b""
    except OSError as error:
        raise InputError(f"cannot read {path}", reason(error), "Check the path.") from error
    if not fits or len(data) > limits.FILE_SIZE:
        most = limits.FILE_SIZE // limits.MEGABYTE
        raise limits.too_large(str(path), f"The limit is {most} MB.")
    if not data.removeprefix(b"\xef\xbb\xbf").strip():
        raise InputError(f"{path} is empty", hint="Check that it was saved or copied in full.")
    return data


def _format(data: bytes, document: Document) -> Format:
    suffix, name = document.path.suffix.lower(), document.name
    if data.startswith(_OLD_OFFICE):
        return _old_office(data, name, suffix)
    if re.match(rb"(?:<\?[^>]*>\s*)*<(?:ss:)?Workbook\b", opening(data)):
        hint = "Open it in Excel or LibreOffice, and save it as .xlsx."
        raise InputError(f"{name} is an XML Spreadsheet 2003, which is not read", hint=hint)
    if suffix in _SAVE_AS or b'progid="Word.Document"' in data[:400]:
        program, modern = _SAVE_AS.get(suffix, ("Word", ".docx"))
        hint = f"Open it in {program} or LibreOffice, and save it as {modern}."
        raise InputError(f"{name} is in a format that is not read", hint=hint)
    claimed, actual = _BY_SUFFIX.get(suffix), _by_content(data, name)
    if actual is None:
        return _unmarked(data, name, suffix)
    if actual is WEB_PAGE and claimed is MARKDOWN:
        return MARKDOWN
    customary = claimed in (*_WRITTEN, TEXT) or (suffix == ".xls" and actual is WEB_PAGE)
    if claimed and claimed is not actual and not (customary and actual in _WRITTEN):
        hint = f"Rename it to end in {actual.suffixes[0]}."
        raise InputError(f"{name} is {actual.description}, not {claimed.description}", hint=hint)
    return actual


def _old_office(data: bytes, name: str, suffix: str) -> Format:
    """By the names of its streams. A document may embed a workbook, and the reverse."""
    locked, text, sheets = (
        stream.encode("utf-16-le") in data
        for stream in ("EncryptedPackage", "WordDocument", "Workbook")
    )
    if locked:
        raise protected(name)
    if suffix in EXCEL.suffixes or (sheets and not text):
        return EXCEL
    if not text:
        hint = "Open it in the program that made it, and save it as .docx or .xlsx."
        raise InputError(f"{name} is in an old Office format that is not read", hint=hint)
    return OLD_WORD


def _unmarked(data: bytes, name: str, suffix: str) -> Format:
    """Of a file whose first bytes say nothing of its kind."""
    claimed = _BY_SUFFIX.get(suffix, TEXT)
    if suffix in (".xls", ".doc") and re.match(rb"<(?!\?xml)", opening(data)):
        return WEB_PAGE
    if suffix == ".xls":
        return CSV  # as many tools write for "Export to Excel"
    if claimed in (WORD, RTF, ODT, EXCEL, PDF, REQIF):
        hint = "Give it the ending of its real format, or export it again."
        cause = "Its content does not match its name."
        raise InputError(f"{name} is not {claimed.description}", cause, hint)
    if claimed in (TEXT, OLD_WORD):
        return CSV if is_table(decode(data, name)) else TEXT
    return claimed


def _by_content(data: bytes, name: str) -> Format | None:
    head = opening(data)
    if head.startswith(b"%PDF-"):
        return PDF
    if head.startswith(b"{\\rtf"):
        return RTF
    if is_web_page(data):
        return WEB_PAGE
    if head.startswith(b"<") and b"REQ-IF" in head:
        return REQIF
    if not data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return None
    members = [member.lower() for member in Archive(data, name).members]
    if any(member.startswith("word/document") for member in members):
        return WORD
    if "xl/workbook.xml" in members or b"opendocument.spreadsheet" in data[:200]:
        return EXCEL
    if "content.xml" in members:
        return ODT
    if any(member.endswith(".reqif") for member in members):
        return REQIF
    raise InputError(f"{name} is an archive with no document that is read", _KINDS, "Unpack it.")
