import shutil

import pytest

from tests.store.projects import RENAME, WINCH, model


@pytest.fixture(scope="session")
def _modelled(tmp_path_factory):
    root = tmp_path_factory.mktemp("modelled")
    (root / "spec.md").write_text(WINCH, "utf-8")
    (root / "spec.corrections.yaml").write_text(RENAME, "utf-8")
    (root / "terms.puml").write_text("@startuml\nclass Motor\n@enduml\n", "utf-8")
    model(root / "spec.md", root / "out", marking="RESTRICTED", glossary=root / "terms.puml")
    # Out of reach, so that its copies are projects that have moved.
    return root.rename(root.with_name("template"))


@pytest.fixture
def project(_modelled, tmp_path, monkeypatch):
    """The working folder: a document, its corrections and glossary, and their marked output."""
    root = shutil.copytree(_modelled, tmp_path / "project")
    monkeypatch.chdir(root)
    return root
