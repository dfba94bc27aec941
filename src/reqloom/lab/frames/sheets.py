"""What a labeller reads, and the files that they hand back."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from reqloom.errors import InputError
from reqloom.extract.encoder.scheme import Label, Passage
from reqloom.extract.notation import NotationError, parse, parse_written, write
from reqloom.files import read_text
from reqloom.lab.frames.store import Sentence, written_in


def sheet(sentences: Sequence[Sentence], labels: Mapping[int, Label]) -> Iterator[str]:
    """Each sentence under its context. `B ^` stands for the numbered sentence above."""
    last = Sentence(0, "", Passage(""))
    for sentence in sentences:
        passage = sentence.passage
        yield ""
        if (sentence.document, passage.heading) != (last.document, last.passage.heading):
            yield f"# {sentence.document.removeprefix('pool/')}: {passage.heading}"
        if passage.lead:
            yield f"L {passage.lead}"
        if passage.before:
            yield "B ^" if passage.before == last.passage.sentence else f"B {passage.before}"
        yield f"{sentence.number} {passage.sentence}"
        if sentence.number in labels:
            yield f"= {write(labels[sentence.number], passage)}"
        last = sentence


def read_labels(
    text: str, sentences: Sequence[Sentence]
) -> tuple[dict[Sentence, Label], list[str]]:
    """The labels of the right lines, and what is wrong with each of the others."""
    numbered = {str(sentence.number): sentence for sentence in sentences}
    labels, faults = {}, []
    for _, line in _lines(text):
        number, _, rest = line.partition(" ")
        if number not in numbered:
            faults.append(f"'{line[:30]}' does not start with a number from 1 to {len(numbered)}")
            continue
        try:
            labels[numbered[number]] = parse(rest, numbered[number].passage)
        except NotationError as error:
            faults.append(f"{number}: {error}")
    return labels, faults


def read_written(text: str) -> tuple[list[tuple[Passage, Label]], list[str]]:
    """As `read_labels`, for a labeller's own sentences. `# words` heads the lines below it."""
    labelled, faults, heading = [], [], ""
    for number, line in _lines(text):
        if line.startswith("#"):
            heading = line.lstrip("# ")
            continue
        try:
            labelled.append(parse_written(line, heading))
        except NotationError as error:
            faults.append(f"line {number} ({line[:40]}): {error}")
    return labelled, faults


def load_written(path: Path) -> list[tuple[Passage, Label]]:
    """The written sentences of a folder of labels, or those of a file in the bracket notation."""
    if path.is_dir():
        return [(example.passage, example.label) for example in written_in(path)]
    labelled, faults = read_written(read_text(path))
    if faults:
        hint = "Write one sentence a line, with its spans in brackets: see docs/labelling.md."
        raise InputError(f"{path} has labels that cannot be used", "\n".join(faults[:5]), hint)
    return labelled


def _lines(text: str) -> Iterator[tuple[int, str]]:
    lines = (re.sub(r"\s+", " ", line).strip() for line in text.splitlines())
    return ((number, line) for number, line in enumerate(lines, 1) if line)
