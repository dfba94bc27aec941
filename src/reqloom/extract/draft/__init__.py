"""The draft engine: a language model writes a whole diagram, as in the SysML paper."""

from reqloom.extract.draft.alignment import Source, align
from reqloom.extract.draft.corpus import Pair, Retriever, load_pairs
from reqloom.extract.draft.generation import generate
from reqloom.extract.draft.method import PAPER_SAMPLING, Attempt, Job, Method, Outcome
from reqloom.extract.draft.prompt import DIAGRAM_NAMES, Template, load_template, template_for
from reqloom.extract.draft.sections import extract

__all__ = [
    "DIAGRAM_NAMES",
    "PAPER_SAMPLING",
    "Attempt",
    "Job",
    "Method",
    "Outcome",
    "Pair",
    "Retriever",
    "Source",
    "Template",
    "align",
    "extract",
    "generate",
    "load_pairs",
    "load_template",
    "template_for",
]
