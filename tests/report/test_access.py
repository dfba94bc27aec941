"""A narrow window, the keyboard alone, and axe-core."""

from playwright.sync_api import expect

from tests.browsing import violations

VIEWS = (
    "view=overview",
    "view=block",
    "requirement=L-7",
    "view=elements&diagram=state-lift",
    "view=tables&table=Interfaces",
    "view=findings&finding=unsafe_state:L-14:1",
    "replay=unsafe_state:L-14:1",
    "diagram=gone",
)
# Whatever sticks out of the window, or sideways out of a pane. A table or diagram may pan.
CLIPPED = """() => [...document.querySelectorAll("#app *:not(.sheet, .sheet *, .pane.table *)")]
    .filter((node) => {
      const box = node.getBoundingClientRect();
      const pane = node.parentElement.closest(".pane, #app")?.getBoundingClientRect();
      return box.width && (box.right > pane.right + 1 || box.left < pane.left - 1);
    }).map((node) => node.outerHTML.slice(0, 100))"""
FOCUS_IS_SEEN = """() => {
    const node = document.activeElement, box = node.getBoundingClientRect();
    const inside = box.bottom > 0 && box.top < innerHeight && box.left < innerWidth;
    return node !== document.body && inside && getComputedStyle(node).outlineStyle !== "none";
}"""


def test_no_view_is_clipped_at_1024_pixels(page, lift_page):
    page.set_viewport_size({"width": 1024, "height": 700})
    for view in VIEWS:
        page.goto(f"{lift_page}#{view}")
        assert page.evaluate(CLIPPED) == [], view
        assert page.evaluate("document.documentElement.scrollWidth") == 1024, view


def test_axe_finds_no_serious_violation_in_any_view(page, lift_page):
    found = []
    for view in VIEWS:
        page.goto(f"{lift_page}#{view}")
        found += [(view, *violation) for violation in violations(page)]
    assert found == []


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        assert page.evaluate(FOCUS_IS_SEEN), key


def tab_to(page, selector, most=40):
    for _ in range(most):
        press(page, "Tab")
        if page.evaluate("(wanted) => document.activeElement.matches(wanted)", selector):
            return
    raise AssertionError(f"{most} presses of Tab do not reach {selector}")


def test_the_keyboard_reaches_the_list_the_shapes_and_the_selection(page, lift_page):
    page.set_viewport_size({"width": 1024, "height": 700})
    page.goto(lift_page)
    tab_to(page, "[data-focus=document]")
    press(page, "Enter")
    tab_to(page, ".list a")
    press(page, *["ArrowDown"] * 10, "Enter")
    expect(page.locator("aside h2")).to_have_text("L-7")
    expect(page.locator("[data-key=L-7] a")).to_be_focused()
    tab_to(page, ".types a", most=1)
    tab_to(page, ".canvas")
    before = page.locator(".sheet svg").bounding_box()
    press(page, "Shift+ArrowLeft")
    assert page.locator(".sheet svg").bounding_box()["x"] > before["x"]
    press(page, "ArrowRight", "ArrowRight", "Enter")
    name = page.locator(".sheet :focus").get_attribute("aria-description")
    expect(page.locator("aside h2")).to_have_text(name.partition(": ")[2])
    tab_to(page, "aside a.key")
    press(page, "Enter", "/", "Enter")
    expect(page.locator(".list a:focus")).to_have_count(1)


def test_the_keyboard_goes_down_the_tree_and_runs_a_machine(page, lift_page):
    page.goto(f"{lift_page}#view=block")
    tab_to(page, ".tree a")
    press(page, "ArrowDown", "Enter", "ArrowDown", "Enter")
    expect(page.locator("h1")).to_have_text("Door")
    tab_to(page, "section .action")
    press(page, "Enter")
    tab_to(page, "button.event")
    press(page, "Enter")
    expect(page.locator("h1")).to_have_text("Door is in Shut")
    press(page, "Enter")
    expect(page.locator("h1")).to_have_text("Door is in Open")
