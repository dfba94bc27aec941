from dataclasses import replace

import pytest
import z3

from reqloom.findings import find
from reqloom.model import Assignment, Fault, Severity, Status, Value
from reqloom.text.quantities import read_quantities
from tests.findings.checked import does, found, has, keys, marked, model_of, of_kind

KIND = "contradiction"
VOLUME = "The [P1 volume] of the [T2 tank :: has1] shall not exceed [Q3 0.4 m³ :: of2 prop1]."
SOUNDS = "The [T1 horn] shall [do2 sound :: by1 obj3] the [I3 tone] {}[Q4 {} :: of2]."
WARM = does("open", "vent", "When the air temperature is above 26 °C")


@pytest.mark.parametrize(
    "lines",
    [
        (does("print", "slip"), does("print", "slip", denied=True)),
        (does("print", "slip"), "The [T1 unit] shall not print the slip."),
        (
            does("open", "vent", "When the level is above 80 %"),
            "The [T1 unit] shall not open the vent while the level is below 90 %.",
        ),
        (has("tank", "volume", "450 L", "at least"), VOLUME),
        (has("oven", "heat", "140 ° F", "at least"), has("oven", "heat", "60 °C", "less than")),
        (SOUNDS.format("for ", "2 min"), SOUNDS.format("for at most ", "90 s")),
        (SOUNDS.format("within ", "1 s"), SOUNDS.format("no sooner than ", "2 s")),
        (has("supply", "voltage", "24 V DC"), has("supply", "voltage", "12 V")),
        (has("belt", "minimum speed", "3 m/s"), has("belt", "maximum speed", "2 m/s")),
        (WARM, does("close", "vent", "When the air temperature is below 29 °C")),
        (WARM, does("open", "vent", "While the temperature is 80 °F or lower", denied=True)),
        (
            does("open", "vent", "When the speed is 9 m/s or more"),
            "The [T1 unit] shall [do2 open :: by1 obj3 if4] the [T3 vent] "
            "[C4 only when the speed is below 36 km/h].",
        ),
    ],
)
def test_a_contradiction_is_found_across_wordings_and_units(lines):
    assert keys(KIND, *lines) == [("R1", "R2")]


@pytest.mark.parametrize(
    "lines",
    [
        (does("print", "slip"), does("print", "slip", "If the paper is out", denied=True)),
        (does("print", "slip"), does("print", "slip", denied=True, rest=" more than once")),
        (has("tank", "volume", "400 L", "at least"), VOLUME),
        (has("front lamp", "power", "5 W"), has("rear lamp", "power", "9 W")),
        (has("supply", "voltage", "24 V DC"), has("supply", "voltage", "230 V AC")),
        (has("fan", "noise", "40 dB(A)"), has("fan", "noise", "30 dB", "at most")),
        (has("fan", "cost", "$40"), has("fan", "cost", "€35")),
        (has("belt", "minimum speed", "1 m/s"), has("belt", "maximum speed", "2 m/s")),
        (SOUNDS.format("every ", "10 s"), SOUNDS.format("within ", "1 s")),
        (WARM, does("open", "vent", "While the air temperature is at most 26 °C", denied=True)),
        (WARM, does("open", "vent", "Unless the lid is shut", denied=True)),
        (does("dim", "lamp", "In Day mode"), does("dim", "lamp", "In Night mode", denied=True)),
        (
            does("dim", "lamp", "In all modes except Night mode"),
            does("dim", "lamp", "In Night mode", denied=True),
        ),
        (
            does("lock", "table", "Upon receipt of a command"),
            does("unlock", "table", "Upon receipt of a command"),
        ),
        (
            does("open", "vent", "When the key is pressed"),
            does("open", "vent", "When the timer expires", denied=True),
        ),
    ],
)
def test_exceptions_compatible_limits_and_other_cases_are_no_contradiction(lines):
    assert keys(KIND, *lines) == []


def test_the_witness_is_a_round_value_for_which_both_apply():
    ban = does("open", "vent", "While the air temperature is below 29 °C", denied=True)
    (finding,) = found(KIND, WARM, ban)
    assert finding.witness.values == (Assignment("air temperature", 28, "°C"),)
    assert "air temperature = 28 °C" in finding.message


def test_unrelated_conditions_only_leave_open_which_prevails():
    smoke = does("unlock", "door", "When smoke is detected")
    (finding,) = found(KIND, smoke, does("unlock", "door", "In Lockdown mode", denied=True))
    assert (finding.severity, finding.witness.words) == (
        Severity.MAJOR,
        "smoke is detected, in Lockdown mode",
    )


def test_a_chain_of_compared_amounts_gives_the_smallest_set():
    lines = (
        has("boiler", "working pressure", "12 bar", "at least"),
        has("boiler", "working pressure", "20 bar", "at most"),
        "The set pressure of the [T1 valve] shall exceed the working pressure of the [T2 boiler].",
        has("valve", "set pressure", "1.2 MPa", "at most"),
    )
    assert keys(KIND, *lines) == [("R1", "R3", "R4")]
    assert keys(KIND, *lines[:3], has("valve", "set pressure", "1.3 MPa", "at most")) == []


def test_a_chain_of_duties_names_the_one_in_between():
    assert keys(
        KIND,
        does("open", "vent", "If smoke is detected"),
        does("stop", "fan", "Whenever the vent is open"),
        does("stop", "fan", "If smoke is detected", denied=True),
    ) == [("R1", "R2", "R3")]


def test_the_amounts_are_marked():
    lines = has("tank", "volume", "450 L", "at least"), VOLUME
    assert marked(found(KIND, *lines)[0], *lines) == ["at least 450 L", "not exceed 0.4 m³"]


def test_a_corrected_amount_counts_as_it_now_is():
    model = model_of(has("tank", "volume", "450 L", "at least"), VOLUME)

    def corrected(words):
        changes = {"value": read_quantities(words), "status": Status.ACCEPTED}
        elements = (replace(e, **changes) if isinstance(e, Value) else e for e in model.elements)
        return of_kind(KIND, replace(model, elements=tuple(elements)))

    assert corrected("at least 45 L; at most 0.4 m³") == []
    assert len(corrected("at least 500 L; at most 0.4 m³")) == 1


def test_a_doubtful_reading_is_a_question_until_it_is_accepted():
    model = model_of(does("print", "fare slip"), does("print", "slip", denied=True))
    duty, ban = model.claims
    doubtful = replace(duty, evidence=replace(duty.evidence, confidence=0.4))
    model = replace(model, claims=(doubtful, ban))
    accepted = tuple(replace(e, status=Status.ACCEPTED) for e in model.elements)
    (question,) = of_kind(KIND, model)
    (fault,) = of_kind(KIND, replace(model, elements=accepted))
    assert (question.fault, question.stands, fault.stands) == (Fault.READING, False, True)


def test_a_check_that_runs_out_of_time_says_so(monkeypatch):
    monkeypatch.setattr(z3.Solver, "check", lambda *_: z3.unknown)
    model = model_of(WARM, does("open", "vent", "While it is below 29 °C", denied=True))
    (finding,) = (f for f in find(model) if f.kind in (KIND, "unfinished_check"))
    assert (finding.kind, finding.requirements) == ("unfinished_check", ("R1", "R2"))


def test_leave_to_do_a_deed_clashes_with_a_ban_on_permitting_it():
    assert keys(
        "contradiction",
        "The [T1 unit] shall not [do2 permit :: not by1 obj3] [I3 venting].",
        "The [T1 unit] shall permit [do2 venting :: by1] at night.",
    ) == [("R1", "R2")]
