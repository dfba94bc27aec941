import pytest

from reqloom.model import Association, Constraint, Extend, Include, UseCase
from tests.assemble.labelled import modelled

VERBS = ("start", "stop", "load", "erase", "rename", "lock", "copy", "verify")
THINGS = ("recipe", "schedule", "report", "profile", "batch")
COMMANDED = (
    "[C1 Upon [send2 receipt :: item3 to4] of a [I3 command]], the [T4 unit] shall"
    " [do5 {} :: by4 obj6 if1] the [I6 table].\n"
)


def can(verb, thing, actor="nurse"):
    return f"The [A1 {actor}] shall be able to [goal2 {verb} :: by1 obj3] the [I3 {thing}].\n"


def names(model):
    return [use_case.name for use_case in model.every(UseCase)]


def said(model, kind):
    return [
        f"{model.by_id[r.source].name} {'x' if r.negated else '>'} {model.by_id[r.target].name}"
        f" {r.caption}".strip()
        for r in model.every(kind)
    ]


def test_a_goal_is_a_use_case_of_its_actor_inside_the_system():
    text = (
        "The [T1 pump] shall allow a [A2 nurse] to [goal3 pause :: by2 in1 obj4] an [O4 infusion]."
    )
    model = modelled(text)
    assert said(model, Association) == ["Nurse > Pause infusion"]
    assert [model.by_id[use_case.owner].name for use_case in model.every(UseCase)] == ["Pump"]


def test_a_goal_said_twice_in_other_forms_is_one_use_case():
    passive = "[I1 Logs] can be [goal2 exported :: obj1 by3] by the [A3 doctor].\n"
    model = modelled(can("export", "log") + passive)
    assert said(model, Association) == ["Nurse > Export log", "Doctor > Export log"]


def test_each_object_gives_a_goal():
    text = "A [A1 clerk] can [goal2 view :: by1 obj3,4] [I3 orders] and [I4 invoices]."
    assert names(modelled(text)) == ["View orders", "View invoices"]


def test_a_forbidden_goal_is_negated():
    text = "The [A1 patient] shall not be able to [goal2 change :: by1 obj3 not] the [I3 dose]."
    assert said(modelled(text), Association) == ["Patient x Change dose"]


def test_a_goal_that_is_not_required_gives_nothing():
    text = "The [A1 patient] need not be able to [goal2 change :: by1 obj3] the [I3 dose]."
    assert not names(modelled(text))


def test_a_goal_keeps_its_condition_unless_it_is_also_granted_outright():
    text = "[C1 If idle], the [A2 nurse] can [goal3 start :: by2 obj4 if1] the [I4 cycle].\n"
    assert said(modelled(text), Association) == ["Nurse > Start cycle [idle]"]
    assert said(modelled(text + can("start", "cycle")), Association) == ["Nurse > Start cycle"]


@pytest.mark.parametrize(
    "text",
    [
        "[goal1 Updating :: obj2 include3] [I2 firmware] needs [goal3 verifying :: obj4] [I4 key].",
        "Every firmware update includes [do1 verifying :: obj2] the [I2 key].",
        "This always involves [goal1 verifying :: obj2] the [I2 key].",
    ],
)
def test_an_included_use_case_is_reached_through_its_base(text):
    model = modelled(can("update", "firmware") + text)
    assert said(model, Include) == ["Update firmware > Verify key"]
    assert said(model, Association) == ["Nurse > Update firmware"]


def test_an_optional_addition_extends_its_base_on_its_condition():
    text = (
        "While reading the log, the [A1 nurse] may also [goal2 print :: by1 obj3 if4] a [I3 chart]"
        " [C4 if a printer is attached]."
    )
    model = modelled(can("read", "log") + text)
    assert said(model, Extend) == ["Print chart > Read log [printer is attached]"]


def test_a_description_gives_one_use_case_by_its_title():
    text = "# UC-3 Refill Reservoir\n" + can("open", "door") + can("insert", "vial")
    assert said(modelled(text), Association) == ["Nurse > Refill Reservoir"]


def test_many_goals_on_one_object_are_one_use_case_with_its_list():
    model = modelled("".join(can(verb, thing) for thing in THINGS for verb in VERBS))
    assert names(model) == [f"Manage {thing}" for thing in THINGS]
    first = model.every(UseCase)[0]
    assert len(first.requirements) == len(VERBS)
    (note,) = model.owned(first.id, Constraint)
    assert note.name.startswith("Start recipe; Stop recipe;")


def test_commands_are_the_goals_of_whoever_sends_them():
    found = said(modelled("".join(map(COMMANDED.format, VERBS))), Association)
    assert found == [f"Command Sender > {verb.title()} table" for verb in VERBS]


def test_many_commands_to_one_block_are_one_use_case_with_its_list():
    model = modelled("".join(map(COMMANDED.format, (*VERBS, "dump", "sort"))))
    assert said(model, Association) == ["Command Sender > Send commands to Unit"]
    assert model.every(Constraint)[0].name.endswith("Rename table; and 5 more")
