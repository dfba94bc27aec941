import os
import shutil
import subprocess
import sys
from pathlib import Path

import hypothesis
import pytest

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60)
hypothesis.settings.load_profile("seeded")

# Each worker has one core, and a language model's threads stall when they have to share one.
if "PYTEST_XDIST_WORKER" in os.environ:
    os.environ.setdefault("REQLOOM_THREADS", "1")


@pytest.fixture(scope="session")
def shared():
    """The folder of public data sets and papers, which is not part of the repository."""
    folder = Path(__file__).parents[2] / "shared"
    if not (folder / "data").is_dir():
        pytest.skip("the public data sets are not in ../shared")
    return folder


@pytest.fixture(scope="session")
def reqloom():
    """Run the command line as a user does."""

    def run(*arguments, **options):
        command = [sys.executable, "-m", "reqloom", *map(str, arguments)]
        return subprocess.run(command, capture_output=True, encoding="utf-8", **options)

    return run


@pytest.fixture(scope="session")
def renderer():
    """One warm PlantUML for all tests."""
    from reqloom.plantuml.renderer import Renderer
    from reqloom.settings import Settings

    with Renderer(Settings()) as renderer:
        yield renderer


@pytest.fixture
def empty(tmp_path):
    """Settings with a cache that holds nothing."""
    from reqloom.settings import Settings

    return Settings(cache=tmp_path / "cache", text_cache=None, offline=False)


@pytest.fixture(autouse=True)
def _loopback_without_a_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", f"127.0.0.1,{os.environ.get('no_proxy', '')}")


@pytest.fixture(scope="session")
def modelled_winch(tmp_path_factory):
    from tests.corrections.engineer import Engineer

    Engineer(folder := tmp_path_factory.mktemp("winch")).model()
    return folder


@pytest.fixture
def engineer(modelled_winch, tmp_path):
    """One whose document has been modelled, and has no corrections yet."""
    from tests.corrections.engineer import Engineer

    return Engineer(shutil.copytree(modelled_winch, tmp_path / "winch"))
