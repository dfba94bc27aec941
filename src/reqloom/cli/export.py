import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

_ZIPPED = {
    "xlsx": ("a workbook", "xlsx"),
    "docx": ("a Word document", "docx"),
    "papyrus": ("a Papyrus project", "zip"),
}


def export(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The output of `reqloom model`.")],
    to: Annotated[
        Literal["gaphor", "sysml2", "xmi", "papyrus", "reqif", "docx", "xlsx", "graph", "examples"],
        typer.Option(
            "--to",
            case_sensitive=False,
            help="gaphor: a Gaphor project, with its diagrams. sysml2: SysML v2 text. xmi: UML "
            "2.5 with the SysML v1 profile. papyrus: a Papyrus project, zipped. reqif: "
            "requirements with their model links. docx: the architecture description, for Word. "
            "xlsx: trace matrix, coverage and findings. graph: nodes and edges as JSON. "
            "examples: what was reviewed, for retrieval and training.",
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
    project: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="For reqif: a unique name that its identifiers are made from. By default, the "
            "folder keeps one.",
        ),
    ] = None,
) -> None:
    """Hand a model over to another tool."""
    from reqloom.commands.export import export_model
    from reqloom.errors import InputError
    from reqloom.progress import log

    if output is None and to in _ZIPPED:
        what, ending = _ZIPPED[to]
        raise InputError(f"{what} needs a file", hint=f"Add -o FILE.{ending}.")
    content = export_model(
        folder, to, output, accepted_only=accepted_only, marking=marking, project=project
    )
    if output:
        log.info("Wrote %s", output)
    else:
        sys.stdout.buffer.write(content)
