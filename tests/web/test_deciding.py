"""A decision in the browser takes what the engineer meant, and no more."""

import pytest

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
