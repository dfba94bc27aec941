import pytest

from tests.extract.reading import edges, model_of, names

PARTS = "The crane consists of a controller, a drive and a display.\n"


@pytest.mark.parametrize(
    "text",
    [
        "The controller shall send a stop command to the drive.",
        "A stop command shall be sent to the drive by the controller.",
        "The drive shall receive a stop command from the controller.",
        "The controller sends the drive a stop command.",
        "Controller -> drive: stop command.",
    ],
)
def test_a_message_is_read_in_any_wording(text):
    assert edges(model_of(PARTS + text), "message", "label") == [
        ("Controller", "Drive", "stop command")
    ]


def test_a_reply_goes_back_to_the_asker_with_its_deadline():
    model = model_of(
        PARTS
        + "The controller shall poll the drive for the speed.\n"
        + "The drive shall reply with the speed within 20 ms."
    )
    reply = [r for r in model.relations if r.kind == "message"][-1]
    assert edges(model, "message") == [("Controller", "Drive"), ("Drive", "Controller")]
    assert (reply.reply, reply.words("limit")) == (True, "within 20 ms")


def test_shall_not_send_is_never_a_plain_message():
    model = model_of(PARTS + "The controller shall not send the key to the display.")
    assert edges(model, "message", "negated") == [("Controller", "Display", True)]


def test_if_and_otherwise_are_operands_of_one_fragment():
    text = (
        "If the load is safe, the controller shall send a go to the drive. "
        "Otherwise it shall send a warning to the display."
    )
    first, second = (
        r.fragments[0] for r in model_of(PARTS + text).relations if r.kind == "message"
    )
    assert (first.guard, second.guard, first.group) == ("load is safe", "else", second.group)


def test_unrelated_messages_are_separate_scenarios():
    text = (
        "The controller shall send a go to the drive.\n"
        "The display shall send a heartbeat to the controller every 2 s."
    )
    assert len(names(model_of(PARTS + text), "scenario")) == 2


def test_a_received_command_is_a_use_case_a_message_and_an_activity():
    model = model_of(
        "Upon receipt of a Reset command, the logger shall clear the counters and record an event."
    )
    assert names(model, "usecase") == ["Reset"]
    assert edges(model, "message", "label") == [("Command Sender", "Logger", "Reset command")]
    assert edges(model, "flow") == [
        ("Receive Reset command", "Clear counters"),
        ("Clear counters", "Record event"),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "The controller shall read the load from the hook sensor.",
            ("Controller", "Hook Sensor", "read load"),
        ),
        (
            "Upon a gust warning from the weather station, the controller shall park the boom.",
            ("Weather Station", "Controller", "gust warning"),
        ),
        (
            "The controller shall confirm the lift with the operator.",
            ("Controller", "Operator", "confirm lift"),
        ),
    ],
)
def test_a_device_or_a_person_takes_part_at_its_first_mention(text, expected):
    assert edges(model_of(PARTS + text), "message", "label") == [expected]


def test_a_receipt_repeats_no_message_and_a_question_is_marked():
    text = (
        "The probe sends an alarm to the panel. "
        "On receiving the alarm, the panel asks the server whether the zone is armed."
    )
    assert edges(model_of(text, "sequence"), "message", "label") == [
        ("Probe", "Panel", "alarm"),
        ("Panel", "Server", "zone armed?"),
    ]


@pytest.mark.parametrize("ceasing", ["stop sending", "cease to send", "refrain from sending"])
def test_ceasing_to_send_is_no_message(ceasing):
    model = model_of(f"""
        The plant consists of a logger and a gateway.
        At dawn, the logger shall {ceasing} heartbeat messages to the gateway.
    """)
    assert not edges(model, "message")


@pytest.mark.parametrize(
    ("text", "ends"),
    [
        ("The ECU shall send the speed to the panel over the CAN bus.", [("ECU", "Panel")]),
        ("The portal books a slot and sends a notice to the patient.", [("Portal", "Patient")]),
        ("The meter shall acknowledge each command from the server.", [("Meter", "Server")]),
        (
            "The pump and the fan shall send a heartbeat to the hub.",
            [("Pump", "Hub"), ("Fan", "Hub")],
        ),
    ],
)
def test_every_sender_and_receiver_is_found(text, ends):
    assert edges(model_of(text), "message") == ends
