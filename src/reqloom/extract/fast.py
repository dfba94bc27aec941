"""The `fast` engine: the encoder reads each sentence, and tables are read by their columns."""

from contextlib import closing

from reqloom.extract.encoder.cache import RememberingReader
from reqloom.extract.encoder.reader import SHIPPED
from reqloom.extract.logic import reading_of
from reqloom.extract.sentences import sentences_of
from reqloom.extract.tables import read_row
from reqloom.model import Extraction, Specification
from reqloom.progress import task
from reqloom.settings import Settings

ENGINE = "fast"


def extract(specification: Specification, settings: Settings) -> Extraction:
    sentences = list(sentences_of(specification))
    readings = [row for passage in specification.passages if (row := read_row(passage, ENGINE))]
    with (
        closing(RememberingReader(settings.reader or SHIPPED, settings)) as reader,
        task("Reading sentences", len(sentences)) as advance,
    ):
        for sentence in sentences:
            readings.append(reading_of(sentence, reader.read(sentence.passage), ENGINE))
            advance(1)
    readings.sort(key=lambda reading: specification.position[reading.evidence.requirement])
    return Extraction(readings=tuple(readings))
