"""How long a reviewer waits, in a real browser. Run it as `python -m reqloom.lab.bench.review`.

It needs the `dev` extra, and Chromium on the PATH.
"""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from reqloom.lab.bench.documents import write_specification
from reqloom.lab.bench.timing import timed

SIZE = 2_000
_ROUNDS = 5
_PATIENCE_MILLISECONDS = 120_000


class _Reviewer:
    def __init__(self, page: Page, url: str) -> None:
        self._page, self._url = page, url
        self.seconds: dict[str, list[float]] = defaultdict(list)

    def work(self, turn: int) -> None:
        page, name = self._page, f"Renamed {turn}"
        page.goto("about:blank")
        with self._timing("Open the application"):
            page.goto(self._url)
            self._see("h1", "")
        with self._timing("Open the document"):
            page.locator(".views").get_by_text("Document").click()
            self._see(".list a.key", "REQ-1")
        with self._timing("Search the document"):
            page.get_by_label("Search").fill(f"REQ-{SIZE - turn}")
            self._see(".list a.key", f"REQ-{SIZE - turn}")
        page.get_by_role("link", name="Clear").click()
        with self._timing("Open the queue"):
            page.locator(".views").get_by_text("Queue").click()
            self._see(".list .title", "")
        page.get_by_label("Stage or view").select_option("Interfaces")
        page.keyboard.press("j")
        asked = page.evaluate("location.hash")
        with self._timing("Accept, until it is saved"):
            with self._timing("Accept, until the next question shows"):
                page.keyboard.press("a")
                page.wait_for_function("(asked) => location.hash !== asked", arg=asked)
            self._see(".toast", "Accept")
        self._see(".saving", "Saved")
        page.evaluate("location.hash = 'view=elements&diagram=bdd'")
        self._see(".sheet", "bdd")
        page.locator(".sheet [data-id^=thing_]").nth(turn).press("Enter")
        page.locator(".inspector").get_by_role("button", name="Rename").click()
        page.locator("dialog[open]").get_by_label("Name").fill(name)
        with self._timing("Rename, until the diagram is redrawn"):
            page.keyboard.press("Enter")
            self._see(".sheet", name)
        self._see(".saving", "Saved")

    def _see(self, selector: str, text: str) -> None:
        """Looks on every frame, where an assertion would look at ever longer intervals."""
        self._page.wait_for_function(
            "([selector, text]) => document.querySelector(selector)?.textContent.includes(text)",
            arg=[selector, text],
        )

    @contextmanager
    def _timing(self, step: str) -> Iterator[None]:
        started = time.perf_counter()
        yield
        self.seconds[step].append(time.perf_counter() - started)


@contextmanager
def _served(folder: Path) -> Iterator[str]:
    command = [sys.executable, "-m", "reqloom", "review", str(folder), "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield next(iter(server.stdout or ()), "").strip()
        finally:
            server.terminate()


def measure(folder: Path) -> dict[str, list[float]]:
    """The seconds that each step took, in each of a few rounds of reviewing an output folder."""
    with _served(folder) as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1440, "height": 900}, bypass_csp=True)
        page.set_default_timeout(_PATIENCE_MILLISECONDS)
        reviewer = _Reviewer(page, url)
        for turn in range(_ROUNDS):
            reviewer.work(turn)
    return reviewer.seconds


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        document, folder = Path(scratch, "large.csv"), Path(scratch, "out")
        write_specification(document, SIZE)
        timed("-m", "reqloom", "model", document, "-o", folder, "--engine", "fast")
        for step, seconds in measure(folder).items():
            print(f"| {step} | {statistics.median(seconds):.2f} | {max(seconds):.2f} |")


if __name__ == "__main__":
    main()
