import pytest

from reqloom.text.properties import meaning_of_constraint
from reqloom.text.quantities import read_multiplicity, read_quantities, read_quantity


@pytest.mark.parametrize(
    ("words", "formula"),
    [
        ("between 2 °C and 6 °C", "2 °C ≤ x ≤ 6 °C"),
        ("from 500 ms to 2 s", "0.5 s ≤ x ≤ 2 s"),
        ("5 ± 1 bar", "x = 5 bar ± 1 bar"),
        ("24 V ± 10%", "x = 24 V ± 2.4 V"),
        ("less than 3 s", "x < 3 s"),
        ("not exceed 18 kg", "x ≤ 18 kg"),
        ("never be shown for less than 5 s", "x ≥ 5 s"),
        ("limited to 150 A", "x ≤ 150 A"),
        ("not between 1 V and 2 V", "x = not between 1 V and 2 V"),
        ("shall not surpass 120 kg", "x ≤ 120 kg"),
        ("never go beyond 60 ° F", "x ≤ 60 ° F"),
        ("no heavier than 4 lb", "x ≤ 4 lb"),
        ("no sooner than 2 s", "x ≥ 2 s"),
        ("faster than 2 s", "x < 2 s"),
        ("faster than 2 m/s", "x > 2 m/s"),
        ("45 °C or lower", "x ≤ 45 °C"),
        ("at or above 3 bar", "x ≥ 3 bar"),
        ("from 5 kg up to but not including 9 kg", "5 kg ≤ x < 9 kg"),
        ("64", "x = 64"),
        ("red", "x = red"),
    ],
)
def test_words_give_the_range_that_they_allow(words, formula):
    assert read_quantity(words).formula("x") == formula
    assert read_quantity(words).words == words


@pytest.mark.parametrize("words", ["within TBD ms", "[TBC] ms", "<MAX_DELAY> ms"])
def test_a_placeholder_is_a_quantity_with_no_number(words):
    quantity = read_quantity(words)
    assert (quantity.placeholder, quantity.has_number, quantity.unit) == (True, False, "ms")


def test_a_list_gives_a_quantity_for_each_entry():
    assert [(q.low, q.high) for q in read_quantities("at least 2 m; at most 5 m")] == [
        (2, None),
        (None, 5),
    ]


@pytest.mark.parametrize(
    ("words", "low", "high"),
    [("2", 2, 2), ("1..*", 1, None), ("*", 0, None), ("two to four", 2, 4), ("some", None, None)],
)
def test_a_multiplicity_has_its_bounds(words, low, high):
    count = read_multiplicity(words)
    assert (count.low, count.high, count.words) == (low, high, words)


def test_the_amount_in_a_constraint_s_condition_is_not_its_limit():
    meaning = meaning_of_constraint("shall not permit charging when any cell is below 0 °C")
    assert (meaning["limit"], meaning["guard"].quantity.high) == ((), 0)
