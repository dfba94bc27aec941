import pytest

from reqloom.errors import InputError
from reqloom.extract.notation import write
from reqloom.lab.frames.sheets import read_written
from reqloom.lab.reader.reviewed import examples_of, reviewed_examples
from reqloom.store.model_file import MODEL_FILE, dump_model
from reqloom.store.output import EXTRACTED_FILE
from tests.assemble.labelled import modelled
from tests.corrections.winch import corrections

TEXT = """
    The [T1 winch :: part2,3] shall consist of a [T2 drum] and a [T3 brake] with two pads.
    The [T1 drum] shall [send2 send :: from1 item3 to4] a [I3 stall alarm] to the [T4 brake].
    The [T1 brake] shall [do2 flag :: by1 obj3] its [I3 wear] to the [T4 winch].
"""
LABELS = {passage.sentence: label for passage, label in read_written(TEXT)[0]}
ALL = "- accept: [Winch, Drum, Brake]\n"


def read(passage):
    return LABELS[passage.sentence]


def taught(entries):
    extracted = modelled(TEXT)
    examples = examples_of(extracted, corrections(entries).apply(extracted), read)
    return {example.number: write(example.label, example.passage) for example in examples}


def parts(*names):
    return "".join(f"- accept: {{kind: composition, source: Winch, target: {n}}}\n" for n in names)


def test_only_a_requirement_with_nothing_left_to_decide_is_taught():
    assert taught(ALL + parts("Drum")) == {}
    assert taught(ALL + parts("Drum", "Brake")) == {1: "T1 winch :: part2 part3|T2 drum|T3 brake"}


def test_a_deleted_relation_loses_its_arc_and_a_deleted_element_its_span():
    unrelated = "- delete: {kind: composition, source: Winch, target: Drum}\n"
    assert taught(ALL + parts("Brake") + unrelated)[1] == "T1 winch :: part3|T2 drum|T3 brake"
    assert taught(ALL + parts("Brake") + "- delete: Drum")[1] == "T1 winch :: part2|T2 brake"


def test_what_was_added_with_a_quote_is_marked():
    added = """
- {add: block, name: Pad, evidence: {requirement: R1, words: two pads}}
- {relate: composition, source: Brake, target: Pad, evidence: R1}
"""
    label = taught(ALL + parts("Drum", "Brake") + added)[1]
    assert label == "T1 winch :: part2 part3|T2 drum|T3 brake :: part4|T4 pads"


def test_an_added_flow_makes_its_verb_a_transfer():
    added = """
- {add: item, name: wear, evidence: {requirement: R3, words: its wear}}
- {relate: item_flow, source: Brake, target: Winch, having: {items: wear}, evidence: R3}
- delete: Flag wear to winch
"""
    assert taught(ALL + added)[3] == "T1 brake|send2 flag :: from1 item3 to4|I3 wear|T4 winch"


def test_a_block_that_became_an_actor_keeps_its_roles():
    entries = "- retype: Drum\n  to: actor\n- accept: Stall Alarm\n" + "".join(
        f"- accept: {{kind: {kind}, source: Drum, target: Brake}}\n"
        for kind in ("item_flow", "message")
    )
    assert (
        taught(ALL + entries)[2] == "A1 drum|send2 send :: from1 item3 to4|I3 stall alarm|T4 brake"
    )


def test_a_sentence_whose_words_cannot_say_the_correction_is_left_out():
    added = "- {add: block, name: Hook, evidence: R1}"
    assert taught(ALL + parts("Drum", "Brake") + added) == {}


def test_a_folder_that_nobody_has_reviewed_is_refused(tmp_path):
    for path in (tmp_path / MODEL_FILE, tmp_path / EXTRACTED_FILE):
        path.parent.mkdir(exist_ok=True)
        path.write_text(dump_model(modelled(TEXT)), "utf-8")
    with pytest.raises(InputError, match="nothing reviewed"):
        reviewed_examples(tmp_path, read)
