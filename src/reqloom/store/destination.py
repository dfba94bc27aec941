"""What a command may write over: its own earlier result, and nothing of a project's."""

import re
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from reqloom.errors import InputError
from reqloom.files import real, same_file, unwritable
from reqloom.store import manifest
from reqloom.store.beside import ENDING
from reqloom.store.output import DIAGRAMS, MAIN_FILES, STATE, runs_in

_ANOTHER = "Name another file."
_HEAD_BYTES = 8192
_PICTURES = (".puml", ".svg", ".png")
# What people keep specifications, corrections, glossaries, settings and their own models in.
_DOCUMENT = re.compile(
    r"\.(do[ct][xm]?|xl[st][xmb]?|od[ts]|rtf|pdf|reqifz?|[ct]sv|md|markdown|te?xt"
    r"|[xm]?html?|mht|adoc|rst|ya?ml|toml|gaphor)",
    re.IGNORECASE,
)
_OUR_RESULT = re.compile(
    rb"<dc:creator[^>]*>Reqloom(?![\s\S]*<cp:lastModifiedBy[^>/]*>(?!Reqloom))"
    rb'|<!-- Written by Reqloom|TOOL-ID>Reqloom|name="generator" content="Reqloom"'
    rb'|\A\s*(@start|(\[\s*)?\{\s*"|(//.*\n\s*)*package .*\{|<\?xml.*\s*<xmi:XMI)'
)


def check_destination(path: Path, inputs: Iterable[Path | None] = ()) -> None:
    """Refuse a file that a command must not write. Cheap, so call it before long work.

    `inputs` are the files and output folders that the command reads.
    """
    given = [Path(source) for source in inputs if source]
    refuse_inputs(path, given)
    refuse_reserved(path)
    try:
        for used, cause in _in_use(path, given):
            if same_file(path, used):
                raise InputError(f"will not replace {path}", cause, _ANOTHER)
        if _is_users_document(real(path)):
            cause = "It is a document that Reqloom did not write."
            raise InputError(f"will not replace {path}", cause, "Name another file, or delete it.")
    except OSError as error:
        raise unwritable(path, error) from error


def refuse_inputs(path: Path, inputs: Iterable[Path | None]) -> None:
    if any(same_file(path, source) for source in inputs if source):
        raise InputError(f"will not replace {path}", "This command uses it already.", _ANOTHER)


def refuse_reserved(path: Path) -> None:
    """Refuse the names that belong to corrections and to output folders, taken or not."""
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder", hint="Name a file.")
        for named in (real(path), real(path.parent) / path.name):
            if named.name.casefold().endswith(ENDING):
                raise InputError(f"will not replace {path}", "It is for corrections.", _ANOTHER)
            if folder := _output_folder_owning(named):
                cause = f"It is part of the output folder {folder}."
                raise InputError(f"will not replace {path}", cause, _ANOTHER)
    except OSError as error:
        raise unwritable(path, error) from error


def refuse_output_folder(folder: Path) -> None:
    """For a command that fills a folder with other results than a model."""
    if (folder / STATE).is_dir():
        cause = "It is the output folder of a model."
        raise InputError(f"will not write into {folder}", cause, "Choose another folder.")


def refuse_inputs_in_the_way(folder: Path, inputs: Iterable[Path]) -> None:
    """A run may share a folder with what it reads, but not a name."""
    for path in inputs:
        home = real(path).parent
        picture = path.suffix.lower() in _PICTURES and same_file(home, folder / DIAGRAMS)
        main = any(same_file(path, folder / name) for name in MAIN_FILES)
        if picture or main or same_file(home, folder / STATE):
            cause = f"This run reads it, and writes such files in {folder}."
            raise InputError(f"will not replace {path}", cause, "Choose another output folder.")


def _output_folder_owning(path: Path) -> Path | None:
    for folder in path.parents:
        if (folder / STATE).is_dir():
            name = path.relative_to(folder).as_posix().casefold()
            own = {listed.casefold() for listed in (*MAIN_FILES, *manifest.written(folder))}
            if name in own or name.startswith(f"{STATE}/"):
                return folder
    return None


def _in_use(path: Path, inputs: list[Path]) -> Iterator[tuple[Path, str]]:
    folders = [source for source in inputs if source.is_dir()]
    for folder in folders:
        for name in (*MAIN_FILES, *manifest.written(folder)):
            if (folder / name).exists():
                yield folder / name, f"It is part of the output folder {folder}."
    for run in runs_in([*folders, real(path).parent, Path()]):
        for source in run.inputs:
            yield source, "A model is made from it."


def _is_users_document(path: Path) -> bool:
    if not (_DOCUMENT.fullmatch(path.suffix) and path.is_file()):
        return False
    head = _head(path)
    return bool(head.strip()) and not _OUR_RESULT.search(head)


def _head(path: Path) -> bytes:
    """Where a file says what made it."""
    try:
        with zipfile.ZipFile(path) as archive:
            reqif = (name for name in archive.namelist() if name.endswith(".reqif"))
            with archive.open(next(reqif, "docProps/core.xml")) as member:
                return member.read(_HEAD_BYTES)
    except (zipfile.BadZipFile, KeyError, RuntimeError):
        with path.open("rb") as file:
            return file.read(_HEAD_BYTES)
