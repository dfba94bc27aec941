import pytest

from reqloom.text.names import name_key, singular


@pytest.mark.parametrize(
    ("plural", "one"),
    [
        ("batteries", "battery"),
        ("switches", "switch"),
        ("CMUs", "CMU"),
        ("BMS", "BMS"),
        ("status", "status"),
        ("buses", "bus"),
    ],
)
def test_singular(plural, one):
    assert singular(plural) == one


def test_articles_case_hyphens_and_plurals_make_no_other_name():
    assert (
        len({name_key(n) for n in ("the line sensors", "Line Sensor", "line-sensor", "LineSensor")})
        == 1
    )


def test_names_that_differ_in_a_letter_or_a_sign_stay_apart():
    assert name_key("Pump A") != name_key("Pump B") != name_key("Pump")
    assert name_key("below -5 V") != name_key("below 5 V")
