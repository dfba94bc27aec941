import numpy as np
import pytest

from reqloom.extract.encoder.decoding import ROLE_NAMES, TAGS, label_of, spans_of
from reqloom.extract.encoder.scheme import KINDS, MARKS, Passage, Span
from reqloom.extract.hybrid.prompt import shots
from reqloom.lab.reader.lessons import lesson_of
from tests.extract.encoder.vocabulary import encode

WIDTH = 2 * TAGS + len(KINDS)


def perfect(lesson):
    """The scores of a network that has learnt the lesson."""
    scores = np.zeros((len(lesson.tags), WIDTH), dtype=np.float32)
    for layer, wanted in enumerate(lesson.tags.T):
        (asked,) = np.nonzero(wanted >= 0)
        scores[asked, layer * TAGS + wanted[asked]] = 20
    return scores, np.where(lesson.arcs == 1, 20.0, -20.0), np.where(lesson.marks == 1, 20.0, -20.0)


@pytest.mark.parametrize(("passage", "label"), [shot for shot in shots() if shot[1].spans])
def test_the_answers_to_a_lesson_decode_as_its_label(passage, label):
    tokens = encode(passage)
    scores, arcs, marks = perfect(lesson_of(tokens, label))
    read = label_of([found.span for found in spans_of(tokens, scores)], arcs, marks)
    assert (read.spans, set(read.arcs)) == (label.spans, set(label.arcs))


@pytest.mark.parametrize("seed", range(10))
def test_whatever_the_scores_names_are_whole_words_and_do_not_overlap(seed):
    passage = Passage("The debouncer unlatches the thermocouple", "Heading")
    tokens = encode(passage)
    scores = np.random.default_rng(seed).normal(0, 4, (len(tokens.ids), WIDTH)).astype(np.float32)
    names = [found.span for found in spans_of(tokens, scores) if found.span.kind != "C"]
    assert all(f" {span.words(passage)} " in f" {passage.sentence} " for span in names)
    assert not any(one.clashes(other) for one in names for other in names if one is not other)


def test_only_what_the_scheme_allows_is_kept():
    spans = [Span("T", 0, 1), Span("T", 2, 3), Span("O", 4, 5)]
    label = label_of(spans, np.full((3, 3, len(ROLE_NAMES)), 9.0), np.ones((3, len(MARKS))))
    assert [(span.kind, span.marks) for span in label.spans] == [("T", ("not",))] * 2
    assert {arc.role for arc in label.arcs} == {"part", "kind", "same"}
    assert [(arc.head, arc.tail) for arc in label.arcs if arc.role == "same"] == [(1, 0)]
