import json

import pytest

from reqloom.errors import InputError
from reqloom.store.model_file import dump_model, load_model
from tests.corrections.winch import TEXTS, winch


def test_a_model_comes_back_as_it_was_stored(tmp_path):
    model = winch(TEXTS | {"W-11": 'Line one\nsays "≤ 5 µm" \u2028 😀'})
    assert model.by_id and model.specification.by_key
    (tmp_path / "model.json").write_text(dump_model(model), encoding="utf-8")
    assert load_model(tmp_path) == model
    assert json.loads(dump_model(model))["format"] == 2


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:500], "not JSON"),
        (lambda text: "[]", "not a Reqloom model"),
        (lambda text: text.replace('"format": 2', '"format": 3'), "another version"),
        (lambda text: text.replace('"kind":"actor"', '"kind":"actress"'), "elements.6: its kind"),
        (lambda text: text.replace('"key":"W-1"', '"key":"X"'), "refers to W-1"),
    ],
)
def test_a_damaged_model_gets_a_clear_error(tmp_path, damage, message):
    (tmp_path / "model.json").write_text(damage(dump_model(winch())), encoding="utf-8")
    with pytest.raises(InputError, match=message):
        load_model(tmp_path)


def test_a_folder_without_a_model_says_what_to_name(tmp_path):
    with pytest.raises(InputError, match="output folder of `reqloom model"):
        load_model(tmp_path)
