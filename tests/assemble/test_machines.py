import pytest

from reqloom.model import End, State, Transition
from tests.assemble.labelled import modelled

STATES = "The [T1 pump :: state2,3,4] has the states [S2 Idle], [S3 Run] and [S4 Fault].\n"
PADDING = "The [T1 pump] is blue.\n" * 130


def go(source, target, owner="pump"):
    return (
        f"The [T1 {owner}] shall [go2 go :: of1 from3 to4] from [S3 {source}] to [S4 {target}].\n"
    )


def transitions(text, **options):
    model = modelled(text, **options).without_suggestions()
    return [
        f"{model.by_id[t.source].name} {'x' if t.negated else '>'} {model.by_id[t.target].name}"
        f" {t.caption}".strip()
        for t in model.every(Transition)
    ]


def states(text):
    model = modelled(text).without_suggestions()
    return [f"{model.by_id[state.owner].name}.{state.name}" for state in model.every(State)]


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        (
            "[C5 When the key turns], the [T1 pump] shall [go2 go :: of1 from3 to4 if5 effect6] "
            "from [S3 Idle] to [S4 Run] and [do6 open :: obj7] [T7 valves], provided it is cold.",
            ["Idle > Run key turns [it is cold] / open valves"],
        ),
        (
            "The [T1 pump] shall not [go2 go :: of1 from3 to4] from [S3 Idle] to [S4 Run] "
            "unless the lid is shut.",
            ["Idle > Run [lid is shut]"],
        ),
        (go("Fault", "Run").replace("shall", "shall not"), ["Fault x Run"]),
        (go("Fault", "Run").replace("shall", "need not"), []),
        (go("Idle", "Run").replace("].\n", "] after 8 s."), ["Idle > Run after 8 s"]),
        (
            "In any state except [S3 Idle], it shall [go1 enter :: to2] [S2 Fault] if it leaks.",
            ["Run > Fault it leaks"],
        ),
        (
            "[go1 Enter :: any to2] [S2 Fault] from any state.",
            ["Idle > Fault", "Run > Fault"],
        ),
        (
            "[C3 When not in [S4 Idle]], it shall [go1 enter :: to2 if3] [S2 Fault].",
            ["Run > Fault"],
        ),
        (
            "[C3 When a leak is found in the [S4 Run] state], [go1 enter :: to2 if3] [S2 Fault].",
            ["Run > Fault leak is found"],
        ),
        (
            "[C3 If it leaks during [S4 Idle] or [S5 Run]], [go1 enter :: to2 if3] [S2 Fault].",
            ["Idle > Fault it leaks", "Run > Fault it leaks"],
        ),
        (
            "[C3 While it is in [S4 Run] and the lid is up], [go1 enter :: to2 if3] [S2 Idle].",
            ["Run > Idle [lid is up]"],
        ),
        (
            "It [go1 stays :: to2 if3] in [S2 Fault] [C3 until it is reset], "
            "and then [go4 becomes :: to5] [S5 Idle].",
            ["Fault > Idle it is reset"],
        ),
        (
            "It shall not [go1 leave :: from2 if3] [S2 Fault] [C3 until it is reset], "
            "whereupon it shall [go4 enter :: to5] [S5 Idle].",
            ["Fault > Idle [it is reset]"],
        ),
        (
            "In [S1 Idle], [C2 if it is primed], it shall [go3 enter :: from1 to4 if2] [S4 Run]; "
            "[C5 otherwise] it shall [go6 enter :: to7 if5 or3] [S7 Fault].",
            ["Idle > Run it is primed", "Idle > Fault [not (it is primed)]"],
        ),
        ("It shall [go1 go :: to2] from Run to [S2 Idle].", ["Run > Idle"]),
        ("# 3.1 Run Mode\nIt shall [go1 enter :: to2] [S2 Fault].", ["Run > Fault"]),
        ("It shall [go1 enter :: to2] [S2 Fault].", []),
    ],
)
def test_a_change_gives_its_transitions(text, drawn):
    assert transitions(STATES + text) == drawn


def test_a_description_moves_on_from_the_sentence_before():
    text = STATES + go("Idle", "Run") + "It [go1 returns :: to2] to [S2 Idle] when it is empty."
    assert transitions(text, described=True) == ["Run > Idle it is empty", "Idle > Run"]


def test_a_bare_restatement_joins_the_transition_that_has_a_trigger():
    text = STATES + go("Idle", "Run") + go("Idle", "Run").replace("].\n", "] when it is primed.")
    assert transitions(text) == ["Idle > Run it is primed"]
    assert modelled(text).every(Transition)[0].requirements == ("R3", "R2")


def test_a_ban_overrules_any_state():
    ban = go("Idle", "Fault").replace("shall", "shall never")
    text = STATES + ban + "[go1 Enter :: any to2] [S2 Fault] from any state."
    assert transitions(text) == ["Idle x Fault", "Run > Fault"]


def test_a_state_is_one_however_it_is_spelt():
    text = (
        "The [T1 pump :: state2] has the mode [S2 Keep Vein Open] ([S3 KVO :: same2]).\n"
        + go("KVO", "Fail-Safe")
        + go("FAIL_SAFE", "KVO mode")
        + go("failsafe", "Keep Vein Open")
    )
    assert len(states(text)) == 2


def test_two_owners_keep_their_own_states_of_one_name():
    text = go("Idle", "Run", "belt") + go("Idle", "Grind", "mill") + go("Grind", "Idle", "mill")
    unowned = "It shall [go1 go :: from2 to3] from [S2 Run] to [S3 Idle]."
    assert states(text + unowned) == ["Belt.Idle", "Belt.Run", "Mill.Idle", "Mill.Grind"]


def test_one_slip_of_the_owner_is_outvoted():
    cycle = go("Idle", "Run") + go("Run", "Fault") + go("Fault", "Idle")
    assert states(STATES + cycle + go("Run", "Idle", "lid")) == states(STATES)


def test_a_status_word_said_once_in_a_long_document_is_no_state():
    passing = "The [T1 pump :: state2] is [S2 warm].\n"
    assert "Pump.Warm" in states(STATES + passing)
    assert states(STATES + passing + PADDING) == ["Pump.Idle", "Pump.Run", "Pump.Fault"]


def test_a_mode_that_is_set_is_a_region_of_its_own():
    text = "The [T1 pump] shall [go2 set :: of1] the Log Mode to the given value, either on or off."
    assert transitions(STATES + text) == ["Log Off > Log On", "Log On > Log Off"]


def test_of_two_states_each_is_entered_from_the_other_but_not_at_the_start():
    start = "The [T1 fan] shall [go2 start :: of1 to3] in [S3 Off].\n"
    text = start + "The [T1 fan] shall [go2 enter :: of1 to3] [S3 On] when it is hot."
    assert transitions(text) == ["Off > On it is hot"]


def test_one_state_is_no_machine():
    assert states("The [T1 pump :: state2] is [S2 off].") == []


def test_headings_name_modes():
    sections = (
        f"# 3.{n} {name} Mode\nThe [T1 pump] shall [do2 hum :: by1].\n"
        for n, name in enumerate("XYZ")
    )
    assert states("".join(sections)) == ["Pump.X", "Pump.Y", "Pump.Z"]


def test_substates_lie_in_their_parent_which_any_state_leaves_as_a_whole():
    nested = "[S1 Run :: part2,3] holds [S2 Slow :: initial] and [S3 Fast].\n"
    text = STATES + nested + "[go1 Enter :: any to2] [S2 Fault] from any state."
    assert states(text)[-2:] == ["Run.Slow", "Run.Fast"]
    assert transitions(text) == ["Idle > Fault", "Run > Fault"]


def test_a_machine_starts_and_ends_where_it_is_said_to():
    model = modelled(STATES + "It starts in [S1 Idle :: initial] and ends in [S2 Fault :: final].")
    (last,) = model.every(Transition)
    assert [model.by_id[id].name for id in model.initial] == ["Idle"]
    assert (model.by_id[last.source].name, type(model.by_id[last.target])) == ("Fault", End)


def test_states_that_are_active_together_lie_in_two_regions():
    text = go("Idle", "Run") + go("Dark", "Lit") + "[S1 Run] goes with [S2 Lit :: with1]."
    regions = {state.name: state.region for state in modelled(text).every(State)}
    assert regions["Idle"] == regions["Run"] != regions["Dark"] == regions["Lit"]


def test_neither_another_machines_state_nor_an_order_of_states_makes_a_transition():
    model = modelled(
        "[C1 When the [T2 lid] is in [S3 Shut]], the [T4 rotor] shall "
        "[go5 go :: of4 from3,6 to7 if1] from [S6 Still] to [S7 Balancing].\n"
        "The [T1 rotor] shall not [go2 enter :: not of1 from5 to3 if4] [S3 Spinning] "
        "[C4 without first passing through [S5 Still]]."
    )
    moves = (r for r in model.relations if r.kind == "transition")
    names = [(model.by_id[r.source].name, model.by_id[r.target].name) for r in moves]
    assert names == [("Still", "Balancing")]


@pytest.mark.parametrize(
    "text",
    [
        "The [T1 pump] has three modes: idle, fast run and purge.",
        "The modes of the [T1 pump] are Idle, Fast Run and Purge.",
        "The [T1 pump] shall report its mode (idle / fast run / purge).",
        "".join(
            f"It has the following modes: >> {name}: the [T1 pump] hums.\n"
            for name in ("Idle", "Fast Run", "Purge")
        ),
        "".join(f"{name} mode: the [T1 pump] hums.\n" for name in ("Idle", "Fast Run", "Purge")),
    ],
)
def test_modes_that_are_listed_or_defined_are_found_though_none_was_marked(text):
    assert states(text + "\n" + PADDING) == ["Pump.Idle", "Pump.Fast Run", "Pump.Purge"]


def test_the_current_mode_and_the_pump_state_are_no_states():
    text = "It shall stay in the [S1 current] mode, and log the pump state.\n"
    assert states(STATES + text) == states(STATES)


def test_a_name_that_was_cut_is_whole_and_alternatives_are_two():
    text = "The [T1 pump :: state2,3] is in Start[S2 -up] or is [S3 on/off]."
    assert states(text) == ["Pump.Start-up", "Pump.On", "Pump.Off"]


def test_what_is_enabled_and_disabled_has_two_states():
    command = "[C1 On {0} Leak Check command], the [T2 pump] shall [do3 beep :: by2 if1].\n"
    assert transitions(command.format("an Enable") + command.format("a Disable") + PADDING) == [
        "Leak Check Disabled > Leak Check Enabled Enable Leak Check command",
        "Leak Check Enabled > Leak Check Disabled Disable Leak Check command",
    ]


def test_what_may_never_be_disabled_is_no_switch():
    text = "The [T1 pump] shall enable the guard.\nThe [T1 pump] shall not disable the guard.\n"
    assert states(text + PADDING) == []


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        ("The change from [S1 Idle] to [S2 Run] shall be smooth.", ["Idle > Run"]),
        ("The change from [S1 Idle] to [S2 Run] shall never occur.", ["Idle x Run"]),
        ("It shall never go into [S1 Run] mode during [S2 Idle].", []),
        ("At the end of [S1 Idle], [S2 Run] shall start.", ["Idle > Run"]),
    ],
)
def test_a_change_that_was_not_marked_is_read_from_its_states(text, drawn):
    assert transitions(STATES + text) == drawn


def test_modes_that_are_each_told_of_another_thing_are_the_systems():
    text = (
        "The [T1 pump :: part2,3] has a [T2 motor] and a [T3 valve].\n"
        "The [T1 motor] shall [go2 enter :: of1 to3] [S3 Eco] mode.\n"
        "The [T1 valve] shall [go2 enter :: of1 to3] [S3 Rinse] mode.\n"
    )
    assert states(text * 2 + PADDING) == ["Pump.Eco", "Pump.Rinse"]
