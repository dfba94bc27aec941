"""Runs one way of drawing over the test pairs, and scores each result."""

from collections.abc import Sequence
from dataclasses import dataclass

from reqloom.commands.draw import job
from reqloom.errors import ToolError
from reqloom.export.graph import graph_of
from reqloom.extract import draft
from reqloom.extract.draft.alignment import STRUCTURAL
from reqloom.extract.draft.judge import Judge
from reqloom.lab.metrics.elements import element_f1
from reqloom.lab.metrics.words import word_overlap
from reqloom.llm import LanguageModel, Reply
from reqloom.model import Diagram
from reqloom.plantuml.check import check
from reqloom.plantuml.parse import parse
from reqloom.plantuml.renderer import Renderer
from reqloom.progress import log


@dataclass(frozen=True, slots=True)
class Measures:
    """Of one pair, or the means of several. A request that failed scores 0 throughout."""

    first_precision: float = 0
    first_recall: float = 0
    first_f1: float = 0
    """Of the words of the model's raw text, at its first attempt."""
    precision: float = 0
    recall: float = 0
    f1: float = 0
    """Likewise, at its last."""
    first_valid: float = 0
    valid: float = 0
    """PlantUML accepts it, which is all that the paper asks."""
    passes_check: float = 0
    retries: float = 0
    node_f1: float = 0
    edge_f1: float = 0
    unsupported: float | None = None
    """The share of the elements that the description does not support, if there are any."""
    reply_tokens: float = 0


@dataclass(frozen=True, slots=True)
class Result:
    id: str
    type: str
    complexity: str
    measures: Measures
    example: str | None
    """The ID of the retrieved pair."""
    replies: tuple[str, ...]
    error: str | None


def run_model(
    pairs: Sequence[draft.Pair], method: draft.Method, model: LanguageModel, renderer: Renderer
) -> list[Result]:
    outcomes = draft.generate([job(p.type, p.text, p.id) for p in pairs], model, renderer, method)
    if errors := [outcome.error for outcome in outcomes if outcome.error]:
        if not any(outcome.attempts for outcome in outcomes):
            raise ToolError("the model answered no request", str(errors[0]))
        log.warning("%d of %d requests failed: %s", len(errors), len(pairs), errors[0])
    return [_result(p, outcome, renderer) for p, outcome in zip(pairs, outcomes, strict=True)]


def run_floor(
    pairs: Sequence[draft.Pair], examples: Sequence[draft.Pair], renderer: Renderer
) -> list[Result]:
    """What no model at all scores: the reply is the retrieved example's own diagram."""
    retriever, judge = draft.Retriever(examples), Judge(draft.Method().as_published(), renderer)
    results = []
    for pair in pairs:
        asked, example = job(pair.type, pair.text, pair.id), retriever.best(pair.text, pair.type)
        reply = Reply(example.plantuml if example else "", False, None, 0, 0, 0)
        outcome = draft.Outcome(asked, example, (judge.attempt(asked, (), reply),))
        results.append(_result(pair, outcome, renderer))
    return results


def _result(pair: draft.Pair, outcome: draft.Outcome, renderer: Renderer) -> Result:
    return Result(
        pair.id,
        pair.type.value,
        pair.complexity,
        _measures(pair, outcome.attempts, renderer) if outcome.attempts else Measures(),
        example=outcome.example.id if outcome.example else None,
        replies=tuple(attempt.reply.text for attempt in outcome.attempts),
        error=outcome.error.title if outcome.error else None,
    )


def _measures(pair: draft.Pair, attempts: Sequence[draft.Attempt], renderer: Renderer) -> Measures:
    first, last = attempts[0], attempts[-1]
    before, after = (word_overlap(pair.plantuml, attempt.reply.text) for attempt in (first, last))
    elements = element_f1(graph_of(parse(pair.plantuml, pair.type)), graph_of(last.diagram))
    return Measures(
        first_precision=before.precision,
        first_recall=before.recall,
        first_f1=before.f1,
        precision=after.precision,
        recall=after.recall,
        f1=after.f1,
        first_valid=float(first.renders),
        valid=float(last.renders),
        passes_check=float(last.renders and not check(last.plantuml, renderer, pair.type)),
        retries=len(attempts) - 1,
        node_f1=elements.node,
        edge_f1=elements.edge,
        unsupported=_unsupported_share(last.diagram),
        reply_tokens=sum(attempt.reply.reply_tokens for attempt in attempts),
    )


def _unsupported_share(diagram: Diagram) -> float | None:
    named = [element for element in diagram.elements if element.kind not in STRUCTURAL]
    return sum(element.unsupported for element in named) / len(named) if named else None
