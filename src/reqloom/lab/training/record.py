"""What an adapter's folder says of the run that made it."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from statistics import fmean
from typing import Literal

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

from reqloom.errors import InputError
from reqloom.files import read_text, write_atomically
from reqloom.lab.charts import chart
from reqloom.lab.training.recipe import Recipe
from reqloom.lab.training.samples import Lesson

RECORD = "training.json"
HELD_OUT = "held-out.json"
STEPS_PER_POINT = 10


class Training(BaseModel):
    model_config = ConfigDict(frozen=True)

    format: Literal[1] = 1
    task: str
    model: str
    recipe: Recipe
    device: str
    processes: int
    samples: int
    too_long: tuple[str, ...]
    """The IDs of the samples left out for their length."""
    tokens: int
    seconds: float
    held_out_loss: float | None
    losses: tuple[float, ...]

    def summary(self) -> str:
        first, last = self.losses[0], fmean(self.losses[-STEPS_PER_POINT:])
        held = "" if self.held_out_loss is None else f"; held out, {self.held_out_loss:.3f}"
        return (
            f"Samples: {self.samples} learnt, {len(self.too_long)} left out as too long.\n"
            f"Steps: {len(self.losses)} in {self.seconds:.0f} s on {self.device}, "
            f"{self.tokens / self.seconds:.0f} tokens/s.\n"
            f"Loss: {first:.3f} at the start, {last:.3f} at the end{held}."
        )


def save_record(training: Training, held_out: Sequence[Lesson], folder: Path) -> None:
    write_atomically(folder / RECORD, training.model_dump_json(indent=1) + "\n")
    lessons = json.dumps([asdict(lesson) for lesson in held_out], indent=1, ensure_ascii=False)
    write_atomically(folder / HELD_OUT, lessons + "\n")
    _plot_loss(training, folder / "loss.png")


def load_record(folder: Path) -> Training:
    try:
        return Training.model_validate_json(read_text(folder / RECORD))
    except ValidationError as error:
        raise _foreign(folder / RECORD) from error


def base_model(adapter: Path | None) -> str | None:
    """The model that an adapter was trained on, if we trained it."""
    return load_record(adapter).model if adapter and (adapter / RECORD).is_file() else None


def load_held_out(folder: Path) -> list[Lesson]:
    try:
        return TypeAdapter(list[Lesson]).validate_json(read_text(folder / HELD_OUT))
    except ValidationError as error:
        raise _foreign(folder / HELD_OUT) from error


def _foreign(path: Path) -> InputError:
    return InputError(f"cannot use {path}", "This version of `reqloom lab train` did not write it.")


def _plot_loss(training: Training, path: Path) -> None:
    losses = training.losses
    steps = range(1, len(losses) + 1)
    windows = [
        slice(start, start + STEPS_PER_POINT) for start in range(0, len(losses), STEPS_PER_POINT)
    ]
    means = [fmean(steps[w]) for w in windows], [fmean(losses[w]) for w in windows]
    with chart(path) as (panel,):
        panel.plot(steps, losses, color="#C4C4C4", label="each step")
        panel.plot(*means, marker=".", label=f"mean of {STEPS_PER_POINT} steps")
        if training.held_out_loss is not None:
            panel.plot(len(losses), training.held_out_loss, "D", label="held out")
        panel.set(title="Training loss", xlabel="Step", ylabel="Loss per reply token")
        panel.set_ylim(bottom=0)
        panel.grid(axis="y")
        panel.legend()
