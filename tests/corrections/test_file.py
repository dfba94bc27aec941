import random
import subprocess
import sys
import time
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reqloom.corrections import Corrections, CorrectionsFile
from reqloom.corrections.entries import Accept, Anchor, Rename
from reqloom.corrections.notation import HEADER, parse, spell
from reqloom.errors import InputError
from reqloom.store.beside import default_path

BY_HAND = """\
# Agreed at the design review – with Zoë.
corrections:
  # The supplier's word.
  - rename: Off   # a state, not a Boolean
    to: 1.10

  - delete:
      - Drum
      - {kind: Use Case, name: Lift}
format: 1
"""

SAVER = """
import sys
from pathlib import Path
from reqloom.corrections import CorrectionsFile
from reqloom.corrections.entries import Rename

file = CorrectionsFile(Path(sys.argv[1]))
for number in range(int(sys.argv[3])):
    with file.locked():
        file.append(Rename(rename="A" * 10_000, to=f"{sys.argv[2]} {number}"))
    print(number, flush=True)
"""


def saver(path, name, times):
    command = [sys.executable, "-c", SAVER, str(path), name, str(times)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "winch.corrections.yaml"


def test_the_file_is_beside_the_document_whatever_the_order_of_the_inputs(tmp_path):
    a, b = tmp_path / "a.docx", tmp_path / "b.csv"
    assert default_path([b, a]) == default_path([a]) == tmp_path / "a.corrections.yaml"
    assert default_path([tmp_path]) == tmp_path.parent / f"{tmp_path.name}.corrections.yaml"


@pytest.mark.parametrize(
    "encode", [str.encode, lambda t: t.replace("\n", "\r\n").encode("utf-8-sig")]
)
def test_what_is_typed_stays_text_however_the_editor_saves_it(path, encode):
    path.write_bytes(encode(BY_HAND))
    rename, delete = Corrections.load(path).entries
    assert (rename.rename.name, rename.to, delete.delete[1].kind) == ("Off", "1.10", "usecase")


def test_saving_and_undoing_leave_the_engineers_own_lines_as_they_were(path):
    path.write_text(BY_HAND, encoding="utf-8")
    file, new = CorrectionsFile(path), Rename(rename="Brake", to="Clamp")
    file.append(Rename(rename="Drum", to="Spool"))
    file.append(new)
    assert "    to: Clamp\nformat: 1" in path.read_text(encoding="utf-8")
    assert file.read() == CorrectionsFile(path).read()
    assert file.remove(file.read()[-2].correction.key)
    assert file.remove(new.key) and not file.remove(new.key)
    assert path.read_text(encoding="utf-8") == BY_HAND


@pytest.mark.parametrize(
    "text", ["", "# mine", "corrections: []", "format: 1", "# mine\ncorrections: [{accept: A}]"]
)
def test_any_layout_takes_a_new_correction(path, text):
    path.write_text(text, encoding="utf-8")
    before, new = Corrections.load(path).entries, Rename(rename="A", to="B")
    CorrectionsFile(path).append(new)
    assert Corrections.load(path).entries == (*before, new)
    assert ("# mine" in path.read_text(encoding="utf-8")) == ("# mine" in text)


@given(st.lists(st.text(), min_size=1, max_size=3))
def test_any_text_comes_back_from_the_lines_it_was_written_to(names):
    entries = [
        Accept(accept=[Anchor(name=n, words=n)] * (at + 1), note=n) for at, n in enumerate(names)
    ]
    text = HEADER + "".join(map(spell, entries))
    written = parse(text, Path("x.yaml"))
    assert [entry.correction for entry in written] == entries
    assert [text[entry.start : entry.end] for entry in written] == list(map(spell, entries))


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("corrections:\n- rename: A\n", 2, "`to` is missing"),
        ("corrections:\n- accept: A\n- renam: A\n  to: B", 3, "exactly one of"),
        ("corrections:\n- merge: A\n  inti: B", 2, "Do you mean `into`"),
        ("corrections:\n- rename: A\n  to: B\n  rename: C\n  to: D", 4, "dash"),
        ("corrections:\n- retype: A\n  to: blob", 2, "one of package, block, actor"),
        ("corrections:\n- rename: A\n\tto: B", 3, "Indent with spaces"),
        ("corrections:\n- rename: A\n  to:", 2, "`to` is empty"),
        ("corrections:\n- &a {accept: [*a]}", 2, "nested"),
        ("format: 2\ncorrections:", 1, "Upgrade"),
        ("- rename: A", 1, "should begin"),
        ("corrections:\n<<<<<<< HEAD\n- accept: A\n=======\n", 2, "conflict"),
    ],
)
def test_a_mistake_is_named_with_its_line_and_the_file_is_not_touched(path, text, line, cause):
    path.write_text(text, encoding="utf-8")
    with pytest.raises(InputError) as refusal:
        CorrectionsFile(path).append(Rename(rename="A", to="B"))
    assert f"line {line}" in refusal.value.title
    assert cause in refusal.value.cause
    assert path.read_text(encoding="utf-8") == text


def test_processes_that_save_at_once_lose_nothing(path):
    savers = [saver(path, name, 15) for name in "xyz"]
    assert [process.communicate() and process.returncode for process in savers] == [0, 0, 0]
    saved = {entry.to for entry in Corrections.load(path).entries}
    assert saved == {f"{name} {number}" for name in "xyz" for number in range(15)}


def test_a_kill_during_a_save_keeps_all_that_was_reported_saved(path):
    chance, kept = random.Random(1), 0
    for _ in range(5):
        process = saver(path, "big", 10_000)
        process.stdout.readline()
        time.sleep(chance.uniform(0, 0.05))
        process.kill()
        reported = 1 + len(process.stdout.read().split())
        process.communicate()
        now = len(Corrections.load(path).entries)
        assert now - kept in (reported, reported + 1)
        kept = now
