"""From lessons to a folder that holds a trained adapter and the record of its training."""

import hashlib
import json
import logging
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import accelerate
import torch

from reqloom import toolbox
from reqloom.errors import InputError
from reqloom.files import write_atomically
from reqloom.lab.training.loop import Trainer
from reqloom.lab.training.network import load_network, load_tokenizer
from reqloom.lab.training.recipe import Recipe
from reqloom.lab.training.record import Training, save_record
from reqloom.lab.training.samples import Lesson, Sample, hold_out, plan_steps, tokenise
from reqloom.llm.models import fingerprint
from reqloom.progress import log
from reqloom.settings import Settings


@dataclass(frozen=True)
class Course:
    """What is to be learnt, and how."""

    task: str
    lessons: Sequence[Lesson]
    recipe: Recipe


def train_adapter(
    course: Course, output: Path, settings: Settings, *, keep_packed: bool, checkpoint_every: int
) -> Training | None:
    """Returns None on every process of a distributed run but the first."""
    recipe = course.recipe
    with _processes(settings) as accelerator:
        folder = toolbox.model_folder(settings.model, settings)
        samples, too_long = _fitting(course.lessons, load_tokenizer(folder), recipe)
        learnt, held = hold_out(list(samples), recipe)
        steps = plan_steps([samples[x] for x in learnt], recipe, accelerator.num_processes)
        network = load_network(folder, recipe, accelerator.device, keep_packed)
        trainer = Trainer(network, recipe, accelerator)
        checkpoint = _checkpoint(folder, recipe, steps, settings)
        trainer.fit(steps, checkpoint, checkpoint_every)
        accelerator.wait_for_everyone()
        if not accelerator.is_main_process:
            return None
        training = Training(
            task=course.task,
            model=settings.model,
            recipe=recipe,
            device=accelerator.device.type,
            processes=accelerator.num_processes,
            samples=len(learnt),
            too_long=too_long,
            tokens=sum(len(sample) for step in steps for sample in step),
            held_out_loss=trainer.measure([samples[x] for x in held]) if held else None,
            **asdict(trainer.history),
        )
    _save_adapter(network, settings.model, output)
    save_record(training, held, output)
    checkpoint.unlink()
    return training


@contextmanager
def _processes(settings: Settings) -> Iterator[Any]:
    accelerator = accelerate.Accelerator(cpu=not (settings.gpu and torch.cuda.is_available()))
    if settings.threads:
        torch.set_num_threads(settings.threads)
    level = log.level
    if not accelerator.is_main_process:
        log.setLevel(logging.ERROR)
    try:
        yield accelerator
    except torch.OutOfMemoryError as error:
        hint = "Lower --batch-size and raise --accumulation, or name a smaller model."
        raise InputError("training does not fit in the GPU's memory", hint=hint) from error
    finally:
        log.setLevel(level)
        accelerator.end_training()


def _fitting(
    lessons: Sequence[Lesson], tokenizer: Any, recipe: Recipe
) -> tuple[dict[Lesson, Sample], tuple[str, ...]]:
    """A sample cut short would teach the model never to finish, so a long one is left out."""
    samples = {lesson: tokenise(lesson, tokenizer) for lesson in lessons}
    fitting = {x: sample for x, sample in samples.items() if len(sample) <= recipe.max_tokens}
    too_long = tuple(lesson.id for lesson in samples if lesson not in fitting)
    if too_long:
        count = f"{len(too_long)} of {len(samples)} samples have over {recipe.max_tokens} tokens"
        hint = f"--max-tokens {max(map(len, samples.values()))} would take them all."
        if not fitting:
            raise InputError("there is nothing to train on", f"{count}.", hint)
        log.warning("%s, and are left out. %s", count, hint)
    return fitting, too_long


def _checkpoint(
    model: Path, recipe: Recipe, steps: Sequence[Sequence[Sample]], settings: Settings
) -> Path:
    """Named by all that decides the result, so that only the very same run resumes from it."""
    digest = hashlib.sha256(f"{fingerprint(model)} {recipe!r}".encode())
    for step in steps:
        digest.update(repr(step).encode())
    return toolbox.text_folder(settings, "training") / f"{digest.hexdigest()[:16]}.pt"


def _save_adapter(network: Any, model: str, output: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        network.save_pretrained(scratch, save_embedding_layers=False)
        weights = Path(scratch, "adapter_model.safetensors").read_bytes()
        config = json.loads(Path(scratch, "adapter_config.json").read_text(encoding="utf-8"))
    # PEFT notes the path of our cache, and lists the layers in no fixed order.
    config["base_model_name_or_path"] = model
    config["target_modules"].sort()
    write_atomically(output / "adapter_model.safetensors", weights)
    write_atomically(output / "adapter_config.json", json.dumps(config, indent=2) + "\n")
