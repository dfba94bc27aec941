import errno
from concurrent.futures import ThreadPoolExecutor

import pytest

from reqloom.llm.cache import key_of
from tests.llm.asking import ask_all, chat_server, posts, question
from tests.toolbox.web import serving

TEXTS = ["Ω ≤ 3\n", "two", "three"]


@pytest.fixture
def site():
    with serving(chat_server()) as site:
        yield site


def texts(site, folder):
    return [reply.text for reply in ask_all(list(map(question, TEXTS)), folder, servers=[site.url])]


def test_a_request_is_sent_once_however_often_it_is_made(site, tmp_path):
    first = ask_all([question(), question()], tmp_path, servers=[site.url])
    assert ask_all([question()], tmp_path, servers=[site.url]) * 2 == first
    assert len(posts(site)) == 1


def test_everything_that_shapes_a_reply_is_in_its_key():
    variants = [question(), question("x"), question(grammar="g"), question(schema="g")]
    variants += [question(**{name: 2}) for name in ("max_tokens", "temperature", "top_k", "seed")]
    assert len({key_of(model, request) for model in "ab" for request in variants}) == 16


@pytest.mark.parametrize(
    "damage", [lambda d: b"", lambda d: d[:-9], lambda d: d.replace(b"t", b"T")]
)
def test_a_damaged_entry_is_asked_for_again(damage, site, tmp_path):
    texts(site, tmp_path)
    entry = next(tmp_path.glob("*/replies/*"))
    entry.write_bytes(damage(entry.read_bytes()))
    assert texts(site, tmp_path) == texts(site, tmp_path) == TEXTS
    assert len(posts(site)) == 4


def test_a_full_disk_costs_only_the_caching(site, tmp_path, monkeypatch, caplog):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("tempfile.mkstemp", full)
    assert texts(site, tmp_path) == TEXTS
    assert caplog.text.count("No space left on device") == 1


def test_two_runs_can_share_it(site, tmp_path):
    with ThreadPoolExecutor() as runs:
        assert list(runs.map(lambda _: texts(site, tmp_path), range(2))) == [TEXTS, TEXTS]
    assert len(list(tmp_path.glob("*/replies/*"))) == 3
