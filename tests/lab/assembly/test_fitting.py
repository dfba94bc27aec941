import pytest

from reqloom.assemble.judges import Question
from reqloom.assemble.survey import Survey
from reqloom.lab.assembly.answers import Asked, Lesson, lessons
from reqloom.lab.assembly.fitting import Case, fit
from reqloom.lab.assembly.learning import fitted
from reqloom.lab.metrics.keys import ArchitectureKey, Entry, Tie
from tests.assemble.labelled import read

KEY = ArchitectureKey(
    things=(Entry("Winch", kind="system"), Entry("Brake", kind="part"), Entry("Ship")),
    parts=(Tie("Winch", "Brake"),),
    flows=(Tie("Winch", "Ship"),),
)


def test_a_sign_is_learnt_only_if_several_documents_show_it():
    usual = [Lesson({"obliged": 1}, True), Lesson({}, False)] * 10
    weights = fitted([usual, usual, [*usual, Lesson({"head: winch": 1}, True)]], {}).weights
    assert weights["obliged"] > 1
    assert "head: winch" not in weights


def test_a_sign_that_no_document_shows_keeps_its_prior():
    weights = fitted([[Lesson({}, True), Lesson({}, False)]], {"outlined": 3.0}).weights
    assert weights["outlined"] == pytest.approx(3.0)


def test_trees_learn_that_a_sign_is_best_in_the_middle():
    document = [Lesson({"a": a, "b": a}, a == 1) for a in (0, 1, 2) for _ in range(50)]
    judge = fitted([document] * 3, {}, boosted=True)
    assert [judge.chance({"a": a, "b": a}) > 0.5 for a in (0, 1, 2)] == [False, True, False]


def test_a_flow_is_right_at_its_own_ends_and_not_reversed_or_at_a_mere_part():
    pairs = (("Winch", "Ship"), ("Ship", "Winch"), ("Brake", "Ship"))
    asked = [Asked(Question.FLOW, {}, ends) for ends in pairs]
    taught = lessons(Question.FLOW, asked, KEY, ["Winch", "Brake", "Ship"])
    assert [lesson.answer for lesson in taught] == [True, False, False]


def test_a_document_teaches_nothing_to_the_judges_that_score_it():
    def case(name, thing):
        text = f"The [T1 winch :: part2] shall have a [T2 {thing}]."
        return Case(name, KEY, Survey(*read(text)), ())

    def without_first(first):
        found = fit([case("first", first), case("second", "brake"), case("third", "sticker")])
        return found.folds[0].by_question[Question.THING], found.judges.by_question[Question.THING]

    (unseen, seen), (unseen_too, seen_too) = without_first("brake"), without_first("sticker")
    assert unseen == unseen_too
    assert seen != seen_too
