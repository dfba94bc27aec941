"""`reqloom lab held-out`: how many lines an adapter gets exactly right in samples it never saw."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from reqloom.errors import InputError, ToolError
from reqloom.lab.metrics.words import Overlap, overlap
from reqloom.lab.training.record import load_held_out
from reqloom.llm import LanguageModel, Request, Sampling
from reqloom.settings import Settings


@dataclass(frozen=True)
class LineScore:
    samples: int
    lines: Overlap
    whole: float
    """The share of the replies with every line right, and no other."""


def score_held_out(adapter: Path, settings: Settings) -> LineScore:
    """Greedy and without a grammar, so that it measures the adapter alone."""
    lessons = load_held_out(adapter)
    if not lessons:
        raise InputError(f"{adapter} held out no samples", hint="Train it with --hold-out 0.05.")
    wanted = [lesson.messages[-1].content for lesson in lessons]
    # No right reply has more tokens than the longest has bytes.
    sampling = Sampling(max_tokens=1 + max(len(reply.encode()) for reply in wanted))
    requests = [Request(lesson.messages[:-1], sampling) for lesson in lessons]
    with LanguageModel(settings.model_copy(update={"adapter": adapter})) as model:
        replies = model.complete_all(requests, "Answering the held-out samples")
    return compare_lines(wanted, ["" if isinstance(r, ToolError) else r.text for r in replies])


def compare_lines(wanted: Sequence[str], made: Sequence[str]) -> LineScore:
    pairs = [(_lines(w), _lines(m)) for w, m in zip(wanted, made, strict=True)]
    sizes = [(len(w & m), len(m), len(w)) for w, m in pairs]
    lines = overlap(*map(sum, zip(*sizes, strict=True)))
    return LineScore(len(pairs), lines, sum(w == m for w, m in pairs) / len(pairs))


def _lines(reply: str) -> set[str]:
    return {line.strip() for line in reply.splitlines()} - {""}
