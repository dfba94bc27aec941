import json

import pytest

from reqloom.commands.publish import publish
from tests.corrections.winch import TEXTS, winch

STRONGER = {key: text.replace("4 kW", "9 kW") for key, text in TEXTS.items() if key != "W-10"}
STRONGER["W-11"] = "The label shall read <script>alert(1)</script> \x1b[2J."


@pytest.fixture(scope="module")
def folders(tmp_path_factory, renderer):
    root = tmp_path_factory.mktemp("diff")
    publish(winch(), root / "old", root / "c.yaml", renderer)
    stronger = winch(STRONGER, power="9 kW")
    publish(stronger, root / "new", root / "c.yaml", renderer, marking="SECRET")
    return root / "old", root / "new"


def test_a_changed_requirement_is_shown_with_the_elements_and_diagrams_it_changes(reqloom, folders):
    result = reqloom("diff", *folders, "--json")
    changes = {change["key"]: change for change in json.loads(result.stdout)["requirements"]}
    assert {key: change["change"] for key, change in changes.items()} == {
        "W-2": "changed",
        "W-11": "added",
        "W-10": "removed",
    }
    assert [element["details"] for element in changes["W-2"]["elements"]] == [
        ["value: 4 kW → 9 kW"]
    ]
    assert "bdd" in [diagram["type"] for diagram in changes["W-2"]["diagrams"]]
    assert "state" not in [diagram["type"] for diagram in json.loads(result.stdout)["diagrams"]]


def test_the_terminal_and_the_page_show_the_documents_text_as_text(reqloom, folders, tmp_path):
    result = reqloom("diff", *folders, "-o", tmp_path / "diff.html")
    page = (tmp_path / "diff.html").read_text(encoding="utf-8")
    assert result.returncode == 0
    assert "~ value power (value: 4 kW → 9 kW)" in result.stdout and "\x1b" not in result.stdout
    assert "<del>4</del><span> </span><ins>9</ins>" in page and "<script" not in page
    assert '<div class="marking">SECRET</div>' in page and page.count("<img") >= 2


def test_a_missing_folder_is_bad_input(reqloom, folders, tmp_path):
    result = reqloom("diff", folders[0], tmp_path / "none")
    assert (result.returncode, result.stderr.startswith("error:")) == (2, True)
