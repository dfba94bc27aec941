from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from reqloom import views
from reqloom.model import DiagramType, Scope
from reqloom.model.picture import Tie, TieKind, drawn_things, ties
from reqloom.plantuml.write import write
from reqloom.views.tables import tables
from tests.assemble.labelled import modelled
from tests.views.models import Builder, large, winch, wired
from tests.views.test_problem import plant


@pytest.fixture(scope="module")
def many():
    return views.diagrams(large(sections=2))


def names(diagrams, type):
    return [diagram.name for diagram in diagrams if diagram.type == type]


def tabled(model):
    rows = [row for table in tables(model) for row in table.rows]
    return {id for row in rows for id in (*row.ids, *(cell.id for cell in row.cells)) if id}


@pytest.mark.parametrize("model", [winch(), large(), wired(), plant(3)])
def test_the_tables_alone_hold_everything_but_the_packages(model):
    records = {r.id for r in (*model.elements, *model.relations) if r.kind != "package"}
    assert records - tabled(model) == set()


@pytest.mark.parametrize("model", [winch(), large(), wired()])
def test_everything_is_in_some_diagram_or_table_with_all_that_it_refers_to(model):
    diagrams = views.diagrams(model)
    shown = {item.id for d in diagrams for item in (*d.elements, *d.relations)}
    assert shown | tabled(model) == {item.id for item in (*model.elements, *model.relations)}
    assert {r for d in diagrams for r in d.requirements} == set(model.specification.requirements)
    for diagram in diagrams:
        wanted = {id for r in diagram.relations for id in (r.source, r.target, r.owner)}
        wanted |= {id for e in diagram.elements for id in (e.owner, e.words("performer") or None)}
        assert wanted - {None} <= diagram.by_id.keys()


def test_no_diagram_is_too_large_or_a_hub(many):
    for diagram in many:
        nodes = drawn_things(diagram) + diagram.of_kind("usecase", "action", "decision", "state")
        assert len(nodes) + len(diagram.requirements) <= 26
        assert len(diagram.of_kind("constraint")) <= 45
        lines = [r for r in diagram.relations if r.source != diagram.frame]
        spokes = Counter(end for r in lines for end in (r.source, r.target))
        assert max(spokes.values(), default=0) <= (25 if diagram.type == "sequence" else 20)


def test_a_review_opens_with_the_parts_the_context_the_modes_and_the_uses():
    opening = [diagram.type for diagram in views.diagrams(large(sections=1))[:3]]
    assert opening == ["bdd", "state", "usecase"]
    assert [diagram.name for diagram in views.diagrams(wired())[:3]] == ["Lift", "Context", "Lift"]


def test_an_actors_many_use_cases_are_divided_by_section(many):
    assert names(many, "usecase") == [f"Section {s} ({n} of 2)" for s in range(2) for n in (1, 2)]
    assert len({diagram.slug for diagram in many}) == len(many)
    assert all(diagram.slug.startswith(diagram.type) for diagram in many)


def test_a_long_document_has_at_most_sixty_diagrams_and_some_of_each_type():
    types = Counter(diagram.type for diagram in views.diagrams(large(sections=10)))
    del types["requirement"]
    assert 50 < types.total() <= 60
    assert types.keys() == {"bdd", "state", "usecase", "sequence", "activity"}


def test_the_least_believed_scenarios_are_the_ones_left_to_the_table():
    b = Builder()
    one, other = b.element("block", "One"), b.element("block", "Other")
    for number in range(70):
        talk = b.element("scenario", f"Talk {number}")
        for label in "abcde":
            b.relate("message", one, other, label, owner=talk, belief=0.5 if number % 7 == 1 else 1)
    drawn = names(views.diagrams(b.model()), "sequence")
    assert drawn == [f"Talk {number}" for number in range(70) if number % 7 != 1]


def test_one_box_or_one_message_is_no_diagram_and_the_page_says_where_it_is():
    b = Builder()
    one, other = b.element("block", "One"), b.element("actor", "Other")
    b.element("operation", "Hum", one)
    b.element("state", "On", one)
    b.relate("message", one, other, "hello", owner=b.element("scenario", "Greet"))
    assert [diagram.type for diagram in views.diagrams(b.model())] == ["requirement"]
    assert "tables" in views.why_absent(b.model(), DiagramType.SEQUENCE)


def test_a_crowded_compartment_shows_the_best_and_counts_the_rest():
    b = Builder()
    unit = b.element("block", "Unit")
    b.relate("composition", b.element("block", "Plant", scope=Scope.SYSTEM), unit)
    for number, name in enumerate(map("".join, product("abcdefgh", repeat=2))):
        b.element("operation", f"Do {name}", unit, belief=0.9 if number >= 56 else 0.5)
    detail, _ = views.diagrams(b.model())
    assert [o.name for o in detail.of_kind("operation")] == [f"Do h{c}" for c in "abcdefgh"]
    assert "and 56 more in the tables" in write(detail)


def test_a_rename_keeps_the_file_names():
    model = modelled(
        "".join(
            f"The [T1 {name}] shall [go2 go :: of1 from3 to4] from [S3 Off] to [S4 On].\n"
            for name in ("fan units", "pump")
        )
    )
    renamed = tuple(
        replace(e, name="Blower", aliases=(*e.aliases, e.name)) if e.name.startswith("Fan") else e
        for e in model.elements
    )
    before, after = (views.diagrams(m) for m in (model, replace(model, elements=renamed)))
    assert "Blower" in names(after, "state")
    assert [diagram.slug for diagram in after] == [diagram.slug for diagram in before]


def test_the_parts_of_a_long_procedure_share_the_step_where_they_meet(many):
    first, second = (d for d in many if d.name.startswith("Job 0"))
    assert first.continued == second.continued
    assert [first.by_id[id].name for id in first.continued] == ["Step 20"]


def test_messages_keep_their_order_across_parts(many):
    labels = [m.label for d in many if d.name.startswith("Talk 0") for m in d.relations]
    assert labels == [f"m{n}" for n in range(40)]


def test_each_block_has_its_own_state_machine():
    assert names(views.diagrams(winch()), "state") == ["Rescue Winch", "Brake"]


def test_short_scenarios_share_a_picture():
    b = Builder()
    one, other = b.element("block", "One"), b.element("block", "Other")
    for name in "abc":
        b.relate("message", one, other, name, owner=b.element("scenario", name))
    assert names(views.diagrams(b.model()), "sequence") == ["Winch"]


def test_there_is_no_diagram_of_a_type_that_the_text_does_not_support():
    model = Builder().model()
    assert [diagram.type for diagram in views.diagrams(model)] == ["requirement"]
    assert views.whole(model, DiagramType.STATE) is None
    assert "states" in views.why_absent(model, DiagramType.STATE)


def test_numbering_and_links_tie_requirements():
    assert ties(winch().specification.requirements) == [
        Tie(TieKind.CONTAINMENT, "W-1", "W-1.1"),
        Tie(TieKind.DERIVE, "W-2", "W-1"),
    ]


def test_no_requirement_is_alone_in_its_diagram(many):
    assert min(len(d.requirements) for d in many if d.type == "requirement") > 1
