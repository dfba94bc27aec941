import random

import pytest

from reqloom.text.quantities import find_quantities


@pytest.mark.parametrize(
    ("text", "written", "unit", "low", "high"),
    [
        ("It replies within 2 s.", "within 2 s", "s", None, 2),
        ("a rate from 0.1 mL/h to 999 mL/h", "from 0.1 mL/h to 999 mL/h", "mL/h", 0.1, 999),
        ("between -10 °C and 5 °C", "between -10 °C and 5 °C", "°C", -10, 5),
        ("at least 1,500 rpm", "at least 1,500 rpm", "rpm", 1500, None),
        ("a gap of 0,5 mm", "0,5 mm", "mm", 0.5, 0.5),
        ("≤ 50 µL", "≤ 50 µL", "µL", None, 50),
        ("Jar capacity 35 L min.", "35 L min", "L", 35, None),
        ("for three minutes", "for three minutes", "minutes", 3, 3),
        ("for twenty-four hours", "for twenty-four hours", "hours", 24, 24),
        ("up to two hundred metres", "up to two hundred metres", "metres", None, 200),
        ("at least 1.5 million cycles", "at least 1.5 million cycles", "cycles", 1.5e6, None),
        ("a rate of less than 10^-6.", "less than 10^-6", "", None, 1e-6),
        ("below 2×10⁻³ Pa", "below 2×10⁻³ Pa", "Pa", None, 2e-3),
        ("a volume of 1.5e3 L", "1.5e3 L", "L", 1500, 1500),
        ("a bore of 1/2 inch", "1/2 inch", "inch", 0.5, 0.5),
        ("a range of 0…10 bar", "0…10 bar", "bar", 0, 10),
        ("at most 1.2 m/s^2", "at most 1.2 m/s^2", "m/s^2", None, 1.2),
        ("no more than $500", "no more than $500", "$", None, 500),
        ("a size of 100 x 50 x 20 mm", "100 x 50 x 20 mm", "mm", None, None),
        ("24 V DC ± 10%", "24 V DC ± 10%", "V DC", 21.6, 26.4),
    ],
)
def test_a_quantity_keeps_its_words_and_gives_its_range(text, written, unit, low, high):
    ((start, limit),) = find_quantities(text)
    assert (limit.words, limit.unit, limit.low, limit.high) == (written, unit, low, high)
    assert text.startswith(written, start)


@pytest.mark.parametrize(
    "text", ["two sensors", "see section 3.2", "the RS-232 port", "twenty-four panels", "open 24/7"]
)
def test_counts_and_labels_are_not_limits(text):
    assert not list(find_quantities(text))


def test_two_quantities_are_no_range():
    assert [found.words for _, found in find_quantities("24 V and 5 A")] == ["24 V", "5 A"]


def test_no_string_of_figures_and_signs_breaks_the_reader():
    chance = random.Random(1)
    pieces = [*"0159,. -−+±^/x×e²⁻$…", "10", "000", " m", " to ", "two ", "a ", "hundred", " dozen"]
    for _ in range(5000):
        text = "".join(chance.choices(pieces, k=8)) + " m"
        for start, found in find_quantities(text):
            assert text.startswith(found.words, start)
