import sys
from pathlib import Path
from typing import Annotated, Literal

import typer


def export(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The output of `reqloom model`.")],
    to: Annotated[
        Literal["graph", "sysml2", "xmi", "reqif", "xlsx", "examples"],
        typer.Option(
            "--to",
            case_sensitive=False,
            help="graph: nodes and edges as JSON. sysml2: SysML v2 text. xmi: UML 2.5 with the "
            "SysML v1 profile. reqif: requirements with their model links. xlsx: trace matrix, "
            "coverage and findings. examples: what was reviewed, for retrieval and training.",
        ),
    ],
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", metavar="FILE", help="By default, standard output."),
    ] = None,
    accepted_only: Annotated[
        bool, typer.Option("--accepted-only", help="Only what was accepted or added in review.")
    ] = False,
    marking: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help="A confidentiality marking. By default, the folder's."),
    ] = None,
) -> None:
    """Hand a model over to another tool."""
    from reqloom.commands.export import export_model
    from reqloom.errors import InputError
    from reqloom.progress import log

    if output is None and to == "xlsx":
        raise InputError("a workbook needs a file", hint="Add -o FILE.xlsx.")
    content = export_model(folder, to, output, accepted_only=accepted_only, marking=marking)
    if output:
        log.info("Wrote %s", output)
    else:
        sys.stdout.buffer.write(content)
