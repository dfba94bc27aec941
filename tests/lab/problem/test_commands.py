import json
import shutil

import pytest
from playwright.sync_api import sync_playwright
from typer.testing import CliRunner

from reqloom.cli.lab_problem import app
from reqloom.errors import InputError
from reqloom.extract.problem.annotation import Annotation
from reqloom.extract.problem.engines import annotate
from reqloom.extract.problem.records import (
    from_records,
    load_annotations,
    save_annotations,
    shipped_examples,
    to_record,
)
from reqloom.extract.problem.retrieval import choose_examples
from reqloom.lab.problem import scoring
from reqloom.lab.problem.lessons import own_lessons
from reqloom.lab.problem.recipe import Recipe
from reqloom.lab.problem.renaming import Renamer
from reqloom.lab.problem.splits import splits_of
from reqloom.lab.problem.training import train
from reqloom.settings import Settings
from tests.extract.problem.sentences import CELLAR, DESIGN, DEVICE, annotation

EXAMPLES = from_records([to_record(example) for example in shipped_examples()[:24]])


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


@pytest.fixture
def gold(tmp_path):
    save_annotations(tmp_path / "gold.json", EXAMPLES)
    return tmp_path / "gold.json"


@pytest.mark.parametrize(("by", "parts"), [("fold", 10), ("system", 2)])
def test_no_test_sentence_is_in_its_training_part(tmp_path, by, parts):
    save_annotations(tmp_path / "twice.json", [*EXAMPLES, *EXAMPLES[:5]])
    splits = splits_of(tmp_path / "twice.json", by, (), None)
    assert len(splits) == parts
    assert {a for split in splits for a in split.test} == set(EXAMPLES)
    assert all(set(split.training) == set(EXAMPLES) - set(split.test) for split in splits)


def test_renaming_keeps_the_labels_true():
    renamer = Renamer(EXAMPLES, chance=1, seed=0)
    renamed = [renamer.rename(example) for example in EXAMPLES]
    assert sum(new.text != old.text for new, old in zip(renamed, EXAMPLES, strict=True)) > 15
    for sentence in renamed:
        names = {entity.text for entity in sentence.entities}
        assert all(name in sentence.text for name in names)
        assert all(one.ends <= names for one in sentence.interactions)


def test_a_model_trained_on_a_users_annotations_has_learnt_them(tmp_path):
    pytest.importorskip("torch")
    recipe = Recipe(layers=1, frozen=0, epochs=6, batch_tokens=100, renaming=0)
    train(EXAMPLES, tmp_path / "model", recipe, Settings(text_cache=tmp_path))
    found = annotate(EXAMPLES, Settings(engine="fast", problem_model=tmp_path / "model"))
    assert scoring.score(EXAMPLES, found.annotations, scoring.entities).f1 > 0.8
    assert scoring.score(EXAMPLES, found.annotations, scoring.interactions).f1 > 0.5


def test_a_converted_encoder_retrieves_examples(tmp_path):
    transformers = pytest.importorskip("transformers")
    from reqloom import toolbox

    source = toolbox.model_folder(Recipe().encoder, Settings())
    transformers.AutoModel.from_pretrained(source, num_hidden_layers=1).save_pretrained(tmp_path)
    transformers.AutoTokenizer.from_pretrained(source).save_pretrained(tmp_path)
    run("retriever", tmp_path, "-o", tmp_path / "onnx")
    settings = Settings(problem_retriever=str(tmp_path / "onnx"))
    assert choose_examples([EXAMPLES[5].text], EXAMPLES, 1, settings) == [[EXAMPLES[5]]]


def test_annotations_come_back_from_label_studio_as_they_went(gold, tmp_path):
    run("to-label-studio", gold, "-o", tmp_path / "tasks.json")
    tasks = json.loads((tmp_path / "tasks.json").read_text("utf-8"))
    for task in tasks:
        accepted = {"result": task["predictions"][0]["result"], "completed_by": 1}
        task["annotations"] = [accepted, {"result": [], "completed_by": {"id": 2}}]
    (tmp_path / "export.json").write_text(json.dumps(tasks), "utf-8")
    for who in (1, 2):
        run(
            "from-label-studio",
            tmp_path / "export.json",
            "--annotator",
            who,
            "-o",
            tmp_path / f"{who}.json",
        )
    assert load_annotations(tmp_path / "1.json") == list(EXAMPLES)
    assert "Entities: 1.00\nInteractions: 1.00" in run("kappa", gold, tmp_path / "1.json")
    assert "Entities: 0.00\nInteractions: undefined" in run("kappa", gold, tmp_path / "2.json")
    setup = (tmp_path / "tasks.labelling.xml").read_text("utf-8")
    assert all(
        f'"{item.type}"' in setup for a in EXAMPLES for item in (*a.entities, *a.interactions)
    )


def test_a_documents_tasks_have_predictions_filled_in(tmp_path):
    (tmp_path / "cellar.txt").write_text("\n\n".join(CELLAR), "utf-8")
    run("to-label-studio", tmp_path / "cellar.txt", "-o", tmp_path / "tasks.json")
    first = json.loads((tmp_path / "tasks.json").read_text("utf-8"))[0]
    spans = [result["value"] for result in first["predictions"][0]["result"] if "value" in result]
    assert ("the float sensor", [DEVICE]) in [
        (CELLAR[0][s["start"] : s["end"]], s["labels"]) for s in spans
    ]


def test_the_error_page_filters_by_kind_and_shows_text_as_text(tmp_path):
    if not (program := shutil.which("chromium")):
        pytest.skip("Chromium is not on the PATH")
    text = "The </script><b>pump</b> fills the tank."
    save_annotations(
        tmp_path / "gold.json", [annotation(text, {"pump": DEVICE, "the tank": DEVICE})]
    )
    save_annotations(tmp_path / "mine.json", [annotation(text, {"pump": DESIGN})])
    run("score", tmp_path / "gold.json", tmp_path / "mine.json", "-o", tmp_path)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=program).new_page()
        page.goto((tmp_path / "index.html").as_uri())
        assert page.locator("#count").inner_text() == "2 of 2"
        page.get_by_label("Kind").select_option("omitted")
        cells = page.locator("#errors td").all_inner_texts()
    assert cells == [text, "omitted", "Physical Device: the tank", ""]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("[{", "is not JSON"),
        ('{"text": "a"}', "The file: Input should be a valid list"),
        ('[{"text": "a", "entity": {"Gadget": []}}]', "Record 1, entity, Gadget"),
        ('[{"predict": "{}"}]', "1 replies for 24 sentences"),
        ('[{"text": "a"}]', "about other sentences"),
    ],
)
def test_predictions_that_cannot_be_scored_are_refused_with_the_cause(gold, content, cause):
    gold.with_name("bad.json").write_text(content, "utf-8")
    with pytest.raises(InputError, match=cause):
        run("score", gold, gold.with_name("bad.json"))


def test_labels_may_be_spelt_loosely():
    records = [{"text": "A fan.", "entities": {"physical_devices": ["A fan"]}}]
    assert from_records(records) == [annotation("A fan.", {"A fan": DEVICE})]


def test_training_needs_something_to_learn(tmp_path):
    with pytest.raises(InputError, match="no interactions"):
        train([Annotation(CELLAR[0])], tmp_path, Recipe(), Settings())


def test_every_marked_name_of_our_own_sentences_is_read():
    lessons = own_lessons()
    assert not any("[" in lesson.text or "]" in lesson.text for lesson in lessons)
    assert all(entity.text in lesson.text for lesson in lessons for entity in lesson.entities)
    assert sum(len(lesson.entities) for lesson in lessons[len(shipped_examples()) :]) > 400
