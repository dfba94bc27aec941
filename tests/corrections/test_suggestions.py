"""A suggestion is in model.json and in the review, and nowhere else until it is accepted."""

import json

import pytest

import reqloom
from reqloom.commands.publish import publish
from reqloom.model import Status
from reqloom.model.metamodel import faults
from tests.corrections.winch import corrected, one
from tests.corrections.wired import connectors, flows, names, ports, wired

LOG = "{kind: item_flow, source: Display, target: Crane}"


def test_what_needs_a_suggestion_is_left_out_with_it():
    shown = wired().without_suggestions()
    assert not {"Crane", "Parked", "Log"} & {element.name for element in shown.elements}
    assert len(connectors(shown)) == len(connectors(wired())) - 1
    assert not faults(shown.by_id, shown.relations)


def test_its_confidence_is_the_belief_until_it_is_accepted():
    assert one(wired(), "Log").confidence == 0.2
    assert one(corrected("- accept: Log", wired()).model, "Log").confidence == 1


@pytest.mark.parametrize(
    "entry", [f"- accept: {LOG}", f"- {{change: {LOG}, to: {{label: daily}}}}"]
)
def test_accepting_or_editing_one_accepts_what_it_refers_to(entry):
    shown = corrected(entry, wired()).model.without_suggestions()
    assert flows(shown)["Display", "Crane"] == ["Log"]
    assert ports(shown, "Crane") == {"Display": "in"}
    assert one(shown, "Parked").status is Status.PROPOSED


def test_rejecting_one_does_not_count_as_reviewing_its_requirement():
    result = corrected(f"- delete: {LOG}", wired())
    assert "Log" not in names(result.model, "item") and not result.emptied


def test_no_output_but_the_model_file_holds_one(tmp_path, renderer):
    out, file = tmp_path / "out", tmp_path / "winch.corrections.yaml"
    publish(wired(), out, file, renderer)
    holding = {p.name for p in out.rglob("*.*") if p.is_file() and b"Crane" in p.read_bytes()}
    assert holding == {"model.json", "extracted.json"}
    assert one(reqloom.load_model(out), "Log").belief == 0.2
    for format in ("graph", "sysml2", "xmi", "reqif"):
        assert b"Crane" not in reqloom.export_model(out, format)

    publish(wired().without_suggestions(), tmp_path / "firm", file, renderer)
    assert reqloom.diff(out, tmp_path / "firm") == reqloom.diff(out, out)

    file.write_text("corrections:\n- accept: Crane\n", encoding="utf-8")
    assert "Crane" in json.dumps(json.loads(reqloom.export_model(out, "graph")))
