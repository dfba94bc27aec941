import subprocess
import sys

import pytest

from reqloom.errors import InputError
from reqloom.toolbox.cache import build_once, text_folder

BUILDER = """
import sys, time
from pathlib import Path
from reqloom.toolbox.cache import build_once

def build(folder):
    (folder / "half").touch()
    print("building", flush=True)
    time.sleep(float(sys.argv[2]))

build_once(Path(sys.argv[1]), "it", build)
"""


def builder(folder, seconds):
    command = [sys.executable, "-c", BUILDER, folder, str(seconds)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def test_of_two_runs_at_once_only_one_builds(tmp_path):
    runs = [builder(tmp_path / "tool", 1) for _ in range(2)]
    assert sorted(run.communicate()[0] for run in runs) == ["", "building\n"]
    assert [run.returncode for run in runs] == [0, 0]


def test_a_killed_build_is_started_again_from_nothing(tmp_path):
    with builder(tmp_path / "tool", 60) as run:
        run.stdout.readline()
        run.kill()
    folder = build_once(tmp_path / "tool", "it", lambda folder: (folder / "whole").touch())
    assert sorted(file.name for file in folder.iterdir()) == [".complete", "whole"]


def test_an_unwritable_cache_is_one_message(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="REQLOOM_CACHE"):
        build_once(tmp_path / "file" / "tool", "it", print)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permission bits")
def test_text_is_private_to_the_user(empty):
    folder = text_folder(empty, "parses")
    assert [path.stat().st_mode & 0o777 for path in (folder, folder.parent)] == [0o700, 0o700]
