import pytest

from reqloom.text.names import name_key, singular
from tests.extract.reading import edges, model_of, names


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


def test_an_abbreviation_a_short_form_and_a_pronoun_are_one_block():
    model = model_of("""
        The Door Control Unit (DCU) comprises a relay.
        The DCU shall have a mass of 2 kg.
        The control unit shall contain a fuse. It shall contain a timer.
    """)
    assert {whole for whole, _ in edges(model, "composition")} == {"Door Control Unit"}
    assert names(model, "block") == ["Door Control Unit", "Relay", "Fuse", "Timer"]


def test_a_short_form_that_fits_two_blocks_is_not_guessed():
    model = model_of(
        "The mill comprises a feed motor and a drum motor.\nThe motor shall have a mass of 9 kg."
    )
    assert "Motor" in names(model, "block")


def test_identifiers_do_not_depend_on_the_order_of_requirements():
    lines = ["The hoist comprises a drum.", "The driver shall be able to lift a load."]
    first, second = (model_of("\n".join(order)) for order in (lines, lines[::-1]))
    assert set(first.by_id) == set(second.by_id)
