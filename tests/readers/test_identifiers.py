"""IDs in running text, on sentences without a modal verb, and in tables of data."""

import io

import docx
import pytest

from reqloom.model import Role
from tests.readers.making import pairs, read, saved, workbook

OPENS, SHUTS, RESTS = "The gate opens at dawn.", "It shuts after 10 s.", "The motor then rests."
THREE = [("G-1", OPENS), ("G-2", SHUTS), ("G-3", RESTS)]
STOP = "The pump shall stop."


@pytest.fixture(params=["md", "txt", "docx"])
def prose(request, tmp_path):
    def read_paragraphs(*paragraphs):
        if request.param != "docx":
            return read(tmp_path, f"spec.{request.param}", "\n\n".join(paragraphs))
        document, buffer = docx.Document(), io.BytesIO()
        for paragraph in paragraphs:
            document.add_paragraph(paragraph)
        document.save(buffer)
        return read(tmp_path, "spec.docx", buffer.getvalue())

    return read_paragraphs


@pytest.fixture(params=["md", "csv", "xlsx"])
def table(request, tmp_path):
    def read_rows(*lines):
        rows = [line.split("|") for line in lines]
        content = {
            "md": "\n".join(f"|{x}|" for x in (lines[0], "|".join("-" * len(rows[0])), *lines[1:])),
            "csv": "\n".join(map(",".join, rows)),
            "xlsx": saved(workbook(Sheet1=rows)),
        }
        return read(tmp_path, f"spec.{request.param}", content[request.param])

    return read_rows


@pytest.mark.parametrize(
    "layout", ["[{0}] {1}.", "({0}) {1}.", "{1}. [{0}]", "{1}. ({0})", "{1} [{0}].", "{1} ({0})."]
)
@pytest.mark.parametrize("opening", ["", "The yard is small. "])
def test_each_id_in_a_paragraph_is_a_requirement(prose, layout, opening):
    found = prose(opening + " ".join(layout.format(code, text[:-1]) for code, text in THREE))
    assert pairs(found) == THREE
    assert [p.text for p in found.passages if p.id is None] == [opening.strip()] * bool(opening)


@pytest.mark.parametrize("layout", ["{}: {}", "{} {}", "{}. {}"])
def test_ids_without_brackets_may_share_a_paragraph(prose, layout):
    assert pairs(prose(" ".join(layout.format(*pair) for pair in THREE))) == THREE


def test_a_trailing_id_needs_no_modal_verb(prose):
    assert pairs(prose(*(f"{text} [{code}]" for code, text in THREE))) == THREE


def test_a_trailing_id_may_be_wrapped_onto_the_next_line(tmp_path):
    text = f"{OPENS} [G-1] {SHUTS}\n[G-2] {RESTS} [G-3]"
    assert pairs(read(tmp_path, "spec.txt", text)) == THREE


@pytest.mark.parametrize(
    "mention",
    ["For the hours, see [G-1].", "[G-1] applies here too.", "See [G-7].", "It is slow (G-1)."],
)
def test_a_cross_reference_is_no_requirement(prose, mention):
    found = prose(f"[G-1] {OPENS} [G-2] {SHUTS} {mention} [G-3] {RESTS}")
    assert pairs(found) == [THREE[0], ("G-2", f"{SHUTS} {mention}"), THREE[2]]


def test_a_parent_after_a_requirement_is_not_its_id(prose):
    found = prose(f"R-1 {STOP} [SYS-1]", f"R-2 {STOP} [SYS-2]")
    assert [code for code, _ in pairs(found)] == ["R-1", "R-2"]


@pytest.mark.parametrize("after", [".", ":", ")", ""])
def test_a_text_may_begin_with_a_number(tmp_path, after):
    text = f"- S3. {OPENS}\n- S4{after} 3 failed attempts: back to Idle.\n- S5. {RESTS}"
    assert pairs(read(tmp_path, "spec.md", text))[1] == ("S4", "3 failed attempts: back to Idle.")


def test_sentences_numbered_like_requirements_are_requirements(prose):
    found = prose(f"3.1.1 {STOP}", f"3.2.1 {OPENS}", f"3.2.2 {SHUTS}")
    assert pairs(found) == [("3.1.1", STOP), ("3.2.1", OPENS), ("3.2.2", SHUTS)]


def test_numbered_sentences_count_where_nothing_obliges(prose):
    assert pairs(prose(f"2.1 {OPENS}", f"2.2 {SHUTS}")) == [("2.1", OPENS), ("2.2", SHUTS)]


def test_numbered_sentences_of_an_introduction_are_context(tmp_path):
    text = f"## 1 Introduction\n1.1 The yard was built in 1990.\n## 2 Pump\n2.1 {STOP}"
    assert pairs(read(tmp_path, "spec.md", text)) == [("2.1", STOP)]


def test_a_row_of_data_with_an_id_is_a_requirement(table):
    found = table("ID|From|Event|To", "T-1|Off|key pressed|On", "T-2|On|key released|Off")
    assert pairs(found) == [
        ("T-1", "From: Off; Event: key pressed; To: On"),
        ("T-2", "From: On; Event: key released; To: Off"),
    ]
    assert dict(found.by_key["T-1"].attributes) == {
        "From": "Off",
        "Event": "key pressed",
        "To": "On",
    }


@pytest.mark.parametrize("header", ["Step", "No."])
@pytest.mark.parametrize("second", [SHUTS, STOP])
def test_a_sentence_is_the_text_of_its_row_and_keeps_its_step(table, header, second):
    found = table(f"ID|{header}|Action", f"P-7|1|{OPENS}", f"P-8|2|{second}").requirements
    assert [(r.key, r.step, r.text) for r in found] == [("P-7", "1", OPENS), ("P-8", "2", second)]


def test_ids_in_a_table_of_data_do_not_demote_prose_without_ids(tmp_path):
    text = f"{STOP}\n\n|ID|Part|Qty|\n|-|-|-|\n|B-1|Seal|2|\n|B-2|Shaft|1|"
    assert [code for code, _ in pairs(read(tmp_path, "spec.md", text))] == [None, "B-1", "B-2"]


@pytest.mark.parametrize(
    "rows",
    [
        "## References\n|ID|Author|Year|\n|-|-|-|\n|RD-1|Pump society|1999|",
        "## Annex\n|ID|Risk|Severity|\n|-|-|-|\n|K-1|Late seals|High|",
        "## Allocation\n|ID|Unit|Team|\n|-|-|-|\n|R-1|Drive|North|",
        "## Wiring\n|Pin|Colour|Use|\n|-|-|-|\n|J1|Red|Supply|",
    ],
)
def test_other_tables_with_codes_stay_context(tmp_path, rows):
    found = read(tmp_path, "spec.md", f"## Pump\nR-1: {STOP}\n\n{rows}")
    assert [p.role for p in found.passages] == [Role.REQUIREMENT, Role.TABLE_ROW]


def test_an_item_of_a_numbered_list_keeps_its_id_and_its_step(prose):
    found = prose(f"1. G-21 {OPENS}", f"2. G-22 {SHUTS}").requirements
    assert [(r.id, r.step, r.text) for r in found] == [("G-21", "1", OPENS), ("G-22", "2", SHUTS)]
