import io
import json
import zipfile
from pathlib import Path

import pytest

from reqloom.errors import InputError
from reqloom.readers import limits, read_specification
from tests.readers.making import pdf, read, text_at

CASES = Path(__file__).parent / "documents"
OLD_OFFICE = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(500)
LOCK = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'ab' * 32}> /U <{'cd' * 32}> >>"


def case(name):
    return (CASES / name).read_bytes()


def zipped(**members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name.replace("_", "."), content)
    return buffer.getvalue()


REFUSALS = [
    ("a.md", b" \n", "is empty"),
    ("a.txt", bytes(range(256)), "not a text file"),
    ("a.txt", b"Nothing is asked for here.", "no requirements found"),
    ("a.docx", case("gate_numbered.docx")[:20_000], "damaged or incomplete"),
    ("a.xlsx", case("scale_number_ids.xlsx")[:3000], "damaged or incomplete"),
    ("a.pdf", case("tunnel_fans_pages.pdf")[:2500], "damaged or incomplete"),
    ("a.reqif", case("tailgate.reqif")[:5000], "damaged or incomplete"),
    ("a.csv", b'ID,Text\nA-1,"The pump shall', "cut short"),
    ("a.docx", OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"), "password-protected"),
    ("a.pdf", pdf([text_at(9, 9, "x")], trailer=f"{LOCK} /ID [<00> <00>]"), "password-protected"),
    ("a.doc", OLD_OFFICE, r"save it as \.docx"),
    ("a.pages", b"PK", r"save it as \.docx"),
    ("a.rtf", rb"{\rtf1 R-1 The pump shall", "damaged or incomplete"),
    ("a.rtf", rb"{\rtf1" + b"{" * 300, "nested too deeply"),
    ("a.rtf", rb"{\rtf1" + rb"{\footnote " * 250 + b"}" * 251, "nested too deeply"),
    ("a.html", b"<div>" * 100_000, "nested too deeply"),
    ("a.md", b">" * 300 + b" R-1 The pump shall stop.", "nested too deeply"),
    ("a.odt", zipped(content_xml="<a>" * 300), "nested too deeply"),
    ("a.xls", OLD_OFFICE, "damaged or incomplete"),
    ("a.docx", case("scale_number_ids.xlsx"), "is an Excel workbook, not a Word document"),
    ("a.csv", case("tunnel_fans_pages.pdf"), r"end in \.pdf"),
    ("a.xlsx", b"ID,Text\n", "is not an Excel workbook"),
    ("a.reqifz", zipped(notes_txt="x"), "no document"),
    ("a.reqif", b'<!DOCTYPE a [<!ENTITY b "c">]><REQ-IF>&b;</REQ-IF>', "entities"),
    ("a.reqif", b"<REQ-IF>" + b"<a>" * 300, "nested too deeply"),
]


@pytest.mark.parametrize(("name", "content", "message"), REFUSALS, ids=lambda v: str(v)[:24])
def test_a_bad_file_gets_one_clear_message(tmp_path, name, content, message):
    with pytest.raises(InputError, match=message) as raised:
        read(tmp_path, name, content)
    assert name in raised.value.title


@pytest.mark.parametrize(
    ("limit", "name"),
    [
        ("FILE_SIZE", "feeder_no_ids.csv"),
        ("UNPACKED_SIZE", "gate_numbered.docx"),
        ("PAGES", "tunnel_fans_pages.pdf"),
        ("CELLS", "scale_number_ids.xlsx"),
    ],
)
def test_a_file_past_a_limit_is_refused(monkeypatch, limit, name):
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(InputError, match="too large"):
        read_specification([CASES / name])


def test_a_folder_is_one_specification_without_our_own_files(tmp_path):
    for name in ("b.md", "sub/a.txt", "out/.reqloom/x", "out/c.md", "~$b.docx", "photo.jpg"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("The pump shall stop.", encoding="utf-8")
    report = '<meta name="generator" content="Reqloom"><p>The pump shall stop.'
    (tmp_path / "report.html").write_text(report, encoding="utf-8")
    found = read_specification([tmp_path, tmp_path / "b.md"])
    assert [(r.key, r.place.file) for r in found.requirements] == [
        ("R1", "b.md"),
        ("R2", "sub/a.txt"),
    ]
    assert [skipped.place.file for skipped in found.skipped] == ["photo.jpg"]


def test_another_language_gets_a_warning(tmp_path):
    text = "ID;Text\nA-1;Die Pumpe muss mit der Taste anhalten.\n"
    assert "extraction is for English" in read(tmp_path, "a.csv", text).warnings[0]


def test_read_prints_a_table_with_what_was_skipped_and_the_columns_chosen(reqloom):
    result = reqloom("read", CASES / "irrigation_sheets.xlsx")
    assert "IR-1  row 5  The controller shall water" in result.stdout
    assert "Skipped: above the table's header" in result.stdout
    assert 'IDs from "Req ID", text from "Requirement text"' in result.stderr


def test_read_prints_json_with_null_for_a_missing_id(reqloom):
    first, *_ = json.loads(reqloom("read", CASES / "feeder_no_ids.csv", "--json").stdout)
    assert (first["id"], first["place"]["row"]) == (None, 2)


def test_read_refuses_a_missing_file_with_status_2(reqloom, tmp_path):
    result = reqloom("read", tmp_path / "absent.md")
    assert (result.returncode, result.stderr.splitlines()[0][:18]) == (2, "error: cannot read")


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_control_characters_left_by_a_converter_are_spaces(tmp_path, name):
    (tmp_path / name).write_text("\x01\n\nR1: The pump\x02 shall\x07stop.\n", "utf-8")
    (requirement,) = read_specification([tmp_path / name]).requirements
    assert requirement.text == "The pump shall stop."
