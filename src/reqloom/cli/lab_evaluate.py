from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from reqloom.cli import options

Corpus = Annotated[
    Path | None, Argument(help="A folder made by `lab corpus`. By default, the shipped pairs.")
]
Output = Annotated[Path, Option("--output", "-o", metavar="DIR", help="The results' folder.")]
MaxTokens = Annotated[int, Option(min=1, help="The longest reply.")]


def evaluate(
    output: Output,
    corpus: Corpus = None,
    model: options.Model = None,
    adapter: options.Adapter = None,
    template: Annotated[
        Path | None, Option(metavar="FILE", help="The prompt. By default, the adapter's own.")
    ] = None,
    method: Annotated[
        Literal["paper", "draw"],
        Option(help="paper: as published. draw: with the grammar and repairs that `draw` adds."),
    ] = "paper",
    retrieval: Annotated[
        Literal["both", "with", "without"], Option(help="Whether prompts get a similar example.")
    ] = "both",
    base: Annotated[bool, Option(help="Also score the model without the adapter.")] = True,
    retries: Annotated[int, Option(min=0, max=10, help="The most corrections of a reply.")] = 3,
    max_tokens: MaxTokens = 1200,
    limit: Annotated[int | None, Option(min=1, help="Score only this many test pairs.")] = None,
    server: options.Server = None,
    allow_remote: options.AllowRemote = None,
    concurrency: options.Concurrency = None,
    offline: options.Offline = None,
    plantuml: options.PlantUml = None,
) -> None:
    """Score a model and its adapter on a corpus's test part. Run it again to resume."""
    from reqloom.extract.draft import PAPER_SAMPLING, Method, template_for
    from reqloom.lab.evaluation.command import evaluate
    from reqloom.lab.evaluation.tables import gains_table, overall_table
    from reqloom.lab.training.record import base_model
    from reqloom.progress import log
    from reqloom.settings import load_settings

    settings = load_settings(
        model=model or base_model(adapter),
        adapter=adapter,
        servers=server,
        allow_remote=allow_remote,
        concurrency=concurrency,
        offline=offline,
        plantuml=plantuml,
    )
    sampling = replace(PAPER_SAMPLING, max_tokens=max_tokens)
    chosen = Method(template=template_for(settings, template), sampling=sampling, retries=retries)
    evaluation = evaluate(
        corpus,
        output,
        chosen.as_published() if method == "paper" else chosen,
        limit=limit,
        with_base=base,
        retrieval=(False, True) if retrieval == "both" else (retrieval == "with",),
        settings=settings,
    )
    print(overall_table(evaluation.runs), gains_table(evaluation.gains), sep="\n\n")
    log.info("Results by type and complexity, and the plots, are in %s", output / "report.md")


def ablate(
    output: Output,
    corpus: Corpus = None,
    model: options.Model = None,
    template: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="A template of your own, for stage two. May be repeated."),
    ] = None,
    samples: Annotated[int, Option(min=1, help="The test pairs that each template gets.")] = 20,
    max_tokens: MaxTokens = 1200,
    server: options.Server = None,
    allow_remote: options.AllowRemote = None,
    concurrency: options.Concurrency = None,
    offline: options.Offline = None,
    plantuml: options.PlantUml = None,
) -> None:
    """Compare seven prompts, then two refined ones and your own. Run it again to resume."""
    from reqloom.extract.draft import PAPER_SAMPLING
    from reqloom.lab.evaluation.ablation import WINNER, ablate, summary
    from reqloom.progress import log
    from reqloom.settings import load_settings
    from reqloom.store.destination import refuse_inputs

    settings = load_settings(
        model=model,
        servers=server,
        allow_remote=allow_remote,
        concurrency=concurrency,
        offline=offline,
        plantuml=plantuml,
    )
    sampling = replace(PAPER_SAMPLING, max_tokens=max_tokens)
    refuse_inputs(output / WINNER, template or ())
    ablation = ablate(
        corpus, output, template or (), samples=samples, sampling=sampling, settings=settings
    )
    print(summary(ablation))
    log.info("Train with the winner: --template %s", output / WINNER)


def held_out(
    adapter: Annotated[Path, Argument(help="A folder made by `lab train --hold-out`.")],
    offline: options.Offline = None,
) -> None:
    """Count the lines that an adapter gets exactly right in the samples that it held out."""
    from reqloom.lab.evaluation.held_out import score_held_out
    from reqloom.lab.outputs import percent, table
    from reqloom.lab.training.record import base_model
    from reqloom.settings import load_settings

    score = score_held_out(adapter, load_settings(model=base_model(adapter), offline=offline))
    shares = (score.lines.precision, score.lines.recall, score.lines.f1, score.whole)
    heads = ("Samples", "Line precision", "Line recall", "Line F1", "Replies wholly right")
    print(table(heads, [(score.samples, *map(percent, shares))]))
