import io

import openpyxl

from reqloom.export.xlsx import xlsx
from reqloom.views.tables import tables
from tests.views.models import winch, wired


def rows(model, title, subject=""):
    (table,) = (t for t in tables(model) if (t.title, t.subject) == (title, subject))
    return [tuple(cell.value for cell in row.cells) for row in table.rows]


def test_the_parts_tree_lists_each_part_below_its_whole():
    tree = tables(wired())[0].rows
    assert [(row.cells[0].value, row.depth) for row in tree[:5]] == [
        *(("Lift", 0), ("Controller", 1), ("Drive", 1), ("Motor", 2), ("Brake", 1))
    ]
    assert ("Brake", "part", "Lift", "main", "2", "") in rows(wired(), "Parts")


def test_a_forbidden_flow_is_a_marked_interface_and_is_not_in_the_matrix():
    assert ("Car Panel", "Brake", "override", "", "", "Forbidden") in rows(wired(), "Interfaces")
    matrix = {row[0]: row[1:] for row in rows(wired(), "N² matrix")}
    passed = {(a, z): cell for a in matrix for z, cell in zip(matrix, matrix[a], strict=True)}
    assert passed["Car Panel", "Brake"] == ""
    assert passed["Controller", "Drive"] == "Speed demand\nEnable"
    assert passed["Drive", "Drive"] == "Drive"


def test_the_dictionary_has_fields_and_items_on_no_flow():
    entries = rows(wired(), "Data dictionary")
    assert ("Trip Record", "length: at most 64 bytes", "", "", "", "") in entries
    assert ("Recall", "", "", "Fire Panel", "Controller", "") in entries


def test_each_machine_has_a_transition_table():
    assert rows(winch(), "Transitions", "Brake") == [
        ("(initial)", "", "", "", "Idle", "", ""),
        ("Idle", "apply", "", "", "Applied", "within 20 ms", ""),
        ("Applied", "release", "", "", "Idle", "", ""),
    ]


def test_actions_are_allocated_to_their_performers():
    assert ("Operator", "Attach the hook", "action", "Recover a Load", "") in rows(
        winch(), "Allocation"
    )


def test_the_workbook_holds_limits_as_numbers():
    sheet = openpyxl.load_workbook(io.BytesIO(xlsx(wired(), [])))["Limits"]
    assert [cell.value for cell in sheet[2]][:5] == ["Motor", "speed", 0.5, 1.6, "m/s"]
    assert sheet["C2"].number_format == "General"
