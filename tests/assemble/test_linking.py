import pytest

from reqloom.assemble import assemble
from reqloom.model import Actor, Block, ElementKind, Extraction, Term
from tests.assemble.labelled import modelled, read


def blocks(model):
    return {block.name for block in model.without_suggestions().every(Block)}


def test_numbers_and_letters_keep_things_apart():
    model = modelled("""
        The [T1 winch :: part2,3,4] has [T2 Motor 1], [T3 Motor 2] and [T4 Pump A].
        The [T1 motor] shall [do2 turn :: by1].
    """)
    assert {"Motor 1", "Motor 2", "Pump A"} <= blocks(model)


def test_a_list_shares_its_noun():
    model = modelled("The [T1 helicopter :: part2,3] has [T2 main] and [T3 tail rotors].")
    assert blocks(model) == {"Helicopter", "Main Rotor", "Tail Rotor"}


def test_a_name_with_an_article_of_its_own_shares_no_noun():
    model = modelled("The [T1 rig :: part2,3] has a [T2 pump] and the [T3 relief valves].")
    assert blocks(model) == {"Rig", "Pump", "Relief Valve"}


def test_a_word_that_only_points_makes_no_other_thing():
    model = modelled("""
        The [T1 loader :: part2] has a [T2 route table].
        The [T1 loader] shall [do2 clear :: by1 obj3] the [T3 specified route table].
    """)
    assert blocks(model) == {"Loader", "Route Table"}


def test_two_names_in_one_statement_are_two_things():
    model = modelled("""
        The [T1 backup server] shall [do2 watch :: by1 obj3] the [T3 server].
        The [T1 server] shall [do2 restart :: by1].
    """)
    assert blocks(model) == {"Backup Server", "Server"}


def test_the_system_is_the_one_that_has_a_name():
    model = modelled("""
        The [T1 Ballast Control System :: part2] has a [T2 pump].
        The [T1 system :: part2] shall have a [T2 valve].
    """)
    assert blocks(model) == {"Ballast Control System", "Pump", "Valve"}
    assert (model.system.name, model.system.aliases) == ("Ballast Control System", ("system",))


def test_a_misread_synonym_renames_nothing():
    model = modelled("The [T1 hoist :: part2,3] has a [T2 drum] and a [T3 brake :: same2].")
    assert {"Drum", "Brake"} <= blocks(model)


@pytest.mark.parametrize(
    ("kind", "record"), [(ElementKind.ACTOR, Actor), (ElementKind.BLOCK, Block)]
)
def test_the_users_glossary_decides_the_name_and_the_kind(kind, record):
    specification, readings = read("The [T1 hoist] shall [do2 warn :: by1 obj3] the [I3 bridge].")
    terms = [Term("Bridge Crew", ("bridge",), kind)]
    model = assemble(specification, Extraction(readings=readings), "fast", terms)
    assert "Bridge Crew" in {element.name for element in model.every(record)}


def starts(*names):
    return "".join(f"The [T1 {name}] shall [do2 start :: by1].\n" for name in names)


@pytest.mark.parametrize(
    ("usual", "other"),
    [
        ("pressure sensor", "presure sensor"),
        ("cooling tower fan", "CT fan"),
        ("master control unit", "master control device"),
        ("administrator console", "admin console"),
        ("high frequency radio", "high frequency (HF) radio"),
        ("mooring winch", "mooring” winch"),
        ("mooring winch", "following mooring winch"),
    ],
)
def test_a_name_that_is_only_written_otherwise_is_the_same_thing(usual, other):
    assert len(blocks(modelled(starts(*["rig system"] * 4, usual, usual, other)))) == 2


@pytest.mark.parametrize(
    "names",
    [
        ("inlet valve", "inner valve"),
        ("heater relay", "header relay"),
        ("CD drive", "CD changer drive"),
        ("control unit", "control panel"),
    ],
)
def test_names_that_are_merely_alike_stay_two(names):
    assert len(blocks(modelled(starts(*["rig system"] * 4, *names)))) == 3


def test_the_pieces_of_a_name_that_is_whole_elsewhere_are_that_name():
    model = modelled("""
        The [T1 rig :: part2] has a [T2 Launch and Recovery Frame].
        The [T1 Launch] and [T2 Recovery Frame] shall [do3 tilt :: by1,2].
    """)
    assert blocks(model) == {"Rig", "Launch and Recovery Frame"}


def test_a_short_name_does_not_make_two_things_one():
    model = modelled(starts(*["rig system"] * 4, "fuel pump", "bilge pump", "pump"))
    assert {"Fuel Pump", "Bilge Pump"} <= blocks(model)


@pytest.mark.parametrize(
    ("more", "actors"),
    [("", 1), ("The [A1 operator] shall [do2 call :: by1 obj3] the [A3 user].\n" * 9, 2)],
)
def test_the_user_is_the_operator_unless_the_text_tells_them_apart(more, actors):
    warns = "The [T1 rig] shall [send2 send :: from1 item3 to4] a [I3 warning] to the [A4 {}].\n"
    model = modelled((warns.format("user") + warns.format("operator")) * 40 + more)
    assert len(model.without_suggestions().every(Actor)) == actors


def test_the_system_is_named_on_the_cover_though_a_part_has_more_duties():
    cover = "[T1 Harbour Crane System] Requirements Specification\n"
    opening = "This is the specification of the [T1 Harbour Crane System].\n"
    duties = starts("system", "system", "hoist") * 30 + starts("Harbour Crane System")
    assert modelled(cover + opening + duties, described=True).system.name == "Harbour Crane System"


def test_an_abbreviation_with_its_own_last_word_is_the_same_thing():
    specification, readings = read(starts(*["rig system"] * 4, "MCP", "MCP panel"))
    terms = [Term("Main Control Panel", ("MCP",))]
    model = assemble(specification, Extraction(readings=readings), "fast", terms)
    assert blocks(model) == {"Rig System", "Main Control Panel"}


def test_an_application_that_the_system_serves_is_not_the_system():
    serves = "The [T1 rig system] shall [do2 wake :: by1 obj3] the [T3 application].\n"
    assert blocks(modelled(serves * 80)) == {"Rig System", "Application"}
