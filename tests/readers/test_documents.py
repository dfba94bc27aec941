"""Whole documents with known answers: our own cases, and public ones where they are present."""

import json
import re
from pathlib import Path

import pytest

from reqloom.errors import InputError
from reqloom.model import Link
from reqloom.readers import ReadOptions, read_specification
from tests.readers.making import pairs, read

CASES = Path(__file__).parent / "documents"
EXPECTED = json.loads((CASES / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", [name for name in EXPECTED if "refuse" not in EXPECTED[name]])
def test_each_case_gives_exactly_its_answer(name):
    found = read_specification([CASES / name]).requirements
    assert [(r.id, r.text, list(r.items)) for r in found] == [
        (r["id"], r["text"], r.get("items", [])) for r in EXPECTED[name]
    ]


def test_a_scan_is_refused_with_what_to_do():
    with pytest.raises(InputError, match="OCR"):
        read_specification([CASES / "winch_scan.pdf"])


@pytest.mark.parametrize("suffix", ["csv", "docx", "xlsx", "pdf", "reqif", "reqifz"])
def test_public_documents_give_their_samples_and_counts(shared, suffix):
    folder = shared / "data/documents"
    answers = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    for path in (folder / name for name in answers if name.endswith(f".{suffix}")):
        found, answer = pairs(read_specification([path])), answers[path.name]
        for sample in answer["samples"]:
            # Two samples are raw cells with their list markers. Everywhere else, as in our own
            # cases, a list's items are given without markers, so that all formats read alike.
            text = " ".join(re.sub(r"\n(?:-|[a-z]\)) ", " ", sample["text"]).split())
            assert (sample["id"], text) in found
        if answer["count"]:
            assert len(found) == pytest.approx(answer["count"], rel=0.05), path.name


def test_ids_that_a_tool_gave_to_headings_are_no_gaps(shared):
    read = read_specification([shared / "data/documents/pror_traceability_template.reqif"])
    assert not [skipped for skipped in read.skipped if skipped.suspect]


def test_reqif_keeps_hierarchy_attributes_and_links(tmp_path):
    relation = (
        '<SPEC-RELATIONS><SPEC-RELATION IDENTIFIER="l">'
        "<SOURCE><SPEC-OBJECT-REF>_o3</SPEC-OBJECT-REF></SOURCE>"
        "<TARGET><SPEC-OBJECT-REF>_o2</SPEC-OBJECT-REF></TARGET>"
        "<TYPE><SPEC-RELATION-TYPE-REF>refines</SPEC-RELATION-TYPE-REF></TYPE>"
        "</SPEC-RELATION></SPEC-RELATIONS><SPECIFICATIONS>"
    )
    text = (CASES / "tailgate.reqif").read_text(encoding="utf-8")
    found = read(tmp_path, "a.reqif", text.replace("<SPECIFICATIONS>", relation)).by_key["TG-102"]
    assert found.place.headings == ("Opening",)
    assert found.attributes == (("Rationale", "Luggage could fall on the road."),)
    assert found.links == (Link("refines", "TG-101"),)


def test_a_reqif_attribute_can_be_chosen_as_the_text():
    found = read_specification([CASES / "tailgate.reqif"], ReadOptions(text_column="Rationale"))
    assert pairs(found) == [("TG-102", "Luggage could fall on the road.")]
