"""What the language model is shown. A fine-tuned extractor needs only the sentence."""

from functools import cache
from pathlib import Path

from reqloom.extract.hybrid.examples import CONTEXT_MARK, Example, load_examples
from reqloom.extract.hybrid.lines import write_lines
from reqloom.files import read_text
from reqloom.llm import Message

_HERE = Path(__file__).parent
_TUNED = (Message("system", "Facts."),)


def conversation(example: Example) -> list[Message]:
    """A training sample: the question, and last the reply to learn."""
    return [*_TUNED, *_exchange(example)]


def question(example: Example, few_shot: bool) -> tuple[Message, ...]:
    return (*(_primer() if few_shot else _TUNED), _exchange(example)[0])


def _exchange(example: Example) -> tuple[Message, Message]:
    context = f"{CONTEXT_MARK}{example.before}\n" if example.before else ""
    return Message("user", context + example.text), Message("assistant", write_lines(example.lines))


@cache
def _primer() -> tuple[Message, ...]:
    """The same for every request, so that the runtime evaluates it once."""
    shots = load_examples(_HERE / "shots.txt")
    instruction = Message("system", read_text(_HERE / "instruction.txt").strip())
    return (instruction, *(message for shot in shots for message in _exchange(shot)))
