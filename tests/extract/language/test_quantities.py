import pytest

from reqloom.extract.language.quantities import find_limits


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
    ],
)
def test_a_quantity_keeps_its_words_and_gives_its_range(text, written, unit, low, high):
    (limit,) = find_limits(text)
    assert (limit.phrase.text, limit.unit, limit.low, limit.high) == (written, unit, low, high)
    assert text[limit.phrase.start : limit.phrase.end] == written


@pytest.mark.parametrize("text", ["two sensors", "see section 3.2", "the RS-232 port"])
def test_counts_and_labels_are_not_limits(text):
    assert not list(find_limits(text))
