"""The problem model has the same BERT vocabulary as the reader, and is always there."""

from reqloom.extract.encoder.tokens import Tokenizer
from reqloom.extract.problem.engines import SHIPPED

FOLDER = SHIPPED
encode = Tokenizer(FOLDER).encode
