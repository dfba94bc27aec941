"""`reqloom diff`: what a new version of a specification changes in its model."""

from pathlib import Path

from reqloom.files import write_atomically
from reqloom.report.diff import Comparison, as_page, compare
from reqloom.store import output
from reqloom.store.destination import check_destination
from reqloom.store.model_file import load_model


def diff(old: Path, new: Path, *, page: Path | None = None) -> Comparison:
    """Compare two output folders. With `page`, also write the comparison there as HTML."""
    old, new = output.folder_of(old), output.folder_of(new)
    before, after = (load_model(folder).without_suggestions() for folder in (old, new))
    comparison = compare(before, after)
    if page:
        check_destination(Path(page), [old, new])
        runs = filter(None, map(output.last_run, (old, new)))
        marking = " / ".join(dict.fromkeys(run.marking for run in runs if run.marking))
        title = after.specification.title
        write_atomically(Path(page), as_page(comparison, title, (old, new), marking))
    return comparison
