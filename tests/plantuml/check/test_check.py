import json
import re
from pathlib import Path

import pytest

from reqloom.model import DiagramType
from reqloom.plantuml.check import check, type_from_name
from reqloom.plantuml.parse import blocks, read

HERE = Path(__file__).parent
CASES = HERE / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_text(encoding="utf-8"))


def samples(name):
    """Each is headed `== type [fault]: title`. `<==` marks the faulty line."""
    parts = re.split(r"^== (.*)\n", (HERE / name).read_text(encoding="utf-8"), flags=re.M)
    return [
        pytest.param(head.partition(":")[0].split(), f"@startuml\n{body}@enduml\n", id=head)
        for head, body in zip(parts[1::2], parts[2::2], strict=True)
    ]


def found(source, renderer, type=None, profile=()):
    return [(fault.kind, fault.line) for fault in check(source, renderer, type, profile)]


@pytest.mark.parametrize("name", EXPECTED)
def test_a_diagram_that_plantuml_accepts_shows_its_fault(name, renderer):
    source = (CASES / "broken" / name).read_text(encoding="utf-8")
    fault = EXPECTED[name]["fault"], EXPECTED[name]["line"]
    assert fault in found(source, renderer, type_from_name(name))


@pytest.mark.parametrize("path", sorted((CASES / "valid").iterdir()), ids=lambda path: path.stem)
def test_a_valid_file_has_no_fault_whether_or_not_its_type_is_given(path, renderer):
    source = path.read_text(encoding="utf-8")
    assert check(source, renderer, type_from_name(path.name)) == []
    assert check(source, renderer) == []


@pytest.mark.parametrize(("head", "source"), samples("sound.txt"))
def test_unusual_syntax_is_understood_and_raises_no_alarm(head, source, renderer):
    assert check(source, renderer, DiagramType(head[0])) == []
    assert read(blocks(source)[0], DiagramType(head[0])).unread == ()


@pytest.mark.parametrize(("head", "source"), samples("broken.txt"))
def test_each_form_of_a_fault_is_found_on_its_line(head, source, renderer):
    line = source[: max(source.find("<=="), 0)].count("\n") + 1
    assert (head[1], line) in found(source.replace("  <==", ""), renderer, DiagramType(head[0]))


def test_lines_count_from_the_top_of_a_file_with_several_diagrams(renderer):
    source = (
        "Intro\r\n@startuml\r\n[*] --> A\r\n@enduml\r\n\r\n  @startuml\r\nA ->-> ?\r\n  @enduml"
    )
    assert found(source, renderer) == [("syntax_error", 7)]


def test_a_missing_delimiter_is_reported(renderer):
    assert found("@startuml\nA -> B", renderer) == [("unclosed_block", 1)]
    assert found("A -> B", renderer) == [("syntax_error", 1)]


def test_a_projects_own_stereotype_is_no_fault(renderer):
    source = "@startuml\nclass Pump <<cots>>\n@enduml"
    assert found(source, renderer) == [("undefined_stereotype", 2)]
    assert found(source, renderer, profile=["COTS"]) == []


def test_a_name_that_only_starts_like_a_type_gives_none():
    assert type_from_name("Use-Case 3.puml") is DiagramType.USE_CASE
    assert type_from_name("actuator.puml") is None


def test_the_command_prints_json_and_exits_1_on_a_fault(reqloom):
    files = CASES / "broken/state_fan_arrows.puml", CASES / "valid/bdd_quadcopter.puml"
    result = reqloom("check", *files, "--json")
    broken, valid = json.loads(result.stdout)
    assert result.returncode == 1
    assert [(f["kind"], f["line"]) for f in broken["findings"]] == [("wrong_diagram_type", 2)]
    assert valid == {"file": str(files[1]), "findings": []}


def test_the_command_refuses_a_missing_file(reqloom, tmp_path):
    result = reqloom("check", tmp_path / "absent.puml")
    assert result.returncode == 2
    assert "cannot read" in result.stderr
