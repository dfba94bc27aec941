"""`reqloom export`: a model in a format that other tools read."""

import json
from pathlib import Path
from typing import Literal

from pydantic import TypeAdapter, ValidationError

from reqloom import findings
from reqloom.corrections import Corrections
from reqloom.errors import InputError
from reqloom.export import accepted
from reqloom.export.examples import examples
from reqloom.export.graph import graphs
from reqloom.export.reqif import reqif
from reqloom.export.sysml2 import sysml2
from reqloom.export.xlsx import xlsx
from reqloom.export.xmi import xmi
from reqloom.files import read_text, write_atomically
from reqloom.model import Finding, SystemModel
from reqloom.store import output
from reqloom.store.destination import check_destination
from reqloom.store.model_file import REGENERATE, load_model, read_model

Format = Literal["graph", "sysml2", "xmi", "reqif", "xlsx", "examples"]


def export_model(
    folder: Path,
    to: Format,
    file: Path | None = None,
    *,
    accepted_only: bool = False,
    marking: str | None = None,
) -> bytes:
    """The model in an output folder, in the format `to`. With `file`, it is also written there.

    `marking` is by default the one that the folder was made with.
    """
    folder = output.folder_of(folder)
    model, run = load_model(folder), output.last_run(folder)
    if file:
        check_destination(Path(file), [folder])
    if run and run.corrections.is_file():
        # They may have been edited since the folder was written.
        extracted = read_model(folder / output.EXTRACTED_FILE)
        corrections = Corrections.load(run.corrections, folder / output.SEEN_FILE)
        corrected = corrections.review(extracted, findings.find)
        model, found = corrected.model, tuple(corrected.findings)
    else:
        found = _stored_findings(folder, model) if to == "xlsx" else ()
    model = model.without_suggestions()
    if accepted_only and to != "examples":
        model = accepted.accepted_only(model)
    content = _content(
        model, found, to, (run.marking if run else "") if marking is None else marking
    )
    if file:
        write_atomically(Path(file), content)
    return content


def _content(model: SystemModel, found: tuple[Finding, ...], to: Format, marking: str) -> bytes:
    match to:
        case "graph":
            marks = {"marking": marking} if marking else {}
            marked = {type: marks | graph for type, graph in graphs(model).items()}
            return (json.dumps(marked, ensure_ascii=False, indent=1) + "\n").encode()
        case "sysml2":
            return sysml2(model, marking).encode()
        case "xmi":
            return xmi(model, marking)
        case "reqif":
            return reqif(model, marking)
        case "xlsx":
            return xlsx(model, found, marking)
        case "examples":
            return examples(model).encode()
    hint = "Choose graph, sysml2, xmi, reqif, xlsx or examples."
    raise InputError(f"there is no export format {to!r}", hint=hint)


def _stored_findings(folder: Path, model: SystemModel) -> tuple[Finding, ...]:
    path = folder / output.FINDINGS_FILE
    if not path.is_file():
        return tuple(findings.find(model.without_suggestions()))
    try:
        return TypeAdapter(tuple[Finding, ...]).validate_json(read_text(path))
    except ValidationError as error:
        raise InputError(f"{path} is damaged", hint=REGENERATE) from error
