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
    assert limits(text) == [
        ("Hoist", "Lift rate default", 2, 2),
        ("Hoist", "Lift rate range", 1, 3),
    ]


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


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("It shall have a delay of no more than 2 s.", ("delay", None, 2)),
        ("It shall need at most 2 GB of memory.", ("memory", None, 2)),
        ("It shall hold fewer than 40 jobs.", ("number of jobs", None, 40)),
        ("It shall [do1 halt :: obj2] the [O2 lift] within 3 s.", ("Halt lift", None, 3)),
        ("It shall be able to serve [Q1 60 :: of2] [I2 jobs].", ("number of jobs", 60, None)),
        ("It shall be able to supply [Q1 24 V :: of2] [I2 output].", ("output voltage", 24, 24)),
        ("The longest [P1 stroke] is [Q2 3 m :: prop1].", ("stroke", None, 3)),
        (
            "[C1 If the [P2 supply] is below [Q3 10 V :: prop2] or above [Q4 14 V :: prop2]], "
            "it shall [do5 stop :: if1].",
            ("supply", 10, 14),
        ),
    ],
)
def test_a_bound_is_named_and_read_by_the_words_around_it(text, limit):
    assert [found[1:] for found in limits(text)] == [limit]


@pytest.mark.parametrize(
    "text",
    [
        "It shall be light, for example less than 5 kg.",
        "It shall stop if it runs for more than 5 s.",
        "It shall have one or more ropes.",
        "Table 5-1 shows ropes.",
    ],
)
def test_an_unmarked_example_threshold_multiplicity_or_reference_is_no_limit(text):
    assert limits(text) == []


def test_a_requirement_that_is_said_again_is_one_limit_with_both_as_evidence():
    said = "The [T1 drum :: has2] shall have a [P2 {}] of [Q3 40 kg :: of1 prop2].\n"
    (found,) = bounds(modelled(HOIST + said.format("dry mass") + said.format("mass")))
    assert found.stated_by.requirements == ("R2", "R3")


def test_a_figure_from_the_past_of_a_long_description_is_not_shown():
    text = "Sales were up [Q1 12 % :: prop2] in [P2 volume].\n" + "The [T1 hoist] is red.\n" * 80
    assert bounds(modelled(HOIST + text, described=True).without_suggestions()) == []
