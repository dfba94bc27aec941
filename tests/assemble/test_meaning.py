from reqloom.assemble.meaning import likeness


def test_words_that_are_used_alike_lie_closer_than_others():
    assert likeness(("drug",), ("medication",)) > 0.6 > likeness(("drug",), ("valve",))


def test_an_unknown_word_is_like_nothing():
    assert likeness(("xqzt",), ("valve",)) == 0
