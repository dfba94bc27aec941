"""What depends on an element follows it, when it moves and when its correction is undone."""

import pytest


def build_on_a_rename(review):
    rename = review.correct(rename=review.at("Winch"), to="Hoist")
    review.correct(rename=review.at("Idle"), to="Parked")
    review.correct(add="value", name="mass", having={"owner": review.at("Hoist")})
    review.correct(relate="association", source=review.at("Hoist"), target=review.at("Paint"))
    review.correct(retype=review.at("Hoist"), to="actor")
    return rename


def assert_the_rest_applies(review):
    winch = review.element("Winch")
    assert review.content()["stale"] == []
    assert (winch["kind"], review.element("mass")["owner"]) == ("actor", winch["id"])
    assert "Parked" in review.names("state")


def test_later_corrections_follow_an_element_whose_rename_is_undone(engineer):
    with engineer.review() as review:
        review.undo(build_on_a_rename(review))
        assert_the_rest_applies(review)
    assert "Hoist" not in engineer.file.read_text(encoding="utf-8")


def test_they_follow_when_the_rename_is_deleted_in_an_editor(engineer):
    with engineer.review() as review:
        build_on_a_rename(review)
        head, _, *rest = engineer.file.read_text(encoding="utf-8").split("\n- ")
        engineer.file.write_text("\n- ".join((head, *rest)), encoding="utf-8")
        assert_the_rest_applies(review)


def test_typed_corrections_follow_too_and_keep_their_comments(engineer):
    engineer.type(
        "- {rename: Drum, to: Spool}\n- rename: Spool  # Zoë's word\n  to: Reel #2\n"
        "- {retype: Reel #2, to: actor}"
    )
    with engineer.review() as review:
        review.undo(review.content()["corrections"][0]["key"])
        assert review.names("actor") == {"Reel #2"}
    assert "# Zoë's word" in engineer.file.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "entries",
    [
        "- {change: Lifting, to: {owner: Motor}}",
        "- {retype: Lifting, to: state, owner: Motor}",
        "- {change: Lifting, to: {owner: Motor}}\n"
        "- {change: {name: Idle, owner: Winch}, to: {owner: Motor}}",
    ],
)
def test_a_state_takes_its_transitions_to_its_new_owner(engineer, entries):
    engineer.type(entries)
    with engineer.review() as review:
        assert review.content()["stale"] == []
        assert review.element("Idle")["owner"] == review.element("Motor")["id"]
        assert review.transition("Idle")["guard"] and review.transition("Lifting")["label"]


def test_states_that_move_in_join_their_namesakes_and_leave_one_initial_state(engineer):
    engineer.type(
        "- {add: state, name: Off, having: {owner: Motor, initial: yes}}\n"
        "- {add: state, name: Lifting, having: {owner: Motor}}\n"
        "- {change: Idle, to: {owner: Motor}}"
    )
    with engineer.review() as review:
        assert review.transition("Idle")["target"] == review.element("Lifting")["id"]
        assert [e["name"] for e in review.content()["elements"] if e.get("initial")] == ["Off"]
