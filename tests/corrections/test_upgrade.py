"""released/ holds what the review of version 0.1.0 wrote, about names that its reader gave."""

import shutil
from pathlib import Path

import reqloom
from tests.corrections.engineer import Engineer

HERE = Path(__file__).parent
CORRECTIONS = 27
RENAMED = {
    "Pumping Mechanism": ("block", "IP-04"),
    "Keep Open": ("state", "IP-16"),
    "Prime the set": ("activity", "IP-24"),
    "Set up infusion": ("usecase", "IP-07"),
}


def test_a_released_correction_applies_to_its_words_or_is_offered_at_its_requirement(tmp_path):
    engineer = Engineer(tmp_path)
    engineer.document = Path(shutil.copy(HERE.parent / "cases/specs/infusion_pump.md", tmp_path))
    shutil.copy(HERE / "released" / "infusion_pump.corrections.yaml", tmp_path)

    engineer.model()

    elements = reqloom.load_model(engineer.out).elements
    for name, (kind, requirement) in RENAMED.items():
        (element,) = (e for e in elements if e.name == name and e.kind != "port")
        assert element.kind == kind and requirement in element.requirements
    with engineer.review() as review:
        content = review.content()
        lapsed = {entry["number"] for entry in content["stale"]}
        assert lapsed and len(lapsed) <= CORRECTIONS / 3
        assert offered(content).keys() == lapsed
        report = (engineer.out / "index.html").read_text(encoding="utf-8")
        assert all(entry["reason"].split("“")[0] in report for entry in content["stale"])

        first = min(lapsed)
        review.correct(accept={"requirement": offered(content)[first]})
        assert first not in offered(review.content())


def offered(content):
    """The corrections that do not apply, each with the requirement that shows it."""
    return {
        doubt["number"]: returned["requirement"]
        for returned in content["returned"]
        for doubt in returned["doubts"]
        if not doubt["applies"]
    }
