"""Parts that together need more than their whole may have."""

from collections.abc import Iterator

from reqloom.budgets import budgets
from reqloom.findings.subject import Subject, marks_of, shown
from reqloom.model import Assignment, Fault, Finding, Severity, Witness
from reqloom.model.standing import SURE


def exceeded_budgets(subject: Subject) -> Iterator[Finding]:
    for budget in (b for b in budgets(subject.model, subject.claims) if b.is_exceeded):
        amounts = [budget.limit, *(term.amount for term in budget.terms)]
        excess = f"{-budget.margin:.6g} {budget.unit}" if budget.margin else "a little"
        comes = "comes to" if budget.is_forced else "may come to"
        yield Finding(
            "budget_exceeded",
            subject.keys(amounts),
            f"The {budget.measure} of {budget.whole} {comes} {budget.sum}, but "
            f"{subject.says(budget.limit, budget.limit.quantity.words)}. "
            f"Save {excess}, or raise the limit.",
            shown(amounts),
            fault=Fault.DOCUMENT if budget.confidence >= SURE else Fault.READING,
            severity=Severity.CRITICAL if budget.is_forced else Severity.MAJOR,
            marks=marks_of(amounts),
            witness=Witness(
                budget.sum, tuple(Assignment(t.name, t.each, budget.unit) for t in budget.terms)
            ),
        )
