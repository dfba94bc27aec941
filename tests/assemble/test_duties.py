import pytest

from reqloom.export.graph import graphs
from reqloom.model import Evidence
from tests.assemble.labelled import modelled

HOIST = "The [T1 hoist :: part2] comprises a [T2 drum].\n"


def owned(text, kind):
    model = modelled(HOIST + text)
    things = {block.id: block.name for block in model.of_kind("block")}
    return [(things[e.owner], e.name) for e in model.of_kind(kind) if e.owner in things]


def test_a_required_deed_is_an_operation_of_its_performer():
    text = "The [T1 drum] shall [do2 wind :: by1 obj3] the [O3 rope]."
    assert owned(text, "operation") == [("Drum", "Wind rope")]
    assert owned(text, "constraint") == []


def test_a_ban_is_a_constraint_and_no_operation():
    text = "The [T1 drum] shall not [do2 wind :: not by1 obj3] the [O3 rope]."
    assert owned(text, "operation") == []
    assert owned(text, "constraint") == [("Drum", "shall not wind the rope")]


@pytest.mark.parametrize("text", ["Hooks are not painted", "Ropes are changed after 200 h"])
def test_a_denial_or_an_amount_that_was_not_read_is_kept(text):
    assert owned(f"{text}.", "constraint") == [("Hoist", text)]


def test_a_ban_keeps_its_condition_and_loses_its_title():
    text = (
        "Winding – [C1 If wet], the [T2 drum] shall not [do3 wind :: not by2 obj4 if1] [O4 rope]."
    )
    assert owned(text, "constraint") == [("Drum", "shall not wind rope if wet")]


def test_the_limit_and_the_condition_of_an_operation_are_on_it_and_in_the_graph():
    text = "[C1 When it jams], the [T2 drum] shall [do3 stop :: by2 if1] within [Q4 2 s :: of3]."
    assert owned(text, "constraint") == []
    (drum,) = (n for n in graphs(modelled(HOIST + text))["bdd"]["nodes"] if n["name"] == "Drum")
    assert drum["operation_constraints"] == {"Stop": ["when it jams", "within 2 s"]}


@pytest.mark.parametrize(
    "text",
    [
        "The [T1 drum] shall [do2 operate :: by1].",
        "The [T1 drum] shall end [do2 execution :: by1 obj3] of the [O3 lift].",
        "The [T1 hoist] shall be [do2 cleaned :: obj1].",
    ],
)
def test_a_name_that_cannot_stand_alone_is_no_firm_operation_in_a_long_document(text):
    wind = "The [T1 drum] shall [do2 wind :: by1 obj3] the [O3 rope].\n"
    lift = "The [T1 hoist] shall [do2 lift :: by1 obj3] the [O3 load].\n"
    model = modelled(HOIST + (wind + lift) * 40 + text).without_suggestions()
    assert [operation.name for operation in model.of_kind("operation")] == [
        "Wind rope",
        "Lift load",
    ]


def test_an_amount_that_a_value_shows_is_not_said_again():
    text = "The [P1 mass] of the [T2 drum :: has1] shall not exceed [Q3 40 kg :: of2 prop1]."
    assert owned(text, "constraint") == []


def test_words_overlap_only_within_one_passage():
    words = Evidence("R1", 4, 9, "fast", 1)
    assert words.overlaps(Evidence("R1", 8, 12, "fast", 1))
    assert not words.overlaps(Evidence("R1", 9, 12, "fast", 1))
    assert not words.overlaps(Evidence("R2", 4, 9, "fast", 1))


def test_a_duty_that_names_nobody_is_for_the_block_last_obliged():
    text = "The [T1 drum] shall [do2 turn :: by1].\nThe [O1 rope] shall be [do2 oiled :: obj1]."
    assert owned(text, "operation") == [("Drum", "Turn"), ("Drum", "Oil rope")]


def test_the_number_of_an_appendix_is_no_amount():
    assert owned("Hooks are marked as in Appendix 9A.", "constraint") == []
