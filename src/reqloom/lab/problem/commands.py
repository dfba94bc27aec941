"""The commands of `reqloom lab problem` that join several steps."""

import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from reqloom.errors import InputError
from reqloom.extract.problem import prepared
from reqloom.extract.problem.annotation import Annotation
from reqloom.extract.problem.engines import annotate
from reqloom.extract.problem.preparation import Prepared
from reqloom.extract.problem.records import load_annotations, save_annotations
from reqloom.extract.problem.voting import vote
from reqloom.lab.extra import require_lab
from reqloom.lab.outputs import make_folder
from reqloom.lab.problem.evaluation import Run, load_predictions
from reqloom.lab.problem.report import summary, write_report
from reqloom.progress import log
from reqloom.readers import read_specification
from reqloom.readers.glossary import load_glossary
from reqloom.settings import Settings
from reqloom.store.destination import check_destination, refuse_inputs
from reqloom.text.terms import defined_terms


@dataclass(frozen=True, slots=True)
class Speed:
    sentences: int
    seconds: float
    processor_seconds: float
    used_torch: bool


def check_output(folder: Path | None, inputs: Sequence[Path | None] = ()) -> None:
    if folder:
        refuse_inputs(folder / "scores.json", inputs)
        require_lab("matplotlib")
        make_folder(folder, "index.html", "scores.json")


def reported(runs: Sequence[Run], folder: Path | None) -> str:
    """The table of F1. With a folder, the whole report is written there."""
    if folder:
        write_report(runs, folder)
        log.info("Wrote %s", folder / "index.html")
    return summary(runs)


def saved_run(gold_file: Path, predictions: Path | None, from_gold: Path | None) -> Run:
    if not (named := predictions or from_gold):
        raise InputError(
            "there is nothing to score", hint="Give PREDICTIONS, --from-gold, or both."
        )
    gold = load_annotations(gold_file)
    found, joined = (
        load_predictions(path, gold) if path else None for path in (predictions, from_gold)
    )
    has_interactions = any(annotation.interactions for annotation in found or ())
    return Run(named.stem, gold_file.stem, gold, found, joined, found if has_interactions else None)


def vote_on_files(files: Sequence[Path], output: Path, least: float | None) -> None:
    check_destination(output, files)
    first = load_annotations(files[0])
    others = [load_predictions(path, first) for path in files[1:]]
    save_annotations(output, vote([first, *others], least))


def prepare_document(
    sources: Sequence[Path], glossary: Path | None, settings: Settings
) -> Prepared:
    specification = read_specification(sources)
    terms = (*defined_terms(specification), *(load_glossary(glossary) if glossary else ()))
    return prepared(specification, settings, terms)


def predicted_sentences(source: Path, settings: Settings) -> list[Annotation]:
    """A document's sentences, or a list of records. Records that are annotated stay as they are."""
    if source.suffix.lower() == ".json":
        given = load_annotations(source)
    else:
        sentences = prepare_document([source], None, settings).sentences
        given = [Annotation(sentence.text, system=source.stem) for sentence in sentences]
    if any(annotation.entities for annotation in given):
        return given
    found = annotate(given, settings).annotations
    return [replace(new, system=old.system) for old, new in zip(given, found, strict=True)]


def measure_speed(sentences: Sequence[Annotation], settings: Settings) -> Speed:
    """Parsing, entities and interactions of distinct sentences, with the models already loaded."""
    distinct = list({sentence.text: sentence for sentence in sentences}.values())
    annotate(distinct[:1], settings)
    started, busy = time.perf_counter(), time.process_time()
    annotate(distinct, settings)
    seconds, processor_seconds = time.perf_counter() - started, time.process_time() - busy
    return Speed(len(distinct), seconds, processor_seconds, sys.modules.get("torch") is not None)
