import pytest

from reqloom.assemble import assemble
from reqloom.errors import InputError
from reqloom.extract import hybrid
from reqloom.extract.hybrid.asking import ask
from reqloom.extract.hybrid.doubts import doubts
from reqloom.extract.hybrid.examples import Example, load_examples
from reqloom.extract.hybrid.grammar import grammar_for
from reqloom.extract.hybrid.lines import parse_line
from reqloom.extract.rules import facts_of
from reqloom.llm import LanguageModel, Message, Request, Sampling
from reqloom.settings import Settings
from tests.extract.reading import discourse_of, edges

TEXT = """
    The crane consists of a controller, a cab and a winch.
    The cab holds a seat.
"""


@pytest.fixture
def settings(tmp_path):
    return Settings(text_cache=tmp_path)


def test_only_what_the_rules_did_not_explain_is_asked():
    discourse = discourse_of(TEXT)
    assert [d.example for d in doubts(discourse, facts_of(discourse))] == [
        Example("The cab holds a seat.")
    ]


def test_the_shipped_extractor_adds_a_fact_and_a_rerun_needs_no_model(settings, monkeypatch):
    discourse = discourse_of(TEXT)
    facts = facts_of(discourse)
    refined = hybrid.refine(discourse, facts, settings)
    model = assemble(discourse.specification, refined, "hybrid")
    assert ("Cab", "Seat") in edges(model, "composition")
    assert model.relations[-1].evidence[0].engine == "hybrid"
    monkeypatch.setattr("reqloom.llm.backend.Backend.ask", None)
    assert hybrid.refine(discourse, facts, settings) == refined


def test_the_grammar_leaves_an_untrained_model_only_the_words_of_the_source(settings):
    text = 'The "µ-probe" sends 0.5 mL/h \\ min to Zone|4.'
    requests = [
        Request(
            [Message("user", "Write a poem.")],
            Sampling(40, temperature=2, seed=seed),
            grammar_for([text]),
        )
        for seed in range(6)
    ]
    with LanguageModel(settings.model_copy(update={"model": "tiny"})) as model:
        replies = model.complete_all(requests, "")
    rows = [
        row
        for r in replies
        for row in r.text.split("\n")[: -1 if r.cut_short else None]
        if row != "none"
    ]
    assert rows
    assert all(field in text for row in rows for field in parse_line(row).fields)


def test_a_sentence_too_long_for_the_model_fails_alone(settings):
    short = settings.model_copy(update={"context": 256})
    failed, answered = ask([Example("word " * 400), Example("The hoist has a drum.")], short)
    assert failed.error
    assert [str(line) for line in answered.lines] == ["part | hoist | drum | -"]


def test_the_shipped_sentences_copy_their_own_words():
    examples = load_examples()
    assert len({example.text for example in examples}) >= 1500
    assert any(not example.lines for example in examples)
    for example in examples:
        fields = [field for line in example.lines for field in line.fields]
        assert all(field in example.text or field in example.before for field in fields)


def test_a_faulty_example_is_refused_with_its_line(tmp_path):
    file = tmp_path / "mine.txt"
    file.write_text("A pump has a seal.\npart | pump\n", "utf-8")
    with pytest.raises(InputError, match="line 2"):
        load_examples(file)
