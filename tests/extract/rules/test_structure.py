import pytest

from tests.extract.reading import edges, model_of, names


@pytest.mark.parametrize(
    "text",
    [
        "The hoist shall consist of a drum and two brakes.",
        "The hoist is made up of a drum and 2 brakes.",
        "The hoist shall be fitted with a drum and two brakes.",
        "The parts of the hoist are a drum and two brakes.",
        "Inside the hoist are a drum and two brakes.",
        "Hoist = drum + 2 brakes.",
    ],
)
def test_parts_and_their_counts_are_read_in_any_wording(text):
    found = edges(model_of(text), "composition", "multiplicity")
    assert found == [("Hoist", "Drum", ""), ("Hoist", "Brake", "2")]


@pytest.mark.parametrize(
    "text",
    [
        "A valve is either a gate valve or a ball valve.",
        "There are two kinds of valve: the gate valve and the ball valve.",
        "The gate valve and the ball valve are types of valve.",
        "Valve types: gate valve, ball valve.",
    ],
)
def test_kinds_specialise_their_general_block(text):
    model = model_of(text)
    assert edges(model, "generalization") == [("Gate Valve", "Valve"), ("Ball Valve", "Valve")]
    assert not edges(model, "composition")


@pytest.mark.parametrize(
    ("text", "name", "value"),
    [
        ("The mast shall have a height of at least 12 m.", "height", "at least 12 m"),
        ("The mass of the mast shall not exceed 80 kg.", "mass", "not exceed 80 kg"),
        ("The mast is 12 m high.", "height", "12 m"),
    ],
)
def test_a_value_keeps_its_quantity_as_written(text, name, value):
    model = model_of(text)
    (found,) = model.of_kind("value")
    assert (model.by_id[found.owner].name, found.name, found.words("value")) == (
        "Mast",
        name,
        value,
    )
    assert names(model, "block") == ["Mast"]


def test_what_a_block_lacks_is_not_its_part():
    assert not edges(model_of("The rover shall have no tether."), "composition")


def test_the_contents_of_a_message_are_its_fields():
    model = model_of("The status message shall contain the mode and a time stamp.")
    assert (names(model, "value"), edges(model, "composition")) == (["mode", "time stamp"], [])


def test_a_lone_duty_is_an_operation_and_satisfies_its_requirement():
    model = model_of("The logger shall calculate a checksum.")
    assert names(model, "operation") == ["Calculate checksum"]
    assert model.of_kind("block")[0].satisfies == ("R1",)


def test_a_prohibition_stays_word_for_word_on_its_block():
    model = model_of("The heater shall not run while the tank is below 10 %.")
    (constraint,) = model.of_kind("constraint")
    assert constraint.name == "shall not run while the tank is below 10 %"
    assert model.by_id[constraint.owner].name == "Heater"
    assert not names(model, "operation")


def test_a_data_definition_gives_a_block_its_values():
    model = model_of("Fault Report – fault number, source and time stamp.")
    assert names(model, "block") == ["Fault Report"]
    assert names(model, "value") == ["fault number", "source", "time stamp"]


def test_a_denied_subject_stays_in_its_constraint():
    model = model_of("The valve shall open.\nNo valve shall be open after a reset.")
    assert names(model, "constraint") == ["No valve shall be open after a reset"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The rack holds between two and eight shelves.", [("Rack", "Shelf", "2..8")]),
        ("The lift comprises one panel per floor.", [("Lift", "Panel", "1..*")]),
        (
            "The pack consists of 12 modules, each containing 8 cells.",
            [("Pack", "Module", "12"), ("Module", "Cell", "8")],
        ),
        (
            "The turbine has a rotor with three blades.",
            [("Turbine", "Rotor", ""), ("Rotor", "Blade", "3")],
        ),
    ],
)
def test_ranges_rates_and_parts_of_parts_are_counted(text, expected):
    model = model_of(text, "bdd")
    assert edges(model, "composition", "multiplicity") == expected
    assert names(model, "value") == []


@pytest.mark.parametrize("text", ["The motor is rated at 3 kW.", "Power of the motor: 3 kW."])
def test_a_value_is_shown_once_on_its_block(text):
    model = model_of(f"The hoist comprises a drum and a motor.\n{text}")
    shown = [
        (model.by_id[e.owner].name, e.words("value")) for e in model.of_kind("value", "constraint")
    ]
    assert shown == [("Motor", "3 kW")]


def test_a_quality_is_a_constraint_unless_no_test_can_verify_it():
    text = """
        The hoist comprises a drum and a motor.
        The motor shall comply with IEC 60034.
        The drum shall be robust.
    """
    model = model_of(text)
    shown = [(model.by_id[e.owner].name, e.name) for e in model.of_kind("constraint")]
    assert shown == [("Motor", "shall comply with IEC 60034")]


def test_what_must_not_happen_is_no_block():
    model = model_of("The hoist comprises a drum.\nNo fault shall cause the load to drop.")
    assert names(model, "block") == ["Hoist", "Drum"]


def test_a_numbered_entry_of_a_data_dictionary_is_a_value_of_the_system():
    model = model_of("""
        The archive shall store each frame.
        Status Report – the functional state of each component.
        Capacity – the archive shall be large.
    """)
    assert [(model.by_id[v.owner].name, v.name.lower()) for v in model.of_kind("value")] == [
        ("Archive", "status report")
    ]


@pytest.mark.parametrize(
    ("count", "multiplicity"),
    [
        ("one or more", "1..*"),
        ("zero or more", "0..*"),
        ("2 or more", "2..*"),
        ("one or several", "1..*"),
        ("one or two", "1..2"),
        ("four or fewer", "0..4"),
        ("at least one", "1..*"),
        ("up to four", "0..4"),
        ("two to four", "2..4"),
        ("1..4", "1..4"),
        ("any number of", "0..*"),
        ("1,024", "1024"),
        ("twenty-four", "24"),
        ("a dozen", "12"),
        ("one hundred", "100"),
    ],
)
def test_a_count_is_a_multiplicity_and_no_part_of_the_name(count, multiplicity):
    model = model_of(f"The hoist shall consist of a drum and {count} brakes.")
    found = edges(model, "composition", "multiplicity")
    assert found == [("Hoist", "Drum", ""), ("Hoist", "Brake", multiplicity)]


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        (
            "The radio shall include a primary and a backup antenna.",
            ["Primary Antenna", "Backup Antenna"],
        ),
        (
            "The radio shall consist of two subsystems, namely the tuner and the dial.",
            ["Tuner", "Dial"],
        ),
        ("The radio shall be made of stainless steel.", []),
        ("THE RADIO SHALL BE FITTED WITH A DIAL AND ONE KNOB.", ["DIAL", "KNOB"]),
        ("The radio shall consist of a 7-inch dial and a 4 mm pin.", ["7-inch Dial", "4 mm Pin"]),
    ],
)
def test_only_what_names_a_part_is_one(text, parts):
    assert [part for _, part in edges(model_of(text), "composition")] == parts


def test_what_some_things_are_is_a_kind_of_them():
    model = model_of("Some valves are regulators.", "bdd")
    assert edges(model, "generalization") == [("Regulator", "Valve")]


def test_an_abstraction_that_the_text_counts_is_a_block():
    model = model_of("Each order consists of lines, each of which contains a product.", "bdd")
    assert ("Order", "Line") in edges(model, "composition")


@pytest.mark.parametrize("quantity", ["24 V DC ± 10%", "5 MP", "10 years or more"])
def test_a_quantity_ends_where_the_next_part_begins(quantity):
    model = model_of(f"The rover shall carry a camera with a rating of {quantity} and two lamps.")
    assert [value.words("value") for value in model.of_kind("value")] == [quantity]


def test_one_or_more_is_no_constraint():
    assert not names(model_of("The hoist shall consist of one or more brakes."), "constraint")


@pytest.mark.parametrize("opening", ["There are", "We distinguish between"])
def test_listed_namesakes_are_kinds(opening):
    model = model_of(f"{opening} gate valves and ball valves.", "bdd")
    assert edges(model, "generalization") == [("Gate Valve", "Valve"), ("Ball Valve", "Valve")]
