"""The review application's pages, and what they ask of the server."""

from collections.abc import Callable
from dataclasses import asdict
from functools import wraps
from pathlib import Path

from flask import Flask, Response, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from reqloom import report
from reqloom.corrections import Correction, InapplicableError, sentence
from reqloom.errors import InputError, ReqloomError
from reqloom.web.desk import Desk
from reqloom.web.downloads import DOWNLOADS, exported
from reqloom.web.earlier import earlier_reviews
from reqloom.web.guard import Guard, protect
from reqloom.web.project import SupersededError

ASSETS = Path(__file__).parent / "assets"
LARGEST_UPLOAD = 500 * 2**20
_BYTES = "application/octet-stream"

_View = Callable[..., ResponseReturnValue]


def application(desk: Desk, guard: Guard) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_UPLOAD
    app.after_request(protect)
    app.register_error_handler(ReqloomError, _explained)
    app.register_error_handler(InapplicableError, lambda error: ({"error": str(error)}, 409))
    app.register_error_handler(SupersededError, lambda _: {"superseded": True})
    app.register_error_handler(HTTPException, lambda e: ({"error": e.description}, e.code))

    @app.before_request
    def admit() -> Response | None:
        refusal = guard.refusal(request)
        return Response(refusal, 403, mimetype="text/plain") if refusal else None

    _add_start(app, desk)
    _add_review(app, desk)
    _add_downloads(app, desk)
    return app


def _add_start(app: Flask, desk: Desk) -> None:
    @app.get("/start")
    def start_page() -> str:
        styles, script = (report.bundle(ASSETS / name) for name in ("start.css", "start.js"))
        data = {"engine": desk.settings.engine, "projects": str(desk.projects)}
        return report.page("Start", styles=styles, script=script, data=data, served=True)

    @app.get("/")
    def review_page() -> str:
        if not desk.has_model:
            return start_page()
        styles, script = (report.bundle(ASSETS / name) for name in ("review.css", "review.js"))
        return report.page("Review", styles=styles, script=script, served=True)

    @app.post("/api/documents")
    def model_document() -> ResponseReturnValue:
        asked = request.args
        namesakes = desk.begin(
            asked.get("name", ""), request.get_data(), asked.get("engine"), asked.get("project")
        )
        return {"namesakes": namesakes}, 200 if namesakes else 202

    @app.get("/api/reviews")
    def reviews() -> ResponseReturnValue:
        return {"reviews": earlier_reviews(desk.projects)}

    @app.post("/api/reviews")
    def take_up() -> ResponseReturnValue:
        desk.take_up(request.args.get("folder", ""))
        return {}

    @app.get("/api/job")
    def job() -> ResponseReturnValue:
        return {"job": desk.job}


def _add_review(app: Flask, desk: Desk) -> None:
    def waited_for(view: _View) -> _View:
        @wraps(view)
        def first(**arguments: str) -> ResponseReturnValue:
            with desk.project.keeper.giving_way():
                return view(**arguments)

        return first

    @app.get("/api/revision")
    def revision() -> ResponseReturnValue:
        return {"revision": desk.project.revision(), "trouble": desk.project.keeper.trouble}

    @app.get("/api/model")
    @waited_for
    def model() -> ResponseReturnValue:
        return Response(desk.project.content(), mimetype="application/json")

    @app.get("/api/diagrams/<slug>")
    @waited_for
    def diagram(slug: str) -> ResponseReturnValue:
        return {"svg": desk.project.svg(slug)}

    @app.post("/api/corrections")
    @waited_for
    def correct() -> ResponseReturnValue:
        asked = request.get_json()
        return _summaries(desk.project.correct(asked if isinstance(asked, list) else [asked]))

    @app.post("/api/corrections/again")
    @waited_for
    def redo() -> ResponseReturnValue:
        return _summaries(desk.project.redo(request.args.getlist("key")))

    @app.delete("/api/corrections/<key>")
    @waited_for
    def undo(key: str) -> ResponseReturnValue:
        reworded = desk.project.undo(key, stale_only="stale" in request.args)
        return {"reworded": {old: _summary(new) for old, new in reworded.items()}}

    @app.post("/api/consequences")
    @waited_for
    def consequences() -> ResponseReturnValue:
        return asdict(desk.project.consequences(request.get_json()))


def _add_downloads(app: Flask, desk: Desk) -> None:
    @app.get("/api/exports")
    def formats() -> ResponseReturnValue:
        return {"formats": DOWNLOADS}

    @app.get("/api/exports/<name>")
    def export(name: str) -> ResponseReturnValue:
        accepted = "accepted" in request.args
        content = exported(desk.project.folder, name, desk.settings, accepted_only=accepted)
        return Response(content, mimetype=_BYTES)

    @app.get("/api/report")
    def whole_report() -> ResponseReturnValue:
        return Response(desk.project.report(), mimetype=_BYTES)

    @app.get("/api/diagrams/<slug>/png")
    def png(slug: str) -> ResponseReturnValue:
        return Response(desk.project.png(slug), mimetype="image/png")


def _summaries(corrections: list[Correction]) -> ResponseReturnValue:
    return {"saved": [_summary(correction) for correction in corrections]}, 201


def _summary(correction: Correction) -> dict[str, str]:
    return {"key": correction.key, "text": sentence(correction)}


def _explained(error: ReqloomError) -> ResponseReturnValue:
    lines = (error.title[:1].upper() + error.title[1:] + ".", error.cause, error.hint)
    return {"error": "\n".join(filter(None, lines))}, 400 if isinstance(error, InputError) else 503
