from tests.readers.making import grid, pairs, pdf, read, text_at

STOP, START = "The pump shall stop within two seconds.", "The fan shall start."


def row(y, *cells, font="Helvetica"):
    places = zip((62, 132, 402), cells, strict=False)
    return " ".join(text_at(x, y, cell, font=font) for x, cell in places)


HEADER = row(72, "ID", "Requirement", "Rationale", font="Helvetica-Bold")


def test_a_ruled_row_is_joined_over_a_page_break_below_the_repeated_header(tmp_path):
    xs = (60, 130, 400, 540)
    first = [grid(xs, (60, 78, 96)), HEADER, row(90, "R-1", "The pump shall stop", "Safety")]
    second = [grid(xs, (60, 78, 96, 114)), HEADER, row(90, "", "within two seconds.")]
    found = read(tmp_path, "spec.pdf", pdf(first, [*second, row(108, "R-2", START, "Heat")]))
    assert pairs(found) == [("R-1", STOP), ("R-2", START)]
    assert [r.place.page for r in found.requirements] == [1, 2]


def test_a_table_without_rules_is_read_by_its_alignment(tmp_path):
    page = [
        HEADER,
        row(90, "R-1", "The pump shall stop", "Patients must"),
        row(102, "", "within two seconds.", "be safe."),
        row(120, "R-2", START, "Heat"),
        text_at(62, 160, "This closing remark runs across all the columns of the table above it."),
    ]
    assert pairs(read(tmp_path, "spec.pdf", pdf(page))) == [("R-1", STOP), ("R-2", START)]


def test_watermarks_and_struck_lines_are_left_out_and_powers_kept(tmp_path):
    page = [
        "BT /Helvetica 60 Tf 0.7 0.7 -0.7 0.7 100 600 Tm (DRAFT) Tj ET",
        text_at(60, 200, "2 Drive", 14, "Helvetica-Bold"),
        "BT /Helvetica 10 Tf 60 600 Td (R-1 Leaks shall be under 10) Tj",
        "/Helvetica 7 Tf 4 Ts (-6) Tj /Helvetica 10 Tf 0 Ts ( litres.) Tj ET",
        text_at(60, 270, f"R-2 {START}"),
        "60 575 m 200 575 l S",
    ]
    found = read(tmp_path, "spec.pdf", pdf(page))
    assert pairs(found) == [("R-1", "Leaks shall be under 10⁻⁶ litres.")]
    assert found.requirements[0].place.headings == ("2 Drive",)


def test_ids_in_the_margin_and_full_pages_are_not_taken_for_columns_or_headers(tmp_path):
    def page(first):
        return [
            row(60 + 30 * at, f"R-{first + at}", f"Pump {first + at} shall stop when the operator")
            + row(72 + 30 * at, "", f"presses the red key number {first + at}.")
            for at in range(25)
        ]

    found = read(tmp_path, "spec.pdf", pdf(page(0), page(25), page(50)))
    assert pairs(found) == [
        (f"R-{n}", f"Pump {n} shall stop when the operator presses the red key number {n}.")
        for n in range(75)
    ]


def test_a_centred_header_does_not_shift_the_columns(tmp_path):
    header = text_at(70, 72, "ID") + " " + text_at(230, 72, "Text") + " " + text_at(440, 72, "Note")
    page = [header, row(90, "R-1", STOP, "Safety"), row(108, "R-2", START, "Heat")]
    assert pairs(read(tmp_path, "spec.pdf", pdf(page))) == [("R-1", STOP), ("R-2", START)]


def test_a_line_that_happens_to_top_every_page_is_no_header(tmp_path):
    def page(number):
        opening = text_at(60, 72, f"R-{number} The pump shall stop when the operator presses the")
        return [text_at(60, 60, "red key."), opening]

    found = read(tmp_path, "spec.pdf", pdf(page(1), page(2), page(3)))
    assert found.by_key["R-1"].text.endswith("presses the red key.")
