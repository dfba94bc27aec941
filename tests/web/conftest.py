from tests.browsing import browser, page  # noqa: F401
