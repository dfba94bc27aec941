"""Checks of a model and its requirements, one module for each family."""

from threading import Lock

from reqloom.findings.budgets import exceeded_budgets
from reqloom.findings.chains import impossible_chains
from reqloom.findings.coverage import unmodelled_requirements, unsupported_elements
from reqloom.findings.duties import conflicting_duties
from reqloom.findings.gaps import uncovered_cases
from reqloom.findings.identifiers import broken_references, unnumbered_requirements
from reqloom.findings.interfaces import mismatched_items, one_sided_items
from reqloom.findings.invariants import unsafe_states
from reqloom.findings.limits import conflicting_limits
from reqloom.findings.names import inconsistent_names
from reqloom.findings.ranking import ranked
from reqloom.findings.reachability import stranded_states
from reqloom.findings.subject import Subject
from reqloom.findings.terms import undefined_terms
from reqloom.findings.transitions import conflicting_transitions
from reqloom.findings.vagueness import vague_requirements
from reqloom.findings.wording import duplicate_requirements, placeholders
from reqloom.model import Finding, SystemModel

CHECKS = (
    unsafe_states,
    conflicting_limits,
    impossible_chains,
    conflicting_duties,
    conflicting_transitions,
    exceeded_budgets,
    uncovered_cases,
    mismatched_items,
    one_sided_items,
    stranded_states,
    broken_references,
    placeholders,
    undefined_terms,
    inconsistent_names,
    duplicate_requirements,
    unnumbered_requirements,
    vague_requirements,
    unsupported_elements,
    unmodelled_requirements,
)
"""Among findings of one severity, the gravest kinds first."""

_SOLVER = Lock()
"""Z3 is not safe for threads, and the review checks from several."""


def find(model: SystemModel) -> list[Finding]:
    subject = Subject(model)
    with _SOLVER:
        return ranked([finding for check in CHECKS for finding in check(subject)])
