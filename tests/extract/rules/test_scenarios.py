from tests.extract.reading import edges, model_of

SCRIPT = """
Use case: Borrow a book

Preconditions:
1. The reader has a card.

Main flow:
1. The reader scans the card.
2. The system validates the card.
3. The system displays the loans.
"""


def test_the_steps_of_a_use_case_are_messages_and_its_preconditions_are_not():
    assert edges(model_of(SCRIPT, "sequence"), "message", "label") == [
        ("Reader", "System", "scan card"),
        ("System", "System", "validate card"),
        ("System", "Reader", "display loans"),
    ]


def test_what_the_system_shows_is_a_reply():
    replies = [reply for *_, reply in edges(model_of(SCRIPT, "sequence"), "message", "reply")]
    assert replies == [False, False, True]


def test_each_input_of_the_user_opens_a_scenario_of_its_own():
    model = model_of("""
        When a user selects the Save button, the editor shall prompt the user for a name.
        When a user selects the Print button, the editor shall prompt the user for a printer.
    """)
    assert len(model.of_kind("scenario")) == 2
    assert edges(model, "message", "label")[2:] == [
        ("User", "Editor", "select Print button"),
        ("Editor", "User", "prompt for printer"),
    ]
    assert not any(reply for *_, reply in edges(model, "message", "reply"))


def test_an_aside_before_the_object_names_the_sender():
    model = model_of("""
        The gateway shall store each frame.
        The recorder shall receive, via the gateway, all status data.
    """)
    assert edges(model, "message", "label") == [("Gateway", "Recorder", "status data")]


def test_what_is_done_without_telling_is_no_message():
    text = "The editor shall overwrite the file without prompting the user."
    assert not edges(model_of(text), "message")
