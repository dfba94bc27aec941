import pytest

from reqloom.errors import InputError
from tests.readers.making import pairs, read, with_parts

STOP, START = "The pump shall stop.", "The fan shall start."
BOTH = [("R-1", STOP), ("R-2", START)]
EMPTY_ZIP = b"PK\x05\x06" + bytes(18)
NAMESPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name.replace("draw", "drawing")}:1.0"'
    for name in ("office", "text", "style", "table", "draw")
)
STYLES = """<style:style style:name="Up" style:family="text">
  <style:text-properties style:text-position="super 58%"/></style:style>
<style:style style:name="Off" style:family="text"><style:text-properties text:display="none"/>
</style:style><style:style style:name="Help" style:family="text" style:parent-style-name="Off"/>
<text:list-style style:name="L">
  <text:list-level-style-number text:level="1" style:num-prefix="R-" style:num-format="1"/>
  <text:list-level-style-number text:level="2" style:num-prefix="R-" style:num-format="1"
    text:display-levels="2"/></text:list-style>
<text:outline-style style:name="Outline">
  <text:outline-level-style text:level="1" style:num-format="1" text:start-value="3"/>
</text:outline-style>"""


def read_odt(folder, body, **parts):
    content = (
        f"<office:document-content {NAMESPACES}><office:automatic-styles>{STYLES}"
        f"</office:automatic-styles><office:body><office:text>{body}</office:text></office:body>"
        "</office:document-content>"
    )
    return read(folder, "a.odt", with_parts(EMPTY_ZIP, {"content.xml": content, **parts}))


def p(text):
    return f"<text:p>{text}</text:p>"


def listed(*items, settings=""):
    inner = "".join(f"<text:list-item>{item}</text:list-item>" for item in items)
    return f'<text:list text:style-name="L" {settings}>{inner}</text:list>'


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ('10<text:span text:style-name="Up">-6</text:span>', "10⁻⁶"),
        ('<text:span text:style-name="Help">4</text:span>5<text:s/>V', "5 V"),
        (f"5<office:annotation>{p('Why?')}</office:annotation>", "5"),
        (f"5<text:note><text:note-body>{p('It must.')}</text:note-body></text:note>", "5"),
        ("5<text:placeholder>unit</text:placeholder>", "5"),
        ('<text:drop-down><text:label text:value="open"/>shut</text:drop-down>', "shut"),
    ],
)
def test_a_sentence_has_what_is_shown_in_it(tmp_path, written, shown):
    found = read_odt(tmp_path, p(f"R-1 The lamp shall show {written} at once."))
    assert pairs(found) == [("R-1", f"The lamp shall show {shown} at once.")]


def test_lists_and_headings_are_counted_across_other_paragraphs(tmp_path):
    resumed = listed(listed(p(STOP)), p(START), settings='text:continue-numbering="true"')
    found = read_odt(tmp_path, listed(p(STOP)) + "<text:h>Drive</text:h>" + resumed)
    assert [(r.id, r.place.headings) for r in found.requirements] == [
        ("R-1", ()),
        ("R-1.1", ("3 Drive",)),
        ("R-2", ("3 Drive",)),
    ]


def test_contents_and_hidden_sections_are_skipped_and_frames_are_read(tmp_path):
    body = (
        f"<text:table-of-content><text:index-body>{p('R-1 Stopping')}</text:index-body>"
        f'</text:table-of-content><text:section text:display="none">{p(f"R-9 {STOP}")}'
        f"</text:section>{p(f'R-1 {STOP}')}"
        f"<draw:frame><draw:text-box>{p(f'R-2 {START}')}</draw:text-box></draw:frame>"
    )
    assert pairs(read_odt(tmp_path, body)) == BOTH


def test_an_encrypted_file_is_refused(tmp_path):
    manifest = {"META-INF/manifest.xml": "<manifest><entry><encryption-data/></entry></manifest>"}
    with pytest.raises(InputError, match="password-protected"):
        read_odt(tmp_path, "", **manifest)
