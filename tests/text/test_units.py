import pytest

from reqloom.text.quantities import WORDS
from reqloom.text.units import Measure, convert, measure_of


@pytest.mark.parametrize(
    ("unit", "kind", "symbol", "one"),
    [
        ("kN", "Force", "N", 1000),
        ("hours", "Duration", "h", 1),
        ("ms", "Duration", "s", 0.001),
        ("lb", "Mass", "kg", 0.45359237),
        ("kNm", "Torque", "N⋅m", 1000),
        ("kWh", "Energy", "J", 3.6e6),
        ("V DC", "ElectricPotential", "V", 1),
        ("degrees Celsius", "ThermodynamicTemperature", "°C", 1),
        ("Mbps", "BinaryDigitRate", "bit/s", 1e6),
        ("kHz", "Frequency", "Hz", 1000),
    ],
)
def test_a_unit_has_a_kind_and_converts_to_its_si_unit(unit, kind, symbol, one):
    assert (measure_of(unit), convert(1, unit, symbol)) == (Measure(kind, symbol), one)


@pytest.mark.parametrize(
    "unit", ["", "%", "%/s", "$", "dB(A)", "dBi", "g", "fps", "Mb", "cfm", "px", "°F", "months"]
)
def test_a_unit_with_no_kind_or_two_meanings_stays_as_written(unit):
    assert measure_of(unit) == Measure(unit=unit)


def test_every_unit_that_is_read_converts_to_its_measure():
    units = WORDS["unit_symbols"] | WORDS["unit_words"] | {f"k{u}" for u in WORDS["prefixed_units"]}
    assert [unit for unit in units if convert(1, unit, measure_of(unit).unit) is None] == []
