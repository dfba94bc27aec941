import os
import stat
import sys
from pathlib import Path

import openpyxl
import pytest

import reqloom as api
from tests.store.projects import FAST, WINCH, contents, model

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs links and POSIX files")
WRITERS = {
    "export": lambda path: api.export_model("out", "xlsx", path),
    "diff": lambda path: api.diff("out", "out/model.json", page=path),
    "bundle": lambda path: api.bundle(path, FAST),
    "predict": lambda path: api.predict("pairs.jsonl", path, settings=FAST),
    "glossary": lambda path: api.glossary(["terms.puml"], path),
}


@pytest.mark.parametrize("command", WRITERS)
@pytest.mark.parametrize(
    "name",
    [
        "spec.md",
        "spec.corrections.yaml",
        "unborn.corrections.yaml",
        "terms.puml",
        "out/index.html",
        "out/INDEX.html",
        "out/diagrams/../findings.json",
        "out/diagrams/bdd.svg",
        "out/.reqloom/run.json",
    ],
)
def test_no_command_writes_over_a_file_of_the_project(project, command, name):
    Path("pairs.jsonl").write_text("", "utf-8")
    before = contents(project)
    with pytest.raises(api.InputError, match="will not replace"):
        WRITERS[command](Path(name))
    assert contents(project) == before


@posix
@pytest.mark.parametrize("link", [os.symlink, os.link])
@pytest.mark.parametrize("target", ["spec.md", "spec.corrections.yaml", "out/model.json"])
def test_a_link_is_no_way_round(project, link, target):
    link(target, "alias.json")
    with pytest.raises(api.InputError, match="will not replace"):
        api.export_model("out", "graph", "alias.json")


def test_the_document_of_another_project_is_not_replaced(project):
    book = openpyxl.Workbook()
    book.active.append(["P-1", "The pump shall run."])
    book.save("pump.xlsx")
    Path("pump.txt").write_text(WINCH, "utf-8")
    for name in ("pump.xlsx", "pump.txt"):
        with pytest.raises(api.InputError, match="Reqloom did not write"):
            api.export_model("out", "xlsx", name)


@pytest.mark.parametrize("to", ["graph", "sysml2", "xmi", "reqif", "xlsx"])
def test_an_export_can_be_repeated_under_any_name(project, to):
    Path("empty.txt").touch()
    for name in (f"export.{to}", "empty.txt", f"out/export.{to}"):
        api.export_model("out", to, name)
        second = api.export_model("out", to, name, marking="OPEN")
        assert Path(name).read_bytes() == second


def test_a_comparison_can_be_repeated_and_keeps_the_marking(project):
    for old in ("out", "out/model.json"):
        api.diff(old, old, page="changes.html")
        assert "RESTRICTED" in Path("changes.html").read_text("utf-8")


@posix
def test_an_export_goes_through_a_link_and_stays_private(project):
    Path("private.json").touch(0o600)
    Path("link.json").symlink_to("private.json")
    content = api.export_model("out", "graph", "link.json")
    assert Path("private.json").read_bytes() == content
    assert stat.S_IMODE(Path("private.json").stat().st_mode) == 0o600


@pytest.mark.parametrize(
    "command",
    [
        "draw bdd spec.md -o terms.puml --engine fast",
        "draw bdd spec.md -o out/diagrams/bdd.puml --engine fast",
        "draw bdd spec.md --attempts spec.md",
        "draw bdd spec.md -o new.puml --attempts new.puml",
        "lab problem vote out/findings.json -o out/findings.json",
        "lab problem prepare spec.md -o spec.md",
        "lab problem to-label-studio spec.md -o spec.md",
        "lab corpus -o out",
    ],
)
def test_drawing_and_the_lab_refuse_too(project, reqloom, command):
    before = contents(project)
    result = reqloom(*command.split())
    assert (result.returncode, result.stderr[:16]) == (2, "error: will not ")
    assert contents(project) == before


@pytest.mark.parametrize(
    "options", [{"glossary": "out/diagrams/bdd.puml"}, {"corrections": "out/findings.json"}]
)
def test_a_run_does_not_write_over_what_it_reads(project, options):
    with pytest.raises(api.InputError, match="will not replace"):
        model("spec.md", "out", **options)
