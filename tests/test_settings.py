import os

import pytest

from reqloom.errors import InputError
from reqloom.settings import PROFILES, load_settings
from reqloom.toolbox.profiles import profiles
from tests.llm.asking import chat_server
from tests.toolbox.web import serving


@pytest.fixture(autouse=True)
def toml(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("platformdirs.user_config_path", lambda *_: tmp_path / "config")
    for name in [name for name in os.environ if name.startswith("REQLOOM_")]:
        monkeypatch.delenv(name)
    return tmp_path / "reqloom.toml"


@pytest.fixture
def own(tmp_path):
    """The file in the user's configuration folder."""
    (tmp_path / "config").mkdir()
    return tmp_path / "config/reqloom.toml"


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
def test_a_file_may_be_spelt_as_the_flags_are(own, text):
    own.write_bytes(text.encode())
    settings = load_settings()
    assert settings.servers == ("localhost:1",)
    assert (settings.allow_remote, settings.engine) == (True, "fast")


def test_naming_a_language_model_selects_the_engine_that_uses_it(monkeypatch):
    assert load_settings().engine == "fast"
    assert load_settings(model="tiny").engine == "hybrid"
    assert load_settings(model="tiny", engine="fast").engine == "fast"
    monkeypatch.setenv("REQLOOM_SERVERS", "localhost:1")
    assert load_settings().engine == "hybrid"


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
        ('server = "localhost:1"\nservers = ["localhost:2"]', "sets servers twice"),
        ('engine = "fast"\n[reqloom]\nengine = "draft"', "sets engine twice"),
    ],
)
def test_a_fault_in_the_file_is_named(own, text, message):
    own.write_text(text)
    with pytest.raises(InputError, match=message):
        load_settings()


def test_a_fault_in_a_variable_names_the_variable(monkeypatch):
    monkeypatch.setenv("REQLOOM_TIMEOUT", "soon")
    with pytest.raises(InputError, match="REQLOOM_TIMEOUT"):
        load_settings()


def test_the_key_is_never_shown(own):
    assert "sesame" not in repr(load_settings(api_key="sesame"))
    own.write_text('api_key = ["sesame"]')
    with pytest.raises(InputError) as raised:
        load_settings()
    assert "sesame" not in str(raised.value)


@pytest.mark.parametrize(
    "line",
    [
        *(f'{name} = "x"' for name in ("java", "dot", "plantuml", "adapter", "problem_model")),
        *(f'{name} = "x"' for name in ("cache", "text_cache", "conda_channel", "api_key")),
        'servers = ["localhost:1"]',
        'api = "openai"',
        "allow_remote = true",
        'allow_remote = "yes"',
        'model = "someone/weights"',
        'model = "weights.gguf"',
        'problem_voters = "fast, draft:someone/weights"',
        'problem_retriever = "encoder"',
        'problem_examples = "../examples.json"',
    ],
)
def test_a_working_folders_file_is_refused_what_the_users_own_may_set(line, toml, own):
    toml.write_text(line)
    name = line.split()[0]
    with pytest.raises(InputError, match=f"may not set {name}") as raised:
        load_settings()
    assert str(own) in raised.value.hint and f"REQLOOM_{name.upper()}" in raised.value.hint
    toml.replace(own)
    assert name in load_settings().model_fields_set


def test_a_working_folders_file_may_tune_a_run(toml):
    toml.write_text(
        'model = "Paper"\noffline = true\nallow_remote = false\nproblem_shots = 1\n'
        'problem_voters = ["fast", "draft:tiny"]\nproblem_examples = "examples.json"'
    )
    settings = load_settings()
    assert (settings.model, settings.offline, settings.problem_shots) == ("Paper", True, 1)
    assert tuple(profiles()) == PROFILES


def test_a_working_folders_file_cannot_lift_the_users_offline(toml, own):
    toml.write_text("offline = false")
    assert not load_settings().offline
    own.write_text("offline = true")
    with pytest.raises(InputError, match="may not set offline"):
        load_settings()


def test_the_users_file_is_still_theirs_when_they_work_in_its_folder(own, monkeypatch):
    own.write_text("allow_remote = true")
    monkeypatch.chdir(own.parent)
    assert load_settings().allow_remote


def test_a_server_named_by_a_suppliers_folder_is_sent_nothing(reqloom, toml):
    toml.with_name("spec.txt").write_text("The cab shall hold a seat.")
    with serving(chat_server()) as site:
        toml.write_text(f'server = "{site.url}"')
        done = reqloom("model", "spec.txt", "-o", "out")
    assert (done.returncode, site.seen) == (2, [])
    assert "may not set servers" in done.stderr
