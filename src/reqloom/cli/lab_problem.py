from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option, Typer

from reqloom.cli import options

app = Typer(help="Train, evaluate and annotate for problem diagrams.", no_args_is_help=True)

Data = Annotated[Path, Argument(help="Annotations in CPSBench's form, or CPSBench's folder.")]
LeaveOut = Annotated[Path | None, Option(metavar="FILE", help="Sentences that must not be used.")]
Report = Annotated[
    Path | None, Option("--output", "-o", help="A folder for the tables, plots and error page.")
]
File = Annotated[Path, Option("--output", "-o", help="The JSON file to write.")]
Threshold = Annotated[float | None, Option(help="The least score kept. Lower favours recall.")]


@app.command()
def train(
    data: Annotated[list[Path], Argument(help="Annotation files, or CPSBench's folder.")],
    output: Annotated[Path, Option("--output", "-o", help="The folder for the model.")],
    leave_out: LeaveOut = None,
    examples: Annotated[bool, Option(help="Learn from the shipped examples too.")] = True,
    epochs: Annotated[int | None, Option(min=1, max=200, help="Passes over the data (8).")] = None,
    offline: options.Offline = None,
) -> None:
    """Train the fast engine's model. Use it with the setting problem_model."""
    from reqloom.lab.problem import training
    from reqloom.lab.problem.lessons import own_lessons
    from reqloom.lab.problem.recipe import Recipe
    from reqloom.lab.problem.splits import load_data
    from reqloom.settings import load_settings

    annotations = [annotation for path in data for annotation in load_data(path, leave_out)]
    annotations += own_lessons() if examples else ()
    recipe = Recipe(epochs=epochs) if epochs else Recipe()
    training.train(annotations, output, recipe, load_settings(offline=offline))
    print(output)


@app.command()
def evaluate(
    data: Data,
    by: Annotated[Literal["fold", "system"], Option(help="What is left out in turn.")] = "fold",
    part: Annotated[list[str] | None, Option(help="Only this fold or system. Repeatable.")] = None,
    leave_out: LeaveOut = None,
    output: Report = None,
    engine: options.Engine = None,
    shots: Annotated[list[int] | None, Option(min=0, max=32, help="For draft. Repeatable.")] = None,
    retriever: Annotated[str | None, Option(help="minilm, simcse, random or a folder.")] = None,
    end_to_end: Annotated[bool, Option(help="For draft: also join its own entities.")] = True,
    threshold: Threshold = None,
    model: options.Model = None,
    adapter: options.Adapter = None,
    server: options.Server = None,
    allow_remote: options.AllowRemote = None,
    offline: options.Offline = None,
) -> None:
    """Cross-validate an engine. It learns, or takes examples, only from the training part."""
    from reqloom.lab.problem.commands import check_output, reported
    from reqloom.lab.problem.evaluation import runs_of
    from reqloom.lab.problem.splits import splits_of
    from reqloom.settings import load_settings

    settings = load_settings(
        engine=engine,
        problem_retriever=retriever,
        problem_threshold=threshold,
        model=model,
        adapter=adapter,
        servers=server,
        allow_remote=allow_remote,
        offline=offline,
    )
    splits = splits_of(data, by, part or (), leave_out)
    check_output(output)
    print(reported(list(runs_of(splits, settings, shots or (), end_to_end)), output))


@app.command()
def score(
    gold: Annotated[Path, Argument(help="The right annotations.")],
    predictions: Annotated[
        Path | None, Argument(help="Predicted records, or saved replies.")
    ] = None,
    from_gold: Annotated[
        Path | None, Option(help="The same, for interactions between the gold entities.")
    ] = None,
    output: Report = None,
) -> None:
    """Score saved predictions or replies."""
    from reqloom.lab.problem.commands import check_output, reported, saved_run

    check_output(output, [gold, predictions, from_gold])
    print(reported([saved_run(gold, predictions, from_gold)], output))


@app.command()
def published(
    data: Annotated[Path, Argument(help="CPSBench's folder.")], output: Report = None
) -> None:
    """Score the replies that were published with CPSBench."""
    from reqloom.extract.problem.records import load_annotations
    from reqloom.lab.problem.commands import check_output, reported
    from reqloom.lab.problem.evaluation import published_runs

    check_output(output)
    gold = load_annotations(data / "fold_0" / "test_data.json")
    print(reported(published_runs(data, gold), output))


@app.command()
def vote(
    files: Annotated[
        list[Path], Argument(help="Predicted records, then more of them or saved replies.")
    ],
    output: File,
    threshold: Annotated[
        float | None, Option(min=0.01, max=1, help="The share of votes needed (0.5).")
    ] = None,
) -> None:
    """Combine the predictions of several engines or models."""
    from reqloom.lab.problem.commands import vote_on_files

    vote_on_files(files, output, threshold)


@app.command()
def prepare(
    inputs: Annotated[list[Path], Argument(help="The document.")],
    step: Annotated[
        list[str] | None, Option(help="A step to switch on, no-STEP to switch one off, or paper.")
    ] = None,
    glossary: Annotated[Path | None, Option(help="More terms to standardise.")] = None,
    output: Annotated[Path | None, Option("--output", "-o", help="JSON for the sentences.")] = None,
    offline: options.Offline = None,
) -> None:
    """List what the preparation of a document leaves out, rewords and flags."""
    from reqloom.extract.problem.annotation import Annotation
    from reqloom.extract.problem.records import save_annotations
    from reqloom.lab.problem.commands import prepare_document
    from reqloom.settings import load_settings
    from reqloom.store.destination import check_destination

    if output:
        check_destination(output, [*inputs, glossary])
    settings = load_settings(problem_preparation=step, offline=offline)
    document = prepare_document(inputs, glossary, settings)
    for note in document.notes:
        print(f"{note.passage}: {note.action} ({note.step}): {' '.join(note.text.split())}")
    print(f"Sentences kept: {len(document.sentences)}")
    if output:
        sentences = (Annotation(s.text, system=inputs[0].stem) for s in document.sentences)
        save_annotations(output, sentences)


@app.command()
def to_label_studio(
    source: Annotated[Path, Argument(help="A document, or a JSON list of records.")],
    output: File,
    engine: options.Engine = None,
    model: options.Model = None,
    offline: options.Offline = None,
) -> None:
    """Write annotation tasks with predictions filled in, and their labelling setup."""
    from reqloom.lab.problem.commands import predicted_sentences
    from reqloom.lab.problem.label_studio import export_tasks
    from reqloom.settings import load_settings
    from reqloom.store.destination import check_destination

    check_destination(output, [source])
    sentences = predicted_sentences(
        source, load_settings(engine=engine, model=model, offline=offline)
    )
    print(output, export_tasks(sentences, output), sep="\n")


@app.command()
def from_label_studio(
    export: Annotated[Path, Argument(help="Label Studio's JSON export.")],
    output: File,
    annotator: Annotated[str | None, Option(help="Only the work of this ID or address.")] = None,
) -> None:
    """Turn finished tasks into annotations for training, evaluation or examples."""
    from reqloom.extract.problem.records import save_annotations
    from reqloom.lab.problem.label_studio import import_tasks
    from reqloom.store.destination import check_destination

    check_destination(output, [export])
    save_annotations(output, import_tasks(export, annotator))


@app.command()
def kappa(first: Path, second: Path) -> None:
    """Cohen's kappa between two sets of annotations, on the sentences that they share."""
    from reqloom.extract.problem.records import load_annotations
    from reqloom.lab.problem.agreement import agreement

    found = agreement(load_annotations(first), load_annotations(second))
    print(f"Sentences: {found.sentences}")
    for name, value in (("Entities", found.entities), ("Interactions", found.interactions)):
        print(f"{name}: {'undefined' if value is None else format(value, '.2f')}")


@app.command()
def retriever(
    name: Annotated[
        str, Argument(help="A SimCSE model: its Hugging Face name or its folder.")
    ] = "princeton-nlp/sup-simcse-bert-base-uncased",
    output: Annotated[
        Path | None, Option("--output", "-o", help="A folder, not the cache.")
    ] = None,
    offline: options.Offline = None,
) -> None:
    """Convert SimCSE, so that it can be named as the retriever."""
    from reqloom.extract.problem.retrieval import simcse_folder
    from reqloom.lab.problem.retriever import convert_retriever
    from reqloom.settings import load_settings

    settings = load_settings(offline=offline)
    convert_retriever(name, folder := output or simcse_folder(settings), settings)
    print(folder)


@app.command()
def speed(data: Data, offline: options.Offline = None) -> None:
    """Measure how many sentences the fast engine annotates in a second."""
    from reqloom.lab.problem.commands import measure_speed
    from reqloom.lab.problem.splits import load_data
    from reqloom.settings import load_settings

    found = measure_speed(load_data(data), load_settings(engine="fast", offline=offline))
    print(f"{found.sentences} sentences in {found.seconds:.1f} s")
    print(f"Per second: {found.sentences / found.seconds:.0f}")
    print(f"Per second of processor time: {found.sentences / found.processor_seconds:.0f}")
    print(f"torch loaded: {'yes' if found.used_torch else 'no'}")
