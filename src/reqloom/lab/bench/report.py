"""How long the report takes to open: `python -m reqloom.lab.bench.report [OUTPUT_FOLDER]`.

With no folder, it first models 2,000 requirements. It needs the `dev` extra, and Chromium.
"""

import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from reqloom.lab.bench.documents import write_specification
from reqloom.lab.bench.timing import timed
from reqloom.store.output import REPORT_FILE

SIZE = 2_000
_ROUNDS = 5
_VIEWS = {
    "The first page": ("view=overview", ".gravest"),
    "The system's page": ("view=block", ".block h1"),
    "The document and a diagram": ("view=document", ".sheet svg"),
}


def _processor_seconds(browser: Browser) -> dict[int, float]:
    found = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return {process["id"]: process["cpuTime"] for process in found}


def _open(browser: Browser, address: str, awaited: str) -> tuple[float, float]:
    """In a new tab, until it is painted: seconds by the clock, and in all Chromium's processes."""
    with browser.new_context(viewport={"width": 1440, "height": 900}) as context:
        page = context.new_page()
        before, started = _processor_seconds(browser), time.perf_counter()
        page.goto(address)
        page.wait_for_selector(awaited)
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        seconds, after = time.perf_counter() - started, _processor_seconds(browser)
        return seconds, sum(used - before.get(id, 0) for id, used in after.items())


def measure(folder: Path) -> None:
    address = (folder / REPORT_FILE).resolve().as_uri()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for title, (view, awaited) in _VIEWS.items():
            rounds = [_open(browser, f"{address}#{view}", awaited) for _ in range(_ROUNDS)]
            clock, processor = map(statistics.median, zip(*rounds, strict=True))
            print(f"| {title} | {clock:.2f} | {processor:.2f} |")


def main() -> None:
    if sys.argv[1:]:
        return measure(Path(sys.argv[1]))
    with tempfile.TemporaryDirectory() as scratch:
        document, folder = Path(scratch, "large.csv"), Path(scratch, "out")
        write_specification(document, SIZE)
        timed("-m", "reqloom", "model", document, "-o", folder, "--engine", "fast")
        return measure(folder)


if __name__ == "__main__":
    main()
