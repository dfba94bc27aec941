"""Writing a diagram and parsing it gives it back, whatever its names."""

from collections import Counter

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from reqloom.model import Diagram, DiagramType, Fragment
from reqloom.model import ElementKind as E
from reqloom.model import RelationKind as R
from reqloom.model.metamodel import make
from reqloom.plantuml.parse import parse
from reqloom.plantuml.write import write
from reqloom.text.conditions import read_condition
from reqloom.text.properties import from_words

SYNTAX = [
    "note",
    "end",
    "class",
    "title",
    "as",
    "-->",
    "[*]",
    "<<a>>",
    "@enduml",
    "/'",
    "\\n",
    "&#65;",
]
pieces = (
    st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=5)
    | st.text("\"'(){}[]<>|:;#*-.=/\\!$%&,_ab1", min_size=1, max_size=5)
    | st.sampled_from(SYNTAX)
)
names = st.lists(pieces, min_size=1, max_size=8).map(" ".join)
without_shrinking = settings(phases=[Phase.generate])
optional = st.just("") | names


def elements(draw, kind, count, **fields):
    return [
        make(kind, id=f"{kind}{i}", name=draw(names), **from_words(fields)) for i in range(count)
    ]


def links(draw, kinds, sources, targets, **fields):
    return [
        make(
            id=f"{kinds[0]}{i}",
            kind=draw(st.sampled_from(kinds)),
            source=draw(st.sampled_from(sources)).id,
            target=draw(st.sampled_from(targets)).id,
            **from_words({name: draw(strategy) for name, strategy in fields.items()}),
        )
        for i in range(draw(st.integers(1, 3)))
    ]


def diagram(type, elements, relations):
    return Diagram(type=type, name="Title", elements=tuple(elements), relations=tuple(relations))


def meaning(diagram):
    """Everything but the IDs, and the frame and final nodes that the notation implies."""
    implied = (E.ACTIVITY, E.SCENARIO, E.END)
    shown = {e.id: e for e in diagram.elements if e.kind not in implied}

    def name(key):
        return shown[key].name if key in shown else None

    nodes = [
        (
            e.kind,
            e.name,
            e.words("value"),
            e.words("initial"),
            name(e.owner),
            name(e.words("performer")),
        )
        for e in shown.values()
    ]
    edges = [
        (
            r.kind,
            name(r.source),
            name(r.target),
            r.label,
            *map(r.words, ("guard", "effect", "multiplicity", "reply", "fragments")),
            r.negated,
        )
        for r in diagram.relations
        if r.target in shown
    ]
    return Counter(nodes), edges if diagram.type is DiagramType.SEQUENCE else Counter(edges)


def assert_round_trip(diagram):
    source = write(diagram)
    (nodes, edges), (our_nodes, our_edges) = meaning(parse(source, diagram.type)), meaning(diagram)
    assert (nodes - our_nodes, our_nodes - nodes) == ({}, {}), source
    assert edges == our_edges, source


@without_shrinking
@given(st.data())
def test_a_block_definition_diagram(data):
    draw = data.draw
    blocks = elements(draw, E.BLOCK, 3)
    members = elements(draw, E.VALUE, 2, owner="block0", value=draw(optional))
    members += elements(draw, E.CONSTRAINT, 1, owner="block1")
    members += elements(draw, E.OPERATION, 1, owner="block1")
    counts = st.sampled_from(["", "2", "0..*"])
    relations = links(draw, [R.COMPOSITION, R.AGGREGATION], blocks, blocks, multiplicity=counts)
    relations += links(draw, [R.GENERALIZATION], blocks, blocks, negated=st.booleans())
    relations += links(draw, [R.ASSOCIATION], blocks, blocks, label=optional)
    assert_round_trip(diagram(DiagramType.BDD, blocks + members, relations))


@without_shrinking
@given(st.data())
def test_a_use_case_diagram(data):
    draw = data.draw
    system, actors = elements(draw, E.BLOCK, 1), elements(draw, E.ACTOR, 2)
    use_cases = elements(draw, E.USE_CASE, 3, owner="block0")
    relations = links(draw, [R.ASSOCIATION], actors, use_cases, negated=st.booleans())
    relations += links(draw, [R.INCLUDE, R.EXTEND], use_cases, use_cases, guard=optional)
    relations += links(draw, [R.GENERALIZATION], actors, actors)
    assert_round_trip(diagram(DiagramType.USE_CASE, system + actors + use_cases, relations))


@without_shrinking
@given(st.data())
def test_a_sequence_diagram(data):
    draw = data.draw
    lifelines = elements(draw, E.BLOCK, 2) + elements(draw, E.ACTOR, 1)
    fragment = st.builds(lambda guard: (Fragment("par", guard, "one"),), names)
    fields = {"label": optional, "reply": st.booleans(), "fragments": st.just(()) | fragment}
    messages = links(draw, [R.MESSAGE], lifelines, lifelines, **fields)
    assert_round_trip(diagram(DiagramType.SEQUENCE, lifelines, messages))


@without_shrinking
@given(st.data())
def test_a_state_machine(data):
    draw = data.draw
    first = make(E.STATE, id="first", name=draw(names), initial=True)
    states = [first, *elements(draw, E.STATE, 2, owner=draw(st.sampled_from([None, "first"])))]
    fields = {"label": optional, "guard": optional, "effect": optional, "negated": st.booleans()}
    transitions = links(draw, [R.TRANSITION], states, states, **fields)
    assert_round_trip(diagram(DiagramType.STATE, states, transitions))


@without_shrinking
@given(st.data())
def test_an_activity_with_a_branch_that_goes_anywhere(data):
    draw = data.draw
    lanes = elements(draw, E.BLOCK, draw(st.integers(0, 1)))
    performer = lanes[0].id if lanes else None
    first = make(E.ACTION, id="first", name=draw(names), initial=True, performer=performer)
    nodes = [
        first,
        *elements(draw, E.ACTION, 3, performer=performer),
        *elements(draw, E.DECISION, 1),
    ]
    ways = [("first", "action0", ""), ("action0", "decision0", ""), ("action1", "action2", "")]
    ways.append(("decision0", "action1", draw(names)))
    ways.append(("decision0", draw(st.sampled_from(["first", "action0", "action2"])), draw(names)))
    flows = [
        make(R.FLOW, id=source + target, source=source, target=target, guard=read_condition(guard))
        for source, target, guard in ways
    ]
    assert_round_trip(diagram(DiagramType.ACTIVITY, lanes + nodes, flows))
