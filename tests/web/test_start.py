"""The start page's projects, and how they meet those of the command line."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from reqloom.commands.publish import publish
from reqloom.web import ReviewServer
from tests.browsing import violations
from tests.corrections.winch import winch
from tests.store.projects import FAST, KETTLE, LONGER, RENAME, WINCH, contents, graph, model


@contextmanager
def start_page(page, folder):
    """Gives a function that drops a document on a fresh start page."""

    def drop(text, name="spec.md"):
        page.goto(server.url.replace("/?", "/start?"))
        file = {"name": name, "mimeType": "text/markdown", "buffer": text.encode()}
        page.get_by_label("Document").set_input_files(file)

    with ReviewServer(projects=folder, settings=FAST) as server:
        yield drop


def opens(page, title):
    expect(page.locator("h1")).to_have_text(title)


def test_a_second_document_of_one_name_is_asked_about(page, tmp_path):
    first = tmp_path / "spec-review"
    with start_page(page, tmp_path) as drop:
        drop(WINCH)
        opens(page, "Winch")
        drop(WINCH)
        opens(page, "Winch")
        (first / "spec.corrections.yaml").write_text(RENAME, "utf-8")
    before = contents(first)

    with start_page(page, tmp_path) as drop:
        drop(KETTLE, "SPEC.md")
        expect(page.get_by_label("Question")).to_contain_text(str(first / "spec.corrections.yaml"))
        page.get_by_role("button", name="A separate project").click()
        opens(page, "Kettle")
        assert contents(first) == before
        assert "Spool" not in graph(tmp_path / "SPEC-review-2/model")

        drop(LONGER)
        page.get_by_role("button", name="A new version of spec-review", exact=True).click()
        opens(page, "Winch")
    assert "Spool" in graph(first / "model") and "Fan" in graph(first / "model")
    assert (first / "earlier/1/spec.md").read_text("utf-8") == WINCH


@pytest.mark.parametrize(
    ("place", "modelled_first"), [("here/docs", False), ("elsewhere", False), ("elsewhere", True)]
)
def test_the_page_and_the_command_line_share_one_corrections_file(
    page, tmp_path, monkeypatch, place, modelled_first
):
    here, original = tmp_path / "here", tmp_path / place / "spec.md"
    for folder in (original.parent, here):
        folder.mkdir(parents=True, exist_ok=True)
    original.write_bytes(WINCH.encode())
    monkeypatch.chdir(here)
    if modelled_first:
        model(original, "out")
    with start_page(page, here) as drop:
        drop(WINCH)
        opens(page, "Winch")
        page.locator(".views").get_by_text("Corrections").click()
        shown = page.get_by_text("Kept in ").inner_text().removeprefix("Kept in ")
    found_original = modelled_first or place == "here/docs"
    home = (original.parent if found_original else here / "spec-review") / "spec.corrections.yaml"
    assert shown == str(home)

    home.write_text(RENAME, "utf-8")
    original.write_text(LONGER, "utf-8")
    model(original, "out")
    assert "Spool" in graph("out") and "Spool" in graph("spec-review/model")


def test_an_earlier_review_is_taken_up_from_the_start_page(page, tmp_path, renderer):
    (file := tmp_path / "winch.corrections.yaml").write_text(RENAME, "utf-8")
    publish(winch(), tmp_path / "winch-review/model", file, renderer, sources=[tmp_path / "w.md"])
    with ReviewServer(projects=tmp_path) as server:
        page.goto(server.url)
        earlier = page.get_by_role("button", name="w.md winch-review/model")
        expect(earlier).to_contain_text("1 correction")
        assert violations(page) == []
        earlier.click()
        expect(page.locator(".views")).to_contain_text("Corrections1")
