import pytest

from reqloom.report import Standing, report
from reqloom.views.drawing import draw_all
from tests.browsing import browser, page  # noqa: F401
from tests.report.lift import findings_of, lift


@pytest.fixture(scope="session")
def lift_page(tmp_path_factory, renderer):
    """The address of the lift's report."""
    model, file = lift(), tmp_path_factory.mktemp("lift") / "index.html"
    standing = Standing(findings_of(model), marking="SECRET")
    file.write_text(report(model, draw_all(model, renderer, "SECRET"), standing), "utf-8")
    return file.as_uri()
