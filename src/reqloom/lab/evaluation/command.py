"""`reqloom lab evaluate`: base against fine-tuned, with and without retrieval."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from reqloom.extract.draft import Method, template_for
from reqloom.files import write_atomically
from reqloom.lab.corpus.splitting import Split, even_sample
from reqloom.lab.corpus.store import load_split
from reqloom.lab.evaluation.plots import plot_runs
from reqloom.lab.evaluation.provenance import provenance
from reqloom.lab.evaluation.scoring import run_floor, run_model
from reqloom.lab.evaluation.summary import Gain, Run, gain, summarise
from reqloom.lab.evaluation.tables import report
from reqloom.lab.extra import require_lab
from reqloom.lab.outputs import make_folder, save_json
from reqloom.llm import LanguageModel
from reqloom.llm.models import gguf_adapter
from reqloom.plantuml.renderer import Renderer
from reqloom.progress import log
from reqloom.settings import Settings, load_settings

FLOOR, BASE, TUNED, RETRIEVAL = "example alone", "base", "tuned", " + retrieval"


@dataclass(frozen=True)
class Evaluation:
    runs: Sequence[Run]
    gains: Sequence[Gain]


def evaluate(
    corpus: Path | None,
    output: Path,
    method: Method | None = None,
    *,
    limit: int | None = None,
    with_base: bool = True,
    retrieval: Sequence[bool] = (False, True),
    settings: Settings | None = None,
) -> Evaluation:
    """Score `settings.model` on the test part, without `settings.adapter` and with it.

    `method` is by default the paper's. Whatever examples it holds, only the training part is
    retrieved from. Replies are cached, so a run that is stopped goes on where it was.
    """
    require_lab("matplotlib")
    settings = settings or load_settings()
    method = method or Method(template=template_for(settings)).as_published()
    split = load_split(corpus)
    if limit:
        split = Split(split.train, even_sample(split.test, limit))
    if settings.adapter and not settings.servers:
        gguf_adapter(settings.adapter, settings)  # a misfit must not wait for the base runs
    make_folder(output, "report.md", "results.json")
    models = {BASE: settings.model_copy(update={"adapter": None})}
    if settings.adapter:
        models = (models if with_base else {}) | {TUNED: settings}
    runs = list(_runs(split, method, models, retrieval, settings))
    evaluation = Evaluation(runs, list(_gains(runs)))
    record = {"format": 1, "settings": provenance(split, method, settings), **asdict(evaluation)}
    save_json(output / "results.json", record)
    write_atomically(output / "report.md", report(runs, evaluation.gains))
    plot_runs(runs, method.retries, output)
    return evaluation


def _runs(
    split: Split,
    method: Method,
    models: dict[str, Settings],
    retrieval: Sequence[bool],
    settings: Settings,
) -> Iterator[Run]:
    with Renderer(settings) as renderer:
        yield summarise(FLOOR, run_floor(split.test, split.train, renderer))
        for kind, model_settings in models.items():
            with LanguageModel(model_settings) as model:
                for retrieving in retrieval:
                    name = kind + RETRIEVAL * retrieving
                    log.info("Evaluating: %s", name)
                    own = replace(method, examples=split.train if retrieving else ())
                    yield summarise(name, run_model(split.test, own, model, renderer))


def _gains(runs: Sequence[Run]) -> Iterator[Gain]:
    """Each run against the floor, and against the run that lacks only its adapter or retrieval."""
    by_name = {run.name: run for run in runs}
    for run in runs:
        lesser = (FLOOR, run.name.replace(TUNED, BASE), run.name.removesuffix(RETRIEVAL))
        for name in dict.fromkeys(lesser):
            if name in by_name and name != run.name:
                yield gain(run, by_name[name])
