import pytest

from tests.assemble.labelled import modelled

HOIST = "The [T1 hoist :: part2] comprises a [T2 drum].\n"


def owned(text, kind):
    model = modelled(HOIST + text)
    things = {block.id: block.name for block in model.of_kind("block")}
    return [(things[e.owner], e.name) for e in model.of_kind(kind) if e.owner in things]


def test_a_required_deed_is_an_operation_of_its_performer():
    text = "The [T1 drum] shall [do2 wind :: by1 obj3] the [O3 rope]."
    assert owned(text, "operation") == [("Drum", "Wind rope")]
    assert owned(text, "constraint") == []


def test_a_ban_is_a_constraint_and_no_operation():
    text = "The [T1 drum] shall not [do2 wind :: not by1 obj3] the [O3 rope]."
    assert owned(text, "operation") == []
    assert owned(text, "constraint") == [("Drum", "The drum shall not wind the rope")]


@pytest.mark.parametrize("text", ["Hooks are not painted", "Ropes are changed after 200 h"])
def test_a_denial_or_an_amount_that_was_not_read_is_kept(text):
    assert owned(f"{text}.", "constraint") == [("Hoist", text)]


def test_the_limit_of_an_operation_is_shown_on_its_block():
    text = "The [T1 drum] shall [do2 stop :: by1] within [Q3 2 s :: of2]."
    assert owned(text, "constraint") == [("Drum", "The drum shall stop within 2 s")]


def test_an_amount_that_a_value_shows_is_not_said_again():
    text = "The [P1 mass] of the [T2 drum :: has1] shall not exceed [Q3 40 kg :: of2 prop1]."
    assert owned(text, "constraint") == []
