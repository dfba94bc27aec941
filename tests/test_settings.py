import os

import pytest

from reqloom.errors import InputError
from reqloom.settings import load_settings


@pytest.fixture(autouse=True)
def toml(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("platformdirs.user_config_path", lambda *_: tmp_path / "config")
    for name in [name for name in os.environ if name.startswith("REQLOOM_")]:
        monkeypatch.delenv(name)
    return tmp_path / "reqloom.toml"


def test_flags_beat_variables_which_beat_the_folders_file_which_beats_the_users(toml, monkeypatch):
    (toml.parent / "config").mkdir()
    (toml.parent / "config/reqloom.toml").write_text("context = 512\nthreads = 1")
    toml.write_text('engine = "draft"\nmodel = "tiny"\nthreads = 3')
    monkeypatch.setenv("REQLOOM_MODEL", "compact")
    monkeypatch.setenv("REQLOOM_ENGINE", "hybrid")
    settings = load_settings(engine="fast", model=None, servers=[])
    assert (settings.engine, settings.model) == ("fast", "compact")
    assert (settings.threads, settings.context) == (3, 512)


@pytest.mark.parametrize(
    "text",
    [
        'server = "localhost:1"\nallow-remote = true\nengine = "Fast"',
        '\ufeff[reqloom]\r\nServers = ["localhost:1"]\r\nallow_remote = true\r\nengine = "fast"',
    ],
)
def test_a_file_may_be_spelt_as_the_flags_are(toml, text):
    toml.write_bytes(text.encode())
    settings = load_settings()
    assert settings.servers == ("localhost:1",)
    assert (settings.allow_remote, settings.engine) == (True, "fast")


def test_a_variable_lists_servers_with_commas_and_an_empty_one_is_unset(monkeypatch):
    monkeypatch.setenv("REQLOOM_SERVERS", "localhost:1, localhost:2")
    monkeypatch.setenv("REQLOOM_ENGINE", "")
    assert load_settings().servers == ("localhost:1", "localhost:2")


def test_paths_in_a_file_start_from_its_folder(toml):
    (toml.parent / "config").mkdir()
    (toml.parent / "config/reqloom.toml").write_text('plantuml = "tools/p.jar"')
    assert load_settings().plantuml == toml.parent / "config/tools/p.jar"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('modle = "tiny"', "Did you mean model"),
        ("model = tiny", "not valid TOML"),
        ('engine = "quick"', r"engine from .*reqloom.toml"),
        ("concurrency = 0", "greater than or equal to 1"),
        ("cache = 3", "the setting cache"),
    ],
)
def test_a_fault_in_the_file_is_named(toml, text, message):
    toml.write_text(text)
    with pytest.raises(InputError, match=message):
        load_settings()


def test_a_fault_in_a_variable_names_the_variable(monkeypatch):
    monkeypatch.setenv("REQLOOM_TIMEOUT", "soon")
    with pytest.raises(InputError, match="REQLOOM_TIMEOUT"):
        load_settings()


def test_the_key_is_never_shown(toml):
    assert "sesame" not in repr(load_settings(api_key="sesame"))
    toml.write_text('api_key = ["sesame"]')
    with pytest.raises(InputError) as raised:
        load_settings()
    assert "sesame" not in str(raised.value)
