"""index.html, opened as a file in Chromium."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from reqloom.commands.publish import publish
from reqloom.model import Evidence, Failure, Place, Requirement, Skipped
from reqloom.report import Standing, report
from reqloom.views.drawing import draw_all
from tests.corrections.winch import TEXTS, corrected, one, winch

AWKWARD = '😀 "q" __u__ @enduml !include [[x]] </script><script>alert(1)</script> <!--'


@pytest.fixture(scope="module")
def address(tmp_path_factory, renderer):
    model = winch(TEXTS | {"W-1": f"{AWKWARD} {TEXTS['W-1']}"}, motor=AWKWARD)
    model = corrected("- delete: Starting", model).model
    skipped = Skipped(Place("winch.md", line=40), "Figure 2", "a picture")
    model = replace(
        model,
        specification=replace(model.specification, skipped=(skipped,), title=AWKWARD),
        failures=(Failure("W-8", "the reply was cut short"),),
    )
    out = tmp_path_factory.mktemp("report")
    return publish(
        model, out, out / "c.yaml", renderer, marking="SECRET", refining=True
    ).report.as_uri()


def test_the_overview_says_what_was_left_out(page, address):
    page.goto(address)
    expect(page.locator("h1")).to_have_text(AWKWARD)
    expect(page.locator(".marking")).to_have_text("SECRET")
    expect(page.locator(".banners")).to_contain_text("refining")
    expect(page.locator(".gallery.hue-bdd img").first).to_be_visible()
    expect(page.locator(".gallery.hue-sequence")).to_contain_text("The text describes nothing")
    for heading, text in (
        ("Could not be processed", "W-8the reply was cut short"),
        ("nothing models", TEXTS["W-10"]),
        ("Skipped in reading", "winch.md, line 40Figure 2a picture"),
    ):
        expect(page.locator(".page > section", has_text=heading)).to_contain_text(text)


def test_shapes_lead_to_words_and_requirements_to_shapes(page, address):
    drum, lifting = (one(winch(), name).id for name in ("Drum", "Lifting"))
    page.goto(f"{address}#diagram=bdd")
    page.locator(f".sheet [data-id={drum}]").first.click()
    expect(page.locator(".inspector mark")).to_have_text(["drum"])
    expect(page.locator(".row.cited .text")).to_contain_text(AWKWARD)

    page.locator("[data-key=W-4] a.key").click()
    expect(page.locator(f".sheet .lit[data-id={lifting}]").first).to_be_visible()
    expect(page.locator(".inspector")).to_contain_text("Placewinch.md")

    page.go_back()
    page.reload()
    expect(page.locator(".inspector h2")).to_have_text("Drum")


def test_the_diagram_pans_and_zooms(page, address):
    page.goto(f"{address}#diagram=bdd")
    picture = page.locator(".sheet svg")
    fitted = picture.bounding_box()
    page.mouse.move(700, 400)
    page.mouse.down()
    page.mouse.move(760, 430)
    page.mouse.up()
    assert picture.bounding_box()["x"] == pytest.approx(fitted["x"] + 60, abs=1)
    page.keyboard.press("+")
    assert picture.bounding_box()["width"] > fitted["width"]
    page.keyboard.press("0")
    assert picture.bounding_box() == fitted


def test_search_and_filters_narrow_each_list(page, address):
    page.goto(address)
    page.get_by_label("Search").fill("operator sends")
    expect(page.locator(".list .key")).to_have_text(["W-7", "W-9"])
    page.goto(f"{address}#view=elements&q=/^idle$/")
    expect(page.locator(".list .subtitle")).to_have_text(["in Winch", "in Brake"])
    page.goto(f"{address}#view=findings&kind=unmodelled_requirement&q=W-10")
    page.locator(".list .finding").click()
    expect(page.locator(".inspector blockquote")).to_contain_text(TEXTS["W-10"])


def test_a_long_document_is_laid_out_only_where_it_is_read(page, tmp_path, renderer):
    model, place = winch(), Place("long.csv")
    rows = tuple(
        Requirement(f"L-{n}", f"L-{n}", f"The drum shall turn {n} times.", place)
        for n in range(2000)
    )
    drum = one(model, "Drum")
    cited = replace(drum, evidence=tuple(Evidence(row.key, 4, 8, "fast", 0.5) for row in rows))
    long = replace(
        model,
        specification=replace(model.specification, passages=model.specification.passages + rows),
        elements=tuple(cited if element is drum else element for element in model.elements),
    )
    (file := tmp_path / "index.html").write_text(
        report(long, draw_all(model, renderer), Standing()), "utf-8"
    )
    page.goto(f"{file.as_uri()}#requirement=L-1500")
    expect(page.locator(".row.selected")).to_be_in_viewport()
    page.locator(".row.selected .name").click()
    expect(page.locator(".inspector")).to_contain_text(re.compile("Source2,000"))
    expect(page.locator("[data-key=L-1500] mark")).to_be_in_viewport()
    assert page.locator(".row").count() < 200


def test_a_tables_row_leads_to_its_words_and_the_search_filters_rows(page, address):
    page.goto(f"{address}#view=tables&table=Parts")
    expect(page.locator(".table tbody")).to_contain_text(AWKWARD)
    page.locator(".table td a", has_text=re.compile("^Drum$")).click()
    expect(page.locator(".inspector h2")).to_have_text("Drum")
    expect(page.locator(".inspector mark").first).to_contain_text(re.compile("drum", re.IGNORECASE))
    page.get_by_role("searchbox").fill("Drum")
    expect(page.locator(".table tbody tr")).to_have_count(1)
