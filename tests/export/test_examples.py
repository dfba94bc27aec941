import json

import pytest

from reqloom.errors import InputError
from reqloom.export.examples import examples
from reqloom.extract.draft.corpus import load_pairs
from reqloom.plantuml.parse import parse
from tests.corrections.winch import TEXTS, corrected, links, winch


def test_only_wholly_reviewed_requirements_become_examples_and_with_their_corrections():
    model = corrected(
        "- {rename: Lifting, to: Hoisting}\n"
        "- accept: [Winch, {name: Idle, owner: Winch}, {source: Idle, target: Hoisting}, Drum]"
    ).model
    (example,) = map(json.loads, examples(model).splitlines())
    assert (example["diagram_type"], example["requirement"]) == ("state", TEXTS["W-4"])
    assert "<style>" not in example["plantuml"]
    assert links(parse(example["plantuml"]), "transition") == [("Idle", "Hoisting")]


def test_the_corpus_loader_reads_them(tmp_path):
    reviewed = (
        "- accept: [Winch, {name: Idle, owner: Winch}, Lifting, {source: Idle, target: Lifting}]"
    )
    (file := tmp_path / "mine.jsonl").write_text(examples(corrected(reviewed).model))
    assert [(pair.type, pair.text) for pair in load_pairs(file)] == [("state", TEXTS["W-4"])]


def test_an_unreviewed_model_is_refused():
    with pytest.raises(InputError, match="nothing reviewed"):
        examples(winch())
