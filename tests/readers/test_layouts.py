"""Sheets as people lay them out, and tables that are no lists of requirements."""

import re

import pytest

from reqloom.errors import InputError
from reqloom.model import Role
from tests.readers.making import pairs, read, saved, table, word, workbook
from tests.readers.test_tables import BOTH, START, STOP, as_csv

HEADER = ("ID", "Requirement")
SHUT = "The valve shall shut."
THREE = [*BOTH, ("A-3", SHUT)]
SIGNALS = [("Signal", "From", "To"), ("Speed", "Pump", "Panel")]
SPEED = "Signal: Speed; From: Pump; To: Panel"


@pytest.fixture(params=["csv", "xlsx"])
def sheet(request, tmp_path):
    def read_rows(*rows):
        content = as_csv(rows) if request.param == "csv" else saved(workbook(Sheet1=rows))
        return read(tmp_path, f"spec.{request.param}", content)

    return read_rows


@pytest.fixture
def beside(tmp_path):
    def read_book(name, rows, **options):
        book = workbook(Pump=[HEADER, *BOTH], **{name: rows})
        return read(tmp_path, "spec.xlsx", saved(book), **options)

    return read_book


def context(found):
    return [passage.text for passage in found.passages if passage.role is not Role.REQUIREMENT]


@pytest.mark.parametrize(
    "second",
    [
        [("Text", "ID"), (SHUT, "A-3")],
        [(), ("Safety",), (), ("Priority", "Req ID", "Description"), ("High", "A-3", SHUT)],
        [(), ("", "", "ID", "Requirement"), ("", "", "A-3", SHUT)],
        [(), ("Wortlaut", "Kennung"), (SHUT, "A-3")],
        [(), ("Safety",), HEADER, ("A-3", SHUT)],
        [(), ("Safety", "Valves and vents"), ("A-3", SHUT)],
    ],
)
def test_each_table_on_a_sheet_has_its_own_columns(sheet, second):
    found = sheet(HEADER, *BOTH, *second)
    assert [pair for pair in pairs(found) if pair[0] != "Safety"] == THREE


@pytest.mark.parametrize("first", [True, False])
@pytest.mark.parametrize(
    ("other", "kept"),
    [
        (SIGNALS, SPEED),
        ([("Signals",), *SIGNALS], SPEED),
        ([("Term", "Meaning"), ("PU", "Pump unit")], "PU: Pump unit"),
        ([("Parameter", "Min", "Max"), ("Flow", "1", "5")], "Parameter: Flow; Min: 1; Max: 5"),
    ],
)
def test_another_table_above_or_below_the_requirements_is_context(sheet, other, kept, first):
    found = sheet(*other, (), HEADER, *BOTH) if first else sheet(HEADER, *BOTH, (), *other)
    assert (pairs(found), context(found)) == (BOTH, [kept])


def test_empty_rows_do_not_part_a_table(beside):
    rows = [*SIGNALS, (), ("Heat", "Fan", "Panel"), ("Flow", "Valve", "Pump")]
    assert context(beside("Signals", rows))[1] == "Signal: Heat; From: Fan; To: Panel"


def test_tables_side_by_side_are_read_in_turn(sheet):
    assert pairs(sheet((*HEADER, "", *HEADER), (*BOTH[0], "", "A-3", SHUT), BOTH[1])) == THREE


@pytest.mark.parametrize(
    "header", [("Requirement", "Sub-requirement", "Detail"), ("Level 1", "Level 2", "Level 3")]
)
@pytest.mark.parametrize("parent", ["", STOP])
def test_a_column_for_each_level_is_one_column_of_text(sheet, header, parent):
    rows = [("A-1", STOP), ("A-2", parent, START), ("A-3", parent, "", SHUT)]
    assert pairs(sheet(("ID", *header), *rows)) == THREE


def test_each_level_may_have_its_own_ids(sheet):
    rows = [BOTH[0], ("", "", *BOTH[1]), ("A-3", SHUT)]
    assert pairs(sheet((*HEADER, "Sub ID", "Sub-requirement"), *rows)) == THREE


def test_an_upper_level_of_titles_gives_headings(sheet):
    rows = [("1", "Drive"), ("1.1", "", STOP), ("2", "Cooling"), ("2.1", "", START)]
    found = sheet(("ID", "Level 1", "Level 2"), *rows)
    assert [(r.text, r.place.headings) for r in found.requirements] == [
        (STOP, ("1 Drive",)),
        (START, ("2 Cooling",)),
    ]


def test_a_column_beside_the_text_stays_an_attribute(sheet):
    found = sheet((*HEADER, "Proposal"), BOTH[0], (*BOTH[1], SHUT), ("A-3", SHUT))
    assert (pairs(found), found.by_key["A-2"].attributes) == (THREE, (("Proposal", SHUT),))


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("Offer", [("ID", "Ours", "Theirs"), ("B-1", SHUT, "The valve shall open.")]),
        ("Offer", [("Old ID", "New ID", "Text"), ("B-1", "C-1", SHUT)]),
        ("Checks", [("Test ID", "Expected result"), ("B-1", SHUT)]),
        ("Risks", [("No.", "Event", "Mitigation"), ("1", "Leak", SHUT)]),
        ("Checks", [("Test ID", "Req ID", "Requirement"), ("T-1", "B-1", SHUT)]),
        ("Deleted requirements", [HEADER, ("B-1", SHUT)]),
        ("Change log", [("ID", "Description"), ("B-1", SHUT)]),
    ],
)
def test_a_doubtful_sheet_is_listed_with_the_option_that_reads_it_too(beside, name, rows):
    found = beside(name, rows)
    assert pairs(found) == BOTH
    option, value = re.search(r'--(\w+)-column "(.*)" would read', found.skipped[0].reason).groups()
    texts = [text for _, text in pairs(beside(name, rows, **{f"{option}_column": value}))]
    assert texts == [STOP, START, SHUT]


def test_a_doubtful_table_does_not_refuse_a_document(tmp_path):
    doubtful = table(("ID", "Ours", "Theirs"), ("B-1", SHUT, "The valve shall open."))
    found = read(tmp_path, "a.docx", word(table(HEADER, *BOTH), doubtful))
    assert pairs(found) == BOTH
    assert "--text-column" in found.warnings[0]


def test_a_doubt_is_the_error_where_nothing_else_is_read(sheet):
    with pytest.raises(InputError, match="more than one column"):
        sheet(("ID", "Ours", "Theirs"), ("A-1", STOP, STOP.replace("shall", "shall not")))


@pytest.mark.parametrize(
    ("name", "rows", "kept"),
    [
        (
            "Interfaces",
            [("No.", "Name", "Description"), ("1", "CAN", "Bus to the panel")],
            "No.: 1; Name: CAN; Description: Bus to the panel",
        ),
        (
            "Modes",
            [("Mode", "Description", "Details"), ("Idle", "Pump at rest", "Fan runs on")],
            "Mode: Idle; Description: Pump at rest; Details: Fan runs on",
        ),
        ("Orders", [("Status", "Next"), ("Rejected", "Closed")], "Status: Rejected; Next: Closed"),
        ("Words", [("No.", "Term", "Text"), ("1", "PU", "Pump unit")], "PU: Pump unit"),
    ],
)
def test_tables_of_the_architecture_are_context(beside, name, rows, kept):
    found = beside(name, rows)
    assert (pairs(found), context(found)) == (BOTH, [kept])


@pytest.mark.parametrize(
    ("name", "value", "applies"),
    [
        ("Req. Status", "5 - Rejected", False),
        ("STATE", "Superseded by A-1", False),
        ("Resolution", "Won't Do", False),
        ("IsDeleted", "TRUE", False),
        ("Obsolete?", "x", False),
        ("Active", "No", False),
        ("Status", "Not rejected", True),
        ("Status", "To be deleted", True),
        ("Test status", "Rejected", True),
        ("Supplier status", "Rejected", True),
        ("Target state", "Cancelled", True),
        ("Deleted", "No", True),
    ],
)
def test_only_its_own_status_withdraws_a_requirement(sheet, name, value, applies):
    found = sheet((*HEADER, name), BOTH[0], (*BOTH[1], value))
    assert pairs(found) == BOTH[: 1 + applies]
    assert [r.attributes for r in found.requirements[1:]] == [((name, value),)] * applies


@pytest.mark.parametrize(
    "rows",
    [
        [HEADER, BOTH[0], ("", *BOTH[1])],
        [("L1 ID", "L2 ID", "Requirement"), ("A-1", "", STOP), ("", *BOTH[1])],
        [("ID", "A-1", "A-2"), ("Requirement", STOP, START)],
        [HEADER, *BOTH, (), ("Total", "2"), ("Prepared by", "Systems")],
        [HEADER, *BOTH, ("A-3", f"DELETED: {SHUT}"), ("A-4", f"{SHUT} (deleted)")],
        [("Project", "Pump", "Author", "Ops"), ("For", "Yard", "Date", "May"), (), HEADER, *BOTH],
    ],
)
def test_other_layouts_give_the_same_requirements_and_nothing_more(tmp_path, rows):
    found = read(tmp_path, "a.xlsx", saved(workbook(Sheet1=rows)))
    assert (pairs(found), context(found)) == (BOTH, [])


def test_a_header_of_two_rows_names_the_attributes(sheet):
    header = [(*HEADER, "Verification", ""), ("", "", "method", "level")]
    (found,) = sheet(*header, (*BOTH[0], "Test", "Unit")).requirements
    assert found.attributes == (("Verification method", "Test"), ("Verification level", "Unit"))


@pytest.mark.parametrize("header", [(*HEADER, "Limit"), ("ID", "Status", "Priority")])
def test_ids_without_any_text_are_no_requirements(sheet, header):
    with pytest.raises(InputError, match="no requirements"):
        sheet(header, ("A-1", "", "High"), ("A-2", "", "Low"))


def test_a_state_of_the_system_is_no_status(beside):
    rows = [("ID", "State", "Event", "Next state"), ("T-1", "Cancelled", "Reset", "Idle")]
    assert pairs(beside("Transitions", rows))[2][0] == "T-1"


def test_a_status_withdraws_a_requirement_in_running_text_too(tmp_path):
    text = f"A-1: {STOP}\n\nA-2: {START}\n\nStatus: Superseded by A-1\n"
    assert pairs(read(tmp_path, "a.md", text)) == BOTH[:1]
