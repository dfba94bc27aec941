import pytest
from hypothesis import given
from hypothesis import strategies as st

from reqloom.model import Comparison, InState, Junction, Negation
from reqloom.text.conditions import read_condition


def spelled(condition):
    match condition:
        case Junction():
            return f"({f' {condition.operator.upper()} '.join(map(spelled, condition.operands))})"
        case Negation():
            return f"NOT {spelled(condition.operand)}"
        case Comparison():
            return condition.quantity.formula(condition.subject)
        case InState():
            return f"@{condition.state}"
    return f"'{condition.words}'"


@pytest.mark.parametrize(
    ("words", "tree"),
    [
        ("load < 2 t", "load < 2 t"),
        ("the load reaches or exceeds 2 t", "load ≥ 2 t"),
        ("the load is above 1 t and at most 2 t", "(load > 1 t AND load ≤ 2 t)"),
        ("the load exceeds 1 t but does not exceed 2 t", "(load > 1 t AND load ≤ 2 t)"),
        ("the load is outside 1 to 2 t", "NOT 1 t ≤ load ≤ 2 t"),
        ("the key is pressed while the lid is in Shut", "('the key is pressed' AND @Shut)"),
        ("in all modes except Night or Test mode", "NOT (@Night OR @Test)"),
        ("the load exceeds 2 t", "load > 2 t"),
        ("the load does not exceed 2 t", "load ≤ 2 t"),
        ("the speed is not above 40 km/h", "speed ≤ 40 km/h"),
        ("the level falls below 5 %", "level < 5 %"),
        ("unless the brake is released", "NOT 'the brake is released'"),
        ("the door is not closed", "NOT 'the door is closed'"),
        ("while in Standby mode", "@Standby"),
        ("door closed and t is between 2 °C and 6 °C", "('door closed' AND 2 °C ≤ t ≤ 6 °C)"),
        ("a is on or b is on and c is on", "('a is on' OR ('b is on' AND 'c is on'))"),
        ("(a is on or b is on) and c is on", "(('a is on' OR 'b is on') AND 'c is on')"),
        ("neither mains is up nor battery is up", "NOT ('mains is up' OR 'battery is up')"),
        ("the door and the lid are closed", "'the door and the lid are closed'"),
        ("the lid isn't shut", "NOT 'the lid is shut'"),
        ("the lid doesn't shut", "NOT 'the lid shut'"),
        ("without a key", "NOT 'a key'"),
        ("a is on unless b is on", "('a is on' AND NOT 'b is on')"),
        ("a is on but b is not on", "('a is on' AND NOT 'b is on')"),
        ("a is on, b is on and c is on", "('a is on' AND 'b is on' AND 'c is on')"),
        ("the level is above 5 m or below 1 m", "(level > 5 m OR level < 1 m)"),
        ("channel 2 is open", "'channel 2 is open'"),
    ],
)
def test_words_give_their_tree(words, tree):
    assert spelled(read_condition(words)) == tree


PIECES = ["not", "unless", "and", "or", "neither", "nor", "(", ")", "in", "Idle", "x is", "> 2 s"]


@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=30).map(" ".join))
def test_any_words_are_kept_as_they_were_written(words):
    assert read_condition(words).words == words
