import pytest

from reqloom.extract.problem.records import load_annotations
from reqloom.lab.problem import scoring
from reqloom.lab.problem.agreement import agreement, kappa
from reqloom.lab.problem.evaluation import published_runs
from reqloom.lab.problem.mistakes import Kind, entity_mistakes, interaction_mistakes
from tests.extract.problem.sentences import (
    CONSTRAINT,
    DESIGN,
    DEVICE,
    INTERFACE,
    PHENOMENON,
    REFERENCE,
    annotation,
)

TEXT = "The big pump sends the water level to the panel at night."
GOLD = annotation(
    TEXT, {"big pump": DEVICE, "the panel": DEVICE}, [(INTERFACE, "big pump", "the panel")]
)


def test_scores_count_exact_strings_of_the_right_type():
    found = annotation(TEXT, {"big pump": DEVICE, "panel": DEVICE, "night": PHENOMENON})
    score = scoring.score([GOLD], [found], scoring.entities)
    assert (score.precision, score.recall, score.f1) == pytest.approx((1 / 3, 1 / 2, 0.4))
    assert scoring.score([GOLD], [found], scoring.entities, DEVICE).f1 == 0.5
    assert scoring.score([GOLD], [found], scoring.entities_without_articles, DEVICE).f1 == 1


def test_the_published_replies_give_the_papers_figures(shared):
    data = shared / "data/cpsbench"
    gold = load_annotations(data / "fold_0/test_data.json")
    run = next(run for run in published_runs(data, gold) if run.method == "gpt-4-turbo, 3-shot")
    assert round(scoring.score(gold, run.entities, scoring.entities).f1, 3) == 0.479
    assert round(scoring.score(gold, run.from_gold, scoring.interactions).f1, 3) == 0.686


@pytest.mark.parametrize(
    ("found", "kinds"),
    [
        ({"big pump": DEVICE}, []),
        ({"big pump": DESIGN}, [Kind.TYPE]),
        ({"The big pump": DEVICE}, [Kind.CONTAINS_GOLD]),
        ({"pump": DEVICE}, [Kind.CONTAINED_BY_GOLD]),
        ({"pump sends": DEVICE}, [Kind.OVERLAPS_GOLD]),
        ({"night": DEVICE}, [Kind.COMPLETE, Kind.OMITTED]),
    ],
)
def test_each_entity_error_has_its_kind(found, kinds):
    predicted = annotation(TEXT, found | {"the panel": DEVICE})
    assert [mistake.kind for mistake in entity_mistakes(GOLD, predicted)] == kinds


@pytest.mark.parametrize(
    ("found", "kinds"),
    [
        ((INTERFACE, "the panel", "big pump"), []),
        ((REFERENCE, "big pump", "the panel"), [Kind.TYPE]),
        ((CONSTRAINT, "big pump", "night"), [Kind.COMPLETE, Kind.OMITTED]),
    ],
)
def test_each_interaction_error_has_its_kind(found, kinds):
    assert [m.kind for m in interaction_mistakes(GOLD, annotation(TEXT, {}, [found]))] == kinds


def test_kappa_discounts_agreement_by_chance():
    judgements = [("y", "y")] * 20 + [("y", "n")] * 5 + [("n", "y")] * 10 + [("n", "n")] * 15
    assert kappa(judgements) == pytest.approx(0.4)
    assert kappa([("y", "y")]) is None


def test_annotators_are_compared_word_by_word_and_pair_by_pair():
    found = agreement([GOLD], [annotation(TEXT, {"big pump": DEVICE, "the panel": DESIGN})])
    # They agree on 10 of 12 words, and by chance would on (8 * 8 + 4 * 2) / 144 of them.
    assert (found.entities, found.interactions) == pytest.approx((2 / 3, 0))
