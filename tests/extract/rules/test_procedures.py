from tests.extract.reading import edges, model_of, names


def flows(text):
    return edges(model_of(text, "activity"), "flow", "guard")


def test_steps_follow_the_order_of_the_deeds_not_of_the_words():
    text = "After the cook has washed the rice, she boils the water. She then serves the dish."
    assert flows(text) == [("Wash rice", "Boil water", ""), ("Boil water", "Serve dish", "")]


def test_the_branches_of_a_choice_meet_again():
    found = flows(
        "The clerk weighs the parcel. If the parcel is heavy, the clerk calls a porter. "
        "Otherwise the clerk lifts the parcel. Finally the clerk prints a receipt."
    )
    assert set(found) == {
        ("Weigh parcel", "Parcel is heavy?", ""),
        ("Parcel is heavy?", "Call porter", "yes"),
        ("Parcel is heavy?", "Lift parcel", "no"),
        ("Call porter", "Print receipt", ""),
        ("Lift parcel", "Print receipt", ""),
    }


def test_deeds_at_the_same_time_fork():
    found = flows("Close the lid. Heat the tank. At the same time, stir the mix. Drain the tank.")
    assert {(source, target) for source, target, _ in found} == {
        ("Close lid", "Heat tank"),
        ("Close lid", "Stir mix"),
        ("Heat tank", "Drain tank"),
        ("Stir mix", "Drain tank"),
    }


def test_until_makes_a_loop():
    found = flows("Flush the line until the water is clear. Then close the valve.")
    assert ("Water is clear?", "Flush line", "no") in found
    assert ("Water is clear?", "Close valve", "yes") in found


def test_each_action_is_in_the_lane_of_its_performer():
    model = model_of("The buyer sends an order. Then the seller packs the goods.", "activity")
    lanes = [model.by_id[action.performer].name for action in model.of_kind("action")]
    assert lanes == ["Buyer", "Seller"]


def test_unrelated_requirements_are_not_chained():
    model = model_of("""
        The logger shall store each sample.
        The logger shall compress the archive.
        The logger shall blink the lamp.
    """)
    assert not edges(model, "flow")
    assert names(model, "operation") == ["Store each sample", "Compress archive", "Blink lamp"]


def test_a_command_gives_a_use_case_a_message_and_an_activity():
    model = model_of(
        "Upon receipt of a Reset command, the logger shall clear the counters and send an event."
    )
    assert names(model, "usecase") == ["Reset"]
    assert edges(model, "message", "label") == [("Command Sender", "Logger", "Reset command")]
    assert names(model, "action") == ["Receive Reset command", "Clear counters", "Send event"]


STEPS = """
ED-1: When saving a file, the editor shall take the following steps:

1. The editor shall ask for a name.
2. The editor shall check that the name is free. If it is not, the editor shall:
   - write a copy,
   - then rename the copy.
3. The editor shall check that the disk is ready. If it is not, the editor shall sound a beep.
"""


def test_a_list_of_sentences_under_a_lead_in_is_one_procedure():
    model = model_of(STEPS, is_document=True)
    assert names(model, "activity") == ["Saving file"]
    assert set(edges(model, "flow", "guard")) == {
        ("Ask for name", "Check name is free", ""),
        ("Check name is free", "Name is free?", ""),
        ("Name is free?", "Write copy", "no"),
        ("Write copy", "Rename copy", ""),
        ("Rename copy", "Check disk is ready", ""),
        ("Name is free?", "Check disk is ready", "yes"),
        ("Check disk is ready", "Disk is ready?", ""),
        ("Disk is ready?", "Sound beep", "no"),
        ("Disk is ready?", "End", "yes"),
    }


def test_a_missing_input_is_settled_before_the_deed():
    model = model_of(
        "Upon receipt of a Dump command, the logger shall write the log. "
        "If no file is specified, the logger shall use the default file."
    )
    assert ("Use default file", "Write log") in edges(model, "flow")


def test_a_plural_pronoun_means_the_plural_noun():
    assert ("Check state of valves", "Close valves", "") in flows(
        "Check the state of the valves. Then close them."
    )


def test_pointers_and_remarks_are_no_operations():
    model = model_of("""
        The logger shall provide an interface for printing a log.
        The logger shall periodically or on request check the disk.
        See Table 3 for the formats.
        This will be revised over time.
    """)
    assert names(model, "operation") == ["Provide interface for printing log", "Check disk"]
