import os
import sys
import zipfile

import pytest

from reqloom.commands.setup import setup
from reqloom.settings import Settings
from tests.airgap.isolated import is_possible, run_isolated

pytestmark = pytest.mark.skipif(not is_possible(), reason="network namespaces are not available")

# The last two bind, and say nothing, so that `hybrid` asks the language model.
SPECIFICATION = """# Pump
REQ-1 The pump consists of a motor and a valve.
REQ-2 When the operator presses the start key, the pump shall send a status message to the monitor.
REQ-3 It shall be so.
REQ-4 That must suffice.
"""
DATAGRAM_TO_ITSELF = """
import socket
own = socket.socket(type=socket.SOCK_DGRAM)
own.bind(("127.0.0.1", 0))
own.sendto(b"name?", own.getsockname())
"""


def assert_models_unseen(program, folder, environment):
    (folder / "pump.md").write_text(SPECIFICATION)
    command = [*program, "model", "pump.md", "-o", "out", "--model", "tiny"]
    done, attempts = run_isolated(*command, cwd=folder, env=environment)
    assert (done.returncode, attempts) == (0, {}), done.stderr
    assert "<svg" in (folder / "out/index.html").read_text(encoding="utf-8")
    assert list(folder.rglob("reqloom-text/replies/*")), "the language model was not asked"


def test_the_namespace_notices_a_datagram():
    assert run_isolated(sys.executable, "-c", DATAGRAM_TO_ITSELF)[1] == {"UdpOutDatagrams": 1}


def test_a_run_with_everything_present_attempts_no_connection_or_lookup(tmp_path):
    setup(Settings(model="tiny"))
    environment = os.environ | {"REQLOOM_TEXT_CACHE": str(tmp_path)}
    assert_models_unseen([sys.executable, "-m", "reqloom"], tmp_path, environment)


def test_a_bundle_installs_and_runs_with_only_python_and_no_network(reqloom, tmp_path):
    bundle, home = tmp_path / "the bundle.zip", tmp_path / "home"
    made = reqloom("setup", "--bundle", bundle, "--model", "tiny")
    assert 'python "the bundle.zip"' in made.stdout, made.stderr
    assert any(name.startswith("wheels/spacy-") for name in zipfile.ZipFile(bundle).namelist())

    home.mkdir()
    bare = {"HOME": str(home), "PATH": os.defpath}
    done, attempts = run_isolated(sys._base_executable, "-S", bundle, cwd=home, env=bare)
    assert (done.returncode, attempts) == (0, {}), done.stderr
    bundle.unlink()
    assert_models_unseen([home / "reqloom/bin/reqloom"], home, bare)
