from dataclasses import replace

from reqloom.model import Finding, Link, Message, Place, Scope, Skipped
from reqloom.report.diff import as_text, compare
from reqloom.report.diff.changes import Shape
from tests.corrections.winch import TEXTS, corrected, one, winch
from tests.report import lift as lifts
from tests.report.lift import MORE, lift


def test_equal_models_have_no_differences():
    assert as_text(compare(winch(), winch())) == "No differences."


def test_requirements_without_ids_are_matched_by_their_words():
    texts = dict(reversed(TEXTS.items())) | {"W-10": "The outer paint shall be adequate."}
    comparison = compare(winch(ids=False), winch(texts, ids=False))
    assert [(r.change, r.old_text) for r in comparison.requirements] == [("changed", TEXTS["W-10"])]
    assert comparison.elements == ()


def test_a_rename_is_one_change_and_not_one_for_each_relation():
    comparison = compare(winch(), corrected("- {rename: Winch, to: Hoist}").model)
    assert [item.details for item in comparison.unexplained] == [("name: Winch → Hoist",)]


def test_it_leads_with_the_architecture_and_the_findings():
    def grow(b):
        ids = {element.name: element.id for element in b.elements}
        horn = b.element("block", "Horn", "horn", scope=Scope.PART)
        b.relation("composition", ids["Cabin"], horn, "a horn")
        b.relation("item_flow", horn, ids["Porter"], "warns", label="warning")
        b.relation("transition", ids["Overloaded"], ids["Parked"], "Emptied", label="emptied")

    texts = lifts.TEXTS | {"L-2": lifts.TEXTS["L-2"].replace("4 kW", "9 kW")}
    texts |= {"L-16": "The cabin has a horn that warns.", "L-17": "Emptied, it is parked."}
    stays = Finding("contradiction", ("L-2",), "4 kW is too little.")
    before = [stays, Finding("dead_end_state", ("L-8",), "No way out.")]
    after = [
        replace(stays, message="9 kW is too little."),
        Finding("vague", ("L-16",), "How loud?"),
    ]
    new = lift(texts, power="at most 9 kW", change=grow)
    assert as_text(compare(lift(), new, before, after)).split("\n\n")[:7] == [
        "Parts\n  + block Horn (scope: part) [L-16]\n  + composition Cabin → Horn [L-16]",
        "Interfaces\n  + item_flow Horn → Porter (label: warning) [L-16]",
        "Modes\n  + transition Lift: Overloaded → Parked (label: emptied) [L-17]",
        "Limits\n  ~ value Hoist: power (value: at most 4 kW → at most 9 kW) [L-2]",
        "New findings\n  + vague How loud? (minor) [L-16]",
        "Findings that are gone\n  - dead_end_state No way out. (minor) [L-8]",
        "L-2 changed\n  was: The hoist shall have a power of at most 4 kW."
        "\n  now: The hoist shall have a power of at most 9 kW."
        "\n  ~ value power (value: at most 4 kW → at most 9 kW)"
        "\n  in bdd, requirement-rules-1",
    ]


def test_a_status_a_rationale_a_definition_and_prose_are_listed_with_their_effect():
    def add_cage(b):
        b.element("block", "Cage", "cage", scope=Scope.PART)

    texts = lifts.TEXTS | {"C2": "The lift is intended to carry pallets between nine floors."}
    texts |= {"C3": "cabin: a cage"}
    more = MORE | {"L-2": {"attributes": (("Status", "Approved"), ("Rationale", "It is cheap."))}}
    comparison = compare(lift(), lift(texts, more, change=add_cage))
    (edited,) = comparison.requirements
    assert edited.details == (
        "Status: Draft → Approved",
        "Rationale: The old mains cable is thin. → It is cheap.",
    )
    assert (edited.elements, edited.diagrams) == ((), ())
    assert [(p.role, p.change, [e.name for e in p.elements]) for p in comparison.context] == [
        ("description", "changed", []),
        ("definition", "changed", ["Cage"]),
    ]


def test_a_requirement_that_its_status_withdraws_says_so():
    new = lift(lifts.TEXTS | {"L-16": "Paint it."})
    skipped = (Skipped(Place("lift.md"), "L-16 Paint it.", "its status is Deleted"),)
    without = replace(lift(), specification=replace(lift().specification, skipped=skipped))
    (gone,) = compare(new, without).requirements
    assert (gone.change, gone.details) == ("removed", ("no longer read: its status is Deleted",))


def marks(comparison, side):
    found = {change.new: sides[side] for change, sides in comparison.pictures.items()}
    return {slug: marked.shapes for slug, marked in found.items() if marked and marked.shapes}


def test_a_requirement_put_before_others_without_ids_marks_only_itself():
    new = winch({"W-0": "The crate shall be blue."} | TEXTS, ids=False)
    comparison = compare(winch(ids=False), new)
    assert ([r.change for r in comparison.requirements], comparison.elements) == (["added"], ())
    shapes = {s for d, of in marks(comparison, 1).items() if d != "package" for s in of}
    assert shapes == {Shape(requirement="R1"), Shape("section", "R1")}
    assert marks(comparison, 0).keys() <= {"package"}


def test_a_new_link_marks_its_arrow_and_not_the_boxes():
    comparison = compare(lift(), lift(more=MORE | {"L-3": {"links": (Link("Refines", "L-2"),)}}))
    assert marks(comparison, 1) == {
        "requirement-rules-1": {Shape("L-2", "L-3"): "added", Shape("L-3", "L-2"): "added"}
    }


def test_a_renamed_item_marks_the_flow_that_is_drawn_with_its_name():
    old = lift()
    call = one(old, "Call")
    renamed = tuple(replace(e, name="Summons") if e is call else e for e in old.elements)
    (flow,) = (r for r in old.relations if call.id in getattr(r, "items", ()))
    assert marks(compare(old, replace(old, elements=renamed)), 1)["ibd-context"][Shape(flow.id)]


def test_messages_in_another_order_are_a_change():
    old = winch()
    others = [relation for relation in old.relations if not isinstance(relation, Message)]
    new = replace(old, relations=(*others, *reversed(old.every(Message))))
    comparison = compare(old, new)
    assert [diagram.type for diagram in comparison.diagrams] == ["sequence"]
    assert marks(comparison, 0) == marks(comparison, 1) != {}
