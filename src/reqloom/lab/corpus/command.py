"""`reqloom lab corpus`."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import fmean

from reqloom.errors import InputError
from reqloom.extract.draft.corpus import SHIPPED
from reqloom.files import write_atomically
from reqloom.lab.corpus.cleaning import Change, clean
from reqloom.lab.corpus.importing import import_records
from reqloom.lab.corpus.plots import plot_corpus
from reqloom.lab.corpus.splitting import TEST_SHARE, Split, split_at_random, split_by_domain
from reqloom.lab.corpus.statistics import Statistics, describe
from reqloom.lab.corpus.store import save_split
from reqloom.lab.extra import require_lab
from reqloom.lab.outputs import make_folder, percent, save_json, table
from reqloom.lab.seed import SEED
from reqloom.plantuml.renderer import Renderer
from reqloom.settings import Settings, load_settings

REPORT = "report.md"


@dataclass(frozen=True)
class Corpus:
    split: Split
    statistics: Statistics
    dropped: tuple[Change, ...]
    trimmed: tuple[Change, ...]


def prepare(
    sources: Sequence[Path],
    output: Path,
    *,
    with_shipped: bool = False,
    test_share: float = TEST_SHARE,
    test_domains: Collection[str] = (),
    seed: int = SEED,
    stereotypes: Collection[str] = (),
    settings: Settings | None = None,
) -> Corpus:
    """Import, clean, split and describe pairs. Without sources, those that Reqloom ships."""
    require_lab("matplotlib")
    if not 0 < test_share < 1:
        raise InputError(f"--test-share cannot be {test_share}", hint="For 15%, give 0.15.")
    if inside := [s for s in sources if _overlaps(s.resolve(), output.resolve())]:
        cause = "What is written would be imported by the next run, or replace its own source."
        raise InputError(f"{output} overlaps {inside[0]}", cause, "Choose another folder.")
    records = import_records([*sources, SHIPPED] if with_shipped or not sources else sources)
    make_folder(output, REPORT, "corpus.json")
    with Renderer(settings or load_settings()) as renderer:
        cleaned = clean(records, renderer, stereotypes)
    if len(cleaned.pairs) < 2:
        examples = (f"{c.origin}: {c.reason}. {c.detail}".strip() for c in cleaned.dropped[:5])
        title = f"{len(cleaned.pairs)} of {len(records)} pairs can be used, and a split needs two"
        raise InputError(title, "\n".join(examples))
    if test_domains:
        split = split_by_domain(cleaned.pairs, test_domains)
    else:
        split = split_at_random(cleaned.pairs, test_share, seed)
    corpus = Corpus(split, describe(split), tuple(cleaned.dropped), tuple(cleaned.trimmed))
    how = {"test_domains": list(test_domains)} if test_domains else {"test_share": test_share}
    _save(corpus, {**how, "seed": seed}, output)
    return corpus


def summary(corpus: Corpus) -> str:
    found = corpus.statistics
    pairs, nearest = found.train + found.test, found.nearest.values()
    reasons = Counter(change.reason for change in corpus.dropped)
    rows = [
        ("Pairs kept", pairs),
        *((f"Dropped: {reason}", count) for reason, count in reasons.most_common()),
        ("Descriptions trimmed", len({change.origin for change in corpus.trimmed})),
        ("Training / test", f"{found.train} / {found.test}"),
        ("Domains", len(found.domains)),
        *(
            (" / ".join(c), " / ".join(map(str, c.values())))
            for c in (found.types, found.complexities)
        ),
        ("With several branch points", f"{percent(found.several_branches / pairs)}%"),
        (
            "Mean words / characters of a text",
            f"{found.text_words:.1f} / {found.text_characters:.0f}",
        ),
        (
            "Mean lines / characters of a diagram",
            f"{found.code_lines:.1f} / {found.code_characters:.0f}",
        ),
        *(
            (f"Words against lines, {group}", f"r = {c.r:.2f}, {_significance(c.p)}")
            for group, c in found.correlations.items()
        ),
        ("Test to training similarity, mean / most", f"{fmean(nearest):.2f} / {max(nearest):.2f}"),
    ]
    return table(("Statistic", "Value"), rows)


def _significance(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}"


def _overlaps(source: Path, output: Path) -> bool:
    replaced = source.parent == output and source.stem in ("train", "test")
    return replaced or output.is_relative_to(source)


def _save(corpus: Corpus, how: dict[str, object], output: Path) -> None:
    save_split(corpus.split, output)
    changes = {"dropped": corpus.dropped, "trimmed": corpus.trimmed}
    listed = {name: [asdict(change) for change in found] for name, found in changes.items()}
    record = {"format": 1, "split": how, "statistics": asdict(corpus.statistics), **listed}
    save_json(output / "corpus.json", record)
    sections = ["# Corpus", summary(corpus)]
    sections += [f"![{name}]({name}.png)" for name in ("composition", "lengths", "similarity")]
    for name, found in changes.items():
        rows = [(change.origin, change.reason, _literal(change.detail)) for change in found]
        sections += [
            f"## {name.title()}",
            table(("Where", "Why", "What"), rows) if rows else "None.",
        ]
    write_atomically(output / REPORT, "\n\n".join(sections) + "\n")
    plot_corpus(corpus.split, corpus.statistics, output)


def _literal(text: str) -> str:
    """In Markdown a tag or stereotype would vanish as HTML."""
    return text and f"`{text.replace('`', ' ')}`"
