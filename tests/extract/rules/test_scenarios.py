import pytest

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


def messages_of(text):
    return edges(model_of(text, "sequence"), "message", "label")


def test_the_condition_of_an_extension_guards_its_steps_and_is_no_message():
    model = model_of(
        "Main success scenario:\n1. The borrower selects a loan.\n2. The system renews the loan.\n"
        "Extensions:\n2a. The book is reserved:\n"
        "2a1. The system informs the borrower that renewal is refused.\n"
        "Exit condition: The borrower has received an answer.",
        "sequence",
    )
    assert [
        (r.label, [f.guard for f in r.fragments]) for r in model.relations if r.kind == "message"
    ] == [
        ("select loan", []),
        ("renew loan", []),
        ("inform that renewal refused", ["book reserved"]),
    ]


def test_the_thing_that_takes_most_turns_is_the_system_whatever_its_name():
    found = messages_of(
        "Actors: Researcher, Repository, Index Service\nBasic course of events:\n"
        "1) The researcher submits the files.\n2) The repository stores the files.\n"
        "3) The repository displays a receipt."
    )
    assert [(sender, receiver) for sender, receiver, _ in found] == [
        ("Researcher", "Repository"),
        ("Repository", "Repository"),
        ("Repository", "Researcher"),
    ]


@pytest.mark.parametrize("markers", [("1", "2", "3"), ("-", "-", "-"), ("1)", "2)", "3)")])
def test_steps_are_found_however_they_are_marked(markers):
    steps = ("Select a vehicle.", "The form is displayed.", "Press Save.")
    text = "Goal:\nAdd a vehicle.\n\nActors:\nDispatcher\n\nSequence of events:\n"
    text += "\n".join(map(" ".join, zip(markers, steps, strict=True)))
    assert messages_of(text) == [
        ("Dispatcher", "System", "select vehicle"),
        ("System", "Dispatcher", "display form"),
        ("Dispatcher", "System", "press Save"),
    ]


@pytest.mark.parametrize(
    ("listed", "actor"),
    [
        ("Primary: Pilot", "Pilot"),
        ("Cataloger (CAT)", "Cataloger"),
        ("Initiated by Nurse", "Nurse"),
        ("- Content Editor: writes the pages\n- Mail Server", "Content Editor"),
    ],
)
def test_the_user_of_the_steps_is_the_one_person_in_the_list_of_actors(listed, actor):
    text = f"Actors:\n{listed}\n\nMain flow:\n1. The user selects a page.\n2. The system saves it."
    assert messages_of(text)[0][0] == actor
