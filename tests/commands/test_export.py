import json
import re
from dataclasses import replace

import docx
import pytest

from reqloom.commands.export import export_model
from reqloom.commands.publish import publish
from reqloom.errors import InputError
from reqloom.export.word import word
from reqloom.model import Status
from reqloom.store.destination import check_destination
from reqloom.store.model_file import dump_model
from tests.views.models import winch

FORMATS = ("graph", "sysml2", "xmi", "reqif", "gaphor", "xlsx")


@pytest.fixture(scope="module")
def folder(tmp_path_factory, renderer):
    root = tmp_path_factory.mktemp("export")
    publish(winch(), root / "out", root / "winch.corrections.yaml", renderer, marking="Secret")
    return root / "out"


def test_the_command_writes_what_the_function_returns(reqloom, folder, tmp_path):
    done = reqloom("export", folder, "--to", "xlsx", "-o", tmp_path / "trace.xlsx")
    assert (done.returncode, done.stdout) == (0, "")
    assert (tmp_path / "trace.xlsx").read_bytes() == export_model(folder, "xlsx")


@pytest.mark.parametrize("format", FORMATS[:-1])
def test_the_folder_s_marking_is_kept_unless_another_is_given(folder, format):
    assert b"Secret" in export_model(folder, format)
    other = export_model(folder, format, marking="Restricted")
    assert (b"Restricted" in other, b"Secret" in other) == (True, False)


def test_accepted_only_keeps_what_was_reviewed_and_what_that_needs(tmp_path):
    model = winch()
    relations = [
        replace(r, status=Status.ACCEPTED) if r.label == "stop command" else r
        for r in model.relations
    ]
    stored = dump_model(replace(model, relations=tuple(relations)))
    (tmp_path / "model.json").write_text(stored, encoding="utf-8")
    graph = json.loads(export_model(tmp_path, "graph", accepted_only=True))
    assert [edge["label"] for edge in graph["sequence"]["edges"]] == ["stop command"]
    assert graph["state"] == graph["bdd"] == {"nodes": [], "edges": []}
    for format in FORMATS:
        assert b"Drum" not in export_model(tmp_path, format, accepted_only=True)


def test_refusals_say_why_and_write_nothing(folder, tmp_path):
    with pytest.raises(InputError, match="nothing in this model has been accepted"):
        export_model(folder, "xmi", tmp_path / "model.xmi", accepted_only=True)
    with pytest.raises(InputError, match="holds no model"):
        export_model(tmp_path, "xmi", tmp_path / "model.xmi")
    with pytest.raises(InputError, match="will not replace"):
        export_model(folder, "graph", folder / "model.json")
    assert list(tmp_path.iterdir()) == []


def test_a_zipped_format_asks_for_a_file(reqloom, folder):
    done = reqloom("export", folder, "--to", "docx")
    assert (done.returncode, done.stdout, "Add -o FILE." in done.stderr) == (2, "", True)


def test_a_project_that_gaphor_has_saved_is_not_replaced(folder, tmp_path):
    file = tmp_path / "winch.gaphor"
    assert export_model(folder, "gaphor", file) == export_model(folder, "gaphor", file)
    file.write_bytes(edited := re.sub(rb"<!--.*?-->", b"", file.read_bytes()))
    with pytest.raises(InputError, match="will not replace"):
        export_model(folder, "gaphor", file)
    assert file.read_bytes() == edited


def test_a_description_that_somebody_has_edited_is_not_replaced(folder, tmp_path, renderer):
    (file := tmp_path / "winch.docx").write_bytes(word(winch(), (), (), renderer))
    check_destination(file)
    document = docx.Document(file)
    document.core_properties.last_modified_by = "An engineer"
    document.save(file)
    with pytest.raises(InputError, match="will not replace"):
        export_model(folder, "docx", file)
