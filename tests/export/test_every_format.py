"""What all formats promise alike."""

import io
import re
import zipfile

import pytest
from lxml import etree

from reqloom.commands.export import export_model
from reqloom.commands.publish import publish
from reqloom.export.papyrus import papyrus
from reqloom.model import Block
from tests.export.models import cooler

FORMATS = ("gaphor", "sysml2", "xmi", "papyrus", "reqif", "docx", "xlsx", "graph")
RENAME = """\
format: 1
corrections:
- rename: Controller
  to: Thermostat
"""
# A rename keeps the former name as an alias, in the note or comment that each format has.
_FORMER = re.compile(
    r"\s*<ownedComment [^>]*>\s*<body>Also called: Controller</body>\s*</ownedComment>"
    r"|\n *doc /\* Also called: Controller \*/|Also called: Controller\n"
)
_LAYOUT = re.compile(r"<(matrix|points|width|height|lifetime-y)>\s*<val>[^<]*")


def text_of(content):
    if not content.startswith(b"PK"):
        return content.decode()
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = (name for name in archive.namelist() if name.endswith((".xml", ".uml")))
        return "\n".join(archive.read(name).decode() for name in parts)


@pytest.fixture(scope="module")
def folder(tmp_path_factory, renderer):
    root = tmp_path_factory.mktemp("formats")
    publish(cooler(), root / "out", root / "cooler.corrections.yaml", renderer, marking="Secret")
    return root / "out"


@pytest.fixture(scope="module")
def exported(folder):
    return {format: text_of(export_model(folder, format)) for format in FORMATS}


@pytest.fixture(scope="module")
def renamed(folder, exported):
    (folder.parent / "cooler.corrections.yaml").write_text(RENAME, encoding="utf-8")
    return {format: text_of(export_model(folder, format)) for format in FORMATS[:5]}


@pytest.mark.parametrize("format", FORMATS)
def test_attributes_prohibitions_and_the_marking_arrive(exported, format):
    text = exported[format]
    assert re.search(r"Rationale", text) and re.search(r"Vaccines \S*spoil", text)
    assert re.search(r"(?is)forbidden.{0,400}Patient Name", text)
    assert "Verified by" in text and "Secret" in text


@pytest.mark.parametrize("format", FORMATS[:5])
def test_a_rename_changes_only_that_name_and_the_layout(exported, renamed, format):
    before, after = (_LAYOUT.sub("", texts[format]) for texts in (exported, renamed))
    assert "Thermostat" in after
    after = after.replace('"accepted"', '"proposed"')  # to rename something is to review it
    assert (
        _FORMER.sub("", after)
        .replace("Thermostat", "Controller")
        .replace("thermostat", "controller")
        .splitlines()
        == before.splitlines()
    )


def test_a_papyrus_project_has_the_files_that_make_it_one():
    with zipfile.ZipFile(io.BytesIO(papyrus(cooler()))) as project:
        files = {name: etree.fromstring(project.read(name)) for name in project.namelist()}
    assert list(files) == [
        f"Cooler/{n}" for n in (".project", "Cooler.di", "Cooler.notation", "Cooler.uml")
    ]
    assert files["Cooler/.project"].findtext("name") == "Cooler"
    assert files["Cooler/Cooler.di"].get("contextId").endswith("sysml.architecture.SysML16")
    blocks = files["Cooler/Cooler.uml"].findall("{*}Block")
    assert {block.id for block in cooler().every(Block)} <= {b.get("base_Class") for b in blocks}


def test_a_view_exposes_what_its_diagram_shows(exported):
    view = re.search(
        r"(?s)view 'ibd Cooler' : \S+InterconnectionView \{(.*?)\}", exported["sysml2"]
    )[1]
    assert "expose Packages::'Cooling'::'Cooler'::'fan';" in view
    assert "Nurse" not in view
