import pytest

from reqloom.commands.publish import publish
from tests.browsing import browser, page  # noqa: F401
from tests.corrections.engineer import Engineer
from tests.corrections.wired import wired


@pytest.fixture
def review(tmp_path, renderer):
    """Of a model that is built from records, so that it does not depend on the reader."""
    engineer = Engineer(tmp_path)
    publish(wired(), engineer.out, engineer.file, renderer)
    with engineer.review() as review:
        yield review
