import pytest

from tests.findings.checked import does, found, keys, marked

KIND = "uncovered_case"


def gears(*ranges):
    names = ("first gear", "second gear", "third gear")
    return [
        does("select", n, f"While the speed is {r}") for n, r in zip(names, ranges, strict=False)
    ]


def test_the_values_left_out_are_given_in_one_unit_and_their_bounds_marked():
    lines = gears("below 8 km/h", "at least 8 km/h and at most 15 km/h", "5 m/s or more")
    (finding,) = found(KIND, *lines)
    assert finding.witness.words == "15 km/h < speed < 18 km/h"
    assert marked(finding, *lines)[-2:] == ["at most 15 km/h", "5 m/s or more"]


def test_a_threshold_that_belongs_to_neither_side_is_a_gap():
    (finding,) = found(KIND, *gears("below 18 km/h", "above 5 m/s"))
    assert finding.witness.words == "speed = 18 km/h"


@pytest.mark.parametrize(
    "lines",
    [
        gears("below 8 km/h", "from 8 km/h to 18 km/h", "above 5 m/s"),
        [*gears("below 8 km/h", "9 to 12 km/h", "above 15 km/h"), "Otherwise it shall coast."],
        [
            does("start", "heater", "When the temperature falls below 30 °C"),
            does("stop", "heater", "When the temperature rises above 34 °C"),
        ],
        [
            does("raise", "cold alarm", "If the temperature is below 2 °C"),
            does("raise", "warm warning", "If the temperature is between 8 and 10 °C"),
            does("raise", "warm alarm", "If the temperature is above 10 °C"),
        ],
        [
            does("show", "quiet sign", "If the number of guests is at most 20"),
            does("show", "full sign", "If the number of guests is 21 or more"),
        ],
    ],
)
def test_complete_ranges_hysteresis_alarms_and_whole_numbers_leave_no_gap(lines):
    assert keys(KIND, *lines) == []
