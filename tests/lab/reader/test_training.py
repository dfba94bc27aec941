import json
import shutil

import pytest

from reqloom import progress
from reqloom.errors import InputError
from reqloom.extract.encoder.reader import Reader
from reqloom.extract.encoder.scheme import Example
from reqloom.extract.notation import parse_written
from reqloom.lab.reader.commands import calibrate_reader, train_reader
from reqloom.lab.reader.recipe import Recipe
from reqloom.settings import Settings
from tests.extract.encoder.vocabulary import FOLDER

transformers = pytest.importorskip("transformers", reason="the lab extra is not installed")

PARTS = "motor valve seal shaft rotor casing filter sensor bearing hose drum fan".split()  # noqa: SIM905
EXAMPLES = [
    Example("parts", n, "written", *parse_written(f"The [T1 pump :: part2] has a [T2 {part}]."))
    for n, part in enumerate(PARTS)
]


@pytest.fixture
def encoder(tmp_path):
    """A small BERT with random weights."""
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2}
    config = transformers.BertConfig(num_hidden_layers=3, **sizes)
    transformers.BertModel(config).save_pretrained(folder := tmp_path / "bert")
    shutil.copy(FOLDER / "tokenizer.json", folder)
    return str(folder)


def test_an_interrupted_run_resumes_and_exports_a_reader(encoder, tmp_path, monkeypatch):
    folder, steps = tmp_path / "reader", []
    recipe = Recipe(encoder=encoder, layers=3, epochs=30, head_rate=3e-3, masking=0, renaming=0)

    def interrupt(*_):
        if (folder / "checkpoint.pt").exists():
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, progress.watched_by(interrupt):
        patch.setattr("reqloom.lab.reader.training.SAVE_EVERY_SECONDS", -1)
        with pytest.raises(KeyboardInterrupt):
            train_reader(EXAMPLES, folder, recipe, Settings())
    with pytest.raises(InputError, match="another run"):
        train_reader(EXAMPLES[1:], folder, recipe, Settings())

    from reqloom.lab.reader.training import descend

    def counted(*arguments):
        steps.append(descend(*arguments))

    monkeypatch.setattr("reqloom.lab.reader.training.descend", counted)
    train_reader(EXAMPLES, folder, recipe, Settings())

    calibrate_reader(EXAMPLES, folder)

    assert len(steps) == recipe.epochs - 1
    assert json.loads((folder / "model.json").read_text("utf-8"))["sentences"] == 12
    assert Reader(folder).read(EXAMPLES[0].passage) == EXAMPLES[0].label
