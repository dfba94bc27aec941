"""What Gaphor, the OMG's SysML v2 Pilot Implementation and Eclipse UML2 say of the exports.

They take downloads and minutes, so only `make judges` collects this file.
"""

import io
import json
import re
import subprocess
import zipfile
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

import pytest

from reqloom import views
from reqloom.commands.demo import EXAMPLE
from reqloom.export.gaphor import DRAWN, gaphor
from reqloom.export.papyrus import papyrus
from reqloom.export.sysml2 import sysml2
from reqloom.export.wording import legible
from reqloom.export.xmi import xmi
from reqloom.model import Packaged
from reqloom.pipeline import build_model
from reqloom.readers import read_specification
from reqloom.settings import Settings
from reqloom.toolbox.conda import Tool, install
from reqloom.toolbox.programs import environment_of, plantuml_tools, program
from reqloom.views.drawing import draw_all
from tests.export.counts import counts, in_gaphor, in_uml, on_gaphor_s_diagrams, stereotypes
from tests.export.independent import uml_layer
from tests.export.models import BUILT

PILOT = Tool("pilot", "the SysML v2 Pilot", ("jupyter-sysml-kernel ==0.57.0",), "noarch")
GAPHOR = Tool("gaphor", "Gaphor", ("gaphor 3.2.*",))
HERE = Path(__file__).parent
SHARED = HERE.parents[3] / "shared/data/documents"
DOCUMENTS = {
    "demo": EXAMPLE,
    "cfe": SHARED / "cfe_functional_requirements.csv",
    "ventilator": SHARED / "lung_ventilator_srs.pdf",
}
each_model = pytest.mark.parametrize("name", [*BUILT, *DOCUMENTS])


@cache
def model_of(name):
    if name in BUILT:
        return BUILT[name]()
    if not DOCUMENTS[name].exists():
        pytest.skip("the public data sets are not in ../shared")
    model = build_model(read_specification([DOCUMENTS[name]]), Settings(engine="fast"))
    return model.without_suggestions()


def chosen(request, fixture):
    """Each judge starts once, for the models of the tests that will ask it."""
    asking = (item for item in request.session.items if fixture in item.fixturenames)
    names = {item.callspec.params.get("name") for item in asking if hasattr(item, "callspec")}
    present = (name for name in names - {None} if name in BUILT or DOCUMENTS[name].exists())
    return {name: model_of(name) for name in sorted(present)}


def written(folder, files):
    for name, content in files.items():
        (folder / name).write_bytes(content)
    return [folder / name for name in files]


def uml_file(model):
    with zipfile.ZipFile(io.BytesIO(papyrus(model, "Secret"))) as project:
        return project.read(next(name for name in project.namelist() if name.endswith(".uml")))


@pytest.fixture(scope="module")
def said(request, tmp_path_factory):
    """By file, then by ERROR, WARNING or COUNT. One run of Java reads all the files."""
    cooler, files = model_of("cooler"), {}
    for name, model in chosen(request, "said").items():
        files[f"{name}.sysml"] = sysml2(model, "Secret */").encode()
        files[f"{name}.xmi"] = uml_layer(xmi(model, "Secret"))
        files[f"{name}.uml"] = uml_file(model)
    files["broken.sysml"] = sysml2(cooler).replace("ISQ::MassValue", "ISQ::Heft").encode()
    files["broken.xmi"] = re.sub(rb' conveyed="[^"]*"', b"", uml_layer(xmi(cooler)))
    files["broken.uml"] = re.sub(rb"(?s)<eAnnotations .*?</eAnnotations>", b"", uml_file(cooler))
    kernel = install(PILOT, Settings()) / "share/jupyter/kernels/sysml"
    tools = plantuml_tools(Settings())
    command = [tools.java, "-Dstdout.encoding=UTF-8", "-cp", next(kernel.glob("*.jar"))]
    command += [HERE / "Judge.java", kernel / "sysml.library", HERE / "profile.txt"]
    command += written(tmp_path_factory.mktemp("judged"), files)
    done = subprocess.run(command, env=tools.environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    found = {name: defaultdict(list) for name in files}
    for name, *rest in (line.split("\t") for line in done.stdout.splitlines()):
        if name in found:
            found[name][rest[0]].append(rest[1])
    return found


@pytest.fixture(scope="module")
def opened(request, tmp_path_factory, renderer):
    """By file: what Gaphor holds once it has loaded it, drawn each diagram and saved it."""
    models = chosen(request, "opened") | {"broken": model_of("winch")}
    files = {
        f"{name}.gaphor": gaphor(model, draw_all(model, renderer, types=DRAWN), "Secret")
        for name, model in models.items()
    }
    files["broken.gaphor"] = files["broken.gaphor"].replace(b'refid="model"', b'refid="none"')
    prefix, paths = install(GAPHOR, Settings()), written(tmp_path_factory.mktemp("opened"), files)
    command = [program("python", prefix), "-I", HERE / "in_gaphor.py", *paths]
    done = subprocess.run(command, env=environment_of(prefix), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return {path.stem: json.loads(Path(f"{path}.json").read_bytes()) for path in paths}


def _counted(verdict):
    return Counter({type: int(count) for type, count in map(str.split, verdict["COUNT"])})


@each_model
def test_the_pilot_finds_no_fault_and_the_whole_model(said, name):
    n, verdict = counts(model_of(name)), said[f"{name}.sysml"]
    # The model allows a block and its general to have members of one name.
    warnings = [text for text in verdict["WARNING"] if "Duplicate of inherited" not in text]
    assert (verdict["ERROR"], warnings) == ([], [])
    wanted = {
        "PortDefinition": n["port"],
        "PortUsage": n["port"],
        "ConnectionUsage": n["connector"],
        "FlowUsage": n["payload"] + n["message"],
        "AllocationUsage": n["allocation"],
        "RequirementUsage": n["requirement"],
        "SatisfyRequirementUsage": n["satisfy"],
        "UseCaseDefinition": n["usecase"],
        "ActionDefinition": n["activity"],
        "ViewUsage": len(views.diagrams(model_of(name))),
    }
    found = _counted(verdict)
    assert {type: found[type] for type in wanted} == wanted
    assert found["PartDefinition"] - n["thing"] in (0, 1)  # the context


@each_model
def test_eclipse_finds_no_error_in_the_xmi_and_the_whole_model(said, name):
    wanted, verdict = in_uml(model_of(name)), said[f"{name}.xmi"]
    assert verdict["ERROR"] == []
    assert {type: _counted(verdict)[type] for type in wanted} == wanted


@each_model
def test_eclipse_applies_every_stereotype_of_the_papyrus_project(said, name):
    wanted = in_uml(model_of(name))
    wanted |= {f"<<{type}>>": count for type, count in stereotypes(model_of(name)).items()}
    verdict = said[f"{name}.uml"]
    assert verdict["ERROR"] == []
    assert {type: _counted(verdict)[type] for type in wanted} == wanted


@pytest.mark.parametrize("file", ["broken.sysml", "broken.xmi", "broken.uml"])
def test_java_s_judges_can_refuse(said, file):
    assert said[file]["ERROR"]


@each_model
def test_gaphor_holds_the_whole_model_in_one_tree(opened, name):
    model, verdict = model_of(name), opened[name]
    assert (verdict["complaints"], verdict["unowned"]) == ([], ["model"])
    wanted, found = in_gaphor(model), Counter(verdict["counts"])
    # A line that stands for the flows of several inner parts has a flow of its own.
    found["ItemFlow"] -= sum(id.endswith("_all_flow") for id in verdict["names"])
    assert {type: found[type] for type in wanted} == wanted
    n = counts(model)
    assert found["Block"] + found["Actor"] - n["thing"] - n["item"] in (0, 1)  # the context
    names = {element.id: legible(element.name) for element in model.every(Packaged)}
    assert {id: verdict["names"][id] for id in names} == names


@each_model
def test_gaphor_draws_everything_joined_up_and_with_no_shape_on_another(opened, name):
    model, diagrams = model_of(name), opened[name]["diagrams"]
    assert on_gaphor_s_diagrams(model) - {id for d in diagrams for id in d["subjects"]} == set()
    assert [fault for d in diagrams for fault in (*d["loose"], *d["overlaps"])] == []
    assert len({d["type"] for d in diagrams}) == len(
        {d.type for d in views.diagrams(model)} & {*DRAWN}
    )


def test_gaphor_can_refuse(opened):
    assert opened["broken"]["complaints"]
