"""The `fast` engine: the encoder reads each sentence, and tables are read by their columns."""

from reqloom.extract.encoder.reader import SHIPPED, Reader
from reqloom.extract.logic import reading_of
from reqloom.extract.sentences import sentences_of
from reqloom.model import Extraction, Specification
from reqloom.progress import task
from reqloom.settings import Settings

ENGINE = "fast"


def extract(specification: Specification, settings: Settings) -> Extraction:
    reader = Reader(settings.reader or SHIPPED)
    sentences = list(sentences_of(specification))
    readings = []
    with task("Reading sentences", len(sentences)) as advance:
        for sentence in sentences:
            readings.append(reading_of(sentence, reader.read(sentence.passage), ENGINE))
            advance(1)
    return Extraction(readings=tuple(readings))
