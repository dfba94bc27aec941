"""A reply that comes with status 200 may still be no answer."""

import pytest

import reqloom
from reqloom.llm import BackendError, InputTooLongError, Reply
from reqloom.llm.cache import ReplyCache
from tests.llm.asking import ask_all, chat_server, echo, posts, question, said
from tests.toolbox.web import files, serving

# The last two bind, and say nothing, so `hybrid` asks about them.
SPECIFICATION = """\
R1 The crane consists of a controller, a cab and a winch.
R2 It shall be so.
R3 That must suffice.
"""
USELESS = {
    "refused": (400, {"error": {"message": "Unsupported parameter"}}),
    "empty": said(None),
    "only thoughts": said("<think>The list is [{"),
    "prose": said("I would be glad to help."),
    "cut prompt": said('{"label": "-"}', prompt_tokens=30),
}


@pytest.fixture
def model(tmp_path):
    """Model a short specification with a server."""
    (tmp_path / "crane.txt").write_text(SPECIFICATION)

    def run(site, engine="hybrid"):
        settings = reqloom.Settings(servers=[site.url], engine=engine, text_cache=tmp_path)
        return reqloom.build_model([tmp_path / "crane.txt"], tmp_path / "out", settings=settings)

    return run


@pytest.mark.parametrize(
    ("fault", "engine"), [*((fault, "hybrid") for fault in USELESS), ("prose", "draft")]
)
def test_a_run_with_no_usable_reply_fails_and_keeps_none(fault, engine, model, tmp_path):
    server = chat_server(lambda _: USELESS[fault], owner="someone")
    with serving(server) as site, pytest.raises(reqloom.ToolError) as raised:
        model(site, engine)
    assert posts(site) and raised.value.exit_status == 3
    assert not list(tmp_path.glob("*/replies/*"))


def test_a_draft_run_whose_diagrams_are_all_empty_fails(model):
    server = chat_server(lambda _: said("{}"), owner="someone")
    with serving(server) as site, pytest.raises(reqloom.ToolError, match="no usable diagram"):
        model(site, "draft")


def test_a_model_that_never_answers_is_not_asked_everything(tmp_path):
    requests = [question(str(number)) for number in range(400)]
    silent = chat_server(lambda _: said(""))
    with serving(silent) as site, pytest.raises(BackendError, match="thinking"):
        ask_all(requests, tmp_path, servers=[site.url], concurrency=1)
    assert len(posts(site)) < 100


def test_an_empty_reply_among_good_ones_fails_alone_and_is_asked_for_again(tmp_path, caplog):
    with serving(chat_server()) as site:
        for _ in range(2):
            good, blank = ask_all([question("q"), question(" ")], tmp_path, servers=[site.url])
    assert (good.text, blank.title, len(posts(site))) == ("q", "the model's reply was empty", 3)
    assert "1 of 2 requests failed" in caplog.text


def test_an_empty_reply_that_is_already_in_the_cache_is_not_believed(tmp_path, monkeypatch):
    monkeypatch.setattr(ReplyCache, "get", lambda *_: Reply("", True, None, 0, 0, 0))
    with serving(chat_server(echo)) as site:
        assert ask_all([question("q")], tmp_path, servers=[site.url])[0].text == "q"


@pytest.mark.parametrize("content", ["<think>Lyon?\nNo.</think>\n\nParis", "Lyon?</think>Paris"])
def test_thoughts_are_no_part_of_the_reply(content, tmp_path):
    with serving(chat_server(lambda _: said(content))) as site:
        assert ask_all([question()], tmp_path, servers=[site.url])[0].text == "Paris"


def test_a_prompt_that_fills_ollamas_context_exactly_was_cut(tmp_path):
    reply = {"message": {"content": "Paris"}, "done_reason": "stop", "prompt_eval_count": 256}
    old = files({"/api/tags": {"models": [{"name": "m"}]}, "/api/chat": reply})
    with serving(old) as site, pytest.raises(InputTooLongError, match="cut the prompt"):
        ask_all([question()], tmp_path, servers=[site.url], api="ollama", context=256)
