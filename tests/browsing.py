"""A real browser, and axe-core in it."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

AXE = Path(__file__).parents[1] / "node_modules" / "axe-core" / "axe.min.js"


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        pytest.skip("Chromium is not on the PATH")
    expect.set_options(timeout=90_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        yield browser
        browser.close()


@pytest.fixture
def page(browser):
    """A tab that fails the test if a script fails or anything is fetched from elsewhere."""
    context = browser.new_context(viewport={"width": 1440, "height": 900})
    context.set_default_timeout(90_000)
    faults, local = [], ("http://127.0.0.1:", "file:", "data:", "blob:")
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("request", lambda request: request.url.startswith(local) or faults.append(request))
    context.on("console", lambda note: "Security Policy" in note.text and faults.append(note.text))
    yield context.new_page()
    context.close()
    assert faults == []


def violations(page):
    """What axe-core calls serious or critical in the page as it stands."""
    if not AXE.is_file():
        pytest.skip("axe-core is not installed: run `npm ci`")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    found = page.evaluate("axe.run({resultTypes: ['violations']}).then((all) => all.violations)")
    return [
        (rule["id"], node["html"][:120], node["failureSummary"])
        for rule in found
        for node in rule["nodes"]
        if node["impact"] in ("serious", "critical")
    ]
