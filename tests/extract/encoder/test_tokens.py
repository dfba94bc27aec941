from reqloom.extract.encoder.scheme import Passage, Span
from reqloom.extract.encoder.tokens import REGIONS, as_seen, padded
from tests.extract.encoder.vocabulary import encode


def test_a_span_goes_to_tokens_and_back_in_each_region():
    tokens = encode(Passage("a de-icing valve;", "Wings", lead="The µ-pump has:"))
    for span in (Span("T", 2, 16), Span("T", 4, 10, "lead")):
        assert tokens.span("T", *tokens.cover(span)) == span


def test_no_span_can_lie_in_the_heading():
    tokens = encode(Passage("It stops.", "The pump"))
    starts, ends = tokens.offsets[tokens.regions == REGIONS.index("heading")].T
    assert len(starts) > 2 and (starts == ends).all()


def test_the_sentence_before_is_seen_only_by_one_that_looks_back():
    assert as_seen(Passage("It stops.", before="The pump runs.")).before
    assert not as_seen(Passage("The fan stops.", before="The pump runs.")).before


def test_a_span_in_what_was_cut_off_has_no_tokens():
    text = "word " * 300 + "pump"
    assert encode(Passage(text)).cover(Span("T", len(text) - 4, len(text))) is None


def test_a_documents_own_separator_stays_text():
    tokens = encode(Passage("Send [SEP] now."))
    assert list(tokens.ids).count(tokens.ids[-1]) == 1


def test_letter_case_shows_in_the_shapes_alone():
    upper, lower = encode(Passage("the GPS")), encode(Passage("the gps"))
    assert (upper.ids == lower.ids).all() and (upper.shapes != lower.shapes).any()


def test_padding_is_masked():
    short, long = encode(Passage("Stop.")), encode(Passage("Stop the pump."))
    assert padded([short, long])["mask"].sum(axis=1).tolist() == [len(short.ids), len(long.ids)]
