"""The first page, the blocks' pages and the findings, opened as a file in Chromium."""

import io
import re

import pdfplumber
from playwright.sync_api import expect

from tests.report.lift import TEXTS, lift


def section(page, title):
    heading = page.locator("h2").filter(has_text=re.compile(f"^{title}"))
    return page.locator("main section", has=heading)


def test_the_first_page_says_what_the_system_is_without_a_click(page, lift_page):
    page.goto(lift_page)
    expect(page.locator("h1")).to_have_text("Lift")
    expect(page.locator(".about")).to_contain_text([TEXTS["C2"]])
    expect(page.locator(".neighbour")).to_have_text(
        ["Porteractorsends Call", "Building Controllerexternalgets Fault Code"]
    )
    expect(page.locator(".tiles strong")).to_have_text(["Cabin", "Hoist"])
    expect(page.locator(".machine").first).to_contain_text("Parked initialMovingOverloaded")
    gravest = page.locator(".gravest .message")
    expect(gravest).to_have_count(10)
    expect(gravest.first).to_contain_text("Moving while the door is Open")
    expect(gravest.nth(3)).to_have_text("Terms that are never defined")
    for last in (".tile", ".machine", ".gravest .row"):
        expect(page.locator(last).last).to_be_in_viewport(ratio=1)


def test_one_goes_down_the_tree_to_all_that_is_said_of_a_block(page, lift_page):
    page.goto(lift_page)
    page.locator(".tile", has_text="Cabin").click()
    expect(page.locator(".about")).to_contain_text(TEXTS["C3"])
    expect(section(page, "Parts")).to_contain_text("Door× 2")
    page.locator(".tree").get_by_text("Door").click()
    expect(page.locator(".path")).to_have_text("Lift › Cabin ›")
    expect(section(page, "States").locator(".chip")).to_have_text(["Open initial", "Shut"])

    page.locator(".tree").get_by_text("Hoist").click()
    page.reload()
    expect(page.locator(".identity dd")).to_have_text("Winder")
    expect(section(page, "Interfaces").locator(".line")).to_have_text(
        ["to Building Controller Fault CodeL-4", "from Porter CallL-3"]
    )
    for title, text in (
        ("Functions", "brake"),
        ("Limits", "at most 4 kWpowerL-2"),
        ("Requirements on it", TEXTS["L-5"]),
        ("Other text", TEXTS["L-1"]),
        ("Findings", "No test can verify it."),
    ):
        expect(section(page, title)).to_contain_text(text)
    section(page, "Limits").get_by_text("power").click()
    expect(page.locator(".inspector mark")).to_have_text("at most 4 kW")


def test_findings_are_ranked_and_grouped_and_mark_their_words(page, lift_page):
    page.goto(f"{lift_page}#view=findings")
    expect(page.locator(".list h3")).to_have_text(
        [
            "Critical faults in the document",
            "Minor faults in the document",
            "Questions on the reading",
        ]
    )
    expect(page.locator(".list .finding", has_text="Undefined term")).to_have_count(1)
    page.get_by_text("3 alike").click()
    expect(page.locator(".list .finding", has_text="Undefined term")).to_have_count(3)

    page.locator(".list .finding", has_text="Conflicting").click()
    expect(page.locator(".inspector mark")).to_have_text(["at most 500 kg", "exceeds 0.4 t"])
    expect(page.locator(".witness")).to_contain_text("load = 450 kg")
    page.locator(".views").get_by_text("Document").click()
    expect(page.locator("[data-key=L-8] mark")).to_have_text("exceeds 0.4 t")


def test_an_arrow_in_a_requirement_diagram_shows_its_evidence(page, lift_page):
    hoist = next(element.id for element in lift().elements if element.name == "Hoist")
    for key, end, reason, marks in (
        ("L-5", hoist, "L-5 places an obligation on Hoist.", ["hoist"]),
        ("L-5", "L-2", "L-5 has the link “Derived from” to L-2.", []),
        ("L-1.1", "L-1", "The number L-1.1 continues L-1.", []),
        ("L-2", "section", "The document has L-2 in this section.", []),
    ):
        page.goto(f"{lift_page}#diagram=requirement-rules-1")
        page.keyboard.press("0")
        arrow = page.locator(f'[data-requirement="{key}"][data-tie="{end}"]')
        middle = arrow.locator("path.grip").evaluate(
            "(it) => DOMPoint.fromPoint(it.getPointAtLength(it.getTotalLength() * 0.7))"
            ".matrixTransform(it.getScreenCTM()).toJSON()"
        )
        page.mouse.click(middle["x"], middle["y"])
        expect(page.locator("aside > p")).to_have_text(reason)
        expect(page.locator("aside blockquote").first).to_contain_text(TEXTS[key])
        expect(page.locator("aside mark")).to_have_text(marks)
        expect(arrow).to_have_class(re.compile("lit"))


def test_a_link_to_what_is_gone_gets_a_notice_and_the_nearest(page, lift_page):
    page.goto(f"{lift_page}#diagram=state-cabin-door")
    expect(page.locator(".gone")).to_contain_text("no diagram “state-cabin-door”")
    expect(page.locator(".sheet svg")).to_have_count(0)
    page.locator(".gone a").click()
    expect(page.locator(".sheet")).to_contain_text("Shut")
    for gone, offered in (
        ("view=tables&table=Old limits", "Limits"),
        ("block=thing_hoist_0", "Hoist"),
    ):
        page.goto(f"{lift_page}#{gone}")
        expect(page.locator(".gone a:visible")).to_have_text(offered)


def test_the_search_finds_attributes_and_phrases(page, lift_page):
    page.goto(f"{lift_page}#view=document")
    for query, keys in (
        ('"from shut to"', ["L-13"]),
        ("“lift shall go” ring", ["L-10"]),
        ('"shall lift"', []),
        ("mains cable", ["L-2"]),
    ):
        page.get_by_label("Search").fill(query)
        expect(page.locator(".list .key")).to_have_text(keys)
    expect(page.locator(".found")).to_have_text("Rationale: The old mains cable is thin.")


def printed(page):
    """The text of each sheet, without white space."""
    with pdfplumber.open(io.BytesIO(page.pdf(prefer_css_page_size=True))) as pdf:
        return ["".join(c["text"] for c in sheet.chars).replace(" ", "") for sheet in pdf.pages]


def test_the_report_prints_whole_with_the_marking_on_every_sheet(page, lift_page):
    page.goto(lift_page)
    expect(page.locator("h1")).to_be_visible()
    sheets = printed(page)
    assert all(sheet.count("SECRET") >= 2 for sheet in sheets)
    for words in ("Statemachinediagram:Door", "nearthe", "x≤4kW", "Doubt8"):
        assert any(words in sheet for sheet in sheets), words


def test_a_view_prints_its_whole_diagram_and_list_however_it_is_zoomed(page, lift_page):
    page.goto(f"{lift_page}#diagram=state-lift")
    for _ in range(8):
        page.keyboard.press("+")
    first, *others = printed(page)
    assert all(state in first for state in ("Parked", "Overloaded", "Slow"))
    assert TEXTS["L-15"].replace(" ", "") in others[-1]
