"""`reqloom lab ablate`: the paper's two stages of choosing a prompt."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from reqloom.extract.draft import PAPER_SAMPLING, Method, Template, load_template
from reqloom.files import write_atomically
from reqloom.lab.charts import chart, grouped_bars, legend_below
from reqloom.lab.corpus.splitting import Split, even_sample
from reqloom.lab.corpus.store import load_split
from reqloom.lab.evaluation.provenance import provenance
from reqloom.lab.evaluation.scoring import run_model
from reqloom.lab.evaluation.summary import Run, summarise
from reqloom.lab.extra import require_lab
from reqloom.lab.outputs import make_folder, percent, save_json, save_template, table
from reqloom.llm import LanguageModel, Sampling
from reqloom.plantuml.renderer import Renderer
from reqloom.progress import log
from reqloom.settings import Settings, load_settings

PROMPTS = Path(__file__).with_name("prompts")
SAMPLES = 20
WINNER = "template.toml"


@dataclass(frozen=True)
class Trial:
    stage: int
    template: Template
    run: Run

    @property
    def balance(self) -> float:
        """The paper wants both meaning and syntax, and gives no weights."""
        return (self.run.overall.means.f1 + self.run.overall.means.valid) / 2


@dataclass(frozen=True)
class Ablation:
    trials: Sequence[Trial]

    @property
    def winner(self) -> Trial:
        """Of both stages, because a refinement can be worse than what it refines."""
        return max(self.trials, key=lambda trial: (trial.balance, trial.stage))


def ablate(
    corpus: Path | None,
    output: Path,
    templates: Sequence[Path] = (),
    *,
    samples: int = SAMPLES,
    sampling: Sampling = PAPER_SAMPLING,
    settings: Settings | None = None,
) -> Ablation:
    """One attempt per template and sample, with no example. `templates` join the second stage."""
    require_lab("matplotlib")
    settings, whole = settings or load_settings(), load_split(corpus)
    split = Split(whole.train, even_sample(whole.test, samples))
    candidates = [
        (stage, path.stem.partition("-")[2], load_template(path))
        for stage in (1, 2)
        for path in sorted((PROMPTS / f"stage-{stage}").glob("*.toml"))
    ]
    candidates += [(2, path.as_posix(), load_template(path)) for path in templates]
    make_folder(output, "report.md", "results.json")
    method = Method(examples=(), retries=0, sampling=sampling).as_published()
    trials = []
    with LanguageModel(settings) as model, Renderer(settings) as renderer:
        for stage, name, template in candidates:
            log.info("Stage %d: %s", stage, name)
            results = run_model(split.test, replace(method, template=template), model, renderer)
            trials.append(Trial(stage, template, summarise(name, results)))
    ablation = Ablation(trials)
    how = provenance(split, replace(method, template=ablation.winner.template), settings)
    record = {"format": 1, "settings": how, "winner": ablation.winner.run.name, **asdict(ablation)}
    save_json(output / "results.json", record)
    save_template(ablation.winner.template, output / WINNER)
    report = f"# Prompt ablation\n\n{summary(ablation)}\n\n![Scores](ablation.png)\n"
    write_atomically(output / "report.md", report)
    _plot(trials, output / "ablation.png")
    return ablation


def summary(ablation: Ablation) -> str:
    def row(trial: Trial) -> tuple[object, ...]:
        means, (low, high) = trial.run.overall.means, trial.run.overall.intervals["f1"]
        f1 = f"{percent(means.f1)} [{percent(low)}, {percent(high)}]"
        shares = map(percent, (means.valid, trial.balance))
        return (
            trial.stage,
            trial.run.name,
            percent(means.precision),
            percent(means.recall),
            f1,
            *shares,
        )

    heads = ("Stage", "Template", "Precision", "Recall", "Word-set F1", "Valid", "Balance")
    return f"{table(heads, map(row, ablation.trials))}\n\nWinner: {ablation.winner.run.name}"


def _plot(trials: Sequence[Trial], path: Path) -> None:
    means = [trial.run.overall.means for trial in trials]
    series = {"word-set F1": [100 * m.f1 for m in means], "valid": [100 * m.valid for m in means]}
    with chart(path, height=4.6) as (panel,):
        grouped_bars(panel, [f"{trial.stage}: {trial.run.name[-30:]}" for trial in trials], series)
        panel.tick_params(axis="x", labelrotation=35, labelrotation_mode="xtick")
        panel.set(title="Templates by stage, %", ylim=(0, 100))
        legend_below(panel)
