from contextlib import closing

import pytest

from reqloom.commands.clear import clear
from reqloom.extract.encoder import cache
from reqloom.extract.encoder.scheme import Arc, Label, Passage, Span
from reqloom.settings import Settings

LABEL = Label((Span("T", 0, 4, confidence=0.7), Span("T", 9, 12)), (Arc(0, "part", 1, 0.6),))


@pytest.fixture
def read(tmp_path, monkeypatch):
    """Reads as a new run does, and notes in `read.asked` what reached the encoder."""

    class Encoder:
        def __init__(self, folder):
            pass

        def read(self, passage):
            run.asked.append(passage.sentence)
            return LABEL

    def run(sentence, before=""):
        with closing(cache.RememberingReader(tmp_path, run.settings)) as reader:
            return reader.read(Passage(sentence, before=before))

    monkeypatch.setattr(cache, "Reader", Encoder)
    run.asked, run.settings = [], Settings(text_cache=tmp_path)
    return run


def test_a_later_run_gets_the_same_label_without_the_encoder(read):
    assert repr(read("Pump has fan")) == repr(read("Pump has fan")) == repr(LABEL)
    assert read.asked == ["Pump has fan"]


def test_only_context_that_the_encoder_sees_matters(read):
    for before in ("One.", "Two."):
        read("Pump has fan", before)
        read("It has a fan", before)
    assert read.asked == ["Pump has fan", "It has a fan", "It has a fan"]


def test_other_weights_read_afresh(read, tmp_path):
    read("Pump has fan")
    (tmp_path / cache.TAGGER).write_bytes(b"new")
    read("Pump has fan")
    assert len(read.asked) == 2


def test_clear_empties_it(read):
    read("Pump has fan")
    clear(read.settings)
    read("Pump has fan")
    assert len(read.asked) == 2


def test_a_damaged_cache_is_started_afresh(read, tmp_path):
    read("Pump has fan")
    next(tmp_path.rglob("*.sqlite")).write_bytes(b"damaged" * 100)
    assert read("Pump has fan") == read("Pump has fan") == LABEL
    assert len(read.asked) == 2
