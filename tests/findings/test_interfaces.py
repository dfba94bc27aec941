from tests.findings.checked import keys

SENDS = "The [T1 radar] shall [send2 send :: from1 item3 to4] the [I3 {}]{} to the [T4 tracker]."
TAKES = (
    "The [T1 tracker] shall [send2 receive :: to1 item3 from4] the [I3 {}]{} from the [T4 radar]."
)
WHOLE = "The [T1 system :: part2,3] shall consist of a [T2 radar] and a [T3 tracker]."
AGREED = (WHOLE, SENDS.format("plot", ""), TAKES.format("plot", ""))


def test_an_item_that_only_one_end_has_is_reported_where_both_ends_are_specified():
    assert keys("unreceived_item", *AGREED, SENDS.format("heartbeat", "")) == [("R4",)]
    assert keys("unproduced_item", *AGREED, TAKES.format("clutter map", "")) == [("R4",)]


def test_a_document_that_states_each_transfer_once_is_not_asked_for_the_other_end():
    assert keys("unreceived_item", WHOLE, SENDS.format("plot", ""), TAKES.format("map", "")) == []


def test_two_units_for_one_item_are_reported_but_not_two_spellings_of_one():
    sent = SENDS.format("range", " in km")
    assert keys("interface_mismatch", sent, TAKES.format("range", " in miles")) == [("R1", "R2")]
    assert keys("interface_mismatch", sent, TAKES.format("range", " in kilometres")) == []


def test_a_receiver_must_take_the_whole_range_that_is_sent():
    sent = SENDS.format("range", ", of [Q5 0 to 9 km :: of3],")
    narrow, wide = (TAKES.format("range", f", of [Q5 0 to {m} m :: of3],") for m in (5000, 9000))
    assert keys("interface_mismatch", sent, narrow) == [("R1", "R2")]
    assert keys("interface_mismatch", sent, wide) == []
