import pytest

from reqloom.extract.draft import Pair
from reqloom.lab.corpus.splitting import Split
from reqloom.lab.corpus.store import save_split
from reqloom.model import DiagramType
from reqloom.settings import Settings


def states(id, thing, first, second, complexity="simple"):
    text = f"The {thing} starts {first} and becomes {second}."
    code = f"@startuml\n[*] --> {first}\n{first} --> {second}\n@enduml"
    return Pair(id, DiagramType.STATE, text, code, complexity=complexity)


@pytest.fixture(scope="package")
def split():
    """Each test pair is more like the other test pair than like any training pair."""
    train = (states("door", "door", "Shut", "Ajar"), states("lamp", "lamp", "Dark", "Lit"))
    test = (
        states("gate", "gate", "Shut", "Open"),
        states("big", "big gate", "Shut", "Open", "medium"),
    )
    return Split(train, test)


@pytest.fixture(scope="package")
def corpus(split, tmp_path_factory):
    save_split(split, folder := tmp_path_factory.mktemp("corpus"))
    return folder


@pytest.fixture
def settings(tmp_path):
    pytest.importorskip("matplotlib", reason="the lab extra is not installed")
    return Settings(model="tiny", text_cache=tmp_path / "cache")
