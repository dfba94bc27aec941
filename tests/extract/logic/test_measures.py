import pytest

from reqloom.model.frames import Bounds
from tests.assemble.labelled import read


def ranges(text):
    _, (reading,) = read(text)
    return [(b.property.text, b.quantity.low, b.quantity.high) for b in reading.every(Bounds)]


@pytest.mark.parametrize(
    "amounts",
    [
        "[Q2 2 bar :: prop1] to [Q3 6 bar :: prop1]",
        "2 bar to 6 bar",
        "Pmin = [Q2 2 bar :: prop1] to Pmax = [Q3 6 bar :: prop1]",
    ],
)
def test_a_range_is_one_amount_however_it_was_marked(amounts):
    assert ranges(f"The [T9 tank :: has1] shall have a [P1 pressure] from {amounts}.") == [
        ("pressure", 2, 6)
    ]


def test_an_exact_amount_that_was_passed_over_is_not_guessed_at():
    assert ranges("The [T2 tank :: has1] shall have a [P1 pressure] fit for 5 V meters.") == []
