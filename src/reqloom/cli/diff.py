from pathlib import Path
from typing import Annotated

import typer


def diff(
    old: Annotated[Path, typer.Argument(metavar="OLD_DIR", help="The earlier output folder.")],
    new: Annotated[Path, typer.Argument(metavar="NEW_DIR", help="The later output folder.")],
    page: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE.html", help="Also write it as a page."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print it as JSON.")] = False,
) -> None:
    """Show what changed in the architecture and the findings, and the text behind it."""
    from reqloom.commands.diff import diff
    from reqloom.progress import log
    from reqloom.report import diff as forms

    comparison = diff(old, new, page=page)
    print(forms.as_json(comparison) if as_json else forms.as_text(comparison))
    if page:
        log.info("Wrote %s", page)
