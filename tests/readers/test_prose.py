import pytest
from hypothesis import given
from hypothesis import strategies as st

from reqloom.errors import InputError
from reqloom.model import Link, Role
from reqloom.readers import decode, read_description
from tests.readers.making import pairs, read

STOP, START = "The pump shall stop.", "The fan shall start."


@pytest.mark.parametrize(
    ("layout", "first", "second"),
    [
        ("{id} {text}", "SYS_PWR_010", "SYS_THM_020"),
        ("{id}: {text}", "FR 1.2", "NFR 3"),
        ("[{id}] {text}", "SRS-ABC-0012a", "SRS-ABC-0012b"),
        ("({id}) {text}", "R.1", "R.2"),
        ("{id} - {text}", "Req. 1", "Req. 2"),
        ("{id} – {text}", "Requirement 1", "Requirement 2"),
        ("{id}\t{text}", "L2-EPS-4.1", "L2-EPS-4.2"),
        ("{id}) {text}", "F1", "F2"),
        ("{id}. {text}", "1", "2"),
        ("{id} {text}", "3.2.1", "3.2.2"),
        ("{id} {text}", "3.2.1-1", "3.2.1-2"),
        ("{id} {text}", "4.1", "4.2"),
        ("[{id}] {text}", "101", "102"),
        ("{id}: {text}", "1.A.1", "1.A.2"),
        ("{id}: {text}", "SYS REQ 001", "SYS REQ 002"),
        ("{text} [{id}]", "REQ-1", "REQ-2"),
        ("- {id}: {text}", "sw.req.1", "sw.req.2"),
        ("1. {id}: {text}", "URS/01", "URS/02"),
        ("{id}\n{text}", "REQ-1", "REQ-2"),
        ("{id}\n\n{text}", "REQ-1", "REQ-2"),
        ("{id} A short title\n{text}", "REQ-1", "REQ-2"),
        ("{id}: A short title\n\n{text}\n\nRationale: It must be so.", "REQ-1", "REQ-2"),
        ("ID: {id}\nTitle: Short\nDescription: {text}\nPriority: High", "FR1", "FR2"),
        ("Requirement ID: {id}\nRequirement: {text}", "12", "13"),
        ("{id}: {text}\nNote: see the drawing.\nVerification: Test", "A-1", "A-2"),
    ],
)
@pytest.mark.parametrize("name", ["spec.txt", "spec.md"])
@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_ids_of_many_shapes_and_layouts_are_read(tmp_path, layout, first, second, name, between):
    text = between.join((layout.format(id=first, text=STOP), layout.format(id=second, text=START)))
    assert pairs(read(tmp_path, name, text)) == [(first, STOP), (second, START)]


@pytest.mark.parametrize(
    "sentence",
    [
        "RS-232 ports shall be isolated.",
        "CO2 sensors shall be calibrated.",
        "ISO 9001 Certification shall be held.",
        "3.3 V shall be supplied.",
        "The case shall be sealed (IP67).",
    ],
)
def test_a_name_with_digits_is_no_id(tmp_path, sentence):
    found = read(tmp_path, "spec.txt", f"{sentence}\n\n{STOP}")
    assert pairs(found) == [(None, sentence), (None, STOP)]


def test_a_heading_with_an_id_owns_its_paragraphs_and_remarks(tmp_path):
    text = (
        "# Pump\n## Safety\n### REQ-1 Stopping\nThe pump shall stop.\n\nIt stays stopped.\n\n"
        "**Rationale:** Patients must be safe.\n\n- **Parent:** SYS-4, SYS-5\n"
        "### REQ-2: Starting\n#### Description\nThe fan shall start.\n#### Rationale\nHeat.\n"
    )
    first, second = read(tmp_path, "spec.md", text).requirements
    assert (first.text, second.text) == ("The pump shall stop. It stays stopped.", START)
    assert dict(first.attributes)["Rationale"] == "Patients must be safe."
    assert first.links == (Link("Parent", "SYS-4"), Link("Parent", "SYS-5"))
    assert first.place.headings == second.place.headings == ("Safety",)


def test_a_requirement_may_run_to_several_paragraphs(tmp_path):
    text = f"R-1 {STOP}\n\nThe lamp shall then light.\n\nNOTE The lamp is red.\n\nR-2 {START}"
    assert pairs(read(tmp_path, "spec.txt", text)) == [
        ("R-1", f"{STOP} The lamp shall then light."),
        ("R-2", START),
    ]


def test_references_and_contents_are_no_requirements(tmp_path):
    text = (
        "CONTENTS\n\n1 Scope ........ 2\n2 References ........ 3\n\n2 References\n\n"
        "[RD-1] Pump handbook, second edition.\n[RD-2] Rules for wiring in wet rooms.\n\n"
        f"3 Requirements\n\n3.1 Drive\n\n3.1.1 {STOP}\n3.1.2 {START}\n"
    )
    found = read(tmp_path, "spec.txt", text)
    assert pairs(found) == [("3.1.1", STOP), ("3.1.2", START)]
    assert found.requirements[0].place.headings == ("3 Requirements", "3.1 Drive")


def test_shall_without_an_id_in_a_numbered_document_is_context_and_is_reported(tmp_path):
    found = read(tmp_path, "spec.md", f"This page shall be signed.\n\nR1. {STOP}\n\nR2. {START}")
    assert found.passages[0].role is Role.DESCRIPTION
    assert found.skipped[0].text == "This page shall be signed."
    assert "no ID" in found.warnings[0]


def test_will_states_requirements_only_where_nothing_stronger_does(tmp_path):
    alone = read(tmp_path, "a.txt", "The pump will stop. It is blue. The fan will start.")
    beside = read(tmp_path, "b.txt", f"The customer will supply water.\n\n{STOP}")
    assert [text for _, text in pairs(alone)] == ["The pump will stop.", "The fan will start."]
    assert pairs(beside) == [(None, STOP)]


def test_user_stories_are_requirements(tmp_path):
    stories = ["As a nurse, I want to pause the pump.", "As an admin I can add users"]
    found = read(tmp_path, "stories.md", "# Stories\n" + "".join(f"- {s}\n" for s in stories))
    assert pairs(found) == [(None, story) for story in stories]


def test_the_steps_of_a_use_case_keep_their_numbers(tmp_path):
    text = (
        "# Shop\n## UC-1 Pay\n**Actor:** Buyer\n\n**Main flow:**\n\n1. Buyer enters a card\n"
        "2. System charges it.\n\n**Extensions:**\n\n2a. System reports a refusal.\n"
    )
    steps = read(tmp_path, "shop.md", text).requirements
    assert [(step.step, step.place.headings) for step in steps] == [
        ("1", ("UC-1 Pay", "Main flow")),
        ("2", ("UC-1 Pay", "Main flow")),
        ("2a", ("UC-1 Pay", "Extensions")),
    ]


def test_glossaries_and_transition_tables_are_context(tmp_path):
    text = (
        f"R1: {STOP}\n\n## Modes\n\n| From | Event | To |\n|-|-|-|\n| Off | key pressed | On |\n\n"
        "## Abbreviations\n\n- **KVO**: Keep Vein Open\n- DLS – Drug Library Server\n"
    )
    _, row, *terms = read(tmp_path, "spec.md", text).passages
    assert (row.role, row.attributes[1]) == (Role.TABLE_ROW, ("Event", "key pressed"))
    assert [term.text for term in terms] == ["KVO: Keep Vein Open", "DLS: Drug Library Server"]


def test_withdrawn_and_struck_requirements_are_listed_as_skipped(tmp_path):
    found = read(tmp_path, "spec.md", f"R1: {STOP}\n\nR2: Deleted.\n\n~~R3: {START}~~\n")
    assert pairs(found) == [("R1", STOP)]
    assert {skipped.reason for skipped in found.skipped} == {"withdrawn", "struck out"}


def test_a_pattern_overrides_which_ids_count(tmp_path):
    text = f"<<a/b>> {STOP}\n\nR-2 {START}"
    assert pairs(read(tmp_path, "spec.txt", text, id_pattern=r"<<\w/\w>>")) == [("<<a/b>>", STOP)]


@pytest.mark.parametrize("name", ["spec.txt", "spec.md"])
def test_words_that_look_like_code_stay_text(tmp_path, name):
    said = 'The log shall show "a", x__y, @enduml, !include, [[x]], <TBD> and <script>.'
    assert pairs(read(tmp_path, name, f"R1: {said}")) == [("R1", said)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["Hold 5 °C", "It’s “±2 µs” – or ½.", "Größe: 3 €\r\n" * 40])
def test_text_is_decoded_as_windows_saves_it(encoding, text):
    assert decode(text.encode(encoding), "notes.txt") == text


def test_a_description_keeps_every_sentence_with_its_label_and_step():
    found = read_description(
        "Pay\n\nActors:\n- Buyer\n\nBasic Scenario:\n1. Buyer pays. Shop thanks.\n\n"
        "Alternative Scenario:\nA1. Shop refuses.\n\nPostconditions:\nNone\n"
    )
    assert [(p.text, p.step, p.place.headings[-1]) for p in found.requirements] == [
        ("Buyer", None, "Actors"),
        ("Buyer pays.", "1", "Basic Scenario"),
        ("Shop thanks.", "1", "Basic Scenario"),
        ("Shop refuses.", "A1", "Alternative Scenario"),
    ]


PIECES = [
    "R1",
    "3.1",
    "a)",
    "- ",
    "\n",
    "\n\n",
    " ",
    ":",
    ".",
    "|",
    "shall",
    "ID",
    "Text",
    ",",
    '"',
]
PIECES += ["# ", "Note", "Main flow", "===", "\t", "[", "]", "<p>", "The pump", "**", "~~", "\xad"]
scraps = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)


@given(scraps)
def test_a_description_is_never_refused(text):
    assert all(passage.text for passage in read_description(f"x {text}").requirements)


@given(text=scraps, name=st.sampled_from(["a.md", "a.txt", "a.csv"]))
def test_any_text_gives_unique_keys_or_a_clear_refusal(tmp_path_factory, text, name):
    try:
        found = read(tmp_path_factory.mktemp("any"), name, text)
    except InputError as error:
        assert name in error.title
    else:
        assert len(found.by_key) == len(found.passages)
        assert all(item in passage.text for passage in found.passages for item in passage.items)


def test_a_wrapped_line_that_starts_with_a_number_is_no_new_paragraph(tmp_path):
    first = "The boiler shall deliver 30 kW when it is measured as described in paragraph"
    found = read(tmp_path, "spec.txt", f"3.1.1  {first}\n4.2.1 of this specification.\n")
    assert pairs(found) == [("3.1.1", f"{first} 4.2.1 of this specification.")]


def test_lists_under_a_requirements_heading_count_and_restarted_numbers_are_no_ids(tmp_path):
    text = f"## Functional requirements\n1. Admins manage users.\n2. {STOP}\n## Other\n1. {START}\n"
    found = pairs(read(tmp_path, "spec.md", text))
    assert found == [(None, "Admins manage users."), (None, STOP), (None, START)]


def test_a_story_on_three_lines_is_one_requirement(tmp_path):
    text = "### US-1: Leave\n**As a** user\n**I want** to log out\n**So that** I am safe\n"
    found = pairs(read(tmp_path, "spec.md", text))
    assert found == [("US-1", "As a user I want to log out So that I am safe")]


@given(st.text(st.characters(min_codepoint=32, codec="utf-8", exclude_characters="\ufeff")))
def test_valid_utf_8_is_never_taken_for_anything_else(text):
    assert decode(f"1 °C {text}".encode(), "notes.txt") == f"1 °C {text}"


def test_a_heading_that_names_a_standard_is_no_requirement(tmp_path):
    found = read(tmp_path, "spec.md", f"## RS-232 Interface\n{STOP}\n## CO2 Sensor\n{START}\n")
    assert pairs(found) == [(None, STOP), (None, START)]


def test_a_caption_is_no_part_of_a_requirement(tmp_path):
    found = read(tmp_path, "spec.md", f"## REQ-1 Stopping\n{STOP}\n\nFigure 2: The pump\n")
    assert pairs(found) == [("REQ-1", STOP)]


@pytest.mark.parametrize("rule", ["", "---- | ----\n", "-----+-----\n"])
def test_a_typed_table_needs_no_borders(tmp_path, rule):
    rows = [("P-1", "The pump shall start."), ("P-2", "The pump shall stop.")]
    text = f"ID | Requirement\n{rule}" + "\n".join(" | ".join(row) for row in rows)
    assert pairs(read(tmp_path, "spec.txt", text)) == rows


def test_bars_in_formulas_make_no_table(tmp_path):
    rows = [(f"P-{n}", f"The error |e{n}| shall be below 2 mm.") for n in (1, 2, 3)]
    assert pairs(read(tmp_path, "spec.txt", "\n".join(map(" ".join, rows)))) == rows
