import pytest

from reqloom.errors import InputError
from reqloom.model import DiagramType, ElementKind
from reqloom.plantuml.parse import parse


def relations(diagram, *fields):
    return [
        (
            diagram.by_id[r.source].name,
            diagram.by_id[r.target].name,
            *(getattr(r, f) if f in ("reply", "negated") else r.words(f) for f in fields),
        )
        for r in diagram.relations
    ]


def test_arrows_mean_the_same_whichever_way_they_point():
    diagram = parse(
        'Car *-- "4" Wheel\nSeat "2" -up-* Car\nVan --|> Car\nCar <|- Bus\nA <.. B : uses >'
    )
    assert diagram.type is DiagramType.BDD
    assert relations(diagram, "kind", "multiplicity", "label") == [
        ("Car", "Wheel", "composition", "4", ""),
        ("Car", "Seat", "composition", "2", ""),
        ("Van", "Car", "generalization", "", ""),
        ("Bus", "Car", "generalization", "", ""),
        ("B", "A", "association", "", "uses"),
    ]


def test_members_are_read_in_each_style():
    diagram = parse(
        "class Pump {\n-mass : kg = 1.4\nString serial\nflow rate = 2 L/s\n+run(x : Real)\n}"
    )
    values = [(value.name, value.words("value")) for value in diagram.of_kind(ElementKind.VALUE)]
    assert values == [("mass", "1.4"), ("serial", ""), ("flow rate", "2 L/s")]
    assert [operation.name for operation in diagram.of_kind(ElementKind.OPERATION)] == ["run"]


def test_use_cases_belong_to_their_boundary_and_actors_come_first_in_associations():
    diagram = parse("rectangle Till {\n(Pay) as P\n}\nP -- :Buyer:\nP <. (Tip) : extends")
    assert diagram.by_id[diagram.of_kind(ElementKind.USE_CASE)[0].owner].name == "Till"
    assert relations(diagram, "kind") == [("Buyer", "Pay", "association"), ("Tip", "Pay", "extend")]


def test_nesting_gives_the_flows_of_an_activity():
    diagram = parse(
        "start\nwhile (Low?) is (yes)\n:Fill;\nendwhile (no)\n"
        "fork\n:Heat;\nfork again\n:Stir;\nend fork\nif (Thick?) then (yes)\n:Thin;\nendif\nstop"
    )
    assert [element.name for element in diagram.elements if element.id in diagram.initial] == [
        "Low?"
    ]
    assert set(relations(diagram, "guard")) == {
        ("Low?", "Fill", "yes"),
        ("Fill", "Low?", ""),
        ("Low?", "Heat", "no"),
        ("Low?", "Stir", "no"),
        ("Heat", "Thick?", ""),
        ("Stir", "Thick?", ""),
        ("Thick?", "Thin", "yes"),
        ("Thin", "end", ""),
        ("Thick?", "end", ""),
    }


def test_the_older_activity_syntax_gives_flows_too():
    diagram = parse('(*) --> "Fill"\nif "Full?" then\n-->[yes] "Cap"\nelse\n-->[no] "Fill"\nendif')
    assert relations(diagram, "guard") == [
        ("Fill", "Full?", ""),
        ("Full?", "Cap", "yes"),
        ("Full?", "Fill", "no"),
    ]


def test_messages_keep_their_order_direction_and_fragments():
    diagram = parse("A -> B ++ : ask\nalt ok\nreturn 5 km/h\nelse [late]\nA <-- B : sorry\nend")
    assert relations(diagram, "label", "reply") == [
        ("A", "B", "ask", False),
        ("B", "A", "5 km/h", True),
        ("B", "A", "sorry", True),
    ]
    assert [[f.guard for f in r.fragments] for r in diagram.relations] == [[], ["ok"], ["late"]]


def test_a_transition_is_split_into_trigger_guard_and_effect_but_a_unit_is_not():
    diagram = parse("[*] --> A\nA --> B : 5 km/h [door shut] / beep\nB --> A : below 2 m/s")
    assert relations(diagram, "label", "guard", "effect") == [
        ("A", "B", "5 km/h", "door shut", "beep"),
        ("B", "A", "below 2 m/s", "", ""),
    ]


@pytest.mark.parametrize("source", ["A" * 10_001, "if (a) then\n" * 201])
def test_a_source_past_the_limits_is_refused(source):
    with pytest.raises(InputError):
        parse(source, DiagramType.ACTIVITY)
