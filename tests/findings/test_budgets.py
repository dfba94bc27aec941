import pytest

from reqloom import views
from reqloom.budgets import budgets
from reqloom.model import Severity
from reqloom.views.drawing import draw
from tests.findings.checked import found, has, keys, model_of

KIND = "budget_exceeded"
CART = "The [T1 cart :: part2,4] consists of a [T2 deck] and [Q3 four] [T4 wheels :: count3]."
PARTS = (CART, has("deck", "mass", "12.1 kg"), has("wheel", "mass", "2200 g"))


def takes(step, time):
    return f"[I1 {step}] shall take {time[0]}[Q2 {time[1]} :: of1]."


def test_the_sum_is_given_term_by_term_with_counts():
    (finding,) = found(KIND, *PARTS, has("cart", "mass", "20 kg", "at most"))
    assert finding.witness.words == "12.1 kg (Deck) + 4 × 2.2 kg (Wheel) = 20.9 kg"
    assert (finding.requirements, finding.severity) == (("R2", "R3", "R4"), Severity.CRITICAL)


def test_a_budget_that_just_fits_is_no_finding_and_is_drawn_with_its_margin(renderer):
    lines = (*PARTS, has("cart", "mass", "20.9 kg", "at most"))
    (diagram,) = (each for each in views.diagrams(model_of(*lines)) if each.budget)
    assert keys(KIND, *lines) == []
    assert "margin = 0 kg" in draw(diagram, renderer).svg


def test_parts_of_parts_multiply_and_a_part_with_no_amount_is_named():
    wheel = "Each [T1 wheel :: part3] has [Q2 ten] [T3 spokes :: count2]."
    model = model_of(
        CART, wheel, has("spoke", "mass", "50 g"), has("cart", "mass", "3 kg", "at most")
    )
    (budget,) = budgets(model)
    assert (budget.total, budget.margin, budget.unstated) == (2, 1, ("Deck",))


def test_allowances_that_add_up_to_more_are_less_grave_than_a_certain_excess():
    allowed = (
        has(name, "mass", mass, "at most")
        for name, mass in (("deck", "9 kg"), ("wheel", "3 kg"), ("cart", "20 kg"))
    )
    (finding,) = found(KIND, CART, *allowed)
    assert finding.severity is Severity.MAJOR


@pytest.mark.parametrize(
    "lines",
    [
        (has("wheel", "load capacity", "90 kg"), has("cart", "mass", "20 kg", "at most")),
        (has("wheel", "total mass", "7 kg"), has("cart", "mass", "20 kg", "at most")),
        (has("wheel", "peak power", "90 W"), has("cart", "standby power", "5 W", "at most")),
        (
            has("deck", "power", "90 W"),
            has("wheel", "power", "20 W"),
            has("cart", "power", "100 W", "at most"),
            "The deck and the wheels shall never run at the same time.",
        ),
    ],
)
def test_only_what_the_parts_need_at_once_is_added(lines):
    assert keys(KIND, CART, *lines) == []


@pytest.mark.parametrize(("order", "is_exceeded"), [("in turn", True), ("in parallel", False)])
def test_the_times_of_steps_add_up_if_they_follow_one_another(order, is_exceeded):
    lines = (
        takes("Stop sequence", ("at most ", "0.25 s")),
        f"The stop sequence shall consist of detection and braking, {order}.",
        takes("Detection", ("", "80 ms")),
        takes("Braking", ("at least ", "0.2 s")),
    )
    assert keys(KIND, *lines) == [("R1", "R3", "R4")] * is_exceeded


def test_deadlines_add_up_along_the_items_that_are_handed_on():
    assert keys(
        KIND,
        "The [P1 time] from the impact to the firing shall be at most [Q2 30 ms :: prop1].",
        "The [T1 sensor] shall [send2 send :: from1 item3 to4] the [I3 crash signal] to the "
        "[T4 inflator] within [Q5 12 ms :: of2] of the impact.",
        "The [T1 inflator] shall [do2 fire :: by1] within [Q3 20 ms :: of2] of the crash signal.",
    ) == [("R1", "R2", "R3")]


SENDS = (
    "The [T1 sensor] shall [send2 send :: from1 item3 to4] the [I3 crash signal] to the "
    "[T4 {}] within [Q5 12 ms :: of2] of the impact."
)
FIRES = "The [T1 inflator] shall [do2 fire :: by1] within [Q3 20 ms :: of2] of the crash signal."


@pytest.mark.parametrize(
    ("whole", "receiver"),
    [
        ("A [P1 copy] from the sensor to the inflator", "inflator"),
        ("The total [P1 downtime] of the sensor and the inflator", "inflator"),
        ("The [P1 time] from the impact to the call for help", "inflator"),
        ("The [P1 time] from the impact to the firing", "recorder"),
    ],
)
def test_times_are_added_only_on_a_path_that_the_text_times_from_end_to_end(whole, receiver):
    limit = f"{whole} shall be at most [Q2 30 ms :: prop1]."
    assert budgets(model_of(limit, SENDS.format(receiver), FIRES)) == []
