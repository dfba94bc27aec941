import pytest

from reqloom import views
from reqloom.findings import exploration, find
from reqloom.model import Assignment, Fault
from reqloom.views.drawing import draw
from tests.findings.checked import found, goes, keys, model_of, of_kind, starts

LATHE = (
    starts("spindle", "Still"),
    starts("guard", "Shut"),
    "The [T1 spindle] shall never be in Turning while the [T2 guard] is in Lifted.",
    goes("spindle", "Still", "Turning", "the key is turned and the guard is in Shut"),
    goes("spindle", "Turning", "Still", "the brake is pulled"),
    goes("guard", "Lifted", "Shut", "the lever is pushed"),
)
PEDAL = goes("guard", "Shut", "Lifted", "the pedal is pressed")
BURNER = (
    starts("burner", "Cold"),
    goes("burner", "Cold", "Purge", "heat is demanded"),
    goes("burner", "Purge", "Firing", "the timer expires"),
    goes("burner", "Firing", "Cold", "the demand ends"),
)
SHORTCUT = goes("burner", "Cold", "Firing", "the test key is turned")


def rivals(first, second):
    return goes("tram", "Coasting", "Braking", first), goes("tram", "Coasting", "Motoring", second)


def test_guards_that_can_hold_together_are_shown_with_such_values():
    lines = rivals(
        *(f"a request arrives and the speed is {r}" for r in ("at least 18 km/h", "at most 5 m/s"))
    )
    (finding,) = found("conflicting_transitions", *lines)
    assert Assignment("speed", 18, "km/h") in finding.witness.values


@pytest.mark.parametrize(
    ("first", "second", "conflicts"),
    [
        ("the key is pressed", "the operator presses the key", True),
        ("the lap ends and the bin is full", "the lap ends and the charge is below 5 %", True),
        ("the speed exceeds 30 km/h", "the speed is below 10 m/s", True),
        ("the speed exceeds 36 km/h", "the speed is below 10 m/s", False),
        ("the lap ends and the door is open", "the lap ends and the door is closed", False),
        ("the lap ends and the bin is full", "the lap ends and the bin is not full", False),
        ("the key is pressed and the bin is full", "the lap ends and the bin is full", False),
        ("the test passes", "the test fails", False),
    ],
)
def test_transitions_conflict_only_where_one_case_enables_both(first, second, conflicts):
    assert bool(keys("conflicting_transitions", *rivals(first, second))) == conflicts


def test_the_shortest_run_across_machines_is_the_witness_and_is_drawn(renderer):
    model = model_of(*LATHE, PEDAL)
    (finding,) = of_kind("unsafe_state", model)
    name = {element.id: element.name for element in model.elements}
    assert finding.requirements == ("R3", "R4", "R7")
    assert [name[id] for id in finding.witness.start] == ["Still", "Shut"]
    assert [(name[e.machine], name[e.target]) for e in finding.witness.events] == [
        ("Spindle", "Turning"),
        ("Guard", "Lifted"),
    ]
    (diagram,) = (d for d in views.diagrams(model, [finding]) if d.slug == finding.witness.diagram)
    svg = draw(diagram, renderer).svg
    assert all(f'data-id="{event.transition}"' in svg for event in finding.witness.events)


@pytest.mark.parametrize(
    "lines",
    [
        [goes("guard", "Shut", "Lifted", "the pedal is pressed while the spindle is in Still")],
        [PEDAL, goes("spindle", "Turning", "Still", "the pedal is pressed")],
        [PEDAL, goes("spindle", "Turning", "Still", "the guard is in Lifted")],
    ],
)
def test_an_interlock_a_shared_event_or_a_reaction_keeps_the_invariant(lines):
    assert keys("unsafe_state", *LATHE, *lines) == []


@pytest.mark.parametrize(
    "rule",
    [
        "The [T1 burner] shall not enter Firing without first passing through Purge.",
        "The [T1 burner] shall enter Firing only after it has been in Purge.",
        "The [T1 burner] shall always pass through Purge before it enters Firing.",
        "The [T1 burner] shall never [go2 go :: not of1 from3 to4] from [S3 Cold] to [S4 Firing].",
    ],
)
def test_a_state_that_must_come_first_is_checked_however_that_is_said(rule):
    assert keys("unsafe_state", *BURNER, rule) == []
    assert keys("unsafe_state", *BURNER, rule, SHORTCUT) == [("R5", "R6")]


def test_a_search_that_reaches_its_limit_says_so(monkeypatch):
    monkeypatch.setattr(exploration, "MOST_CONFIGURATIONS", 1)
    assert keys("unfinished_check", *LATHE, PEDAL) == [("R3",)]


def test_states_with_no_way_in_or_out_name_their_requirements():
    lines = (
        *BURNER,
        goes("burner", "Firing", "Locked", "the flame is lost"),
        goes("burner", "Manual", "Cold", "the lever is pulled"),
    )
    assert keys("dead_end_state", *lines) == [("R5",)]
    assert keys("unreachable_state", *lines) == [("R6",)]


def test_the_document_is_not_blamed_where_a_transition_may_have_been_missed():
    lines = (*BURNER, goes("burner", "Firing", "Locked", "the flame is lost"))
    assert found("dead_end_state", *lines, "Locked ends once the bolt is drawn.") == []
    (question,) = found("dead_end_state", *lines, "When it is reset, Locked gives way.")
    assert question.fault is Fault.READING


def test_a_machine_that_is_mostly_in_a_figure_gets_one_remark():
    lines = (
        *BURNER,
        "The [T1 burner :: state2,3] has a [S2 Manual] mode and a [S3 Service] mode.",
        "See Figure 2, the state machine.",
    )
    kinds = [f.kind for f in find(model_of(*lines)) if f.kind != "unmodelled_requirement"]
    assert kinds == ["incomplete_machine"]
