"""What a unit measures, for a value that the text gives no name."""

from functools import cache

from reqloom.text.units import convert

_MEASURES = {
    "s": "time", "kg": "mass", "m": "length", "m/s": "speed", "V": "voltage", "A": "current",
    "W": "power", "J": "energy", "N": "force", "Pa": "pressure", "K": "temperature",
    "Hz": "frequency", "L": "volume", "L/s": "flow rate", "Ah": "charge", "ohm": "resistance",
}  # fmt: skip


@cache
def measure_of(unit: str) -> str | None:
    fitting = (name for known, name in _MEASURES.items() if convert(1, unit, known) is not None)
    return next(fitting, None) if unit else None
