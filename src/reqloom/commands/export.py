"""`reqloom export`: a model in a format that other tools read."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from pydantic import TypeAdapter, ValidationError

from reqloom import findings
from reqloom.corrections import Corrections
from reqloom.errors import InputError
from reqloom.export import accepted, wording
from reqloom.export.archive import zipped
from reqloom.export.examples import examples
from reqloom.export.gaphor import DRAWN, gaphor
from reqloom.export.graph import graphs
from reqloom.export.papyrus import papyrus
from reqloom.export.reqif import Sources, reqif
from reqloom.export.sysml2 import sysml2
from reqloom.export.word import word
from reqloom.export.xlsx import xlsx
from reqloom.export.xmi import xmi
from reqloom.files import read_text, write_atomically
from reqloom.model import Finding, Specification, SystemModel
from reqloom.plantuml.renderer import Renderer
from reqloom.progress import log
from reqloom.readers.files import content_of, documents
from reqloom.settings import Settings, load_settings
from reqloom.store import output
from reqloom.store.destination import check_destination
from reqloom.store.model_file import REGENERATE, load_model, read_model
from reqloom.store.project import project_of
from reqloom.views.drawing import draw_all

Format = Literal["gaphor", "sysml2", "xmi", "papyrus", "reqif", "docx", "xlsx", "graph", "examples"]


@dataclass(frozen=True)
class _Request:
    model: SystemModel
    findings: tuple[Finding, ...]
    marking: str
    folder: Path
    run: output.Run | None
    file: Path | None
    project: str
    settings: Settings | None


def export_model(
    folder: Path,
    to: Format,
    file: Path | None = None,
    *,
    accepted_only: bool = False,
    marking: str | None = None,
    project: str | None = None,
    settings: Settings | None = None,
) -> bytes:
    """The model in an output folder, in the format `to`. With `file`, it is also written there.

    `marking` is by default the one that the folder was made with. `project` is a unique name from
    which ReqIF's identifiers are made, in place of the one that the folder keeps.
    """
    folder, file = output.folder_of(folder), Path(file) if file else None
    model, run = load_model(folder), output.last_run(folder)
    if file:
        check_destination(file, [folder])
    if run and run.corrections.is_file():
        # They may have been edited since the folder was written.
        extracted = read_model(folder / output.EXTRACTED_FILE)
        corrections = Corrections.load(run.corrections, folder / output.SEEN_FILE)
        corrected = corrections.review(extracted, findings.find)
        model, found = corrected.model, tuple(corrected.findings)
    else:
        found = _stored_findings(folder, model) if to in ("xlsx", "docx") else ()
    model = model.without_suggestions()
    if accepted_only and to != "examples":
        model = accepted.accepted_only(model)
    marking = (run.marking if run else "") if marking is None else marking
    content = _content(
        _Request(model, found, marking, folder, run, file, project or "", settings), to
    )
    if file:
        write_atomically(file, content)
    return content


def _content(request: _Request, to: Format) -> bytes:
    model, marking = request.model, request.marking
    match to:
        case "gaphor":
            with Renderer(request.settings or load_settings()) as renderer:
                return gaphor(model, draw_all(model, renderer, marking, types=DRAWN), marking)
        case "sysml2":
            return sysml2(model, marking).encode()
        case "xmi":
            return xmi(model, marking)
        case "papyrus":
            return papyrus(model, marking)
        case "reqif":
            return _reqif(request)
        case "docx":
            with Renderer(request.settings or load_settings()) as renderer:
                drawings = draw_all(model, renderer, marking, _drawable(request))
                return word(model, request.findings, drawings, renderer, marking)
        case "xlsx":
            return xlsx(model, request.findings, marking)
        case "graph":
            marks = {"marking": marking} if marking else {}
            marked = {type: marks | graph for type, graph in graphs(model).items()}
            return (json.dumps(marked, ensure_ascii=False, indent=1) + "\n").encode()
        case "examples":
            return examples(model).encode()
    hint = f"Choose one of {', '.join(get_args(Format))}."
    raise InputError(f"there is no export format {to!r}", hint=hint)


def _drawable(request: _Request) -> list[Finding]:
    """With only what was accepted, the states of a finding's run may be gone."""
    held = {record.id for record in wording.items(request.model)}
    return [
        finding
        for finding in request.findings
        if (run := finding.witness) and held >= {*run.start, *(e.transition for e in run.events)}
    ]


def _reqif(request: _Request) -> bytes:
    specification, file = request.model.specification, request.file
    sources = _reqif_sources(specification, request.run)
    project = project_of(request.folder, request.run, specification, request.project)
    project = project if request.project else sources.project or project
    content = reqif(request.model, project, sources.roots, request.marking)
    if file and file.suffix.lower() == ".reqifz":
        return zipped({"model.reqif": content, **sources.attachments})
    if sources.attachments:
        log.warning("warning: to keep the source's pictures and attachments, export to FILE.reqifz")
    return content


def _reqif_sources(specification: Specification, run: output.Run | None) -> Sources:
    wanted = {r.place.file for r in specification.requirements if r.place.identifier}
    present = [path for path in run.sources if path.exists()] if run and wanted else []
    sources = Sources()
    for document in documents(present)[0] if present else ():
        if document.name in wanted:
            wanted.remove(document.name)
            sources.add(content_of(document.path), document.name)
    for name in sorted(wanted):
        log.warning(
            "warning: %s is no longer where it was read. Its requirements keep their identifiers, "
            "but only with that file can the export update its module.",
            name,
        )
    return sources


def _stored_findings(folder: Path, model: SystemModel) -> tuple[Finding, ...]:
    path = folder / output.FINDINGS_FILE
    if not path.is_file():
        return tuple(findings.find(model.without_suggestions()))
    try:
        return TypeAdapter(tuple[Finding, ...]).validate_json(read_text(path))
    except ValidationError as error:
        raise InputError(f"{path} is damaged", hint=REGENERATE) from error
