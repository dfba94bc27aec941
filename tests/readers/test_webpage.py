import pytest

from reqloom.readers import read_specification
from tests.readers.making import pairs, read

STOP, START = "The pump shall stop.", "The fan shall start."
BOTH = [("R-1", STOP), ("R-2", START)]
SPACER = "<span style='font:7.0pt \"Times New Roman\"'>&nbsp;&nbsp;\n</span>"
SHEET = """<!-- p.Help, li.Help {display:none;mso-hide:all} .old {text-decoration:line-through}
@list l0:level1 {mso-level-text:"R-%1";} -->"""


def page(body, sheet=SHEET):
    return f"<html><head><style>{sheet}</style></head><body>{body}</body></html>"


def whole(label, font="Arial"):
    """A list label as Word saves it in a "Web Page"."""
    span = f"<span style='mso-list:Ignore'>{label}{SPACER}</span>"
    return f"<![if !supportLists]><span style='font-family:{font}'>{span}</span><![endif]>"


def filtered(label, font="Arial"):
    """And in a "Web Page, Filtered"."""
    return f"<span style='font-family:{font}'>{label}{SPACER}</span>"


@pytest.mark.parametrize("label", [whole, filtered])
def test_words_own_page_keeps_headings_numbers_and_lists(tmp_path, label):
    body = f"""<div class=WordSection1><p class=MsoTitle>Pump<o:p></o:p></p>
    <p class=MsoToc1>R-1 Stopping 2</p><h1>{label("3")}Drive</h1>
    <p class=Help>R-9 You shall write here.</p>
    <p class=Req>{label("R-1")}The pump <span class=SpellE>shall</span>
    <del>not </del>stop at 20°C:<a href="#_ftn1" name="_ftnref1">[1]</a></p>
    <p class=MsoListParagraph>{label("·", "Symbol")}when dry;</p>
    <p class=MsoListParagraph>{label("§", "Wingdings")}when hot.</p>
    <p class=Req>{label("R-2")}{START}<span class=MsoCommentReference>[A1]</span></p></div>
    <div style='mso-element:footnote-list'><div id=ftn1><p>It must be so.</p></div></div>
    <div style='mso-element:comment-list'><p>R-3 It shall hum.</p></div>"""
    found = read(tmp_path, "a.htm", page(body).encode("cp1252"))
    assert pairs(found) == [("R-1", "The pump shall stop at 20°C: when dry; when hot."), BOTH[1]]
    assert (found.title, found.requirements[0].place.headings) == ("Pump", ("3 Drive",))
    assert found.requirements[0].items == ("when dry;", "when hot.")


FRACTION = "<m:f><m:num><m:r>a</m:r></m:num><m:den><i><m:r>b</m:r></i></m:den></m:f>"


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("<span style='font-family:Symbol'>£</span> 5", "≤ 5"),
        ("10<span style='position:relative;top:-3.0pt'>7</span>", "10⁷"),
        ("10<span style='vertical-align:super'>-</span><sup>7</sup>", "10⁻⁷"),
        ("<span class=old>4</span><span hidden>3</span>5", "5"),
        ("<TBD> or <a rate>", "<TBD> or <a rate>"),
        ("<select><option>red<option selected>green</select>", "green"),
        ("<math><msup><mi>x</mi><mn>2</mn></msup><mo>&lt;</mo><mn>4</mn></math>", "x²<4"),
        (f"<!--[if gte msEquation 12]><m:oMath>{FRACTION}</m:oMath><![endif]--><img>", "a/b"),
        ("<img src=formula.gif>", "[picture]"),
    ],
)
def test_a_sentence_has_what_a_browser_shows_in_it(tmp_path, written, shown):
    found = read(tmp_path, "a.html", page(f"<p>R-1 The lamp shall show {written} at once."))
    assert pairs(found) == [("R-1", f"The lamp shall show {shown} at once.")]


@pytest.mark.parametrize(
    "body",
    [
        f"R-1 {STOP}<br>R-2 {START}",
        f"<pre>R-1 The pump\n    shall stop.\n\nR-2 {START}</pre>",
        f"<dl><dt>R-1<dd>{STOP}<dt>R-2<dd>{START}</dl>",
        f"<p>R-1 {STOP}</p></body></html><p>R-2 {START}",
        f"<p><font size=2>R-1 {STOP}" + "<p><font size=2>" * 400 + f"R-2 {START}",
        f"<table><tr><td><a href=a.html>Home</a><td><p>R-1 {STOP}<p>R-2 {START}</table>",
        f"<table><tr><th>Part<th>ID<th>Text<tr><td rowspan=2>A<td>R-1<td>{STOP}"
        f"<tr><td>R-2<td>{START}",
        f"<ol class=r><li>{STOP}</ol><p>Also.<ol class=r><li><p>{START}</ol>",
        f"<p>R-1 {STOP}<!--[if gte vml 1]><v:textbox><p>R-2 {START}</p></v:textbox><![endif]-->",
        f"<div><span style='display:block'>R-1 {STOP}</span><span>R-2 {START}</span></div>",
    ],
    ids=lambda body: body[:24],
)
def test_any_way_to_lay_out_two_requirements_gives_them(tmp_path, body):
    counted = (
        'body {counter-reset: r} .r li::before {counter-increment: r; content: "R-" counter(r)}'
    )
    assert pairs(read(tmp_path, "a.html", page(body, counted))) == BOTH


def test_an_ordered_list_counts_from_where_it_says(tmp_path):
    found = read(tmp_path, "a.html", f"<ol start=4><li>{STOP}<li value=9>{START}</ol>")
    assert pairs(found) == [("4", STOP), ("9", START)]


@pytest.mark.parametrize(
    ("declared", "saved"),
    [("windows-1253", "cp1253"), ("iso-8859-1", "utf-8"), ("unicode", "utf-16")],
)
def test_a_page_is_read_in_its_encoding(tmp_path, declared, saved):
    text = f"<html><meta charset={declared}><p>R-1 The coil shall have 5 Ω."
    assert pairs(read(tmp_path, "a.html", text.encode(saved))) == [
        ("R-1", "The coil shall have 5 Ω.")
    ]


@pytest.mark.parametrize("name", ["a.doc", "a.xls", "a.txt"])
def test_a_page_that_a_tool_named_otherwise_is_read_as_a_page(tmp_path, name):
    assert pairs(read(tmp_path, name, page(f"<p>R-1 {STOP}<p>R-2 {START}"))) == BOTH


def test_a_frame_is_not_fetched_and_gets_a_warning(tmp_path):
    found = read(tmp_path, "a.html", f"<p>R-1 {STOP}<iframe src=more.html></iframe>")
    assert "more.html" in found.warnings[0]


def test_the_folder_saved_beside_a_page_is_no_part_of_the_specification(tmp_path):
    (tmp_path / "a_files").mkdir()
    (tmp_path / "a_files/header.htm").write_text(f"R-2 {START}", encoding="utf-8")
    (tmp_path / "a.htm").write_text(f"R-1 {STOP}", encoding="utf-8")
    assert pairs(read_specification([tmp_path])) == BOTH[:1]
