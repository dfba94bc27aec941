"""`reqloom check`: the faults in PlantUML files."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from reqloom import progress
from reqloom.errors import InputError
from reqloom.files import reason
from reqloom.model import DiagramType
from reqloom.plantuml import check as checker
from reqloom.plantuml.renderer import Renderer
from reqloom.readers import decode
from reqloom.settings import Settings, load_settings

ENDINGS = (".puml", ".plantuml", ".pu", ".wsd")
FILES_WORTH_A_PROGRESS_BAR = 100


@dataclass(frozen=True, slots=True)
class Checked:
    file: Path
    findings: tuple[checker.Fault, ...]


def check(
    files: Sequence[Path],
    type: DiagramType | None = None,
    *,
    stereotypes: Collection[str] = (),
    settings: Settings | None = None,
) -> list[Checked]:
    """Check files, and the PlantUML files in folders.

    Without `type`, a file's type is the one that its name begins with, or else what PlantUML
    takes it for. `stereotypes` are the project's own, which are then no fault.
    """
    sources = [(path, read_source(path)) for given in files for path in _expanded(Path(given))]
    results = []
    with Renderer(settings or load_settings()) as renderer:
        for path, source in _watched(sources):
            intended = DiagramType(type) if type else checker.type_from_name(path.name)
            try:
                faults = checker.check(source, renderer, intended, stereotypes)
            except InputError as error:
                raise InputError(f"{path}: {error.title}", error.cause, error.hint) from error
            results.append(Checked(path, tuple(faults)))
    return results


def read_source(path: Path) -> str:
    try:
        return decode(path.read_bytes(), str(path))
    except OSError as error:
        raise InputError(f"cannot read {path}", reason(error), "Check the path.") from error


def _expanded(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    if found := sorted(p for p in path.rglob("*") if p.suffix.lower() in ENDINGS and p.is_file()):
        return found
    raise InputError(f"{path} holds no PlantUML file", f"None ends in {', '.join(ENDINGS)}.")


def _watched(sources: list[tuple[Path, str]]) -> Iterator[tuple[Path, str]]:
    if len(sources) < FILES_WORTH_A_PROGRESS_BAR:
        yield from sources
        return
    with progress.task("Checking diagrams", len(sources)) as advance:
        for source in sources:
            yield source
            advance(1)
