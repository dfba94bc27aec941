import hashlib
import os
import ssl
import subprocess
import sys

import pytest

from reqloom.errors import ToolError
from reqloom.toolbox.hub import hub_file, hub_path
from tests.toolbox.test_download import CHECKSUM, DATA, self_signed
from tests.toolbox.web import files, serving

NAME = ("maker/toy", "model.onnx")
PATH = "/maker/toy/resolve/main/model.onnx"


@pytest.fixture
def fetch(empty, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda _: None)

    def run(site, checksum=CHECKSUM):
        monkeypatch.setenv("HF_ENDPOINT", site.url)
        return hub_file(*NAME, empty, sha256=checksum).read_bytes()

    return run


def ranged(seen):
    start = int(seen.headers.get("Range", "bytes=0-")[6:-1])
    rest = {"Content-Range": f"bytes {start}-{len(DATA) - 1}/{len(DATA)}"}
    return (206, DATA[start:], rest) if start else (200, DATA)


def test_a_file_in_the_cache_needs_no_request(fetch):
    with serving(ranged) as first, serving(ranged) as second:
        assert (fetch(first), fetch(second), second.seen) == (DATA, DATA, [])


def test_an_unpinned_file_must_match_the_hubs_own_checksum(fetch):
    stated = {"X-Linked-Etag": f'"{hashlib.sha256(b"").hexdigest()}"'}
    with (
        serving(lambda _: (200, b"damaged", stated)) as site,
        pytest.raises(ToolError, match="checksum"),
    ):
        fetch(site, None)


@pytest.mark.parametrize(
    ("left", "ranges"),
    [(DATA[:500], ["bytes=500-"]), (b"x" * 500, ["bytes=500-", None]), (DATA, [])],
    ids=["sound", "damaged", "whole"],
)
def test_an_interrupted_download_resumes_if_it_can(left, ranges, fetch, empty):
    part = hub_path(*NAME, empty).with_suffix(".onnx.part")
    part.parent.mkdir(parents=True)
    part.write_bytes(left)
    with serving(ranged) as site:
        assert fetch(site) == DATA
    assert [seen.headers.get("Range") for seen in site.seen if seen.method == "GET"] == ranges


def test_a_rate_limit_is_waited_for(fetch, monkeypatch):
    limited, rests = [(429, b"", {"Retry-After": 40})] * 2, []
    monkeypatch.setattr("time.sleep", rests.append)
    with serving(lambda seen: limited.pop() if limited else ranged(seen)) as site:
        assert fetch(site) == DATA
    assert sum(rests) >= 40


@pytest.mark.parametrize(
    ("status", "message"), [(404, "Check the name"), (429, "rate limit"), (503, "again later")]
)
def test_each_refusal_is_called_what_it_is(status, message, fetch):
    with serving(lambda _: (status, b"")) as site, pytest.raises(ToolError, match=message):
        fetch(site)


def test_the_hub_gets_the_token_of_a_login_and_no_telemetry_and_its_storage_neither(tmp_path):
    (tmp_path / "token").write_text("hf_sesame")
    script = f"import reqloom, reqloom.toolbox as t; t.hub_file(*{NAME}, reqloom.Settings())"
    plain = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
    with (
        serving(ranged) as storage,
        serving(lambda _: (302, b"", {"Location": f"{storage.url}/blob"})) as site,
    ):
        own = {"HF_HOME": str(tmp_path), "HF_ENDPOINT": site.url, "REQLOOM_CACHE": str(tmp_path)}
        subprocess.run([sys.executable, "-c", script], env=plain | own, check=True)
    assert {(s.path, s.headers["authorization"]) for s in site.seen} == {(PATH, "Bearer hf_sesame")}
    assert storage.seen and "sesame" not in str(storage.seen)
    assert "torch" not in str(site.seen)


def test_the_proxy_variable_is_honoured(fetch, monkeypatch):
    with serving(files({})) as site, serving(ranged) as proxy:
        monkeypatch.setenv("no_proxy", "")
        monkeypatch.setenv("http_proxy", proxy.url)
        assert (fetch(site), site.seen) == (DATA, [])


def test_a_company_certificate_is_trusted_only_once_named(fetch, tmp_path, monkeypatch):
    pem = tmp_path / "company.pem"
    pem.write_bytes(self_signed())
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(pem)
    with serving(ranged, tls) as site:
        with pytest.raises(ToolError, match="CERTIFICATE_VERIFY_FAILED"):
            fetch(site)
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(pem))
        assert fetch(site) == DATA
