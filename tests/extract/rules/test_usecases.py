import pytest

from tests.extract.reading import edges, model_of, names


@pytest.mark.parametrize(
    "text",
    [
        "The operator shall be able to print a label.",
        "The operator can print a label.",
        "The press shall allow the operator to print a label.",
        "It shall be possible for the operator to print a label.",
        "As an operator, I want to print a label so that I can ship the box.",
    ],
)
def test_what_a_person_can_do_is_a_use_case(text):
    assert edges(model_of(text), "association") == [("Operator", "Print Label")]


def test_each_object_is_a_goal_of_its_own():
    model = model_of("The clerk shall be able to view orders and invoices.")
    assert names(model, "usecase") == ["View Orders", "View Invoices"]


def test_what_is_forbidden_is_no_use_case():
    assert not names(model_of("The guest shall not be able to delete a booking."), "usecase")


def test_a_routine_part_is_included_and_an_optional_one_extends():
    model = model_of("""
        The driver shall be able to pay a toll.
        Paying a toll always includes reading the plate.
        While paying a toll, the driver may request a receipt.
    """)
    assert edges(model, "include") == [("Pay Toll", "Read Plate")]
    assert edges(model, "extend") == [("Request Receipt", "Pay Toll")]


def test_a_list_of_contents_includes_no_use_case():
    model = model_of("""
        The analyst shall be able to print a report.
        The report shall include command sequences.
    """)
    assert not edges(model, "include")


def test_one_actor_can_be_a_kind_of_another():
    text = "A doctor can read a chart. A surgeon is a doctor. A surgeon can book a theatre."
    assert edges(model_of(text, "usecase"), "generalization") == [("Surgeon", "Doctor")]


@pytest.mark.parametrize(
    ("text", "case"),
    [
        ("The editor shall provide the user the capability to search a file.", "Search File"),
        ("The user shall be able to key in a name.", "Key in Name"),
        ("The user shall be able to issue a rehide instruction.", "Issue Rehide Instruction"),
        ("The editor shall allow the user to pick a font, then prompt the user.", "Pick Font"),
    ],
)
def test_a_goal_is_named_whole_and_only_the_actors_own(text, case):
    assert names(model_of(text), "usecase") == [case]


@pytest.mark.parametrize(
    ("deed", "goals"),
    [
        ("take a car out of service", ["Take Car Out of Service"]),
        ("read out and clear the log", ["Read Out Log", "Clear Log"]),
    ],
)
def test_a_goal_keeps_the_words_that_complete_its_verb(deed, goals):
    assert names(model_of(f"The technician shall be able to {deed}."), "usecase") == goals


def test_who_can_do_everything_that_another_can_is_a_kind_of_them():
    text = "A clerk can issue a refund. A manager can do everything a clerk can."
    assert edges(model_of(text, "usecase"), "generalization") == [("Manager", "Clerk")]


def test_who_takes_part_is_an_actor():
    text = "A guest can settle a bill. The bank takes part in settling a bill."
    assert edges(model_of(text, "usecase"), "association") == [
        ("Guest", "Settle Bill"),
        ("Bank", "Settle Bill"),
    ]


def test_this_refers_to_no_use_case_of_another_requirement():
    text = """
        The operator shall be able to print a label.
        The press shall verify the data. This includes checking the length.
    """
    assert edges(model_of(text), "include") == []


def test_each_gerund_of_what_is_provided_is_a_goal():
    text = (
        "The portal provides tenants with services for creating, signing, and storing leases. "
        "It also provides the function of browsing flats."
    )
    assert names(model_of(text, "usecase"), "usecase") == [
        "Create Leases",
        "Sign Leases",
        "Store Leases",
        "Browse Flats",
    ]


def test_the_reason_of_a_story_is_no_use_case():
    text = "As a tenant, I want to report a leak so that I can protect the floor and claim damages."
    assert names(model_of(text, "usecase"), "usecase") == ["Report Leak"]


def test_the_user_of_a_storys_criteria_is_its_role():
    text = "As a tenant, I want to report a leak. The user can attach a photo."
    assert names(model_of(text, "usecase"), "actor") == ["Tenant"]


def test_a_common_noun_makes_a_goal_unless_its_verb_is_empty_too():
    text = "The planner can create tasks. The planner can perform operations."
    assert names(model_of(text, "usecase"), "usecase") == ["Create Tasks"]


@pytest.mark.parametrize(
    ("text", "goals"),
    [
        ("As a clerk I need to print a label.", ["Print Label"]),
        ("The clerk shall be able to view but not edit invoices.", ["View Invoices"]),
        ("The clerk shall be able to view orders but not invoices.", ["View Orders"]),
        (
            "The tool shall let the clerk schedule, pause and cancel jobs.",
            ["Schedule Jobs", "Pause Jobs", "Cancel Jobs"],
        ),
    ],
)
def test_the_goals_are_those_that_the_sentence_grants(text, goals):
    assert names(model_of(text), "usecase") == goals


def test_an_included_goal_keeps_its_particle():
    text = "A member can reserve a book. Reserving a book requires the member to log in."
    assert edges(model_of(text, "usecase"), "include") == [("Reserve Book", "Log In")]


@pytest.mark.parametrize(
    "text",
    [
        "Nurses record symptoms.",
        "Nurses have the ability to record symptoms.",
        "Nurses are tasked with recording symptoms.",
        "A nurse is in charge of recording symptoms.",
        "The nurse's duties include recording the symptoms.",
        "A nurse uses the app for recording the symptoms.",
        "The app is used by nurses. They record symptoms.",
    ],
)
def test_a_description_gives_a_duty_in_many_ways(text):
    assert edges(model_of(text, "usecase"), "association") == [("Nurse", "Record Symptoms")]


def test_a_contrast_gives_each_actor_its_own_goals():
    text = "The app enables drivers to accept rides, while passengers book rides and pay the fare."
    model = model_of(text, "usecase")
    assert [actor for actor, _ in edges(model, "association")] == [
        "Driver",
        "Passenger",
        "Passenger",
    ]
    assert not edges(model, "extend")


def test_the_listed_functions_of_a_role_are_its_goals():
    model = model_of("For clerks, the main functions are order entry and stock review.", "usecase")
    assert edges(model, "association") == [("Clerk", "Order Entry"), ("Clerk", "Stock Review")]
