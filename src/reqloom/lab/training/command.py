"""`reqloom lab train`."""

from pathlib import Path
from typing import Literal

from reqloom.errors import InputError
from reqloom.extract.draft import load_template
from reqloom.extract.draft.prompt import ADAPTER_TEMPLATE
from reqloom.files import write_atomically
from reqloom.lab.corpus.store import training_pairs
from reqloom.lab.extra import require_lab
from reqloom.lab.outputs import make_folder, save_template
from reqloom.lab.training import lessons, quantiser
from reqloom.lab.training.recipe import Recipe
from reqloom.lab.training.record import Training
from reqloom.llm.models import gguf_adapter, own_model
from reqloom.settings import Settings, load_settings
from reqloom.store.destination import check_destination

Task = Literal["diagrams", "facts", "problem"]


def train(
    data: Path | None,
    output: Path,
    task: Task = "diagrams",
    recipe: Recipe | None = None,
    *,
    template: Path | None = None,
    gguf: Path | None = None,
    keep_packed: bool = False,
    checkpoint_every: int = 10,
    settings: Settings | None = None,
) -> Training | None:
    """Train a LoRA adapter for `settings.model` on `data`, or on our own data for the task.

    An interrupted run resumes when it is called again with the same data and recipe. In a
    distributed run, every process but the first returns None.
    """
    require_lab()
    settings, prompt = settings or load_settings(), load_template(template)
    if template and task != "diagrams":
        raise InputError("--template is only for --task diagrams", hint="Leave it out.")
    if settings.model.lower().endswith(".gguf"):
        hint = "Name the folder of safetensors files that it was made from, or a profile."
        raise InputError(f"cannot train {settings.model}", "It is a GGUF file.", hint)
    if folder := own_model(settings.model):  # recorded, so it must hold in any working folder
        settings = settings.model_copy(update={"model": str(folder.absolute())})
    if task == "diagrams":
        taught = lessons.diagram_lessons(training_pairs(data), prompt)
    else:
        taught = (lessons.fact_lessons if task == "facts" else lessons.problem_lessons)(data)
    if not taught:
        raise InputError(f"{data} holds nothing to train on", hint="Check the path and --task.")
    if gguf:
        check_destination(gguf, [data, template])
    make_folder(output)
    quantiser.import_without_download()

    from reqloom.lab.training.adapter import Course, train_adapter

    course = Course(task, taught, recipe or Recipe())
    training = train_adapter(
        course, output, settings, keep_packed=keep_packed, checkpoint_every=checkpoint_every
    )
    if training and task == "diagrams":
        save_template(prompt, output / ADAPTER_TEMPLATE)
    if training and gguf:
        write_atomically(gguf, gguf_adapter(output, settings).read_bytes())
    return training
