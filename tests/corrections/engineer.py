"""A small project, handled only as its engineer can: by files, commands and the review's API."""

from contextlib import contextmanager

import httpx

import reqloom
from reqloom.web import ReviewServer

SPECIFICATION = """\
# Winch

## Parts

W-1 The winch shall consist of a motor, a drum and a brake.

W-2 The motor shall have a power of 4 kW.

## States

W-3 The winch shall start in the Idle state.

W-4 When the lever is pulled, the winch shall go from Idle to Lifting if the load is below 3 t.

W-5 When the lever is released, the winch shall transition from Lifting to Idle.

## Other

W-6 The winch shall send the rope speed to the display.

W-7 The paint shall be adequate.
"""


class Engineer:
    def __init__(self, folder):
        self.document, self.out = folder / "winch.md", folder / "out"
        self.file = folder / "winch.corrections.yaml"
        self.document.write_text(SPECIFICATION, encoding="utf-8")

    def model(self):
        settings = reqloom.load_settings(engine="fast")
        reqloom.build_model([self.document], self.out, settings=settings)

    def edit(self, old, new):
        text = self.document.read_text(encoding="utf-8")
        assert old in text
        self.document.write_text(text.replace(old, new), encoding="utf-8")

    def type(self, entries):
        self.file.write_text(f"format: 1\ncorrections:\n{entries}\n", encoding="utf-8")

    def exported(self):
        """The SysML v2 text, with the corrections as they are now."""
        reqloom.export_model(self.out, "sysml2", path := self.out.parent / "winch.sysml")
        return path.read_text(encoding="utf-8")

    @contextmanager
    def review(self):
        with ReviewServer(self.out) as server:
            url = httpx.URL(server.url)
            headers = {"X-Reqloom-Token": url.params["token"]}
            base = f"http://{url.host}:{url.port}/api"
            with httpx.Client(base_url=base, headers=headers, timeout=120, trust_env=False) as http:
                yield Review(http, server.url)


class Review:
    def __init__(self, http, url):
        self.http, self.url = http, url

    def content(self):
        return self.http.get("/model").raise_for_status().json()

    def names(self, kind):
        return {e["name"] for e in self.content()["elements"] if e["kind"] == kind}

    def element(self, name):
        named = (e for e in self.content()["elements"] if e["name"] == name)
        (found,) = (e for e in named if e["kind"] != "port")
        return found

    def transition(self, source):
        start, relations = self.element(source)["id"], self.content()["relations"]
        (found,) = (r for r in relations if r["kind"] == "transition" and r["source"] == start)
        return found

    def at(self, name):
        return {"id": self.element(name)["id"]}

    def correct(self, **request):
        return (
            self.http.post("/corrections", json=request)
            .raise_for_status()
            .json()["saved"][0]["key"]
        )

    def undo(self, key):
        self.http.delete(f"/corrections/{key}").raise_for_status()
