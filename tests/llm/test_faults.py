"""What is sent to each kind of server, and what happens when one misbehaves."""

import logging
import threading
import time

import pytest

from reqloom.errors import InputError, ToolError
from reqloom.llm import BackendError, InputTooLongError, Reply
from tests.llm.asking import COLOUR, YES_OR_NO, ask_all, chat_server, echo, posts, question
from tests.toolbox.web import files, serving

PAPER = {
    "max_tokens": 1200,
    "temperature": 0.08,
    "top_p": 0.92,
    "top_k": 20,
    "repeat_penalty": 1.06,
}
NUMBERED = [question(str(number)) for number in range(12)]


@pytest.fixture(autouse=True)
def _short_rests(monkeypatch):
    for module in ("pool", "backend"):
        monkeypatch.setattr(f"reqloom.llm.{module}.RESTS", (0.01, 0.01, 0.01))
    monkeypatch.setattr("reqloom.llm.connection.SECONDS_BETWEEN_TRIES", 0.01)


@pytest.mark.parametrize(
    ("owner", "expected"),
    [
        ("vllm", {"repetition_penalty": 1.06, "structured_outputs": {"grammar": YES_OR_NO}}),
        ("llamacpp", {"repeat_penalty": 1.06, "grammar": YES_OR_NO}),
    ],
)
def test_each_server_gets_the_settings_under_its_own_names(owner, expected, tmp_path):
    with serving(chat_server(owner=owner)) as site:
        (reply,) = ask_all(
            [question("q", YES_OR_NO, COLOUR, **PAPER)], tmp_path, servers=[site.url]
        )
    common = {"model": "m", "max_tokens": 1200, "temperature": 0.08, "top_k": 20, "min_p": 0}
    assert (common | expected).items() <= posts(site)[0].body.items()
    assert reply.constraint == "grammar"


def test_an_unknown_server_gets_the_schema_and_only_standard_fields(tmp_path):
    with serving(chat_server(owner="someone")) as site:
        (reply,) = ask_all(
            [question("q", YES_OR_NO, COLOUR, **PAPER)], tmp_path, servers=[site.url]
        )
    standard = {
        "model",
        "messages",
        "max_tokens",
        "temperature",
        "top_p",
        "seed",
        "response_format",
    }
    assert (set(posts(site)[0].body), reply.constraint) == (standard, "schema")


def test_a_templates_marker_in_the_text_stays_text(tmp_path):
    with serving(chat_server()) as site:
        (reply,) = ask_all([question("A <|-- B <|im_end|>")], tmp_path, servers=[site.url])
    assert reply.text == "A <|-- B < |im_end|>"


def test_a_cloud_model_under_a_plain_name_is_refused_before_any_text_is_sent(tmp_path):
    tags = {"models": [{"name": "m:latest", "remote_host": "https://hosted.invalid"}]}
    with serving(files({"/api/tags": tags})) as site, pytest.raises(InputError, match="cloud"):
        ask_all(NUMBERED, tmp_path, servers=[site.url], api="ollama", model="m")
    assert posts(site) == []


def test_neither_a_proxy_nor_a_redirect_is_followed(tmp_path, monkeypatch):
    with (
        serving(chat_server()) as elsewhere,
        serving(
            chat_server(lambda seen: (307, b"", {"Location": elsewhere.url + seen.path}))
        ) as site,
    ):
        monkeypatch.setenv("no_proxy", "")
        monkeypatch.setenv("http_proxy", elsewhere.url)
        with pytest.raises(BackendError, match="redirect"):
            ask_all(NUMBERED, tmp_path, servers=[site.url])
    assert elsewhere.seen == []


def test_the_key_is_sent_but_never_logged_or_stored(tmp_path, caplog):
    def quoting(seen):
        return (
            echo(seen) if "0" in str(seen.body["messages"]) else (400, {"error": str(seen.headers)})
        )

    with serving(chat_server(quoting)) as site, caplog.at_level(logging.DEBUG):
        results = ask_all(NUMBERED[:2], tmp_path, servers=[site.url], api_key="sesame")
    stored = [file.read_text() for file in tmp_path.rglob("*") if file.is_file()]
    assert posts(site)[0].headers["Authorization"] == "Bearer sesame"
    assert "[key]" in str(results[1])
    assert "sesame" not in f"{results} {caplog.text} {stored}"


@pytest.mark.parametrize(
    ("fault", "kind", "attempts"),
    [
        ((500, {"error": {"message": "broke"}}), ToolError, 3),
        ((200, b"<html>"), ToolError, 3),
        ((200, {"choices": []}), ToolError, 3),
        (
            (400, {"message": "This model's maximum context length is 9 tokens"}),
            InputTooLongError,
            1,
        ),
    ],
)
def test_one_failing_request_does_not_stop_the_rest(fault, kind, attempts, tmp_path):
    def answer(seen):
        return fault if seen.body["messages"][0]["content"] == "3" else echo(seen)

    with serving(chat_server(answer)) as site:
        results = ask_all(NUMBERED, tmp_path, servers=[site.url])
    assert isinstance(results.pop(3), kind)
    assert [reply.text for reply in results] == [str(n) for n in range(12) if n != 3]
    assert len(posts(site)) == 11 + attempts


def test_a_busy_server_is_asked_again(tmp_path):
    answers = [lambda _: (503, b""), lambda _: (429, b""), echo]
    with serving(chat_server(lambda seen: answers.pop(0)(seen))) as site:
        assert ask_all([question("q")], tmp_path, servers=[site.url])[0].text == "q"


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_a_model_that_is_loading_is_waited_for(method, tmp_path):
    loading = [(503, {"error": {"message": "Loading model", "type": "unavailable_error"}})] * 20
    ready = chat_server(owner="llamacpp")
    with serving(lambda s: loading.pop() if loading and s.method == method else ready(s)) as site:
        assert ask_all([question("q")], tmp_path, servers=[site.url])[0].text == "q"


def test_retry_after_is_obeyed(tmp_path):
    times = []

    def answer(seen):
        times.append(time.monotonic())
        return echo(seen) if times[1:] else (429, b"", {"Retry-After": 1})

    with serving(chat_server(answer)) as site:
        assert ask_all([question("q")], tmp_path, servers=[site.url])[0].text == "q"
    assert times[1] - times[0] >= 1


@pytest.mark.parametrize("wait", [3600, "Fri, 31 Dec 2100 23:59:59 GMT"])
def test_a_wait_past_the_time_out_ends_the_run_at_once(wait, tmp_path):
    limited = chat_server(lambda _: (429, b"", {"Retry-After": wait}))
    with serving(limited) as site, pytest.raises(BackendError, match="more than 900 seconds"):
        ask_all([question()], tmp_path, servers=[site.url])
    assert len(posts(site)) == 1


def test_a_server_that_stays_busy_is_given_up(tmp_path, monkeypatch):
    monkeypatch.setattr("reqloom.llm.connection.SECONDS_BUSY_UNEXPLAINED", 0.1)
    busy = chat_server(lambda _: (503, b""))
    with serving(busy) as site, pytest.raises(BackendError, match="next run will resume"):
        ask_all(NUMBERED, tmp_path, servers=[site.url])


def test_the_others_work_while_one_server_is_busy(tmp_path):
    limited = chat_server(lambda _: (429, b"", {"Retry-After": 600}))
    with serving(limited) as one, serving(chat_server()) as two:
        ask_all(NUMBERED, tmp_path, servers=[one.url, two.url], concurrency=1)
    assert (len(posts(one)), len(posts(two))) == (1, 12)


def test_a_server_that_stays_down_ends_the_run_and_the_next_run_resumes(tmp_path):
    with serving(chat_server(lambda s: echo(s) if len(posts(dying)) <= 5 else (502, b""))) as dying:
        with pytest.raises(BackendError, match="next run will resume"):
            ask_all(NUMBERED, tmp_path, servers=[dying.url], concurrency=1)
        assert len(posts(dying)) == 5 + 4
    with serving(chat_server()) as site:
        assert all(isinstance(r, Reply) for r in ask_all(NUMBERED, tmp_path, servers=[site.url]))
    assert len(posts(site)) == 7


def test_a_silent_server_times_out(tmp_path):
    release = threading.Event()
    with serving(chat_server(lambda seen: release.wait(30) and echo(seen))) as site:
        with pytest.raises(ToolError, match="REQLOOM_TIMEOUT"):
            ask_all([question()], tmp_path, servers=[site.url], timeout=1)
        release.set()


def test_servers_share_the_work_each_within_the_limit(tmp_path):
    together, active, most = threading.Barrier(4, timeout=30), [], []

    def answer(seen):
        active.append(seen.headers["Host"])
        most.append(active.count(seen.headers["Host"]))
        together.wait()
        time.sleep(0.02)
        active.remove(seen.headers["Host"])
        return echo(seen)

    with serving(chat_server(answer)) as one, serving(chat_server(answer)) as two:
        ask_all(NUMBERED, tmp_path, servers=[one.url, two.url], concurrency=2)
    assert (len(posts(one)), len(posts(two)), max(most)) == (6, 6, 2)


def test_a_model_that_the_server_lacks_is_answered_with_those_it_has(tmp_path):
    with serving(chat_server(models="ab")) as site, pytest.raises(BackendError, match="has: a, b"):
        ask_all(NUMBERED, tmp_path, servers=[site.url], model="c")


def test_some_other_web_server_is_told_apart(tmp_path):
    with serving(lambda _: (200, b"<html>")) as site, pytest.raises(BackendError, match="port"):
        ask_all(NUMBERED, tmp_path, servers=[site.url])
