"""The engineer's corrections: kept in a file of their own, and applied after every merge."""

from reqloom.merge.corrections.anchors import describe
from reqloom.merge.corrections.entries import (
    Accept,
    Add,
    Anchor,
    Change,
    Correction,
    Delete,
    Dismiss,
    Merge,
    Properties,
    Quote,
    Relate,
    Rename,
    Retype,
)
from reqloom.merge.corrections.file import CorrectionsFile, default_path
from reqloom.merge.corrections.quotes import quote_of
from reqloom.merge.corrections.replay import Corrected, Corrections, Replay, Stale
from reqloom.merge.corrections.workbench import InapplicableError

__all__ = [
    "Accept",
    "Add",
    "Anchor",
    "Change",
    "Corrected",
    "Correction",
    "Corrections",
    "CorrectionsFile",
    "Delete",
    "Dismiss",
    "InapplicableError",
    "Merge",
    "Properties",
    "Quote",
    "Relate",
    "Rename",
    "Replay",
    "Retype",
    "Stale",
    "default_path",
    "describe",
    "quote_of",
]
