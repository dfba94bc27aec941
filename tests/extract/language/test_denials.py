import pytest

from tests.extract.reading import edges, model_of, names


@pytest.mark.parametrize(
    "text",
    [
        "The unit shall under no circumstances send the key to the server.",
        "The unit shall no longer send the key to the server.",
        "At no time shall the unit send the key to the server.",
        "The unit is required not to send the key to the server.",
        "The unit shall be designed not to send the key to the server.",
        "The unit shall refuse to send the key to the server.",
        "The unit shall be unable to send the key to the server.",
        "The unit shall be prevented from sending the key to the server.",
        "The unit is not allowed to send the key to the server.",
        "The unit shall send no key to the server.",
        "The unit shall send neither the key nor the password to the server.",
        "The unit shall neither send the key to the server nor store it.",
    ],
)
def test_a_ban_in_any_wording_is_never_a_plain_message(text):
    assert edges(model_of(text), "message", "negated") == [("Unit", "Server", True)]


def test_an_exception_is_a_ban_beside_the_duty():
    model = model_of("The unit shall send the log to the server, but not to the printer.")
    expected = [("Unit", "Server", False), ("Unit", "Printer", True)]
    assert edges(model, "message", "negated") == expected


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("The crane shall neither slew nor lift the load.", "neither slew nor lift the load"),
        ("The crane shall not open the brake or lift the load.", "not open the brake or lift"),
        ("At no time shall the crane lift the cab.", "At no time shall the crane lift the cab"),
        ("The crane shall not send the key to the server, nor shall it store it.", "nor shall it"),
        ("The clerk shall be able to view but not edit invoices.", "not edit invoices"),
    ],
)
def test_a_constraint_keeps_its_denial_and_all_that_is_denied(text, kept):
    (constraint,) = names(model_of(text), "constraint")
    assert kept in constraint


def test_an_inhibited_move_is_no_transition():
    model = model_of("The pump shall be inhibited from going from Fault mode to Running mode.")
    assert (names(model, "state"), edges(model, "transition")) == (["Fault", "Running"], [])


@pytest.mark.parametrize("waiver", ["need not", "is not required to", "does not have to"])
def test_what_need_not_be_done_is_neither_forbidden_nor_required(waiver):
    model = model_of(f"The unit {waiver} send the key to the server.")
    assert not model.relations
    assert names(model, "constraint") == [f"{waiver} send the key to the server"]
