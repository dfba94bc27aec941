"""Units as engineers write them, what they measure, and conversion between them."""

import re
from dataclasses import dataclass
from functools import cache
from tokenize import TokenError
from typing import Any

_DEGREES = re.compile(r"(?:[°º◦˚]|(?i:deg(?:rees?)?)) ?(?i:(C)(?:elsius)?|(F)(?:ahrenheit)?)")
_SPELLINGS = {"℃": "degC", "℉": "degF", "per cent": "%", "kph": "km/h", "lpm": "L/min",
              "msec": "ms", "cmH₂O": "cmH2O", "cm H₂O": "cmH2O", "cm H2O": "cmH2O",
              "secs": "s", "mins": "min", "hrs": "h", "Ω": "ohm",
              "° C": "degC", "° F": "degF", "r/min": "rpm", "RPM": "rpm"}  # fmt: skip
# Pint's meaning for these is not an engineer's, or not the only one: "g" is also an acceleration,
# "fps" frames, "Mb" megabits and "cfm" no centifermi. A wrong type is worse than none.
_AMBIGUOUS = re.compile(
    r"(?<![^\W\d])(?:\w?b(?<!lb)|\w?VA|[kM]rad|dB\w?|[dp]pi|ppm|px|cfm|fps|bpm|mS|kts?|baud"
    r"|(?i:(?:ton|pound|month|year|cycle|pixel|percent)s?))(?!\w)|%|^(?:g|C|F|(?i:degrees?))$"
)
# ISO 80000's kinds of quantity, each with its coherent SI unit, then others in use with the SI.
_KINDS = {
    "Length": "m nm mm cm km",
    "Mass": "kg",
    "Duration": "s min h d",
    "ElectricCurrent": "A",
    "ThermodynamicTemperature": "K °C",
    "AmountOfSubstance": "mol",
    "LuminousIntensity": "cd",
    "Area": "m²",
    "Volume": "m³ L mL",
    "Speed": "m/s km/h",
    "Acceleration": "m⋅s⁻²",
    "AngularMeasure": "rad °",
    "AngularVelocity": "rad⋅s⁻¹",
    "Frequency": "Hz",
    "Force": "N",
    "Pressure": "Pa",
    "Energy": "J kJ MJ W⋅h",
    "Power": "W kW",
    "MassDensity": "kg⋅m⁻³",
    "MassFlowRate": "kg⋅s⁻¹",
    "VolumeFlowRate": "m³⋅s⁻¹",
    "ElectricCharge": "C",
    "ElectricPotential": "V",
    "Resistance": "Ω",
    "Capacitance": "F",
    "Inductance": "H",
    "MagneticFluxDensity": "T",
    "LuminousFlux": "lm",
    "Illuminance": "lx",
    "Luminance": "cd⋅m⁻²",
    "StorageCapacity": "B bit",
    "BinaryDigitRate": "bit/s",
}
_UNPARSED = (ValueError, AssertionError, TypeError, ArithmeticError, TokenError)
"""Pint evaluates a unit as an expression, and so fails in many ways on "$", "dB(A)" or "a-b"."""
_TORQUE = re.compile(r"(?<=N)[ ·⋅]?m$")


@dataclass(frozen=True, slots=True)
class Measure:
    """What a number is an amount of."""

    kind: str = ""
    """Its kind in the International System of Quantities, or nothing where that has none."""
    unit: str = ""
    """An SI symbol or, where there is no kind, the unit as it was written."""


@cache
def measure_of(unit: str) -> Measure:
    """ "kN" is a force in "N", and "hours" a duration in "h". "dB(A)" and "%" have no kind."""
    found = None if _AMBIGUOUS.search(unit) else _in_root_units(unit)
    if found and _TORQUE.search(unit):
        return Measure("Torque", "N⋅m")
    for kind, symbols in _KINDS.items() if found else ():
        units = {_in_root_units(symbol): symbol for symbol in symbols.split()}
        coherent, symbol = next(iter(units.items()))
        if found and coherent and found[1] == coherent[1]:
            # "10 °F" may be a difference, which would not convert as a temperature does.
            if found in units or convert(0, unit, symbol) == 0:
                return Measure(kind, units.get(found, symbol))
            break
    return Measure(unit=unit)


@cache
def _in_root_units(unit: str) -> tuple[str, Any] | None:
    """Its size and dimension. Root units tell an angle from a bit, which both have no dimension."""
    import pint

    try:
        root = _registry().Quantity(1, _spelled(unit)).to_root_units()
    except (pint.PintError, *_UNPARSED):
        return None
    return f"{root.magnitude:.12g}", root.units


def convert(value: float, unit: str, into: str) -> float | None:
    """None where the two measure different things, or one is unknown."""
    if unit == into:
        return value
    import pint

    try:
        quantity = _registry().Quantity(value, _spelled(unit))
        return float(f"{quantity.to(_spelled(into)).magnitude:.12g}")
    except (pint.PintError, *_UNPARSED):
        return None


def _spelled(unit: str) -> str:
    """As Pint knows it."""
    if degrees := _DEGREES.fullmatch(unit):
        return "degC" if degrees[1] else "degF"
    product = _TORQUE.sub("*m", unit).replace("⋅", "*")
    return _SPELLINGS.get(unit) or re.sub("(?<=[VA]) ?(?i:[AD]C)$", "", product)


@cache
def _registry() -> Any:
    import pint

    return pint.UnitRegistry()
