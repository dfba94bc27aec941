import pytest

from reqloom.model import ElementKind, Status
from tests.corrections.winch import corrected, links, one, winch


def applied(entries):
    outcome = corrected(entries)
    assert not outcome.stale
    return outcome.model


def test_a_rename_keeps_the_id_and_remembers_the_old_name():
    hoist = one(applied("- {rename: Winch, to: Hoist}"), "Hoist")
    assert hoist.id == one(winch(), "Winch").id
    assert (hoist.aliases, hoist.status) == (("Winch",), Status.ACCEPTED)


def test_later_corrections_may_use_the_name_from_before_a_rename():
    model = applied("- {rename: Drum, to: Spool}\n- {retype: Drum, to: Actor}")
    assert one(model, "Spool").kind is ElementKind.ACTOR


@pytest.mark.parametrize(
    "entry", ["{merge: Drive Unit, into: Motor}", "{rename: Drive Unit, to: motor}"]
)
def test_two_things_made_one_share_their_evidence_and_values(entry):
    model = applied(f"- {entry}")
    motor = one(model, "Motor")
    assert set(motor.requirements) == {"W-1", "W-2", "W-6", "W-8"}
    assert one(model, "power").owner == motor.id
    assert "Drive Unit" in motor.aliases
    assert len(model.elements) == len(winch().elements) - 1


def test_merging_owners_merges_their_namesakes_and_drops_the_link_between_them():
    model = applied("- {merge: Brake, into: Winch}")
    assert one(model, "Idle").requirements == ("W-4", "W-5")
    assert links(model, "transition") == [("Idle", "Lifting"), ("Idle", "Holding")]
    assert links(model, "composition") == [("Winch", "Motor"), ("Winch", "Drum")]


def test_deleting_a_block_takes_its_states_but_frees_its_use_cases_and_actions():
    model = applied("- delete: Winch")
    assert [e.name for e in model.of_kind(ElementKind.STATE)] == ["Idle", "Holding"]
    assert one(model, "Lift a load").owner is None
    assert one(model, "Turn the drum").performer is None


def test_a_procedure_closes_over_deleted_actions():
    assert links(applied("- delete: Power the motor"), "flow") == [
        ("Release the brake", "Turn the drum")
    ]
    assert one(applied("- delete: [Release the brake, Power the motor]"), "Turn the drum").initial


def test_a_procedure_closes_over_an_action_that_moves_to_another():
    model = applied("- {add: activity, name: Stop}\n- {change: Power the motor, to: {owner: Stop}}")
    assert links(model, "flow") == [("Release the brake", "Turn the drum")]


def test_retyping_removes_only_what_the_new_kind_cannot_have():
    assert len(applied("- {retype: Brake, to: actor}").relations) == len(winch().relations)
    model = applied("- {retype: Drum, to: state, owner: Winch}")
    assert one(model, "Drum", owner="Winch").kind is ElementKind.STATE
    assert ("Winch", "Drum") not in links(model, "composition")


def test_a_relation_is_found_by_its_ends_and_changed():
    model = applied("- change: {source: Idle, target: Lifting}\n  to: {guard: load < 2 t}")
    assert "the lever is pulled [load < 2 t]" in [r.caption for r in model.relations]


def test_a_state_made_initial_is_the_only_one():
    model = applied("- {change: Lifting, to: {initial: yes}}")
    assert not one(model, "Idle", owner="Winch").initial
    assert one(model, "Idle", owner="Brake").initial


def test_an_added_element_points_at_its_words():
    model = applied(
        "- {add: block, name: Switch, evidence: {requirement: W-8, words: limit switch}}"
    )
    (evidence,) = one(model, "Switch").evidence
    text = model.specification.by_key["W-8"].text
    assert text[evidence.start : evidence.end] == "limit switch"
    assert one(model, "Switch").status is Status.AUTHORED


def test_an_added_message_takes_its_place_in_the_order_of_the_text():
    model = applied(
        "- {relate: message, source: Winch, target: Motor, evidence: W-8,"
        " having: {label: speed, owner: Starting}}"
    )
    labels = [r.label for r in model.relations if r.kind == "message"]
    assert labels == ["start command", "speed", "status report"]


def test_adding_what_the_engine_has_since_found_makes_no_double():
    model = applied(
        "- {add: block, name: Drum}\n- {relate: composition, source: Winch, target: Drum}"
    )
    assert (len(model.elements), len(model.relations)) == (
        len(winch().elements),
        len(winch().relations),
    )


@pytest.mark.parametrize(
    ("entry", "reason"),
    [
        ("{rename: Hook, to: Crook}", "no element “Hook”"),
        ("{delete: Idle}", "More than one"),
        ("{retype: Drum, to: state}", "Every state is owned"),
        ("{merge: Drum, into: Lifting}", "one kind"),
        ("{merge: Holding, into: Lifting}", "different"),
        ("{relate: transition, source: Lifting, target: Holding}", "one state machine"),
        ("{relate: include, source: Winch, target: Drum}", "from block to block"),
        ("{change: Lifting, to: {owner: Lifting}}", "inside itself"),
        ("{change: Drum, to: {guard: x}}", "`guard`"),
        (
            "{add: block, name: X, evidence: {requirement: W-1, words: hydraulics}}",
            "no longer says",
        ),
    ],
)
def test_a_correction_that_cannot_be_made_is_reported_and_changes_nothing(entry, reason):
    outcome = corrected(f"- {entry}")
    (stale,) = outcome.stale
    assert reason in stale.reason
    assert outcome.model == winch()


def test_the_example_in_the_manual_applies_in_full(request):
    manual = (request.config.rootpath / "docs" / "corrections.md").read_text(encoding="utf-8")
    model = applied(manual.partition("corrections:\n")[2].partition("```")[0])
    assert ("Hoist", "Limit Switch") in links(model, "composition")
