import pytest

from tests.corrections.winch import corrected, links, one
from tests.corrections.wired import wired


def moved(entries):
    outcome = corrected(entries, wired())
    assert outcome.stale == ()
    return outcome.model


def test_a_block_leaves_its_whole_for_another():
    model = moved("- {move: Brake, under: Drum}")
    assert [whole for whole, part in links(model, "composition") if part == "Brake"] == ["Drum"]
    assert one(model, "Brake").status.reviewed


def test_what_is_under_a_block_crosses_the_boundary_with_it():
    out = "- {move: Brake, under: Drum}\n- {move: Drum, under: ''}"
    assert {one(moved(out), name).scope for name in ("Drum", "Brake")} == {"external"}
    back = moved(f"{out}\n- {{move: Drum, under: Motor}}")
    assert {one(back, name).scope for name in ("Drum", "Brake")} == {"part"}


def test_a_shared_part_may_leave_just_one_of_its_wholes():
    model = moved(
        "- {relate: composition, source: Motor, target: Brake}\n"
        "- {move: Brake, under: Drum, out_of: Winch}"
    )
    assert {w for w, part in links(model, "composition") if part == "Brake"} == {"Motor", "Drum"}


@pytest.mark.parametrize(
    ("entry", "reason"),
    [
        ("{move: Drum, under: Brake}", "part of itself"),
        ("{move: Winch, under: Display}", "is the system"),
        ("{move: Operator, under: Winch}", "retype"),
    ],
)
def test_a_move_that_makes_no_tree_changes_nothing(entry, reason):
    first = "- {move: Brake, under: Drum}"
    outcome = corrected(f"{first}\n- {entry}", wired())
    assert reason in outcome.stale[0].reason and outcome.model == moved(first)
