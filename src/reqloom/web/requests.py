"""A page's request as a correction. It has the file's form, but with IDs and character ranges."""

from dataclasses import dataclass

from pydantic import ValidationError

from reqloom.corrections import (
    Correction,
    InapplicableError,
    Replay,
    Workbench,
    describe,
    quote_of,
)
from reqloom.corrections.entries import VERBS
from reqloom.corrections.notation import explain
from reqloom.errors import InputError
from reqloom.model import SystemModel

GONE = "That is no longer in the model: another tab or a new run has changed it."


def correction_from(request: object, bench: Workbench) -> Correction:
    verbs = [name for name in request if name in VERBS] if isinstance(request, dict) else []
    if len(verbs) != 1:
        raise InputError("that is not a correction", f"It needs one of: {', '.join(VERBS)}.")
    try:
        return VERBS[verbs[0]].model_validate(_anchored(request, bench))
    except ValidationError as error:
        raise InputError("that cannot be saved", explain(error)) from error


@dataclass(frozen=True)
class Consequences:
    """The IDs of what a correction would remove, and of what it would give another owner."""

    removed: tuple[str, ...]
    moved: tuple[str, ...]


def consequences_of(request: object, model: SystemModel) -> Consequences:
    trial = Replay(model)
    trial.decide(correction_from(request, trial.bench))
    moved = dict.fromkeys(sorted(state for state, _ in trial.bench.other_owners))
    return Consequences(tuple(trial.bench.removed), tuple(moved))


def _anchored(value: object, bench: Workbench) -> object:
    match value:
        case {"id": str(identifier)}:
            if item := bench.get(identifier):
                return describe(item, bench)
            raise InapplicableError(GONE)
        case {"key": str(key), "text": str(text), "start": int(start), "end": int(end)}:
            passage = bench.passages.by_key.get(key)
            if passage and passage.text == text:
                return quote_of(passage, start, end)
            raise InapplicableError(f"{key} has changed since this page showed it.")
        case dict():
            return {name: _anchored(member, bench) for name, member in value.items()}
        case list():
            return [_anchored(member, bench) for member in value]
    return value
