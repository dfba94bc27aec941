from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option, Typer

if TYPE_CHECKING:
    from reqloom.lab.frames.store import Store

app = Typer(help="Label sentences for the reader: see docs/labelling.md.", no_args_is_help=True)

Data = Annotated[Path, Option(metavar="DIR", help="Holds pool, pairs and splits.json.")]
Labels = Annotated[Path, Option(metavar="DIR", help="The folder of labels.")]
Batch = Annotated[str, Argument(metavar="BATCH", help="Such as train-01.")]
LabelSet = Annotated[str, Option("--set", metavar="NAME", help="`second` for a second opinion.")]
DATA, LABELS = Path("../shared/data"), Path("labels/frames")


@app.command()
def show(
    batch: Batch,
    start: Annotated[int, Option("--from", help="The first sentence to show.")] = 1,
    end: Annotated[int | None, Option("--to", help="The last.")] = None,
    shown_set: Annotated[
        str | None, Option("--with", metavar="SET", help="Show this set's labels too.")
    ] = None,
    data: Data = DATA,
    labels: Labels = LABELS,
) -> None:
    """Print a batch's sentences, each with its heading, lead-in and the sentence before."""
    from reqloom.lab.frames.sheets import sheet

    store = open_store(labels, data)
    known = {e.number: e.label for e in store.examples(batch, shown_set)} if shown_set else {}
    print("\n".join(sheet(store.sentences(batch)[max(start, 1) - 1 : end], known)))


@app.command()
def add(
    batch: Batch,
    file: Annotated[Path, Argument(metavar="FILE", help="One line for each sentence.")],
    label_set: LabelSet = "first",
    data: Data = DATA,
    labels: Labels = LABELS,
) -> None:
    """Check a file of labels, store its right lines, and say what is wrong or missing."""
    from reqloom.files import read_text
    from reqloom.lab.frames.sheets import read_labels

    store = open_store(labels, data)
    sentences = store.sentences(batch)
    right, faults = read_labels(read_text(file), sentences)
    store.save(batch, label_set, right)
    done = {example.number for example in store.examples(batch, label_set)}
    missing = " ".join(str(s.number) for s in sentences if s.number not in done) or "none"
    _finish(faults, f"{label_set}/{batch} has {len(done)} of {len(sentences)}. Missing: {missing}.")


@app.command()
def add_written(
    name: Annotated[str, Argument(metavar="NAME", help="Of the collection to add to.")],
    file: Annotated[Path, Argument(metavar="FILE", help="Sentences with spans in brackets.")],
    data: Data = DATA,
    labels: Labels = LABELS,
) -> None:
    """Check and store sentences that the labeller wrote."""
    from reqloom.files import read_text
    from reqloom.lab.frames.sheets import read_written

    right, faults = read_written(read_text(file))
    _finish(faults, f"written/{name} has {open_store(labels, data).save_written(name, right)}.")


@app.command()
def agree(
    batches: Annotated[list[str], Argument(metavar="BATCH...", help="Labelled in both sets.")],
    sets: Annotated[tuple[str, str], Option(metavar="A B")] = ("first", "second"),
    listed: Annotated[bool, Option("--list", help="List what only A (<) or B (>) has.")] = False,
    data: Data = DATA,
    labels: Labels = LABELS,
) -> None:
    """Measure how far two sets of labels agree."""
    from reqloom.lab.frames.agreement import disagreements, paired, summary

    store = open_store(labels, data)
    pairs = paired(*([e for b in batches for e in store.examples(b, name)] for name in sets))
    print("\n".join((*(disagreements(pairs) if listed else ()), *summary(pairs))))


@app.command()
def count(data: Data = DATA, labels: Labels = LABELS) -> None:
    """Count the labelled sentences, and their spans and relations by kind."""
    from reqloom.lab.frames.agreement import counts

    store = open_store(labels, data)
    training = store.training()
    for name, examples in (
        ("Real", [example for example in training if not example.written]),
        ("Written", [example for example in training if example.written]),
        ("With a key", store.validation()),
        ("Held out", store.held_out()),
    ):
        print(f"{name}: " + "\n".join(counts(examples)))


@app.command()
def freeze(data: Data = DATA, labels: Labels = LABELS) -> None:
    """Pick the first list of sentences. A frozen batch is never replaced."""
    from reqloom.lab.frames.picking import Picker

    store = open_store(labels, data)
    batches = Picker(store.sources).batches()
    for name, addresses in batches.items():
        store.freeze(name, addresses)
    print(f"{sum(map(len, batches.values()))} sentences in {len(batches)} batches.")


@app.command()
def pick(
    name: Annotated[str, Argument(metavar="NAME", help="The new batches are NAME-01 and so on.")],
    count: Annotated[int, Option(min=1, help="How many sentences.")] = 1500,
    data: Data = DATA,
    labels: Labels = LABELS,
) -> None:
    """Freeze a new round: the unlabelled sentences of which the reader is least sure."""
    from reqloom.extract.encoder.reader import SHIPPED, Reader
    from reqloom.lab.frames.picking import Picker
    from reqloom.lab.frames.rounds import doubtful_batches
    from reqloom.settings import load_settings

    store = open_store(labels, data)
    taken = [s.passage for batch in store.batches() for s in store.sentences(batch)]
    candidates = Picker(store.sources, taken).distinct_candidates(without=store.keyed())
    reader = Reader(load_settings().reader or SHIPPED)
    batches = doubtful_batches(candidates, store.sources, reader.read, count)
    for number, addresses in enumerate(batches, 1):
        store.freeze(f"{name}-{number:02}", addresses)
    print(f"{sum(map(len, batches))} sentences in {len(batches)} batches.")


def open_store(labels: Path, data: Path) -> "Store":
    from reqloom.lab.frames.sources import Sources
    from reqloom.lab.frames.store import Store

    return Store(labels, Sources(data))


def _finish(faults: list[str], outcome: str) -> None:
    print("\n".join((*faults, outcome)))
    if faults:
        raise Exit(1)
