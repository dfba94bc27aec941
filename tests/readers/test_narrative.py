"""Documents without IDs or modal verbs, and definitions in running text."""

import pytest

from reqloom.model import Role
from reqloom.readers import read_specification
from tests.readers.making import pairs, read

STORY = ["The wash has a gantry.", "A driver buys a programme.", "The gantry sprays foam."]
NOTES = ["Pump runs at 3 bar", "Valve opens on start", "alarm after 10 s", "Operator resets alarm"]


def texts(specification):
    return [text for _, text in pairs(specification)]


@pytest.mark.parametrize("name", ["spec.md", "spec.txt"])
@pytest.mark.parametrize("modal", [[], ["It must stop.", "It should drain."], ["It shall stop."]])
def test_a_narrative_gives_its_sentences_under_content_headings(tmp_path, name, modal):
    said = [*STORY, "It then dries the car.", *modal]
    text = (
        "# Wash\n\nAuthor: Design office\n\n## 1 Introduction\n\nThe site opened in 2004.\n\n"
        f"## 2 Washing\n\nThis section is a draft. {' '.join(said)} Is wax optional?\n\n"
        "## Open questions\n\nThe supplier is not chosen.\n"
    )
    found = read(tmp_path, name, text)
    assert texts(found) == said
    assert "every statement" in found.notes[0]


def test_a_narrative_keeps_its_steps_and_its_lists(tmp_path):
    text = f"It has:\n- a door\n- a fan\n\nIt runs so:\n1. {STORY[1]}\n2. {STORY[2]}"
    found = read(tmp_path, "spec.md", text).requirements
    assert [(r.step, r.items) for r in found] == [(None, ("a door", "a fan")), ("1", ()), ("2", ())]


@pytest.mark.parametrize("name", ["spec.md", "spec.txt"])
@pytest.mark.parametrize("layout", ["- {}\n", "{}\n", "{}\n\n"])
def test_terse_notes_are_requirements(tmp_path, name, layout):
    notes = NOTES if layout != "{}\n\n" else [note.capitalize() for note in NOTES]
    assert texts(read(tmp_path, name, "".join(map(layout.format, notes)))) == notes


def test_description_stays_context_where_shall_marks_requirements(tmp_path):
    stated = [f"Valve {number} shall close." for number in range(5)]
    assert texts(read(tmp_path, "spec.md", " ".join(STORY * 8 + stated))) == stated


def test_a_narrative_beside_a_file_with_ids_is_context(tmp_path):
    (tmp_path / "about.md").write_text(" ".join(STORY), encoding="utf-8")
    (tmp_path / "spec.md").write_text("R-1: The pump shall stop.", encoding="utf-8")
    assert texts(read_specification([tmp_path])) == ["The pump shall stop."]


@pytest.mark.parametrize("name", ["spec.md", "spec.txt"])
@pytest.mark.parametrize(
    "terms",
    [
        "Abbreviations: TC = Turbine Controller; PD = Pitch Drive.",
        "It is tall. Acronyms used: TC=Turbine Controller, PD=Pitch Drive. It is white.",
        "Definitions: TC means Turbine Controller. PD = Pitch Drive.",
        "Abbreviations: TC (Turbine Controller), PD (Pitch Drive)",
        "Terms: TC – Turbine Controller; PD – Pitch Drive",
        "Abbreviations:\n- TC = Turbine Controller\n- PD: Pitch Drive",
        "## Glossary\n\nTC = Turbine Controller; PD = Pitch Drive.",
    ],
)
def test_abbreviations_in_running_text_are_definitions(tmp_path, name, terms):
    found = read(tmp_path, name, f"## Rotor\n\nR-1: The TC shall brake.\n\n{terms}")
    defined = [p.text for p in found.passages if p.role is Role.DEFINITION]
    assert defined == ["TC: Turbine Controller", "PD: Pitch Drive"]
    assert pairs(found) == [("R-1", "The TC shall brake.")]
