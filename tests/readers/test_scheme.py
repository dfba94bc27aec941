"""A document's own way of setting out requirements, and the audit of the reading against it."""

import json

import pytest

from reqloom.commands.read import as_table
from reqloom.model import Role
from reqloom.readers import read_specification
from tests.readers.making import pairs, read

STOP, START = "The pump shall stop.", "The fan shall start."


@pytest.fixture
def prose(tmp_path):
    return lambda *paragraphs: read(tmp_path, "spec.md", "\n\n".join(paragraphs))


def suspects(specification):
    return [part.text for part in specification.skipped if part.suspect]


@pytest.mark.parametrize(
    "codes",
    [
        ("3.1.1a", "3.1.1b", "3.1.2"),
        ("3.1.1", "3.1.1i", "3.1.1iv"),
        ("3.1.1(a)", "3.1.1(b)", "3.1.2.a"),
        ("9A.1", "9A.2", "9A.2i"),
        ("R-1(a)", "R-1(b)", "R-2iii"),
        ("FR - 01", "FR - 02", "FR - 03"),
        ("1.1-FR-1", "1.1-FR-2", "2.1-NF-1"),
    ],
)
def test_ids_with_suffixes_and_of_unusual_shapes_are_read(prose, codes):
    assert pairs(prose(*(f"{code} {STOP}" for code in codes))) == [(code, STOP) for code in codes]


def test_an_id_may_follow_the_verb(prose):
    found = prose("It is big. The pump shall [S1] stop. It is loud. The fan shall [S2] start.")
    assert pairs(found) == [("S1", f"{STOP} It is loud."), ("S2", START)]


def test_a_mark_is_an_attribute_and_information_is_context(prose):
    found = prose(f"2.1.1 {STOP} (M)", "This saves water.", f"2.1.2 {START} (I)", "2.1.3 Deleted.")
    assert pairs(found) == [("2.1.1", f"{STOP} (M)")]
    assert found.by_key["2.1.1"].attributes == (("Mark", "M"),)
    assert found.by_key["2.1.2"].role is Role.DESCRIPTION
    assert not suspects(found)


def test_without_a_mandatory_mark_an_i_is_no_information(prose):
    assert len(prose(f"R-1 {STOP} (I)", f"R-2 {START} (T)").requirements) == 2


@pytest.mark.parametrize("opening", ["## {0} {1}", "## 3.{2} {1} ({0})", "{0} {1}"])
@pytest.mark.parametrize("field", ["{}: {}", "{}:\n\n{}"])
def test_a_record_of_labelled_fields_is_read_whole(prose, opening, field):
    fields = [("Description", STOP), ("Inputs", "The level."), ("Processing", "It is compared.")]
    record = [field.format(*pair) for pair in (*fields, ("Priority", "High"))]
    found = prose(*(p for n in (1, 2) for p in (opening.format(f"R-{n}", "Stopping", n), *record)))
    whole = f"{STOP} Inputs: The level. Processing: It is compared."
    assert pairs(found) == [("R-1", whole), ("R-2", whole)]
    assert found.by_key["R-1"].attributes == (("Title", "Stopping"), ("Priority", "High"))


def test_a_label_that_the_document_repeats_is_an_attribute(prose):
    found = prose(*(p for n in (1, 2, 3) for p in (f"R-{n} {STOP}", "Build: Second")))
    assert [r.attributes for r in found.requirements] == [(("Build", "Second"),)] * 3


def test_sections_that_each_state_one_thing_are_requirements(prose):
    sections = [f"### 3.1.{n} Valve\n\nValve {n} shall close." for n in range(1, 11)]
    found = prose("## 3.1 Valves", *sections, "### 3.1.11 Access\n\nOnly staff have a key.")
    assert [code for code, _ in pairs(found)] == [f"3.1.{n}" for n in range(1, 12)]
    assert found.requirements[0].place.headings == ("3.1 Valves",)


def test_sections_that_state_many_things_are_read_by_the_sentence(prose):
    found = prose(*(f"### 3.{n} Valve\n\n{STOP}\n\n{START}" for n in range(1, 12)))
    assert pairs(found) == [(None, STOP), (None, START)] * 11


def test_a_title_between_two_requirements_heads_the_second(prose):
    found = prose(f"R-1 {STOP}", "Cooling in summer", f"R-2 {START}")
    assert pairs(found) == [("R-1", STOP), ("R-2", START)]
    assert found.by_key["R-2"].place.headings == ("Cooling in summer",)


def test_headings_with_nothing_under_them_are_kept_in_the_outline(prose):
    found = prose("## Parts", "### Pump", "### Fan", "## Needs", f"R-1 {STOP}")
    paths = [("Parts",), ("Parts", "Pump"), ("Parts", "Fan"), ("Needs",)]
    assert [place.headings for place in found.outline] == paths


def test_a_requirement_goes_on_below_its_table(prose):
    table = "|Mode|Rate|\n|-|-|\n|Day|2 l|"
    found = prose("R-1 The pump shall use the rates of", table, "this table.", f"R-2 {START}")
    assert found.by_key["R-1"].text == "The pump shall use the rates of this table."
    assert [p.role for p in found.passages].count(Role.TABLE_ROW) == 1


@pytest.mark.parametrize("layout", ["{0} {1}", "{1} [{0}]"])
def test_an_index_of_titles_does_not_take_the_ids(prose, layout):
    stated = [("R-1", STOP), ("R-2", START)]
    found = prose("R-1 Stopping", "R-2 Starting", "## Needs", *(layout.format(*r) for r in stated))
    assert pairs(found) == stated


def test_the_cover_and_the_contents_state_no_requirement(prose):
    cover = ["PMP-SRS-001 Pump", "This copy must not be lent.", "Contents"]
    cover += [f"{n}. Needs ....... {n}" for n in (1, 2, 3)]
    stated = [f"Valve {n} shall close." for n in range(20)]
    assert pairs(prose(*cover, "1. Needs", *stated)) == [(None, text) for text in stated]


def test_an_id_hidden_in_the_text_before_it_is_found_by_its_order(prose):
    found = prose(f"3.1.1 {STOP}", f"3.1.2 {START} 3.1.3 {STOP}", f"3.1.4 {STOP} See 3.1.9 Notes.")
    assert [text for _, text in pairs(found)] == [STOP, START, STOP, f"{STOP} See 3.1.9 Notes."]


def test_a_gap_an_unread_id_and_a_stray_shall_are_listed_first(prose):
    stated = [f"R-{n} {STOP}" for n in (1, 2, 3, 5)]
    found = prose(START, *stated, "R-6 Deleted", "R-7 The lamp shall light as in R-20.")
    assert [text.partition(",")[0] for text in suspects(found)] == ["R-20", "R-4", START]
    assert as_table(found).startswith("Check: an ID like the others")
    assert "3 to check" in found.warnings[0]


def test_ids_that_count_by_tens_have_no_gaps(prose):
    assert not suspects(prose(*(f"R-{n} {STOP}" for n in (10, 20, 21, 30, 40))))


def test_real_specifications_give_their_ids_and_whole_samples(shared, monkeypatch):
    monkeypatch.syspath_prepend(shared / "tools")
    from identifiers import compare

    keys = json.loads((shared / "cases/identifiers.json").read_text(encoding="utf-8"))
    for name, key in keys.items():
        found = read_specification([shared / "data/documents" / name]).requirements
        score = compare(key, [{"id": r.id, "text": r.text} for r in found])
        assert (score.found >= 0.97, score.right >= 0.9, score.whole) == (True, True, 1), name
