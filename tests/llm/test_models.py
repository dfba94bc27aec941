import hashlib

import gguf
import pytest

from reqloom.errors import InputError, ToolError
from reqloom.llm.models import gguf_model
from reqloom.settings import Settings
from reqloom.toolbox import model_folder
from reqloom.toolbox.profiles import Profile, PublishedGguf, profiles
from tests.llm import toy_model
from tests.llm.asking import ask_all, question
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
    contents["/api/models/maker/other/revision/main"] = {"id": "maker/other", "siblings": listing}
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


def test_a_busy_hub_is_not_taken_for_one_that_lacks_the_publishers_file(hub, empty, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda _: None)
    with serving(lambda _: (429, b"")) as busy, pytest.raises(ToolError, match="rate limit"):
        monkeypatch.setenv("HF_ENDPOINT", busy.url)
        gguf_model(named(empty, "toy"))
    assert {seen.path for seen in busy.seen} == {PUBLISHED_AT}


def test_any_part_of_a_split_gguf_fetches_the_whole_model_and_it_answers(hub, empty, tmp_path):
    parts = split(gguf_model(Settings(model="tiny")), tmp_path / "parts")
    hub.contents.update({f"/maker/big/resolve/main/q8/{p.name}": p.read_bytes() for p in parts})
    (reply,) = ask_all(
        [question()], tmp_path, model=f"maker/big/q8/{parts[1].name}", cache=empty.cache
    )
    assert "Paris" in reply.text
    assert gguf_model(named(empty, f"maker/big/q8/{parts[0].name}", offline=True)).is_file()


def split(whole, folder):
    """In two parts, as gguf's own writer names them."""
    folder.mkdir()
    reader = gguf.GGUFReader(whole)
    half = len(reader.tensors) // 2 + 1
    writer = gguf.GGUFWriter(folder / "big.gguf", "llama", split_max_tensors=half)
    for name, field in reader.fields.items():
        if not name.startswith(("GGUF.", "general.architecture")):
            writer.add_key_value(name, field.contents(), *field.types)
    for tensor in reader.tensors:
        writer.add_tensor(tensor.name, tensor.data, raw_dtype=tensor.tensor_type)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return sorted(folder.iterdir())


def test_the_users_split_gguf_is_one_model_and_a_missing_part_is_named(empty, tmp_path):
    first, second = (tmp_path / f"own-0000{number}-of-00002.gguf" for number in (1, 2))
    second.write_bytes(PUBLISHED)
    with pytest.raises(InputError, match=first.name):
        gguf_model(named(empty, second))
    first.write_bytes(PUBLISHED)
    assert gguf_model(named(empty, second)) == gguf_model(named(empty, tmp_path)) == first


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
