import os

import pytest

from reqloom.commands.setup import embeds_a_model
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
    ("choice", "is_fetched"),
    [
        ({}, False),
        ({"engine": "hybrid"}, True),
        ({"engine": "draft"}, True),
        ({"model": "paper"}, True),
        ({"model": "paper", "engine": "fast"}, False),
        ({"servers": ["localhost:1"]}, False),
    ],
)
def test_it_fetches_a_language_model_only_for_an_engine_that_needs_one(choice, is_fetched):
    assert embeds_a_model(Settings(**choice)) == is_fetched


def test_after_setup_the_doctor_finds_that_everything_works(reqloom):
    assert "Model, hybrid" in reqloom("setup", "--model", "tiny").stdout
    done = reqloom("doctor", "--model", "tiny")
    assert (done.returncode, done.stdout.count("\nok ")) == (0, 5), done.stdout
