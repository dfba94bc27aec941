import pytest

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


def guarded(text):
    return set(edges(model_of(text, "activity"), "flow", "guard"))


def test_alternatives_are_a_decision_and_each_goes_on_where_its_outcome_is_named():
    assert guarded(
        "The supervisor approves or rejects the claim. If the claim is rejected, the clerk sends "
        "a letter. If the claim is approved, the clerk pays the claim. Finally the clerk closes "
        "the file."
    ) == {
        ("Approve or reject?", "Approve claim", "approve"),
        ("Approve or reject?", "Reject claim", "reject"),
        ("Reject claim", "Send letter", ""),
        ("Approve claim", "Pay claim", ""),
        ("Pay claim", "Close file", ""),
        ("Send letter", "Close file", ""),
    }


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Run the test. If the test passes, enable the outputs; otherwise retry up to three "
            "times and then raise an alarm.",
            {
                ("Test passes?", "Retry up to three times?", "no"),
                ("Retry up to three times?", "Run test", "yes"),
                ("Retry up to three times?", "Raise alarm", "no"),
            },
        ),
        (
            "For each channel, read the sensor and store the value. After all channels have been "
            "read, send the report.",
            {("Store value", "Another channel?", ""), ("Another channel?", "Send report", "no")},
        ),
        (
            "The unit checks whether the door is closed. If so, it locks the door. If not, it "
            "sounds a buzzer and checks again.",
            {
                ("Door is closed?", "Lock door", "yes"),
                ("Door is closed?", "Sound buzzer", "no"),
                ("Sound buzzer", "Check whether door is closed", ""),
            },
        ),
        (
            "Inspect the weld. Parts that pass are painted, and parts that fail are scrapped.",
            {("Parts pass?", "Paint parts", "yes"), ("Parts pass?", "Scrap parts", "parts fail")},
        ),
        (
            "The reader checks the ticket. On success the gate opens. On failure a bell is rung.",
            {("Success?", "Open gate", "yes"), ("Success?", "Ring bell", "failure")},
        ),
        (
            "Remove the cover, unless the light is on, and clean the filter.",
            {("Remove cover", "Clean filter", ""), ("Light is on?", "Clean filter", "yes")},
        ),
        (
            "Measure the shaft. If it is worn, replace the bearing.",
            {("Shaft worn?", "Replace bearing", "yes")},
        ),
    ],
)
def test_branches_and_loops_as_engineers_write_them(text, expected):
    assert guarded(text) >= expected


def test_a_step_done_again_or_waited_for_is_no_loop():
    assert guarded(
        "Weigh the sample. Wait until the oven reaches 105 °C. Then weigh the sample again."
    ) == {
        ("Weigh sample", "Wait until oven reaches 105 °C", ""),
        ("Wait until oven reaches 105 °C", "Weigh sample again", ""),
    }


def test_work_done_while_other_work_goes_on_runs_beside_it():
    assert guarded(
        "The operator loads the tray. While the robot welds the seam, the operator fetches a part."
    ) == {("Load tray", "Weld seam", ""), ("Load tray", "Fetch part", "")}


CHOICE = """
WD-1: Upon receipt of a Recover command, the watchdog shall take one of the following actions:

a) Restart the task
b) Send an event
c) Take no action
"""


def test_one_of_a_list_of_deeds_is_a_choice_and_a_denial_stays_in_its_name():
    assert set(edges(model_of(CHOICE, is_document=True), "flow")) == {
        ("Receive Recover command", "Which action?"),
        ("Which action?", "Restart task"),
        ("Which action?", "Send event"),
        ("Which action?", "Take no action"),
    }


def test_beginning_to_do_something_opens_no_procedure():
    model = model_of("""
        At dusk, the logger shall begin recording the temperature.
        If the disk is full, the logger shall delete the oldest file.
    """)
    assert not edges(model, "flow")


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("Call the agency. If the order is correct, release it.", "Release order"),
        ("Weigh the bag. If the answer is yes, load it.", "Load bag"),
        ("Call the buyers. Then send them a reminder.", "Send reminder"),
        ("Take the contract to Ms. Lee.", "Take contract to Ms Lee"),
    ],
)
def test_an_action_is_named_with_what_it_acts_on(text, action):
    assert names(model_of(text, "activity"), "action")[-1].startswith(action)


def test_if_not_answers_the_check_before_it():
    text = "Check whether the lid is shut. If not, sound the horn. Otherwise start the pump."
    guarded = [edge[1:] for edge in edges(model_of(text, "activity"), "flow", "guard") if edge[2]]
    assert guarded == [("Sound horn", "no"), ("Start pump", "yes")]


def test_a_bare_participle_follows_the_deed_that_it_names():
    text = "The clerk accepts or rejects the order. If rejected, the buyer is informed."
    assert ("Reject order", "Inform buyer") in edges(model_of(text, "activity"), "flow")


def test_three_listed_deeds_are_three_options():
    text = "When a device arrives, the fitter inspects it. It is repaired, replaced or scrapped."
    model = model_of(text, "activity")
    assert [guard for *_, guard in edges(model, "flow", "guard") if guard] == [
        "repair",
        "replace",
        "scrap",
    ]
    assert names(model, "action")[0] == "Inspect device"


def test_a_deed_for_one_sort_of_thing_is_a_branch():
    text = "The clerk reads the orders. For urgent orders, she calls a courier."
    assert names(model_of(text, "activity"), "decision") == ["Urgent orders?"]


@pytest.mark.parametrize(
    ("text", "actions"),
    [
        ("The claim is either approved or declined.", ["Approve claim", "Decline claim"]),
        ("If it is late, a fine and a note are sent.", ["Send fine", "Send note"]),
        ("Plan the work. Next comes the design.", ["Plan work", "Design"]),
    ],
)
def test_each_deed_of_a_compound_sentence_is_an_action(text, actions):
    assert names(model_of(text, "activity"), "action") == actions


def test_yes_and_no_answer_one_question():
    text = "Decide whether to hire her. If yes, send a contract. If no, send a refusal."
    guarded = [edge[1:] for edge in edges(model_of(text, "activity"), "flow", "guard") if edge[2]]
    assert guarded == [("Send contract", "yes"), ("Send refusal", "no")]


def test_the_former_and_the_latter_case_follow_their_options():
    text = (
        "The editor approves the draft or requests changes. In the latter case the author revises "
        "the draft. In the former case, the draft is published."
    )
    flows = edges(model_of(text, "activity"), "flow")
    assert flows[2:] == [("Request changes", "Revise draft"), ("Approve draft", "Publish draft")]
