"""How often drafts render and pass `check`, with our additions and as published."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean

from reqloom.commands.draw import job
from reqloom.errors import InputError
from reqloom.export.graph import graph_of
from reqloom.extract import draft
from reqloom.extract.draft.reply import plantuml_in
from reqloom.extract.draft.sections import SECTION_WORDS
from reqloom.lab.metrics.elements import element_f1
from reqloom.lab.samples import Sample, samples_by_set
from reqloom.llm import LanguageModel
from reqloom.model import DiagramType
from reqloom.plantuml.check import check, renders
from reqloom.plantuml.renderer import Renderer
from reqloom.settings import Settings

MODES = ("default", "as-published")
EACH_TYPE = 5


@dataclass(frozen=True, slots=True)
class Row:
    """The result for one text, or the mean of several."""

    mode: str
    subject: str
    texts: int
    first_reply_renders: float
    """The model's own text at the first attempt, before any repair."""
    first_renders: float
    renders: float
    passes_check: float
    retries: float
    node_f1: float
    edge_f1: float


def choose(data: Path, part: str, count: int) -> list[Sample]:
    """The five shortest texts of each type, then the shortest of the rest, by number of words.

    Texts longer than the sections that the engine drafts at once are left out.
    """
    samples = [
        sample
        for group in samples_by_set(data, part).values()
        for sample in group
        if len(sample.text.split()) <= SECTION_WORDS
    ]
    if not samples:
        raise InputError(f"{data} has no {part} texts")
    seen: Counter[DiagramType] = Counter()
    turn: dict[str, tuple[int, int]] = {}
    for sample in sorted(samples, key=lambda sample: (len(sample.text.split()), sample.id)):
        turn[sample.id] = (min(seen[sample.type], EACH_TYPE), len(turn))
        seen[sample.type] += 1
    return sorted(samples, key=lambda sample: turn[sample.id])[:count]


def measure(
    samples: Sequence[Sample],
    mode: str,
    settings: Settings,
    retries: int = 3,
    retrieval: bool = True,
) -> list[Row]:
    """One row for each text. Replies are cached, so a run that is stopped goes on where it was."""
    method = draft.Method(template=draft.template_for(settings), retries=retries)
    method = method if retrieval else replace(method, examples=())
    method = method if mode == "default" else method.as_published()
    jobs = [job(sample.type, sample.text) for sample in samples]
    with LanguageModel(settings) as model, Renderer(settings) as renderer:
        outcomes = draft.generate(jobs, model, renderer, method)
        return [_row(mode, s, o, renderer) for s, o in zip(samples, outcomes, strict=True)]


def _row(mode: str, sample: Sample, outcome: draft.Outcome, renderer: Renderer) -> Row:
    if (last := outcome.last) is None:
        return Row(mode, sample.id, 1, 0, 0, 0, 0, 0, 0, 0)
    first = outcome.attempts[0]
    score = element_f1(sample.gold, graph_of(last.diagram))
    return Row(
        mode,
        sample.id,
        texts=1,
        first_reply_renders=renders(plantuml_in(first.reply.text), renderer),
        first_renders=first.renders,
        renders=last.renders,
        passes_check=last.renders and not check(last.plantuml, renderer, sample.type),
        retries=len(outcome.attempts) - 1,
        node_f1=score.node,
        edge_f1=score.edge,
    )


def summarise(samples: Sequence[Sample], rows: Sequence[Row]) -> list[Row]:
    """The means of one mode's rows by type, then over all."""
    paired = list(zip(samples, rows, strict=True))
    groups = {type.value: [row for s, row in paired if s.type is type] for type in DiagramType}
    return [_mean(name, group) for name, group in {**groups, "all": rows}.items() if group]


def _mean(subject: str, rows: Sequence[Row]) -> Row:
    means = (fmean(getattr(row, name) for row in rows) for name in Row.__slots__[3:])
    return Row(rows[0].mode, subject, len(rows), *means)


def table(rows: Sequence[Row]) -> str:
    head = (
        "| Mode | Type | Texts | First reply renders | First attempt renders | Result renders "
        "| Passes check | Mean retries | Node F1 | Edge F1 |\n" + "|---" * 10 + "|"
    )
    lines = (
        f"| {r.mode} | {r.subject} | {r.texts} | {r.first_reply_renders:.0%} "
        f"| {r.first_renders:.0%} | {r.renders:.0%} | {r.passes_check:.0%} | {r.retries:.2f} "
        f"| {r.node_f1:.3f} | {r.edge_f1:.3f} |"
        for r in rows
    )
    return "\n".join((head, *lines))
