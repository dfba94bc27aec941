"""The `hybrid` engine: `fast`, then a language model labels the sentences in most doubt."""

from reqloom.errors import ToolError
from reqloom.extract import fast
from reqloom.extract.hybrid.asking import ask
from reqloom.extract.hybrid.checking import checked
from reqloom.extract.hybrid.doubts import doubts
from reqloom.extract.logic import reading_of
from reqloom.extract.sentences import sentences_of
from reqloom.llm.language_model import FAILURES_BEFORE_ANY_REPLY
from reqloom.model import Extraction, Failure, Specification
from reqloom.model.frames import Reading
from reqloom.progress import log
from reqloom.settings import Settings

ENGINE = "hybrid"


def extract(specification: Specification, settings: Settings) -> Extraction:
    return refine(specification, fast.extract(specification, settings), settings)


def refine(specification: Specification, first: Extraction, settings: Settings) -> Extraction:
    """A sentence keeps its first reading unless the model's label passes the checks."""
    doubted = doubts(list(sentences_of(specification)), first.readings)
    lines = ask([doubt.passage for doubt in doubted], settings)
    better: dict[int, Reading] = {}
    failures: list[Failure] = []
    for doubt, line in zip(doubted, lines, strict=True):
        if isinstance(line, ToolError):
            failures.append(Failure(doubt.sentence.own.key, line.title))
        elif (label := checked(line, doubt)) is not None:
            better[doubt.number] = reading_of(doubt.sentence, label, ENGINE)
    _account(len(better), len(doubted))
    readings = tuple(better.get(number, old) for number, old in enumerate(first.readings))
    return Extraction(readings=readings) + Extraction(failures=(*first.failures, *failures))


def _account(taken: int, asked: int) -> None:
    """Among a few hard sentences, even a good model may get none right."""
    if not taken and asked >= FAILURES_BEFORE_ANY_REPLY:
        cause = f"It was asked about {asked} sentences, and none of its labels passed the checks."
        hint = "Name a larger model with --model or --server. --engine fast needs none."
        raise ToolError("the language model gave no usable label", cause, hint)
    if asked:
        log.info("The language model reread %d of the %d sentences in doubt.", taken, asked)
