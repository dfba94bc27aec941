from pathlib import Path
from typing import Annotated

import typer

IdColumn = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The column (header or letter) or ReqIF attribute of IDs."),
]
TextColumn = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The column or ReqIF attribute of the requirements' text."),
]
IdPattern = Annotated[
    str | None,
    typer.Option(metavar="REGEX", help="Only what has an ID like this is a requirement."),
]
Style = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Only paragraphs in this Word style are requirements."),
]


def read(
    inputs: Annotated[list[Path], typer.Argument(metavar="INPUT...", help="Files or folders.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON list.")] = False,
    context: Annotated[
        bool,
        typer.Option("--context", help="Also show descriptions, definitions and other tables."),
    ] = False,
    id_column: IdColumn = None,
    text_column: TextColumn = None,
    id_pattern: IdPattern = None,
    style: Style = None,
) -> None:
    """Show the requirements that are read from a document, and what is skipped and why."""
    from reqloom.commands import read as command
    from reqloom.progress import log
    from reqloom.readers import ReadOptions

    specification = command.read(inputs, ReadOptions(id_column, text_column, id_pattern, style))
    show = command.as_json if as_json else command.as_table
    print(show(specification, context=context))
    for note in specification.notes:
        log.info("%s", note)
    for warning in specification.warnings:
        log.warning("warning: %s", warning)
