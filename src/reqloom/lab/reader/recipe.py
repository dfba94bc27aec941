"""The choices of a training run. The defaults made the shipped reader."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Recipe:
    encoder: str = "intfloat/e5-small-v2"
    layers: int = 12
    frozen: int = 2
    """How many of the encoder's lowest layers stay as they are."""
    epochs: int = 6
    share: float = 1.0
    """How much of the labelled data to learn from, for a learning curve."""
    rate: float = 2e-4
    head_rate: float = 7e-4
    batch_tokens: int = 512
    renaming: float = 0.2
    """The chance that a name is replaced each time its sentence is seen."""
    masking: float = 0.04
    """The chance that a token is hidden each time its sentence is seen."""
    empty: float = 0.5
    """The chance that a sentence with no span is seen, in each epoch but the last."""
    written: float = 0.65
    """The chance that a sentence which a labeller wrote is seen, in each epoch."""
    seed: int = 0
