"""A correction never hides what the document comes to say, and is never lost to it."""

import shutil

import pytest

GUARD = "load < 2 t"
TYPED = f"- change: {{source: Idle, target: Lifting}}\n  to: {{guard: {GUARD}}}"
AS_RELEASED = f"""\
- change: {{kind: transition, name: lever pulled, source: Idle, target: Lifting, owner: Winch,
    detail: '[load is below 3 t]', requirement: W-4, words: go from Idle to Lifting}}
  to: {{guard: {GUARD}}}"""
SAFER = ("below 3 t", "below 3 t and the gate is closed")


def correct_the_guard(engineer, entry=None):
    if entry:
        return engineer.type(entry)
    with engineer.review() as review:
        review.correct(change={"id": review.transition("Idle")["id"]}, to={"guard": GUARD})
    return None


def accept_everything(review):
    content = review.content()
    review.correct(accept=[{"id": i["id"]} for i in content["elements"] + content["relations"]])


def returned(review):
    return {entry["requirement"]: entry["doubts"] for entry in review.content()["returned"]}


@pytest.mark.parametrize("entry", [None, TYPED, AS_RELEASED], ids=["review", "typed", "released"])
def test_a_corrected_guard_gives_way_to_a_new_condition_until_corrected_again(engineer, entry):
    correct_the_guard(engineer, entry)
    assert GUARD in engineer.exported()
    engineer.edit(*SAFER)
    written = engineer.file.read_bytes()
    engineer.model()
    engineer.model()
    assert "gate" in engineer.exported() and engineer.file.read_bytes() == written
    with engineer.review() as review:
        transition = review.transition("Idle")
        assert "status" not in transition
        assert [d["sides"] for d in returned(review)["W-4"]] == [
            [["guard", GUARD, transition["guard"]]]
        ]
        review.correct(change={"id": transition["id"]}, to={"guard": f"{GUARD} and gate shut"})
        assert returned(review) == {} and review.transition("Idle")["status"] == "accepted"


@pytest.mark.parametrize("entry", [None, AS_RELEASED], ids=["review", "released"])
def test_the_file_alone_is_enough_to_notice_the_change(engineer, entry):
    correct_the_guard(engineer, entry)
    engineer.edit(*SAFER)
    shutil.rmtree(engineer.out)
    engineer.model()
    assert "gate" in engineer.exported()


@pytest.mark.parametrize("entry", [None, AS_RELEASED], ids=["review", "released"])
def test_a_corrected_guard_outlasts_a_new_trigger_and_is_queued(engineer, entry):
    correct_the_guard(engineer, entry)
    engineer.edit("the lever is pulled", "the operator presses the button")
    engineer.model()
    with engineer.review() as review:
        transition = review.transition("Idle")
        assert (transition["guard"], "status" in transition) == (GUARD, False)
        assert "button" in transition["label"]
        assert [doubt["applies"] for doubt in returned(review)["W-4"]] == [True]


def test_a_released_correction_applies_to_another_reading_of_the_same_words(engineer):
    entry = AS_RELEASED.replace("[load is below 3 t]", "[below 3 t]")
    engineer.type(entry.replace("to Lifting}", "to Lifting if the load is below 3 t}"))
    assert GUARD in engineer.exported()


def test_a_typed_correction_is_made_anew_by_editing_it(engineer):
    engineer.type(TYPED)
    engineer.edit(*SAFER)
    engineer.model()
    assert GUARD not in engineer.exported()
    engineer.type(f"{TYPED}\n  note: The gate is interlocked elsewhere.")
    assert GUARD in engineer.exported()


def test_a_correction_whose_target_is_gone_is_offered_at_its_requirement(engineer):
    correct_the_guard(engineer)
    engineer.edit("from Idle to Lifting", "from Idle to Hoisting")
    engineer.model()
    with engineer.review() as review:
        (doubt,) = returned(review)["W-4"]
        assert (doubt["applies"], doubt["sides"][0][1]) == (False, GUARD)


def test_only_what_is_new_or_changed_returns_and_it_stays_until_it_is_read(engineer):
    with engineer.review() as review:
        accept_everything(review)
    engineer.edit("W-2 The motor shall have a power of 4 kW.", "")
    engineer.edit("W-1 ", "W-2 The motor shall have a power of 4 kW.\n\nW-1 ")
    engineer.edit("shall start in", "shall always start in")
    engineer.edit("W-5 ", "W-8 The winch shall have a brake.\n\nW-5 ")
    engineer.model()
    with engineer.review() as review:
        assert list(returned(review)) == ["W-3", "W-8"]
        assert review.element("Winch")["status"] == "accepted"
        review.correct(rename=review.at("Winch"), to="Hoist")
        review.correct(accept={"requirement": "W-3"})
        assert list(returned(review)) == ["W-8"]


def test_a_rejection_does_not_take_a_new_condition_with_it(engineer):
    with engineer.review() as review:
        review.correct(delete={"id": review.transition("Idle")["id"]})
    engineer.edit(*SAFER)
    engineer.model()
    assert "gate" in engineer.exported()


def test_the_run_names_the_requirements_to_review_again(engineer, reqloom):
    engineer.type("- accept: {source: Idle, target: Lifting}")
    engineer.edit(*SAFER)
    run = reqloom("model", engineer.document, "-o", engineer.out, "--engine", "fast")
    assert run.returncode == 0 and "review again: W-4\n" in run.stderr
