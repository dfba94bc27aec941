import os

import pytest

from reqloom.commands.setup import embedded_models
from reqloom.settings import Settings
from tests.toolbox.web import files, serving


def test_a_failed_download_is_one_message(reqloom, tmp_path):
    with serving(files({})) as site:
        mirror = {"REQLOOM_CONDA_CHANNEL": f"{site.url}/c", "no_proxy": "127.0.0.1"}
        done = reqloom("setup", env=os.environ | mirror | {"REQLOOM_CACHE": str(tmp_path)})
    assert (done.returncode, done.stdout) == (3, "")
    assert "error: cannot download spaCy's English model" in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize(
    ("choice", "models"),
    [
        ({}, {"hybrid": "tiny", "draft": "small"}),
        ({"engine": "hybrid"}, {"hybrid": "tiny"}),
        ({"engine": "draft"}, {"draft": "small"}),
        ({"model": "paper"}, {"hybrid": "paper"}),
        ({"engine": "fast"}, {}),
        ({"servers": ["localhost:1"]}, {}),
    ],
)
def test_it_prepares_both_engines_unless_the_user_chose(choice, models):
    prepared = embedded_models(Settings(**choice))
    assert {engine: settings.model for engine, settings in prepared.items()} == models


def test_after_setup_the_doctor_finds_that_everything_works(reqloom):
    assert "Model, hybrid" in reqloom("setup", "--model", "tiny").stdout
    done = reqloom("doctor", "--model", "tiny")
    assert (done.returncode, done.stdout.count("\nok ")) == (0, 4), done.stdout
