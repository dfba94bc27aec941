"""The engineer's corrections: kept in a file of their own, and applied after every merge."""

from reqloom.corrections.anchors import describe
from reqloom.corrections.entries import Correction
from reqloom.corrections.file import CorrectionsFile
from reqloom.corrections.memory import dump_memory, read_memory
from reqloom.corrections.quotes import quote_of
from reqloom.corrections.replay import Corrected, Corrections, Replay, Stale
from reqloom.corrections.sentences import sentence
from reqloom.corrections.undoing import followers
from reqloom.corrections.workbench import InapplicableError, Workbench

__all__ = [
    "Corrected",
    "Correction",
    "Corrections",
    "CorrectionsFile",
    "InapplicableError",
    "Replay",
    "Stale",
    "Workbench",
    "describe",
    "dump_memory",
    "followers",
    "quote_of",
    "read_memory",
    "sentence",
]
