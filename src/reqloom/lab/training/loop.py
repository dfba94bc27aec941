"""The updates of an adapter, on one process or several, resumable at any checkpoint."""

import io
import math
import time
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import peft
import torch

from reqloom.errors import ToolError
from reqloom.files import write_atomically
from reqloom.lab.training.network import has_bfloat16, make_optimiser
from reqloom.lab.training.packing import reply_loss
from reqloom.lab.training.recipe import Recipe
from reqloom.lab.training.samples import Sample, in_batches, share_out
from reqloom.progress import log, task


@dataclass
class History:
    losses: list[float] = field(default_factory=list)
    """The mean over the reply tokens of each step."""
    seconds: float = 0


class Trainer:
    def __init__(self, network: Any, recipe: Recipe, accelerator: Any) -> None:
        self.history = History()
        self._network = network
        self._recipe = recipe
        self._accelerator = accelerator
        self._optimiser = make_optimiser(network, recipe)
        self._shared = accelerator.prepare_model(network)

    def fit(self, steps: Sequence[Sequence[Sample]], checkpoint: Path, every: int) -> None:
        if checkpoint.is_file():
            self._restore(checkpoint)
            log.info("Resuming after step %d of %d", len(self.history.losses), len(steps))
        remaining = range(len(self.history.losses), len(steps))
        with task("Training", len(remaining)) as advance:
            for number in remaining:
                started = time.monotonic()
                self.history.losses.append(self._update(steps[number], number, len(steps)))
                self.history.seconds += time.monotonic() - started
                if (number + 1) % every == 0 or number == remaining[-1]:
                    self._save(checkpoint)
                    recent = self.history.losses[-every:]
                    log.info("Step %d: loss %.3f", number + 1, sum(recent) / len(recent))
                advance(1)

    def measure(self, samples: Sequence[Sample]) -> float:
        """The mean loss per reply token, without learning."""
        # Layer by layer, because bitsandbytes repacks a CPU model that is put in evaluation mode.
        dropouts = [m for m in self._network.modules() if isinstance(m, torch.nn.Dropout)]
        for dropout in dropouts:
            dropout.eval()
        with torch.no_grad():
            batches = in_batches(samples, self._recipe.batch_size)
            total = sum(float(self._loss(self._network, batch)) for batch in batches)
        self._network.train()
        return total / sum(len(sample.reply) for sample in samples)

    def _update(self, samples: Sequence[Sample], number: int, steps: int) -> float:
        accelerator = self._accelerator
        rank, processes = accelerator.process_index, accelerator.num_processes
        # Seeded by the step, so that a resumed run drops out what an unbroken one would.
        torch.manual_seed(self._recipe.seed + number * processes + rank)
        own = share_out(samples, processes)[rank]
        # A process left without samples must still join the exchange of gradients.
        batches = in_batches(own or samples[:1], self._recipe.batch_size)
        weight = bool(own) * processes / sum(len(sample.reply) for sample in samples)
        total = torch.zeros((), device=accelerator.device)
        for batch in batches:
            with nullcontext() if batch is batches[-1] else accelerator.no_sync(self._shared):
                loss = weight * self._loss(self._shared, batch)
                accelerator.backward(loss)
            total += loss.detach()
        mean = float(accelerator.reduce(total, "sum") / processes)
        if not math.isfinite(mean):
            cause = f"The loss is {mean} at step {number + 1}."
            raise ToolError("training diverged", cause, "Lower --learning-rate.")
        (group,) = self._optimiser.param_groups
        torch.nn.utils.clip_grad_norm_(group["params"], self._recipe.clipping)
        group["lr"] = self._recipe.rate_at(number, steps)
        self._optimiser.step()
        self._optimiser.zero_grad()
        return mean

    def _loss(self, network: Any, batch: Sequence[Sample]) -> Any:
        device = self._accelerator.device
        with torch.autocast(device.type, torch.bfloat16, enabled=has_bfloat16(device)):
            return reply_loss(network, batch, device)

    def _save(self, checkpoint: Path) -> None:
        if self._accelerator.is_local_main_process:
            state = {
                "adapter": peft.get_peft_model_state_dict(
                    self._network, save_embedding_layers=False
                ),
                "optimiser": self._optimiser.state_dict(),
                "history": vars(self.history),
            }
            torch.save(state, content := io.BytesIO())
            write_atomically(checkpoint, content.getvalue())

    def _restore(self, checkpoint: Path) -> None:
        state = torch.load(checkpoint, map_location="cpu", weights_only=True)
        peft.set_peft_model_state_dict(self._network, state["adapter"])
        self._optimiser.load_state_dict(state["optimiser"])
        self.history = History(**state["history"])
