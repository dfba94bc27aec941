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
