import io
import zipfile
from pathlib import Path

import pytest
from openpyxl.styles import Font

from reqloom.errors import InputError
from reqloom.model import Role
from reqloom.readers import limits
from tests.readers.making import pairs, read, saved, workbook
from tests.readers.sheets import care

HERE = Path(__file__).parent
STOP = "The pump shall stop."


def content(suffix):
    return saved(care.workbook()) if suffix == "xlsx" else (HERE / f"care.{suffix}").read_bytes()


def edited(data, member, old, new):
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(result, "w") as target:
        assert old in source.read(member)
        for name in source.namelist():
            part = source.read(name)
            target.writestr(name, part.replace(old, new, 1) if name == member else part)
    return result.getvalue()


@pytest.fixture(params=["xlsx", "ods", "xls"])
def careful(request, tmp_path):
    return lambda **options: read(tmp_path, f"a.{request.param}", content(request.param), **options)


def test_every_format_gives_what_its_author_sees(careful):
    found = careful()
    assert pairs(found) == [
        ("A-1", f"{STOP} It shall then wait."),
        ("A-3", "Leaks of CO₂ shall be under 10⁻⁶"),
        ("A-4", "The lamp shall show: red green"),
    ]
    assert [r.attributes for r in found.requirements] == [(("Owner", "Drive"),), (), ()]
    shown = [dict(p.attributes)["Limit"] for p in found.passages if p.role is Role.TABLE_ROW]
    assert shown == ["(35)", "1.5%", "1.0E-07", "1 3/4", "2025-02-01", "01:30"]


def test_what_is_struck_or_hidden_is_listed(careful):
    found = careful()
    assert [(part.text, part.reason) for part in found.skipped] == [
        ("A-2 The fan shall start. Cooling", "struck out"),
        ("B: Old text", "a hidden column"),
        ("C: Older text", "a hidden column"),
        ("", "a hidden sheet"),
    ]
    assert "hidden or filtered rows are read like the others (6)" in found.warnings[-1]


def test_a_hidden_column_or_sheet_is_read_if_an_option_names_it(careful):
    assert pairs(careful(text_column="Old text"))[0] == ("A-1", "The pump shall halt.")
    assert pairs(careful(text_column="Old!Text"))[2:] == [
        ("A-4", "The lamp shall show: red green"),
        ("Z-1", "The horn shall sound."),
    ]


def test_a_sheet_past_the_limit_is_refused(careful, monkeypatch):
    monkeypatch.setattr(limits, "CELLS", 9)
    with pytest.raises(InputError, match="too large"):
        careful()


@pytest.mark.parametrize("suffix", ["ods", "xls"])
def test_a_workbook_cut_short_is_refused(tmp_path, suffix):
    with pytest.raises(InputError, match="damaged"):
        read(tmp_path, f"a.{suffix}", content(suffix)[:3000])


ROW, SHEET = b"<table:table-row ", "xl/worksheets/sheet1.xml"
EDITS = [
    ("ods", "content.xml", ROW, ROW + b'table:number-rows-repeated="999999999" ', "too large"),
    ("ods", "content.xml", ROW, b"<a>" * 300 + ROW, "nested too deeply"),
    ("ods", "META-INF/manifest.xml", b"/>", b"/><manifest:encryption-data/>", "password"),
    ("xlsx", SHEET, b"<row ", b"<a>" * 300 + b"<row ", "nested too deeply"),
    ("xlsx", SHEET, b'"A2:A3"', b'"A2:XFD1048576"', "too large"),
]


@pytest.mark.parametrize(("suffix", "member", "old", "new", "message"), EDITS, ids=range(5))
def test_limits_hold_before_any_long_work(tmp_path, suffix, member, old, new, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, f"a.{suffix}", edited(content(suffix), member, old, new))


def with_formula(*row):
    rows = [("ID", "Text", "Owner"), ("A-1", STOP, "Drive"), row]
    return saved(workbook(Sheet1=rows))


@pytest.mark.parametrize("row", [("A-2", "=B2"), ('="A-"&2', STOP)])
@pytest.mark.parametrize("value", [b"<v></v>", b"<v>0</v>", b""])
def test_an_id_or_text_whose_formula_has_no_value_is_refused(tmp_path, row, value):
    with pytest.raises(InputError, match=r"(?s)no saved value.*(A-2|row 3).*recalculate"):
        read(tmp_path, "a.xlsx", edited(with_formula(*row), SHEET, b"<v></v>", value))


def test_such_a_formula_elsewhere_is_only_a_warning(tmp_path):
    found = read(tmp_path, "a.xlsx", with_formula("A-2", STOP, "=C2"))
    assert len(found.requirements) == 2
    assert "no saved value" in found.warnings[0]


def test_a_formula_that_gives_nothing_is_an_empty_cell(tmp_path):
    data = edited(with_formula("A-2", '=""'), SHEET, b'r="B3"', b'r="B3" t="str"')
    assert pairs(read(tmp_path, "a.xlsx", data)) == [("A-1", STOP)]


def test_an_error_is_no_requirement(tmp_path):
    found = read(tmp_path, "a.xlsx", with_formula("A-2", "#REF!"))
    assert (pairs(found), found.skipped[0].reason) == ([("A-1", STOP)], "its formula gives #REF!")


def test_a_struck_row_of_a_table_of_signals_is_no_context(tmp_path):
    signals = [("Signal", "From", "To"), ("Speed", "Pump", "Panel"), ("Heat", "Fan", "Panel")]
    book = workbook(Pump=[("ID", "Text"), ("A-1", STOP)], Signals=signals)
    book["Signals"]["A3"].font = Font(strike=True)
    found = read(tmp_path, "a.xlsx", saved(book))
    assert [p.text for p in found.passages] == [STOP, "Signal: Speed; From: Pump; To: Panel"]


def test_text_that_a_tool_saved_as_xls_is_read(tmp_path):
    assert pairs(read(tmp_path, "a.xls", f"ID\tText\nA-1\t{STOP}\n")) == [("A-1", STOP)]


def hiding(column):
    book = workbook(Sheet1=[("ID", "Text"), ("A-1", STOP)])
    book["Sheet1"].column_dimensions[column].hidden = True
    return saved(book)


def test_hidden_ids_are_read_where_no_others_are_shown(tmp_path):
    assert pairs(read(tmp_path, "a.xlsx", hiding("A"))) == [("A-1", STOP)]


def test_the_refusal_says_so_if_the_only_text_is_hidden(tmp_path):
    with pytest.raises(InputError, match="column B is hidden"):
        read(tmp_path, "a.xlsx", hiding("B"))


def test_the_xml_of_excel_2003_is_not_taken_for_text(tmp_path):
    with pytest.raises(InputError, match=r"save it as \.xlsx"):
        read(tmp_path, "a.xls", f'<?xml version="1.0"?>\n<Workbook>{STOP}</Workbook>')
