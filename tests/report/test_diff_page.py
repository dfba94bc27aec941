"""The page of `diff -o`."""

import base64

from lxml import etree
from playwright.sync_api import expect

from reqloom.report.diff import as_page, compare
from reqloom.views.drawing import draw
from tests.browsing import violations
from tests.report.lift import TEXTS, lift


def test_exactly_the_changed_shapes_are_marked(page, tmp_path, renderer):
    texts = TEXTS | {"L-2": TEXTS["L-2"].replace("4 kW", "9 kW")}
    comparison = compare(lift(), lift(texts, power="at most 9 kW"))
    html = as_page(comparison, "Lift", ("1", "2"), "SECRET", lambda d: draw(d, renderer).svg)
    (file := tmp_path / "diff.html").write_text(html, "utf-8")
    page.goto(file.as_uri())
    expect(page.locator("h2").first).to_contain_text("Limits")
    marked = {}
    for section in page.locator("section:has(.pair)").all():
        svg = base64.b64decode(section.locator("img").last.get_attribute("src").partition(",")[2])
        words = etree.fromstring(svg).xpath("//*[contains(@style, 'fill:#b85c00')]/text()")
        marked[section.get_attribute("id")] = " ".join(words)
    assert marked.keys() == {"changed-bdd", "changed-requirement-rules-1"}
    assert all("9 kW" in words and "Cabin" not in words for words in marked.values())
    assert "Hoist" not in marked["changed-bdd"] + marked["changed-requirement-rules-1"]
    assert "L-1" not in marked["changed-requirement-rules-1"]
    assert violations(page) == []
