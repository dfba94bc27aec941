"""What the OMG's SysML v2 Pilot Implementation and Eclipse UML2's validator say of the exports.

They take a download and a minute or more, so only `make judges` collects this file.
"""

import re
import subprocess
from collections import Counter, defaultdict
from pathlib import Path

import pytest

from reqloom.commands.demo import EXAMPLE
from reqloom.export.sysml2 import sysml2
from reqloom.export.xmi import xmi
from reqloom.pipeline import build_model
from reqloom.readers import read_specification
from reqloom.settings import Settings
from reqloom.toolbox.conda import Tool, install
from reqloom.toolbox.programs import plantuml_tools
from tests.export.counts import counts, in_uml
from tests.export.independent import uml_layer
from tests.export.models import BUILT

PILOT = Tool("pilot", "the SysML v2 Pilot", ("jupyter-sysml-kernel ==0.57.0",), "noarch")
NAMES = (*BUILT, "demo")


@pytest.fixture(scope="module")
def models():
    demo = build_model(read_specification([EXAMPLE]), Settings(engine="fast"))
    return {name: build() for name, build in BUILT.items()} | {"demo": demo}


@pytest.fixture(scope="module")
def said(models, tmp_path_factory):
    """By file, then by ERROR, WARNING or COUNT. One run of Java reads all the files."""
    files = {f"{name}.sysml": sysml2(model, "Secret */").encode() for name, model in models.items()}
    files |= {f"{name}.xmi": uml_layer(xmi(model, "Secret")) for name, model in models.items()}
    files["broken.sysml"] = files["cooler.sysml"].replace(b"ISQ::MassValue", b"ISQ::Heft")
    files["broken.xmi"] = re.sub(rb' conveyed="[^"]*"', b"", files["cooler.xmi"])
    folder = tmp_path_factory.mktemp("judged")
    for name, content in files.items():
        (folder / name).write_bytes(content)
    kernel = install(PILOT, Settings()) / "share/jupyter/kernels/sysml"
    tools, judge = plantuml_tools(Settings()), Path(__file__).with_name("Judge.java")
    command = [tools.java, "-Dstdout.encoding=UTF-8", "-cp", next(kernel.glob("*.jar")), judge]
    command += [kernel / "sysml.library", *(folder / name for name in files)]
    done = subprocess.run(command, env=tools.environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    found = {name: defaultdict(list) for name in files}
    for name, *rest in (line.split("\t") for line in done.stdout.splitlines()):
        if name in found:
            found[name][rest[0]].append(rest[1])
    return found


def _counted(verdict):
    return Counter({type: int(count) for type, count in map(str.split, verdict["COUNT"])})


@pytest.mark.parametrize("name", NAMES)
def test_the_pilot_finds_no_fault_and_the_whole_model(said, models, name):
    verdict, n = said[f"{name}.sysml"], counts(models[name])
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
    }
    found = _counted(verdict)
    assert {type: found[type] for type in wanted} == wanted
    assert found["PartDefinition"] - n["thing"] in (0, 1)  # the context


@pytest.mark.parametrize("name", NAMES)
def test_eclipse_finds_no_error_and_the_whole_model(said, models, name):
    verdict, wanted = said[f"{name}.xmi"], in_uml(models[name])
    assert verdict["ERROR"] == []
    assert {type: _counted(verdict)[type] for type in wanted} == wanted


@pytest.mark.parametrize("file", ["broken.sysml", "broken.xmi"])
def test_each_judge_can_refuse(said, file):
    assert said[file]["ERROR"]
