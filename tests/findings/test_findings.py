import json
from dataclasses import replace
from pathlib import Path

import pytest

from reqloom.findings import find
from reqloom.pipeline import build_model
from reqloom.readers import read_specification
from reqloom.settings import Settings
from reqloom.text.terms import defined_terms
from tests.assemble.labelled import modelled

SPECS = sorted((Path(__file__).parents[1] / "cases" / "specs").glob("*.md"))
PRINTS = "The [T1 kiosk] shall [do2 print :: by1 obj3] a [I3 receipt]."


def found(text, kind):
    return [finding.requirements for finding in find(modelled(text)) if finding.kind == kind]


def has(thing, measure, amount, comparator=""):
    return (
        f"The [T1 {thing} :: has2] shall have a [P2 {measure}] of {comparator} "
        f"[Q3 {amount} :: of1 prop2]."
    )


VOLUME = "The [P1 volume] of the [T2 tank :: has1] shall not exceed [Q3 0.4 m³ :: of2 prop1]."
SOUNDS = "The [T1 horn] shall [do2 sound :: by1 obj3] the [I3 tone] for {}[Q4 {} :: of2]."


@pytest.mark.parametrize("path", SPECS, ids=lambda path: path.stem)
def test_exactly_the_planted_defects_are_found(path, tmp_path):
    planted = json.loads(path.with_suffix(".gold.json").read_text("utf-8"))["planted"]
    model = build_model(read_specification([path]), Settings(text_cache=tmp_path))
    findings = [(f.kind, list(f.requirements)) for f in find(model.without_suggestions())]
    # That the reader made nothing of a requirement is no claim about the document.
    defects = [finding for finding in findings if finding[0] != "unmodelled_requirement"]
    assert defects == [(p["kind"], p["requirements"]) for p in planted]


@pytest.mark.parametrize(
    "lines",
    [
        (PRINTS, "The [T1 kiosk] shall not [do2 print :: not by1 obj3] a [I3 receipt]."),
        (has("tank", "volume", "450 L", "at least"), VOLUME),
        (SOUNDS.format("", "2 min"), SOUNDS.format("at most ", "90 s")),
        (
            PRINTS,
            "The [T1 kiosk] shall be prevented from [do2 printing :: not by1 obj3] a [I3 receipt].",
        ),
        (has("supply", "voltage", "24 V DC"), has("supply", "voltage", "12 V")),
        (PRINTS, "The [T1 kiosk] shall not print a receipt."),
    ],
)
def test_a_contradiction_is_found_across_wordings_and_units(lines):
    assert found("\n".join(lines), "contradiction") == [("R1", "R2")]


@pytest.mark.parametrize(
    "lines",
    [
        (
            PRINTS,
            "[C4 If the paper is out], the [T1 kiosk] shall not [do2 print :: not by1 obj3 if4] a "
            "[I3 receipt].",
        ),
        (has("tank", "volume", "350 L", "at least"), VOLUME),
        (
            PRINTS,
            "The [T1 kiosk] shall not [do2 print :: not by1 obj3] a [I3 receipt] more than once.",
        ),
        (has("front lamp", "power", "5 W"), has("rear lamp", "power", "9 W")),
        (has("supply", "voltage", "24 V DC"), has("supply", "voltage", "230 V AC")),
        (has("fan", "noise", "40 dB(A)"), has("fan", "noise", "50 dB", "at most")),
        (has("fan", "cost", "$40"), has("fan", "cost", "€35")),
    ],
)
def test_exceptions_compatible_limits_and_other_things_are_no_contradiction(lines):
    assert found("\n".join(lines), "contradiction") == []


def test_faults_of_a_state_machine_name_their_requirements():
    moves = (
        f"[C1 When the {event}], the [T2 gate] shall [go3 go :: of2 from4 to5 if1] "
        f"from [S4 {source}] to [S5 {target}]."
        for event, source, target in (
            ("key is turned", "Shut", "Open"),
            ("key is turned", "Shut", "Locked"),
            ("timer expires", "Open", "Shut"),
            ("lever is pulled", "Manual", "Shut"),
        )
    )
    text = "\n".join(("The [T1 gate :: state2] is initially [S2 Shut :: initial].", *moves))
    assert found(text, "conflicting_transitions") == [("R2", "R3")]
    assert found(text, "dead_end_state") == [("R3",)]
    assert found(text, "unreachable_state") == [("R5",)]


def test_a_state_is_not_reported_where_an_unread_requirement_may_lead_out_of_it():
    moves = "\n".join(
        f"[C1 When the key is {event}], the [T2 gate] shall [go3 go :: of2 from4 to5 if1] "
        f"from [S4 {source}] to [S5 {target}]."
        for event, source, target in (("turned", "Shut", "Open"), ("pulled", "Open", "Locked"))
    )
    assert found(moves, "dead_end_state") == [("R2",)]
    assert found(f"{moves}\nLocked ends once the bolt is drawn.", "dead_end_state") == []


def test_wording_is_checked():
    text = """
        The [T1 unit] shall [do2 log :: by1 obj3] all [I3 faults].
        The [T1 unit] must [do2 log :: by1 obj3] [I3 faults].
        The [T1 menu] shall be user-friendly.
        The range shall be TBD.
    """
    assert found(text, "duplicate_requirement") == [("R1", "R2")]
    assert found(text, "vague_requirement") == [("R3",), ("R4",)]
    assert found(text, "unmodelled_requirement") == [("R3",), ("R4",)]


def test_an_abbreviation_is_reported_until_it_is_spelled_out():
    text = "The [T1 unit] shall [do2 reset :: by1 obj3] the [T3 WDT]."
    spelled = "The [T1 unit :: part2] has a [T2 Watch Dog Timer] ([T3 WDT :: same2])."
    assert found(text, "undefined_term") == [("R1",)]
    model = modelled(f"{spelled}\n{text}")
    findings = find(replace(model, terms=defined_terms(model.specification)))
    assert "undefined_term" not in [finding.kind for finding in findings]


def test_an_element_without_evidence_is_reported():
    model = modelled("The [T1 hoist :: part2] comprises a [T2 drum].")
    hoist, drum = model.of_kind("block")
    findings = find(replace(model, elements=(hoist, replace(drum, evidence=()))))
    assert [(f.kind, f.elements) for f in findings] == [("unsupported_element", (drum.id,))]


def test_a_requirement_with_only_a_title_is_reported():
    text = "Window Settings -\nWindow Size – The [T1 unit] shall [do2 keep :: by1] 4 frames."
    assert found(text, "vague_requirement") == [("R1",)]
