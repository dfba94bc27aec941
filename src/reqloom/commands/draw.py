"""`reqloom draw`: one description to one diagram."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from reqloom import views
from reqloom.commands.check import read_source
from reqloom.errors import InputError, ToolError
from reqloom.extract import draft
from reqloom.files import write_atomically
from reqloom.llm import InputTooLongError, LanguageModel
from reqloom.model import Diagram, DiagramType
from reqloom.pipeline import build_model
from reqloom.plantuml.check import Fault
from reqloom.plantuml.renderer import RejectedError, Renderer
from reqloom.plantuml.write import write
from reqloom.readers import DOCUMENT_ENDINGS, read_description, read_specification
from reqloom.settings import Settings, load_settings
from reqloom.store.destination import check_destination

MOST_DRAFT_WORDS = 5_000
SOURCE_ENDINGS = (".puml", ".plantuml", ".pu", ".wsd", ".txt")
_USE_MODEL = "Shorten it, or use reqloom model, which works section by section."


@dataclass(frozen=True)
class Drawn:
    plantuml: str
    diagram: Diagram
    faults: tuple[Fault, ...] = ()
    """What is still wrong with the draft engine's last attempt."""
    attempts: tuple[draft.Attempt, ...] = ()


def draw(
    type: DiagramType,
    text: str,
    *,
    name: str = "description",
    settings: Settings | None = None,
    method: draft.Method | None = None,
) -> Drawn:
    """The diagram of a description. `method` is for the draft engine."""
    type, settings = DiagramType(type), settings or load_settings()
    if not text.strip():
        raise InputError(f"{name} is empty", hint="Describe what the diagram should show.")
    if settings.engine == "draft" and type in draft.DIAGRAM_NAMES:
        method = method or draft.Method(template=draft.template_for(settings))
        with LanguageModel(settings) as model, Renderer(settings) as renderer:
            (outcome,) = draft.generate([job(type, text, name)], model, renderer, method)
        return _drafted(outcome, name)
    if method is not None:
        cause = f"They apply to --engine draft, for {', '.join(draft.DIAGRAM_NAMES)}."
        raise InputError("the options of the draft engine do not apply here", cause)
    extracted = build_model(read_description(text, name), settings)
    shown = extracted.without_suggestions()
    if (diagram := views.whole(shown, type)) is None:
        hint = "Say more, or try another --engine."
        raise InputError(f"{name} gives no {type} diagram", views.why_absent(shown, type), hint)
    return Drawn(write(diagram), diagram)


def job(type: DiagramType, text: str, name: str = "description") -> draft.Job:
    """The model sees the text as written, and evidence points into its sentences."""
    if (words := len(text.split())) > MOST_DRAFT_WORDS:
        cause = f"It has {words:,} words, and the limit is {MOST_DRAFT_WORDS:,}."
        raise InputError(f"{name} is too long for one draft", cause, _USE_MODEL)
    specification = read_description(text, name)
    return draft.Job(type, text.strip(), specification.passages, specification.title)


def _drafted(outcome: draft.Outcome, name: str) -> Drawn:
    if (last := outcome.last) is not None:
        return Drawn(last.plantuml, last.diagram, last.faults, outcome.attempts)
    if isinstance(outcome.error, InputTooLongError):
        hint = f"{_USE_MODEL} {outcome.error.hint}"
        raise InputError(f"{name} is too long for the model", outcome.error.cause, hint)
    raise outcome.error or ToolError("the model made no attempt")


def read_description_file(path: Path) -> str:
    """Plain text as it is, and the passages of any other document that `read` knows."""
    if path.suffix.lower() in DOCUMENT_ENDINGS:
        passages = read_specification([path]).passages
        return "\n".join(f"{p.step}. {p.text}" if p.step else p.text for p in passages)
    return read_source(path)


def check_output(path: Path, inputs: Sequence[Path | None] = ()) -> None:
    """Refuse before the long work, rather than after it."""
    if path.is_dir() or path.suffix.lower() not in (*SOURCE_ENDINGS, ".svg", ".png"):
        raise InputError(f"cannot tell what to write to {path}", hint="Name a .puml, .svg or .png.")
    check_destination(path, inputs)


def save(drawn: Drawn, path: Path, settings: Settings | None = None) -> Path:
    """Write the form that the name asks for. A draft that PlantUML rejects goes to a .puml."""
    check_output(path)
    if (ending := path.suffix.lower()) not in SOURCE_ENDINGS:
        with Renderer(settings or load_settings()) as renderer:
            try:
                picture = renderer.render(drawn.plantuml, "png" if ending == ".png" else "svg")
                write_atomically(path, picture)
                return path
            except RejectedError:
                if not drawn.faults:
                    raise
        # Not plain .puml, which may be the user's own source of the picture.
        path = path.with_suffix(".invalid.puml")
        check_destination(path)
    write_atomically(path, drawn.plantuml)
    return path


def save_attempts(attempts: Sequence[draft.Attempt], path: Path) -> None:
    records = [
        {
            "prompt": [asdict(message) for message in attempt.messages],
            "reply": asdict(attempt.reply),
            "plantuml": attempt.plantuml,
            "renders": attempt.renders,
            "repairs": attempt.repairs,
            "findings": [asdict(fault) for fault in attempt.faults],
        }
        for attempt in attempts
    ]
    content = json.dumps({"format": 1, "attempts": records}, indent=2, ensure_ascii=False)
    write_atomically(path, content + "\n")
