import pytest

from reqloom.lab.metrics.words import Overlap, word_overlap

REFERENCE = "@startuml\nPump -> Valve : open now\n@enduml"


def test_only_the_distinct_words_between_the_tags_count():
    reply = "Now, here it is:\n```\n@startuml\nPUMP --> pump : open, tank\n@enduml\n``` valve"

    assert word_overlap(REFERENCE, reply) == Overlap(2 / 3, 1 / 2, pytest.approx(4 / 7))


def test_the_tags_alone_earn_nothing():
    assert word_overlap(REFERENCE, "@startuml\n@enduml") == Overlap(0, 0, 0)


def test_a_reply_without_tags_counts_whole():
    assert word_overlap(REFERENCE, "Open valve now, pump.").f1 == 1
