import pytest

from reqloom.corrections import sentence
from tests.corrections.winch import corrections

SENTENCES = {
    "{retype: {kind: block, name: Brake}, to: actor}": "Make the block “Brake” an actor.",
    "{move: Brake, under: Drum}": "Make “Brake” a part of “Drum”.",
    "{move: Brake, under: ''}": "Make “Brake” external to the system.",
    "{delete: {kind: composition, source: Winch, target: Drum}}": (
        "Delete the composition with “Drum” as a part of “Winch”."
    ),
    "{change: {kind: transition, source: Idle, target: Run}, to: {guard: x < 2, effect: ''}}": (
        "In the transition from “Idle” to “Run”, set the guard to “x < 2” and clear the effect."
    ),
    "{accept: [{kind: usecase, name: A}, {kind: usecase, name: B}, C, {requirement: W-1}]}": (
        "Accept 2 use cases, 1 element and 1 requirement, among them “A”, “B” and “C”."
    ),
    "{dismiss: vague_requirement, at: W-1, reason: Agreed.}": (
        "Dismiss the finding “vague requirement” at W-1: Agreed."
    ),
    "{close: synonyms, about: [Pump, Air Pump]}": "Keep apart “Pump” and “Air Pump”.",
}


@pytest.mark.parametrize("entry", SENTENCES)
def test_a_correction_reads_as_a_sentence(entry):
    assert sentence(corrections(f"- {entry}").entries[0]) == SENTENCES[entry]
