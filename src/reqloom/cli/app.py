"""The list of commands. Their modules import nothing heavy until a command runs."""

import typer

from reqloom.cli import (
    check,
    clear,
    diff,
    doctor,
    draw,
    export,
    glossary,
    lab_assembly,
    lab_bench,
    lab_corpus,
    lab_evaluate,
    lab_frames,
    lab_predict,
    lab_problem,
    lab_quality,
    lab_reader,
    lab_review,
    lab_train,
    lab_validity,
    model,
    read,
    review,
    setup,
)

app = typer.Typer(
    help="Turn a requirements document into one traced system model, on your own machine.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
lab = typer.Typer(help="Corpus, training, evaluation and benchmarks.", no_args_is_help=True)
app.add_typer(lab, name="lab")
app.command()(model.model)
app.command()(model.demo)
lab.command()(lab_predict.predict)
lab.add_typer(lab_problem.app, name="problem")
lab.add_typer(lab_frames.app, name="frames")
lab.add_typer(lab_reader.app, name="reader")
app.command()(read.read)
app.command()(setup.setup)
app.command()(doctor.doctor)
app.command()(clear.clear)
app.command()(draw.draw)
app.command()(check.check)
lab.command()(lab_validity.validity)
app.command()(review.review)
app.command()(diff.diff)
app.command()(export.export)
app.command()(glossary.glossary)
lab.command()(lab_corpus.corpus)
lab.command()(lab_evaluate.ablate)
lab.command()(lab_train.train)
lab.command()(lab_evaluate.evaluate)
lab.command()(lab_evaluate.held_out)
lab.command()(lab_bench.bench)
lab.command()(lab_quality.quality)
lab.command()(lab_review.review)
lab.command()(lab_assembly.assembly)
lab.command()(lab_assembly.words)
