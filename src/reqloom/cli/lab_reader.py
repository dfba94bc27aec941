from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from reqloom.cli.lab_frames import DATA, LABELS, Data, Labels, open_store
from reqloom.lab.reader.recipe import Recipe

app = Typer(help="Train and score the reader: see docs/fine-tuning.md.", no_args_is_help=True)

HeldOut = Annotated[bool, Option("--held-out", help="The four test documents.")]
_SHIPPED = Recipe()


@app.command()
def train(
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="Resumed if begun.")],
    reviewed: Annotated[
        list[Path] | None,
        Option(metavar="DIR", help="Also learn from this reviewed model. Repeat it for more."),
    ] = None,
    epochs: Annotated[int, Option(min=1)] = _SHIPPED.epochs,
    share: Annotated[float, Option(min=0.001, max=1, help="Of the labels.")] = _SHIPPED.share,
    encoder: Annotated[str, Option(help="A BERT encoder's name or folder.")] = _SHIPPED.encoder,
    layers: Annotated[int, Option(min=3, help="How many to keep.")] = _SHIPPED.layers,
    data: Data = DATA,
    labels: Labels = LABELS,
) -> None:
    """Train the reader on the labelled sentences, and on your own reviewed models."""
    from reqloom.lab.reader.commands import calibrate_reader, from_reviews, train_reader
    from reqloom.settings import load_settings

    recipe = Recipe(encoder=encoder, layers=layers, epochs=epochs, share=share)
    settings, store = load_settings(), open_store(labels, data)
    own = from_reviews(reviewed or (), settings)
    train_reader([*store.training(), *own], output, recipe, settings)
    calibrate_reader(store.validation(), output)


@app.command()
def score(
    folder: Annotated[Path | None, Argument(metavar="[DIR]", help="Or the shipped reader.")] = None,
    held_out: HeldOut = False,
    data: Data = DATA,
    labels: Labels = LABELS,
) -> None:
    """Score a reader on the documents that have a key, none of which it has learnt from."""
    from reqloom.extract.encoder.reader import SHIPPED, Reader
    from reqloom.lab.reader.commands import score_reader

    store = open_store(labels, data)
    examples = store.held_out() if held_out else store.validation()
    print("\n".join(score_reader(examples, Reader(folder or SHIPPED))))


@app.command()
def curve(
    folders: Annotated[list[Path], Argument(metavar="DIR...", help="Trained with some --share.")],
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="A PNG picture.")],
    held_out: HeldOut = False,
    data: Data = DATA,
    labels: Labels = LABELS,
) -> None:
    """Plot the readers' scores against the number of sentences that each learnt from."""
    from reqloom.lab.extra import require_lab
    from reqloom.lab.reader.curve import plot, point_of
    from reqloom.store.destination import check_destination

    check_destination(output)
    require_lab("matplotlib")
    store = open_store(labels, data)
    examples = store.held_out() if held_out else store.validation()
    points = sorted(point_of(folder, examples) for folder in folders)
    plot(points, output)
    for point in points:
        print(
            f"{point.sentences} sentences: spans {point.spans:.2f}, relations {point.relations:.2f}"
        )
