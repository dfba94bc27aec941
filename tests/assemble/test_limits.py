import pytest

from reqloom.model.limits import bounds
from tests.assemble.labelled import modelled

HOIST = "The [T1 hoist :: part2] comprises a [T2 drum].\n"


def limits(text):
    found = bounds(modelled(HOIST + text))
    return [(b.subject.name, b.property, b.quantity.low, b.quantity.high) for b in found]


def test_a_limit_is_on_the_property_of_its_owner():
    text = "The [P1 mass] of the [T2 drum :: has1] shall not exceed [Q3 40 kg :: of2 prop1]."
    assert limits(text) == [("Drum", "mass", None, 40)]


def test_a_denial_in_a_relative_clause_bounds_its_amount():
    text = (
        "The [T1 drum :: has2], whose [P2 mass] shall not exceed [Q3 40 kg :: of1 prop2], "
        "shall be red."
    )
    assert limits(text) == [("Drum", "mass", None, 40)]


def test_a_ban_on_doing_more_often_is_a_least_period():
    text = "The [T1 drum] must not [do2 turn :: not by1] more often than [Q3 every 2 min :: of2]."
    assert [(low, high) for _, _, low, high in limits(text)] == [(2, None)]


def test_an_amount_restated_in_other_units_is_one_limit():
    text = (
        "The [T1 drum :: has2] shall have a [P2 mass] of [Q3 40 kg :: of1 prop2] "
        "([Q4 88 lb :: of1 prop2])."
    )
    assert limits(text) == [("Drum", "mass", 40, 40)]


def test_the_labels_of_a_note_are_named_by_its_title():
    text = "Lift rate Default: 2 m/s; [P1 Range]: [Q2 1-3 m/s :: prop1]"
    assert limits(text) == [("Hoist", "Lift rate Range", 1, 3)]


def test_a_capped_count_is_a_limit():
    text = "Up to [Q1 eight] [T2 hooks :: count1] shall be placed along the rail."
    assert limits(text) == [("Hoist", "number of hooks", None, 8)]


@pytest.mark.parametrize(
    "text",
    [
        "[C1 If the [P2 load] exceeds [Q3 2 t :: prop2]], it shall [do4 stop :: if1].",
        "The [T1 hoist] shall [do2 set :: by1 obj3] the [I3 counter] to [Q4 zero :: of2].",
    ],
)
def test_a_threshold_and_a_number_that_is_set_are_no_limits(text):
    assert limits(text) == []
