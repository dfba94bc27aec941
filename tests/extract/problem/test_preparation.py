import pytest

from reqloom.errors import InputError
from reqloom.extract.problem import prepared
from reqloom.model import Role, Term
from reqloom.settings import Settings
from tests.extract.problem.sentences import specification

TERMS = [Term("Unmanned Aerial Vehicle", ("UAV", "drone"))]
DOCUMENT = specification(
    (Role.DESCRIPTION, "3 Flight ........ 12"),
    (Role.DESCRIPTION, "Flight Control Functions"),
    (Role.TABLE_ROW, "Mode: Hover; Next: Land"),
    "The UAV shall recieve its route from the station before every single flight. It shall land.",
    "The availability of the drone shall be at least 99 percent in any month.",
    "Landing lights of the",
)


def prepare(*steps):
    return prepared(DOCUMENT, Settings(problem_preparation=steps), TERMS)


def notes(document, step):
    return [(note.passage, note.text) for note in document.notes if note.step == step]


def test_by_default_only_context_is_left_out_and_each_piece_is_reported():
    document = prepare()
    assert [s.passage.key for s in document.sentences] == ["R4", "R4", "R5", "R6"]
    reported = {(note.step, note.passage) for note in document.notes}
    assert reported == {("contents", "R1"), ("titles", "R2"), ("tables", "R3")}


def test_a_step_can_be_switched_off():
    keys = [sentence.passage.key for sentence in prepare("No-Tables", "no_split").sentences]
    assert keys == ["R3", "R4", "R5", "R6"]


def test_the_papers_preparation_drops_short_and_non_functional_sentences():
    document = prepare("paper")
    assert len(document.sentences) == 1
    assert notes(document, "short") == [("R4", "It shall land."), ("R6", "Landing lights of the")]
    assert [key for key, _ in notes(document, "non-functional")] == ["R5"]


def test_misspellings_and_fragments_are_flagged_and_kept():
    document = prepare("spelling", "incomplete")
    assert notes(document, "spelling") == [("R4", "recieve: receive?")]
    assert notes(document, "incomplete") == [("R6", "Landing lights of the")]
    assert len(document.sentences) == 4


@pytest.mark.parametrize(
    ("step", "index", "original"), [("abbreviations", 0, "UAV"), ("terms", 2, "drone")]
)
def test_reworded_text_still_points_at_the_original_words(step, index, original):
    sentence = prepare(step).sentences[index]
    for new, old in ((TERMS[0].name, original), ("shall", "shall")):
        at = sentence.text.index(new)
        start, end = sentence.origin(at, at + len(new))
        assert sentence.passage.text[start:end] == old


def test_an_unknown_step_is_refused_with_the_known_ones():
    with pytest.raises(InputError, match="abbreviations"):
        prepare("acronyms")
