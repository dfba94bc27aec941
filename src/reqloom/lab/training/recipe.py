"""The hyper-parameters of a training run. The defaults are the paper's."""

import math
from collections.abc import Mapping
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from reqloom.errors import InputError
from reqloom.lab.seed import SEED


class Recipe(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    quantisation: Literal["nf4", "none"] = "nf4"
    rank: int = Field(default=8, ge=1, le=1024)
    alpha: int = Field(default=16, ge=1)
    dropout: float = Field(default=0.05, ge=0, lt=1)
    layers: tuple[str, ...] = Field(default=("q_proj", "v_proj"), min_length=1)
    """The linear layers that get an adapter, or just "all"."""
    epochs: int = Field(default=4, ge=1, le=1000)
    batch_size: int = Field(default=2, ge=1)
    accumulation: int = Field(default=4, ge=1)
    learning_rate: float = Field(default=2e-4, gt=0)
    warm_up: float = Field(default=0.05, ge=0, le=1)
    schedule: Literal["cosine", "linear", "constant"] = "cosine"
    weight_decay: float = Field(default=0.01, ge=0)
    clipping: float = Field(default=1.0, gt=0)
    optimiser: Literal["paged-adamw-8bit", "adamw"] = "paged-adamw-8bit"
    gradient_checkpointing: bool = True
    max_tokens: int = Field(default=1024, ge=16)
    max_steps: int | None = Field(default=None, ge=1)
    hold_out: float = Field(default=0, ge=0, le=0.5)
    """The share of the samples that is only measured, never learnt."""
    seed: int = Field(default=SEED, ge=0, lt=2**32)

    def rate_at(self, step: int, steps: int) -> float:
        """The learning rate of a step, counted from 0, as Transformers schedules it."""
        warming = math.ceil(self.warm_up * steps)
        if step < warming:
            return self.learning_rate * step / warming
        done = (step - warming) / (steps - warming)
        left = {"cosine": (1 + math.cos(math.pi * done)) / 2, "linear": 1 - done, "constant": 1}
        return self.learning_rate * left[self.schedule]


def recipe_from_flags(flags: Mapping[str, object]) -> Recipe:
    """Flags that are no part of a recipe are ignored."""
    try:
        return Recipe.model_validate({k: v for k, v in flags.items() if k in Recipe.model_fields})
    except ValidationError as error:
        fault = error.errors()[0]
        flag = "--" + str(fault["loc"][0]).replace("_", "-")
        raise InputError(f"{flag} cannot be {fault['input']}", f"{fault['msg']}.") from None
