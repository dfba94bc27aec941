from dataclasses import replace

import pytest

from reqloom.assemble import assemble
from reqloom.model import Action, Activity, Constraint, Extraction, Flow
from tests.assemble.labelled import modelled, read

WEIGH = "First the [T1 robot] [do2 weighs :: by1 obj3] the [I3 crate].\n"
SHIP = "Finally, the [T1 robot] [do2 ships :: by1 obj3] the [I3 crate].\n"
IF_HEAVY = "[C1 If the crate is heavy], it [do2 straps :: obj3 if1] the [I3 lid]"


def do(verb, thing):
    return f"The [T1 robot] [do2 {verb} :: by1 obj3] the [I3 {thing}].\n"


def flows(model):
    return sorted(
        f"{model.by_id[f.source].name} > {model.by_id[f.target].name} {f.caption}".strip()
        for f in model.every(Flow)
    )


def numbered(steps):
    specification, readings = read("# Main flow\n" + "\n".join(steps.values()))
    passages = (replace(p, step=n) for p, n in zip(specification.passages, steps, strict=True))
    return assemble(
        replace(specification, passages=tuple(passages)), Extraction(readings=readings), "fast"
    )


def test_ordered_sentences_are_one_activity_named_by_its_heading():
    model = modelled("# Packing\n" + WEIGH + do("seals", "lid") + SHIP)
    assert [activity.name for activity in model.every(Activity)] == ["Packing"]
    assert flows(model) == ["Seal lid > Ship crate", "Weigh crate > Seal lid"]
    assert [action.name for action in model.every(Action) if action.initial] == ["Weigh crate"]


def test_independent_requirements_are_no_procedure():
    duty = "The [T1 robot] shall [do2 {} :: by1 obj3] the [I3 crate].\n"
    assert not modelled("".join(map(duty.format, ("weigh", "seal", "ship")))).every(Activity)


def test_no_activity_has_one_action():
    assert not numbered({"1": do("seals", "lid"), "2": "The process [do1 ends :: final]."}).every(
        Activity
    )


def test_a_short_description_is_one_activity_without_any_connective():
    model = modelled(do("weighs", "crate") + do("ships", "crate"), described=True)
    assert flows(model) == ["Weigh crate > Ship crate"]


def test_each_action_is_allocated_to_its_performer():
    text = WEIGH + "Then the [A1 packer] [do2 seals :: by1 obj3] the [I3 lid].\n" + SHIP
    model = modelled(text)
    lanes = [model.by_id[action.performer].name for action in model.every(Action)]
    assert lanes == ["Robot", "Packer", "Robot"]


def test_a_lone_condition_can_be_passed_by():
    assert flows(modelled(WEIGH + IF_HEAVY + ".\n" + SHIP)) == [
        "Crate is heavy? > Ship crate [no]",
        "Crate is heavy? > Strap lid [yes]",
        "Strap lid > Ship crate",
        "Weigh crate > Crate is heavy?",
    ]


@pytest.mark.parametrize(
    "other",
    [
        ".\n[C1 Otherwise], it [do2 tapes :: obj3 if1] the [I3 lid].\n",
        ".\nOtherwise, it [do2 tapes :: obj3] the [I3 lid].\n",
        "; if not, it [do4 tapes :: obj5 if1] the [I5 lid].\n",
    ],
    ids=["read whole", "otherwise unread", "guard given to both"],
)
def test_otherwise_is_the_other_branch_and_both_meet_again(other):
    assert flows(modelled(WEIGH + IF_HEAVY + other + SHIP)) == [
        "Crate is heavy? > Strap lid [yes]",
        "Crate is heavy? > Tape lid [no]",
        "Strap lid > Ship crate",
        "Tape lid > Ship crate",
        "Weigh crate > Crate is heavy?",
    ]


def test_a_condition_that_the_reader_missed_is_not_dropped():
    text = WEIGH + "If the crate is heavy, it [do2 straps :: obj3] the [I3 lid].\n" + SHIP
    assert "Crate is heavy? > Strap lid [yes]" in flows(modelled(text, described=True))


def test_a_branch_that_ends_does_not_go_on():
    text = WEIGH + IF_HEAVY + " and the process [do4 ends :: final if1].\n" + SHIP
    assert [f for f in flows(modelled(text)) if f.startswith("Strap")] == ["Strap lid > End"]


def test_a_step_done_again_is_a_loop():
    again = " and [do4 weighs :: obj5 if1 again] the [I5 crate] again.\n"
    found = flows(modelled(WEIGH + IF_HEAVY + again + SHIP))
    assert [f for f in found if f.startswith("Strap")] == ["Strap lid > Weigh crate"]


def test_parallel_steps_fork_and_join():
    both = "Next it [do1 seals :: obj2] the [I2 lid] as it [do3 prints :: obj4 with1] a [I4 tag].\n"
    assert flows(modelled(WEIGH + both + SHIP)) == [
        "Print tag > Ship crate",
        "Seal lid > Ship crate",
        "Weigh crate > Print tag",
        "Weigh crate > Seal lid",
    ]


def test_alternatives_are_not_both_done():
    either = "Then it [do1 tapes :: obj3] or [do2 straps :: obj3 or1] the [I3 lid].\n"
    found = flows(modelled(WEIGH + either + SHIP))
    assert {"Which? > Strap lid", "Which? > Tape lid", "Tape lid > Ship crate"} <= set(found)


def test_after_and_before_order_the_deeds_in_them_and_repeat_none():
    text = (
        "[C1 Before [do2 sealing :: obj3] the [I3 lid]], it [do4 weighs :: obj5 if1]"
        " the [I5 crate].\n"
        "[C1 Once the [I2 lid] is [do3 sealed :: obj2]], it [do4 ships :: obj5 if1]"
        " the [I5 crate].\n"
    )
    assert flows(modelled(text, described=True)) == [
        "Seal lid > Ship crate",
        "Weigh crate > Seal lid",
    ]


def test_what_is_forbidden_is_no_step():
    ban = "The [T1 robot] does not [do2 open :: by1 obj3 not] the [I3 lid].\n"
    assert flows(modelled(WEIGH + ban + SHIP, described=True)) == ["Weigh crate > Ship crate"]


def test_a_circumstance_that_opens_no_branch_stays_with_its_action():
    during = "Then it [do1 seals :: obj2 if3] the [I2 lid] [C3 while the belt stands].\n"
    model = modelled(WEIGH + during + SHIP)
    notes = [(model.by_id[c.owner].name, c.name) for c in model.every(Constraint)]
    assert notes == [("Seal lid", "while the belt stands")]


def test_go_to_step_is_a_flow_to_that_step():
    steps = {
        "1": do("weighs", "crate"),
        "2": "[C1 If the scale drifts], [do2 go :: if1] to step 1.",
        "3": "Ship the crate.",
    }
    assert flows(numbered(steps)) == [
        "Scale drifts? > Ship the crate [no]",
        "Scale drifts? > Weigh crate [yes]",
        "Weigh crate > Scale drifts?",
    ]


def test_an_extension_leaves_after_its_step_and_resumes_where_it_says():
    steps = {
        "1": do("weighs", "crate"),
        "2": do("ships", "crate"),
        "1a": "The lid is loose.",
        "1a1": do("straps", "lid"),
        "1a2": "Resume at step 2.",
    }
    assert flows(numbered(steps)) == [
        "Strap lid > Ship crate",
        "The lid is loose? > Ship crate [no]",
        "The lid is loose? > Strap lid [yes]",
        "Weigh crate > The lid is loose?",
    ]


@pytest.mark.parametrize(("words", "count"), [("in this order", 1), ("daily", 0)])
def test_a_list_is_a_procedure_only_if_its_lead_in_orders_it(words, count):
    lead = f"The robot shall do the following {words}: >> "
    items = [f"{lead}[do1 {verb} :: obj2] the [I2 crate];\n" for verb in ("weigh", "ship")]
    assert len(modelled("".join(items)).every(Activity)) == count


def test_a_jump_out_of_the_procedure_keeps_its_condition():
    steps = {"1": do("weighs", "crate"), "2": "If it tips, go to step 40.", "3": SHIP}
    assert "It tips? > Go to step 40 [yes]" in flows(numbered(steps))


def test_turning_off_does_not_restate_turning_on():
    text = (
        "First it [do1 turns on :: obj2] the [T2 fan].\n"
        "[C1 After [do2 turning off :: obj3] the [T3 fan]], it [do4 opens :: obj5 if1] a [T5 lid]."
    )
    assert flows(modelled(text, described=True)) == [
        "Turn off fan > Open lid",
        "Turn on fan > Turn off fan",
    ]


def test_a_step_that_is_repeated_under_its_noun_is_a_loop():
    text = WEIGH + "If the scale drifts, weighing is repeated.\n" + SHIP
    assert "Scale drifts? > Weigh crate [yes]" in flows(modelled(text, described=True))


def actions_after_weighing(text):
    return [action.name for action in modelled(WEIGH + text, described=True).every(Action)][1:]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (
            "Then the [A1 packer] is [send2 informed :: to1 item3] of the [I3 weight].",
            "Inform packer of weight",
        ),
        (
            "Then it [send1 sends :: item2 to3] a [I2 request] for straps to the [T3 store].",
            "Send request for straps",
        ),
        ("Then it [do1 seals :: obj2] all [I2 lids].", "Seal lids"),
        ("Then continue by sealing the lid.", "Seal lid"),
        (
            "Then the [A1 packer] [link2 talks :: from1 to3] with the [A3 driver].",
            "Talk with driver",
        ),
    ],
)
def test_a_step_is_named_so_that_it_stands_alone(text, name):
    assert actions_after_weighing(text) == [name]


def test_the_noun_of_an_earlier_verb_is_no_new_step():
    text = (
        "Then it [send1 receives :: item2] a [I2 label].\n"
        "[C1 After [send2 receipt :: item3] of the [I3 label]], "
        "it [do4 seals :: obj5 if1] the [I5 lid]."
    )
    assert actions_after_weighing(text) == ["Receive label", "Seal lid"]


def test_yes_and_no_keep_the_condition_that_they_answer():
    model = modelled(WEIGH + IF_HEAVY + ".\n" + SHIP)
    guards = {str(flow.guard): flow.guard for flow in model.every(Flow) if flow.guard}
    assert set(guards) == {"yes", "no"}
    assert str(guards["no"].operand) == "Crate is heavy"


@pytest.mark.parametrize(
    ("opening", "source"), [("Then", "Seal lid"), ("Meanwhile", "Weigh crate")]
)
def test_a_sentence_runs_beside_the_last_only_where_a_word_says_so(opening, source):
    text = WEIGH + do("seals", "lid") + f"{opening} it [do1 ships :: obj2] the [I2 box]."
    specification, (weigh, seal, ship) = read(text, described=True)
    ship = replace(ship, frames=(replace(ship.frames[0], alongside=(seal.frames[0].cue,)),))
    model = assemble(specification, Extraction(readings=(weigh, seal, ship)), "fast")
    assert f"{source} > Ship box" in flows(model)
