from pathlib import Path
from tempfile import TemporaryDirectory

from reqloom.extract.sentences import sentences_of
from reqloom.extract.tables import read_row
from reqloom.model.frames import Act, Bounds, Change, Goal, HasPart, HasState, Transfer
from reqloom.readers import read_specification


def table(*rows):
    header, *body = (f"| {row} |" for row in rows)
    rule = "|---" * (header.count("|") - 1) + "|"
    with TemporaryDirectory() as folder:
        file = Path(folder) / "hoist.md"
        file.write_text("\n".join(("R-1 The hoist shall lift.", "", header, rule, *body)), "utf-8")
        return read_specification([file])


def frames(kind, *rows):
    readings = (read_row(passage, "fast") for passage in table(*rows).passages)
    return [frame for reading in readings if reading for frame in reading.every(kind)]


def texts(names):
    return [name.text for name in names]


def test_a_transition_row_gives_a_change_with_its_effect():
    rows = ("From | Event / Trigger | Guard | Action | To", "Idle, Hold | Start | - | Lift | Run")
    ((change,), (effect,)) = frames(Change, *rows), frames(Act, *rows)
    assert (texts(change.sources), texts(change.targets)) == (["Idle", "Hold"], ["Run"])
    assert (str(change.condition()), change.effects) == ("Start", (effect.cue,))


def test_any_state_may_have_exceptions():
    (change,) = frames(Change, "Current State | Next State", "Any except Service or Off | Fault")
    assert (change.from_any, texts(change.excepted)) == (True, ["Service", "Off"])


def test_a_row_may_forbid_its_transition():
    (change,) = frames(Change, "From mode | To mode | Trigger", "Fault | Run | Not allowed")
    assert not change.holds


def test_a_mode_table_names_states():
    rows = ("Mode | Description", "Idle (initial) | It waits.", "Run | It lifts.")
    assert [(s.state.text, s.initial) for s in frames(HasState, *rows)] == [
        ("Idle", True),
        ("Run", False),
    ]


def test_an_interface_row_gives_a_transfer_and_its_rate():
    rows = ("Signal name | Source | Destination | Period (ms)", "Load | Cell | Drive; Panel | 20")
    ((sent,), (rate,)) = frames(Transfer, *rows), frames(Bounds, *rows)
    assert (texts(sent.sources), texts(sent.targets)) == (["Cell"], ["Drive", "Panel"])
    assert (rate.deed, rate.quantity.formula("t")) == (sent.cue, "t = 20 ms")


def test_the_source_of_a_requirement_sends_nothing():
    assert frames(Transfer, "Message | Source", "Load | Customer") == []


def test_a_parts_row_gives_a_part_and_its_values():
    rows = ("Assembly | Component | Qty | Characteristics", "Hoist | Brake | 2 | Mass: 8 kg max")
    ((part,), (bound,)) = frames(HasPart, *rows), frames(Bounds, *rows)
    assert (part.whole.text, part.part.text, part.count.high) == ("Hoist", "Brake", 2)
    assert (
        bound.quantity.formula(f"{bound.owner.text} {bound.property.text}") == "Brake Mass ≤ 8 kg"
    )


def test_a_range_is_the_limit_and_a_default_is_not():
    rows = (
        "Parameter | Min | Default | Max | Unit",
        "Speed | 1 | 2 | 5 | m/s",
        "Load | - | - | 2 | t",
    )
    formulas = [bound.quantity.formula(bound.property.text) for bound in frames(Bounds, *rows)]
    assert formulas == ["1 m/s ≤ Speed ≤ 5 m/s", "Load ≤ 2 t"]


def test_an_amount_holds_only_for_the_case_of_its_row():
    (bound,) = frames(Bounds, "Priority | Flash rate", "High | 2 Hz")
    assert (bound.property.text, str(bound.condition())) == ("Flash rate", "Priority is High")


def test_a_role_has_a_goal_for_each_function():
    goals = frames(Goal, "Role | Functions", "Rigger | Lock the drum; cannot edit limits")
    assert [(goal.predicate, goal.holds) for goal in goals] == [
        ("Lock the drum", True),
        ("edit limits", False),
    ]


def test_only_the_prose_of_a_row_goes_to_the_encoder():
    rows = (
        "Component | Behaviour | Remark",
        "Brake | holds the drum when idle | as on the old one",
    )
    _, sentence = sentences_of(table(*rows))
    assert (sentence.lead.text, sentence.own.text) == ("Brake", "holds the drum when idle")
