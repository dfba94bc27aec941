import json

import pytest

from reqloom.errors import InputError
from reqloom.extract.draft import (
    DIAGRAM_NAMES,
    Pair,
    Retriever,
    load_pairs,
    load_template,
    template_for,
)
from reqloom.model import DiagramType
from reqloom.settings import Settings

BDD, STATE = DiagramType.BDD, DiagramType.STATE
PUMP = Pair("1", BDD, "A pump has a motor.", "@startuml\nPump *-- Motor\n@enduml")


def test_retrieval_takes_the_most_similar_pair_of_the_same_type():
    others = [Pair("2", BDD, "A car has a wheel.", ""), Pair("3", STATE, "The PUMP: motor!", "")]
    retriever = Retriever([*others, PUMP])
    assert retriever.best("The pump, motor", BDD) is PUMP
    assert retriever.best("The pump, motor", DiagramType.SEQUENCE) is None


def test_the_shipped_corpus_has_every_type_in_sixteen_domains():
    covered = {(pair.domain, pair.type) for pair in load_pairs()}
    assert len(covered) == len({domain for domain, _ in covered}) * len(DIAGRAM_NAMES) >= 80


def test_a_users_corpus_may_be_json_lines(tmp_path):
    record = {"diagram_type": "BDD", "requirement": PUMP.text, "plantuml": PUMP.plantuml}
    (tmp_path / "mine.jsonl").write_text(json.dumps(record) + "\n\n", encoding="utf-8-sig")
    assert load_pairs(tmp_path) == (Pair("mine/1", BDD, PUMP.text, PUMP.plantuml, "mine"),)


@pytest.mark.parametrize(
    "content", ["", "{", "[1]", '{"type": "gantt", "text": "a", "plantuml": "b"}']
)
def test_a_corpus_that_cannot_be_used_is_refused(tmp_path, content):
    (tmp_path / "mine.jsonl").write_text(content, encoding="utf-8")
    with pytest.raises(InputError, match=r"mine\.jsonl"):
        load_pairs(tmp_path / "mine.jsonl")


def test_an_example_is_an_earlier_turn_or_follows_the_request_as_in_the_paper():
    template = load_template()
    worked = template.messages("A fan.", BDD, PUMP)
    assert [message.role for message in worked] == ["system", "user", "assistant", "user"]
    assert (worked[0], worked[-1]) == template.messages("A fan.", BDD)
    _, request = template.messages("A fan.", BDD, PUMP, ["Line 2 is wrong."], worked=False)
    parts = "A fan.", PUMP.plantuml, "Line 2 is wrong."
    assert sorted(parts, key=request.content.index) == list(parts)


def test_a_users_template_replaces_only_its_parts_and_text_stays_text(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(
        'system = ""\nrequest = "{rules} A { } {text}"\n[rules]\nbdd = "Be brief."', "utf-8"
    )
    (message,) = load_template(path).messages("x {diagram}", BDD)
    assert message.content == "Be brief. A { } x {diagram}"


@pytest.mark.parametrize(
    "content", ['request = "Draw."', 'sytem = "a"', "system = 3", "rules = 'a'", "="]
)
def test_a_template_that_cannot_be_used_is_refused(tmp_path, content):
    (tmp_path / "mine.toml").write_text(content, encoding="utf-8")
    with pytest.raises(InputError, match=r"mine\.toml"):
        load_template(tmp_path / "mine.toml")


def test_an_adapter_brings_the_template_it_was_trained_with(tmp_path):
    assert template_for(Settings(adapter=tmp_path)) == load_template()
    (tmp_path / "template.toml").write_text('system = "Draw."', encoding="utf-8")
    assert template_for(Settings(adapter=tmp_path)).system == "Draw."
