import pytest

from reqloom.extract.encoder.reader import SHIPPED, Reader
from reqloom.extract.encoder.scheme import Example, Label, Passage
from reqloom.lab.reader.curve import plot, point_of

pytest.importorskip("matplotlib", reason="the lab extra is not installed")

PASSAGE = Passage("The pump shall send a report to the console.")


def test_a_point_is_a_readers_score_and_how_much_it_learnt_from(tmp_path):
    same = point_of(SHIPPED, [Example("batch", 1, "winch", PASSAGE, Reader().read(PASSAGE))])
    other = point_of(SHIPPED, [Example("batch", 1, "winch", PASSAGE, Label())])
    plot([same], tmp_path / "curve.png")

    assert (same.spans, same.relations, other.spans) == (1, 1, 0)
    assert same.sentences > 8000
    assert (tmp_path / "curve.png").read_bytes().startswith(b"\x89PNG")
