"""Units as engineers write them, and conversion between them."""

import re
from functools import cache
from typing import Any

_SPELLINGS = {"ºC": "degC", "degrees Celsius": "degC", "degrees C": "degC", "per cent": "%",
              "secs": "s", "mins": "min", "hrs": "h", "Ω": "ohm",
              "r/min": "rpm", "RPM": "rpm"}  # fmt: skip


def convert(value: float, unit: str, into: str) -> float | None:
    """None where the two measure different things, or one is unknown."""
    if unit == into:
        return value
    import pint

    try:
        quantity = _registry().Quantity(value, _spelled(unit))
        return float(f"{quantity.to(_spelled(into)).magnitude:.12g}")
    except (pint.PintError, ValueError, AssertionError):  # its parser asserts on "$" and "dB(A)"
        return None


def _spelled(unit: str) -> str:
    """As Pint knows it."""
    return _SPELLINGS.get(unit) or re.sub("(?<=[VA]) ?(?i:[AD]C)$", "", unit)


@cache
def _registry() -> Any:
    import pint

    return pint.UnitRegistry()
