import json

import pytest

from reqloom.extract.draft import Method, load_template
from reqloom.lab.evaluation.ablation import ablate
from reqloom.lab.evaluation.command import evaluate
from reqloom.llm import LanguageModel, Sampling
from reqloom.llm.backend import Backend

BRIEF = Sampling(max_tokens=3)


@pytest.fixture
def prompts(monkeypatch):
    """Everything that is sent to the model."""
    sent, complete_all = [], LanguageModel.complete_all

    def recording(self, requests, description):
        sent.extend("\n".join(m.content for m in request.messages) for request in requests)
        return complete_all(self, requests, description)

    monkeypatch.setattr(LanguageModel, "complete_all", recording)
    return sent


def test_examples_come_only_from_the_training_part_and_a_second_run_resumes(
    corpus, split, settings, prompts, tmp_path, monkeypatch
):
    tempting = Method(examples=split.test + split.train, sampling=BRIEF, retries=0).as_published()

    evaluation = evaluate(corpus, tmp_path / "first", tempting, settings=settings)

    examples = {run.name: {result.example for result in run.results} for run in evaluation.runs}
    assert examples == {"example alone": {"door"}, "base": {None}, "base + retrieval": {"door"}}
    assert [split.train[0].plantuml in prompt for prompt in prompts] == [False, False, True, True]
    assert not any(pair.plantuml in prompt for pair in split.test for prompt in prompts)
    saved = json.loads((tmp_path / "first" / "results.json").read_text(encoding="utf-8"))
    assert (saved["settings"]["model"], saved["settings"]["sampling"]["max_tokens"]) == ("tiny", 3)
    assert len(list((tmp_path / "first").glob("*.png"))) == 4

    monkeypatch.setattr(Backend, "ask", lambda *_: pytest.fail("a reply was not kept"))
    assert evaluate(corpus, tmp_path / "again", tempting, settings=settings) == evaluation


def test_the_ablation_tries_seven_then_two_and_the_users_own_and_saves_the_best(
    corpus, settings, prompts, tmp_path
):
    (own := tmp_path / "own.toml").write_text('system = "Be brief."', encoding="utf-8")

    ablation = ablate(corpus, tmp_path / "out", [own], samples=1, sampling=BRIEF, settings=settings)

    assert [trial.stage for trial in ablation.trials] == [1] * 7 + [2] * 3
    assert len(prompts) == len(set(prompts)) == 10
    assert prompts[-1].startswith("Be brief.")
    assert len({result.id for trial in ablation.trials for result in trial.run.results}) == 1
    assert ablation.winner.balance == max(trial.balance for trial in ablation.trials)
    assert load_template(tmp_path / "out" / "template.toml") == ablation.winner.template
