"""Documents become requirements.

Each module of `formats` turns one kind of file into the same stream of `blocks`, and `recognise`
turns blocks into requirements, so a rule about requirements is written once for all formats.
"""

from reqloom.readers.files import DOCUMENT_ENDINGS
from reqloom.readers.formats.text import decode
from reqloom.readers.options import ReadOptions
from reqloom.readers.specification import read_description, read_specification

__all__ = ["DOCUMENT_ENDINGS", "ReadOptions", "decode", "read_description", "read_specification"]
