"""From a sentence's spans and arcs to frames. The closed classes of English are read exactly."""

from reqloom.extract.logic.framing import reading_of

__all__ = ["reading_of"]
