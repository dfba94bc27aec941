"""Word files that LibreOffice saved in other formats, and .doc files read through it."""

import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import psutil
import pytest

from reqloom.errors import InputError
from reqloom.readers import limits, read_specification
from reqloom.readers.formats import doc
from tests.readers.making import read

HERE = Path(__file__).parent
OLD_WORD = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(500) + "WordDocument".encode("utf-16-le")
# LibreOffice's HTML holds neither tracked changes, drop-downs nor a list's own labels.
IN_ALL = ["cold_room_table", "stair_lift_contents", "word_nested_table", "word_text_box"]
IN_ALL += ["word_superscript", "word_symbol_font"]
NOT_IN_HTML = ["autoclave_multilevel", "conveyor_tracked", "gate_numbered", "word_dropdown"]


@pytest.fixture(scope="module")
def convert(tmp_path_factory):
    if not (program := doc.libreoffice()):
        pytest.skip("LibreOffice is not installed")
    folder = tmp_path_factory.mktemp("converted")

    def converted(sources, ending, how=""):
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        options = [profile, "--headless", "--convert-to", ending + how, "--outdir", folder]
        subprocess.run([program, *options, *sources], check=True, capture_output=True)
        return {source: folder / f"{source.stem}.{ending}" for source in sources}

    return converted


def reading(path):
    found = read_specification([path]).requirements
    return [(r.id, r.text, r.items, r.attributes, r.place.headings) for r in found]


@pytest.mark.parametrize(
    ("ending", "names"),
    [
        ("odt", IN_ALL + NOT_IN_HTML),
        ("rtf", IN_ALL + NOT_IN_HTML),
        ("html", IN_ALL),
        ("doc", ["autoclave_multilevel", "word_dropdown", "word_field_numbers"]),
    ],
)
def test_a_word_file_reads_the_same_in_another_format(convert, ending, names):
    sources = [next(HERE.glob(f"*/{name}.docx")) for name in names]
    for source, saved in convert(sources, ending).items():
        assert reading(saved) == reading(source), saved.name


@pytest.fixture
def server():
    class Handler(BaseHTTPRequestHandler):
        def log_error(self, *_):
            self.server.asked.append(self.path)

    with HTTPServer(("127.0.0.1", 0), Handler) as listening:
        listening.asked = []
        threading.Thread(target=listening.serve_forever, daemon=True).start()
        yield listening
        listening.shutdown()


def test_a_picture_that_an_old_word_file_links_to_is_not_fetched(convert, server, tmp_path):
    page, address = tmp_path / "linked.html", f"http://127.0.0.1:{server.server_port}/a.png"
    page.write_text(f'<html><p>The pump shall stop.<img src="{address}">', encoding="utf-8")
    saved = convert([page], "doc", ":MS Word 97")[page]
    assert address.encode() in saved.read_bytes()
    server.asked.clear()
    assert (reading(saved)[0][1], server.asked) == ("The pump shall stop.", [])


def test_without_libreoffice_an_old_word_file_is_told_how_to_be_saved(tmp_path, monkeypatch):
    monkeypatch.setattr(doc, "libreoffice", lambda: None)
    with pytest.raises(InputError, match=r"(?s)not installed.*save it as \.docx"):
        read(tmp_path, "a.doc", OLD_WORD)


@pytest.fixture(scope="module")
def old_word(convert):
    (saved,) = convert([HERE / "faults/word_dropdown.docx"], "doc").values()
    return saved.read_bytes()


def test_a_conversion_past_its_time_is_stopped(old_word, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "CONVERSION_SECONDS", 0)
    before = psutil.Process().children(recursive=True)
    with pytest.raises(InputError, match="did not finish"):
        read(tmp_path, "a.doc", old_word)
    assert psutil.Process().children(recursive=True) == before


def test_an_old_word_file_that_is_cut_short_is_refused(old_word, tmp_path):
    with pytest.raises(InputError, match=r"damaged|not read"):
        read(tmp_path, "a.doc", old_word[:-600])


def test_an_encrypted_old_word_file_is_refused(old_word, tmp_path):
    locked = bytearray(old_word)
    locked[locked.index(b"\xec\xa5") + 11] |= 1
    with pytest.raises(InputError, match="password-protected"):
        read(tmp_path, "a.doc", bytes(locked))
