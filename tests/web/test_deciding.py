"""A decision in the browser takes what the engineer meant, and no more."""

import pytest
from playwright.sync_api import expect

from tests.web.test_review import Reviewer


@pytest.mark.parametrize("button", ["Accept", "Reject"])
def test_a_double_click_decides_one_item(page, engineer, button):
    with engineer.review() as review:
        page.goto(f"{review.url}#view=queue&kind=composition")
        page.locator(".list .row").first.click()
        page.locator(".inspector").get_by_role("button", name=button).dblclick()
        Reviewer(page).settle()
        assert len(review.content()["corrections"]) == 1


def test_a_key_held_down_decides_one_item(page, engineer):
    with engineer.review() as review:
        page.goto(f"{review.url}#view=queue&kind=composition")
        page.locator(".list .row").first.click()
        for _ in range(3):
            page.keyboard.down("x")
        Reviewer(page).settle()
        assert len(review.content()["corrections"]) == 1


@pytest.mark.parametrize("chosen", ["show=problem", "show=state", "section=Other"])
def test_rejecting_a_view_or_a_section_leaves_the_rest_of_the_model(page, engineer, chosen):
    with engineer.review() as review:
        before = review.content()["relations"]
        page.goto(f"{review.url}#view=queue&{chosen}")
        page.get_by_role("button", name="Reject all").click()
        user = Reviewer(page)
        expect(user.dialog.locator(".listed", has_text="Kept")).to_contain_text("Winch")
        user.confirm()
        after = review.content()["relations"]
        assert review.names("block") >= {"Winch", "Motor", "Drum", "Brake"}
        assert len(after) < len(before)
        assert [r["kind"] for r in after].count("composition") == 3


def test_reject_all_first_says_what_else_it_will_take(page, engineer):
    with engineer.review() as review:
        page.goto(f"{review.url}#view=elements&kind=block&q=motor")
        page.get_by_role("button", name="Reject all").click()
        also = Reviewer(page).dialog.locator(".listed", has_text="also removes")
        expect(also).to_contain_text("power")
        expect(also).to_contain_text("Winch → Motor")
        assert review.content()["corrections"] == []


def test_moving_a_state_asks_before_it_moves_others(page, engineer):
    with engineer.review() as review:
        page.goto(review.url)
        user = Reviewer(page)
        user.select("Lifting")
        user.press("Change")
        user.pick("Owner", "Motor")
        user.dialog.get_by_role("button", name="Save").click()
        expect(user.dialog.locator(".listed", has_text="also moves")).to_contain_text("Idle")
        expect(user.dialog).to_have_count(1)
        assert review.content()["corrections"] == []
        user.confirm()
        assert review.transition("Idle")["target"] == review.element("Lifting")["id"]


def test_a_changed_requirement_is_queued_with_the_correction_beside_the_new_reading(page, engineer):
    with engineer.review() as review:
        review.correct(change={"id": review.transition("Idle")["id"]}, to={"guard": "load < 2 t"})
        page.goto(f"{review.url}#view=document")
        user = Reviewer(page)
        page.get_by_role("button", name="Accept all").click()
        user.confirm()
        expect(page.locator("[data-key=W-4]")).to_contain_text("Reviewed")

        engineer.edit("below 3 t", "below 3 t and the gate is closed")
        engineer.edit("shall start in", "shall always start in")
        engineer.model()
        expect(page.locator("[data-key=W-4] .badge")).to_have_text(["Changed"])
        user.open("Queue")
        page.locator(".list .row", has_text="W-4").first.click()
        expect(page.locator(".sides > div")).to_contain_text(["load < 2 t", "gate"])
        user.press("Correct again")
        user.dialog.get_by_label("Guard").fill("load < 2 t and gate closed")
        user.confirm()
        page.locator(".list .row", has_text="W-3").first.click()
        user.press("Accept")
        user.settle()
        user.open("Document")
        expect(page.locator("[data-key=W-3]")).to_contain_text("Reviewed")
        assert review.content()["returned"] == []
        assert review.transition("Idle")["guard"] == "load < 2 t and gate closed"
