"""A whole review in Chromium, from the start page to a regenerated model."""

from playwright.sync_api import expect

from reqloom.commands.model import build_model
from reqloom.model import Status
from reqloom.settings import load_settings
from reqloom.store.model_file import load_model
from reqloom.web import ReviewServer
from tests.corrections.winch import links, one

FIRST = """\
# Winch

## Parts

W-1 The winch shall consist of a motor, a drum, a brake and a cover.

W-2 The drive unit shall have a power of 4 kW.

## States

W-3 The winch shall start in the Idle state.

W-4 When the lever is pulled, the winch shall transition from Idle to Lifting.

## Other

W-5 The paint shall be adequate, as agreed with the harbour master.
"""

SECOND = """\
# Winch

## Other

W-5 As agreed with the harbour master, all paint shall be adequate.

## States

W-3 The winch shall start in the Idle state.

W-4 The winch shall transition from Idle to Lifting when the lever is pulled.

## Parts

W-2 The drive unit shall have a power of 4 kW.

W-1 The winch shall consist of a cover, a hook, a brake, a drum and a motor.
"""

# The list is drawn again when the findings catch up, which drops a selection. So it is repeated.
ADD_FROM_WORDS = """([key, words]) => {
  const text = document.querySelector(`[data-key=${key}] .text`);
  if (!text) return false;
  if (String(getSelection()) === words) {
    document.querySelector(".words-menu:not([hidden]) button")?.click();
    return Boolean(document.querySelector("dialog[open]"));
  }
  const nodes = document.createTreeWalker(text, NodeFilter.SHOW_TEXT);
  while (nodes.nextNode()) {
    const [node, at] = [nodes.currentNode, nodes.currentNode.data.indexOf(words)];
    if (at >= 0) getSelection().setBaseAndExtent(node, at, node, at + words.length);
  }
}"""


class Reviewer:
    def __init__(self, page):
        self.page, self.dialog = page, page.locator("dialog[open]")

    def open(self, view):
        self.page.locator(".views").get_by_text(view).click()

    def select(self, title):
        self.open("Elements")
        self.page.locator(".list .title").get_by_text(title, exact=True).first.click()
        expect(self.page.locator(".inspector h2")).to_have_text(title)

    def press(self, button):
        self.page.locator(".inspector").get_by_role("button", name=button).click()

    def pick(self, field, name):
        self.dialog.get_by_role("combobox", name=field, exact=True).fill(name)
        self.page.keyboard.press("Enter")

    def confirm(self):
        self.dialog.locator("button.primary").click()
        expect(self.dialog).to_have_count(0)
        self.settle()

    def settle(self):
        expect(self.page.locator(".saving")).to_have_text("Saved")


def correct_in_every_way(user):
    page, dialog = user.page, user.dialog
    user.select("Motor")
    user.press("Rename")
    dialog.get_by_label("Name").fill("Engine <b>")
    user.confirm()
    expect(page.locator(".sheet")).to_contain_text("Engine <b>")

    user.select("Drive Unit")
    user.press("Merge")
    user.pick("Into", "engine")
    user.confirm()

    user.select("Brake")
    user.press("Retype")
    dialog.get_by_label("New kind").select_option("actor")
    user.confirm()

    for doomed in ("Cover", "Drum"):
        user.select(doomed)
        page.keyboard.press("x")
        user.settle()
    page.keyboard.press("u")
    user.settle()

    user.select("Idle → Lifting")
    user.press("Change")
    dialog.get_by_label("Guard").fill("load < 2 t")
    user.confirm()

    user.open("Findings")
    page.locator(".list .finding", has_text="Vague").click()
    user.press("Dismiss")
    dialog.get_by_label("Reason").fill("Agreed with the customer")
    user.confirm()

    user.open("Document")
    page.wait_for_function(ADD_FROM_WORDS, arg=["W-5", "agreed with"], polling=200)
    dialog.get_by_label("Name").fill("Agreement")
    dialog.get_by_label("Kind").select_option("block")
    user.confirm()
    expect(page.locator(".inspector mark")).to_have_text("agreed with")

    user.press("Relate")
    dialog.get_by_label("Kind").select_option("association")
    user.pick("To", "Winch")
    dialog.get_by_label("Label").fill("covers")
    user.confirm()

    page.get_by_label("Section").select_option("States")
    page.get_by_label("Search").fill("start*idle")
    expect(page.locator(".list a.key")).to_have_text(["W-3"])
    page.get_by_role("button", name="Accept all").click()
    user.confirm()
    expect(page.locator(".list .badge.good")).to_have_text(["Reviewed"])
    page.get_by_role("link", name="Clear").click()


def test_every_kind_of_correction_outlasts_an_edit_of_the_document(page, tmp_path):
    settings, project = load_settings(engine="fast"), tmp_path / "winch-review"
    with ReviewServer(projects=tmp_path, settings=settings) as server:
        page.goto(server.url)
        upload = {"name": "winch.md", "mimeType": "text/markdown", "buffer": FIRST.encode()}
        page.get_by_label("Document").set_input_files(upload)
        expect(page.locator("h1")).to_have_text("Winch")
        user = Reviewer(page)
        correct_in_every_way(user)

        (project / "winch.md").write_text(SECOND, encoding="utf-8")
        run = build_model([project / "winch.md"], project / "model", settings=settings)

        expect(page.locator("[data-key=W-1]")).to_contain_text("a hook")
        user.select("Engine <b>")
        expect(page.locator(".banners")).to_contain_text(
            "3 requirements are new, changed or read differently"
        )
        expect(page.locator(".banners")).not_to_contain_text("no longer")

    model = load_model(project / "model")
    assert one(model, "power").owner == one(model, "Engine <b>").id
    assert one(model, "Brake").kind == "actor"
    assert {part for _, part in links(model, "composition")} == {
        "Hook",
        "Brake",
        "Drum",
        "Engine <b>",
    }
    assert [r.words("guard") for r in model.relations if r.kind == "transition"] == ["load < 2 t"]
    assert ("Agreement", "Winch") in links(model, "association")
    assert one(model, "Agreement").requirements == ("W-5",)
    assert (one(model, "Idle").status, one(model, "Hook").status) == (
        Status.ACCEPTED,
        Status.PROPOSED,
    )
    assert [f.dismissed for f in run.findings if f.dismissed] == ["Agreed with the customer"]


def test_pasted_text_that_cannot_be_read_is_explained_on_the_start_page(page, tmp_path):
    with ReviewServer(projects=tmp_path, settings=load_settings(engine="fast")) as server:
        page.goto(server.url)
        page.get_by_label("Requirements").fill("   ")
        page.get_by_role("button", name="Model the text").click()
        expect(page.get_by_role("alert")).to_contain_text("pasted-")
        page.get_by_label("Requirements").fill("The pump shall consist of a motor and a valve.")
        page.get_by_role("button", name="Model the text").click()
        Reviewer(page).select("Valve")
