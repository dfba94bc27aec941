import os
import signal
import subprocess
import sys
import time

import httpx
import psutil
import pytest

from reqloom.llm import BackendError, InputTooLongError, LanguageModel, Message, Request, Sampling
from reqloom.llm.native import native_server
from reqloom.llm.process import ModelProcess
from reqloom.settings import Settings
from tests.llm.asking import CAPITAL, YES_OR_NO, ask_all, question

RUN = """
import sys
from tests.llm.asking import ask_all, question

ask_all([question(f"Count from {n}.", max_tokens=8) for n in range(500)], sys.argv[1])
"""


@pytest.fixture(params=["wheel", "native"])
def runtime(request, monkeypatch):
    if request.param == "wheel":
        monkeypatch.setattr("reqloom.llm.process.native_server", lambda _: None)
    elif not native_server(Settings()):
        pytest.skip("`reqloom setup --native` has not been run")


def model_processes():
    children = psutil.Process().children()
    hosts = [c for c in children if is_alive(c) and any("host.py" in part for part in c.cmdline())]
    return [process for host in hosts for process in (host, *host.children())]


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_it_answers_quietly_and_a_rerun_starts_no_model(runtime, tmp_path, capfd, monkeypatch):
    requests = [
        question(),
        question(grammar=YES_OR_NO),
        question(max_tokens=2),
        question("a " * 999),
    ]
    before = model_processes()
    plain, constrained, cut, too_long = ask_all(requests, tmp_path, context=512)
    assert ("Paris" in plain.text, constrained.cut_short, cut.cut_short) == (True, False, True)
    assert (constrained.text in ("yes", "no"), constrained.constraint) == (True, "grammar")
    assert isinstance(too_long, InputTooLongError)
    assert capfd.readouterr() == ("", "")
    assert model_processes() == before

    monkeypatch.setattr("reqloom.llm.embedded.ModelProcess", None)
    assert ask_all(requests[:3], tmp_path) == [plain, constrained, cut]


def test_its_port_needs_the_key_and_has_no_page(runtime, tmp_path, monkeypatch):
    monkeypatch.setenv("LLAMA_API_KEY", "planted")
    process = ModelProcess(Settings(model="tiny", context=256), tmp_path)
    try:
        with httpx.Client(base_url=process.url, trust_env=False) as client:
            ours = {"Authorization": f"Bearer {process.key}"}
            planted = {"Authorization": "Bearer planted"}
            assert client.post("/completion", json={}, headers=planted).status_code == 401
            assert client.get("/", headers=ours).status_code == 404
            assert client.get("/slots", headers=ours).status_code == 501
        assert not any(process.key in " ".join(p.cmdline()) for p in model_processes())
    finally:
        process.stop()


def test_a_shared_prefix_is_saved_once_and_a_damaged_copy_is_harmless(tmp_path):
    rules = Message("system", "You answer questions about geography, briefly and truly. " * 8)

    def answers(*countries):
        texts = [CAPITAL.replace("France", country) for country in countries]
        requests = [Request([rules, Message("user", text)], Sampling(8)) for text in texts]
        return " ".join(reply.text for reply in ask_all(requests, tmp_path))

    assert "Tokyo" in answers("France", "Japan")
    (saved,) = tmp_path.glob("*/prefixes/*")
    inode = saved.stat().st_ino
    assert "Rome" in answers("France", "Italy")
    assert saved.stat().st_ino == inode
    saved.write_bytes(saved.read_bytes()[:5000])
    assert "Madrid" in answers("France", "Spain")
    assert not saved.exists()


def test_requests_that_overflow_the_context_together_are_run_alone(tmp_path, monkeypatch):
    monkeypatch.setattr("reqloom.llm.embedded.EmbeddedServer.share_of_context", lambda *_: 0)
    requests = [question(f"{word} " * 110, 'root ::= "ab "+', max_tokens=6) for word in ("a", "b")]
    assert [reply.prompt_tokens > 128 for reply in ask_all(requests, tmp_path, context=256)] == [
        True
    ] * 2


def test_a_model_that_dies_is_started_again_but_not_for_ever(tmp_path):
    others = model_processes()
    with LanguageModel(Settings(model="tiny", text_cache=tmp_path, context=256)) as model:
        for seed in range(3):
            assert model.complete(question(max_tokens=1, seed=seed)).text
            ours = [process for process in model_processes() if process not in others]
            ours[0].kill()
            os.waitid(os.P_PID, ours[0].pid, os.WEXITED | os.WNOWAIT)  # until its last thread ends
        with pytest.raises(BackendError, match="keeps stopping"):
            model.complete(question())
    assert not any(map(is_alive, ours))


def test_a_file_that_will_not_load_is_one_message(runtime, tmp_path):
    (tmp_path / "half.gguf").write_bytes(b"GGUF\x03\0\0\0")
    with pytest.raises(BackendError, match="cannot load the model"):
        ask_all([question()], tmp_path, model=str(tmp_path / "half.gguf"))


@pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals")
@pytest.mark.parametrize("blow", ["SIGKILL", "SIGINT"])
def test_a_stopped_run_leaves_its_replies_and_no_process(blow, tmp_path, pytestconfig, monkeypatch):
    def kept():
        return [file for file in tmp_path.glob("*/replies/*") if not file.suffix]

    with subprocess.Popen(
        [sys.executable, "-c", RUN, tmp_path],
        cwd=pytestconfig.rootpath,
        stderr=subprocess.DEVNULL,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        try:
            wait_until(lambda: len(kept()) >= 5)
            children = psutil.Process(run.pid).children(recursive=True)
            run.send_signal(getattr(signal, blow))
            run.wait(30)
        finally:
            run.kill()
    assert children
    wait_until(lambda: not any(map(is_alive, children)), 30)
    monkeypatch.setattr("reqloom.llm.embedded.ModelProcess", None)
    assert ask_all([question("Count from 0.", max_tokens=8)], tmp_path)[0].text
