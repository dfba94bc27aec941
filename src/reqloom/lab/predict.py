"""`reqloom lab predict`: an engine's answers for a file of records, ready to be scored."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from reqloom import views
from reqloom.commands.draw import job
from reqloom.errors import InputError
from reqloom.export.graph import graph_of
from reqloom.extract import draft, problem
from reqloom.files import read_text, write_atomically
from reqloom.llm import LanguageModel
from reqloom.model import Diagram, DiagramType
from reqloom.pipeline import build_model
from reqloom.plantuml.renderer import Renderer
from reqloom.plantuml.write import write
from reqloom.progress import log, task, watched_by
from reqloom.readers import read_description
from reqloom.settings import Settings, load_settings
from reqloom.store.destination import check_destination


@dataclass(frozen=True, slots=True)
class Question:
    """All that is read of a pair: never its answer."""

    id: str | int
    type: DiagramType
    text: str


def predict(
    records: Path, output: Path, *, settings: Settings | None = None, gold_entities: bool = False
) -> int:
    """Answer a JSON Lines file of pairs, or a JSON list in CPSBench's form. Returns how many."""
    settings, text = settings or load_settings(), read_text(Path(records))
    check_destination(Path(output), [records])
    if text.lstrip().startswith("["):
        answers = problem.predict_records(_json(text, str(records)), settings, gold_entities)
        write_atomically(Path(output), json.dumps(answers, ensure_ascii=False, indent=1) + "\n")
    else:
        answers = answer(list(_questions(text, Path(records))), settings)
        lines = (json.dumps(record, ensure_ascii=False) + "\n" for record in answers)
        write_atomically(Path(output), "".join(lines))
    return len(answers)


def answer(questions: Sequence[Question], settings: Settings) -> list[dict[str, Any]]:
    drawn = (
        _drafted(questions, settings) if settings.engine == "draft" else _built(questions, settings)
    )
    return [
        {
            "id": q.id,
            "plantuml": source,
            "graph": graph_of(diagram) if diagram else {"nodes": [], "edges": []},
        }
        for q, (source, diagram) in zip(questions, drawn, strict=True)
    ]


def _built(
    questions: Sequence[Question], settings: Settings
) -> Iterator[tuple[str, Diagram | None]]:
    with task("Predicting", len(questions)) as advance:
        for question in questions:
            with watched_by(lambda *_: None):
                model = build_model(read_description(question.text), settings)
            diagram = views.whole(model.without_suggestions(), question.type)
            advance(1)
            yield write(diagram) if diagram else "", diagram


def _drafted(
    questions: Sequence[Question], settings: Settings
) -> Iterator[tuple[str, Diagram | None]]:
    method = draft.Method(template=draft.template_for(settings))
    with LanguageModel(settings) as model, Renderer(settings) as renderer:
        outcomes = draft.generate([job(q.type, q.text) for q in questions], model, renderer, method)
    for question, outcome in zip(questions, outcomes, strict=True):
        if outcome.last is None:
            log.warning("warning: %s has no answer: %s", question.id, outcome.error)
        yield (outcome.last.plantuml, outcome.last.diagram) if outcome.last else ("", None)


def _questions(text: str, path: Path) -> Iterator[Question]:
    rows = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if not rows:
        raise InputError(f"{path} is empty")
    for number, line in rows:
        record = _json(line, f"{path}, line {number},")
        try:
            kind = DiagramType(record["diagram_type"].lower())
            question = Question(record["id"], kind, record["requirement"].strip())
        except (KeyError, TypeError, ValueError, AttributeError):
            question = None
        if question is None or not question.text:
            types = ", ".join(DiagramType)
            hint = f'Give it an "id", a "diagram_type" ({types}) and a "requirement" with text.'
            raise InputError(f"{path}, line {number}, is not a pair", hint=hint)
        yield question


def _json(text: str, where: str) -> Any:
    try:
        return json.loads(text)
    except ValueError as error:
        raise InputError(f"{where} is not valid JSON", f"{error}.") from None
