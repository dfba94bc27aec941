import pytest

from tests.readers.making import pairs, read

STOP, START = "The pump shall stop.", "The fan shall start."
BOTH = [("R-1", STOP), ("R-2", START)]


@pytest.mark.parametrize(("outer", "inner"), [("-", "-"), ("1.", "-"), ("-", "1.")])
def test_an_outer_item_is_no_part_of_the_requirement_nested_before_it(tmp_path, outer, inner):
    text = f"{outer} Pump\n   {inner} R-1 {STOP}\n{outer} Fan\n   {inner} R-2 {START}\n"
    assert pairs(read(tmp_path, "a.md", text)) == BOTH


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("a*b*c", "a*b*c"),
        ("(a+b)*(c+d)*2", "(a+b)*(c+d)*2"),
        ("2**8 to 2**16", "2**8 to 2**16"),
        ("*a box of 2*3 m*", "a box of 2*3 m"),
        ("*.log and 5*", "*.log and 5*"),
        ("a pressure of\n> 5 bar", "a pressure of > 5 bar"),
        ("**2**3", "23"),
        ("2 m *3 m* 4 m", "2 m 3 m 4 m"),
        ("<time> or <i>never</i>", "<time> or never"),
        ("<p and q>", "<p and q>"),
        ("<limit = 5>", "<limit = 5>"),
        ("x<y and z>3", "x<y and z>3"),
        ('<span style="color:red">5</span> <abbr title="volt">V</abbr>', "5 V"),
        ("10<sup>-6</sup>", "10⁻⁶"),
        ("<strike>4</strike>5[^1]", "5"),
        ("<https://example.org/a>", "https://example.org/a"),
    ],
)
def test_only_markup_is_taken_out_of_a_sentence(tmp_path, typed, shown):
    found = read(tmp_path, "a.md", f"R-1 The lamp shall show {typed} at once.")
    assert pairs(found) == [("R-1", f"The lamp shall show {shown} at once.")]


@pytest.mark.parametrize(
    "before", ['<a id="r1"></a>\n', '<a name="r1"/>\n', "<br>\n", "<!-- draft -->\n", "<!-- 1 --> "]
)
def test_a_line_after_a_tag_is_still_markdown(tmp_path, before):
    text = f"{before}**R-1** {STOP}\n\n{before}**R-2** {START}\n"
    assert pairs(read(tmp_path, "a.md", text)) == BOTH


@pytest.mark.parametrize(
    "contents",
    [
        "1. [R-1 Stopping](#r-1)\n2. [R-2 Starting](#r-2)",
        "Contents:\n\n[R-1 Stopping](#r-1)  \n[R-2 Starting](#r-2)",
        "- [R-1](#r-1) Stopping\n- [R-2](#r-2) Starting",
        "- [R-1 Stopping](#r-1)",
        '<ul><li><a href="#r-1">R-1 Stopping</a><li><a href="#r-2">R-2 Starting</a></ul>',
    ],
)
def test_contents_made_of_links_are_skipped(tmp_path, contents):
    text = f"{contents}\n\n# Drive\n\nR-1 {STOP}\n\nR-2 {START}\n"
    assert pairs(read(tmp_path, "a.md", text)) == BOTH


def test_links_that_complete_a_requirement_are_its_items(tmp_path):
    text = "R-1 The pump shall offer:\n\n- [Idle](#idle)\n- [Run](#run)\n"
    assert read(tmp_path, "a.md", text).requirements[0].items == ("Idle", "Run")


def test_a_table_in_html_may_have_empty_lines(tmp_path):
    rows = "".join(f"<tr><td>{code}</td>\n\n<td>{text}</td></tr>\n\n" for code, text in BOTH)
    assert pairs(read(tmp_path, "a.md", f"<table>\n{rows}</table>\n")) == BOTH


def test_a_table_in_html_may_have_markdown_in_its_cells(tmp_path):
    rows = "".join(f"<tr><td>{code}</td><td>\n\n*{text}*\n\n</td></tr>\n" for code, text in BOTH)
    assert pairs(read(tmp_path, "a.md", f"<table>\n{rows}</table>\n")) == BOTH


def test_a_row_longer_than_its_header_gets_a_warning(tmp_path):
    text = "| ID | Text |\n|--|--|\n| R-1 | The error shall obey |e| < 2. |\n"
    assert "line 3" in read(tmp_path, "a.md", text).warnings[0]


def test_no_break_spaces_hide_no_heading_or_list(tmp_path):
    text = f"# Pump\n\n## Drive\n\n- R-1 {STOP}\n- R-2 {START}\n".replace(" ", "\xa0")
    found = read(tmp_path, "a.md", text)
    assert (pairs(found), found.requirements[0].place.headings) == (BOTH, ("Drive",))


def test_a_requirement_whose_id_is_struck_out_is_skipped(tmp_path):
    assert pairs(read(tmp_path, "a.md", f"R-1 {STOP}\n\n~~R-3~~ {STOP}\n\nR-2 {START}")) == BOTH


@pytest.mark.parametrize(
    "text",
    [
        "Deleted in issue B.",
        "Reserved for future use.",
        "This clause has been deleted.",
        "Superseded by R-2.",
        "The lid shall shut. (Status: Withdrawn)",
        "The lid shall shut.\nPriority: High | Status: Obsolete",
    ],
)
def test_a_clause_that_no_longer_applies_is_skipped(tmp_path, text):
    assert pairs(read(tmp_path, "a.md", f"R-1 {STOP}\n\nR-3 {text}\n\nR-2 {START}")) == BOTH


@pytest.mark.parametrize(
    "text",
    [
        "Deleted files are kept for a day.",
        "Reserved by a guest, a seat shall show red.",
        "The log shall show name, status: deleted, and date.",
    ],
)
def test_a_clause_about_deleting_still_applies(tmp_path, text):
    assert ("R-3", text) in pairs(read(tmp_path, "a.md", f"R-1 {STOP}\n\nR-3 {text}"))
