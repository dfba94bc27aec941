from dataclasses import replace

from reqloom.assemble import assemble
from reqloom.model import Extraction, ItemFlow, Message, Scenario
from tests.assemble.labelled import modelled, read

ORDER = (
    "The [T1 panel] shall [send2 send :: from1 item3 to4] a [I3 stop order] to the [T4 drive].\n"
)
FILLER = "# Loads\n" + "The [T1 drive] shall [do2 check :: by1 obj3] the [O3 load].\n" * 90


def drawn(model):
    return [
        " ".join(
            [
                *map(str, message.fragments),
                model.by_id[message.source].name,
                "-x" if message.negated else "-->" if message.reply else "->",
                f"{model.by_id[message.target].name}: {message.label}",
            ]
        )
        for message in model.every(Message)
    ]


def use_case(text, *steps):
    """`steps` has each sentence's number, or None."""
    specification, readings = read(text, described=True)
    numbered = zip(specification.passages, steps or [None] * len(readings), strict=True)
    passages = tuple(replace(passage, step=step) for passage, step in numbered)
    return assemble(
        replace(specification, passages=passages), Extraction(readings=readings), "fast"
    )


def test_an_answer_to_nobody_goes_back_to_whoever_asked():
    model = modelled(ORDER + "The [T1 drive] shall [send2 return :: from1 item3] its [I3 status].")
    assert drawn(model) == ["Panel -> Drive: stop order", "Drive --> Panel: return status"]


def test_a_limit_is_on_the_message_that_it_times():
    model = modelled(
        ORDER + "The [T1 drive] shall [send2 send :: from1 item3 to4] a [I3 report] to the "
        "[T4 logger] within [Q5 2 s :: of2]."
    )
    assert [message.words("limit") for message in model.every(Message)] == ["", "within 2 s"]


def test_a_trigger_that_names_the_last_message_is_not_drawn_again():
    model = modelled(
        ORDER + "[C1 When the [T2 drive] [send3 receives :: to2 item4 from5] the [I4 order] from "
        "the [T5 panel]], it shall [send6 send :: from2 item7 to8 if1] a [I7 pulse] "
        "to the [T8 brake]."
    )
    assert drawn(model) == ["Panel -> Drive: stop order", "Drive -> Brake: pulse"]


def test_a_condition_and_its_opposite_are_one_alternative():
    model = modelled(
        ORDER
        + "[C1 If the rope is slack], the [T2 drive] shall [send3 send :: from2 item4 to5 if1] "
        "a [I4 pulse] to the [T5 brake], [C6 otherwise] it shall [send7 send :: from2 item8 to9 "
        "if6 or3] a [I8 note] to the [T9 logger]."
    )
    assert drawn(model)[1:] == [
        "alt [rope is slack] Drive -> Brake: pulse",
        "alt [otherwise] Drive -> Logger: note",
    ]
    assert len({m.fragments[0].group for m in model.every(Message) if m.fragments}) == 1


def test_either_receiver_is_an_alternative():
    model = modelled(
        ORDER + "The [T1 drive] shall [send2 send :: from1 item3 to4,5] a [I3 pulse] to either the "
        "[T4 brake] or the [T5 clutch]."
    )
    assert drawn(model)[1:] == [
        "alt [to Brake] Drive -> Brake: pulse",
        "alt [to Clutch] Drive -> Clutch: pulse",
    ]


def test_what_is_sent_until_something_is_a_loop():
    model = modelled(
        ORDER + "The [T1 drive] shall [send2 send :: from1 item3 to4 if5] a [I3 pulse] to the "
        "[T4 brake] [C5 until the drum stops]."
    )
    assert drawn(model)[1] == "loop [until the drum stops] Drive -> Brake: pulse"


def test_a_forbidden_message_is_negated_and_one_that_need_not_be_sent_is_absent():
    model = modelled(
        ORDER + "The [T1 drive] shall not [send2 send :: not from1 item3 to4] a [I3 key] to the "
        "[T4 panel].\nThe [T1 drive] need not [send2 send :: from1 item3 to4] a [I3 note] to the "
        "[T4 panel]."
    )
    assert drawn(model) == ["Panel -> Drive: stop order", "Drive -x Panel: key"]


def test_a_lone_message_is_left_to_its_flow_where_the_text_has_a_scenario():
    model = modelled(
        f"# Stopping\n{ORDER}The [T1 drive] shall [send2 return :: from1 item3] its [I3 status].\n"
        "# Logging\nThe [T1 drive] shall [send2 send :: from1 item3 to4] a [I3 note] "
        "to the [T4 logger]."
    )
    assert [scenario.name for scenario in model.every(Scenario)] == ["Stopping"]
    assert "Logger" in {model.by_id[flow.target].name for flow in model.every(ItemFlow)}


def test_a_long_document_follows_an_item_into_another_section():
    passed_on = (
        "[C1 When the [T2 drive] [send3 receives :: to2 item4] a [I4 stop order]], it shall "
        "[send6 send :: from2 item7 to8 if1] a [I7 pulse] to the [T8 brake].\n"
    )
    known = "The [T1 panel] shall [do2 lock :: by1].\nThe [T1 brake] shall [do2 hold :: by1].\n" * 9
    model = modelled(f"# Panel\n{ORDER}{FILLER}{known}# Braking\n{passed_on}")
    assert drawn(model) == ["Panel -> Drive: stop order", "Drive -> Brake: pulse"]


def test_a_use_case_is_a_dialogue_with_each_extension_after_its_step():
    model = use_case(
        """
        # Main success scenario
        The [A1 driver] [send2 enters :: from1 item3] a [I3 code].
        The [T1 system] [do2 checks :: by1 obj3] the [I3 code].
        The [T1 system] [send2 prints :: from1 item3] a [I3 ticket].
        # Extensions
        The code is wrong.
        The [T1 system] [send2 shows :: from1 item3] a [I3 warning].
        [do1 Return :: again] to step 1.
        """,
        *("1", "2", "3", "2a", "2a1", "2a2"),
    )
    assert drawn(model) == [
        "Driver -> System: enter code",
        "System -> System: check code",
        "break [The code is wrong] System --> Driver: show warning",
        "System --> Driver: print ticket",
    ]


def test_steps_that_name_nobody_are_a_users_orders_and_the_systems_passives():
    model = use_case(
        """
        # Basic flow
        [do1 Select :: obj2] the [I2 sensor type].
        The [I1 offset] is [send2 displayed :: item1].
        """
    )
    assert drawn(model) == ["User -> System: select sensor type", "System --> User: display offset"]


def test_a_step_in_which_the_reader_found_no_verb_is_still_its_subjects():
    model = use_case(
        """
        # Normal course
        The [A1 driver] [send2 enters :: from1 item3] a [I3 code].
        The [T1 system] [send2 prints :: from1 item3] a [I3 ticket].
        The [A1 driver] takes the ticket.
        """
    )
    assert drawn(model)[-1] == "Driver -> System: take ticket"


def test_what_only_one_side_does_is_no_dialogue():
    model = use_case(
        """
        The [A1 clerk] [do2 opens :: by1 obj3] the [I3 claim].
        The [A1 clerk] [do2 signs :: by1 obj3] the [I3 claim].
        """,
        *("1", "2"),
    )
    assert not drawn(model)


def test_a_bare_otherwise_is_the_opposite_of_the_last_condition():
    model = modelled(
        "[C1 If the rope is slack], the [T2 drive] shall [send3 send :: from2 item4 to5 if1] a "
        "[I4 pulse] to the [T5 brake].\n[C1 Otherwise], the [T2 drive] shall "
        "[send3 send :: from2 item4 to5 if1] a [I4 note] to the [T5 logger]."
    )
    assert [message.fragments[0].operator for message in model.every(Message)] == ["alt", "alt"]


def test_what_must_come_before_a_message_does_though_it_is_written_after():
    model = modelled(
        ORDER + "[C1 Before sending the stop order], the [T2 panel] shall "
        "[send3 send :: from2 item4 to5 if1] a [I4 warning] to the [T5 horn]."
    )
    assert [message.label for message in model.every(Message)] == ["warning", "stop order"]


def test_a_stimulus_whose_sender_the_document_never_gives_gets_none():
    known = "The [T1 brake] shall [do2 hold :: by1].\n" * 9
    model = modelled(
        f"{FILLER}{known}# Braking\n[C1 Upon [send2 receipt :: to4 item3] of a [I3 halt]], the "
        "[T4 drive] shall [do5 cut :: by4 obj6 if1] the [O6 torque], [do7 log :: by4 obj8 if1] the "
        "[O8 cause] and [send9 send :: from4 item10 to11 if1] a [I10 pulse] to the [T11 brake]."
    )
    assert drawn(model) == [
        "Drive -> Drive: receive halt",
        "Drive -> Drive: cut torque",
        "Drive -> Drive: log cause",
        "Drive -> Brake: pulse",
    ]
