"""From a merged model to the output folder: corrections, findings, diagrams and the report."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from reqloom import findings
from reqloom.corrections import Corrected, Corrections, dump_memory
from reqloom.errors import InputError
from reqloom.model import Finding, SystemModel
from reqloom.plantuml.renderer import Renderer
from reqloom.progress import log
from reqloom.report import Standing, report
from reqloom.store import output
from reqloom.store.model_file import MODEL_FILE, dump_model, read_model
from reqloom.store.replacement import replace_output
from reqloom.views.drawing import Drawing, draw_all

STALE_SHOWN = 5


@dataclass(frozen=True)
class Published:
    model: SystemModel
    """As the report shows it: corrected, and without suggestions."""
    findings: tuple[Finding, ...]
    """Those that the engineer has dismissed are here too, each with its reason."""
    report: Path
    diagrams: int = 0


def publish(
    extracted: SystemModel,
    folder: Path,
    corrections_path: Path,
    renderer: Renderer,
    *,
    marking: str = "",
    png: bool = False,
    refining: bool = False,
    sources: Sequence[Path] = (),
    glossary: Path | None = None,
) -> Published:
    """Correct `extracted` and write everything. On failure, earlier output stays whole."""
    run = output.Run(corrections_path, marking, png, refining, tuple(sources), glossary)
    with output.locked(folder):
        corrected, published = _write(extracted, folder, run, renderer)
    if not refining:
        _warn_of_stale(corrected, corrections_path)
        _warn_of_returned(corrected)
    return published


def republish(folder: Path, renderer: Renderer) -> Published:
    """Bring a folder up to date with its corrections, running no engine."""
    with output.locked(folder):
        run = output.load_run(folder)
        return _write(read_model(folder / output.EXTRACTED_FILE), folder, run, renderer)[1]


def standing(corrected: Corrected, run: output.Run) -> Standing:
    stale = tuple((entry.number, entry.correction, entry.reason) for entry in corrected.stale)
    returned = tuple(map(asdict, corrected.returned))
    return Standing(
        corrected.findings, stale, corrected.emptied, run.marking, run.refining, returned
    )


def _corrections(folder: Path, run: output.Run) -> Corrections:
    """Those typed by hand were made on the model that the folder holds until now."""
    corrections = Corrections.load(run.corrections, folder / output.SEEN_FILE)
    if corrections.typed:
        with suppress(InputError):
            return corrections.made_on(read_model(folder / output.EXTRACTED_FILE))
    return corrections


def _write(
    extracted: SystemModel, folder: Path, run: output.Run, renderer: Renderer
) -> tuple[Corrected, Published]:
    corrected = _corrections(folder, run).review(extracted, findings.find)
    model, shown = corrected.model, corrected.model.without_suggestions()
    drawings = draw_all(shown, renderer, run.marking, corrected.findings)
    stored = dump_model(extracted).encode()
    passages = model.specification.passages
    document = passages[0].place.file if passages else ""
    files = {
        **_pictures(drawings, renderer if run.png else None),
        output.SEEN_FILE: dump_memory(corrected.memory),
        output.RUN_FILE: output.dump_run(run, folder, document).encode(),
        output.EXTRACTED_FILE: stored,
        MODEL_FILE: stored if model is extracted else dump_model(model).encode(),
        output.FINDINGS_FILE: _dump_findings(corrected.findings).encode(),
        output.REPORT_FILE: report(shown, drawings, standing(corrected, run)).encode(),
    }
    replace_output(folder, files)
    page = folder / output.REPORT_FILE
    return corrected, Published(shown, corrected.findings, page, len(drawings))


def _pictures(drawings: Sequence[Drawing], png_renderer: Renderer | None) -> dict[str, bytes]:
    files = {}
    for drawing in drawings:
        stem = f"{output.DIAGRAMS}/{drawing.diagram.slug}"
        files[f"{stem}.puml"] = drawing.plantuml.encode()
        files[f"{stem}.svg"] = drawing.svg.encode()
        if png_renderer:
            files[f"{stem}.png"] = png_renderer.render(drawing.plantuml, "png")
    return files


def _dump_findings(found: Sequence[Finding]) -> str:
    records = [asdict(finding) for finding in found]
    return json.dumps(records, ensure_ascii=False, indent=2) + "\n"


def _warn_of_returned(corrected: Corrected) -> None:
    if keys := [returned.requirement for returned in corrected.returned]:
        more = f" and {len(keys) - STALE_SHOWN} more" if len(keys) > STALE_SHOWN else ""
        named = ", ".join(keys[:STALE_SHOWN]) + more
        what = "new, changed or read differently under your corrections"
        log.warning("warning: %s, so review again: %s", what, named)


def _warn_of_stale(corrected: Corrected, path: Path) -> None:
    if not corrected.stale:
        return
    log.warning("warning: these corrections no longer apply, and are kept in %s", path)
    for entry in corrected.stale[:STALE_SHOWN]:
        log.warning("  %d. %s: %s", entry.number, entry.correction, entry.reason)
    if len(corrected.stale) > STALE_SHOWN:
        log.warning("  The report lists %d more.", len(corrected.stale) - STALE_SHOWN)
