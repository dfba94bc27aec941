"""`reqloom lab quality --keys`: the architecture of real documents against their keys."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from reqloom.errors import InputError
from reqloom.export.graph import graphs
from reqloom.lab.metrics.architecture import MEASURES, Comparison, Count, area_under_curve, pooled
from reqloom.lab.metrics.keys import read_key
from reqloom.lab.outputs import table
from reqloom.pipeline import build_model
from reqloom.readers import read_specification
from reqloom.settings import Settings

SURE = 0.9


def report(keys: Path, documents: Path, settings: Settings) -> str:
    """A key NAME.json in `keys` is for the document NAME.* in `documents`."""
    compared = dict(_comparisons(keys, documents, settings))
    if not compared:
        raise InputError(f"{keys} holds no key", hint="A key is a .json file.")
    return summary(compared)


def summary(compared: Mapping[str, Comparison]) -> str:
    """A table with a row for each document, and how well confidence tells right from wrong."""
    total = pooled(list(compared.values()))
    rows = [(name, *_f1(each.counts)) for name, each in compared.items()]
    rows.append(("Pooled", *_f1(total)))
    rows.append(
        ("Right/missed/wrong", *(f"{c.right}/{c.missed}/{c.wrong}" for c in total.values()))
    )
    judged = [pair for each in compared.values() for pair in each.judged]
    return f"{table(('Document', *map(str.title, MEASURES)), rows)}\n{_calibration(judged)}"


def _comparisons(
    keys: Path, documents: Path, settings: Settings
) -> Iterator[tuple[str, Comparison]]:
    for key in sorted(keys.glob("*.json")):
        found = [path for path in sorted(documents.glob("*")) if path.stem == key.stem]
        if not found:
            raise InputError(f"{documents} has no document for the key {key.name}")
        model = build_model(read_specification(found[:1]), settings).without_suggestions()
        yield key.stem, Comparison(read_key(key), graphs(model))


def _f1(counts: dict[str, Count]) -> list[str]:
    """A dash where the key wants none and the model has none."""
    return [f"{counts[m].f1:.2f}" if counts[m] != Count() else "-" for m in MEASURES]


def _calibration(judged: Sequence[tuple[float, bool]]) -> str:
    sure = [is_right for confidence, is_right in judged if confidence >= SURE]
    area = area_under_curve(judged)
    return f"Confidence: AUC {area:.2f}. Of {len(sure)} at {SURE} or more, {sum(sure)} are right."
