import pytest

from tests.readers.making import pairs, read

STOP, START = "The pump shall stop.", "The fan shall start."
BOTH = [("R-1", STOP), ("R-2", START)]


@pytest.mark.parametrize(("outer", "inner"), [("-", "-"), ("1.", "-"), ("-", "1.")])
def test_an_outer_item_is_no_part_of_the_requirement_nested_before_it(tmp_path, outer, inner):
    text = f"{outer} Pump\n   {inner} R-1 {STOP}\n{outer} Fan\n   {inner} R-2 {START}\n"
    assert pairs(read(tmp_path, "a.md", text)) == BOTH
