import hashlib

import pytest

from reqloom.errors import InputError, ToolError
from reqloom.llm.models import gguf_model
from reqloom.toolbox import hub_file, model_folder
from reqloom.toolbox.profiles import Profile, PublishedGguf, profiles
from tests.llm import toy_model
from tests.toolbox.web import files, serving

PUBLISHED = b"GGUF from the publisher"
PUBLISHED_AT = "/maker/toy-GGUF/resolve/main/toy.gguf"


def sha256(data):
    return hashlib.sha256(data).hexdigest()


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """A hub that holds the toy model, and a profile named `toy` that pins it."""
    toy_model.save_model(tmp_path / "source", "llama")
    source = {file.name: file.read_bytes() for file in (tmp_path / "source").iterdir()}
    checksums = {name: sha256(data) for name, data in source.items()}
    published = PublishedGguf("maker/toy-GGUF", "toy.gguf", sha256(PUBLISHED))
    monkeypatch.setitem(profiles(), "toy", Profile("maker/toy", "abc", checksums, published))
    contents = {f"/maker/toy/resolve/abc/{name}": data for name, data in source.items()}
    contents |= {f"/maker/other/resolve/main/{name}": data for name, data in source.items()}
    listing = [{"rfilename": name} for name in [*source, "../escape.json", "pytorch_model.bin"]]
    contents["/api/models/maker/other/revision/main"] = {"siblings": listing}
    with serving(files(contents)) as site:
        monkeypatch.setenv("HF_ENDPOINT", site.url)
        site.contents = contents
        yield site


def named(settings, model, **more):
    return settings.model_copy(update={"model": str(model), **more})


def test_the_publishers_gguf_is_preferred_and_then_needs_no_request(hub, empty):
    hub.contents[PUBLISHED_AT] = PUBLISHED
    assert gguf_model(named(empty, "toy")).read_bytes() == PUBLISHED
    hub.seen.clear()
    assert gguf_model(named(empty, "maker/toy")).read_bytes() == PUBLISHED
    assert hub.seen == []


def test_without_it_the_weights_are_converted_and_not_kept(hub, empty):
    assert gguf_model(named(empty, "toy")).read_bytes().startswith(b"GGUF\x03")
    assert not list(empty.cache.rglob("*.safetensors"))


def test_changed_weights_are_refused(hub, empty):
    hub.contents["/maker/toy/resolve/abc/model.safetensors"] += b"!"
    with pytest.raises(ToolError, match="pinned checksum"):
        gguf_model(named(empty, "toy"))


def test_any_repository_gives_only_its_model_files(hub, empty):
    names = {file.name for file in model_folder("maker/other", empty).iterdir()}
    assert names == {".complete", "config.json", "model.safetensors", "tokenizer.json"}


def test_a_gguf_on_the_hub_can_be_named(hub, empty):
    hub.contents[PUBLISHED_AT] = PUBLISHED
    assert gguf_model(named(empty, "maker/toy-GGUF/toy.gguf")).read_bytes() == PUBLISHED


def test_an_unpinned_file_must_match_the_hubs_own_checksum(empty, monkeypatch):
    with serving(lambda _: (200, b"damaged", {"X-Linked-Etag": f'"{sha256(b"")}"'})) as site:
        monkeypatch.setenv("HF_ENDPOINT", site.url)
        with pytest.raises(ToolError, match="checksum"):
            hub_file("maker/toy", "model.onnx", empty)


def test_offline_asks_for_nothing(hub, empty):
    with pytest.raises(ToolError, match="the model toy is not installed"):
        gguf_model(named(empty, "toy", offline=True))
    assert hub.seen == []


def test_a_gguf_is_used_in_place_by_its_name_or_its_folders(empty, tmp_path):
    file = tmp_path / "own.gguf"
    file.write_bytes(PUBLISHED)
    assert gguf_model(named(empty, file)) == gguf_model(named(empty, tmp_path)) == file


@pytest.mark.parametrize(
    ("model", "message"),
    [("smal", "profiles are"), ("models/absent.gguf", "no such file"), (__file__, "not a GGUF")],
)
def test_a_wrong_name_is_the_users_to_mend(model, message, empty):
    with pytest.raises(InputError, match=message):
        gguf_model(named(empty, model, offline=True))
