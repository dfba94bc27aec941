"""Installs Reqloom from this bundle. It needs only Python, and makes no connection."""

import argparse
import hashlib
import json
import os
import platform
import subprocess
import sys
import tempfile
import venv
import zipfile
from pathlib import Path
from typing import Any, NoReturn

BUNDLE = Path(__file__).parent
PRINT_CACHE = "from reqloom.settings import load_settings; print(load_settings().cache)"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", default="reqloom", help="where to install (./reqloom)")
    folder = Path(parser.parse_args().folder).absolute()
    try:
        manifest = json.loads(member("manifest.json").read_bytes())
        check_machine(manifest)
        if folder.exists() and any(folder.iterdir()) and not (folder / "pyvenv.cfg").exists():
            fail(f"{folder} holds other files", "Name a new or empty folder.")
        install(manifest, folder)
    except zipfile.BadZipFile as error:
        fail("the bundle is damaged", f"{error}. Copy it again.")
    except OSError as error:
        fail(f"cannot install into {folder}", f"{error}.")


def install(manifest: dict[str, Any], folder: Path) -> None:
    checksums = manifest["sha256"]
    programs = folder / ("Scripts" if sys.platform == "win32" else "bin")
    python = programs / "python"
    say("Installing the Python packages")
    venv.create(folder, symlinks=sys.platform != "win32")
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        wheels = [
            unpack(name, checksum, Path(scratch, name))
            for name, checksum in checksums.items()
            if name.startswith("wheels/")
        ]
        # pip runs from its own wheel, since some systems ship Python without it.
        pip = next(wheel for wheel in wheels if wheel.name.startswith("pip-")) / "pip"
        options = ["--isolated", "--quiet", "--no-index", "--no-deps", "--no-compile"]
        wanted = [wheel.name for wheel in wheels if wheel != pip.parent]
        run([python, "-I", pip, "install", *options, "--force-reinstall", *wanted], pip.parents[1])

    say("Copying the tools and the model")
    cache = Path(run([python, "-I", "-X", "utf8", "-c", PRINT_CACHE]).strip())
    for name, checksum in checksums.items():
        if name.startswith("cache/"):
            unpack(name, checksum, cache / name.removeprefix("cache/"))
        elif name.endswith(".gguf"):
            unpack(name, checksum, folder / name)
    # An option that names a file of the bundle is the user's own model.
    choice = [str(folder / word) if word in checksums else word for word in manifest["options"]]
    run([python, "-I", "-m", "reqloom", "setup", "--offline", *choice])
    command = subprocess.list2cmdline(
        [programs / "reqloom", "model", "SPECIFICATION", "-o", "out", *choice]
    )
    print(f"Installed. To model a specification:\n  {command}")


def check_machine(manifest: dict[str, Any]) -> None:
    arm = platform.machine().lower() in ("arm64", "aarch64")
    here = {"win32": "win-64", "darwin": "osx-arm64" if arm else "osx-64"}.get(
        sys.platform, "linux-aarch64" if arm else "linux-64"
    )
    python = ".".join(platform.python_version_tuple()[:2])
    if (here, python) != (manifest["platform"], manifest["python"]):
        fail(
            f"this bundle is for Python {manifest['python']} on {manifest['platform']}",
            f"Make one with: reqloom setup --bundle FILE --platform {here} --python {python}",
        )


def member(name: str) -> Any:
    return BUNDLE / name if BUNDLE.is_dir() else zipfile.Path(BUNDLE, name)


def unpack(name: str, checksum: str, target: Path) -> Path:
    target.parent.mkdir(parents=True, exist_ok=True)
    part, digest = target.with_name(f"{target.name}.{os.getpid()}"), hashlib.sha256()
    try:
        with member(name).open("rb") as source, part.open("wb") as copy:
            while chunk := source.read(1 << 20):
                digest.update(chunk)
                copy.write(chunk)
        if digest.hexdigest() != checksum:
            raise zipfile.BadZipFile(f"{name} does not have its checksum")
        return part.replace(target)
    finally:
        part.unlink(missing_ok=True)


def run(command: list[Any], folder: Path | None = None) -> str:
    done = subprocess.run(
        command, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8", check=False
    )
    if done.returncode:
        fail("the installation did not finish", "Mend the fault above, and run this again.")
    return done.stdout


def say(text: str) -> None:
    print(text, file=sys.stderr)


def fail(title: str, hint: str) -> NoReturn:
    say(f"error: {title}\n  {hint}")
    sys.exit(2)


if __name__ == "__main__":
    main()
