import pytest
from typer.testing import CliRunner

from reqloom.cli.app import app


@pytest.fixture
def run(store, data, tmp_path):
    def run(*arguments, file=None):
        if file:
            (tmp_path / "file.txt").write_text(file, encoding="utf-8")
            arguments = (*arguments, str(tmp_path / "file.txt"))
        folders = ("--data", str(data), "--labels", str(store.folder))
        return CliRunner().invoke(app, ["lab", "frames", *arguments, *folders])

    return run


def test_right_lines_are_kept_so_that_only_the_wrong_ones_are_written_again(run):
    result = run("add", "mixed", file="1 T1 winch\n2 T1 pomp\n9 -")
    assert result.exit_code == 1
    assert "2: 'pomp' is not in the sentence" in result.output
    assert "'9 -' does not start with a number from 1 to 3" in result.output
    assert "has 1 of 3. Missing: 2 3." in result.output
    result = run("add", "mixed", file="2 T1 pump\n3 -")
    assert (result.exit_code, result.output) == (0, "first/mixed has 3 of 3. Missing: none.\n")
    assert "Real: 2 sentences, 0 with no span\n  spans: thing 2" in run("count").output


def test_labels_are_shown_only_when_asked_for(run):
    run("add", "mixed", file="2 T1 pump")
    shown = run("show", "mixed", "--to", "2").output
    assert shown.endswith("slack.\n\nB ^\n2 The pump shall send a report to the console.\n")
    assert "= T1 pump\n" in run("show", "mixed", "--with", "first").output


def test_agreement_is_f1_over_the_sentences_that_both_labelled(run):
    run("add", "mixed", file="1 T1 winch\n2 T1 pump|send2 send :: from1 to3|T3 console")
    run("add", "mixed", "--set", "second", file="2 T1 pump|send2 send :: from1")
    output = run("agree", "mixed", "--list").output
    assert "< transfer.to 'send' → 'console'; thing 'console'" in output
    assert "spans: all 0.80 (5)" in output
    assert "relations: all 0.67 (3)" in output
    assert "marks: none" in output
