from dataclasses import replace

import pytest

from reqloom import findings
from reqloom.corrections import Replay
from reqloom.corrections.requests import decide
from reqloom.model import Fault, Finding, Place, Severity, Skipped, Status
from reqloom.questions import SHEET, Stage, Topic, queue
from tests.corrections.winch import Builder, links, one
from tests.corrections.wired import wired


def asked(model, topic, *more):
    return [q for s in queue(model, *more) if s.heading.topic is topic for q in s.questions]


def answered(model, answer):
    """The model after the answer, and what has been closed."""
    decide(answer.requests, replay := Replay(model))
    return replay.bench.model(), (), replay.snapshot().closed


def with_text(text, *blocks, items=()):
    model = wired()
    passage = replace(model.specification.passages[0], key="W-20", id="W-20", text=text)
    b = Builder({"W-20": text})
    for name in blocks:
        b.element("block", name, name.lower(), belief=0.8)
    for name in items:
        b.element("item", name, name.lower())
    specification = replace(model.specification, passages=(*model.specification.passages, passage))
    return replace(model, specification=specification, elements=(*model.elements, *b.elements))


def believing(model, **beliefs):
    elements = (replace(e, belief=beliefs.get(e.name, 0.99)) for e in model.elements)
    relations = (replace(r, belief=0.99) for r in model.relations)
    return replace(model, elements=tuple(elements), relations=tuple(relations))


def test_the_stages_come_from_the_top_down_in_sheets_that_can_be_taken_in():
    skipped = (Skipped(Place("w.md"), "It shall hum.", "it has no ID", suspect=True),)
    model = replace(wired(), specification=replace(wired().specification, skipped=skipped))
    sheets = queue(model, findings.find(model.without_suggestions()))
    stages = [sheet.heading.stage for sheet in sheets]
    assert stages == sorted(stages, key=list(Stage).index) and set(stages) == set(Stage)
    assert max(len(sheet.questions) for sheet in sheets) <= SHEET


def test_doubt_is_weighed_by_what_rests_on_it():
    def order(**beliefs):
        model = believing(wired().without_suggestions(), **beliefs)
        return [model.by_id[q.id].name for q in asked(model, Topic.THING)][:2]

    assert order(Winch=0.8, Drum=0.5) == ["Winch", "Drum"]
    assert order(Winch=0.98, Drum=0.5) == ["Drum", "Winch"]


def test_every_answer_can_be_made_and_settles_its_question():
    model = with_text("The rope drum and the spare drum hold a hook.", "Rope Drum")
    for sheet in queue(model, findings.find(model.without_suggestions())):
        for question in sheet.questions:
            for answer in filter(None, (question.answer(True), question.answer(False))):
                after, _, closed = answered(model, answer)
                assert question.id not in {
                    q.id for s in queue(after, (), closed) for q in s.questions
                }
            for answer in question.others:
                assert answered(model, answer)[0] != model


def test_accepting_a_part_that_only_its_scope_places_links_it_to_the_system():
    model, drum = wired(), one(wired(), "Drum").id
    model = replace(model, relations=tuple(r for r in model.relations if r.target != drum))
    (question,) = (q for q in asked(model, Topic.THING) if q.id == drum)
    assert question.detail == "Part of Winch"
    assert ("Winch", "Drum") in links(answered(model, question.yes)[0], "composition")


def test_what_rests_on_a_suggestion_is_asked_once_that_is_accepted():
    model = wired()
    parked, crane = one(model, "Parked").id, one(model, "Parked").owner
    assert parked not in {q.id for q in asked(model, Topic.RECORD)}
    (question,) = (q for q in asked(model, Topic.THING) if q.id == crane)
    assert question.heading.presumed is False
    assert parked in {q.id for q in asked(answered(model, question.yes)[0], Topic.RECORD)}


@pytest.mark.parametrize(
    ("names", "alike"),
    [
        (("Input Valve", "In Valve"), True),
        (("Oxygen Probe", "O2 Probe"), True),
        (("Rope Guide Unit", "RGU"), True),
        (("Humidistat", "Humdistat"), True),
        (("Oil Reservoir", "Reservoir"), True),
        (("Input Valve", "Output Valve"), False),
        (("Oil Tank 1", "Oil Tank 2"), False),
        (("Volatile Store", "Non-volatile Store"), False),
    ],
)
def test_likely_synonyms_are_offered_as_a_group(names, alike):
    model = with_text(f"A {' and a '.join(names).lower()}.", *names)
    groups = [set(q.text.split(" = ")) for q in asked(model, Topic.SYNONYMS)]
    assert (set(names) in groups) == alike


def test_names_that_were_kept_apart_stay_so_after_a_rename():
    model = with_text("An oil reservoir and a reservoir.", "Oil Reservoir", "Reservoir")
    (question,) = asked(model, Topic.SYNONYMS)
    renaming = {"rename": {"id": one(model, "Oil Reservoir").id}, "to": "Main Reservoir"}
    both = replace(question.no, requests=(*question.no.requests, renaming))
    after, *more = answered(model, both)
    assert asked(after, Topic.SYNONYMS) and not asked(after, Topic.SYNONYMS, *more)


def test_a_missed_thing_is_offered_and_then_asked_for_its_place():
    text = (
        "A load sensor, a rope sensor and a tilt sensor. Check load sensor. It holds wind sensors."
    )
    model = with_text(text, "Load Sensor", items=["Rope Sensor"])
    offers = {q.text: q for q in asked(model, Topic.MISSED)}
    assert set(offers) == {"Rope Sensor", "Tilt Sensor", "Wind Sensor"}
    for name in ("Rope Sensor", "Tilt Sensor"):
        after = answered(model, offers[name].yes)[0]
        (place,) = asked(after, Topic.PLACE)
        assert one(answered(after, place.others[0])[0], name).scope == "part"


def test_only_a_finding_that_doubts_the_reading_is_a_question():
    model = wired()
    idle = one(model, "Idle", "Winch").id
    doubt = Finding(
        "dead_end", ("W-4",), "?", (idle,), fault=Fault.READING, severity=Severity.MAJOR
    )
    found = [doubt, replace(doubt, fault=Fault.DOCUMENT), replace(doubt, dismissed="No.")]
    (question,) = asked(model, Topic.FINDING, found)
    assert question.heading.stage is Stage.BEHAVIOUR
    assert answered(model, question.yes)[0].by_id[idle].status is Status.ACCEPTED
