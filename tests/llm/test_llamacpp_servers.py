"""Against real llama.cpp servers that the tests start."""

import json

import pytest

from reqloom.llm import BackendError, Reply
from reqloom.llm.process import ModelProcess
from reqloom.progress import watched_by
from reqloom.settings import Settings
from tests.llm.asking import COLOUR, YES_OR_NO, ask_all, question

KEY = "the-teams-key"


def start(folder):
    return ModelProcess(Settings(model="tiny", context=512, threads=1), folder, KEY)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    process = start(tmp_path_factory.mktemp("server"))
    yield process
    process.stop()


def test_a_grammar_and_a_schema_bind_the_reply(server, tmp_path):
    requests = [question(grammar=YES_OR_NO, schema=COLOUR), question(schema=COLOUR, max_tokens=40)]
    by_grammar, by_schema = ask_all(requests, tmp_path, servers=[f"{server.url}/v1"], api_key=KEY)
    assert by_grammar.text in ("yes", "no")
    assert json.loads(by_schema.text)["colour"] in ("red", "blue")


def test_the_sampling_settings_take_effect(server, tmp_path):
    variants = [{}, {"temperature": 9, "top_k": 1}, {"temperature": 9}, {"repeat_penalty": 9}]
    requests = [question(max_tokens=6, **sampling) for sampling in variants]
    replies = ask_all(requests, tmp_path, servers=[server.url], api_key=KEY)
    assert [reply.text == replies[0].text for reply in replies] == [True, True, False, False]


def test_a_wrong_key_is_one_message(server, tmp_path):
    with pytest.raises(BackendError, match="REQLOOM_API_KEY"):
        ask_all([question()], tmp_path, servers=[server.url], api_key="wrong")


def test_when_one_of_two_servers_dies_the_other_finishes_the_work(server, tmp_path):
    doomed = start(tmp_path)
    requests = [question(f"Name {number} tools.", max_tokens=2) for number in range(12)]
    try:
        with watched_by(lambda _, done, total: done == 3 and doomed.stop()):
            servers = [doomed.url, server.url]
            replies = ask_all(requests, tmp_path, servers=servers, api_key=KEY, concurrency=2)
        assert not doomed.is_running()
    finally:
        doomed.stop()
    assert [type(reply) for reply in replies] == [Reply] * 12
    assert ask_all([question()], tmp_path, servers=servers, api_key=KEY)[0].text
