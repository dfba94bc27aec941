import contextlib
import re
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reqloom.extract.encoder.scheme import Passage
from reqloom.extract.notation import NotationError, parse, parse_written, write

GUIDE = (Path(__file__).parents[2] / "docs/labelling.md").read_text(encoding="utf-8")
PUMP = Passage("If the pump controller fails, the pump shall stop the pump’s fan.", lead="The rig:")


def starts(line):
    return [(span.kind, span.start) for span in parse(line, PUMP).spans]


def test_a_repeated_word_is_the_next_free_one_unless_it_is_numbered():
    assert starts("T1 pump controller|T2 pump") == [("T", 7), ("T", 34)]
    assert starts("do1 stop|T2 pump") == [("do", 45), ("T", 54)]
    assert starts("T1 pump#3") == [("T", 54)]


def test_the_order_and_numbers_of_a_line_do_not_change_its_label():
    assert parse("do9 stop :: obj4|T4 fan :: same2|T2 pump controller", PUMP) == parse(
        "T1 pump controller :: same3|do2 stop :: obj3|T3 fan", PUMP
    )


def test_a_condition_is_given_by_its_ends_and_holds_other_spans():
    label = parse("C1 If..fails|T2 pump controller|do3 stop :: if1 not", PUMP)
    assert label.spans[0].words(PUMP) == "If the pump controller fails"
    assert label.spans[2].marks == ("not",)


def test_a_straight_apostrophe_finds_a_curly_one():
    assert starts("T1 pump's fan") == [("T", 54)]


def test_a_span_may_lie_in_the_lead_in():
    [(whole, role, part)] = parse("T1 ^rig :: part2|T2 fan", PUMP).relations()
    assert (whole.where, whole.words(PUMP), role, part.start) == ("lead", "rig", "part", 61)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", "is not a kind, a number and words"),
        ("X1 fan", "no kind of span"),
        ("T1 pum", "not in the sentence"),
        ("T1 ^fan", "not in the lead-in"),
        ("T1 fan#2", "only 1 time"),
        ("T1 the pump", "must not start with 'the'"),
        ("T1 pump|T2 pump controller", "overlap"),
        ("T1 pump|T1 fan", "same number"),
        ("do1 stop :: to2|T2 fan", "its roles are: by obj"),
        ("do1 stop :: by7", "no other span is 7"),
        ("do1 stop :: by2|I2 fan", "must reach T or A"),
        ("I1 fan", "has no arc"),
        ("T1 fan :: again", "cannot be 'again'"),
    ],
)
def test_a_fault_is_named(line, message):
    with pytest.raises(NotationError, match=message):
        parse(line, PUMP)


@settings(derandomize=True, max_examples=200)
@given(st.lists(st.sampled_from([*"|^#[]2 ?", "T1 ", "do2 ", "::", "..", "pump", "by1", ">>"])))
def test_any_line_is_either_refused_or_written_back_the_same(pieces):
    line = "".join(pieces)
    with contextlib.suppress(NotationError):
        parse_written(line)
    try:
        label = parse(line, PUMP)
    except NotationError:
        return
    assert parse(write(label, PUMP), PUMP) == label


def test_a_written_sentence_gives_the_same_label_as_its_line():
    passage, label = parse_written("The [T1 rig :: part2] has: >> a [T2 fan];", "Cooling")
    assert passage == Passage("a fan;", "Cooling", lead="The rig has:")
    assert label == parse("T1 ^rig :: part2|T2 fan", passage)


def test_every_example_of_the_guide_is_right_and_can_be_written_back():
    lines = re.findall(r"^([LB]|\d) (.*)$", GUIDE, re.MULTILINE)
    context, checked = {}, 0
    for (first, text), (second, line) in pairwise(lines):
        if first in "LB":
            context = {"lead" if first == "L" else "before": text}
        elif first == second:
            passage = Passage(text, **context)
            label = parse(line, passage)
            assert parse(write(label, passage), passage) == label
            context, checked = {}, checked + 1
    written = re.findall(r"^.*\[T\d .*$", GUIDE, re.MULTILINE)
    assert checked >= 10
    assert written
    assert all(parse_written(line)[1].arcs for line in written)
