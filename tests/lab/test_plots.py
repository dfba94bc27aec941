import pytest
from typer.testing import CliRunner

from reqloom.cli.app import app


@pytest.mark.parametrize("command", ["reader curve reader -o", "review keys documents --plot"])
def test_a_plot_does_not_replace_a_document(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder in ("reader", "keys", "documents"):
        (tmp_path / folder).mkdir()
    (document := tmp_path / "spec.md").write_text("R1 The pump shall stop.", "utf-8")

    result = CliRunner().invoke(app, ["lab", *command.split(), "spec.md"])

    assert "will not replace" in f"{result.output} {result.exception}"
    assert document.read_text("utf-8") == "R1 The pump shall stop."
