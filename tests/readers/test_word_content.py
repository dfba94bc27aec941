"""What Word shows without storing it as plain runs: fields, forms, equations and other parts."""

import pytest

from reqloom.errors import InputError
from reqloom.readers import limits
from tests.readers.making import (
    NAMESPACES,
    list_definition,
    numbered,
    pairs,
    paragraph,
    read,
    run,
    table,
    with_parts,
    word,
)

STOP, START = "The pump shall stop.", "The fan shall start."
BOTH = [("R-1", STOP), ("R-2", START)]


def mark(kind, form=""):
    form = form and f"<w:ffData>{form}</w:ffData>"
    return f'<w:r><w:fldChar w:fldCharType="{kind}">{form}</w:fldChar></w:r>'


def field(code, result=None, form=""):
    shown = "" if result is None else mark("separate") + result
    return f"{mark('begin', form)}<w:r><w:instrText>{code}</w:instrText></w:r>{shown}{mark('end')}"


def entries(settings):
    names = "".join(f'<w:listEntry w:val="{name}"/>' for name in ("open", "shut"))
    return f"<w:ddList>{settings}{names}</w:ddList>"


def math(*parts):
    return "".join(p if p.startswith("<") else f"<m:r><m:t>{p}</m:t></m:r>" for p in parts)


def construct(name, **parts):
    inner = "".join(f"<m:{part}>{math(text)}</m:{part}>" for part, text in parts.items())
    return f"<m:{name}>{inner}</m:{name}>"


def equation(*parts):
    return f"<m:oMath>{math(*parts)}</m:oMath>"


def raised(text):
    return run(text, '<w:vertAlign w:val="superscript"/>')


def box(content):
    return f"<w:r><w:pict><w:txbxContent>{content}</w:txbxContent></w:pict></w:r>"


SHOWN = [
    (field("FORMDROPDOWN", form=entries('<w:default w:val="1"/>')), "shut"),
    (field("FORMDROPDOWN", form=entries('<w:result w:val="0"/><w:default w:val="1"/>')), "open"),
    (field("FORMDROPDOWN", run("open"), form=entries('<w:result w:val="1"/>')), "shut"),
    (field("FORMCHECKBOX", form="<w:checkBox><w:checked/></w:checkBox>"), "☒"),
    (field("FORMTEXT", run("5 s"), form="<w:textInput/>"), "5 s"),
    (field('SYMBOL 163 \\f "Symbol" \\s 10'), "≤"),
    (field("SYMBOL 0xB0"), "°"),
    (field("MACROBUTTON NoMacro ready"), "ready"),
    (field("DOCPROPERTY Limit"), "[field]"),
    (field("EQ \\f(1,2)"), "[equation]"),
    (run("5") + field("NOTEREF _Ref1", raised("2")), "5"),
    (run("idle") + field('XE "idle"') + field("SET a 1", run("1")), "idle"),
    (f'<w:fldSimple w:instr="REF a">{run("R-7")}</w:fldSimple>', "R-7"),
    (run("2") + raised("n") + raised("-k"), "2^(n-k)"),
    (run("10") + raised("1") + raised(".5"), "10^1.5"),
    (run("CO") + run("2", '<w:position w:val="-4"/>'), "CO₂"),
    (run("some ") + run("15 words", '<w:position w:val="6"/>'), "some 15 words"),
    (run("ü", '<w:rFonts w:ascii="Wingdings"/>'), "✓"),
    (run("\uf0e0", '<w:rFonts w:ascii="Wingdings"/>'), "→"),
    ('<w:r><w:sym w:font="Webdings" w:char="F021"/></w:r>', "[symbol]"),
    ('<w:r><w:sym w:font="Symbol" w:char="B3"/></w:r>', "≥"),
    ("<w:r><w:drawing><wp:inline/></w:drawing></w:r>", "[picture]"),
    (
        f"<w:r><w:ruby><w:rt>{run('x')}</w:rt><w:rubyBase>{run('y')}</w:rubyBase></w:ruby></w:r>",
        "y",
    ),
    (equation(construct("f", num="a+b", den="2")), "(a+b)/2"),
    (equation("2", construct("f", num="1", den="2")), "2 1/2"),
    (equation(construct("f", num="1", den="2"), "m"), "(1/2)m"),
    (equation(construct("sSup", e="10", sup="-6")), "10⁻⁶"),
    (equation(construct("sSub", e="v", sub="max"), "=3"), "v_max=3"),
    (equation(construct("rad", deg="", e="2gh")), "√2gh"),
    (equation(construct("d", e="a+b")), "(a+b)"),
    (equation("x=", f"<w:del>{math('1')}</w:del>", f"<w:ins>{math('2')}</w:ins>"), "x=2"),
]


@pytest.mark.parametrize(("content", "shown"), SHOWN, ids=[shown for _, shown in SHOWN])
def test_a_sentence_has_what_word_shows_in_it(tmp_path, content, shown):
    body = paragraph(run("R-1 The lamp shall show ") + content + run(" at once."))
    found = read(tmp_path, "a.docx", word(body))
    assert pairs(found) == [("R-1", f"The lamp shall show {shown} at once.")]


@pytest.mark.parametrize(
    ("before", "code", "ids"),
    [
        ("R-", "SEQ Req", ["R-1", "R-2"]),
        ("R-", 'SEQ Req \\# "000"', ["R-001", "R-002"]),
        ("R-", "AUTONUMLGL", ["R-1", "R-2"]),
        ("R-", "LISTNUM LegalDefault", ["R-1", "R-2"]),
        ("", "LISTNUM Reqs", ["S-1", "S-2"]),
    ],
)
def test_fields_without_a_result_are_counted(tmp_path, before, code, ids):
    named = list_definition(90, ("decimal", "S-%1")).replace(
        "<w:lvl ", '<w:name w:val="Reqs"/><w:lvl '
    )
    body = [paragraph(run(before) + field(code) + run(f"\t{text}")) for text in (STOP, START)]
    found = read(tmp_path, "a.docx", word(*body, numbering=named))
    assert pairs(found) == list(zip(ids, (STOP, START), strict=True))


def test_a_contents_field_is_skipped_in_any_style(tmp_path):
    opening = mark("begin") + "<w:r><w:instrText>TOC \\o</w:instrText></w:r>" + mark("separate")
    listed = [
        paragraph(opening + run("R-1 Stopping\t2")),
        paragraph(run("R-2 Starting\t3") + mark("end")),
    ]
    found = read(tmp_path, "a.docx", word(*listed, *(paragraph(" ".join(row)) for row in BOTH)))
    assert pairs(found) == BOTH


def test_text_hidden_by_its_style_is_listed_and_not_read(tmp_path):
    styles = (
        b'<w:style w:type="paragraph" w:styleId="Help"><w:rPr><w:vanish/></w:rPr></w:style>'
        b'<w:style w:styleId="More"><w:basedOn w:val="Help"/></w:style></w:styles>'
    )
    document = word(paragraph(f"R-1 {STOP}"), paragraph(f"R-2 {START}", '<w:pStyle w:val="More"/>'))
    changed = {"word/styles.xml": lambda old: old.replace(b"</w:styles>", styles)}
    found = read(tmp_path, "a.docx", with_parts(document, changed))
    assert (pairs(found), found.skipped[0].reason) == (BOTH[:1], "hidden text")


def test_a_row_or_cell_that_still_shows_its_prompt_is_empty(tmp_path):
    def unfilled(content):
        settings = "<w:sdtPr><w:showingPlcHdr/></w:sdtPr>"
        return f"<w:sdt>{settings}<w:sdtContent>{content}</w:sdtContent></w:sdt>"

    prompt = f"<w:tc>{paragraph('You must enter a text.')}</w:tc>"
    rows = unfilled(f"<w:tr>{prompt * 2}</w:tr>") + f"<w:tr>{unfilled(prompt) * 2}</w:tr>"
    body = table(("ID", "Requirement"), *BOTH).replace("</w:tbl>", f"{rows}</w:tbl>")
    assert pairs(read(tmp_path, "a.docx", word(body))) == BOTH


@pytest.mark.parametrize(
    ("kind", "reason"), [("footnote", "a footnote"), ("endnote", "an endnote")]
)
def test_a_note_is_listed_unless_it_states_a_requirement(tmp_path, kind, reason):
    texts = ("At 20 °C.", f"R-2 {START}")
    notes = "".join(
        f'<w:{kind} w:id="{at}">{paragraph(t)}</w:{kind}>' for at, t in enumerate(texts)
    )
    marks = "".join(f'<w:r><w:{kind}Reference w:id="{at}"/></w:r>' for at in (0, 1))
    part = {f"word/{kind}s.xml": f"<w:{kind}s {NAMESPACES}>{notes}</w:{kind}s>"}
    found = read(tmp_path, "a.docx", with_parts(word(paragraph(run(f"R-1 {STOP}") + marks)), part))
    assert pairs(found) == BOTH
    assert [(s.text, s.reason) for s in found.skipped] == [("At 20 °C.", reason)]


def inserting(name, content):
    link = f'<Relationship Id="c" Type="aFChunk" Target="/word/{name}"/></Relationships>'.encode()
    parts = {"word/_rels/document.xml.rels": lambda old: old.replace(b"</Relationships>", link)}
    document = word(paragraph(f"R-1 {STOP}"), '<w:altChunk r:id="c"/>')
    return with_parts(document, parts | ({f"word/{name}": content} if content else {}))


PACKED = 'MIME-Version: 1.0\nContent-Type: multipart/related;\n boundary="b"\n\n--b\n'
PACKED += "Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n"
PACKED += "<p class=3DMsoNormal>R-2 The fan sh=\nall start.</p>\n--b--\n"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("c.txt", f"R-2 {START}"),
        ("c.dat", f"<p>R-2 {START}</p>"),
        ("c.mht", PACKED),
        ("c.rtf", f"{{\\rtf1 R-2 {START}}}"),
        ("c.docx", word(paragraph(f"R-2 {START}"))),
    ],
    ids=lambda value: str(value)[:6],
)
def test_an_inserted_file_is_read_in_its_place(tmp_path, name, content):
    assert pairs(read(tmp_path, "a.docx", inserting(name, content))) == BOTH


def test_an_inserted_file_that_is_absent_gets_a_warning(tmp_path):
    assert "c.htm" in read(tmp_path, "a.docx", inserting("c.htm", None)).warnings[0]


def test_an_inserted_document_counts_toward_the_unpacked_size(tmp_path, monkeypatch):
    document = inserting("c.docx", word(paragraph(f"R-2 {START}")))
    monkeypatch.setattr(limits, "UNPACKED_SIZE", len(document))
    with pytest.raises(InputError, match="too large"):
        read(tmp_path, "a.docx", document)


def test_a_table_of_values_within_a_requirement_stays_in_its_text(tmp_path):
    cell = paragraph("The pump shall deliver:") + table(("Low", "2 l/s"), ("High", "5 l/s"))
    found = read(tmp_path, "a.docx", word(table(("ID", "Requirement"), ("R-1", cell), BOTH[1])))
    assert pairs(found) == [("R-1", "The pump shall deliver: Low 2 l/s High 5 l/s"), BOTH[1]]


@pytest.mark.parametrize(
    "inner",
    [table(BOTH[1]), table(("ID", "Text"), BOTH[1]), paragraph(box(paragraph(f"R-2 {START}")))],
)
def test_a_requirement_within_another_ones_cell_stands_alone(tmp_path, inner):
    rows = [("ID", "Requirement"), ("R-1", paragraph(STOP) + inner), ("R-3", STOP)]
    assert pairs(read(tmp_path, "a.docx", word(table(*rows)))) == [*BOTH, ("R-3", STOP)]


def test_a_table_that_only_lays_out_the_page_keeps_its_numbers(tmp_path):
    body = table(("Issue 2", numbered(STOP) + numbered(START)))
    document = word(body, numbering=list_definition(90, ("decimal", "R-%1")))
    assert pairs(read(tmp_path, "a.docx", document)) == BOTH


@pytest.mark.parametrize("struck", [0, 1])
@pytest.mark.parametrize("in_table", [False, True])
def test_a_requirement_whose_id_or_text_is_struck_out_is_skipped(tmp_path, struck, in_table):
    old = [run(text, "<w:strike/>" * (at == struck)) for at, text in enumerate(("R-3 ", STOP))]
    if in_table:
        body = [table(("ID", "Requirement"), BOTH[0], map(paragraph, old), BOTH[1])]
    else:
        body = [paragraph(f"R-1 {STOP}"), paragraph("".join(old)), paragraph(f"R-2 {START}")]
    found = read(tmp_path, "a.docx", word(*body))
    assert pairs(found) == BOTH
    assert {skipped.reason for skipped in found.skipped} == {"struck out"}


def test_a_field_without_an_end_hides_nothing(tmp_path):
    body = [paragraph(mark("begin") + run(f"R-1 {STOP}")), paragraph(f"R-2 {START}")]
    assert pairs(read(tmp_path, "a.docx", word(*body))) == BOTH
