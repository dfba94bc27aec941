from tests.corrections.winch import TEXTS, corrected, one, winch

MORE = {
    "W-11": "Both hoist-engines and the drive unit shall be quiet.",
    "W-12": "The CAN shall be shielded, and it can be long.",
}


def mentions(entries, name):
    model = corrected(entries, winch(TEXTS | MORE)).model
    by_key, cited = model.specification.by_key, one(model, name).evidence
    return [(e.requirement, by_key[e.requirement].text[e.start : e.end]) for e in cited]


def test_a_new_name_is_traced_to_the_missed_mentions_of_both_names():
    found = mentions("- {rename: Motor, to: Hoist Engine}", "Hoist Engine")
    assert found[2:] == [("W-11", "hoist-engines"), ("W-6", "motor")]


def test_a_merge_takes_in_the_missed_mentions_of_what_was_merged():
    assert ("W-11", "drive unit") in mentions("- {merge: Drive Unit, into: Motor}", "Motor")


def test_a_mention_of_a_longer_name_or_of_a_common_word_is_not_taken():
    assert mentions("- {add: block, name: Unit}", "Unit") == []
    assert mentions("- {add: block, name: CAN}", "CAN") == [("W-12", "CAN")]


def test_a_mere_mention_does_not_count_as_modelling_its_requirement():
    found = corrected("- {add: block, name: CAN}", winch(TEXTS | MORE)).findings
    assert ("W-12",) in [f.requirements for f in found if f.kind == "unmodelled_requirement"]
