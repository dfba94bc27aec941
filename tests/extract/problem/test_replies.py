import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reqloom.extract.problem.annotation import Entity, Interaction
from reqloom.extract.problem.prompts import conversations, messages
from reqloom.extract.problem.records import shipped_examples
from reqloom.extract.problem.replies import entities_in, interactions_in
from tests.extract.problem.sentences import CONSTRAINT, DEVICE


@pytest.mark.parametrize(
    "reply",
    [
        '{"Physical Device": ["the owner\'s pump"]}',
        "{'Physical Device': ['the owner's pump'], 'Requirements': []}",
        'Sure!\n```json\n{\n "physical_devices": ["the owner\'s pump",],\n}\n```',
        '{"Physical Device": ["the owner\'s pump", "the owner\'s pump", "the val',
        '{"Physical Device": "the owner\'s pump", "Colour": ["red"]} {"Requirements": ["more"]}',
    ],
)
def test_a_reply_is_read_however_it_is_dressed(reply):
    assert entities_in(reply) == (Entity(DEVICE, "the owner's pump"),)


def test_a_pair_said_both_ways_is_one_interaction():
    reply = '{"requirements constraint": [["a", "b"], ["b", "a"]]}'
    assert interactions_in(reply) == (Interaction(CONSTRAINT, "b", "a"),)


@given(st.text(st.characters(exclude_characters="}", codec="utf-8"), min_size=1).filter(str.strip))
def test_any_name_survives_json(name):
    assert entities_in(json.dumps({DEVICE: [name]})) == (Entity(DEVICE, name),)


@given(st.text("{}[]'\":,\\ interface"))
def test_no_reply_yields_an_empty_name(reply):
    assert all(one.first.strip() for one in interactions_in('{"interface": [' + reply))


def test_the_replies_that_are_taught_read_back_as_their_examples():
    for example in shipped_examples():
        replies = [conversation[-1].content for conversation in conversations(example)]
        assert set(entities_in(replies[0])) == set(example.entities)
        assert set(interactions_in(replies[-1])) == set(example.interactions)
        assert all(entity.text in example.text for entity in example.entities)


def test_the_nearest_example_stands_next_to_the_sentence():
    sentence, nearest, second = shipped_examples()[:3]
    asked = [
        m.content for m in messages("entities", sentence, [nearest, second]) if m.role == "user"
    ]
    assert asked == [f"Sentence: {item.text}" for item in (second, nearest, sentence)]
