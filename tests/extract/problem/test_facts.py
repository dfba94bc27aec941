from reqloom.assemble import assemble
from reqloom.extract.problem.engines import parse_all
from reqloom.extract.problem.excerpt import Excerpt
from reqloom.extract.problem.facts import Reading, facts_of
from reqloom.model import Domain, ElementKind, Extraction, Mention, RelationKind
from reqloom.settings import Settings
from tests.extract.problem.sentences import (
    CONSTRAINT,
    DESIGN,
    DEVICE,
    ENVIRONMENT,
    INTERFACE,
    MACHINE,
    NEED,
    PHENOMENON,
    annotation,
    specification,
)


def model_of(*annotations, also=()):
    document = specification(*(a.text for a in annotations))
    parses = parse_all([a.text for a in annotations], Settings())
    readings = list(map(Reading, map(Excerpt.of, document.passages), parses, annotations))
    return assemble(document, Extraction(facts=(*also, *facts_of(readings, (), "fast"))), "fast")


def domains(model):
    return {element.name: element.domain for element in model.elements if element.words("domain")}


def controls(machine, thing, kind=DEVICE):
    return annotation(f"{machine} shall check {thing}.", {machine: MACHINE, thing: kind})


def test_there_is_one_machine_however_it_is_called():
    model = model_of(
        controls("The Acme Home system", "each valve"),
        controls("The AcmeHome software", "all the valves in the cellar", DESIGN),
        controls("The system", "the AcmeHome valve"),
        controls("The valve", "the user", ENVIRONMENT),
    )
    assert domains(model) == {
        "Acme Home System": Domain.MACHINE,
        "Valve": Domain.DEVICE,
        "User": Domain.ENVIRONMENT,
    }


def test_variants_of_a_name_are_one_domain_but_opposites_are_not():
    things = [
        "digital thermostats",
        *["the thermostat"] * 3,
        "the thermostat unit",
        "the thermstat",
    ]
    things += ["the front radar", "the radar", "a radar"]
    found = domains(model_of(*(controls("The Acme system", thing) for thing in things)))
    assert set(found) - {"Radar"} == {"Acme System", "Thermostat", "Front Radar"}


def test_pronouns_and_abstractions_are_no_domains():
    things = ("them", "these requirements", "the pump")
    found = domains(model_of(*(controls("The Acme system", thing) for thing in things)))
    assert set(found) == {"Acme System", "Pump"}


def test_a_device_and_a_block_of_the_same_name_are_one_element():
    block = Mention(ElementKind.BLOCK, "Drainage Pump", None)
    model = model_of(controls("The Acme system", "the drainage pumps"), also=[block])
    assert [e.domain for e in model.of_kind("block") if "Pump" in e.name] == [Domain.DEVICE]


def test_domains_that_share_a_phenomenon_have_an_interface():
    text = "The probe sends the level to the Acme system."
    entities = {"The probe": DEVICE, "the level": PHENOMENON, "the Acme system": MACHINE}
    model = model_of(annotation(text, entities, [(INTERFACE, "The probe", "the level")]))
    joined = {
        frozenset(model.by_id[end].name for end in (r.source, r.target)) for r in model.relations
    }
    pairs = [("Probe", "level"), ("Acme System", "level"), ("Acme System", "Probe")]
    assert joined == set(map(frozenset, pairs))


def test_a_requirement_constrains_things_but_only_refers_to_people():
    text = "The Acme system shall let the operator use the pump to keep the cellar dry."
    need = "to keep the cellar dry"
    entities = {
        "The Acme system": MACHINE,
        "the operator": ENVIRONMENT,
        "the pump": DEVICE,
        need: NEED,
    }
    model = model_of(
        annotation(
            text, entities, [(CONSTRAINT, need, "the pump"), (CONSTRAINT, "the operator", need)]
        )
    )
    (oval,) = model.of_kind(ElementKind.NEED)
    ties = {model.by_id[r.target].name: r.kind for r in model.relations if r.source == oval.id}
    assert oval.name == "keep the cellar dry"
    assert ties == {"Pump": RelationKind.CONSTRAINS, "Operator": RelationKind.REFERENCE}


def test_a_requirement_without_a_purpose_is_its_own_oval_and_keeps_its_negation():
    text = "The Acme system shall not start the pump when the lid is open."
    model = model_of(annotation(text, {"The Acme system": MACHINE, "the pump": DEVICE}))
    assert [need.name for need in model.of_kind(ElementKind.NEED)] == ["not start the pump"]


def test_domains_apart_from_the_machine_are_joined_to_it_through_a_thing():
    entities = {"The operator": ENVIRONMENT, "the panel": DEVICE}
    apart = annotation("The operator uses the panel.", entities, [(INTERFACE, *entities)])
    model = model_of(controls("The Acme system", "the pump"), apart)
    reached = {model.by_id[r.target].name for r in model.relations if "acme" in r.source}
    assert reached == {"Pump", "Panel"}


def test_a_name_that_is_not_in_the_sentence_is_unsupported():
    text = "The Acme system shall stop."
    model = model_of(annotation(text, {"The Acme system": MACHINE, "a laser": DEVICE}))
    assert [element.name for element in model.elements if element.unsupported] == ["Laser"]


def lines(model):
    pairs = ([model.by_id[end] for end in (r.source, r.target)] for r in model.relations)
    return {
        frozenset(e.name for e in ends) for ends in pairs if all(e.words("domain") for e in ends)
    }


def test_the_items_of_a_list_share_a_phenomenon_with_the_machine_and_not_with_each_other():
    text = "The Acme system shall detect entry through a door or a window."
    entities = {
        "The Acme system": MACHINE,
        "entry": PHENOMENON,
        "a door": DEVICE,
        "a window": DEVICE,
    }
    pairs = [("entry", "a door"), ("entry", "a window"), ("a door", "a window")]
    model = model_of(annotation(text, entities, [(INTERFACE, *pair) for pair in pairs]))
    assert lines(model) == {frozenset(("Acme System", name)) for name in ("Door", "Window")}


def test_what_goes_between_two_domains_is_on_their_line():
    text = "Frames pass between the camera and the recorder."
    entities = {"Frames": PHENOMENON, "the camera": DEVICE, "the recorder": DEVICE}
    joined = [(INTERFACE, "Frames", "the camera"), (INTERFACE, "Frames", "the recorder")]
    assert frozenset(("Camera", "Recorder")) in lines(model_of(annotation(text, entities, joined)))


def test_the_machine_does_not_reach_a_thing_through_a_person():
    entities = {"The operator": ENVIRONMENT, "the panel": DEVICE}
    uses = annotation("The operator uses the panel.", entities, [(INTERFACE, *entities)])
    model = model_of(controls("The Acme system", "the operator", ENVIRONMENT), uses)
    assert frozenset(("Acme System", "Panel")) in lines(model)


def test_a_place_is_not_the_machine_named_after_it_and_a_user_device_is_not_the_user():
    things = [("a home", ENVIRONMENT), ("the user", ENVIRONMENT), ("the user device", DEVICE)]
    model = model_of(*(controls("The Smart Home system", *thing) for thing in things))
    assert set(domains(model)) == {"Smart Home System", "Home", "User", "User Device"}


def test_a_requirement_that_is_marked_too_short_runs_to_the_end_of_its_phrase():
    for words, marked in [
        ("start the standby pump", "to start the standby"),
        ("keep the level of the tank", "to keep the level"),
    ]:
        text = f"The Acme system shall use the relay to {words}."
        entities = {"The Acme system": MACHINE, "the relay": DEVICE, marked: NEED}
        (need,) = model_of(annotation(text, entities)).of_kind(ElementKind.NEED)
        assert need.name == words


def test_in_a_long_document_software_that_is_said_once_needs_a_name():
    once = ("the overall look", "the Billing module", "the order database")
    said = [controls("The Acme system", thing, DESIGN) for thing in once]
    model = model_of(*said, *[controls("The Acme system", "the pump")] * 25)
    assert set(domains(model)) == {"Acme System", "Billing Module", "Order Database", "Pump"}


def test_a_domain_that_nothing_joins_is_not_lost():
    lone = annotation("The panel shall be red.", {"The panel": DEVICE})
    model = model_of(controls("The Acme system", "the pump"), lone)
    assert frozenset(("Acme System", "Panel")) in lines(model)
