"""`reqloom lab review`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from reqloom.cli import options


def review(
    keys: Annotated[Path, Argument(help="A folder of architecture keys.")],
    documents: Annotated[
        Path, Argument(help="Holds each key's document, or an output folder of the key's name.")
    ],
    plot: Annotated[Path | None, Option(metavar="PNG", help="Draw the curves here.")] = None,
    engine: options.Engine = None,
) -> None:
    """Measure how soon a scripted reviewer, who follows the queue, has the right model."""
    from reqloom.lab.reviewing import curve
    from reqloom.settings import load_settings
    from reqloom.store.destination import check_destination

    if plot:
        check_destination(plot)
    curves = curve.measure(keys, documents, load_settings(engine=engine))
    print(curve.summary(curves))
    if plot:
        curve.plot(curves, plot)
