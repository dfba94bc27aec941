"""Stepping through state machines in the report."""

from playwright.sync_api import expect

from reqloom import findings
from reqloom.report import Standing, report
from reqloom.views.drawing import draw_all
from tests.report.lift import TEXTS, lift


def send(page, event):
    page.locator("button.event", has=page.get_by_text(event, exact=True)).click()


def expect_in(page, machine, state):
    expect(page.locator("h1")).to_have_text(f"{machine} is in {state}")
    expect(page.locator(".sheet .lit:not(.incidental):visible")).to_have_text(state)


def test_events_and_values_move_the_state_and_show_what_fired(page, lift_page):
    page.goto(lift_page)
    page.locator(".machine", has_text="Parked").get_by_text("Run it").click()
    last = page.locator(".trace li").first
    expect_in(page, "Lift", "Parked")
    send(page, "a call")
    expect(last).to_contain_text("a guard needs a value")
    page.get_by_role("spinbutton", name="load").press_sequentially("399.5")
    expect(page.get_by_role("spinbutton")).to_have_value("399.5")
    send(page, "a call")
    expect(last).to_contain_text("no guard holds")

    page.get_by_label("Machine", exact=True).select_option(label="Door")
    page.get_by_role("checkbox").check()
    send(page, "push")
    expect_in(page, "Door", "Open")
    page.get_by_role("checkbox").uncheck()
    send(page, "push")
    page.get_by_label("Machine", exact=True).select_option(label="Lift")
    send(page, "a call")
    expect_in(page, "Lift", "Fast")
    expect(last.locator(".key")).to_have_text("L-7")
    expect(last.locator("mark")).to_have_text("enters Moving")

    # The inner state's transition goes first, and the outer one's once there is none.
    send(page, "stop")
    expect_in(page, "Lift", "Slow")
    send(page, "stop")
    expect(last).to_contain_text("Moving → Parked / ring")
    page.get_by_role("button", name="Back").click()
    expect_in(page, "Lift", "Slow")
    page.get_by_role("button", name="Restart").click()
    expect_in(page, "Lift", "Parked")


def test_bounds_hold_across_units_and_a_forbidden_transition_never_fires(page, lift_page):
    page.goto(f"{lift_page}#view=run")
    page.get_by_label("State of Door").select_option(label="Shut")
    for load, verdicts in (("400", "true false"), ("500", "true true"), ("501", "false true")):
        page.get_by_role("spinbutton").fill(load)
        expect(page.locator(".event .badge")).to_have_text(verdicts.split())
    send(page, "a call")
    send(page, "call")
    expect_in(page, "Lift", "Overloaded")
    expect(page.locator(".trace li").first).to_contain_text("forbids Overloaded → Moving.L-15")


def test_a_witness_replays_across_machines(page, lift_page):
    page.goto(f"{lift_page}#view=findings")
    page.locator(".list .finding", has_text="Unsafe").click()
    expect(page.locator(".witness li")).to_contain_text(["push", "call", "pull"])
    page.get_by_text("Replay it").click()
    expect_in(page, "Door", "Open")
    page.get_by_role("button", name="Step 1 of 3: push").click()
    expect_in(page, "Door", "Shut")
    page.keyboard.press("Enter")
    expect_in(page, "Lift", "Fast")
    expect(page.get_by_role("spinbutton")).to_have_value("300")
    page.get_by_role("button", name="To the end").click()
    expect_in(page, "Door", "Open")
    expect(page.locator(".trace .key")).to_have_text(["L-13", "L-7", "L-12"])
    expect(page.locator(".trace")).not_to_contain_text("do not enable")
    expect(page.locator(".replay")).to_contain_text("where the witness ends")


def test_a_conflicts_witness_leaves_the_choice_to_the_engineer(page, lift_page):
    page.goto(f"{lift_page}#replay=conflicting_transitions:L-7:1")
    send(page, "a call")
    expect(page.locator("button.event")).to_have_text(
        ["Parked → MovingL-7", "Parked → OverloadedL-8"]
    )
    expect_in(page, "Lift", "Parked")
    send(page, "Parked → Overloaded")
    expect_in(page, "Lift", "Overloaded")


def test_the_solvers_own_witness_replays_where_triggers_hold_the_guards(page, tmp_path, renderer):
    def overheat(b):
        ids = {element.name: element.id for element in b.elements}
        for target, words in (("Parked", "above 80 °C"), ("Moving", "above 340 K")):
            trigger = f"a reset is received and the motor temperature is {words}"
            b.relation("transition", ids["Overloaded"], ids[target], words, label=trigger)

    model = lift(
        TEXTS | {"L-16": "Hot is above 80 °C.", "L-17": "Or above 340 K."}, change=overheat
    )
    found = [f for f in findings.find(model) if f.requirements == ("L-16", "L-17")]
    html = report(model, draw_all(model, renderer), Standing(tuple(found)))
    (file := tmp_path / "index.html").write_text(html, "utf-8")
    page.goto(file.as_uri())
    page.locator(".gravest .finding").click()
    page.get_by_text("Replay it").click()
    assert float(page.get_by_role("spinbutton", name="temperature").input_value()) > 80
    send(page, "a reset is received")
    expect(page.locator("button.event")).to_contain_text(["L-16", "L-17"])
