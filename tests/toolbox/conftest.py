import pytest

from reqloom.settings import Settings


@pytest.fixture
def empty(tmp_path):
    """Settings with a cache that holds nothing."""
    return Settings(cache=tmp_path / "cache", text_cache=None, offline=False)


@pytest.fixture(autouse=True)
def _loopback_without_a_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
