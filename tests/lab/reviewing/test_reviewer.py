from dataclasses import replace

from reqloom.lab.metrics.keys import ArchitectureKey, Entry, Tie
from reqloom.lab.reviewing import curve
from reqloom.lab.reviewing.reviewer import Reviewer
from tests.corrections.wired import wired

NAMES = ("Winch", "Drum", "Brake", "Operator", "Display", "Crane")
KEY = ArchitectureKey(
    things=(*map(Entry, NAMES), Entry("Motor", ("Drive Unit",))),
    parts=(Tie("Winch", "Motor"), Tie("Winch", "Drum"), Tie("Drum", "Brake")),
    flows=(
        *(Tie("Operator", "Winch"), Tie("Winch", "Operator"), Tie("Winch", "Display")),
        *(Tie("Display", "Crane"), Tie("Crane", "Operator")),
    ),
)


def test_following_the_queue_leads_to_the_keys_model_and_a_typed_name_costs_a_decision():
    points = Reviewer(wired(), KEY).review()
    assert max(points[0].scores) < 0.9 and points[-1].scores == (1, 1, 1)
    assert points[-1].decisions > len(points) - 1


def test_a_thing_that_the_queue_does_not_offer_is_not_found():
    key = replace(KEY, things=(*KEY.things, Entry("Limit Switch")))
    assert Reviewer(wired(), key).review()[-1].scores[0] < 1


def test_the_curve_is_tabulated_and_plotted(tmp_path):
    curves = {"winch": Reviewer(wired(), KEY).review()}
    assert "1.00 / 1.00 / 1.00" in curve.summary(curves)
    curve.plot(curves, tmp_path / "curve.png")
    assert (tmp_path / "curve.png").read_bytes().startswith(b"\x89PNG")
