import pytest

from tests.extract.reading import edges, model_of


def transitions(text):
    return edges(model_of(text), "transition", "caption")


@pytest.mark.parametrize(
    "text",
    [
        "When the lid is closed, the oven shall go from Idle to Baking.",
        "While in Idle, the oven shall enter Baking when the lid is closed.",
        "The oven shall leave idle mode for baking mode once the lid is closed.",
        "Idle -> Baking when the lid is closed.",
    ],
)
def test_a_transition_is_read_in_any_wording(text):
    assert transitions(text) == [("Idle", "Baking", "lid closed")]


def test_trigger_guard_and_effect_are_told_apart():
    text = (
        "After 5 s in Armed mode, the siren shall flash the lamp and enter Loud, "
        "unless a key is in."
    )
    assert transitions(text) == [("Armed", "Loud", "after 5 s [unless a key is in] / flash lamp")]


def test_a_missing_source_is_the_state_just_reached():
    text = "The fan shall go from Slow to Fast on demand. It returns to Slow after 60 s."
    assert transitions(text)[1] == ("Fast", "Slow", "after 60 s")


def test_otherwise_leaves_the_same_state():
    text = (
        "While in Check, if the test passes, the unit shall enter Ready; "
        "otherwise it shall enter Failed."
    )
    assert [t[:2] for t in transitions(text)] == [("Check", "Ready"), ("Check", "Failed")]


def test_a_forbidden_move_is_no_transition():
    model = model_of("The lift shall not go from Parked to Moving.")
    assert not edges(model, "transition")
    assert "not go from Parked to Moving" in model.of_kind("constraint")[0].name


def test_two_blocks_have_their_own_states_of_one_name():
    model = model_of("""
        The pump shall go from Idle to Running on demand.
        The pump shall go from Running to Idle on release.
        The fan shall go from Idle to Blowing on heat.
        The fan shall go from Blowing to Idle on cold.
    """)
    idle = [state for state in model.of_kind("state") if state.name == "Idle"]
    assert [model.by_id[state.owner].name for state in idle] == ["Pump", "Fan"]


def test_substates_lie_inside_their_state_and_each_level_has_a_start():
    model = model_of("""
        The drone is initially Landed.
        The drone shall go from Landed to Flying on launch.
        Flying contains the substates Climbing and Cruising, of which Climbing is entered first.
    """)
    owners = {state.name: model.by_id[state.owner].name for state in model.of_kind("state")}
    assert owners == {
        "Landed": "Drone",
        "Flying": "Drone",
        "Climbing": "Flying",
        "Cruising": "Flying",
    }
    assert [state.name for state in model.of_kind("state") if state.initial] == [
        "Landed",
        "Climbing",
    ]


def test_concurrent_substates_have_their_own_regions():
    model = model_of("""
        The drone shall go from Landed to Flying on launch.
        Flying has the concurrent substates Navigating and Filming.
    """)
    assert len({state.region for state in model.of_kind("state") if state.region}) == 2


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "The lamp toggles between Off and On when the button is pressed.",
            [("Off", "On", "button pressed"), ("On", "Off", "button pressed")],
        ),
        (
            "The valve goes from Closed to Open when the level is low, "
            "and back when the level is high.",
            [("Closed", "Open", "level is low"), ("Open", "Closed", "level is high")],
        ),
        (
            "The door is initially Shut. "
            "It goes to Open when the badge is read, provided the badge is valid.",
            [("Shut", "Open", "badge read [badge is valid]")],
        ),
        (
            "When the key is turned, the car goes from Out of Service to Idle.",
            [("Out of Service", "Idle", "key turned")],
        ),
    ],
)
def test_a_description_of_states_gives_its_transitions(text, expected):
    assert edges(model_of(text, "state"), "transition", "caption") == expected


def test_a_key_is_no_state_and_an_event_can_be_the_subject():
    text = "The oven starts in Idle. Pressing Start starts Heating. A time-out leads to Fault."
    assert edges(model_of(text, "state"), "transition") == [
        ("Idle", "Heating"),
        ("Heating", "Fault"),
    ]


def test_vice_versa_is_a_move_each_way():
    model = model_of("The unit shall go from Auto to Manual and vice versa when the key is turned.")
    assert edges(model, "transition") == [("Auto", "Manual"), ("Manual", "Auto")]


def test_a_move_made_instead_leaves_the_same_state():
    model = model_of(
        "The unit shall go from Init to Ready when the test passes. "
        "If the test fails, it shall enter Error instead."
    )
    assert edges(model, "transition") == [("Init", "Ready"), ("Init", "Error")]


def test_what_a_thing_turns_is_its_next_state():
    text = "A lamp is red at first. After 30 s it turns green. After another 25 s it turns yellow."
    assert edges(model_of(text, "state"), "transition") == [("Red", "Green"), ("Green", "Yellow")]
