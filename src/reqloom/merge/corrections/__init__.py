"""The engineer's corrections: kept in a file of their own, and applied after every merge."""

from reqloom.merge.corrections.anchors import describe
from reqloom.merge.corrections.entries import Correction
from reqloom.merge.corrections.file import CorrectionsFile, default_path
from reqloom.merge.corrections.quotes import quote_of
from reqloom.merge.corrections.replay import Corrected, Corrections, Replay, Stale
from reqloom.merge.corrections.workbench import InapplicableError, Workbench

__all__ = [
    "Corrected",
    "Correction",
    "Corrections",
    "CorrectionsFile",
    "InapplicableError",
    "Replay",
    "Stale",
    "Workbench",
    "default_path",
    "describe",
    "quote_of",
]
