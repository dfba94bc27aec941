import html
import json
import re
from pathlib import Path

import pytest

import reqloom as api
from reqloom.commands.demo import EXAMPLE

TYPES = {
    "bdd": "CLASS",
    "usecase": "DESCRIPTION",
    "activity": "ACTIVITY",
    "sequence": "SEQUENCE",
    "state": "STATE",
}
FAST = api.Settings(engine="fast")


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    return api.run_demo(tmp_path_factory.mktemp("demo"), settings=FAST)


def test_the_demo_draws_every_view_as_its_own_type_with_evidence_for_all(demo):
    for view, taken_for in TYPES.items():
        picture = next((demo.report.parent / "diagrams").glob(f"{view}*.svg"))
        assert f'data-diagram-type="{taken_for}"' in picture.read_text("utf-8")
    assert all(item.evidence for item in (*demo.model.elements, *demo.model.relations))


def test_a_second_run_gives_the_same_bytes(demo, reqloom):
    folder = demo.report.parent
    before = contents(folder)
    result = reqloom(
        "model", folder.parent / EXAMPLE.name, "-o", folder, "--engine", "fast", "--strict"
    )
    assert contents(folder) == before
    assert result.returncode == 1
    assert "dead_end_state" in result.stdout


@pytest.mark.parametrize(
    ("name", "content"),
    [("empty.md", b""), ("binary.txt", bytes(range(256)) * 9), ("missing.md", None)],
)
def test_bad_input_gives_one_message_and_leaves_earlier_output_whole(
    demo, reqloom, tmp_path, name, content
):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    before = contents(demo.report.parent)
    result = reqloom("model", tmp_path / name, "-o", demo.report.parent)
    assert result.returncode == 2
    assert result.stderr.startswith("error: ")
    assert name in result.stderr
    assert contents(demo.report.parent) == before


def test_a_folder_that_cannot_be_written_is_refused(tmp_path):
    (tmp_path / "file").write_text("", "utf-8")
    with pytest.raises(api.InputError, match="cannot write"):
        api.build_model([EXAMPLE], tmp_path / "file" / "out", settings=FAST)


@pytest.mark.parametrize("section", ["5", "pickup code"])
def test_a_section_limits_the_run(tmp_path, section):
    model = api.build_model([EXAMPLE], tmp_path, settings=FAST, sections=[section]).model
    assert [r.id for r in model.specification.requirements] == ["PL-24", "PL-25", "PL-26", "PL-27"]


def test_an_unknown_section_is_refused_with_the_headings(tmp_path):
    with pytest.raises(api.InputError, match="2 Users"):
        api.build_model([EXAMPLE], tmp_path, settings=FAST, sections=["9"])


def test_markup_in_a_requirement_stays_text(tmp_path):
    awkward = 'say "hi" __x__ @enduml !include y [[x]] <script>alert(1)</script>'
    document = tmp_path / "odd.csv"
    document.write_text(
        f'ID,Text\nA-1,"The unit shall not {awkward.replace(chr(34), chr(34) * 2)}."\n', "utf-8"
    )
    folder = api.build_model([document], tmp_path / "out", settings=FAST).report.parent
    picture = (folder / "diagrams" / "requirement.svg").read_text("utf-8")
    drawn = " ".join(html.unescape(t) for t in re.findall(r"<text[^>]*>([^<]*)", picture))
    assert "".join(awkward.split()) in "".join(drawn.split())
    assert "<script>alert" not in (folder / "index.html").read_text("utf-8") + picture


def test_predict_answers_pairs_without_their_gold(tmp_path):
    records = tmp_path / "pairs.jsonl"
    pairs = [
        {
            "id": "a",
            "diagram_type": "bdd",
            "requirement": "The kettle consists of a base and a jug.",
        },
        {"id": "b", "diagram_type": "state", "requirement": "Nothing happens."},
    ]
    records.write_text("\n".join(map(json.dumps, pairs)), "utf-8")
    assert api.predict(records, tmp_path / "out.jsonl", settings=FAST) == 2
    first, second = map(json.loads, (tmp_path / "out.jsonl").read_text("utf-8").splitlines())
    assert [node["name"] for node in first["graph"]["nodes"]] == ["Kettle", "Base", "Jug"]
    assert first["plantuml"].startswith("@startuml")
    assert second == {"id": "b", "plantuml": "", "graph": {"nodes": [], "edges": []}}


def test_every_public_name_can_be_imported():
    assert all(getattr(api, name).__name__ == name for name in api.__all__)
    assert Path(api.__file__).with_name("py.typed").exists()
