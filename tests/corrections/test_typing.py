"""Corrections as people type them, where YAML alone would read something else."""

import pytest

from reqloom import InputError


@pytest.mark.parametrize(
    ("entry", "name"),
    [
        ("- rename: Drum\n  to: Pump #2", "Pump #2"),
        ("- rename: Drum\n  to: Pump # 2", "Pump # 2"),
        ("- rename: Drum\n  to: Pump #B", "Pump #B"),
        ("- rename: Drum\n  to: Pump #2 Inlet  # the supplier's word", "Pump #2 Inlet"),
        ("- {rename: Drum, to: Pump #2}", "Pump #2"),
        ("- rename: Drum\n  to: Pump #2\n- rename: Pump #2\n  to: Pump #P3", "Pump #P3"),
        ("- rename: Drum\n  to: Pump # 2 of us agreed", "Pump"),
        ("- rename: Drum\n  to: Pump #agreed", "Pump"),
        ("- rename: Drum\n  to: 'Pump' #2", "Pump"),
    ],
)
def test_a_number_sign_in_a_name_is_part_of_it_and_a_comment_is_not(engineer, entry, name):
    engineer.type(entry)
    with engineer.review() as review:
        assert review.names("block") >= {name, "Motor"}


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("- change: {source: Idle, target: Lifting}\n  to:\n    guard: !door open", "line 5"),
        ("- rename: Drum\n  to: #2 Pump", "line 3"),
    ],
)
def test_text_that_would_lose_its_beginning_is_refused_with_its_line(engineer, entry, message):
    engineer.type(entry)
    with pytest.raises(InputError, match=message):
        engineer.exported()
