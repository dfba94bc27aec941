"""The budgets of a model, which the checks judge and the parametric diagrams show."""

from collections.abc import Sequence

from reqloom.budgets.parts import of_parts
from reqloom.budgets.times import of_steps
from reqloom.model import SystemModel
from reqloom.model.budget import Budget
from reqloom.model.claims import Amount, Claim, Duty
from reqloom.model.standing import standing


def budgets(model: SystemModel, claims: Sequence[Claim] | None = None) -> list[Budget]:
    """`claims` are those that stand, if the caller has them already."""
    claims = standing(model) if claims is None else claims
    amounts = [c for c in claims if isinstance(c, Amount) and c.quantity.has_number]
    duties = [claim for claim in claims if isinstance(claim, Duty)]
    return [*of_parts(model, amounts), *of_steps(model, amounts, duties)]
