"""The engineer decides once, and nothing that was rejected survives in another view."""

import pytest

from reqloom.model import Connector, Constraint, Part, Port
from tests.corrections.winch import corrected, one
from tests.corrections.wired import connectors, flows, labels, names, ports, wired

TO_DISPLAY = "{kind: item_flow, source: Winch, target: Display}"
SPEED = "{kind: message, name: rope speed, source: Winch, target: Display}"
REPORT = "{source: Winch, target: Operator}"


def after(*entries):
    result = corrected("".join(f"- {{{entry}}}\n" for entry in entries), wired())
    assert result.stale == ()
    return result.model


def block(model, name):
    return next(e for e in model.of_kind("block") if e.name == name)


def test_a_bare_name_finds_the_block_and_not_the_ports_named_after_it():
    model = after("rename: Display, to: Screen")
    assert block(model, "Screen") and "Screen" in ports(model, "Winch")
    assert "Display" not in names(model, "port")


def test_an_item_loses_a_tie_even_if_its_spelling_is_closer():
    model = after("add: item, name: drum", "delete: drum")
    assert "drum" in names(model, "item") and "Drum" not in names(model, "block")


def test_a_port_that_the_engineer_has_decided_keeps_its_name():
    model = after("accept: {name: Display, owner: Winch}", "rename: Display, to: Screen")
    assert "Display" in ports(model, "Winch") and "Screen" in ports(model, "Drive Unit")


def test_a_new_flow_gets_a_connector_and_ports_and_takes_them_away_again():
    add = "relate: item_flow, source: Motor, target: Drum, having: {items: Temperature}"
    model = after(add)
    assert ("Drum", "Motor") in connectors(model)
    assert (ports(model, "Motor"), ports(model, "Drum")) == ({"Drum": "out"}, {"Motor": "in"})
    model = after(add, "delete: {source: Motor, target: Drum, kind: item flow}")
    assert connectors(model) == connectors(wired()) and not ports(model, "Motor")


def test_a_flow_back_shares_the_connector_and_turns_its_ports():
    model = after("relate: item_flow, source: Display, target: Winch")
    assert connectors(model) == connectors(wired())
    assert ports(model, "Winch")["Display"] == "inout"


def test_a_second_flow_between_the_same_ends_joins_the_first():
    model = after("relate: item_flow, source: Winch, target: Display, having: {items: [Log]}")
    assert flows(model)["Winch", "Display"] == ["Rope speed", "The load", "Log"]


def test_a_redirected_flow_takes_its_wiring_and_its_messages():
    model = after(f"change: {TO_DISPLAY}, to: {{target: Drum}}")
    assert ports(model, "Winch") == {"Operator": "inout", "Drum": "out"}
    assert "Winch" not in ports(model, "Display")
    speed = next(r for r in model.relations if r.label == "rope speed")
    assert speed.target == block(model, "Drum").id


@pytest.mark.parametrize(
    "entry",
    [
        f"delete: {TO_DISPLAY}",
        "delete: {kind: connector, source: Display, target: Winch}",
        "delete: [Rope speed, The load]",
        f"delete: [{SPEED}, {{name: the load, source: Winch, target: Display}}]",
    ],
)
def test_whichever_view_it_is_rejected_in_it_goes_from_all(entry):
    model = after(entry)
    assert ("Winch", "Display") not in flows(model)
    assert ("Display", "Winch") not in connectors(model)
    assert "Display" not in ports(model, "Winch")
    assert "Rope speed" not in names(model, "item") and "rope speed" not in labels(model)


def test_a_connector_that_the_engineer_accepted_outlasts_its_flows():
    model = after(
        "accept: {kind: connector, source: Winch, target: Display}", f"delete: {TO_DISPLAY}"
    )
    assert ("Display", "Winch") in connectors(model)


def test_a_redirected_connector_takes_its_flows():
    model = after("change: {kind: connector, source: Winch, target: Display}, to: {target: Drum}")
    assert flows(model)["Winch", "Drum"] == ["Rope speed", "The load"]
    assert "Winch" not in ports(model, "Display")


@pytest.mark.parametrize(
    "entry", ["delete: {name: Display, owner: Winch}", "retype: Winch, to: actor"]
)
def test_what_flows_outlasts_a_port(entry):
    model = after(entry)
    assert (flows(model), connectors(model)) == (flows(wired()), connectors(wired()))
    assert "Display" not in ports(model, "Winch")


def test_an_actor_that_becomes_a_block_is_given_ports():
    assert ports(after("retype: Operator, to: block"), "Operator") == {"Winch": "inout"}


def test_merging_leaves_one_flow_and_one_connector_for_each_pair():
    model = after("merge: Drive Unit, into: Winch")
    assert flows(model)["Winch", "Display"] == ["Rope speed", "The load", "Temperature"]
    assert connectors(model).count(("Display", "Winch")) == 1
    assert ports(model, "Display") == {"Winch": "in", "Crane": "out"}


def test_merging_the_two_ends_leaves_nothing_between_them():
    model = after("merge: Display, into: Winch")
    assert ("Winch", "Winch") not in connectors(model)
    assert set(ports(model, "Winch")) == {"Operator", "Drive Unit", "Crane"}


def test_accepting_a_flow_accepts_its_wiring():
    model = after(f"accept: {TO_DISPLAY}")
    wires = [*model.every(Connector), *model.every(Port)]
    assert sorted(w.kind for w in wires if w.status.reviewed) == ["connector", "port", "port"]


@pytest.mark.parametrize("entry", [f"delete: {REPORT}", f"change: {REPORT}, to: {{negated: yes}}"])
def test_a_rejected_message_takes_its_flow_and_its_item(entry):
    model = after(entry)
    assert ("Winch", "Operator") not in flows(model)
    assert "Status report" not in names(model, "item")
    assert ports(model, "Winch")["Operator"] == "in"


def test_a_rejected_message_leaves_the_other_items_of_its_flow():
    assert flows(after(f"delete: {SPEED}"))["Winch", "Display"] == ["The load"]


def test_a_reviewed_flow_does_not_follow_its_message():
    assert flows(after(f"accept: {TO_DISPLAY}", f"delete: {SPEED}")) == flows(wired())


def test_a_renamed_message_renames_its_item_and_the_reverse():
    model = after(f"rename: {SPEED}, to: line speed", "rename: Status report, to: Health")
    assert one(model, "Line speed").id == one(wired(), "Rope speed").id
    assert set(flows(model)["Winch", "Display"]) == {"Line speed", "The load"}
    assert "Health" in labels(model)


def test_a_redirected_message_takes_its_item_to_another_flow():
    model = after(f"change: {SPEED}, to: {{target: Operator}}")
    assert flows(model)["Winch", "Operator"] == ["Status report", "Rope speed"]
    assert flows(model)["Winch", "Display"] == ["The load"]


def test_a_block_put_under_the_system_becomes_a_part_with_its_own_parts():
    model = after(
        "relate: composition, source: Display, target: Drive Unit",
        "relate: composition, source: Motor, target: Display",
    )
    assert {block(model, name).scope for name in ("Display", "Drive Unit")} == {"part"}


def test_a_block_whose_place_is_rejected_is_no_longer_a_part():
    model = after("delete: {kind: composition, source: Winch, target: Motor}")
    assert block(model, "Motor").scope is None


def test_there_is_one_system():
    assert after("change: Drive Unit, to: {scope: System}").system.name == "Drive Unit"


def test_each_new_kind_and_property_can_be_typed():
    model = after(
        "add: package, name: Drive",
        "change: Motor, to: {package: Drive, scope: ''}",
        "add: port, name: Mains, having: {owner: Motor, direction: in}",
        "relate: connector, source: Mains, target: Drum",
        "add: value, name: unit, having: {owner: Rope speed}",
        "change: {source: Winch, target: Brake}, to: {role: spare}",
        "change: {source: Winch, target: Display}, to: {items: [Temperature]}",
        "add: constraint, name: at most 9 m/s, having: {owner: Winch}",
        "relate: binding, source: at most 9 m/s, target: unit",
    )
    motor = block(model, "Motor")
    assert (model.by_id[motor.package].name, motor.scope) == ("Drive", None)
    assert ports(model, "Motor") == {"Mains": "in"} and ("Drum", "Motor") in connectors(model)
    assert model.by_id[one(model, "unit").owner].kind == "item"
    assert "spare" in {part.role for part in model.every(Part)}
    assert flows(model)["Winch", "Display"] == ["Temperature"]
    assert [r.kind for r in model.relations].count("binding") == 2


def test_renaming_a_constraint_reads_its_meaning_again():
    model = after("rename: at most 4 kW, to: at most 3 kW while lifting")
    (constraint,) = model.every(Constraint)
    assert constraint.limit[0].high == 3 and "lifting" in str(constraint.guard)
