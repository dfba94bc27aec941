"""Corrections made to one model, met again by another."""

import pytest

from reqloom import findings
from reqloom.corrections import Corrections, Replay
from reqloom.corrections.requests import correction_from
from reqloom.model import Status
from tests.corrections.winch import TEXTS, one, winch

REORDERED = dict(reversed(TEXTS.items()))
REWORDED = TEXTS | {
    "W-1": "As delivered, the winch consists of a brake, a drum and a motor.",
    "W-8": "Every second, the winch tells the motor its speed and the limit switch its place.",
    "W-10": "The outer paint shall be adequate.",
}


def reviewed(model, *requests):
    """The corrections that the review application would save."""
    replay = Replay(model)
    for request in requests:
        assert not replay.make(correction_from(request, replay.bench))
    return Corrections(tuple(replay.entries))


def at(model, name, owner=None):
    return {"id": one(model, name, owner).id}


def words(model, quoted):
    passage = next(p for p in model.specification.passages if quoted in p.text)
    start = passage.text.index(quoted)
    return {"key": passage.key, "text": passage.text, "start": start, "end": start + len(quoted)}


@pytest.mark.parametrize("ids", [True, False])
@pytest.mark.parametrize(
    "later", [{"texts": REORDERED}, {"texts": REWORDED}, {"motor": "Winch Motor"}]
)
def test_corrections_survive_reordering_rewording_and_another_engines_names(ids, later):
    first = winch(ids=ids)
    paint = words(first, "paint")
    (gap,) = (
        f
        for f in findings.find(first)
        if f.kind.startswith("unm") and paint["key"] in f.requirements
    )
    corrections = reviewed(
        first,
        {"rename": at(first, "Motor"), "to": "Engine"},
        {"merge": at(first, "Drive Unit"), "into": at(first, "Motor")},
        {"rename": at(first, "Idle", "Brake"), "to": "Released"},
        {"delete": at(first, "Drum")},
        {"add": "block", "name": "Switch", "evidence": words(first, "limit switch")},
        {"dismiss": gap.kind, "at": paint, "message": gap.message, "reason": "Cosmetic"},
    )

    outcome = corrections.review(winch(ids=ids, **later), findings.find)

    model = outcome.model
    assert outcome.stale == ()
    assert one(model, "power").owner == one(model, "Engine").id
    assert one(model, "Released", owner="Brake") and one(model, "Idle", owner="Winch")
    assert "Drum" not in [element.name for element in model.elements]
    (cited,) = one(model, "Switch").evidence
    text = model.specification.by_key[cited.requirement].text
    assert text[cited.start : cited.end] == "limit switch"
    (dismissed,) = (finding for finding in outcome.findings if finding.dismissed)
    assert "paint" in model.specification.by_key[dismissed.requirements[0]].text


def test_an_acceptance_lapses_when_the_quantity_changes_and_the_rest_stands():
    corrections = reviewed(winch(), {"accept": [at(winch(), "power"), at(winch(), "Drum")]})
    stronger = winch(TEXTS | {"W-2": TEXTS["W-2"].replace("4", "9")}, power="9 kW")
    outcome = corrections.review(stronger, findings.find)
    assert one(outcome.model, "power").status is Status.PROPOSED
    assert one(outcome.model, "Drum").status is Status.ACCEPTED
    assert "has changed" in outcome.stale[0].reason


def test_a_deletion_does_not_spread_to_a_well_attested_element_of_another_name():
    corrections = reviewed(winch(), {"delete": at(winch(), "Motor")})
    outcome = corrections.review(winch(motor="Winch Motor"), findings.find)
    assert one(outcome.model, "Winch Motor") and outcome.stale


def test_an_element_added_from_a_removed_requirement_does_not_move_to_a_look_alike():
    request = {"add": "block", "name": "Paint", "evidence": words(winch(), "paint")}
    texts = {key: text for key, text in TEXTS.items() if key != "W-10"}
    later = winch(texts | {"W-11": "The paint shall be inadequate."})
    (stale,) = reviewed(winch(), request).review(later, findings.find).stale
    assert "no requirement W-10" in stale.reason


def test_words_keep_their_occurrence():
    text = TEXTS["W-6"]
    last = {"key": "W-6", "text": text, "start": text.rindex("then"), "end": text.rindex(" turn")}
    model = reviewed(winch(), {"add": "block", "name": "T", "evidence": last}).apply(winch())
    assert one(model, "T").evidence[0].start == last["start"]
