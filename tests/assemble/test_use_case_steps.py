from dataclasses import replace

import pytest

from reqloom.assemble import assemble
from reqloom.model import Action, Activity, Extraction, Place
from tests.assemble.labelled import modelled, read
from tests.assemble.test_activities import SHIP, WEIGH, do, flows

MAIN = [
    ("1", do("weighs", "crate")),
    ("2", "The [T1 robot] [do2 selects :: by1 obj3] a [I3 label] (ALT 1)."),
    ("3", do("seals", "lid")),
    ("4", "End of use case."),
]
LISTED = [
    ("1", "A [I1 pallet] has been [do2 loaded :: obj1]."),
    ("2", "[do1 Print :: obj2] [I2 Invoice] (see Use Case 7)."),
]


def use_case(*fields):
    """Each field is its headings below the use case's own, and its numbered lines."""
    lines = [(headings, *line) for headings, own in fields for line in own]
    specification, readings = read("\n".join(text for _, _, text in lines), described=True)
    passages = (
        replace(passage, step=step, place=Place("test", ("Use case 1: Pack Order", *headings)))
        for passage, (headings, step, _) in zip(specification.passages, lines, strict=True)
    )
    specification = replace(specification, passages=tuple(passages))
    other = replace(specification.passages[0], key="X", id="X", step=None)
    specification = replace(specification, passages=(*specification.passages, other))
    return assemble(specification, Extraction(readings=readings), "fast")


def names(model, record):
    return [element.name for element in model.every(record)]


@pytest.mark.parametrize("field", ["Preconditions", "Post-conditions", "Used by"])
def test_what_a_use_case_lists_beside_its_flow_is_no_step(field):
    model = use_case(([field], LISTED), (["Scenario 1"], MAIN))
    assert names(model, Activity) == ["Pack Order"]
    assert flows(model) == [
        "Seal lid > End",
        "Select label > Seal lid",
        "Weigh crate > Select label",
    ]


@pytest.mark.parametrize(
    "fields",
    [
        [(["Scenario 2: Gift", "Preconditions"], [(None, "The bay is free."), *MAIN[:3]])],
        [(["Scenario 2: Gift", "Preconditions"], MAIN)],
        [(["Preconditions"], [(None, "The bay is free."), (None, "Scenario 2: Gift."), *MAIN])],
    ],
)
def test_steps_that_follow_a_field_are_named_by_their_scenario(fields):
    assert names(use_case(*fields), Activity) == ["Pack Order: Gift"]


def test_the_line_that_opens_an_alternative_is_its_guard():
    alternative = [
        ("ALT 1", "A [I1 label] has already been [do2 selected :: obj1]."),
        ("A1-2A", "[I1 Step 2] is [do2 skipped :: obj1]."),
        ("A1-2B", "Use case continues with step 3."),
    ]
    model = use_case((["Main flow"], MAIN + alternative))
    assert flows(model) == [
        "A label has already been selected? > Seal lid [yes]",
        "A label has already been selected? > Select label [no]",
        "Seal lid > End",
        "Select label > Seal lid",
        "Weigh crate > A label has already been selected?",
    ]


def test_a_failure_leaves_after_the_step_that_its_numbers_name():
    alternative = [("E1", "The seal fails."), ("E1-3A", do("drops", "crate"))]
    found = flows(use_case((["Main flow"], MAIN + alternative)))
    assert {"Seal lid > The seal fails?", "The seal fails? > Drop crate [yes]"} <= set(found)


def test_a_jump_reaches_a_step_of_another_alternative():
    alternatives = [
        ("ALT 1", "No label exists."),
        ("A1-2A", do("prints", "sticker")),
        ("A1-2B", "Use case continues with step 4."),
        ("ALT 2", "The lid is bare."),
        ("A2-3A", "Use case continues with step A1-2A."),
    ]
    found = flows(use_case((["Main flow"], MAIN + alternatives)))
    assert {"The lid is bare? > Print sticker [yes]", "Print sticker > End"} <= set(found)


def test_a_step_that_only_says_how_things_are_is_no_action():
    steps = [MAIN[0], ("2", "No label is on the crate (ALT 1)."), MAIN[2]]
    assert names(use_case((["Main flow"], steps)), Action) == ["Weigh crate", "Seal lid"]


def test_a_decision_on_it_is_not_asks_what_was_checked():
    check = "Then it [do1 checks :: obj2] [I2 that the lid is shut].\n"
    mend = "[C1 If it is not], it [do2 straps :: obj3 if1] the [I3 box].\n"
    found = flows(modelled(WEIGH + check + mend + SHIP))
    assert "Lid is shut? > Strap box [it is not]" in found
