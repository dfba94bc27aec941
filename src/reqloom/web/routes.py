"""The review application's pages, and what they ask of the server."""

from dataclasses import asdict
from pathlib import Path

from flask import Flask, Response, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from reqloom import report
from reqloom.corrections import Correction, InapplicableError
from reqloom.errors import InputError, ReqloomError
from reqloom.web.desk import Desk
from reqloom.web.guard import Guard, protect

ASSETS = Path(__file__).parent / "assets"
LARGEST_UPLOAD = 500 * 2**20


def application(desk: Desk, guard: Guard) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_UPLOAD
    app.after_request(protect)
    app.register_error_handler(ReqloomError, _explained)
    app.register_error_handler(InapplicableError, lambda error: ({"error": str(error)}, 409))
    app.register_error_handler(HTTPException, lambda e: ({"error": e.description}, e.code))

    @app.before_request
    def admit() -> Response | None:
        refusal = guard.refusal(request)
        return Response(refusal, 403, mimetype="text/plain") if refusal else None

    _add_start(app, desk)
    _add_review(app, desk)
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

    @app.get("/api/job")
    def job() -> ResponseReturnValue:
        return {"job": desk.job}


def _add_review(app: Flask, desk: Desk) -> None:
    @app.get("/api/revision")
    def revision() -> ResponseReturnValue:
        return {"revision": desk.project.revision(), "trouble": desk.project.keeper.trouble}

    @app.get("/api/model")
    def model() -> ResponseReturnValue:
        return desk.project.content()

    @app.get("/api/diagrams/<slug>")
    def diagram(slug: str) -> ResponseReturnValue:
        return {"svg": desk.project.picture(slug)}

    @app.post("/api/corrections")
    def correct() -> ResponseReturnValue:
        return _summary(desk.project.correct(request.get_json())), 201

    @app.delete("/api/corrections/<key>")
    def undo(key: str) -> ResponseReturnValue:
        reworded = desk.project.undo(key, stale_only="stale" in request.args)
        return {"reworded": {old: _summary(new) for old, new in reworded.items()}}

    @app.post("/api/consequences")
    def consequences() -> ResponseReturnValue:
        return asdict(desk.project.consequences(request.get_json()))


def _summary(correction: Correction) -> dict[str, str]:
    return {"key": correction.key, "text": str(correction)}


def _explained(error: ReqloomError) -> ResponseReturnValue:
    lines = (error.title[:1].upper() + error.title[1:] + ".", error.cause, error.hint)
    return {"error": "\n".join(filter(None, lines))}, 400 if isinstance(error, InputError) else 503
