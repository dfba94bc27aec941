from collections import Counter

import pytest

from reqloom import views
from reqloom.model import DiagramType
from reqloom.model.picture import Tie, TieKind, drawn_things, ties
from reqloom.views.tables import tables
from tests.views.models import Builder, large, winch, wired


@pytest.fixture(scope="module")
def many():
    return views.diagrams(large())


def names(diagrams, type):
    return [diagram.name for diagram in diagrams if diagram.type == type]


@pytest.mark.parametrize("model", [winch(), large(), wired()])
def test_everything_is_in_some_diagram_or_table_with_all_that_it_refers_to(model):
    diagrams = views.diagrams(model)
    shown = {item.id for d in diagrams for item in (*d.elements, *d.relations)}
    shown |= {id for table in tables(model) for row in table.rows for id in row.ids}
    assert shown == {item.id for item in (*model.elements, *model.relations)}
    assert {r for d in diagrams for r in d.requirements} == set(model.specification.requirements)
    for diagram in diagrams:
        wanted = {id for r in diagram.relations for id in (r.source, r.target, r.owner)}
        wanted |= {id for e in diagram.elements for id in (e.owner, e.words("performer") or None)}
        assert wanted - {None} <= diagram.by_id.keys()


def test_no_diagram_is_too_large_or_a_hub(many):
    for diagram in many:
        nodes = drawn_things(diagram) + diagram.of_kind("usecase", "action", "decision", "state")
        assert len(nodes) + len(diagram.requirements) <= 25
        assert len(diagram.of_kind("constraint")) <= 45
        lines = [r for r in diagram.relations if r.source != diagram.frame]
        spokes = Counter(end for r in lines for end in (r.source, r.target))
        assert max(spokes.values(), default=0) <= (25 if diagram.type == "sequence" else 14)


def test_an_overview_comes_first_and_then_the_sections_in_order(many):
    overview, *details = names(many, "usecase")
    assert overview == "Overview"
    assert details == [f"Section {s} ({n} of 3)" for s in range(6) for n in (1, 2, 3)]
    assert len({diagram.slug for diagram in many}) == len(many)
    assert all(diagram.slug.startswith(diagram.type) for diagram in many)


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
    assert "states" in views.why_absent(DiagramType.STATE)


def test_numbering_and_links_tie_requirements():
    assert ties(winch().specification.requirements) == [
        Tie(TieKind.CONTAINMENT, "W-1", "W-1.1"),
        Tie(TieKind.DERIVE, "W-2", "W-1"),
    ]
