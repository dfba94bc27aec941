"""`reqloom lab bench`: each piece of work beside what it is measured against."""

import json
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from reqloom.commands.demo import EXAMPLE
from reqloom.errors import InputError
from reqloom.extract.draft import DIAGRAM_NAMES
from reqloom.files import read_text, write_atomically
from reqloom.lab.bench import reading
from reqloom.lab.bench.documents import write_specification
from reqloom.lab.bench.timing import Timing, timed
from reqloom.lab.extra import require_lab
from reqloom.progress import log
from reqloom.readers import read_specification

_HYBRID = ("--engine", "hybrid")
DESCRIPTION = (
    "A ticket gate starts in Closed. When a valid ticket is read it goes to Open, and it returns "
    "to Closed after 5 s. If the arms are forced while Closed, it enters Alarm until a guard "
    "resets it."
)


@dataclass(frozen=True, slots=True)
class Ratio:
    work: str
    against: str
    ours: Timing
    theirs: Timing
    most: float
    """The target for our time divided by theirs."""
    remark: str = ""

    @property
    def value(self) -> float:
        return self.ours.seconds / self.theirs.seconds


class Bench:
    """Every run has an empty cache of text, unless it is given the name of an earlier one."""

    def __init__(self, scratch: Path, document: Path | None, short: Path) -> None:
        self._scratch, self._document, self._short = scratch, document, short
        self._fast: dict[int, Timing] = {}

    def _reqloom(self, cache: str, *arguments: object) -> Timing:
        return timed(
            "-m", "reqloom", *arguments, variables={"REQLOOM_TEXT_CACHE": self._scratch / cache}
        )

    def _model(self, name: str, document: Path, *options: str) -> Timing:
        return self._reqloom(name, "model", document, "-o", self._scratch / f"{name}-out", *options)

    def _baseline(self, *arguments: object) -> Timing:
        return timed("-m", "reqloom.lab.bench.baselines", *arguments)

    def _fast_run(self, size: int) -> Timing:
        if size not in self._fast:
            texts = write_specification(document := self._scratch / f"{size}.csv", size)
            write_atomically(document.with_suffix(".txt"), "\n".join(texts))
            self._fast[size] = self._model(f"fast-{size}", document, "--engine", "fast")
        return self._fast[size]

    def help(self) -> Ratio:
        runs = [(timed("-m", "reqloom", "--help"), timed("-c", "pass")) for _ in range(9)]
        ours, theirs = (
            min(column, key=lambda run: run.seconds) for column in zip(*runs, strict=True)
        )
        return Ratio("reqloom --help", "python -c pass", ours, theirs, 15)

    def reading(self) -> Ratio:
        few, many = reading.measure()
        return Ratio(
            "read, 20,000 rows", "2,000 rows", Timing(many), Timing(few), 12, "processor time"
        )

    def fast(self) -> Ratio:
        ours = self._fast_run(2_000)
        theirs = self._baseline("spacy", self._scratch / "2000.txt")
        return Ratio("model --engine fast, 2,000 requirements", "spaCy's parse", ours, theirs, 10)

    def scale(self) -> Ratio:
        few, many = self._fast_run(2_000), self._fast_run(20_000)
        return Ratio("model --engine fast, 20,000 requirements", "2,000", many, few, 12)

    def rerun(self) -> Ratio:
        """The edit is to the last requirement's last word, made in a Markdown copy."""
        source = self._document or self._scratch / "400.csv"
        if self._document is None:
            write_specification(source, 400)
        requirements = read_specification([source]).requirements
        lines, section = [], None
        for requirement in requirements:
            if section != (section := requirement.place.headings) and section:
                lines.append(f"# {section[-1]}")
            lines.append(f"{requirement.key}: {requirement.text}")
        copy = self._scratch / "edited.md"
        write_atomically(copy, "\n\n".join(lines))
        fast = self._model("once", copy, "--engine", "fast")
        first = self._model("twice", copy, *_HYBRID)
        write_atomically(
            copy, "\n\n".join([*lines[:-1], f"{lines[-1].rstrip('.')} and log the result."])
        )
        again = self._model("twice", copy, *_HYBRID)
        most = max(0.1, 2 * fast.seconds / first.seconds)
        work = f"rerun after one edit, {len(requirements)} requirements"
        return Ratio(
            work, "the first run", again, first, most, f"a fast run takes {fast.seconds:.1f} s"
        )

    def hybrid(self) -> Ratio:
        ours = self._model("hybrid", self._short, *_HYBRID)
        drafts = [
            self._reqloom(kind, "draw", kind, self._short, "--engine", "draft", "--retries", "0")
            for kind in DIAGRAM_NAMES
        ]
        theirs = Timing(sum(draft.seconds for draft in drafts))
        work = f"model, {len(read_specification([self._short]).requirements)} requirements"
        return Ratio(work, "five whole-document drafts", ours, theirs, 1 / 8)

    def draft(self) -> Ratio:
        require_lab()
        text, attempts = self._scratch / "gate.txt", self._scratch / "attempts.json"
        write_atomically(text, DESCRIPTION)
        ours = self._reqloom(
            "draft", "draw", "state", text, "--engine", "draft", "--attempts", attempts
        )
        replies = [attempt["reply"] for attempt in json.loads(read_text(attempts))["attempts"]]
        read, written = (sum(r[key] for r in replies) for key in ("prompt_tokens", "reply_tokens"))
        remark = f"{read} tokens read, {written} written"
        return Ratio(
            "draw --engine draft",
            "transformers",
            ours,
            self._baseline("transformers", attempts),
            1 / 6,
            remark,
        )


CASES: dict[str, Callable[[Bench], Ratio]] = {
    case.__name__: case
    for case in (
        Bench.help,
        Bench.reading,
        Bench.draft,
        Bench.hybrid,
        Bench.fast,
        Bench.rerun,
        Bench.scale,
    )
}


def bench(
    cases: Sequence[str] = (), document: Path | None = None, short: Path | None = None
) -> Iterator[Ratio]:
    """Run the named cases, or all. `rerun` edits `document`, and `hybrid` models `short`."""
    if unknown := [case for case in cases if case not in CASES]:
        raise InputError(f"there is no benchmark {unknown[0]}", hint=f"Use: {', '.join(CASES)}.")
    with tempfile.TemporaryDirectory() as scratch:
        runner = Bench(Path(scratch), document, short or EXAMPLE)
        for case in cases or CASES:
            log.info("Measuring %s", case)
            yield CASES[case](runner)


HEADER = (
    "| Work | Seconds | Against | Seconds | Ratio | Target | Peak MB | Remark |\n"
    + "|---" * 8
    + "|"
)


def as_row(ratio: Ratio) -> str:
    verdict = "met" if ratio.value <= ratio.most else "missed"
    cells = (
        ratio.work,
        f"{ratio.ours.seconds:.2f}",
        ratio.against,
        f"{ratio.theirs.seconds:.2f}",
        f"{ratio.value:.2f}",
        f"≤ {ratio.most:.2f}, {verdict}",
        f"{ratio.ours.megabytes:.0f}" if ratio.ours.megabytes else "",
        ratio.remark,
    )
    return f"| {' | '.join(cells)} |"
