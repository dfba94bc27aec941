"""`reqloom diff`: what a new version of a specification changes in its model."""

from pathlib import Path

from reqloom import findings
from reqloom.files import write_atomically
from reqloom.plantuml.renderer import Renderer
from reqloom.report.diff import Comparison, as_page, compare
from reqloom.settings import Settings, load_settings
from reqloom.store import output
from reqloom.store.destination import check_destination
from reqloom.store.model_file import load_model
from reqloom.views.drawing import draw


def diff(
    old: Path, new: Path, *, page: Path | None = None, settings: Settings | None = None
) -> Comparison:
    """Compare two output folders. With `page`, also write the comparison there as HTML.

    Findings and pictures are made afresh, so that what a release of Reqloom changed in them is not
    taken for a change to the document.
    """
    old, new = output.folder_of(old), output.folder_of(new)
    if page:
        check_destination(Path(page), [old, new])
    before, after = (load_model(folder).without_suggestions() for folder in (old, new))
    comparison = compare(before, after, findings.find(before), findings.find(after))
    if page:
        runs = filter(None, map(output.last_run, (old, new)))
        marking = " / ".join(dict.fromkeys(run.marking for run in runs if run.marking))
        title, names = after.specification.title, _names(old.resolve(), new.resolve())
        with Renderer(settings or load_settings()) as renderer:
            html = as_page(
                comparison, title, names, marking, lambda d: draw(d, renderer, marking).svg
            )
        write_atomically(Path(page), html)
    return comparison


def _names(old: Path, new: Path) -> tuple[str, str]:
    if old.name == new.name:
        return f"{old.parent.name}/{old.name}", f"{new.parent.name}/{new.name}"
    return old.name, new.name
