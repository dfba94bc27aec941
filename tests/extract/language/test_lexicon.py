import pytest

from reqloom.extract.language.lexicon import lists_in, word_list


def test_a_list_that_two_files_define_is_an_error(tmp_path):
    (tmp_path / "b.toml").write_text('verbs = "stop"')
    (tmp_path / "a.toml").write_text('verbs = "start"')
    with pytest.raises(ValueError, match=r"b\.toml defines verbs again"):
        lists_in(tmp_path)


def test_the_shipped_lists_load_with_their_phrases():
    assert "at which point" in word_list("consequence_words") - word_list("sequel_words")
