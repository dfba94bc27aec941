import json
import logging
import shutil

import pytest

from reqloom.commands.publish import publish, republish
from reqloom.errors import InputError, ToolError
from reqloom.plantuml.renderer import Renderer
from reqloom.settings import load_settings
from reqloom.store.model_file import load_model
from reqloom.store.output import load_run
from tests.corrections.winch import one, winch


@pytest.fixture
def project(tmp_path, renderer):
    """The output folder and the corrections file, after a first run."""
    out, corrections = tmp_path / "project" / "out", tmp_path / "project" / "c.yaml"
    publish(winch(), out, corrections, renderer)
    return out, corrections


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def test_the_same_model_gives_the_same_bytes(project, renderer):
    out, corrections = project
    publish(winch(), out.with_name("again"), corrections, renderer)
    assert contents(out) == contents(out.with_name("again"))
    assert not corrections.exists()


def test_new_corrections_reach_every_file_and_only_our_stale_diagrams_go(project, renderer):
    out, corrections = project
    (out / "diagrams" / "state-mine.puml").write_text("mine")
    corrections.write_text(
        "corrections:\n- delete: Starting\n- {rename: Drum, to: Spool}\n"
        "- {dismiss: unmodelled_requirement, at: W-10, reason: Cosmetic}"
    )
    assert list(out.glob("diagrams/sequence*"))

    republish(out, renderer)

    assert not list(out.glob("diagrams/sequence*"))
    assert (out / "diagrams" / "state-mine.puml").read_text() == "mine"
    assert one(load_model(out), "Spool")
    for name in ("index.html", "diagrams/bdd.puml", "diagrams/bdd.svg"):
        assert "Spool" in (out / name).read_text(encoding="utf-8")
    found = json.loads((out / "findings.json").read_text(encoding="utf-8"))
    assert [f["requirements"] for f in found if f["dismissed"]] == [["W-10"]]


def test_a_stale_correction_is_reported_and_kept(project, renderer, caplog):
    out, corrections = project
    corrections.write_text(text := "corrections:\n- {rename: Hook, to: Crook}\n")
    with caplog.at_level(logging.WARNING, "reqloom"):
        publish(winch(), out, corrections, renderer)
    assert "Rename “Hook”" in caplog.text
    assert "Rename “Hook”" in (out / "index.html").read_text(encoding="utf-8")
    assert corrections.read_text() == text


def test_a_failed_run_leaves_earlier_output_whole(project):
    out, corrections = project
    before = contents(out)
    (jar := out.with_name("broken.jar")).write_text("not a jar")
    with Renderer(load_settings(plantuml=jar)) as broken, pytest.raises((ToolError, InputError)):
        publish(winch(motor="Engine"), out, corrections, broken)
    assert contents(out) == before


def test_a_page_that_is_not_ours_is_not_replaced(tmp_path, renderer):
    (tmp_path / "index.html").write_text("<p>My site")
    with pytest.raises(InputError, match="will not replace"):
        publish(winch(), tmp_path, tmp_path / "c.yaml", renderer)
    assert (tmp_path / "index.html").read_text() == "<p>My site"


def test_corrections_follow_a_copied_project_but_not_a_moved_output(project, tmp_path):
    out, corrections = project
    corrections.write_text("")
    copy = shutil.copytree(out.parent, tmp_path / "copy")
    assert load_run(copy / "out").corrections == copy / "c.yaml"
    assert load_run(out.rename(tmp_path / "moved")).corrections == corrections
