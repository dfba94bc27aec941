"""Where a project's corrections live, however its document was named or handed in."""

import glob
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from reqloom.errors import InputError
from reqloom.files import real
from reqloom.model import Specification
from reqloom.progress import log
from reqloom.store import uploads
from reqloom.store.beside import ENDING, default_path
from reqloom.store.model_file import load_model
from reqloom.store.output import last_run, runs_in

SHARED_BY_VERSIONS = 0.5
"""Two documents are versions of one if this share of the shorter one's requirements is in both."""
UNUSED_SHOWN = 5


def corrections_for(sources: Sequence[Path], specification: Specification, folder: Path) -> Path:
    """The file for a run that names none. Those that it passes over are pointed out."""
    own, run = real(default_path(sources)), last_run(folder)
    uploaded = list(_from_start_page(sources, specification, folder))
    same_input = run is not None and set(run.sources) == set(map(real, sources))
    before = [run.corrections] if run else []
    settled = before if same_input else []
    renamed = run is not None and not all(source.exists() for source in run.sources)
    inherited = before if renamed or (run and _is_version(specification, folder)) else []
    existing = (path for path in (*settled, own, *inherited, *uploaded) if path.is_file())
    chosen = next(existing, (*settled, *uploaded, own)[0])
    if chosen != own and chosen.is_file():
        log.info("This project's corrections are in %s", chosen)
    _point_out([own, *before, *uploaded, *_strays(sources, chosen.is_file())], chosen)
    return chosen


def corrections_for_upload(upload: uploads.Upload, name: str, content: bytes) -> Path:
    """A browser does not say where a file came from, so its original is looked for nearby."""
    parent = upload.document.parent.parent
    originals = list(_of_originals(parent, name, content))
    existing = (path for path in (upload.corrections, *originals) if path.is_file())
    chosen = next(existing, (*originals, upload.corrections)[0])
    _point_out(originals, chosen)
    return chosen


def _of_originals(parent: Path, name: str, content: bytes) -> Iterator[Path]:
    for run in runs_in([parent]):
        if len(run.sources) == 1 and uploads.has_content(run.sources[0], content):
            yield run.corrections
    copies = {upload.document for upload in uploads.namesakes(parent, uploads.file_name(name))}
    name = PureWindowsPath(name).name
    for depth in ("", "*/", "*/*/") if name.strip(".") else ():
        with suppress(OSError, ValueError):
            for path in sorted(parent.glob(depth + glob.escape(name))):
                if path not in copies and uploads.has_content(path, content):
                    yield default_path([path])


def _from_start_page(
    sources: Sequence[Path], specification: Specification, folder: Path
) -> Iterator[Path]:
    """Exact copies first: two projects of one name may be much alike."""
    if len(sources) != 1:
        return
    source = real(sources[0])
    parents = dict.fromkeys((real(Path()), real(folder).parent, *source.parents[:3]))
    found = [
        u for parent in parents for u in uploads.namesakes(parent, uploads.file_name(source.name))
    ]
    copies = [upload for upload in found if upload.is_copy_of(source)]
    for upload in copies or [u for u in found if _is_version(specification, u.output)]:
        with suppress(InputError):
            yield upload.corrections


def _is_version(specification: Specification, folder: Path) -> bool:
    try:
        held = {r.text for r in load_model(folder).specification.requirements}
    except InputError:
        return False
    texts = {r.text for r in specification.requirements}
    return len(held & texts) >= SHARED_BY_VERSIONS * min(len(held), len(texts))


def _strays(sources: Sequence[Path], has_own: bool) -> Iterator[Path]:
    """Files beside the input. Another document's own file matters only to a new project."""
    given = [real(source.parent) / source.name for source in sources]
    yield from (default_path([source]) for source in given)
    for source in filter(Path.is_dir, given):
        yield from sorted(source.rglob(f"*{ENDING}"))
    for parent in dict.fromkeys(source.parent for source in given):
        beside = sorted(parent.glob("*"))
        owners = {name for path in beside for name in (path.stem, path.name)} if has_own else ()
        for path in beside:
            if path.name.endswith(ENDING) and path.name.removesuffix(ENDING) not in owners:
                yield path


def _point_out(files: Sequence[Path], chosen: Path) -> None:
    unused = [path for path in dict.fromkeys(map(real, files)) if path != real(chosen)]
    for path in list(filter(Path.is_file, unused))[:UNUSED_SHOWN]:
        hint = f"Name that file with --corrections, or copy its entries to {chosen}"
        log.warning("warning: the corrections in %s are not used\n  %s", path, hint)
