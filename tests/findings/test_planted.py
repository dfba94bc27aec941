import json
from pathlib import Path

import pytest

from reqloom.findings import find
from reqloom.pipeline import build_model
from reqloom.readers import read_specification
from reqloom.settings import Settings

SPECS = sorted((Path(__file__).parents[1] / "cases" / "specs").glob("*.md"))


@pytest.mark.parametrize("path", SPECS, ids=lambda path: path.stem)
def test_the_planted_defects_are_found_and_nothing_else_is_blamed_on_the_document(path, tmp_path):
    planted = json.loads(path.with_suffix(".gold.json").read_text("utf-8"))["planted"]
    model = build_model(read_specification([path]), Settings(text_cache=tmp_path))
    findings = find(model.without_suggestions())
    wanted = {(defect["kind"], *defect["requirements"]) for defect in planted}
    assert wanted <= {(f.kind, *f.requirements) for f in findings}
    assert wanted >= {(f.kind, *f.requirements) for f in findings if f.stands}
