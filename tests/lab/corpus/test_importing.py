import csv
import io
import json
from dataclasses import replace

import pytest

from reqloom.errors import InputError
from reqloom.lab.corpus.importing import Record, import_records

CODE = "@startuml\n[*] --> Shut\n@enduml"
TEXT = 'The gate, once "on", is shut; it draws 5 µA.'
HEADER = ["domain", "type", "complexity", "requirement", "code", "validity"]
RENAMED = ["DOMAIN", "Diagram_Type", " Complexity", "Text", "PlantUML Code", "is_valid"]
ROW = ["gates", "state", "simple", TEXT, CODE, "1"]
GATE = Record(
    origin="",
    domain="gates",
    type="state",
    complexity="simple",
    text=TEXT,
    plantuml=CODE,
    validity="1",
)


def imported(path):
    return [replace(record, origin="") for record in import_records([path])]


@pytest.mark.parametrize(
    ("rows", "separator", "encoding"),
    [
        ([HEADER, ROW], ",", "utf-8"),
        ([HEADER, ROW], ";", "cp1252"),
        ([HEADER, ROW], "\t", "utf-16"),
        ([["Our diagrams"], [], HEADER, [""] * 6, ROW], ",", "utf-8-sig"),
        ([HEADER[::-1], ROW[::-1]], ",", "utf-8"),
        ([["Description", *HEADER], ["See the wiki.", *ROW]], ",", "utf-8"),
        ([RENAMED, ROW], ",", "utf-8"),
    ],
)
def test_the_papers_csv_is_read_however_it_was_saved(rows, separator, encoding, tmp_path):
    csv.writer(content := io.StringIO(), delimiter=separator).writerows(rows)
    (path := tmp_path / "pairs.CSV").write_bytes(content.getvalue().encode(encoding))

    assert imported(path) == [GATE]


def test_json_lines_take_the_same_names_and_say_where_each_pair_is(tmp_path):
    line = json.dumps(dict(zip(HEADER, ROW, strict=True)) | {"validity": 1, "id": None})
    (path := tmp_path / "pairs.jsonl").write_text(f"\n{line}\n", encoding="utf-8")

    assert import_records([path]) == [replace(GATE, origin="pairs.jsonl:2")]


@pytest.mark.parametrize(("name", "form"), [("a.json", "[\n{0},\n{0}]"), ("a.jsonl", "{0}\r{0}\r")])
def test_a_json_list_and_other_line_ends_give_the_same_pairs(name, form, tmp_path):
    record = json.dumps(dict(zip(HEADER, ROW, strict=True)))
    (tmp_path / name).write_bytes(form.format(record).encode())

    assert imported(tmp_path / name) == [GATE, GATE]


def test_folders_name_the_domain_type_and_grade_and_lone_files_are_kept_to_be_reported(tmp_path):
    files = {
        "gates/State machines/simple/Gate.puml": CODE,
        "gates/State machines/simple/gate.TXT": TEXT,
        "sd_lone.puml": CODE,
        ".git/notes.txt": TEXT,
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content, encoding="utf-8")

    assert imported(tmp_path) == [
        replace(GATE, type="State machines", validity=""),
        Record(origin="", type="sequence", plantuml=CODE),
    ]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "id,text\n1,The gate opens.\n", "no header with a requirement and a code column"),
        ("a.csv", "requirement,code\n", "holds no pairs"),
        ("a.jsonl", '{"text": "a"}\n[1]\n', "record 2 of .* is not a JSON object"),
        ("a.docx", "", "cannot import"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_with_the_cause(name, content, message, tmp_path):
    (tmp_path / name).write_text(content, encoding="utf-8")

    with pytest.raises(InputError, match=message):
        import_records([tmp_path / name])
