import pytest

from reqloom.errors import ToolError
from reqloom.extract.draft import Method
from reqloom.lab.evaluation.held_out import compare_lines
from reqloom.lab.evaluation.scoring import Measures, run_floor, run_model
from reqloom.lab.evaluation.summary import gain, summarise
from reqloom.llm import Reply


class Scripted:
    """Gives each round of requests its replies, so that the right scores are known."""

    def __init__(self, *rounds):
        self._rounds = iter(rounds)

    def complete_all(self, requests, description):
        texts = next(self._rounds) if requests else []
        return [Reply(t, False, None, 1, 1, 0) if isinstance(t, str) else t for t in texts]


def published():
    return Method(examples=()).as_published()


def test_raw_text_is_scored_at_the_first_and_the_last_attempt(split, renderer):
    right = split.test[0].plantuml
    model = Scripted(["@startuml\nShut -->> ((\n@enduml", right], [f"Sorry. {right}"])

    retried, at_once = (r.measures for r in run_model(split.test, published(), model, renderer))

    assert (retried.first_f1, retried.f1) == (pytest.approx(2 / 3), 1)
    assert (retried.first_valid, retried.valid, retried.retries) == (0, 1, 1)
    assert (at_once.first_valid, at_once.passes_check, at_once.retries) == (1, 1, 0)
    assert (at_once.node_f1, at_once.edge_f1, at_once.unsupported) == (1, 1, 0)


def test_a_failed_request_scores_nothing_and_stays_in_the_means(split, renderer):
    model = Scripted([ToolError("too long"), split.test[1].plantuml])

    results = run_model(split.test, published(), model, renderer)

    assert (results[0].measures, results[0].error) == (Measures(), "too long")
    run = summarise("run", results)
    assert run.overall.means.f1 == 0.5
    assert {name: s.means.f1 for name, s in run.by_complexity.items()} == {"simple": 0, "medium": 1}


def test_a_run_without_any_reply_is_an_error_and_not_a_score(split, renderer):
    with pytest.raises(ToolError, match="answered no request"):
        run_model(split.test, published(), Scripted([ToolError("no")] * 2), renderer)


def test_the_floor_scores_the_retrieved_diagram_itself(split, renderer):
    floor = run_floor(split.test, split.train, renderer)
    perfect = run_model(split.test, published(), Scripted([split.test[0].plantuml] * 2), renderer)

    found = floor[0].measures
    assert floor[0].replies == (split.train[0].plantuml,)
    assert (found.f1, found.valid, found.node_f1, found.edge_f1) == (0.5, 1, 0.5, 0)
    assert found.unsupported == 0.5
    better = gain(summarise("perfect", perfect), summarise("floor", floor))
    assert (better.f1, better.interval) == (0.5, (0.5, 0.5))


def test_lines_must_be_exactly_right_and_none_is_no_line():
    score = compare_lines(["a | b\nc | d", "", ""], ["a | b\nc | e", "x | y", ""])

    assert (score.lines.precision, score.lines.recall, score.whole) == (1 / 3, 1 / 2, 1 / 3)
