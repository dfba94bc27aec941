"""The `hybrid` engine: the rules' facts, and a language model's where the rules found none."""

from collections.abc import Sequence

from reqloom.extract.hybrid.asking import ask
from reqloom.extract.hybrid.doubts import doubts
from reqloom.extract.hybrid.facts import Interpreter, has_hints_for
from reqloom.extract.hybrid.hints import locate
from reqloom.extract.rules import in_reading_order
from reqloom.extract.rules.discourse import Discourse
from reqloom.model import Extraction, Fact, Failure
from reqloom.settings import Settings


def refine(discourse: Discourse, facts: Sequence[Fact], settings: Settings) -> Extraction:
    doubted = list(doubts(discourse, facts)) if has_hints_for(discourse.wanted) else []
    answers = ask([doubt.example for doubt in doubted], settings)
    interpreter = Interpreter(discourse, facts)
    added: list[Fact] = []
    failures: list[Failure] = []
    for doubt, answer in zip(doubted, answers, strict=True):
        if answer.error:
            failures.append(Failure(doubt.sentence.passage.key, answer.error.title))
        hints = (locate(line, doubt.sentence, doubt.before) for line in answer.lines)
        added += [fact for hint in hints if hint for fact in interpreter.facts(hint)]
    return Extraction(
        tuple(in_reading_order(discourse, [*facts, *added])), failures=tuple(failures)
    )
