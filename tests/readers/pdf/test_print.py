"""What a printer adds to the words, and what it leaves out."""

import pytest

from reqloom.model import Role
from tests.readers.making import grid, pairs, pdf, read, text_at

STOP, START = "The pump shall stop within two seconds.", "The fan shall start."
BOTH = [("R-1", STOP), ("R-2", START)]
BOLD = "Helvetica-Bold"


def clause(y, code, text):
    return f"{text_at(60, y, code)} {text_at(130, y, text)}"


def rule(y, left=60, right=540):
    return f"{left} {842 - y} m {right} {842 - y} l S"


PAGE = [clause(300, *BOTH[0]), clause(330, *BOTH[1])]


def found(folder, *pages):
    return read(folder, "spec.pdf", pdf(*pages))


@pytest.mark.parametrize(("across", "up"), [(0.3, 0), (0.4, 0.4), (0, -0.5)])
def test_text_printed_three_times_is_read_once(tmp_path, across, up):
    page = [f"q 1 0 0 1 {n * across} {n * up} cm {' '.join(PAGE)} Q" for n in range(3)]
    assert pairs(found(tmp_path, page)) == BOTH


@pytest.mark.parametrize("turn", ["0 1 -1 0 842 0", "0 -1 1 0 -200 842", "-1 0 0 -1 595 842"])
def test_a_page_printed_sideways_or_upside_down_is_read(tmp_path, turn):
    assert pairs(found(tmp_path, [f"{turn} cm", *PAGE])) == BOTH


def test_a_level_watermark_across_the_text_is_left_out_and_listed(tmp_path):
    specification = found(tmp_path, [text_at(140, 305, "REVIEW COPY", 24), *PAGE])
    assert pairs(specification) == BOTH
    assert [part.text for part in specification.skipped] == ["REVIEW COPY"]


def test_a_deletion_marked_in_a_viewer_is_not_read(tmp_path):
    page = [PAGE[0], clause(330, "R-2", "The fan shall not start.")]
    mark = b"<< /Subtype /StrikeOut /QuadPoints [189 520 204 520 189 510 204 510] >>"
    data = pdf(page).replace(b"/Type /Page /Parent", b"/Annots [" + mark + b"] /Type /Page /Parent")
    assert pairs(read(tmp_path, "spec.pdf", data)) == BOTH


@pytest.mark.parametrize("left", [30, 560])
def test_line_numbers_on_either_side_are_left_out(tmp_path, left):
    lines = ["R-1 The pump shall stop", "within two seconds.", "R-2 The fan", "shall start."]
    page = [
        f"{text_at(left, 300 + 12 * at, str(at + 1))} {text_at(60, 300 + 12 * at, line)}"
        for at, line in enumerate(lines)
    ]
    assert pairs(found(tmp_path, page)) == BOTH


def test_a_footnote_and_its_mark_do_not_cut_a_sentence(tmp_path):
    first = [clause(740, "R-1", "The pump* shall stop"), text_at(60, 770, "* Either pump.", 8)]
    second = [text_at(130, 100, "within two seconds."), PAGE[1]]
    specification = found(tmp_path, first, second)
    assert pairs(specification) == BOTH
    assert [part.reason for part in specification.skipped] == ["a footnote"]


def test_a_header_that_names_each_chapter_is_left_out(tmp_path):
    def page(number, chapter):
        return [
            text_at(60, 70, chapter),
            text_at(130, 110, "two seconds.") if number else "",
            clause(700, f"R-{number + 1}", f"Pump {number} shall stop within"),
        ]

    chapters = ["Pumps", "Pumps", "Pumps", "Valves", "Fans", "Fans"]
    read_ones = pairs(found(tmp_path, *(page(*pair) for pair in enumerate(chapters))))
    assert [text for _, text in read_ones[:-1]] == [
        f"Pump {number} shall stop within two seconds." for number in range(5)
    ]


def test_a_field_that_often_ends_a_page_is_no_footer(tmp_path):
    def page(number):
        return [
            f"{clause(y, f'R-{number}{y}', STOP)} {text_at(130, y + 20, 'Priority: High')}"
            for y in (300, 500, 700)
        ]

    requirements = found(tmp_path, *map(page, range(1, 6))).requirements
    assert [r.attributes for r in requirements] == [(("Priority", "High"),)] * 15


def test_a_mark_in_the_margin_goes_to_the_end_of_its_clause(tmp_path):
    page = [
        clause(300, "4.1.1", "The pump shall stop") + " " + text_at(510, 300, "(M)"),
        text_at(130, 312, "within two seconds."),
        clause(340, "4.1.2", START) + " " + text_at(510, 340, "(O)"),
    ]
    assert pairs(found(tmp_path, page)) == [("4.1.1", f"{STOP} (M)"), ("4.1.2", f"{START} (O)")]


def test_an_id_that_is_only_wrapped_to_the_start_of_a_line_opens_nothing(tmp_path):
    first = "The pump shall stop under the same conditions that apply to the cooling fans under"
    page = [clause(300, "R-1", first), text_at(130, 312, "R-2. The delay is free."), PAGE[1]]
    assert pairs(found(tmp_path, page)) == [("R-1", f"{first} R-2. The delay is free."), BOTH[1]]


def test_the_labels_of_a_drawing_are_no_part_of_the_text(tmp_path):
    labels = [text_at(200, 340, "Pump"), text_at(300, 360, "stop request")]
    page = [PAGE[0], *labels, text_at(200, 400, "Figure 1: Stopping"), clause(440, *BOTH[1])]
    specification = found(tmp_path, page)
    assert pairs(specification) == BOTH
    assert specification.skipped[0].text == "Pump stop request"


def test_a_table_with_only_level_rules_keeps_its_columns_and_the_table_in_a_cell(tmp_path):
    header = [text_at(x, 200, name, font=BOLD) for x, name in ((60, "ID"), (130, "Requirement"))]
    inner = [("Least", "Most", "Step"), ("4", "50", "1")]
    page = [
        *map(rule, (189, 204, 290, 306)),
        *header,
        text_at(450, 200, "Source", font=BOLD),
        clause(215, "R-1", "The rate shall be") + " " + text_at(450, 215, "Study"),
        text_at(130, 227, "as follows:"),
        grid((140, 200, 260, 320), (240, 256, 272)),
        *(text_at(145 + 60 * x, 252 + 16 * y, inner[y][x]) for y in (0, 1) for x in range(3)),
        clause(301, *BOTH[1]),
    ]
    first, second = found(tmp_path, page).requirements
    assert first.text == "The rate shall be as follows: Least: 4; Most: 50; Step: 1"
    assert (first.attributes, second.text) == ((("Source", "Study"),), START)


def test_an_id_that_a_narrow_cell_and_a_page_break_cut_is_whole(tmp_path):
    first = [grid((60, 120, 540), (700, 718, 736)), clause(712, "ID", "Requirement")]
    first.append(clause(730, "PUMP-", "The pump shall stop"))
    second = [grid((60, 120, 540), (100, 118)), clause(112, "010", "within two seconds.")]
    assert pairs(found(tmp_path, first, second)) == [("PUMP-010", STOP)]


def test_a_table_of_data_without_rules_is_kept_row_by_row(tmp_path):
    rows = [("Signal", "From", "To"), ("Stop", "Panel", "Pump"), ("Speed", "Pump", "Panel")]
    table = [
        text_at(60 + 150 * x, 400 + 14 * y, cell, font="Helvetica" if y else BOLD)
        for y, row in enumerate(rows)
        for x, cell in enumerate(row)
    ]
    passages = found(tmp_path, [*PAGE, *table]).passages
    assert [p.attributes for p in passages if p.role is Role.TABLE_ROW] == [
        tuple(zip(rows[0], row, strict=True)) for row in rows[1:]
    ]


@pytest.mark.parametrize("opening", ["ID: {}", "{} Stopping", "Stopping ({})"])
def test_the_id_that_tops_each_page_is_no_header(tmp_path, opening):
    codes = [f"SRS-{number}" for number in range(1, 6)]
    pages = [
        [
            text_at(60, 90, opening.format(code), font=BOLD),
            text_at(60, 120, f"Pump {at} shall stop."),
        ]
        for at, code in enumerate(codes)
    ]
    assert [code for code, _ in pairs(found(tmp_path, *pages))] == codes


def test_a_chapter_above_hanging_clauses_is_no_table(tmp_path):
    heading = [text_at(60, 270, "4", font=BOLD), text_at(130, 270, "Pumping", font=BOLD)]
    page = [*heading, clause(300, "4.1", STOP), clause(330, "4.2", START)]
    assert pairs(found(tmp_path, page)) == [("4.1", STOP), ("4.2", START)]


def test_rows_without_rules_between_them_begin_at_their_ids(tmp_path):
    page = [
        grid((55, 120, 540), (270, 288, 350)),
        clause(282, "ID", "Requirement"),
        clause(300, "R-1", "The pump shall stop"),
        text_at(130, 312, "within two seconds."),
        PAGE[1],
    ]
    assert pairs(found(tmp_path, page)) == BOTH


def test_a_chapters_title_stays_though_the_headers_after_it_repeat_it(tmp_path):
    def page(number):
        title = text_at(60, 60, "2 Cooling", 16 if number == 1 else 10)
        return [title, clause(300, f"R-{number}", STOP), clause(330, f"R-1{number}", START)]

    specification = found(tmp_path, *map(page, range(1, 7)))
    assert {r.place.headings for r in specification.requirements} == {("2 Cooling",)}
    assert {r.text for r in specification.requirements} == {STOP, START}


def test_a_chapters_title_is_no_label_of_the_figure_below_it(tmp_path):
    figure = [text_at(200, 200, "inlet"), text_at(200, 250, "Figure 1: The loop")]
    specification = found(tmp_path, [text_at(60, 150, "2 Cooling", 16), *figure, *PAGE])
    assert specification.requirements[0].place.headings == ("2 Cooling",)
    assert [part.text for part in specification.skipped] == ["inlet"]


def test_a_section_is_not_put_in_the_chapter_before_its_own(tmp_path):
    first = [text_at(60, 200, "2 Cooling", 16), text_at(60, 250, "2.1 Pump", 13), PAGE[0]]
    second = [text_at(60, 250, "3.1 Fan", 13), PAGE[1]]
    places = [r.place.headings for r in found(tmp_path, first, second).requirements]
    assert places == [("2 Cooling", "2.1 Pump"), ("3.1 Fan",)]
