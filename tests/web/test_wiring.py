"""Flows, ports and suggestions in the browser."""

import pytest
from playwright.sync_api import expect

from reqloom.commands.publish import publish
from tests.corrections.engineer import Engineer
from tests.corrections.wired import wired
from tests.web.test_review import Reviewer


@pytest.fixture
def review(tmp_path, renderer):
    engineer = Engineer(tmp_path)
    publish(wired(), engineer.out, engineer.file, renderer)
    with engineer.review() as review:
        yield review


def test_the_editors_offer_what_each_kind_has(page, review):
    page.goto(f"{review.url}#view=elements&kind=item_flow&q=rope")
    user = Reviewer(page)
    page.locator(".list .row").first.click()
    user.press("Change")
    user.dialog.get_by_role("button", name="Remove The load").click()
    user.pick("Items", "Temperature")
    user.confirm()
    expect(page.locator(".list .row").first).to_contain_text("Rope speed, Temperature")

    page.keyboard.press("n")
    user.dialog.get_by_label("Name").fill("Mains")
    user.dialog.get_by_label("Kind").select_option("port")
    user.pick("Owner", "Motor")
    user.dialog.get_by_label("Direction").select_option("in")
    user.confirm()
    (mains,) = (e for e in review.content()["elements"] if e["name"] == "Mains")
    assert (mains["owner"], mains["direction"]) == (review.element("Motor")["id"], "in")


def test_wiring_and_suggestions_are_not_queued_and_do_not_hold_up_a_requirement(page, review):
    page.goto(f"{review.url}#view=queue")
    user = Reviewer(page)
    kinds = page.get_by_label("Kind")
    expect(kinds).to_contain_text("Item flow")
    assert not {"Port", "Connector", "Package"} & set(kinds.inner_text().split())
    page.get_by_role("button", name="Accept all").click()
    user.confirm()
    page.goto(f"{review.url}#view=document&q=display")
    expect(page.locator("[data-key=W-11]")).to_contain_text("Reviewed")

    page.goto(f"{review.url}#view=suggestions")
    expect(page.locator(".list .title")).to_have_text(["Crane", "Log", "Display → Crane"])
    page.locator(".list .row").last.click()
    user.press("Accept")
    user.settle()
    assert review.content()["suggestions"] == []
    assert "Crane" in review.names("block")
