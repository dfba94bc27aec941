"""Which files make up a specification, and what kind each is."""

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
from reqloom.readers.formats.containers import Archive, protected
from reqloom.readers.formats.delimited import is_table
from reqloom.readers.formats.text import decode
from reqloom.readers.options import ReadOptions


class Format(NamedTuple):
    module: str
    description: str
    suffixes: tuple[str, ...]


WORD = Format("word", "a Word document", (".docx", ".docm", ".dotx"))
EXCEL = Format("sheets", "an Excel workbook", (".xlsx", ".xlsm", ".xltx", ".xls", ".ods", ".ots"))
PDF = Format("pdf", "a PDF file", (".pdf",))
REQIF = Format("reqif", "a ReqIF file", (".reqif", ".reqifz"))
CSV = Format("delimited", "a CSV file", (".csv", ".tsv"))
MARKDOWN = Format("markdown", "Markdown", (".md", ".markdown"))
TEXT = Format("text", "plain text", (".txt", ".text"))
_BY_SUFFIX = {s: f for f in (WORD, EXCEL, PDF, REQIF, CSV, MARKDOWN, TEXT) for s in f.suffixes}
_SAVE_AS = {
    **dict.fromkeys((".doc", ".rtf", ".odt", ".htm", ".html", ".pages"), ("Word", ".docx")),
    **dict.fromkeys((".xlsb", ".numbers"), ("Excel", ".xlsx")),
}
_KINDS = "Reqloom reads .docx, .xlsx, .xls, .ods, .csv, .pdf, .reqif, .reqifz, .md and .txt files."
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
    # An old Office file may well hold requirements, so it gets its message and is not passed over.
    return member.path.suffix.lower() in (*_BY_SUFFIX, ".doc")


def _members(folder: Path, root: Path) -> Iterator[Document]:
    for path in sorted(folder.iterdir(), key=lambda path: (path.name.casefold(), path.name)):
        if path.name.startswith((".", "~$")) or path.name.endswith(".corrections.yaml"):
            continue
        if path.is_file():
            yield Document(path, path.relative_to(root).as_posix())
        elif path.is_dir() and not path.is_symlink() and not (path / ".reqloom").exists():
            yield from _members(path, root)


def blocks_of(document: Document, options: ReadOptions) -> list[Block]:
    data = _content(document.path)
    kind = _format(data, document)
    # Each format's library is loaded only for a file that needs it.
    reader = import_module(f"reqloom.readers.formats.{kind.module}")
    arguments = (options,) if kind in (EXCEL, REQIF) else ()
    return list(reader.read(data, document.name, *arguments))


def _content(path: Path) -> bytes:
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
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise protected(name)
        embeds = "WordDocument".encode("utf-16-le") in data
        if suffix in EXCEL.suffixes or ("Workbook".encode("utf-16-le") in data and not embeds):
            return EXCEL
        raise _save_as(name, "is in an old Office format", ".doc")
    if suffix in _SAVE_AS or data.startswith(b"{\\rtf"):
        raise _save_as(name, "is in a format that is not read", suffix)
    claimed, actual = _BY_SUFFIX.get(suffix), _by_content(data, name)
    if claimed and actual and claimed is not actual:
        hint = f"Rename it to end in {actual.suffixes[0]}."
        raise InputError(f"{name} is {actual.description}, not {claimed.description}", hint=hint)
    if not actual and suffix == ".xls":
        return CSV  # as many tools write for "Export to Excel"
    if claimed and not actual and claimed in (WORD, EXCEL, PDF, REQIF):
        hint = "Give it the ending of its real format, or export it again."
        cause = "Its content does not match its name."
        raise InputError(f"{name} is not {claimed.description}", cause, hint)
    if not actual and claimed in (TEXT, None) and is_table(decode(data, name)):
        return CSV
    return actual or claimed or TEXT


def _save_as(name: str, what: str, suffix: str) -> InputError:
    program, modern = _SAVE_AS.get(suffix, _SAVE_AS[".doc"])
    hint = f"Open it in {program} or LibreOffice, choose File > Save As, and save it as {modern}."
    return InputError(f"{name} {what}", hint=hint)


def _by_content(data: bytes, name: str) -> Format | None:
    head = data[:4096].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    if head.startswith(b"%PDF-"):
        return PDF
    if head.startswith(b"<") and b"REQ-IF" in head:
        return REQIF
    if not data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return None
    members = [member.lower() for member in Archive(data, name).members]
    if any(member.startswith("word/document") for member in members):
        return WORD
    if "xl/workbook.xml" in members or b"opendocument.spreadsheet" in data[:200]:
        return EXCEL
    if any(member.endswith(".reqif") for member in members):
        return REQIF
    raise InputError(f"{name} is an archive with no document that is read", _KINDS, "Unpack it.")
