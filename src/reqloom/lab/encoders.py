"""What our small encoders share: loading one, its training step, and its export to ONNX."""

import logging
import tempfile
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import torch
from onnxruntime.quantization import quantize_dynamic
from torch import nn
from transformers import AutoModel
from transformers.utils import logging as transformers_logging

WARM_UP = 0.06


class PackedEmbedding(nn.Module):  # type: ignore[misc]
    """Word embeddings at four bits a number, for they are most of a small encoder's size.

    They are packed before training, so the layers above learn to live with the rounding.
    """

    def __init__(self, table: Any) -> None:
        super().__init__()
        mean = table.mean(0)
        step = (table - mean).std(1, keepdim=True).clamp(min=1e-6) / 2.9
        levels = ((table - mean) / step + 7.5).round().clamp(0, 15).to(torch.uint8)
        high, low = levels.chunk(2, dim=1)
        self.register_buffer("packed", high * 16 + low)
        self.register_buffer("step", step)
        self.register_buffer("mean", mean)

    def forward(self, ids: Any) -> Any:
        packed = self.packed[ids].float()
        high = (packed / 16).floor()
        return (torch.cat([high, packed - 16 * high], dim=2) - 7.5) * self.step[ids] + self.mean


def load_encoder(folder: Path, layers: int, frozen: int) -> Any:
    """Its lowest `layers`, of which the lowest `frozen` and the embeddings are not trained."""
    transformers_logging.set_verbosity_error()
    transformers_logging.disable_progress_bar()
    # Drawing dropout masks is slow on a CPU; replaced names and hidden tokens do their job.
    encoder = AutoModel.from_pretrained(
        folder, add_pooling_layer=False, hidden_dropout_prob=0.0, attention_probs_dropout_prob=0.0
    )
    encoder.encoder.layer = encoder.encoder.layer[:layers]
    embeddings = encoder.embeddings
    embeddings.word_embeddings = PackedEmbedding(embeddings.word_embeddings.weight.data)
    encoder.encoder.layer[:frozen].requires_grad_(False)
    embeddings.requires_grad_(False)
    return encoder


def mixed_precision() -> Any:
    # Without hardware for it, bfloat16 is many times slower than float32.
    return torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported())


def optimizer_for(network: Any, rate: float, head_rate: float) -> Any:
    trained = [(name, p) for name, p in network.named_parameters() if p.requires_grad]
    encoder = [p for name, p in trained if "encoder." in name]
    head = [p for name, p in trained if "encoder." not in name]
    groups = [{"params": encoder, "peak": rate}, {"params": head, "peak": head_rate}]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)


def descend(network: Any, optimizer: Any, loss: Any, done: float) -> None:
    """One step, at the rate for a run of which the share `done` is over."""
    for group in optimizer.param_groups:
        group["lr"] = group["peak"] * min(done / WARM_UP, (1 - done) / (1 - WARM_UP))
    loss.backward()
    torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
    optimizer.step()
    optimizer.zero_grad()


def exported(
    network: Any,
    inputs: Mapping[str, Any],
    outputs: Sequence[str],
    axes: Mapping[str, Mapping[int, str]],
) -> bytes:
    """As ONNX with int8 weights. `axes` names the dimensions that vary."""
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        exact, small = Path(folder, "float.onnx"), Path(folder, "int8.onnx")
        torch.onnx.export(
            network,
            tuple(map(torch.as_tensor, inputs.values())),
            exact,
            input_names=list(inputs),
            output_names=list(outputs),
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
        )
        # The quantiser logs advice to the root logger, which would then print all our lines twice.
        logging.root.addHandler(logging.NullHandler())
        # Seven-bit weights cannot overflow on processors that lack VNNI instructions.
        quantize_dynamic(
            exact, small, op_types_to_quantize=["MatMul"], per_channel=True, reduce_range=True
        )
        return small.read_bytes()
