import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reqloom.errors import InputError
from reqloom.readers.formats import rtf
from tests.readers.making import pairs, read

STOP, START = "The pump shall stop.", "The fan shall start."
BOTH = [("R-1", STOP), ("R-2", START)]
HEADER = (
    r"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0\fcharset0 Arial;}{\f1\fcharset161 Arial Greek;}"
    r"{\f2\fcharset2{\*\panose 05050102}Symbol;}{\f3\fcharset128 MS Mincho;}}"
    r"{\stylesheet{Normal;}{\s1\b heading 1,H1;}{\*\cs9 Font;}}{\header R-9 It shall hum.\par}"
)
LIST = r"{\*\formfield{\fftype2\ffres25\ffdefres1{\*\ffl open}{\*\ffl shut}}}"


def read_rtf(folder, body, name="a.rtf"):
    return read(folder, name, f"{HEADER}{body}}}")


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        (r"10\super -6\nosupersub ", "10⁻⁶"),
        (r"10{\up6\fs14 7}", "10⁷"),
        (r"{\f2\'a3} 5 {\f1\'d9}", "≤ 5 Ω"),
        (r"{\f3\'81\'8e}", "℃"),
        (r"{\uc2\u8805\'81\'86}{\uc0\u956}m\~\{a\}", "≥μm {a}"),
        (r"\u-10187?\u-8435?", "𝜍"),
        (r"{\deleted 4}{\v 3}{\strike 2}{\revised 5}{\*\annotation why}", "5"),
        (r"5{\super\chftn}{\footnote\pard{\super\chftn} It must.}", "5"),
        (rf"{{\field{{\*\fldinst FORMDROPDOWN {LIST}}}{{\fldrslt}}}}", "shut"),
        (r'{\field{\*\fldinst IF {\field{\*\fldinst A}{\fldrslt 1}} = 1 "a"}{\fldrslt 5}}', "5"),
        (r'{\field{\*\fldinst SYMBOL 179 \\f "Symbol"}{\fldrslt\f2\fs20}}', "≥"),
        (r"{\mmath{\*\moMath{\mf{\mnum{\f0{\mr\msty2 a}}}{\mden{\mr b}}}}}", "a/b"),
        (r"{\pict\bin3 }{\}", "[picture]"),
    ],
)
def test_a_sentence_has_what_word_shows_in_it(tmp_path, written, shown):
    found = read_rtf(tmp_path, f"R-1 The lamp shall show {written} at once.")
    assert pairs(found) == [("R-1", f"The lamp shall show {shown} at once.")]


@pytest.mark.parametrize("name", ["a.rtf", "a.doc"])
def test_headings_and_list_numbers_are_kept(tmp_path, name):
    items = "".join(rf"{{\listtext\pard\plain {c}\tab}}\pard\ls1 {text}\par " for c, text in BOTH)
    found = read_rtf(tmp_path, rf"{{\pntext 3\tab}}\pard\s1 Drive\par {items}", name)
    assert (pairs(found), found.requirements[1].place.headings) == (BOTH, ("3 Drive",))


def test_a_list_that_stores_no_labels_gets_a_warning(tmp_path):
    found = read_rtf(tmp_path, rf"\ls1 {STOP}\par {START}\par")
    assert "list numbers" in found.warnings[0]


def test_merged_cells_keep_their_columns(tmp_path):
    def row(edges, *cells):
        return r"\trowd" + edges + r"\pard\intbl " + "".join(rf"{c}\cell " for c in cells) + r"\row"

    three = r"\cellx900\cellx1800\cellx5000"
    body = row(three, "Part", "ID", "Requirement") + row(r"\clvmgf" + three, "Drive", *BOTH[0])
    body += row(r"\clvmrg" + three, "", *BOTH[1]) + row(r"\cellx1810\cellx5000", "", STOP)
    found = read_rtf(tmp_path, body + r"\pard\par")
    assert pairs(found)[:2] == BOTH
    assert dict(found.requirements[1].attributes)["Part"] == "Drive"


PIECES = r"{ } { } \par \cell \row \nestcell \nestrow \intbl \itap3 \itap-1 \pard \u-1 \uc-2 \'8"
PIECES += r" \field \fldinst \fldrslt \* \footnote \shp \shptxt \mmath \bin2 \cellx9 \s7 \f3 SEQ a"


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(PIECES.split()), max_size=40))
def test_any_sequence_of_control_words_is_read_or_refused(pieces):
    try:
        blocks = list(rtf.read(f"{HEADER}{STOP}\\par {' '.join(pieces)}{'}' * 41}".encode(), "a"))
    except InputError:
        assert r"\bin2" in pieces or pieces.count("{") > 40
    else:
        assert blocks[0].text == STOP
