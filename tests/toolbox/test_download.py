import datetime
import hashlib
import ipaddress
import ssl

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from reqloom.errors import ToolError
from reqloom.toolbox.download import download, web_client
from tests.toolbox.web import files, serving

DATA = bytes(range(256)) * 400
CHECKSUM = hashlib.sha256(DATA).hexdigest()


@pytest.fixture
def fetch(tmp_path, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda _: None)

    def run(site):
        with web_client() as client:
            download(client, f"{site.url}/f", tmp_path / "f", CHECKSUM, "the tool", lambda _: None)
        return (tmp_path / "f").read_bytes()

    return run


def test_a_file_with_another_checksum_is_discarded(fetch, tmp_path):
    with serving(files({"/f": b"other"})) as site, pytest.raises(ToolError, match="checksum"):
        fetch(site)
    assert not list(tmp_path.iterdir())


def test_a_broken_connection_resumes_where_it_stopped(fetch):
    def answer(seen):
        if "Range" not in seen.headers:
            return 200, DATA[:5000], {"Content-Length": len(DATA)}
        return 206, DATA[int(seen.headers["Range"][6:-1]) :]

    with serving(answer) as site:
        assert fetch(site) == DATA
    assert site.seen[1].headers["Range"] == "bytes=5000-"


def test_a_damaged_partial_file_is_fetched_afresh(fetch, tmp_path):
    (tmp_path / "f.part").write_bytes(b"x" * 5000)
    with serving(
        lambda seen: (206, DATA[5000:]) if "Range" in seen.headers else (200, DATA)
    ) as site:
        assert fetch(site) == DATA


@pytest.mark.parametrize(("status", "attempts"), [(404, 1), (503, 3)])
def test_retries_are_bounded_and_end_in_one_message(fetch, status, attempts):
    with serving(lambda _: (status, b"")) as site, pytest.raises(ToolError) as raised:
        fetch(site)
    assert raised.value.title == "cannot download the tool"
    assert str(status) in raised.value.cause
    assert len(site.seen) == attempts


def test_retry_after_is_obeyed(fetch, monkeypatch):
    answers, rests = [(200, DATA), (429, b"", {"Retry-After": 40})], []
    monkeypatch.setattr("time.sleep", rests.append)
    with serving(lambda _: answers.pop()) as site:
        assert (fetch(site), rests) == (DATA, [40])


def test_the_proxy_variable_is_honoured(fetch, monkeypatch):
    with serving(files({})) as site, serving(lambda _: (200, DATA)) as proxy:
        monkeypatch.setenv("no_proxy", "")
        monkeypatch.setenv("http_proxy", proxy.url)
        assert fetch(site) == DATA
    assert ([seen.path for seen in proxy.seen], site.seen) == ([f"{site.url}/f"], [])


def test_a_company_certificate_is_trusted_only_once_named(fetch, tmp_path, monkeypatch):
    pem = tmp_path / "company.pem"
    pem.write_bytes(self_signed())
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(pem)
    with serving(files({"/f": DATA}), tls) as site:
        with pytest.raises(ToolError, match="CERTIFICATE_VERIFY_FAILED"):
            fetch(site)
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(pem))
        assert fetch(site) == DATA


def self_signed():
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name, day = x509.Name.from_rfc4514_string("CN=company"), datetime.timedelta(1)
    host = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    draft = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    certificate = draft.add_extension(host, critical=False).sign(key, hashes.SHA256())
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
    return certificate.public_bytes(pem) + private
