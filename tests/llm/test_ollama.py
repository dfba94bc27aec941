"""Against a real Ollama from conda-forge, on loopback."""

import json
import socket
import subprocess
import time

import httpx
import psutil
import pytest

from reqloom.llm import BackendError, InputTooLongError, LanguageModel
from reqloom.llm.models import gguf_model
from reqloom.settings import Settings
from reqloom.toolbox import conda
from reqloom.toolbox.download import sha256
from reqloom.toolbox.programs import environment_of, program
from tests.llm.asking import COLOUR, YES_OR_NO, ask_all, question

OLLAMA = conda.Tool("ollama", "Ollama", ("ollama 0.24.* cpu*",))
TEMPLATE = (
    "{{ range .Messages }}<|im_start|>{{ .Role }}\n{{ .Content }}<|im_end|>\n{{ end }}"
    "<|im_start|>assistant\n"
)


@pytest.fixture(scope="module")
def ollama(tmp_path_factory):
    """Settings that reach it."""
    prefix, home = conda.install(OLLAMA, Settings()), tmp_path_factory.mktemp("ollama")
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    own = {"HOME": home, "USERPROFILE": home, "OLLAMA_MODELS": home / "models"}
    environment = environment_of(prefix) | own | {"OLLAMA_HOST": address, "OLLAMA_NO_CLOUD": "1"}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([program("ollama", prefix), "serve"], env=environment, **quiet) as server:
        try:
            load_tiny_model(address, server)
            yield {"servers": [address], "model": "smol", "context": 256}
        finally:
            for process in [*psutil.Process(server.pid).children(recursive=True), server]:
                process.kill()


def load_tiny_model(address, server):
    file = gguf_model(Settings(model="tiny"))
    digest = f"sha256:{sha256(file)}"
    with httpx.Client(base_url=f"http://{address}/api", trust_env=False, timeout=120) as client:
        while not psutil.Process(server.pid).net_connections():
            assert server.poll() is None
            time.sleep(0.1)
        time.sleep(0.1)
        client.post(f"/blobs/{digest}", content=file.read_bytes()).raise_for_status()
        model = {"model": "smol", "files": {"smol.gguf": digest}, "template": TEMPLATE}
        # With more threads than free cores, its runner spins.
        model |= {"parameters": {"num_thread": 1, "num_ctx": 256}, "stream": False}
        client.post("/create", json=model).raise_for_status()


def test_it_is_recognised_and_bound_by_the_schema_in_place_of_the_grammar(ollama, tmp_path):
    with LanguageModel(Settings(text_cache=tmp_path, **ollama)) as model:
        assert not model.takes_grammar
        reply = model.complete(question(grammar=YES_OR_NO, schema=COLOUR, max_tokens=40))
    assert (reply.constraint, reply.cut_short) == ("schema", False)
    assert json.loads(reply.text)["colour"] in ("red", "blue")


def test_the_sampling_settings_take_effect(ollama, tmp_path):
    variants = [{}, {"temperature": 9, "top_k": 1}, {"temperature": 9}, {"repeat_penalty": 9}]
    replies = ask_all([question(max_tokens=5, **v) for v in variants], tmp_path, **ollama)
    assert [reply.text == replies[0].text for reply in replies] == [True, True, False, False]
    assert (replies[0].cut_short, replies[0].reply_tokens) == (True, 5)


def test_a_long_text_is_refused_and_not_truncated(ollama, tmp_path):
    with pytest.raises(InputTooLongError):
        ask_all([question("word " * 600)], tmp_path, **ollama)


def test_a_prompt_that_its_openai_interface_cuts_is_noticed(ollama, tmp_path):
    text = "The pump shall stop. " * 100
    with pytest.raises(InputTooLongError, match="cut the prompt"):
        ask_all([question(text)], tmp_path, **ollama, api="openai")


def test_a_model_that_was_not_pulled_is_one_message(ollama, tmp_path):
    with pytest.raises(BackendError, match="It has: smol:latest"):
        ask_all([question()], tmp_path, **ollama | {"model": "absent"})
