import io
import zipfile
from collections import Counter
from dataclasses import replace

import pytest
from lxml import etree
from reqif.commands.validate.validate import ValidateCommand, ValidateCommandConfig
from reqif.parser import ReqIFParser

from reqloom.commands.export import export_model
from reqloom.errors import InputError
from reqloom.export.reqif import reqif
from reqloom.model import Block, Evidence, SystemModel
from reqloom.readers import read_specification
from reqloom.store import output
from reqloom.store.model_file import dump_model
from tests.export.models import BUILT, cooler
from tests.views.models import winch

PUBLIC = ("doors_spielwiese.reqifz", "polarion_export.reqif", "fire_detection.reqif")


def faults(path):
    errors = ValidateCommand._validate(ValidateCommandConfig(str(path), use_reqif_schema=True))
    return [*errors.xml_errors, *errors.schema_errors, *errors.semantic_warnings]


def identifiers(content, tag="*"):
    return [
        n.get("IDENTIFIER")
        for n in etree.fromstring(content).iterfind(f".//{{*}}{tag}[@IDENTIFIER]")
    ]


def stored(folder, model, *sources, document="spec"):
    """An output folder, as far as an export reads it."""
    (folder / output.STATE).mkdir(parents=True, exist_ok=True)
    (folder / "model.json").write_text(dump_model(model), encoding="utf-8")
    run = output.Run(folder.parent / f"{document}.corrections.yaml", sources=sources)
    (folder / output.RUN_FILE).write_text(output.dump_run(run, folder, ""), encoding="utf-8")
    return folder


def modelled(folder, *sources, block="Pump"):
    specification = read_specification(sources)
    key = specification.requirements[0].key
    evidence = (Evidence(key, 0, 1, "fast", 0.9),)
    pump = Block(id=block, name=block, evidence=evidence, satisfies=(key,))
    return stored(
        folder, SystemModel(elements=(pump,), specification=specification, engine="fast"), *sources
    )


@pytest.fixture
def module(tmp_path):
    """Another tool's, with identifiers that are not ours."""
    path = tmp_path / "module.reqif"
    content = reqif(replace(cooler(), elements=(), relations=()), "theirs")
    path.write_bytes(content.replace(b"reqloom-", b"_").replace(b"Model elements", b"Notes"))
    return path


@pytest.mark.parametrize("name", BUILT)
def test_it_is_valid_and_every_link_is_in_a_group(name, tmp_path):
    model, path = BUILT[name](), tmp_path / "model.reqif"
    path.write_bytes(reqif(model, "p", marking="Secret"))
    assert faults(path) == []
    content = ReqIFParser.parse(str(path)).core_content.req_if_content
    names = {type.identifier: getattr(type, "long_name", "") for type in content.spec_types}
    types = Counter(names[item.spec_object_type] for item in content.spec_objects)
    assert types["Requirement"] == len(model.specification.requirements)
    assert types["Element"] == len(model.elements) + len(model.relations)
    traced = sum(bool(item.evidence) for item in (*model.elements, *model.relations))
    assert len({r.source for r in content.spec_relations if "model" in r.source}) == traced
    grouped = [id for group in content.spec_relation_groups for id in group.spec_relations]
    assert sorted(grouped) == sorted(link.identifier for link in content.spec_relations)


def test_reading_it_gives_the_requirements_back_with_their_attributes_and_links(tmp_path):
    (path := tmp_path / "model.reqif").write_bytes(reqif(cooler(), "p"))
    read, given = read_specification([path]).requirements, cooler().specification.requirements
    assert [(r.id, r.text, r.links) for r in read] == [(r.id, r.text, r.links) for r in given]
    assert {*given[1].attributes} < {*read[1].attributes}


def test_two_projects_share_no_identifier_even_with_one_title_and_the_same_ids(tmp_path):
    other = replace(cooler(), specification=replace(cooler().specification, title="Winch"))
    one, two = (
        export_model(stored(tmp_path / n, m), "reqif") for n, m in (("a", winch()), ("b", other))
    )
    assert set(identifiers(one)).isdisjoint(identifiers(two))


def test_a_revision_keeps_the_identifiers_but_another_document_in_its_folder_does_not(tmp_path):
    model, folder = winch(), tmp_path / "out"
    first = identifiers(export_model(stored(folder, model), "reqif"))
    changed, *same = model.specification.passages
    passages = (replace(changed, text="The winch shall lift 2 t."), *same)
    revised = replace(
        model, specification=replace(model.specification, title="B", passages=passages)
    )
    assert identifiers(export_model(stored(folder, revised, document="issue2"), "reqif")) == first
    other = export_model(stored(folder, cooler(), document="cooler"), "reqif")
    assert set(first).isdisjoint(identifiers(other))


def test_a_project_s_name_outlasts_its_folder(tmp_path):
    one, two = (stored(tmp_path / name, winch()) for name in "ab")
    unnamed, named = export_model(one, "reqif"), export_model(one, "reqif", project="ACME winch")
    assert unnamed != named == export_model(one, "reqif")
    assert named == export_model(two, "reqif", project="ACME winch")


def test_a_source_module_comes_back_whole_and_is_not_doubled(module, tmp_path):
    content = export_model(
        modelled(tmp_path / "out", module), "reqif", file := tmp_path / "back.reqif"
    )
    assert faults(file) == []
    ours = set(identifiers(content)) - set(identifiers(module.read_bytes()))
    assert set(identifiers(module.read_bytes())) < set(identifiers(content))
    assert all(id.startswith("reqloom-model-") for id in ours)
    assert content.count(b"The winch shall lift the load.") == 1
    assert b'THE-VALUE="block Pump"' in content
    assert b'LAST-CHANGE="2000-01-01T00:00:01+00:00"' in content


def test_a_second_round_replaces_the_model_of_the_first(module, tmp_path):
    first = export_model(modelled(tmp_path / "a", module), "reqif", back := tmp_path / "back.reqif")
    again = export_model(modelled(tmp_path / "b", back), "reqif")
    assert sorted(identifiers(again)) == sorted(identifiers(first))
    other = export_model(
        modelled(tmp_path / "c", back, block="Valve"), "reqif", file := tmp_path / "c.reqif"
    )
    assert (b"Pump" in other, b"Valve" in other, faults(file)) == (False, True, [])


def test_without_the_source_its_objects_keep_their_identifiers(module, tmp_path, caplog):
    folder, theirs = (
        modelled(tmp_path / "out", module),
        identifiers(module.read_bytes(), "SPEC-OBJECT"),
    )
    module.unlink()
    assert set(theirs) < set(identifiers(export_model(folder, "reqif")))
    assert "module.reqif is no longer where it was read" in caplog.text


def test_sources_whose_identifiers_clash_are_refused(module, tmp_path):
    (other := tmp_path / "other.reqif").write_bytes(module.read_bytes().replace(b"shall", b"must"))
    with pytest.raises(InputError, match="cannot be written as one file"):
        export_model(modelled(tmp_path / "out", module, other), "reqif")


@pytest.mark.parametrize("name", PUBLIC)
def test_a_real_tool_s_file_keeps_its_identifiers_values_and_attachments(shared, tmp_path, name):
    source, file = shared / "data/documents" / name, tmp_path / "back.reqifz"
    folder = modelled(tmp_path / "out", source)
    export_model(folder, "reqif", file)
    ours = zipfile.ZipFile(io.BytesIO(export_model(folder, "reqif", file)))
    content, members = source.read_bytes(), {"model.reqif"}
    if zipfile.is_zipfile(source):
        theirs = zipfile.ZipFile(source)
        content = theirs.read(next(n for n in theirs.namelist() if n.endswith(".reqif")))
        members |= {n for n in theirs.namelist() if not n.endswith(".reqif")}
    assert set(ours.namelist()) == members
    assert set(identifiers(content)) < set(identifiers(ours.read("model.reqif")))
    before, after = (read_specification([path]).requirements for path in (source, file))
    assert [(r.id, r.text, r.links) for r in after] == [(r.id, r.text, r.links) for r in before]
    assert all(
        {*old.attributes} <= {*new.attributes} for old, new in zip(before, after, strict=True)
    )
    (was := tmp_path / "was.reqif").write_bytes(content)
    assert len(faults(ours.extract("model.reqif", tmp_path))) <= len(faults(was))
