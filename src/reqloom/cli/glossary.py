from pathlib import Path
from typing import Annotated

import typer


def glossary(
    seeds: Annotated[
        list[Path],
        typer.Argument(
            metavar="SEED...", help="PlantUML files, CSV files, or reviewed output folders."
        ),
    ],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE.csv", help="The glossary to make or add to."),
    ] = None,
) -> None:
    """Seed a glossary of names, synonyms and kinds, for `reqloom model --glossary`."""
    from reqloom.commands.glossary import as_csv, glossary
    from reqloom.progress import log

    terms = glossary(seeds, output)
    if output:
        log.info("Terms in %s: %d.", output, len(terms))
    else:
        print(as_csv(terms), end="")
