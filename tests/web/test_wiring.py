"""Flows, ports and suggestions in the browser."""

from playwright.sync_api import expect

from tests.web.test_review import Reviewer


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


def test_accepting_all_leaves_the_suggestions_and_they_hold_up_no_requirement(page, review):
    page.goto(f"{review.url}#view=queue")
    user = Reviewer(page)
    kinds = page.get_by_label("Kind")
    expect(kinds).to_contain_text("Item flow")
    assert not {"Port", "Connector", "Package"} & set(kinds.inner_text().split())
    page.get_by_role("button", name="Accept all").click()
    user.confirm()
    page.goto(f"{review.url}#view=document&q=display")
    expect(page.locator("[data-key=W-11]")).to_contain_text("Reviewed")

    for name in ("Crane", "Display → Crane"):
        page.goto(f"{review.url}#view=queue&q=crane")
        page.locator(".list .title").get_by_text(name, exact=True).first.click()
        user.press("Accept")
        user.settle()
    assert review.content()["suggestions"] == []
    assert "Crane" in review.names("block")
