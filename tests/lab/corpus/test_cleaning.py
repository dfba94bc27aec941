from dataclasses import replace

import pytest

from reqloom.lab.corpus.cleaning import clean
from reqloom.lab.corpus.importing import Record
from reqloom.lab.corpus.wording import strip_noise

CODE = "@startuml\n[*] --> Shut\nShut --> Open : pressed\n@enduml"
TEXT = "The gate starts shut, and it opens as soon as somebody has pressed the green button."
GATE = Record(origin="gate", type="State Machine Diagram", text=TEXT, plantuml=CODE)


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ("[SysML] [REQ-12]: The pump stops.", "The pump stops."),
        ("### Instruction:\nRequirement 4: The pump stops.", "The pump stops."),
        ("**Description:** The pump stops.", "The pump stops."),
        ("Draw a use case diagram. The pump stops.", "The pump stops."),
        ("The pump stops. Give me a class diagram for this system.", "The pump stops."),
        ("Please draw a state diagram based on the following text:\n1. Idle.", "1. Idle."),
        ("Create a SysML activity diagram for a pump that stops.", "A pump that stops."),
        ("The pump stops.\nOutput only PlantUML code. Thanks!", "The pump stops."),
    ],
)
def test_tags_requests_and_courtesies_are_stripped(written, kept):
    assert strip_noise(written)[0] == kept


@pytest.mark.parametrize(
    "text",
    [
        "Provide a wiring diagram with each unit.",
        "The editor shall draw a sequence diagram for each trace.",
        "Actors: Nurse\nSteps:\n1. Press [Start].\n2. Generate the report.",
        "Generate the state code for the display.",
        "High pressure opens the valve.",
    ],
)
def test_what_describes_the_system_stays(text):
    assert strip_noise(text) == (text, [])


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"validity": "FALSE"}, "marked invalid"),
        ({"text": "Draw a state diagram."}, "no description"),
        ({"plantuml": ""}, "no diagram"),
        ({"plantuml": f"{CODE}\n{CODE}"}, "several diagrams"),
        ({"type": "parametric"}, "unknown type"),
        ({"plantuml": CODE.replace("Shut --> Open", "Shut -->> ((")}, "fails PlantUML"),
        ({"plantuml": CODE.replace("[*] --> Shut", "state Shut")}, "fails check"),
        ({"text": TEXT.upper().replace("THE GREEN", "THE BIG GREEN")}, "near-duplicate"),
    ],
)
def test_each_drop_is_reported_with_its_place_and_reason(changes, reason, renderer):
    cleaned = clean([GATE, replace(GATE, origin="other", **changes)], renderer)

    assert [pair.id for pair in cleaned.pairs] == ["gate"]
    assert [(drop.origin, drop.reason) for drop in cleaned.dropped] == [("other", reason)]


@pytest.mark.parametrize(
    "code", [f"```plantuml\n{CODE}\n```", CODE.replace("\n", "\r\n"), CODE.replace("\n", r"\n")]
)
def test_code_is_unwrapped_and_a_missing_type_and_grade_are_found(code, renderer):
    (pair,) = clean([replace(GATE, type="", plantuml=code)], renderer).pairs

    assert (pair.plantuml, pair.type, pair.complexity) == (CODE, "state", "simple")


def test_one_description_may_have_diagrams_of_two_types_and_ids_stay_unique(renderer):
    steps = replace(GATE, type="activity", plantuml="@startuml\nstart\n:open;\nstop\n@enduml")

    assert [pair.id for pair in clean([GATE, steps], renderer).pairs] == ["gate", "gate (2)"]


def test_a_domain_has_one_spelling(renderer):
    first = replace(GATE, domain="Access control")
    second = replace(GATE, domain="ACCESS_CONTROL", text="A door opens.")

    assert {pair.domain for pair in clean([first, second], renderer).pairs} == {"Access control"}
