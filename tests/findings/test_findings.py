import json
from dataclasses import replace

import pytest

from reqloom.findings import find
from reqloom.readers import read_specification
from tests.extract.reading import model_of
from tests.extract.test_fast import SPECS, modelled


def found(text, kind):
    return [finding.requirements for finding in find(model_of(text)) if finding.kind == kind]


@pytest.mark.parametrize("path", SPECS, ids=lambda path: path.stem)
def test_exactly_the_planted_defects_are_found(path):
    planted = json.loads(path.with_suffix(".gold.json").read_text("utf-8"))["planted"]
    findings = find(modelled(read_specification([path])))
    assert [(f.kind, list(f.requirements)) for f in findings] == [
        (p["kind"], p["requirements"]) for p in planted
    ]


@pytest.mark.parametrize(
    "text",
    [
        "The kiosk shall print a receipt.\nThe kiosk shall not print a receipt.",
        "The tank shall have a volume of at least 450 L.\n"
        "The volume of the tank shall not exceed 0.4 m³.",
        "The horn shall sound the tone for 2 min.\nThe horn shall sound the tone for at most 90 s.",
        "The kiosk shall print a receipt.\nThe kiosk shall be prevented from printing a receipt.",
        "The supply shall have a voltage of 24 V DC.\nThe supply shall have a voltage of 12 V.",
    ],
)
def test_a_contradiction_is_found_across_wordings_and_units(text):
    assert found(text, "contradiction") == [("R1", "R2")]


@pytest.mark.parametrize(
    "text",
    [
        "The kiosk shall print a receipt.\n"
        "If the paper is out, the kiosk shall not print a receipt.",
        "The tank shall have a volume of at least 350 L.\n"
        "The volume of the tank shall not exceed 0.4 m³.",
        "The front lamp shall have a power of 5 W.\nThe rear lamp shall have a power of 9 W.",
        "The supply shall have a voltage of 24 V DC.\nThe supply shall have a voltage of 230 V AC.",
        "The fan shall have a noise of 40 dB(A).\nThe fan shall have a noise of at most 50 dB.",
        "The fan shall have a cost of $40.\nThe fan shall have a cost of €35.",
    ],
)
def test_exceptions_compatible_limits_and_other_things_are_no_contradiction(text):
    assert found(text, "contradiction") == []


def test_faults_of_a_state_machine_name_their_requirements():
    text = """
        The gate is initially Shut.
        When the key is turned, the gate shall go from Shut to Open.
        When the key is turned, the gate shall go from Shut to Locked.
        When the timer expires, the gate shall go from Open to Shut.
        When the lever is pulled, the gate shall go from Manual to Shut.
    """
    assert found(text, "conflicting_transitions") == [("R2", "R3")]
    assert found(text, "dead_end_state") == [("R3",)]
    assert found(text, "unreachable_state") == [("R5",)]


def test_wording_is_checked():
    text = """
        The unit shall log all faults.
        The unit must log faults.
        The menu shall be user-friendly.
        The range shall be TBD.
    """
    assert found(text, "duplicate_requirement") == [("R1", "R2")]
    assert found(text, "vague_requirement") == [("R3",), ("R4",)]
    assert found(text, "unmodelled_requirement") == [("R3",), ("R4",)]


def test_an_abbreviation_is_reported_until_it_is_spelled_out():
    text = "The unit shall reset the WDT."
    assert found(text, "undefined_term") == [("R1",)]
    assert found(f"The unit has a Watch Dog Timer (WDT).\n{text}", "undefined_term") == []


def test_an_element_without_evidence_is_reported():
    model = model_of("The hoist comprises a drum.")
    hoist, drum = model.of_kind("block")
    findings = find(replace(model, elements=(hoist, replace(drum, evidence=()))))
    assert [(f.kind, f.elements) for f in findings] == [("unsupported_element", (drum.id,))]


def test_a_requirement_with_only_a_title_is_reported():
    text = "Window Settings -\nWindow Size – The unit shall keep 4 frames."
    assert found(text, "vague_requirement") == [("R1",)]
