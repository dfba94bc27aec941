"""Checks of a model and its requirements, one module for each family."""

from reqloom.findings.contradictions import contradictions
from reqloom.findings.coverage import unmodelled_requirements, unsupported_elements
from reqloom.findings.ranking import ranked
from reqloom.findings.state_machines import state_machine_faults
from reqloom.findings.terms import undefined_terms
from reqloom.findings.wording import duplicate_requirements, vague_requirements
from reqloom.model import Finding, SystemModel

CHECKS = (
    contradictions,
    state_machine_faults,
    undefined_terms,
    duplicate_requirements,
    vague_requirements,
    unsupported_elements,
    unmodelled_requirements,
)


def find(model: SystemModel) -> list[Finding]:
    return ranked([finding for check in CHECKS for finding in check(model)])
