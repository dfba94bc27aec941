"""released/model.json is what version 0.1.0 wrote for infusion_pump.md and its corrections."""

import json
from pathlib import Path

import pytest

import reqloom
from reqloom.model import Comparison, Junction
from reqloom.model.metamodel import faults
from reqloom.store.model_file import dump_model

RELEASED = Path(__file__).parent / "released"
STORED = json.loads((RELEASED / "model.json").read_text("utf-8"))
WORDED = ("name", "owner", "source", "target", "value", "guard", "limit", "multiplicity")
WORDED += ("performer", "domain", "region", "stereotype", "status")


@pytest.fixture(scope="module")
def model():
    return reqloom.load_model(RELEASED)


def between(model, source, target):
    names = {element.id: element.name for element in model.elements}
    return [r for r in model.relations if (names[r.source], names[r.target]) == (source, target)]


@pytest.mark.filterwarnings("error")
def test_it_opens_without_a_warning():
    assert reqloom.load_model(RELEASED).elements


def test_every_record_keeps_its_id_its_evidence_and_its_words(model):
    records = (*model.elements, *model.relations)
    for stored, record in zip(STORED["elements"] + STORED["relations"], records, strict=True):
        assert record.id == stored["id"]
        assert len(record.evidence) == len(stored.get("evidence", ()))
        assert record.words("label").startswith(stored.get("label", ""))
        assert all(record.words(name) == stored[name] for name in WORDED if name in stored)
        assert all(record.words(name) for name in stored.keys() - {"effect"})
    assert len(model.specification.passages) == len(STORED["specification"]["passages"])


def test_amounts_and_guards_become_typed(model):
    (mass,) = next(e for e in model.elements if e.name == "mass").value
    assert (mass.low, mass.high, mass.unit) == (2.09, 2.31, "kg")
    (start,) = between(model, "Standby", "Infusing")
    assert isinstance(start.guard, Junction) and isinstance(start.guard.operands[0], Comparison)
    assert start.effect == "start the motor"


def test_what_a_kind_can_no_longer_hold_stays_in_its_label(model):
    link = next(r for r in between(model, "Battery", "Pump Controller") if r.kind == "association")
    assert link.label == "feeds / wake up"


def test_a_part_that_contained_its_own_whole_becomes_an_association(model):
    (loop,) = between(model, "Stepper Motor", "Peristaltic Drive")
    assert (loop.kind, loop.label) == ("association", "has")
    assert not faults(model.by_id, model.relations)


def test_it_can_be_stored_again_in_the_present_format(model, tmp_path):
    (tmp_path / "model.json").write_text(dump_model(model), "utf-8")
    assert reqloom.load_model(tmp_path) == model
