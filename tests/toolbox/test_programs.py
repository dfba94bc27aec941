import subprocess

import pytest

from reqloom.errors import InputError
from reqloom.settings import Settings
from reqloom.toolbox import plantuml_tools, spacy_model
from reqloom.toolbox.programs import on_path, program


def test_the_pinned_tools_work_together():
    tools = plantuml_tools(Settings())
    dot = ["--dot-path", tools.dot] if tools.dot else []
    command = [tools.java, "-Djava.awt.headless=true", "-jar", tools.jar, *dot, "-testdot"]
    assert b"seems OK" in subprocess.check_output(command, env=tools.environment)
    assert (spacy_model(Settings()) / "config.cfg").is_file()


def test_with_the_users_own_tools_nothing_is_fetched(empty):
    ours = plantuml_tools(Settings())
    own = {"plantuml": ours.jar, "java": ours.java, "dot": ours.dot, "offline": True}
    tools = plantuml_tools(empty.model_copy(update=own))
    assert (tools.jar, tools.java, tools.dot) == (ours.jar, ours.java, ours.dot)
    assert not empty.cache.exists()


@pytest.mark.parametrize("setting", ["plantuml", "java", "dot"])
def test_a_wrong_path_is_the_users_to_mend(setting, empty, tmp_path):
    with pytest.raises(InputError, match=r"cannot use .*absent"):
        plantuml_tools(empty.model_copy(update={setting: tmp_path / "absent"}))


def test_programs_are_found_in_the_windows_layout(tmp_path):
    java = tmp_path / "Library/lib/jvm/bin/java.exe"
    java.parent.mkdir(parents=True)
    java.touch()
    assert program("java", tmp_path) == java


def test_a_program_in_the_working_folder_is_not_taken_for_one_on_the_path(tmp_path, monkeypatch):
    (tmp_path / "java.exe").touch(0o755)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", ".")
    assert on_path("java") is None
    monkeypatch.setenv("PATH", str(tmp_path))
    assert on_path("java") == tmp_path / "java.exe"
