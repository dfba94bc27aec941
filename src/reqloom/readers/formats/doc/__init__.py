"""Word 97-2003 files, which LibreOffice converts for us where it is installed."""

import contextlib
import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import psutil

from reqloom.errors import InputError
from reqloom.readers import limits
from reqloom.readers.blocks import Block
from reqloom.readers.formats import word
from reqloom.readers.formats.doc.fields import frozen

_SAVE_AS = "Open it in Word, choose File > Save As, and save it as .docx."
_SETTINGS = Path(__file__).with_name("libreoffice.xcu")


def read(data: bytes, name: str) -> Iterator[Block]:
    program = libreoffice()
    if program is None:
        cause = "Reqloom reads it through LibreOffice, which is not installed."
        raise InputError(f"{name} is in the old Word format", cause, _SAVE_AS)
    with tempfile.TemporaryDirectory(prefix="reqloom-", ignore_cleanup_errors=True) as folder:
        converted = _converted(program, frozen(data, name), name, Path(folder))
    return word.read(converted, name)


def libreoffice() -> str | None:
    """Its installers for Windows and macOS leave it off the search path."""
    windows = filter(None, map(os.environ.get, ("PROGRAMFILES", "PROGRAMFILES(X86)")))
    folders = [
        *map(Path, os.get_exec_path()),
        *(Path(root, "LibreOffice", "program") for root in windows),
        *(
            root / "Applications/LibreOffice.app/Contents/MacOS"
            for root in (Path("/"), Path.home())
        ),
    ]
    # Given whole paths, Windows does not look in the current folder, where the document may lie.
    paths = (
        folder / name for folder in folders for name in ("soffice", "soffice.com", "libreoffice")
    )
    return next((str(p) for p in paths if p.is_absolute() and shutil.which(p)), None)


def _converted(program: str, data: bytes, name: str, folder: Path) -> bytes:
    """With a profile of its own, so that the user's settings and open windows play no part."""
    profile, source = folder / "profile", folder / "document.doc"
    (profile / "user").mkdir(parents=True)
    shutil.copyfile(_SETTINGS, profile / "user/registrymodifications.xcu")
    source.write_bytes(data)
    options = ["--headless", "--norestore", f"-env:UserInstallation={profile.as_uri()}"]
    task = ["--convert-to", "docx:MS Word 2007 XML", "--outdir", str(folder), str(source)]
    try:
        _run([program, *options, *task], folder)
        return source.with_suffix(".docx").read_bytes()
    except subprocess.TimeoutExpired as error:
        cause = f"It was stopped after {limits.CONVERSION_SECONDS} seconds."
        raise InputError(
            f"LibreOffice did not finish converting {name}", cause, _SAVE_AS
        ) from error
    except OSError as error:
        cause = "It may be damaged, or LibreOffice may lack its Writer."
        raise InputError(f"LibreOffice cannot convert {name}", cause, _SAVE_AS) from error


def _run(command: list[str], folder: Path) -> None:
    # Its working copies of the document then go when the folder does.
    environment = os.environ | dict.fromkeys(("TMPDIR", "TMP", "TEMP"), str(folder))
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, env=environment) as run:
        try:
            run.wait(limits.CONVERSION_SECONDS)
        finally:
            if run.poll() is None:
                _stop(run.pid)


def _stop(launcher: int) -> None:
    """The program that we start only starts the one that does the work."""
    with contextlib.suppress(psutil.NoSuchProcess):
        parent = psutil.Process(launcher)
        for process in (*parent.children(recursive=True), parent):
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
