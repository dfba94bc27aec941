"""The choices of a training run. The defaults made the shipped model."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Recipe:
    encoder: str = "intfloat/e5-small-v2"
    layers: int = 7
    """How many of the encoder's layers to keep."""
    frozen: int = 2
    """How many of the encoder's lowest layers stay as they are."""
    epochs: int = 8
    rate: float = 2.5e-4
    head_rate: float = 2e-3
    batch_tokens: int = 320
    renaming: float = 0.1
    """The chance that a name is replaced each time its sentence is seen."""
    masking: float = 0.08
    """The chance that a token is hidden each time its sentence is seen."""
    balance: float = 0.4
    """From 0 to 1: how far long documents and unlabelled sentences are kept from dominating."""
    seed: int = 0
