"""The labels here lack denials and conditions, as the encoder's may: the words alone must tell."""

import re

import pytest

from reqloom.extract.logic import reading_of
from reqloom.extract.notation import parse_written
from reqloom.extract.sentences import Sentence, Words
from reqloom.model.frames import Act, Bounds, Change, HasField, HasPart, Transfer

SHORTHAND = {
    "HUB": "[T1 hub]",
    "SEND": "[send2 send :: from1 item3 to4]",
    "SENDS": "[send2 sends :: from1 item3 to4]",
    "SENDING": "[send2 sending :: from1 item3 to4]",
    "SENT": "[send2 sent :: from1 item3 to4]",
    "IFFED": "[send2 send :: from1 item3 to4 if5]",
    "LOGS": "[I3 logs]",
    "CLOUD": "the [T4 cloud]",
}


def read(line):
    passage, label = parse_written(re.sub(r"[A-Z]{3,}", lambda m: SHORTHAND.get(m[0], m[0]), line))
    context = (Words("R", 0, text) if text else None for text in (passage.lead, passage.before))
    return reading_of(Sentence(Words("R", 200, passage.sentence), "", *context), label, "fast")


def transfers(line):
    return [
        (sent.modality, *(" ".join(n.text for n in role) for role in (sent.items, sent.targets)))
        for sent in read(line).every(Transfer)
    ]


FORBIDDEN = """
The HUB shall not SEND LOGS to CLOUD.
The HUB must never SEND LOGS to CLOUD.
The HUB may not SEND LOGS to CLOUD.
The HUB cannot SEND LOGS to CLOUD.
The HUB mustn't SEND LOGS to CLOUD.
The HUB won't SEND LOGS to CLOUD.
The HUB does not SEND LOGS to CLOUD.
The HUB doesn’t SEND LOGS to CLOUD.
The HUB never SENDS LOGS to CLOUD.
The HUB no longer SENDS LOGS to CLOUD.
The HUB is not to SEND LOGS to CLOUD.
The HUB SHALL NOT SEND LOGS to CLOUD.
The HUB shall SEND no LOGS to CLOUD.
The HUB shall SEND none of the LOGS to CLOUD.
No HUB shall SEND LOGS to CLOUD.
No LOGS shall be SENT by the HUB to CLOUD.
No LOGS are SENT by the HUB to CLOUD.
None of the LOGS may be SENT by the HUB to CLOUD.
Neither the HUB nor its spare shall SEND LOGS to CLOUD.
The HUB shall neither keep nor SEND LOGS to CLOUD.
The HUB shall not keep, copy or SEND LOGS to CLOUD.
The HUB shall not keep them, nor shall it SEND LOGS to CLOUD.
At no time shall the HUB SEND LOGS to CLOUD.
Under no circumstances may the HUB SEND LOGS to CLOUD.
On no account, shall the HUB SEND LOGS to CLOUD.
The HUB shall at no point SEND LOGS to CLOUD.
The HUB shall, under no circumstances, SEND LOGS to CLOUD.
The HUB shall not, even briefly, SEND LOGS to CLOUD.
The HUB is not allowed to SEND LOGS to CLOUD.
The HUB shall not be able to SEND LOGS to CLOUD.
The HUB shall be unable to SEND LOGS to CLOUD.
The HUB is prohibited from SENDING LOGS to CLOUD.
The HUB is forbidden to SEND LOGS to CLOUD.
The HUB shall be prevented from SENDING LOGS to CLOUD.
The HUB shall refuse to SEND LOGS to CLOUD.
The HUB shall refrain from SENDING LOGS to CLOUD.
The HUB shall stop SENDING LOGS to CLOUD.
The [T5 guard] shall prevent the HUB from SENDING LOGS to CLOUD.
The [T5 guard] shall block the HUB from SENDING LOGS to CLOUD.
The [T5 guard] shall not allow the HUB to SEND LOGS to CLOUD.
The [T5 guard] shall ensure that no HUB SENDS LOGS to CLOUD.
The [T5 guard] shall ensure that the HUB does not SEND LOGS to CLOUD.
It shall not be possible for the HUB to SEND LOGS to CLOUD.
It shall be impossible for the HUB to SEND LOGS to CLOUD.
It is forbidden for the HUB to SEND LOGS to CLOUD.
SENDING LOGS from the HUB to CLOUD is prohibited.
SENDING LOGS from the HUB to CLOUD is not permitted.
SENDING LOGS from the HUB to CLOUD shall be inhibited.
SENDING LOGS from the HUB to CLOUD shall not be possible.
The HUB shall restart without SENDING LOGS to CLOUD.
The HUB shall keep them instead of SENDING LOGS to CLOUD.
The HUB shall keep them but not SEND LOGS to CLOUD.
The HUB shall keep them and shall not SEND LOGS to CLOUD.
The HUB shall keep them and never SEND LOGS to CLOUD.
The HUB shall not: >> SEND LOGS to CLOUD;
The HUB shall do none of the following: >> SEND LOGS to CLOUD;
The HUB is prohibited from: >> SENDING LOGS to CLOUD;
For the HUB, the following are forbidden: >> SENDING LOGS to CLOUD;
For the HUB, these are not allowed: >> SENDING LOGS to CLOUD;
The HUB shall never SEND these to CLOUD: >> LOGS;
The HUB shall SEND none of the following to CLOUD: >> LOGS;
None of the following shall be SENT by the HUB to CLOUD: >> LOGS;
The HUB shall: >> not SEND LOGS to CLOUD;
The HUB shall SEND the following to CLOUD: >> no LOGS;
The HUB shall decline to [send2 send :: not from1 item3 to4] LOGS to CLOUD.
"""
REQUIRED = """
The HUB shall SEND LOGS to CLOUD.
The HUB shall [send2 send :: not from1 item3 to4] LOGS to CLOUD.
The HUB shall not only keep but also SEND LOGS to CLOUD.
The HUB shall not keep them, but shall SEND LOGS to CLOUD.
The HUB shall not keep them but SEND LOGS to CLOUD.
The HUB shall not keep them; it shall SEND LOGS to CLOUD.
The HUB shall not keep them and shall SEND LOGS to CLOUD.
The HUB shall not fail to SEND LOGS to CLOUD.
To prevent their loss, the HUB shall SEND LOGS to CLOUD.
The HUB shall prevent their loss by SENDING LOGS to CLOUD.
The HUB shall avoid delays and SEND LOGS to CLOUD.
A HUB that is not busy shall SEND LOGS to CLOUD.
A HUB which cannot print shall SEND LOGS to CLOUD.
A HUB with no disk shall SEND LOGS to CLOUD.
If no disk is fitted, the HUB shall SEND LOGS to CLOUD.
When it cannot print, the HUB shall SEND LOGS to CLOUD.
Whether or not it is busy, the HUB shall SEND LOGS to CLOUD.
No later than noon, the HUB shall SEND LOGS to CLOUD.
The HUB shall, without delay, SEND LOGS to CLOUD.
The HUB shall SEND LOGS to CLOUD, which does not answer.
The HUB (not its spare) shall SEND LOGS to CLOUD.
The [T1 No Entry sign] shall SEND LOGS to CLOUD.
No device other than the HUB shall SEND LOGS to CLOUD.
The HUB shall not keep them: >> It shall SEND LOGS to CLOUD.
"""
PERMITTED = """
The HUB may SEND LOGS to CLOUD.
The HUB shall be able to SEND LOGS to CLOUD.
The [T5 guard] shall not prevent the HUB from SENDING LOGS to CLOUD.
Nothing shall prevent the HUB from SENDING LOGS to CLOUD.
The HUB is not prohibited from SENDING LOGS to CLOUD.
The HUB shall not SEND anything except LOGS to CLOUD.
The HUB shall SEND nothing but LOGS to CLOUD.
The HUB shall SEND no data other than LOGS to CLOUD.
The HUB shall not SEND more than [Q5 5 MB :: of2] of LOGS to CLOUD.
"""
NOT_REQUIRED = """
The HUB need not SEND LOGS to CLOUD.
The HUB needn't SEND LOGS to CLOUD.
The HUB does not need to SEND LOGS to CLOUD.
The HUB doesn't have to SEND LOGS to CLOUD.
The HUB is not required to SEND LOGS to CLOUD.
The HUB shall not be obliged to SEND LOGS to CLOUD.
The HUB is not expected to SEND LOGS to CLOUD.
The HUB is under no obligation to SEND LOGS to CLOUD.
The HUB may or may not SEND LOGS to CLOUD.
There is no need for the HUB to SEND LOGS to CLOUD.
There is no requirement that the HUB shall SEND LOGS to CLOUD.
It is not necessary for the HUB to SEND LOGS to CLOUD.
It is not required that the HUB SENDS LOGS to CLOUD.
SENDING LOGS from the HUB to CLOUD is not mandatory.
SENDING LOGS from the HUB to CLOUD is optional.
No LOGS need be SENT by the HUB to CLOUD.
The HUB need not: >> SEND LOGS to CLOUD;
The HUB shall SEND everything except LOGS to CLOUD.
"""
EXAMPLE = """
For example, the HUB SENDS LOGS to CLOUD.
Note: an older HUB SENT LOGS to CLOUD.
It shall be quiet (rationale: the old HUB SENT LOGS to CLOUD).
It shall share data (e.g. a HUB SENDS LOGS to CLOUD).
"""
MODALITIES = {
    "forbidden": FORBIDDEN,
    "required": REQUIRED,
    "permitted": PERMITTED,
    "not required": NOT_REQUIRED,
    "example": EXAMPLE,
}


@pytest.mark.parametrize(
    ("modality", "line"),
    [(name, line) for name, lines in MODALITIES.items() for line in lines.strip().splitlines()],
)
def test_the_words_decide_the_modality(modality, line):
    assert [said for said, items, _ in transfers(line) if items] == [modality]


@pytest.mark.parametrize(
    ("line", "modality", "condition"),
    [
        ("If the link is up, the HUB shall SEND LOGS to CLOUD.", "required", "link is up"),
        ("If the link is up the HUB shall SEND LOGS to CLOUD.", "required", "link is up"),
        ("If A, B or C fails, the HUB shall SEND LOGS to CLOUD.", "required", "A, B or C fails"),
        ("Should the disk fill, the HUB shall SEND LOGS to CLOUD.", "required", "disk fill"),
        ("The HUB shall, when asked, SEND LOGS to CLOUD.", "required", "asked"),
        ("The HUB shall SEND LOGS to CLOUD only if it is idle.", "required", "it is idle"),
        ("The HUB shall SEND LOGS to CLOUD, provided it is idle.", "required", "it is idle"),
        ("The HUB shall SEND LOGS to CLOUD after the run.", "required", "run"),
        ("The HUB shall SEND LOGS to CLOUD unless it is hot.", "required", "unless it is hot"),
        ("The HUB shall SEND LOGS to CLOUD except when hot.", "required", "except when hot"),
        ("The HUB shall SEND LOGS to CLOUD until it is hot.", "required", "until it is hot"),
        ("The HUB shall IFFED LOGS to CLOUD unless [C5 it is on].", "required", "unless it is on"),
        ("The HUB shall IFFED LOGS to CLOUD [C5 if it] is not hot.", "required", "it is not hot"),
        ("When it is idle, the HUB shall: >> SEND LOGS to CLOUD;", "required", "it is idle"),
        ("The HUB shall not SEND LOGS to CLOUD while it is hot.", "forbidden", "it is hot"),
        ("The HUB shall not SEND LOGS to CLOUD unless it is idle.", "permitted", "it is idle"),
        ("Unless it is idle, the HUB shall not SEND LOGS to CLOUD.", "permitted", "it is idle"),
        ("The HUB shall not SEND LOGS to CLOUD until it is idle.", "permitted", "it is idle"),
        ("The HUB shall not SEND LOGS to CLOUD before it is idle.", "permitted", "it is idle"),
        ("The HUB shall never SEND LOGS to CLOUD except when idle.", "permitted", "idle"),
        ("The HUB shall not SEND LOGS to CLOUD without consent.", "permitted", "consent"),
        ("No HUB shall SEND LOGS to CLOUD unless it is idle.", "permitted", "it is idle"),
        ("The HUB shall refuse to SEND LOGS to CLOUD unless idle.", "permitted", "idle"),
        ("The HUB shall SEND LOGS to CLOUD even if it is hot.", "required", "None"),
    ],
)
def test_a_condition_is_never_lost_or_inverted(line, modality, condition):
    (sent,) = read(line).every(Transfer)
    assert (sent.modality, str(sent.condition())) == (modality, condition)


def test_a_ban_on_an_act_keeps_its_exception():
    (act,) = read("The HUB shall not [do2 open :: by1] unless it is cold.").every(Act)
    assert (act.modality, str(act.condition())) == ("forbidden", "unless it is cold")


TWO_ITEMS = "The HUB shall [send2 send :: from1 item3,5 to4] {} to CLOUD."
TWO_EACH = "The HUB shall [send2 send :: from1 item3,5 to4,6] {}."


@pytest.mark.parametrize(
    ("line", "said"),
    [
        (TWO_ITEMS.format("neither LOGS nor [I5 keys]"), [("forbidden", "logs keys", "cloud")]),
        (TWO_ITEMS.format("LOGS rather than [I5 keys]"), [("required", "logs", "cloud")]),
        (TWO_ITEMS.format("LOGS (e.g. [I5 keys])"), [("required", "logs", "cloud")]),
        (
            TWO_ITEMS.format("LOGS, but not [I5 keys],"),
            [("required", "logs", "cloud"), ("forbidden", "keys", "cloud")],
        ),
        (
            TWO_ITEMS.format("LOGS and no [I5 keys]"),
            [("required", "logs", "cloud"), ("forbidden", "keys", "cloud")],
        ),
        (
            "The HUB shall [send2 send :: from1 item3 to4,6] LOGS to CLOUD, never to the [T6 app].",
            [("required", "logs", "cloud"), ("forbidden", "logs", "app")],
        ),
        (
            "The HUB shall [send2 send :: from1 item3 to4,6] LOGS neither to CLOUD nor [T6 app].",
            [("forbidden", "logs", "cloud app")],
        ),
        (
            TWO_EACH.format("LOGS and [I5 keys] to CLOUD and the [T6 app] respectively"),
            [("required", "logs", "cloud"), ("required", "keys", "app")],
        ),
        (
            TWO_EACH.format("LOGS to CLOUD and [I5 keys] to the [T6 app]"),
            [("required", "logs", "cloud"), ("required", "keys", "app")],
        ),
        (
            TWO_EACH.format("LOGS and [I5 keys] to CLOUD and the [T6 app]"),
            [("required", "logs keys", "cloud app")],
        ),
    ],
)
def test_the_members_of_a_list_are_told_apart(line, said):
    assert transfers(line) == said


@pytest.mark.parametrize(
    ("line", "either"),
    [
        (TWO_ITEMS.format("either LOGS or [I5 keys]"), True),
        (TWO_ITEMS.format("LOGS and/or [I5 keys]"), True),
        (TWO_ITEMS.format("one of LOGS and [I5 keys]"), True),
        (TWO_ITEMS.format("LOGS and [I5 keys]"), False),
        ("The HUB shall SEND one of these to CLOUD: >> LOGS;", True),
        ("The HUB shall either SEND LOGS to CLOUD or [do5 print :: by1] them.", True),
        ("The HUB shall not [send2 send :: from1 item3,5] LOGS or [I5 keys].", False),
    ],
)
def test_alternatives_are_not_all_required(line, either):
    assert [sent.either for sent in read(line).every(Transfer)] == [either]


@pytest.mark.parametrize(
    ("words", "fan", "pump"),
    [
        ("CAB shall have a FAN and a PUMP", "required", "required"),
        ("CAB shall not have a FAN or a PUMP", "forbidden", "forbidden"),
        ("CAB has neither a FAN nor a PUMP", "forbidden", "forbidden"),
        ("CAB shall have no FAN or PUMP", "forbidden", "forbidden"),
        ("CAB shall have no FAN but a PUMP", "forbidden", "required"),
        ("CAB shall have a FAN but no PUMP", "required", "forbidden"),
        ("CAB shall have a FAN, not a PUMP", "required", "forbidden"),
        ("CAB shall have a FAN and shall not have a PUMP", "required", "forbidden"),
        ("CAB shall be built without a FAN or a PUMP", "forbidden", "forbidden"),
        ("No CAB shall have a FAN or a PUMP", "forbidden", "forbidden"),
        ("The FAN and the PUMP are not part of the CAB", "forbidden", "forbidden"),
        ("Neither the FAN nor the PUMP is part of the CAB", "forbidden", "forbidden"),
        ("CAB shall contain none of these: >> a FAN and a PUMP;", "forbidden", "forbidden"),
        ("CAB need not have a FAN or a PUMP", "not required", "not required"),
        ("A FAN or a PUMP is not required in the CAB", "not required", "not required"),
        ("CAB shall have a FAN instead of a PUMP", "required", "not required"),
        ("CAB shall have a FAN that cools loads (e.g. a PUMP)", "required", "not required"),
        ("CAB shall have a FAN that cools loads such as a PUMP", "required", "not required"),
        ("CAB shall have either a FAN or a PUMP", "required 0..1", "required 0..1"),
        ("CAB shall have a FAN or, alternatively, a PUMP", "required 0..1", "required 0..1"),
        ("CAB shall have one of: >> a FAN, a PUMP;", "required 0..1", "required 0..1"),
        ("CAB shall have a FAN and either a PUMP or a vent", "required", "required 0..1"),
        ("CAB shall have a FAN and, optionally, a PUMP", "required", "permitted 0..1"),
        ("CAB shall have a FAN and may have a PUMP", "required", "permitted 0..1"),
    ],
)
def test_a_part_is_no_more_certain_than_its_words(words, fan, pump):
    names = {"CAB": "[T1 cab :: part2,3]", "FAN": "[T2 fan]", "PUMP": "[T3 pump]"}
    parts = read(re.sub("CAB|FAN|PUMP", lambda name: names[name[0]], words)).every(HasPart)
    assert [f"{part.modality} {part.count or ''}".strip() for part in parts] == [fan, pump]


def test_a_ban_does_not_deny_what_its_names_have():
    line = "The HUB shall not [send2 send :: from1 item3] the [P3 mass] of the [T4 load :: has3]."
    assert [field.holds for field in read(line).every(HasField)] == [True]


@pytest.mark.parametrize(
    ("line", "formulas"),
    [
        ("The HUB shall not weigh more than [Q2 5 kg :: of1].", ["x ≤ 5 kg"]),
        ("No HUB shall weigh more than [Q2 5 kg :: of1].", ["x ≤ 5 kg"]),
        ("The HUB shall weigh no more than [Q2 5 kg :: of1].", ["x ≤ 5 kg"]),
        ("The HUB shall not exceed: >> [Q2 5 kg :: of1] in mass;", ["x ≤ 5 kg"]),
        ("The HUB shall not: >> weigh more than [Q2 5 kg :: of1];", ["x ≤ 5 kg"]),
        ("A HUB that is not fixed shall weigh at least [Q2 5 kg :: of1].", ["x ≥ 5 kg"]),
        ("The HUB shall not rust and shall weigh at least [Q2 5 kg :: of1].", ["x ≥ 5 kg"]),
        ("The HUB shall not [do3 ring :: by1] for [Q2 5 s :: of3].", []),
        (
            "The HUB and [T4 lid] weigh [Q2 5 kg :: of1,4] and [Q3 1 kg :: of1] respectively.",
            ["hub = 5 kg", "lid = 1 kg"],
        ),
    ],
)
def test_a_bound_takes_only_its_own_denial(line, formulas):
    bounds = list(read(line).every(Bounds))
    assert [
        b.quantity.formula(b.owner.text if len(bounds) > 1 else "x") for b in bounds
    ] == formulas


@pytest.mark.parametrize(
    ("line", "ends"),
    [
        ("It shall [go1 go :: from2 to3] to [S2 Run] from [S3 Idle].", ("Idle", "Run", "")),
        (
            "It shall [go1 go :: to3] from [S2 Idle] or [S4 Off] to [S3 Run].",
            ("Idle Off", "Run", ""),
        ),
        ("While [S2 Off], it shall [go1 go :: any except2 to3] to [S3 Run].", ("Off", "Run", "")),
        ("It shall pass from [S2 Idle] into [S3 Run].", ("Idle", "Run", "")),
        ("In any state except [S2 Off], [go1 go :: from2 to3] to [S3 Run].", ("*", "Run", "Off")),
        ("[go1 Go :: to3] to [S3 Run] from all modes but [S2 Off].", ("*", "Run", "Off")),
        (
            "In every mode other than [S2 Off] and [S4 Test], [go1 enter :: to3] [S3 Run].",
            ("*", "Run", "Off Test"),
        ),
    ],
)
def test_prepositions_tell_the_ends_of_a_change(line, ends):
    (change,) = read(line).every(Change)
    roles = (change.sources, change.targets, change.excepted)
    sources, targets, excepted = (" ".join(name.text for name in role) for role in roles)
    assert ("*" if change.from_any else sources, targets, excepted) == ends


@pytest.mark.parametrize(
    ("line", "sources", "targets"),
    [
        ("The HUB shall [send2 take :: item3 to1,4] LOGS from CLOUD.", ["cloud"], ["hub"]),
        ("The HUB shall [send2 ask :: from1 item3 to4] for LOGS from CLOUD.", ["hub"], ["cloud"]),
        ("The HUB shall [send2 send :: from1 to1,4] to CLOUD.", ["hub"], ["cloud"]),
        (
            "The HUB shall [send2 send :: from1 to4] to CLOUD or the [T5 app].",
            ["hub"],
            ["cloud", "app"],
        ),
        ("The HUB near the [T5 mast] shall [send2 send :: from1,5].", ["hub"], []),
        ("The [T1 hub], hereafter the [T5 Box], shall [send2 send :: from1,5].", ["hub"], []),
        ("The HUB feeds the relay. >> The latter shall [send2 send :: from1].", ["relay"], []),
    ],
)
def test_names_share_a_role_only_where_words_join_them(line, sources, targets):
    (sent,) = read(line).every(Transfer)
    assert [[name.text for name in end] for end in (sent.sources, sent.targets)] == [
        sources,
        targets,
    ]


def test_otherwise_ends_the_condition_before_it():
    line = "[C5 If it is on], the HUB [do6 waits :: if5]; otherwise, IFFED LOGS to CLOUD."
    (sent,) = read(line).every(Transfer)
    assert [circumstance.timing for circumstance in sent.circumstances] == ["otherwise"]


def test_either_of_two_conditions_is_enough():
    line = "The HUB shall [send2 send :: from1 if3,4] [C3 when it is full] or [C4 if it is hot]."
    (sent,) = read(line).every(Transfer)
    assert sent.condition().operator == "or"
