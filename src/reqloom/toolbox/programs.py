"""PlantUML with Java and Graphviz, and spaCy's English model: ours, or the user's own."""

import os
import shutil
import subprocess
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from reqloom.errors import InputError, ToolError
from reqloom.settings import Settings
from reqloom.toolbox.conda import Tool, install, this_platform

SPACY = Tool("spacy", "spaCy's English model", ("spacy-model-en_core_web_md ==3.8.0",), "noarch")
PLANTUML = Tool("plantuml", "PlantUML", ("plantuml ==1.2026.5",), "linux-64")
JAVA = Tool("java", "Java and Graphviz", ("openjdk >=21,<26", "graphviz 14.1.*"))
# PlantUML's jar holds a Graphviz of its own for Windows.
WINDOWS_JAVA = Tool("java", "Java", ("openjdk >=21,<26",))

# Where conda packages put programs: on Linux and macOS, then on Windows.
PROGRAM_FOLDERS = ("bin", "lib/jvm/bin", "Library/lib/jvm/bin", "Library/bin")


@dataclass(frozen=True)
class PlantUmlTools:
    java: Path
    jar: Path
    dot: Path | None
    """None on Windows, where PlantUML then uses the Graphviz inside its jar."""
    environment: Mapping[str, str] = field(repr=False)
    """The whole environment in which to start Java."""


def spacy_model(settings: Settings) -> Path:
    """A folder for `spacy.load`."""
    return install(SPACY, settings) / "site-packages" / "en_core_web_md" / "en_core_web_md-3.8.0"


def plantuml_tools(settings: Settings) -> PlantUmlTools:
    """The pinned tools. With the user's own jar, their own Java and Graphviz come first."""
    jar = _own_jar(settings.plantuml) if settings.plantuml else None
    java = _own_program("java", settings.java, search=jar is not None)
    dot = _own_program("dot", settings.dot, search=jar is not None)
    jar = jar or install(PLANTUML, settings) / "lib" / "plantuml.jar"
    windows = this_platform() == "win-64"
    if java and (dot or windows):
        return PlantUmlTools(java, jar, dot, dict(os.environ))
    if windows:
        prefix = install(WINDOWS_JAVA, settings)
    else:
        prefix = install(JAVA, settings, finish=_register_graphviz_plugins)
        dot = dot or program("dot", prefix)
    return PlantUmlTools(java or program("java", prefix), jar, dot, environment_of(prefix))


def tools_for(platform: str) -> tuple[Tool, ...]:
    return SPACY, PLANTUML, WINDOWS_JAVA if platform == "win-64" else JAVA


def program(name: str, prefix: Path) -> Path:
    for folder in PROGRAM_FOLDERS:
        for file in (prefix / folder / f"{name}.exe", prefix / folder / name):
            if file.is_file():
                return file
    hint = "Delete that folder, and it will be installed again."
    raise ToolError(f"{name} is missing from {prefix}", hint=hint)


def on_path(name: str) -> Path | None:
    """A program on the PATH. Never one in the working folder, where Windows would look first."""
    folders = filter(Path.is_absolute, map(Path, os.get_exec_path()))
    files = (folder / file for folder in folders for file in (f"{name}.exe", name))
    return next((file for file in files if shutil.which(file)), None)


def environment_of(prefix: Path) -> dict[str, str]:
    """Windows finds a program's libraries on the PATH."""
    folders = [str(path) for name in (*PROGRAM_FOLDERS, ".") if (path := prefix / name).is_dir()]
    return {**os.environ, "PATH": os.pathsep.join([*folders, os.environ.get("PATH", os.defpath)])}


def _register_graphviz_plugins(prefix: Path) -> None:
    """The one step we need of the packages' install scripts, which we do not run."""
    command = [str(program("dot", prefix)), "-c"]
    done = subprocess.run(command, env=environment_of(prefix), capture_output=True, check=False)
    if done.returncode:
        hint = "Install Java and Graphviz yourself, and name them in REQLOOM_JAVA and REQLOOM_DOT."
        raise ToolError("Graphviz does not run here", done.stderr.decode(errors="replace"), hint)


def _own_jar(path: Path) -> Path:
    jar = path / "plantuml.jar" if path.is_dir() else path
    if not zipfile.is_zipfile(jar):
        cause = "It is not a jar file." if jar.exists() else "There is no such file."
        hint = "Name plantuml.jar itself, or drop the setting to use the pinned PlantUML."
        raise InputError(f"cannot use {jar} as PlantUML", cause, hint)
    return jar


def _own_program(name: str, named: Path | None, search: bool) -> Path | None:
    if not named:
        return on_path(name) if search else None
    if found := shutil.which(named):
        return Path(found)
    raise InputError(f"cannot use {named} as {name}", "It is not a program.", "Check the path.")
