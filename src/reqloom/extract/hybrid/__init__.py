"""The `hybrid` engine: the rules' facts, and a language model's where the rules are unsure."""

from collections.abc import Sequence

from reqloom.extract.hybrid.asking import ask
from reqloom.extract.hybrid.examples import Example
from reqloom.extract.hybrid.facts import Interpreter
from reqloom.extract.hybrid.hints import locate
from reqloom.extract.rules import in_reading_order
from reqloom.extract.rules.discourse import Discourse
from reqloom.model import Extraction, Fact, Failure, Statement
from reqloom.settings import Settings


def refine(discourse: Discourse, facts: Sequence[Fact], settings: Settings) -> Extraction:
    done = {f.evidence.requirement for f in facts if isinstance(f, Statement) and f.evidence}
    sentences = [s for s in discourse.requirements if s.passage.key not in done]
    answers = ask([Example(s.text) for s in sentences], settings)
    interpreter, added, failures = Interpreter(discourse, facts), list[Fact](), []
    for sentence, answer in zip(sentences, answers, strict=True):
        if answer.error:
            failures.append(Failure(sentence.passage.key, answer.error.title))
        for line in answer.lines:
            if hint := locate(line, sentence, None):
                added += interpreter.facts(hint)
    return Extraction(
        tuple(in_reading_order(discourse, [*facts, *added])), failures=tuple(failures)
    )
