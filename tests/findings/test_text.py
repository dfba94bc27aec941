from dataclasses import replace

import pytest

from reqloom.findings import find
from reqloom.model import Fault, Severity, SystemModel
from reqloom.readers import read_specification
from reqloom.text.terms import defined_terms
from tests.findings.checked import does, found, keys, marked, model_of, of_kind


def document(tmp_path, *lines, **changes):
    """These checks need the words alone."""
    (tmp_path / "spec.md").write_text("\n\n".join(lines), "utf-8")
    specification = replace(read_specification([tmp_path / "spec.md"]), **changes)
    return SystemModel(
        specification=specification, engine="fast", terms=defined_terms(specification)
    )


def numbered(*texts):
    return [f"SYS-{number} The pump shall {text}." for number, text in enumerate(texts, 1)]


def test_a_reference_to_a_missing_requirement_or_to_itself_is_marked(tmp_path):
    lines = numbered("run", "stop as in SYS-1 and ISO-9", "rest as in SYS-9", "wait as in SYS-4")
    model = document(tmp_path, *lines)
    texts = model.specification.by_key
    marks = [finding.marks[0] for finding in of_kind("broken_reference", model)]
    assert {(m.requirement, texts[m.requirement].text[m.start : m.end]) for m in marks} == {
        ("SYS-3", "SYS-9"),
        ("SYS-4", "SYS-4"),
    }


def test_a_requirement_outside_the_chosen_sections_is_not_missing(tmp_path):
    model = document(tmp_path, *numbered("run", "stop", "rest as in SYS-9"), left_out=("SYS-9",))
    assert of_kind("broken_reference", model) == []


def test_demands_without_an_id_and_placeholders_in_prose_are_one_finding_each(tmp_path):
    prose = (
        "# Scope",
        "The housing shall be red.",
        "The supplier is TBD.",
        "The site is TBC.",
        "# Demands",
    )
    model = document(tmp_path, *prose, *numbered("run", "stop", "rest", "wait for XX ms"))
    findings = {f.kind: len(f.marks) for f in find(model) if f.stands}
    assert findings == {"missing_id": 1, "placeholder": 2, "vague_requirement": 1}


def test_one_thing_under_several_names_is_reported(tmp_path):
    lines = numbered(
        "read the Flow Rate Sensor (FRS)",
        "test the Flow Rate Switch (FRS)",
        "log the STCF and reset the STCF",
        "show the SCTF",
    )
    names = of_kind("inconsistent_name", document(tmp_path, *lines))
    assert [finding.requirements for finding in names] == [("SYS-2",), ("SYS-4",)]
    assert keys(
        "inconsistent_name", does("test", "pump controller"), does("cool", "pump control unit")
    )


def test_wording_is_checked():
    lines = (
        "The [T1 unit] shall [do2 log :: by1 obj3] all [I3 faults].",
        "The [T1 unit] must [do2 log :: by1 obj3] [I3 faults].",
        "The [T1 menu] shall be user-friendly.",
        "The range shall be TBD.",
        "The [T1 unit] shall react quickly, within 2 s.",
        "Window Settings -",
    )
    assert keys("duplicate_requirement", *lines) == [("R1", "R2")]
    assert keys("vague_requirement", *lines) == [("R4",), ("R6",), ("R3",)]
    assert marked(found("vague_requirement", *lines)[-1], *lines) == ["user-friendly"]


def test_an_abbreviation_is_reported_until_it_is_spelled_out():
    spelled = "The [T1 unit :: part2] has a [T2 Watch Dog Timer] ([T3 WDT :: same2])."
    assert keys("undefined_term", does("reset", "WDT")) == [("R1",)]
    assert keys("undefined_term", spelled, does("reset", "WDT")) == []


def test_an_element_without_evidence_is_a_question():
    model = model_of("The [T1 hoist :: part2] comprises a [T2 drum].")
    hoist, drum = model.of_kind("block")
    findings = find(replace(model, elements=(hoist, replace(drum, evidence=()))))
    assert [(f.kind, f.elements, f.fault) for f in findings] == [
        ("unsupported_element", (drum.id,), Fault.READING)
    ]


def test_the_documents_gravest_faults_come_first_and_repeats_stand_together():
    findings = find(
        model_of(
            does("cool", "drum", rest=" adequately"),
            does("reset", "WDT"),
            "It shall be robust.",
            does("print", "slip"),
            does("print", "slip", denied=True),
        )
    )
    assert [(f.kind, f.severity, bool(f.group)) for f in findings] == [
        ("contradiction", Severity.CRITICAL, False),
        ("undefined_term", Severity.MINOR, False),
        ("vague_requirement", Severity.MINOR, True),
        ("vague_requirement", Severity.MINOR, True),
        ("unmodelled_requirement", Severity.MINOR, False),
    ]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("give adequate pressure", Fault.DOCUMENT),
        ("be flushed periodically", Fault.DOCUMENT),
        ("run for approximately 5 s", Fault.DOCUMENT),
        ("log starts, stops, etc", Fault.DOCUMENT),
        ("be designed to minimise noise", Fault.DOCUMENT),
        ("be started as needed", Fault.READING),
        ("run. It should be easy to clean", Fault.READING),
        ("wrap at 65535 ticks or approximately 18 h", None),
        ("run for approximately 5 s, with a tolerance of 1 s", None),
        ("have a cover (for easy cleaning)", None),
        ("report faults such as excessive wear", None),
        ("log events including but not limited to starts and stops", None),
        ("log events including starts, stops, etc", None),
        ("give adequate pressure as defined in the data sheet", None),
        ("give sufficient pressure to open the check valve", None),
        ("stop in order to avoid excessive wear", None),
        ("open the bypass, quickly emptying the line", None),
        ("be of steel, though brass is acceptable", None),
        ("send the most significant byte first", None),
        ("run. Note: it must be easy to hear", None),
    ],
)
def test_only_a_vague_word_that_the_obligation_rests_on_is_a_fault(tmp_path, text, fault):
    findings = of_kind("vague_requirement", document(tmp_path, *numbered("run", "stop", text)))
    assert [finding.fault for finding in findings] == [fault] * bool(fault)


@pytest.mark.parametrize(
    ("text", "entry", "count"),
    [
        ("reset the WDT", "# WDT Requirements", 1),
        ("reset the WDT", "# WDT Watchdog Timer", 0),
        ("reset the WDT", "PSU Power Supply Unit WDT Watchdog Timer", 0),
        ("take 24 VDC", "", 0),
        ("stop in the frost mode", "", 1),
        ("stop when the frost mode ends", "", 1),
        ("stop on a sudden mode change", "", 0),
    ],
)
def test_what_is_listed_well_known_or_part_of_a_phrase_is_not_undefined(
    tmp_path, text, entry, count
):
    model = document(tmp_path, *numbered("run", "rest", text), "# Annex", entry)
    assert len(of_kind("undefined_term", model)) == count


@pytest.mark.parametrize(
    ("doer", "headings", "faults"),
    [
        ("The valve", ("Inlet valve", "Drain valve"), []),
        ("The unit", ("Mixer", "Dryer"), [Fault.READING]),
        ("The PLC", ("Safety", "Alarms"), [Fault.DOCUMENT]),
    ],
)
def test_the_same_words_in_two_sections_repeat_only_of_one_subject(
    tmp_path, doer, headings, faults
):
    lines = (f"# {h}\n\nSYS-{n} {doer} shall log faults." for n, h in enumerate(headings, 1))
    assert [f.fault for f in of_kind("duplicate_requirement", document(tmp_path, *lines))] == faults
