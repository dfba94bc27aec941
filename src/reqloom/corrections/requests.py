"""A page's request as a correction. It has the file's form, but with IDs and character ranges."""

from collections.abc import Iterable
from dataclasses import dataclass

from pydantic import ValidationError

from reqloom.corrections.anchors import describe
from reqloom.corrections.entries import VERBS, Correction
from reqloom.corrections.notation import explain
from reqloom.corrections.quotes import quote_of
from reqloom.corrections.replay import Replay
from reqloom.corrections.workbench import InapplicableError, Workbench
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


def decide(requests: Iterable[object], replay: Replay) -> list[Correction]:
    """Make all that one decision asks for. If this raises, discard the replay."""
    if not (joined := _joined(requests)):
        raise InputError("that is not a correction", "The list is empty.")
    return [replay.decide(correction_from(each, replay.bench)) for each in joined]


def _joined(requests: Iterable[object]) -> list[object]:
    """A sheet's answers are few lines in the file. Names that are kept apart stay in pairs."""
    joined: list[object] = []
    for request in requests:
        match joined[-1:], request:
            case [{"accept": list(some)}], {"accept": list(more)}:
                joined[-1] = {"accept": some + more}
            case [{"delete": list(some)}], {"delete": list(more)}:
                joined[-1] = {"delete": some + more}
            case [{"close": topic, "about": list(some)}], {"close": same, "about": list(more)} if (
                topic == same != "synonyms"
            ):
                joined[-1] = {"close": topic, "about": some + more}
            case _:
                joined.append(request)
    return joined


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
