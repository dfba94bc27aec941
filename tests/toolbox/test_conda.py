import hashlib
import io
import json
import tarfile

import pytest

from reqloom.errors import ToolError
from reqloom.toolbox import conda
from reqloom.toolbox.programs import tools_for
from tests.toolbox.web import files, serving

TOOL = conda.Tool("gauge", "Gauge", ("gauge ==1.0",))


def package(name, version, depends=()):
    index = {"name": name, "version": version, "build": "0", "build_number": 0}
    index |= {"depends": list(depends), "subdir": "noarch", "noarch": "generic"}
    paths = [{"_path": f"share/{name}", "path_type": "hardlink"}]
    contents = {
        "info/index.json": json.dumps(index),
        "info/paths.json": json.dumps({"paths_version": 1, "paths": paths}),
        f"share/{name}": version,
    }
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:bz2") as archive:
        for path, text in contents.items():
            entry = tarfile.TarInfo(path)
            entry.size = len(text)
            archive.addfile(entry, io.BytesIO(text.encode()))
    body = data.getvalue()
    return index | {"size": len(body), "sha256": hashlib.sha256(body).hexdigest()}, body


@pytest.fixture
def channel(empty):
    """A channel's files, its server, and settings that use it."""
    contents, records = {}, {}
    for made in (package("gauge", "1.0", ["dial"]), package("gauge", "2.0"), package("dial", "3")):
        file = f"{made[0]['name']}-{made[0]['version']}-0.tar.bz2"
        records[file], contents[f"/c/noarch/{file}"] = made
    contents["/c/noarch/repodata.json"] = {"info": {"subdir": "noarch"}, "packages": records}
    with serving(files(contents)) as site:
        yield contents, site, empty.model_copy(update={"conda_channel": f"{site.url}/c"})


def test_the_pinned_version_is_installed_with_its_dependencies_and_never_fetched_again(channel):
    _, site, settings = channel
    folder = conda.install(TOOL, settings)
    assert [(folder / "share" / name).read_text() for name in ("gauge", "dial")] == ["1.0", "3"]
    site.seen.clear()
    assert conda.install(TOOL, settings) == folder
    assert site.seen == []


def test_a_changed_package_is_refused(channel):
    contents, _, settings = channel
    contents["/c/noarch/dial-3-0.tar.bz2"] += b"!"
    with pytest.raises(ToolError, match="pinned checksum"):
        conda.install(TOOL, settings)
    assert not [path for path in (settings.cache / "tools").iterdir() if path.is_dir()]


def test_offline_asks_for_nothing(channel):
    _, site, settings = channel
    for tool in (TOOL, *tools_for("linux-64")):
        with pytest.raises(ToolError, match="--offline forbids"):
            conda.install(tool, settings.model_copy(update={"offline": True}))
    assert site.seen == []


def test_a_tool_that_the_channel_lacks_is_one_message(channel):
    with pytest.raises(ToolError, match="cannot find Lathe"):
        conda.install(conda.Tool("lathe", "Lathe", ("lathe",)), channel[2])


@pytest.mark.parametrize("platform", ["linux-64", "win-64"])
def test_every_package_for_linux_and_windows_is_pinned_in_the_source(platform, empty):
    offline = empty.model_copy(update={"offline": True})
    pins = [
        pin for tool in tools_for(platform) for pin in conda.packages_of(tool, platform, offline)
    ]
    assert any(pin.path.startswith(f"{platform}/openjdk-") for pin in pins)
    assert {len(pin.sha256) for pin in pins} == {64}
