"""What changed between two models: in the text, and so in architecture, findings and diagrams."""

from reqloom.report.diff.changes import Comparison
from reqloom.report.diff.compare import compare
from reqloom.report.diff.page import as_page
from reqloom.report.diff.text import as_json, as_text

__all__ = ["Comparison", "as_json", "as_page", "as_text", "compare"]
