"""`reqloom lab bench`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option


def bench(
    cases: Annotated[
        list[str] | None,
        Argument(help="help, reading, draft, hybrid, fast, rerun or scale. By default, all."),
    ] = None,
    document: Annotated[
        Path | None, Option("--document", metavar="FILE", help="The specification for rerun.")
    ] = None,
    short: Annotated[
        Path | None, Option("--short", metavar="FILE", help="The specification for hybrid.")
    ] = None,
) -> None:
    """Time each piece of work beside what it is measured against."""
    from reqloom.lab.bench import suite

    for index, ratio in enumerate(suite.bench(cases or (), document, short)):
        if index == 0:
            print(suite.HEADER)
        print(suite.as_row(ratio), flush=True)
