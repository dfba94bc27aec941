"""The `fast` engine: the encoder reads each sentence, and tables are read by their columns."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace

from reqloom.extract.encoder.cache import RememberingReader
from reqloom.extract.encoder.reader import SHIPPED
from reqloom.extract.logic import reading_of
from reqloom.extract.sentences import reasons_of, sentences_of
from reqloom.extract.tables import read_row
from reqloom.model import Extraction, Specification
from reqloom.model.frames import Reading, Sort
from reqloom.progress import task
from reqloom.settings import Settings

ENGINE = "fast"


def extract(specification: Specification, settings: Settings) -> Extraction:
    sentences, reasons = list(sentences_of(specification)), list(reasons_of(specification))
    read: list[Reading] = []
    with (
        closing(RememberingReader(settings.reader or SHIPPED, settings)) as reader,
        task("Reading sentences", len(sentences) + len(reasons)) as advance,
    ):
        for sentence in (*sentences, *reasons):
            read.append(reading_of(sentence, reader.read(sentence.passage), ENGINE))
            advance(1)
    rows = (row for passage in specification.passages if (row := read_row(passage, ENGINE)))
    readings = [*rows, *read[: len(sentences)]]
    readings.sort(key=lambda reading: specification.position[reading.evidence.requirement])
    return Extraction(readings=(*readings, *_actors_only(read[len(sentences) :])))


def _actors_only(rationales: Sequence[Reading]) -> Iterator[Reading]:
    """A rationale demands nothing, but it names the actors that the requirements leave out."""
    actors = {n.text.lower() for r in rationales for n in r.names if n.sort is Sort.ACTOR}
    for rationale in rationales:
        names = [replace(n, sort=Sort.ACTOR) for n in rationale.names if n.text.lower() in actors]
        if names:
            yield replace(rationale, names=tuple(names), frames=())
