"""What version 0.1.0 wrote goes on working in the review, in exports and in comparisons."""

import json
import zipfile
from pathlib import Path

import reqloom
from reqloom import findings
from reqloom.corrections import Corrections
from reqloom.model.metamodel import faults
from reqloom.web.project import Project

HERE = Path(__file__).parent


def test_a_released_corrections_file_opens_whole_and_applies():
    """The model beside it has had these corrections already, so they must change nothing."""
    corrections = Corrections.load(HERE / "released" / "infusion_pump.corrections.yaml")
    model = reqloom.load_model(HERE / "released")
    result = corrections.review(model, findings.find)
    assert len(corrections.entries) == 11
    assert {stale.number: stale.reason.split(" “")[0] for stale in result.stale} == {
        4: "The model has no message",
        11: "Nothing can be a part of itself.",
    }
    assert (result.model.elements, result.model.relations) == (model.elements, model.relations)
    assert not faults(result.model.by_id, result.model.relations)


def test_a_released_project_keeps_its_ids_in_review_export_and_diff(tmp_path, renderer):
    for copy in ("old", "new"):
        zipfile.ZipFile(HERE / "project-0.1.0.zip").extractall(tmp_path / copy)
    old, new = tmp_path / "old" / "out", tmp_path / "new" / "out"
    stored = json.loads((old / "model.json").read_text("utf-8"))
    ids = [record["id"] for record in stored["elements"] + stored["relations"]]
    drum = next(element["id"] for element in stored["elements"] if element["name"] == "Spool")

    project = Project(new, renderer)
    content = json.loads(project.content())
    assert [record["id"] for record in content["elements"] + content["relations"]] == ids
    assert content["stale"] == []
    assert drum in reqloom.export_model(old, "graph").decode()

    project.correct([{"rename": {"id": drum}, "to": "Reel"}])
    project.keeper.flush()
    assert reqloom.load_model(new).by_id[drum].name == "Reel"
    comparison = reqloom.diff(old, new)
    assert not comparison.requirements and "Reel" in str(comparison.elements)


def test_a_released_contradiction_is_still_found_and_its_old_dismissal_still_applies(tmp_path):
    file = tmp_path / "corrections.yaml"
    file.write_text(
        "format: 1\ncorrections:\n- dismiss: contradiction\n  reason: Agreed\n  message: >-\n"
        '    IP-29 says "silence any alarm for 120 s", but IP-31 says "not silence the\n'
        '    air-in-line alarm". Change one, or state when each applies.\n',
        "utf-8",
    )
    result = Corrections.load(file).review(reqloom.load_model(HERE / "released"), findings.find)
    dismissed = [(f.kind, f.requirements) for f in result.findings if f.dismissed]
    assert dismissed == [("contradiction", ("IP-29", "IP-31"))]
