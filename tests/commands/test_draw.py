import json

import pytest

from reqloom.commands.draw import Drawn, draw, save
from reqloom.errors import InputError
from reqloom.model import Diagram, DiagramType
from reqloom.plantuml.check import Fault, FaultKind
from reqloom.settings import Settings

TEXT = "The winch consists of a drum and two brakes."


def test_standard_input_gives_plantuml_on_standard_output(reqloom):
    result = reqloom("draw", "bdd", "--engine", "fast", input=TEXT)
    assert result.returncode == 0, result.stderr
    assert 'Winch *-- "2" Brake' in result.stdout


@pytest.mark.parametrize(
    ("type", "line"), [("ibd", "> Stop Command"), ("parametric", "≤ 40 kg"), ("package", "Items")]
)
def test_the_architecture_views_are_drawn_from_a_description(type, line):
    text = f"{TEXT} The drum shall send a stop command to the brake."
    text += " The drum shall weigh no more than 40 kg."
    assert line in draw(type, text, settings=Settings(engine="fast")).plantuml


def test_an_invalid_last_attempt_is_written_with_status_3_and_can_be_inspected(reqloom, tmp_path):
    output, attempts = tmp_path / "winch.puml", tmp_path / "attempts.json"
    flags = "--model", "tiny", "--as-published", "--no-retrieval", "--max-tokens", 3, "--retries", 1
    result = reqloom("draw", "bdd", "-o", output, "--attempts", attempts, *flags, input=TEXT)
    assert result.returncode == 3
    assert "still invalid after attempt 2" in result.stderr
    first, last = json.loads(attempts.read_text(encoding="utf-8"))["attempts"]
    assert TEXT in first["prompt"][-1]["content"]
    assert output.read_text(encoding="utf-8") == last["plantuml"]


def test_the_name_of_the_output_chooses_its_form(tmp_path):
    diagram = Diagram(type=DiagramType.SEQUENCE, name="")
    sound = Drawn("@startuml\nA -> B\n@enduml\n", diagram)
    assert save(sound, tmp_path / "a.PNG").read_bytes().startswith(b"\x89PNG")
    assert save(sound, tmp_path / "a.svg").read_bytes().startswith(b"<svg")
    rejected = Drawn("@startuml\nA ->", diagram, (Fault(FaultKind.CUT_SHORT, 2, "", ""),))
    assert save(rejected, tmp_path / "b.svg") == tmp_path / "b.invalid.puml"
    with pytest.raises(InputError, match="cannot tell what to write"):
        save(sound, tmp_path / "a.pdf")


@pytest.mark.parametrize(("text", "cause"), [(" \n", "is empty"), ("word " * 5001, "too long")])
def test_an_empty_or_overlong_description_is_refused_before_any_model_starts(text, cause):
    with pytest.raises(InputError, match=cause):
        draw(DiagramType.BDD, text, settings=Settings(engine="draft", model="absent.gguf"))
