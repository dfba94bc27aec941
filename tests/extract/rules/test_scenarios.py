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
