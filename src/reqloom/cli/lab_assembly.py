"""`reqloom lab assembly` and `reqloom lab words`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option


def assembly(
    keys: Annotated[
        list[Path],
        Argument(exists=True, dir_okay=False, help="Architecture keys, or NAME.gold.json files."),
    ],
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="For the weights.")],
    documents: Annotated[
        list[Path] | None, Option(metavar="DIR", help="Holds keys' documents. May be repeated.")
    ] = None,
) -> None:
    """Fit the judges that decide what belongs in a model, and score them."""
    from reqloom.lab.assembly.command import fit_judges
    from reqloom.settings import load_settings

    print(fit_judges(keys, documents or (), output, load_settings()))


def words(
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="For the table.")],
) -> None:
    """Make the table of word vectors that the judges use."""
    from reqloom.lab.assembly.vectors import write_vectors
    from reqloom.settings import load_settings

    write_vectors(output, load_settings())
