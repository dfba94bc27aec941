import subprocess
import sys

import pytest

from reqloom.assemble import assemble
from reqloom.errors import InputError
from reqloom.extract.problem import extract, predict_records
from reqloom.extract.problem.annotation import Annotation
from reqloom.extract.problem.classifier import Classifier
from reqloom.extract.problem.engines import annotate, parse_all
from reqloom.extract.problem.records import load_annotations, save_annotations, shipped_examples
from reqloom.extract.problem.retrieval import choose_examples
from reqloom.extract.problem.syntax import candidates
from reqloom.extract.problem.voting import vote
from reqloom.model import Domain
from reqloom.settings import Settings
from tests.extract.problem.sentences import (
    CELLAR,
    DESIGN,
    DEVICE,
    INTERFACE,
    MACHINE,
    PHENOMENON,
    annotation,
    specification,
)

FAST = Settings(engine="fast")
SENTENCES = [Annotation(text) for text in CELLAR]


def entities(settings):
    return {(e.type, e.text) for a in annotate(SENTENCES, settings).annotations for e in a.entities}


def test_the_shipped_model_finds_the_domains_of_a_new_text():
    document = specification(*CELLAR)
    model = assemble(document, extract(document, FAST), "fast")
    assert {element.name: element.words("domain") for element in model.elements}.items() >= {
        "Cellar Control System": Domain.MACHINE,
        "Float Sensor": Domain.DEVICE,
        "Drainage Pump": Domain.DEVICE,
        "Operator": Domain.ENVIRONMENT,
        "Event Database": Domain.DESIGNED,
    }.items()
    pump = next(element for element in model.elements if element.name == "Drainage Pump")
    assert [CELLAR[1][e.start : e.end] for e in pump.evidence] == ["drainage pump"]


@pytest.mark.parametrize(
    "text",
    [" ", "...", "§", "水位 ≥ 5 m\u200b", "x" * 3000, "The pump shall log " + "a valve, " * 300],
)
def test_odd_text_gives_evidence_within_it(text):
    for fact in extract(specification(text, CELLAR[0]), FAST).facts:
        assert fact.evidence.start < fact.evidence.end <= max(len(text), len(CELLAR[0]))
    assert predict_records([{"text": text}], FAST)[0]["text"] == text


def test_a_name_may_end_inside_a_compound_but_not_at_a_hyphen():
    (parse,) = parse_all(["The Acme Gateway operator shall close the water-level valve."], FAST)
    names = {parse[first : last + 1].text for first, last in candidates(parse)}
    assert {"The Acme Gateway", "The Acme Gateway operator", "the water-level valve"} <= names
    assert "the water" not in names


def test_it_runs_where_torch_cannot_be_imported(tmp_path):
    save_annotations(tmp_path / "cellar.json", SENTENCES)
    script = "import sys; sys.modules['torch'] = None; from reqloom.cli import main; main()"
    command = [sys.executable, "-c", script, "lab", "problem", "speed", tmp_path / "cellar.json"]
    said = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    assert "4 sentences" in said and "torch loaded: no" in said


def test_a_lower_threshold_only_adds_entities():
    strict, eager = (entities(Settings(engine="fast", problem_threshold=t)) for t in (0.8, 0.05))
    assert strict and strict < eager


def test_prediction_ignores_the_answers_in_its_input():
    blank = {"text": CELLAR[0], "id": 7}
    answered = blank | {"entity": {"Design Domain": ["read"]}, "relation": 3}
    assert predict_records([answered], FAST) == predict_records([blank], FAST)


def test_interactions_are_found_between_given_entities():
    given = {"Physical Device": ["the float sensor"], "Shared Phenomena": ["the water level"]}
    (record,) = predict_records([{"text": CELLAR[0], "entity": given}], FAST, gold_entities=True)
    assert record["entity"] == given
    assert record["relation"]["interface"] == [["the water level", "the float sensor"]]


def test_the_shipped_model_beats_gpt_4_on_the_fold_that_it_never_saw(shared):
    from reqloom.lab.problem import scoring

    gold = load_annotations(shared / "data/cpsbench/fold_0/test_data.json")
    found, joined = (annotate(gold, FAST, given).annotations for given in (False, True))
    assert scoring.score(gold, found, scoring.entities).f1 > 0.57
    assert scoring.score(gold, joined, scoring.interactions).f1 > 0.77


def test_a_vote_keeps_what_enough_voters_found():
    link = [(INTERFACE, "The pump", "the flow")]
    opinions = [
        annotation(CELLAR[0], {"The pump": DESIGN, "the flow": PHENOMENON}, link),
        annotation(CELLAR[0], {"pump": DEVICE, "flow": PHENOMENON}, [(INTERFACE, "flow", "pump")]),
        annotation(CELLAR[0], {"the pump": DEVICE, "a ghost": MACHINE}),
    ]
    (most,), (any_one,) = (vote([[one] for one in opinions], least) for least in (None, 0.3))
    assert {e.text: e.type for e in most.entities} == {"The pump": DEVICE, "the flow": PHENOMENON}
    assert [one.ends for one in most.interactions] == [{"The pump", "the flow"}]
    assert "a ghost" in {entity.text for entity in any_one.entities}


def test_examples_are_retrieved_by_meaning():
    text = "The elevator shall open its doors again when something blocks them."
    (examples,) = choose_examples([text], shipped_examples(), 2, Settings())
    assert "light curtain" in examples[0].text


def test_a_language_model_answers_from_the_users_examples_and_can_vote(tmp_path):
    example = annotation("The fan cools the rack.", {"The fan": DEVICE})
    save_annotations(tmp_path / "mine.json", [example])
    own = {"model": "tiny", "problem_examples": tmp_path / "mine.json", "text_cache": tmp_path}
    sentence = [Annotation("The fan cools the room.")]
    (drafted,) = annotate(sentence, Settings(engine="draft", **own)).annotations
    assert (DEVICE, "The fan") in {(entity.type, entity.text) for entity in drafted.entities}
    (voted,) = annotate(sentence, Settings(problem_voters="draft, draft:tiny", **own)).annotations
    assert voted.entities == drafted.entities


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ({"problem_voters": "fast oracle"}, "unknown voter, oracle"),
        ({"problem_model": "absent"}, "cannot read"),
        ({"engine": "draft", "problem_retriever": "absent"}, "cannot find the retriever"),
    ],
)
def test_a_wrong_setting_is_named(flags, cause):
    with pytest.raises(InputError, match=cause):
        annotate(SENTENCES, Settings(**flags))


def test_the_chances_of_a_sentence_do_not_depend_on_its_neighbours():
    parses, classifier = parse_all(CELLAR, FAST), Classifier()
    alone, among = classifier.candidates(parses[:1])[0], classifier.candidates(parses)[0]
    assert alone
    assert [c.chances.max() for c in alone] == pytest.approx(
        [c.chances.max() for c in among], abs=1e-5
    )
