import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from io import BytesIO
from typing import get_args
from zipfile import ZipFile

import httpx
import psutil
import pytest

from reqloom.commands.export import Format
from reqloom.commands.publish import publish
from reqloom.corrections import Corrections
from reqloom.errors import InputError
from reqloom.model import Status
from reqloom.store.model_file import load_model
from reqloom.web import ReviewServer, pictures
from tests.corrections.winch import one, winch


@contextmanager
def client_of(server):
    url = httpx.URL(server.url)
    headers = {"X-Reqloom-Token": url.params["token"]}
    base = f"http://{url.host}:{url.port}"
    with server, httpx.Client(base_url=base, headers=headers, timeout=120, trust_env=False) as c:
        yield c


@pytest.fixture
def out(tmp_path, renderer):
    publish(winch(), tmp_path / "out", tmp_path / "c.yaml", renderer)
    return tmp_path / "out"


def at(name):
    return {"id": one(winch(), name).id}


def names(client):
    return [element["name"] for element in client.get("/api/model").json()["elements"]]


def test_only_this_machines_own_page_with_the_token_is_answered(out):
    with client_of(ReviewServer(out)) as client:
        port, token = client.base_url.port, client.headers["X-Reqloom-Token"]
        sockets = psutil.Process().net_connections()
        assert {s.laddr.ip for s in sockets if s.laddr.port == port} == {"127.0.0.1"}
        assert client.get("/api/model", headers={"Origin": f"http://127.0.0.1:{port}"}).is_success
        for headers in (
            {"X-Reqloom-Token": token[:-1]},
            {"Host": f"elsewhere.example:{port}"},
            {"Origin": "http://elsewhere.example"},
            {"Origin": "null"},
        ):
            assert client.get("/api/model", headers=headers).status_code == 403
        del client.headers["X-Reqloom-Token"]
        assert client.get("/").status_code == 403
        assert client.get("/", params={"token": token}).is_success
        in_address = client.post(f"/api/corrections?token={token}", json={"delete": at("Drum")})
        assert in_address.status_code == 403


def test_two_reviews_and_a_run_at_once_lose_no_edit(out, renderer):
    everything = [{"id": item.id} for item in (*winch().elements, *winch().relations)]
    with (
        client_of(ReviewServer(out)) as first,
        client_of(ReviewServer(out)) as second,
        ThreadPoolExecutor(5) as pool,
    ):
        run = pool.submit(publish, winch(motor="Motors"), out, out.parent / "c.yaml", renderer)
        unaffected = [it for it in everything if not it["id"].startswith(("thing_motor", "comp"))]
        replies = [
            pool.submit((first, second)[n % 2].post, "/api/corrections", json={"accept": it})
            for n, it in enumerate(unaffected)
        ]
        assert {reply.result().status_code for reply in replies} == {201}
        run.result()
        assert "Motors" in names(first)
    model = load_model(out)
    accepted = {i.id for i in (*model.elements, *model.relations) if i.status is Status.ACCEPTED}
    assert accepted == {it["id"] for it in unaffected}


def test_an_edit_that_cannot_be_made_is_refused_and_not_saved(out):
    with client_of(ReviewServer(out)) as client:
        (saved,) = client.post("/api/corrections", json={"delete": at("Drum")}).json()["saved"]
        for request, status, message in (
            ({"rename": at("Drum"), "to": "Spool"}, 409, "no longer in the model"),
            ({"rename": at("Brake"), "to": " "}, 400, "empty"),
            ({"merge": at("Brake"), "into": at("Lifting")}, 409, "one kind"),
            (["rename"], 400, "not a correction"),
            ([], 400, "not a correction"),
            ([{"delete": at("Brake")}, {"accept": at("Drum")}], 409, "no longer in the model"),
        ):
            reply = client.post("/api/corrections", json=request)
            assert (reply.status_code, message in reply.json()["error"]) == (status, True)
        assert len(Corrections.load(out.parent / "c.yaml").entries) == 1
        assert client.delete(f"/api/corrections/{saved['key']}").is_success
        assert "Drum" in names(client)


def test_a_correction_draws_only_the_diagrams_that_it_changes(out, monkeypatch):
    drawn, draw = [], pictures.draw
    monkeypatch.setattr(pictures, "draw", lambda d, *more: drawn.append(d.slug) or draw(d, *more))
    with client_of(ReviewServer(out)) as client:
        slugs = [diagram["slug"] for diagram in client.get("/api/model").json()["diagrams"]]

        def fetch_all():
            drawn.clear()
            return {slug: client.get(f"/api/diagrams/{slug}").json()["svg"] for slug in slugs}

        before = fetch_all()
        client.post("/api/corrections", json={"rename": at("Holding"), "to": "Clamped"})
        changed = [slug for slug, svg in fetch_all().items() if svg != before[slug]]
    assert drawn == changed and len(changed) == 1 < len(slugs)


@pytest.mark.parametrize("format", get_args(Format))
def test_each_export_is_served_with_a_correction_just_made(out, format):
    with client_of(ReviewServer(out)) as client:
        client.post("/api/corrections", json={"rename": at("Drum"), "to": "Spool"})
        everything = client.get("/api/model").json()
        ids = [{"id": item["id"]} for item in (*everything["elements"], *everything["relations"])]
        client.post("/api/corrections", json={"accept": ids})
        offered = {each["format"]: each for each in client.get("/api/exports").json()["formats"]}
        content = client.get(f"/api/exports/{format}").raise_for_status().content
    if content.startswith(b"PK"):
        archive = ZipFile(BytesIO(content))
        content = b"".join(map(archive.read, archive.namelist()))
    assert b"Spool" in content
    assert offered[format]["title"] != format


def test_only_a_listed_review_is_taken_up(out, tmp_path):
    (tmp_path / "here").mkdir()
    with client_of(ReviewServer(projects=tmp_path / "here")) as client:
        reply = client.post("/api/reviews", params={"folder": "../out"})
    assert (reply.status_code, "no earlier review" in reply.json()["error"]) == (400, True)


def test_removing_what_has_lapsed_keeps_the_rest_of_a_bulk_acceptance(out):
    (file := out.parent / "c.yaml").write_text("corrections:\n- accept: [Drum, Hook, Brake]\n")
    with client_of(ReviewServer(out)) as client:
        content = client.get("/api/model").json()
        assert [stale["text"] for stale in content["stale"]] == ["Accept “Hook”."]
        client.delete(f"/api/corrections/{content['corrections'][0]['key']}?stale")
        assert client.get("/api/model").json()["stale"] == []
    assert [anchor.name for anchor in Corrections.load(file).entries[0].accept] == ["Drum", "Brake"]


def test_edits_by_hand_are_followed_and_a_broken_file_is_never_overwritten(out):
    file = out.parent / "c.yaml"
    with client_of(ReviewServer(out)) as client:
        revision = client.get("/api/model").json()["revision"]
        file.write_text(broken := "corrections:\n- rename: Drum\n")
        assert client.get("/api/revision").json()["revision"] != revision
        reply = client.post("/api/corrections", json={"delete": at("Brake")})
        assert "line 2" in reply.json()["error"] and file.read_text() == broken
        file.write_text(f"{broken}  to: Spool\n")
        assert "Spool" in names(client)
    assert one(load_model(out), "Spool")


def test_an_upload_stays_inside_its_folder_and_a_bad_one_is_explained(tmp_path):
    with client_of(ReviewServer(projects=tmp_path / "here")) as client:
        query = {"name": "..\\../spec.txt", "engine": "fast"}
        assert client.post("/api/documents", params=query, content=b"\0\1\2").status_code == 202
        while (job := client.get("/api/job").json()["job"])["running"]:
            pass
    assert "spec.txt" in job["error"] and not job["ready"]
    assert [p for p in tmp_path.rglob("*") if p.is_file()] == [
        tmp_path / "here/spec-review/spec.txt"
    ]


def test_a_folder_without_a_model_and_a_busy_port_are_bad_input(tmp_path):
    with pytest.raises(InputError, match="holds no model"):
        ReviewServer(tmp_path)
    with ReviewServer() as first, pytest.raises(InputError, match="cannot listen"):
        ReviewServer(port=httpx.URL(first.url).port)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ends a process without asking it")
def test_the_command_prints_its_address_and_leaves_the_folder_up_to_date(out):
    command = [sys.executable, "-m", "reqloom", "review", str(out), "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            url = httpx.URL(process.stdout.readline().strip())
            httpx.post(
                url.join("/api/corrections"),
                json={"rename": at("Drum"), "to": "Spool"},
                headers={"X-Reqloom-Token": url.params["token"]},
                timeout=120,
                trust_env=False,
            ).raise_for_status()
        finally:
            process.terminate()
    assert process.returncode == 0
    assert "Spool" in (out / "diagrams" / "bdd.svg").read_text(encoding="utf-8")
