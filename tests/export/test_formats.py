"""Each format is read by somebody else's tool, and what that finds is counted."""

import io
import re
from collections import Counter
from functools import cache
from pathlib import Path

import openpyxl
import pytest
from lxml import etree

from reqloom.export.sysml2 import sysml2
from reqloom.export.xlsx import xlsx
from reqloom.export.xmi import xmi
from reqloom.model import Finding
from reqloom.pipeline import build_model
from reqloom.readers import read_specification
from reqloom.settings import Settings
from tests.export.counts import counts, in_sysml2, in_uml
from tests.export.independent import XMI, opensysml, uml_reader
from tests.export.models import BUILT
from tests.views.models import winch

DOCUMENTS = {
    "pump": "cases/specs/infusion_pump.md",
    "crossing": "cases/specs/level_crossing.md",
    "battery": "cases/specs/battery_management.md",
    "cfe": "data/documents/cfe_functional_requirements.csv",
}


@cache
def extracted(path: Path):
    return build_model(read_specification([path]), Settings(engine="fast"))


@pytest.fixture(params=[*BUILT, *DOCUMENTS])
def model(request):
    if request.param in DOCUMENTS:
        return extracted(request.getfixturevalue("shared") / DOCUMENTS[request.param])
    return BUILT[request.param]()


@pytest.fixture(scope="module")
def kernel():
    with opensysml() as run:
        yield run


@pytest.fixture(scope="module")
def read_uml(shared):
    return uml_reader(shared / "data/schemas")


def test_opensysml_accepts_the_text_and_holds_the_whole_model(kernel, model):
    kernel("%clear")
    status, said = kernel(sysml2(model, "Secret */"))
    assert (status, re.findall(r"^.*\b(?:error|warning): .*", said, re.MULTILINE)) == ("ok", [])
    _, held = kernel("%print")
    held = re.sub(r"(?s)\n    package (Allocations|Satisfaction) .*?\n    }", _links_only, held)
    wanted = in_sysml2(model)
    found = {keyword: len(re.findall(rf"(?m)^ *{keyword} (?!def )", held)) for keyword in wanted}
    assert found == wanted


def _links_only(package):
    return re.sub(r"(?m)^ *(part|action) .*", "", package[0])


def test_opensysml_would_refuse_a_name_that_is_not_declared(kernel):
    kernel("%clear")
    assert kernel(sysml2(winch()).replace("part def 'Drum';", ""))[0] == "error"


def test_eclipse_s_metamodel_reads_the_xmi(read_uml, model):
    found = Counter(item.eClass.name for item in read_uml(xmi(model, "Secret")).eAllContents())
    wanted = in_uml(model)
    assert {type: found[type] for type in wanted} == wanted


def test_xmi_ids_are_the_model_s_own_and_every_reference_resolves(model):
    root = etree.fromstring(xmi(model))
    ids = root.xpath("//@xmi:id", namespaces={"xmi": XMI})
    assert len(ids) == len(set(ids))
    problem = ("need", "phenomenon", "interface", "reference", "constrains", "end")
    items = (*model.elements, *model.relations)
    assert {item.id for item in items if item.kind not in problem} <= set(ids)
    names = ("source", "target", "client", "supplier", "type", "base_Class", "base_Abstraction")
    names += ("role", "partWithPort", "propertyPath", "conveyed", "realizingConnector", "unit")
    held = root.xpath("|".join(f"//@{name}" for name in names))
    assert set(" ".join(held).split()) <= set(ids)
    applied = Counter(etree.QName(child).localname for child in root)
    assert applied["Requirement"] == counts(model)["requirement"]
    assert applied["Satisfy"] == counts(model)["satisfy"]
    assert applied["ProxyPort"] == applied["InterfaceBlock"] == counts(model)["port"]
    assert applied["ItemFlow"] == counts(model)["item_flow"]


def test_the_workbook_has_a_row_for_everything_and_no_formula(model):
    finding = Finding("vague_requirement", ("W-1",), "=1+1", dismissed="@me")
    book = openpyxl.load_workbook(io.BytesIO(xlsx(model, [finding], "=Secret")))
    rows = {sheet.title: list(sheet.values) for sheet in book}
    assert {found[0][0] for found in rows.values()} == {"=Secret"}
    keys = [requirement.key for requirement in model.specification.requirements]
    assert [row[0] for row in rows["Trace matrix"][2:]] == keys
    assert len(rows["Elements"][2:]) == len(model.elements) + len(model.relations)
    assert rows["Coverage"][2][:2] == ("All", len(keys))
    assert rows["Findings"][2] == ("vague_requirement", "W-1", "=1+1", "@me")
    assert {cell.data_type for sheet in book for row in sheet for cell in row} == {"s", "n"}


def test_what_is_forbidden_is_a_constraint_and_no_message():
    assert "message 'release'" not in sysml2(winch())
    assert "Forbidden message: Rescue Winch → Brake: release" in sysml2(winch())
    assert "release" not in etree.fromstring(xmi(winch())).xpath("//message/@name")


def test_a_loop_merges_and_parallel_branches_join():
    root = etree.fromstring(xmi(winch()))
    nodes = {node.get(f"{{{XMI}}}id"): node for node in root.iter("node")}
    before = {nodes[e.get("target")].get("name"): nodes[e.get("source")] for e in root.iter("edge")}
    assert before["Attach the hook"].get(f"{{{XMI}}}type") == "uml:MergeNode"
    assert before["Stow the hook"].get(f"{{{XMI}}}type") == "uml:JoinNode"
