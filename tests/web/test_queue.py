"""The queue, the tree and the exports in the browser, in a narrow window and by keys alone."""

import pytest
from playwright.sync_api import expect

from tests.browsing import violations
from tests.web.test_review import Reviewer

CLIPPED = """() => [...document.querySelectorAll("button, select, a[href], input, h2, h3")]
  .filter((node) => node.getClientRects().length && !node.closest("svg"))
  .filter((node) => {
    const pane = (node.closest(".pane, dialog") ?? document.body).getBoundingClientRect();
    const spills = node.matches("button") && node.scrollWidth > node.clientWidth + 1;
    return spills || node.getBoundingClientRect().right > pane.right + 1;
  })
  .map((node) => node.textContent)"""


@pytest.fixture
def user(page, review):
    page.set_viewport_size({"width": 1024, "height": 700})
    page.goto(f"{review.url}#view=queue")
    expect(page.locator(".sheet-head").first).to_be_visible()
    return Reviewer(page)


def press(user, *keys):
    for key in keys:
        user.page.keyboard.press(key)
    user.settle()


def reach(user, text):
    """Goes down the list by `j`."""
    selected = user.page.locator(".list .selected")
    for _ in range(80):
        if selected.count() and selected.inner_text().startswith(text):
            return
        user.page.keyboard.press("j")
    raise AssertionError(f"{text} is not in the list")


def sentences(review):
    return [correction["text"] for correction in review.content()["corrections"]]


def wholes(review):
    content = review.content()
    name = {element["id"]: element["name"] for element in content["elements"]}
    parts = (r for r in content["relations"] if r["kind"] == "composition")
    return {name[r["target"]]: name[r["source"]] for r in parts}


def test_the_whole_architecture_is_reviewed_by_keys_alone(user, review):
    page, stages = user.page, []
    reach(user, "Drive Unit")
    press(user, "p")
    page.keyboard.type("mot")
    press(user, "Enter")
    while (stage := page.locator(".sheet-head h2").first.inner_text()) != "5. The rest":
        stages.append(stage)
        press(user, "c")
        assert page.evaluate("document.activeElement.isConnected")
    assert list(dict.fromkeys(stages)) == [
        "2. Names and parts",
        "3. Interfaces",
        "4. Modes and limits",
    ]
    assert wholes(review)["Drive Unit"] == "Motor"
    content = review.content()
    kinds = ("block", "actor", "composition", "item_flow", "state", "transition")
    records = (r for r in (*content["elements"], *content["relations"]) if r["kind"] in kinds)
    assert all(record.get("status") for record in records)
    assert "Crane" not in {item.get("name") for item in content["suggestions"]}
    assert len(content["corrections"]) <= len(stages) + 1


def test_a_missing_flow_is_chosen_or_named_and_its_question_stays(user, review):
    user.page.get_by_label("Stage or view").select_option("Interfaces")
    reach(user, "Motor\nSends")
    offer = user.page.locator(".choices button").first.inner_text().splitlines()[0]
    press(user, "1", "<")
    user.page.keyboard.type("oper")
    press(user, "Enter")
    assert sentences(review) == [
        f"Add an item flow from “Motor” to “{offer.removeprefix('Sends to ')}”.",
        "Add an item flow from “Operator” to “Motor”.",
    ]
    expect(user.page.locator(".list .selected")).to_contain_text("Sends to 1, receives from 1")


def test_a_decision_offers_to_settle_its_like(user, review):
    user.page.get_by_label("Kind").select_option("state")
    reach(user, "Idle")
    press(user, "x")
    expect(user.page.locator(".toast")).to_contain_text("Reject the other state from “Idle”?")
    press(user, "s", "Enter")
    assert review.names("state") == {"Lifting", "Holding"}


def test_a_sheet_is_undone_and_redone_as_one_and_another_tabs_edit_stays(user, review):
    reach(user, "")
    first = user.page.locator(".list .selected .title").inner_text()
    press(user, "c")
    (settled,) = sentences(review)
    review.correct(delete=review.at("Holding"))
    press(user, "u")
    assert sentences(review) == ["Delete the state “Holding” of “Brake”."]
    expect(user.page.locator(".list .selected .title")).to_have_text(first)
    press(user, "U")
    assert sentences(review)[1:] == [settled]
    press(user, "U")
    expect(user.page.locator(".toast")).to_have_text("There is nothing to redo.")


def test_the_tree_is_edited_by_dragging_and_by_keys(user, review):
    def row(name):
        return user.page.locator(".branch", has_text=name)

    user.open("Tree")
    row("Drive Unit").drag_to(row("Motor"))
    user.settle()
    row("Motor").drag_to(row("Drive Unit"))
    row("Brake").drag_to(user.page.get_by_role("heading", name="Outside the system"))
    user.settle()
    assert wholes(review) == {"Motor": "Winch", "Drum": "Winch", "Drive Unit": "Motor"}
    assert review.element("Brake")["scope"] == "external"

    reach(user, "Motor")
    press(user, ">")
    assert wholes(review)["Motor"] == "Drum"
    press(user, "j", "<", "<")
    assert wholes(review) == {"Motor": "Drum", "Drum": "Winch", "Drive Unit": "Winch"}


def test_a_rename_that_would_merge_says_so_first(user, review):
    reach(user, "Drive Unit")
    press(user, "r")
    user.page.keyboard.type("motor")
    press(user, "Enter")
    expect(user.dialog.locator("h2")).to_have_text("Merge “Drive Unit” into “Motor”?")
    assert sentences(review) == []
    user.confirm()
    assert "Drive Unit" not in review.names("block")
    expect(user.page.locator(".list .selected")).to_have_count(1)


def test_exports_and_pictures_are_saved_with_the_corrections(user, review):
    review.correct(rename=review.at("Drum"), to="Spool")
    user.page.reload()
    user.page.get_by_role("button", name="Export").click()
    for title, ending, sign in (
        ("SVG", ".svg", b"Spool"),
        ("PNG", ".png", b"\x89PNG"),
        ("SysML v2", ".sysml", b"Spool"),
        ("The report", ".html", b"Spool"),
    ):
        with user.page.expect_download() as saved:
            user.dialog.get_by_role("button", name=title).click()
        assert saved.value.suggested_filename.endswith(ending)
        assert sign in saved.value.path().read_bytes()


def test_nothing_is_clipped_and_axe_finds_no_serious_violation(user):
    def check():
        assert user.page.evaluate(CLIPPED) == []
        assert violations(user.page) == []

    reach(user, "Drum")
    check()
    for key in "pe":
        press(user, key)
        check()
        press(user, "Escape")
    press(user, "a")
    reach(user, "Motor\nSends")
    check()
    for view in ("Tree", "Corrections"):
        user.open(view)
        check()
    user.page.get_by_role("button", name="Export").click()
    expect(user.dialog).to_be_visible()
    check()
