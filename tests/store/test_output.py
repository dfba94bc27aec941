import os
import socket
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import reqloom as api
from tests.store.projects import LONGER, contents, graph, model

COMMAND = [sys.executable, "-m", "reqloom"]


def marked(folder):
    files = [folder / "index.html", *folder.glob("diagrams/*")]
    return {"RESTRICTED" in path.read_text("utf-8") for path in files}


def test_what_the_user_put_or_edited_is_kept_and_the_run_says_where(project, caplog):
    mine = {"diagrams/bdd.puml": "edited", "index.html": "annotated", "diagrams/bdd.png": "photo"}
    for name, text in {**mine, "notes.txt": "notes"}.items():
        (project / "out" / name).write_text(text, "utf-8")
    page = project / "out/diagrams/requirement.puml"
    page.write_bytes(page.read_bytes().replace(b"\n", b"\r\n"))
    model("spec.md", "out", png=True)
    kept = {name: content for name, content in contents(project / "out/kept/1").items() if content}
    assert kept == {Path(name): text.encode() for name, text in mine.items()}
    assert all(str(Path("out/kept/1", name)) in caplog.text for name in mine)
    assert Path("out/notes.txt").read_text("utf-8") == "notes"
    assert "Spool" in Path("out/diagrams/bdd.puml").read_text("utf-8")

    Path("out/diagrams/bdd.png").write_text("retouched", "utf-8")
    model("spec.md", "out")
    assert not list(project.glob("out/diagrams/*.png"))
    assert contents(project / "out/kept/2/diagrams") == {Path("bdd.png"): b"retouched"}
    assert Path("out/kept/1/diagrams/bdd.png").read_text("utf-8") == "photo"


def test_a_marking_stays_until_it_is_removed_by_name(project, reqloom):
    Path("spec.md").write_text(LONGER, "utf-8")
    model("spec.md", "out")
    assert marked(project / "out") == {True}
    assert "RESTRICTED" in graph("out")
    reqloom("model", "spec.md", "-o", "out", "--engine", "fast", "--no-marking", check=True)
    assert marked(project / "out") == {False}
    assert not Path("out/kept").exists()


def test_a_section_does_not_replace_more_than_itself(project):
    before = contents(project)
    with pytest.raises(api.InputError, match="1 of its 2 requirements are outside Brakes"):
        model("spec.md", "out", sections=["Brakes"])
    assert contents(project) == before

    model("spec.md", "part", sections=["Brakes"])
    Path("spec.md").write_text(LONGER, "utf-8")
    assert len(model("spec.md", "part", sections=["2"]).model.specification.requirements) == 2
    with pytest.raises(api.InputError, match="with a part of it"):
        model("spec.md", "part", sections=["Parts"])


def test_a_run_killed_while_it_refines_leaves_the_finished_model(project):
    Path("spec.md").write_text(LONGER, "utf-8")
    before = contents(project / "out")
    with socket.create_server(("127.0.0.1", 0)) as silent:
        silent.settimeout(120)
        server = f"http://127.0.0.1:{silent.getsockname()[1]}"
        flags = ["--engine", "draft", "--server", server, "--model", "any"]
        with subprocess.Popen([*COMMAND, "model", "spec.md", "-o", "out", *flags]) as run:
            try:
                silent.accept()[0].close()
            finally:
                run.kill()
    assert contents(project / "out") == before


@pytest.mark.parametrize(
    ("locked", "fault", "raised"),
    [
        ("index.html", PermissionError(13, "It is open in another program"), api.InputError),
        ("model.json", KeyboardInterrupt(), KeyboardInterrupt),
    ],
)
def test_a_run_that_cannot_replace_one_file_replaces_none(
    project, monkeypatch, locked, fault, raised
):
    def as_on_windows(path, target):
        if locked in (path.name, Path(target).name):
            raise fault
        os.replace(path, target)  # noqa: PTH105

    Path("spec.md").write_text(LONGER, "utf-8")
    Path("out/diagrams/bdd.puml").write_text("edited", "utf-8")
    before = contents(project)
    monkeypatch.setattr(Path, "replace", as_on_windows)
    with pytest.raises(raised) as error:
        model("spec.md", "out", png=True)
    assert contents(project) == before
    assert raised is KeyboardInterrupt or error.value.title.endswith(locked)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("command", ["export out --to graph", "read spec.md", "--help"])
def test_a_full_standard_output_gives_one_message(project, command):
    with Path("/dev/full").open("wb") as full:
        result = subprocess.run([*COMMAND, *command.split()], stdout=full, stderr=subprocess.PIPE)
    assert result.returncode == 2
    assert result.stderr.decode().splitlines()[:-1] == [
        "error: cannot write standard output",
        "  No space left on device.",
    ]


def test_a_folder_of_the_first_release_opens_and_is_updated_safely(tmp_path):
    """The sample is `reqloom model winch.md -o out --engine fast --marking RESTRICTED` of 0.1.0."""
    with zipfile.ZipFile(Path(__file__).with_name("project-0.1.0.zip")) as sample:
        sample.extractall(tmp_path)
    out = tmp_path / "out"
    assert "Spool" in graph(out) and "RESTRICTED" in graph(out)
    for name in ("winch.md", "out/diagrams/bdd.svg"):
        with pytest.raises(api.InputError, match="will not replace"):
            api.export_model(out, "graph", tmp_path / name)
    with pytest.raises(api.InputError, match="with a part of it"):
        model(tmp_path / "winch.md", out, sections=["2"])

    (out / "diagrams/bdd.puml").write_text("edited", "utf-8")
    document = (tmp_path / "winch.md").rename(tmp_path / "winch_v2.md")
    model(document, out)
    assert "Spool" in graph(out)
    assert marked(out) == {True}
    assert (out / "kept/1/diagrams/bdd.puml").read_text("utf-8") == "edited"
    document.write_text(LONGER, "utf-8")
    model(document, out)
    assert [path.name for path in (out / "kept").iterdir()] == ["1"]
