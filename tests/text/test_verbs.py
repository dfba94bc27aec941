import pytest

from reqloom.text.verbs import base_form


@pytest.mark.parametrize(
    ("written", "base"),
    [
        ("checks", "check"),
        ("switched off", "switch off"),
        ("backing up", "back up"),
        ("takes place", "take place"),
        ("self test", "self test"),
        ("detailed inspection", "detailed inspection"),
        ("cooling fan test", "cooling fan test"),
    ],
)
def test_a_verb_takes_its_base_form_and_a_noun_phrase_stays(written, base):
    assert base_form(written) == base
