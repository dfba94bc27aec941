import pytest
from hypothesis import given
from hypothesis import strategies as st

from reqloom.plantuml.escape import escape, unescape

printable = st.text(st.characters(categories=("L", "N", "P", "S", "Zs")), max_size=80)
markup = st.text("ab1 &#;<>U+\\n()", max_size=40)


@given(printable | markup, st.none() | st.integers(5, 40))
def test_unescape_gives_the_words_back(text, width):
    assert unescape(escape(text, width)) == " ".join(text.split())


@pytest.mark.parametrize(
    "text",
    ["Keep Vein Open (KVO)", "from 0.1 mL/h to 999 mL/h", "level <= 80 %", "Air found?", "R&D's"],
)
def test_ordinary_words_stay_readable(text):
    assert escape(text) == text


def test_line_ends_and_control_characters_cannot_start_a_statement():
    assert escape("a\r\n!include x\x00\u2028b") == "a !include x b"


def test_wrapping_keeps_a_number_with_its_unit():
    assert escape("report within 500 ms", 18) == r"report within\n500 ms"
