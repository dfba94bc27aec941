import json
import random
from pathlib import Path
from statistics import fmean

import pytest

from reqloom import toolbox
from reqloom.assemble import assemble
from reqloom.export.graph import graphs
from reqloom.extract import fast
from reqloom.extract.hybrid.examples import load_examples
from reqloom.extract.language.terms import defined_terms
from reqloom.lab.metrics.elements import element_f1
from reqloom.model import DiagramType, Place, Requirement, Specification
from reqloom.readers import read_specification
from reqloom.settings import Settings

SPECS = sorted((Path(__file__).parents[1] / "cases" / "specs").glob("*.md"))
VIEWS = ("bdd", "usecase", "activity", "sequence", "state")


def modelled(specification, wanted=None):
    terms = defined_terms(specification)
    _, extraction = fast.extract(specification, terms, toolbox.spacy_model(Settings()), wanted)
    return assemble(specification, extraction, "fast")


def of_texts(texts):
    return Specification(
        "Test", tuple(Requirement(f"R{n}", None, t, Place("f")) for n, t in enumerate(texts))
    )


@pytest.mark.parametrize("path", SPECS, ids=lambda path: path.stem)
def test_an_example_specification_is_modelled_faithfully(path):
    gold = json.loads(path.with_suffix(".gold.json").read_text("utf-8"))
    model = modelled(read_specification([path]))
    made = graphs(model)
    assert fmean(element_f1(gold[view], made[view]).detail for view in VIEWS) > 0.9
    shown = json.dumps(made, ensure_ascii=False).lower()
    assert [kept for kept in gold["must_keep"] if kept.lower() not in shown] == []


@pytest.mark.parametrize("wanted", [None, *map(DiagramType, VIEWS)])
def test_mangled_english_never_trips_a_rule_and_all_evidence_is_in_the_text(wanted):
    chance = random.Random(str(wanted))
    texts = []
    for example in chance.sample(load_examples(), 120):
        words = example.text.split()
        cut = chance.randrange(len(words))
        words[cut : cut + chance.randrange(3)] = chance.choice(
            [[], [","], [":"], ["->"], ["'s"], ["and"], ["if"]]
        )
        texts.append(" ".join(words[chance.choice([0, 0, cut]) :]) or "x")
    model = modelled(of_texts(texts), wanted)
    assert not model.failures
    for item in (*model.elements, *model.relations):
        assert item.evidence
        for span in item.evidence:
            assert (
                0
                <= span.start
                <= span.end
                <= len(model.specification.by_key[span.requirement].text)
            )


def test_a_requirement_that_trips_a_rule_is_named_and_the_rest_are_modelled(monkeypatch):
    real = fast.facts_of

    def tripping(discourse):
        if any("gremlin" in sentence.text for sentence in discourse.sentences):
            raise IndexError
        return real(discourse)

    monkeypatch.setattr(fast, "facts_of", tripping)
    model = modelled(of_texts(["The gremlin shall bite.", "The hoist comprises a drum."]))
    assert [failure.requirement for failure in model.failures] == ["R0"]
    assert [element.name for element in model.of_kind("block")] == ["Hoist", "Drum"]
