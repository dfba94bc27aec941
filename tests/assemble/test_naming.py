import pytest

from reqloom.assemble.naming import performers_of, whole_name
from reqloom.model.frames import Deed
from tests.assemble.labelled import read


def first_deed(text):
    _, (reading,) = read(text)
    return next(reading.every(Deed)), reading


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("It [do1 checks :: obj2] the [I2 cable twist].", "Check cable twist"),
        ("The [I1 order] is [do2 checked :: obj1 by3] by the [A3 clerk].", "Check order"),
        ("They [do1 pause :: obj3] or [do2 cancel :: obj3] an [O3 infusion].", "Pause infusion"),
        ("It [send1 sends :: item2 to3] a [I2 bill] to the [A3 buyer].", "Send bill to buyer"),
        (
            "It [send1 notifies :: to2 item3] the [A2 pilot] of a [I3 fault].",
            "Notify pilot of fault",
        ),
        ("It [do1 waits :: obj2] for the [I2 permit].", "Wait for permit"),
        ("It [do1 checks :: obj2] the [T2 line] for air.", "Check line for air"),
        ("They [do1 call] for help.", "Call for help"),
        ("They [do1 close] and [do2 lock :: obj3] the [T3 door].", "Close door"),
        ("It [do1 opens :: obj2,3] the [T2 vent] or the [T3 drain].", "Open vent or drain"),
        ("It [do1 logs :: obj2,3] the [I2 mass] of the [I3 load].", "Log mass of load"),
        ("It [do1 takes :: obj2] [O2 shocks] of up to five g.", "Take shocks"),
        ("It [do1 marks :: obj2] [O2 faults] with visible and audible signs.", "Mark faults"),
        ("It [do1 holds :: obj2] the [T2 brake] for 5 s.", "Hold brake"),
        ("It [do1 checks :: obj2] the [T2 line] for air, oil and dirt.", "Check line"),
    ],
)
def test_a_deed_is_named_by_its_verb_and_what_completes_it(text, name):
    assert whole_name(*first_deed(text)) == name


@pytest.mark.parametrize(
    "text",
    [
        "The [T1 hub] [send2 sends :: from1 item3 to4] [I3 data] to the [T4 node].",
        "The [T1 hub] [send2 receives :: to1 item3 from4] [I3 data] from the [T4 node].",
        "[I3 Data] is [send2 sent :: from1 item3 to4] to the [T4 node] by the [T1 hub].",
    ],
)
def test_a_transfer_is_performed_by_its_subject_or_agent(text):
    deed, _ = first_deed(text)
    assert [name.text for name in performers_of(deed)] == ["hub"]
