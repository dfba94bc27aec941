from pathlib import Path

import pytest

from tests.store.projects import KETTLE, LONGER, RENAME, graph, model


@pytest.mark.parametrize(("text", "old_one_stays"), [(KETTLE, False), (LONGER, True)])
def test_the_folder_s_corrections_follow_a_document_under_a_new_name(
    project, caplog, text, old_one_stays
):
    Path("spec_v2.md").write_text(text, "utf-8")
    if not old_one_stays:
        Path("spec.md").unlink()
    for _ in range(2):
        model("spec_v2.md", "out")
        assert "Spool" in graph("out")
    assert "not used" not in caplog.text


def test_with_a_new_folder_unused_corrections_are_pointed_out(project, caplog):
    model(Path("spec.md").rename("spec_v2.md"), "new")
    assert "Spool" not in graph("new")
    assert "spec.corrections.yaml are not used" in caplog.text


def test_corrections_that_were_renamed_with_the_document_are_found(project, caplog):
    Path("spec.corrections.yaml").rename("spec_v2.corrections.yaml")
    model(Path("spec.md").rename("spec_v2.md"), "out")
    assert "Spool" in graph("out")
    assert "not used" not in caplog.text


def test_a_folder_remembers_a_file_that_was_named(project, caplog):
    Path("team.yaml").write_text(RENAME.replace("Spool", "Reel"), "utf-8")
    model("spec.md", "out", corrections="team.yaml")
    model("spec.md", "out")
    assert "Reel" in graph("out")
    assert "spec.corrections.yaml are not used" in caplog.text


def test_another_document_does_not_inherit_the_corrections(project, caplog):
    Path("kettle.md").write_text(KETTLE, "utf-8")
    model("kettle.md", "out")
    assert "Drum" in graph("out") and "Spool" not in graph("out")
    assert "spec.corrections.yaml are not used" in caplog.text
