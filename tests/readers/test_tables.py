import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from reqloom.errors import InputError
from tests.readers.making import pairs, read, saved, workbook

STOP, START = "The pump shall stop, then beep.", "The fan shall start at 40 °C."
BOTH = [("A-1", STOP), ("A-2", START)]


def as_csv(rows, **dialect):
    buffer = io.StringIO()
    csv.writer(buffer, **dialect).writerows(rows)
    return buffer.getvalue()


@pytest.fixture(params=["csv", "xlsx"])
def sheet(request, tmp_path):
    def read_rows(rows, **options):
        content = as_csv(rows) if request.param == "csv" else saved(workbook(Sheet1=rows))
        return read(tmp_path, f"spec.{request.param}", content, **options)

    return read_rows


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("above", ["", "sep={}\r\n", "Pump requirements, issue 2\r\n\r\n"])
def test_a_csv_reads_the_same_however_it_was_saved(tmp_path, separator, encoding, above):
    text = above.format(separator) + as_csv([("id", "TEXT"), *BOTH], delimiter=separator)
    assert pairs(read(tmp_path, "spec.csv", text.encode(encoding))) == BOTH


def test_a_table_saved_as_text_is_read_as_a_table(tmp_path):
    text = as_csv([("ID", "Text", "Status"), *((*row, "open") for row in BOTH)], delimiter="\t")
    assert pairs(read(tmp_path, "spec.txt", text.encode("utf-16"))) == BOTH


@pytest.mark.parametrize(
    "above",
    [[], [("Kennung", "Wortlaut")], [("Title", "Pump"), ("ID", "DOC-7"), (), ("ID", "Text")]],
)
def test_columns_are_found_with_any_header_or_none(sheet, above):
    assert pairs(sheet([*above, *BOTH])) == BOTH


def test_a_doors_export_has_headings_and_information(sheet):
    found = sheet(
        [
            ("Object Identifier", "Object Level", "Object Heading", "Object Text", "Object Type"),
            ("A-7", "1", "Drive", "", ""),
            ("A-8", "2", "", "The drive is electric.", "Information"),
            ("A-1", "2", "", STOP, "Requirement"),
            ("A-9", "2", "Cooling", "", ""),
            ("A-2", "3", "", START, "Requirement"),
        ]
    )
    assert pairs(found) == BOTH
    assert found.requirements[1].place.headings == ("Drive", "Cooling")


def test_a_doors_view_has_headings_in_its_main_column(sheet):
    rows = [("ID", "Pump module"), ("A-7", "1 Drive"), BOTH[0], ("A-9", "1.1 Cooling"), BOTH[1]]
    found = sheet(rows)
    assert pairs(found) == BOTH
    assert found.requirements[1].place.headings == ("1 Drive", "1.1 Cooling")


def test_a_jira_export_uses_the_key_and_falls_back_on_the_summary(sheet):
    found = sheet(
        [
            ("Summary", "Issue key", "Issue id", "Parent id", "Component/s", "Description"),
            ("Stopping", "A-1", "10001", "9", "Drive", STOP),
            (START, "A-2", "10002", "9", "Cooling", ""),
        ]
    )
    assert pairs(found) == BOTH
    assert [r.place.headings for r in found.requirements] == [("Drive",), ("Cooling",)]


def test_a_polarion_export_loses_its_html(sheet):
    rows = [("ID", "Type", "Title", "Description"), ("A-5", "Heading", "Drive", "")]
    rows += [(code, "System Requirement", "Short", f"<p>{text}</p>") for code, text in BOTH]
    assert pairs(sheet(rows)) == BOTH


def test_titles_with_shared_prefixes_give_sections(sheet):
    rows = [(f"{part}: Item", f"A-{at}", STOP) for at, part in enumerate(["ES", "ES", "SB", "SB"])]
    found = sheet([("Summary", "ID", "Description"), *rows])
    assert [r.place.headings[0] for r in found.requirements] == ["ES", "ES", "SB", "SB"]


def test_a_real_ambiguity_lists_the_candidates_and_an_option_settles_it(sheet):
    rows = [("ID", "Customer wording", "Supplier wording"), ("A-1", STOP, START)]
    with pytest.raises(InputError, match=r"(?s)Customer wording.*Supplier wording.*--text-column"):
        sheet(rows)
    assert pairs(sheet(rows, text_column="supplier wording")) == [("A-1", START)]
    assert pairs(sheet(rows, text_column="B", id_column="1")) == [("A-1", STOP)]


@pytest.mark.parametrize("option", ["id_column", "text_column"])
def test_an_unknown_column_is_refused_with_the_known_ones(sheet, option):
    with pytest.raises(InputError, match='"Wording"'):
        sheet([("ID", "Wording"), *BOTH], **{option: "Nonesuch"})


def test_duplicate_ids_are_reported_and_never_merged(sheet):
    found = sheet([("ID", "Text"), ("A-1", STOP), ("A-1", START)])
    assert [(r.id, r.key) for r in found.requirements] == [("A-1", "A-1"), ("A-1", "A-1 (2)")]
    assert "A-1 is used 2 times" in found.warnings[0]


def test_a_row_without_an_id_is_kept_and_one_without_text_is_listed(sheet):
    found = sheet([("ID", "Text"), BOTH[0], ("", START), ("A-3", ""), ("ID", "Text")])
    assert pairs(found) == [BOTH[0], (None, START)]
    assert [skipped.text for skipped in found.skipped] == ["A-3"]


def test_an_unquoted_separator_does_not_cut_a_requirement_short(tmp_path):
    text = f"ID,Text\nA-1,{STOP}\nA-2,{START}\n"
    assert pairs(read(tmp_path, "spec.csv", text)) == BOTH


def test_a_sheet_that_only_traces_or_tests_requirements_adds_none(tmp_path):
    book = workbook(
        Requirements=[("ID", "Text"), *BOTH],
        Tests=[("Test ID", "Description", "Req ID"), ("T-1", "Press the stop key", "A-1")],
        Signals=[("ID", "Name", "Description"), ("0x10", "Speed", "Speed of the shaft")],
    )
    assert pairs(read(tmp_path, "spec.xlsx", saved(book))) == BOTH


def test_excel_honours_merges_strikes_superscripts_and_hidden_sheets(tmp_path):
    rows = [("ID", "Text"), ("A-1", STOP), (None, "It shall then wait."), ("A-2", START), ("A-3",)]
    book = workbook(Current=rows, Old=[("ID", "Text"), ("Z-1", STOP)])
    book["Old"].sheet_state = "hidden"
    sheet = book["Current"]
    sheet.merge_cells("A2:A3")
    sheet["B4"].font = Font(strike=True)
    sheet["B5"] = CellRichText(
        "Leaks shall be under 10",
        TextBlock(InlineFont(vertAlign="superscript"), "-6"),
        TextBlock(InlineFont(strike=True), " or so"),
    )
    sheet["XFD1048576"].font = Font(bold=True)
    found = read(tmp_path, "spec.xlsx", saved(book))
    assert pairs(found) == [
        ("A-1", f"{STOP} It shall then wait."),
        ("A-3", "Leaks shall be under 10⁻⁶"),
    ]
    assert str(found.requirements[1].place) == "spec.xlsx, sheet Current, row 5"
    assert {skipped.reason for skipped in found.skipped} == {"struck out", "a hidden sheet"}


@given(
    endings=st.lists(st.text("ab ,;\"'|\t°", max_size=12), min_size=1, max_size=6),
    separator=st.sampled_from(",;\t"),
)
def test_any_written_csv_is_read_back(tmp_path_factory, endings, separator):
    rows = [(f"R-{at}", f"The pump shall {ending}.") for at, ending in enumerate(endings)]
    text = as_csv([("ID", "Text"), *rows], delimiter=separator)
    found = read(tmp_path_factory.mktemp("csv"), "spec.csv", text)
    assert pairs(found) == [(code, " ".join(said.split())) for code, said in rows]


@pytest.mark.parametrize("header", ["", "Requirement\n"])
def test_the_commas_of_a_single_column_are_no_separators(tmp_path, header):
    assert pairs(read(tmp_path, "spec.csv", f"{header}{STOP}\n{STOP}\n")) == [(None, STOP)] * 2


def test_a_remark_beyond_the_last_column_is_no_part_of_the_text(tmp_path):
    text = f"ID,Text,Owner\nA-1,{STOP},\nA-2,{START},Air,ask Ops\n"
    assert pairs(read(tmp_path, "spec.csv", text)) == BOTH
