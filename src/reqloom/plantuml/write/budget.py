"""A budget as a parametric diagram: the parts' amounts and the limit, bound to one constraint."""

from reqloom.model.budget import Budget
from reqloom.plantuml.escape import escape
from reqloom.plantuml.write.sheet import NAME_WIDTH, NOTE_WIDTH, PALE_RED, RED, Sheet

SETTINGS = ("left to right direction", "skinparam nodesep 14", "skinparam ranksep 60")


def write(sheet: Sheet, budget: Budget) -> None:
    records = {r.id: r for r in (*sheet.diagram.elements, *sheet.diagram.relations)}

    def box(alias: str, id: str, name: str, amount: str) -> str:
        """It stands for the record that states the amount, where one does."""
        lines = ((name, NAME_WIDTH), (amount, NOTE_WIDTH))
        words = (
            sheet.text(records[id], *line) if id in records else escape(*line) for line in lines
        )
        return 'rectangle "{}\\n{}" as {}'.format(*words, alias)

    sheet.add(*SETTINGS, "")
    for number, term in enumerate(budget.terms, 1):
        amount = term.amount.quantity.formula(budget.measure)
        sheet.add(box(f"Part{number}", term.amount.shown_by, term.name, amount))
    limit = budget.limit.quantity.formula(budget.measure)
    sheet.add(box("Whole", budget.limit.shown_by, budget.whole, limit))
    sheet.add(f'card "{_sum(budget)}" as Sum' + f" {PALE_RED}" * budget.is_exceeded)
    for number, term in enumerate(budget.terms, 1):
        sheet.add(f"Part{number} --# Sum : {escape(budget.shown(term))}")
    sheet.add("Sum #-- Whole : limit")


def _sum(budget: Budget) -> str:
    limit = budget.limit.quantity.high
    share = f" ({budget.margin / limit:.1%})" if limit else ""
    margin = escape(f"margin = {budget.margin:.6g} {budget.unit}{share}".replace("-", "−"))
    lines = [
        "«constraint»",
        f"<b>{{{escape('sum ≤ limit')}}}",
        escape(f"sum = {budget.total:.6g} {budget.unit}"),
        f"<color:{RED}><b>{margin}" if budget.is_exceeded else f"<b>{margin}",
    ]
    if budget.unstated:
        lines.append(escape(f"Not stated: {', '.join(budget.unstated)}", NOTE_WIDTH))
    return r"\n".join(lines)
