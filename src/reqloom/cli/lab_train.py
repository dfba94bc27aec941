from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Option

from reqloom.cli import options


def train(
    context: typer.Context,
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="The adapter's folder.")],
    data: Annotated[
        Path | None,
        typer.Argument(help="A prepared corpus, or the task's file. By default, our own data."),
    ] = None,
    task: Annotated[
        Literal["diagrams", "facts", "problem"],
        Option(case_sensitive=False, help="Diagrams, hybrid's labels, or CPSBench's form."),
    ] = "diagrams",
    model: options.Model = None,
    template: Annotated[
        Path | None, Option(metavar="FILE", help="The prompt, such as the ablation's winner.")
    ] = None,
    quantisation: Annotated[
        Literal["nf4", "none"], Option(case_sensitive=False, help="Of the frozen model.")
    ] = "nf4",
    rank: Annotated[int, Option(help="LoRA's rank.")] = 8,
    alpha: Annotated[int, Option(help="LoRA's scale, times the rank.")] = 16,
    dropout: Annotated[float, Option(help="Of the adapter's input.")] = 0.05,
    layers: Annotated[str, Option(help="The linear layers to adapt, or all.")] = "q_proj,v_proj",
    epochs: Annotated[int, Option(help="Passes over the samples.")] = 4,
    batch_size: Annotated[int, Option(help="Samples at once, per process.")] = 2,
    accumulation: Annotated[int, Option(help="Batches per step.")] = 4,
    learning_rate: Annotated[float, Option(help="At its peak.")] = 2e-4,
    warm_up: Annotated[float, Option(help="The share of the steps before the peak.")] = 0.05,
    schedule: Annotated[
        Literal["cosine", "linear", "constant"], Option(help="How the rate falls after its peak.")
    ] = "cosine",
    weight_decay: Annotated[float, Option(help="AdamW's.")] = 0.01,
    clipping: Annotated[float, Option(help="The greatest norm of a gradient.")] = 1.0,
    optimiser: Annotated[
        Literal["paged-adamw-8bit", "adamw"], Option(help="adamw is faster and needs more memory.")
    ] = "paged-adamw-8bit",
    gradient_checkpointing: Annotated[
        bool, Option(help="Saves memory and costs time. The result is the same.")
    ] = True,
    max_tokens: Annotated[int, Option(help="A longer sample is counted and left out.")] = 1024,
    max_steps: Annotated[int | None, Option(help="Make the run no longer than this.")] = None,
    hold_out: Annotated[float, Option(help="The share of the samples only to measure with.")] = 0,
    seed: Annotated[int, Option(help="Of the order, the adapter's start and dropout.")] = 2026520,
    checkpoint_every: Annotated[int, Option(min=1, help="Steps between checkpoints.")] = 10,
    keep_packed: Annotated[
        bool, Option("--keep-packed", help="On a CPU, keep NF4 weights in 4 bits to save memory.")
    ] = False,
    gguf: Annotated[
        Path | None, Option(metavar="FILE", help="Also write the adapter as one GGUF file.")
    ] = None,
    offline: options.Offline = None,
) -> None:
    """Fine-tune a model with the paper's QLoRA recipe. Run it again to resume."""
    from reqloom.lab.training.command import train
    from reqloom.lab.training.recipe import recipe_from_flags
    from reqloom.settings import load_settings

    training = train(
        data,
        output,
        task,
        recipe_from_flags(context.params | {"layers": layers.replace(",", " ").split()}),
        template=template,
        gguf=gguf,
        keep_packed=keep_packed,
        checkpoint_every=checkpoint_every,
        settings=load_settings(model=model, offline=offline),
    )
    if training:
        print(f"{training.summary()}\nThe adapter is in {output}")
