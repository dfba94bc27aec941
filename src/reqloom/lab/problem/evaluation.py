"""Runs an engine on test sentences, having given it only the training part to learn from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from reqloom import toolbox
from reqloom.errors import InputError, ToolError
from reqloom.extract.problem.annotation import Annotation
from reqloom.extract.problem.engines import annotate
from reqloom.extract.problem.fewshot import SHOTS, draft
from reqloom.extract.problem.prompts import TASKS, Task
from reqloom.extract.problem.records import from_records, read_json, save_annotations
from reqloom.extract.problem.replies import entities_in, interactions_in
from reqloom.lab.problem.lessons import own_lessons
from reqloom.lab.problem.recipe import Recipe
from reqloom.lab.problem.splits import Split
from reqloom.lab.problem.training import fingerprint, train
from reqloom.progress import log
from reqloom.settings import Settings


@dataclass(frozen=True, slots=True)
class Run:
    """The predictions of one method on one part. What was not asked for is None."""

    method: str
    part: str
    gold: Sequence[Annotation]
    entities: Sequence[Annotation] | None = None
    from_gold: Sequence[Annotation] | None = None
    """Interactions between the gold entities, as in the paper."""
    end_to_end: Sequence[Annotation] | None = None


def runs_of(
    splits: Sequence[Split], settings: Settings, shots: Sequence[int], end_to_end: bool
) -> Iterator[Run]:
    """Models and replies are cached, so an interrupted evaluation goes on where it stopped."""
    for split in splits:
        log.info("Part %s: %d sentences", split.name, len(split.test))
        if settings.engine == "draft":
            yield from (_drafted(split, settings, k, end_to_end) for k in shots or (SHOTS,))
        else:
            yield _trained(split, settings)


def _trained(split: Split, settings: Settings) -> Run:
    lessons, recipe = [*split.training, *own_lessons()], Recipe()
    folder = toolbox.text_folder(settings, "problem") / fingerprint(lessons, recipe)
    train(lessons, folder, recipe, settings)
    own = settings.model_copy(update={"problem_model": folder, "problem_voters": ()})
    found = annotate(split.test, own).annotations
    from_gold = annotate(split.test, own, gold_entities=True).annotations
    return Run("fast", split.name, split.test, found, from_gold, found)


def _drafted(split: Split, settings: Settings, shots: int, end_to_end: bool) -> Run:
    examples = (
        toolbox.text_folder(settings, "problem") / f"{fingerprint(split.training, Recipe())}.json"
    )
    save_annotations(examples, split.training)
    own = settings.model_copy(update={"problem_examples": examples, "problem_shots": shots})

    def asked(sentences: Sequence[Annotation], tasks: Sequence[Task]) -> list[Annotation]:
        found, failures = draft(sentences, own, tasks)
        if failures:
            cause = (
                f"{len(failures)} requests failed, the first with: {next(iter(failures.values()))}."
            )
            raise ToolError("the evaluation is incomplete", cause, "Run it again to retry them.")
        return found

    found = asked([Annotation(a.text) for a in split.test], TASKS if end_to_end else TASKS[:1])
    from_gold = asked([Annotation(a.text, a.entities) for a in split.test], TASKS[1:])
    method = f"{settings.model}, {shots}-shot"
    return Run(method, split.name, split.test, found, from_gold, found if end_to_end else None)


def load_predictions(path: Path, gold: Sequence[Annotation]) -> list[Annotation]:
    """Records in CPSBench's form, or saved replies as `{"predict": TEXT}`."""
    items = read_json(path)
    replies = (
        [item.get("predict") for item in items if isinstance(item, dict)]
        if isinstance(items, list)
        else []
    )
    if replies and all(isinstance(reply, str) for reply in replies):
        _same_length(path, replies, gold)
        return [
            Annotation(sentence.text, entities_in(str(reply)), interactions_in(str(reply)))
            for sentence, reply in zip(gold, replies, strict=True)
        ]
    return _aligned(from_records(items, str(path)), gold, path)


def _aligned(
    found: Sequence[Annotation], gold: Sequence[Annotation], path: Path
) -> list[Annotation]:
    """The annotations of the gold sentences, in their order."""
    if [a.text for a in found] == [a.text for a in gold]:
        return list(found)
    by_text = {annotation.words: annotation for annotation in found}
    if missing := [sentence.text for sentence in gold if sentence.words not in by_text]:
        cause = f"It lacks {len(missing)} of the {len(gold)}, such as: {missing[0][:80]}"
        raise InputError(f"{path} is about other sentences", cause)
    return [by_text[sentence.words] for sentence in gold]


def _same_length(path: Path, replies: Sequence[object], gold: Sequence[Annotation]) -> None:
    if len(replies) != len(gold):
        hint = "Give one reply for each sentence, in the same order."
        raise InputError(f"{path} has {len(replies)} replies for {len(gold)} sentences", hint=hint)


def published_runs(data: Path, gold: Sequence[Annotation]) -> list[Run]:
    """The replies to fold 0 that come with CPSBench."""
    runs = []
    for path in sorted(data.glob("output/entity/*/fold_0/*.json")):
        model = path.parts[-3]
        from_gold = load_predictions(
            data / "output/interaction" / model / "fold_0" / path.name, gold
        )
        runs.append(
            Run(f"{model}, {path.stem}-shot", "0", gold, load_predictions(path, gold), from_gold)
        )
    if not runs:
        raise InputError(f"{data} has no published replies", "They lie in output/entity/.")
    return runs
