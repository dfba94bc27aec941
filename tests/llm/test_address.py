import socket

import pytest

from reqloom.errors import InputError
from reqloom.llm import LanguageModel
from reqloom.llm.address import server_urls
from reqloom.settings import Settings

REMOTE = [
    "http://gpu.invalid:8000",
    "192.0.2.7:8000",
    "https://localhost.invalid",
    "http://127.0.0.1.invalid",
    "http://[2001:db8::1]:80",
    "http://gpu.invalid/localhost",
]


@pytest.fixture(autouse=True)
def _no_connection_and_no_lookup(monkeypatch):
    for name in ("getaddrinfo", "gethostbyname", "socket"):
        monkeypatch.setattr(socket, name, lambda *_, **__: pytest.fail("the network was used"))


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("localhost:11434", "http://localhost:11434"),
        (" HTTP://LocalHost:8000/v1/ ", "http://localhost:8000"),
        ("http://127.0.0.1:8000/v1/chat/completions", "http://127.0.0.1:8000"),
        ("0.0.0.0:11434/api", "http://127.0.0.1:11434"),
        ("https://[::1]:8443/team/v1", "https://[::1]:8443/team"),
    ],
)
def test_a_local_address_is_taken_as_users_type_it(typed, url):
    assert server_urls(Settings(servers=[typed, url])) == [url]


@pytest.mark.parametrize("address", REMOTE)
def test_another_machine_needs_the_opt_in(address):
    with pytest.raises(InputError, match="--allow-remote"):
        LanguageModel(Settings(servers=["localhost:1", address]))
    assert len(server_urls(Settings(servers=[address], allow_remote=True))) == 1


@pytest.mark.parametrize("model", ["gpt-oss:120b-cloud", "glm:Cloud"])
def test_a_cloud_model_needs_the_opt_in_even_on_a_local_ollama(model):
    with pytest.raises(InputError, match="cloud model"):
        LanguageModel(Settings(servers=["localhost:11434"], model=model))


@pytest.mark.parametrize("address", ["http://me:sesame@localhost", "localhost/?key=sesame"])
def test_a_secret_in_an_address_is_refused_and_not_repeated(address):
    with pytest.raises(InputError, match="REQLOOM_API_KEY") as raised:
        server_urls(Settings(servers=[address]))
    assert "sesame" not in str(raised.value)


@pytest.mark.parametrize("address", ["", "ftp://localhost", "localhost:port", "localhost:99999"])
def test_what_is_not_an_address_is_refused(address):
    with pytest.raises(InputError, match="not a server address"):
        server_urls(Settings(servers=[address]))
