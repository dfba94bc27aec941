from xml.sax.saxutils import escape

from reqloom.readers import read_specification
from tests.readers.making import list_definition, numbered, pairs, paragraph, read, run, table, word

STOP, START = "The pump shall stop.", "The fan shall start."
BOTH = [("R-1", STOP), ("R-2", START)]
REQ = list_definition(90, ("decimal", "R-%1"), ("lowerLetter", "%2)"))


def style(name):
    return f'<w:pStyle w:val="{name}"/>'


def read_word(folder, *body, numbering=REQ, **options):
    return read(folder, "spec.docx", word(*body, numbering=numbering), **options)


def test_a_deleted_paragraph_takes_no_number_and_a_struck_one_does(tmp_path):
    deleted = "<w:del><w:r><w:delText>The lid shall shut.</w:delText></w:r></w:del>"
    found = read_word(
        tmp_path,
        numbered(deleted, settings="<w:rPr><w:del/></w:rPr>"),
        numbered(f"<w:ins>{run(STOP)}</w:ins>"),
        numbered(run("The lid shall open.", "<w:strike/>")),
        numbered(START),
    )
    assert pairs(found) == [("R-1", STOP), ("R-3", START)]
    assert found.skipped[0].reason == "struck out"


def test_a_list_restarts_only_where_it_says_so(tmp_path):
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="10"/></w:lvlOverride>'
    lists = "".join(
        f'<w:num w:numId="{number}"><w:abstractNumId w:val="90"/>{override}</w:num>'
        for number, override in ((91, ""), (92, restart))
    )
    body = [numbered(STOP, list_id) for list_id in (90, 91, 92, 92)]
    found = read_word(tmp_path, *body, numbering=REQ + lists)
    assert [r.id for r in found.requirements] == ["R-1", "R-2", "R-10", "R-11"]


def test_signs_and_cross_references_keep_their_meaning(tmp_path):
    field = "<w:r><w:instrText>REF _Ref1 \\r</w:instrText></w:r>"
    content = (
        run("CO")
        + run("2", '<w:vertAlign w:val="subscript"/>')
        + run(" shall be ")
        + '<w:r><w:sym w:font="Symbol" w:char="F0A3"/></w:r>'
        + run(" 10")
        + run("-3 ", '<w:vertAlign w:val="superscript"/>')
        + run("m", '<w:rFonts w:ascii="Symbol"/>')
        + run("g, see ")
        + field
        + f'<w:hyperlink w:anchor="a">{run("Table 2")}</w:hyperlink>'
    )
    found = read_word(tmp_path, numbered(content))
    assert pairs(found) == [("R-1", "CO₂ shall be ≤ 10⁻³ µg, see Table 2")]


def test_figures_and_matrices_are_listed_as_not_read(tmp_path):
    equation = "<m:oMath><m:m><m:mr><m:e><m:r><m:t>v=at</m:t></m:r></m:e></m:mr></m:m></m:oMath>"
    figure = '<w:r><w:drawing><wp:docPr name="Context diagram"/></w:drawing></w:r>'
    found = read_word(tmp_path, numbered(run("Speed shall follow") + equation), paragraph(figure))
    assert pairs(found) == [("R-1", "Speed shall follow [equation]")]
    assert [skipped.text for skipped in found.skipped] == ["v=at", "Context diagram"]


def test_content_controls_and_text_boxes_are_read_once(tmp_path):
    box = f"<w:pict><w:txbxContent>{paragraph(f'R-2 {START}')}</w:txbxContent></w:pict>"
    both = f"<mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
    found = read_word(
        tmp_path,
        f"<w:sdt><w:sdtContent>{paragraph(f'R-1 {STOP}')}</w:sdtContent></w:sdt>",
        paragraph(f"<w:r><mc:AlternateContent>{both}</mc:AlternateContent></w:r>"),
    )
    assert pairs(found) == BOTH


def test_a_column_of_automatic_numbers_holds_the_ids(tmp_path):
    rows = [(numbered(run("")), text) for text in (STOP, START)]
    assert pairs(read_word(tmp_path, table(("No.", "Requirement"), *rows))) == BOTH


def test_each_requirement_may_have_a_table_of_its_own(tmp_path):
    first = [("ID", "R-1"), ("Name", "Stopping"), ("Description", STOP), ("Fit", "It must halt.")]
    second = [("Name", "Starting"), ("ID", "R-2", "Priority", "High"), ("Description", START)]
    found = read_word(tmp_path, table(*first), table(*second))
    assert pairs(found) == BOTH
    assert [dict(r.attributes)["Name"] for r in found.requirements] == ["Stopping", "Starting"]


def test_a_table_may_be_headed_by_its_requirements_id(tmp_path):
    tables = [table((code, "A title"), (text,), ("Rationale", "Safety")) for code, text in BOTH]
    assert pairs(read_word(tmp_path, *tables)) == BOTH


def test_a_table_may_hold_one_requirement_and_no_header(tmp_path):
    assert pairs(read_word(tmp_path, *(table((*row, "T")) for row in BOTH))) == BOTH


def test_a_use_case_table_gives_its_steps(tmp_path):
    steps = paragraph("1. Buyer pays.") + paragraph("2. Shop thanks the buyer.")
    form = table(("Use case", "Pay"), ("Actor", "Buyer"), ("Main flow", steps))
    found = read_word(tmp_path, form).requirements
    assert [(r.step, r.text) for r in found] == [
        ("1", "Buyer pays."),
        ("2", "Shop thanks the buyer."),
    ]
    assert found[0].place.headings == ("Use case: Pay", "Main flow")


def test_a_requirement_in_a_heading_style_is_a_requirement(tmp_path):
    levels = list_definition(90, ("decimal", "%1"), ("decimal", "%1.%2"))
    body = [numbered(f"{text} It is so.", 90, 1, style("Heading2")) for text in (STOP, START)]
    found = read_word(
        tmp_path, numbered("Drive", 90, 0, style("Heading1")), *body, numbering=levels
    )
    assert [(r.id, r.place.headings) for r in found.requirements] == [
        ("1.1", ("1 Drive",)),
        ("1.2", ("1 Drive",)),
    ]


def test_a_style_overrides_the_wording(tmp_path):
    body = [paragraph(STOP), paragraph("Runs on mains power.", style("Quote"))]
    assert pairs(read_word(tmp_path, *body, style="quote")) == [(None, "Runs on mains power.")]


def test_cfe_as_a_numbered_word_specification_reads_as_its_csv(shared, tmp_path):
    source = shared / "data/documents/cfe_functional_requirements.csv"
    expected = read_specification([source]).requirements
    body, lists, section = [], [list_definition(89, ("none", ""), ("bullet", "-"))], None
    for list_id, found in enumerate(expected, 100):
        if found.place.headings != section:
            section = found.place.headings
            body.append(paragraph(section[0], style("Heading1")))
        # The numbers have gaps, so each list starts at its own, as Word's "Set value" does.
        stem = found.id.rstrip("0123456789")
        definition = list_definition(list_id, ("decimal", f"{stem}%1"))
        lists.append(
            definition.replace('start w:val="1"', f'start w:val="{found.id[len(stem) :]}"')
        )
        rest, parts = found.text, []
        for item in reversed(found.items):
            rest, _, after = rest.rpartition(item)
            parts[:0] = [
                numbered(run(escape(item)), 89, 1),
                paragraph(run(escape(after)), '<w:ind w:left="360"/>'),
            ]
        body += [numbered(run(escape(rest)), list_id), *parts]
    actual = read_word(tmp_path, *body, numbering="".join(lists)).requirements
    assert len(actual) == 397
    assert [(r.id, r.text, r.items, r.place.headings) for r in actual] == [
        (r.id, r.text, r.items, r.place.headings) for r in expected
    ]


def test_a_verification_matrix_repeats_no_requirement(tmp_path):
    matrix = table(("ID", "Requirement", "Method"), *((*row, "Test") for row in BOTH))
    heading = paragraph("Verification matrix", style("Heading1"))
    found = read_word(tmp_path, numbered(STOP), numbered(START), heading, matrix)
    assert (pairs(found), len(found.skipped)) == (BOTH, 2)
