"""A Llama or Qwen2 model folder to one quantised GGUF file."""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import gguf
import numpy as np

from reqloom.llm.convert.vocabulary import add_vocabulary
from reqloom.llm.convert.weights import (
    Weight,
    converting,
    interleave_heads,
    read_json,
    read_weights,
)
from reqloom.progress import task

LAYOUTS = {"llama": gguf.MODEL_ARCH.LLAMA, "qwen2": gguf.MODEL_ARCH.QWEN2}
Kind = gguf.GGMLQuantizationType

# Below this many parameters, 4 bits cost much accuracy and save little.
FOUR_BITS_FROM = 1_000_000_000
HEADS_AT_ONCE = 4


def convert_model(folder: Path, target: Path, title: str) -> None:
    with converting(folder):
        config = read_json(folder / "config.json")
        layout = config["model_type"]
        if layout not in LAYOUTS:
            raise ValueError(f"Its layout is {layout}, and Reqloom converts only Llama and Qwen2")
        weights = _by_gguf_name(read_weights(sorted(folder.glob("model*.safetensors"))), config)
        parameters = sum(math.prod(weight.shape) for weight in weights.values())
        bits = 4 if parameters >= FOUR_BITS_FROM else 8
        writer = gguf.GGUFWriter(target, layout)
        writer.add_name(title)
        writer.add_file_type(gguf.LlamaFileType[f"MOSTLY_Q{bits}_0"])
        writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
        _add_dimensions(writer, config)
        add_vocabulary(writer, folder, weights["token_embd.weight"].shape[0])
        kinds = {name: _kind(name, weight, bits) for name, weight in weights.items()}
        for name, weight in weights.items():
            size = math.prod(gguf.quant_shape_to_byte_shape(weight.shape, kinds[name]))
            writer.add_tensor_info(name, weight.shape, np.dtype("f4"), size, kinds[name])
        try:
            writer.write_header_to_file()
            writer.write_kv_data_to_file()
            writer.write_ti_data_to_file()
            with task(f"Converting {title} to {bits} bits", parameters) as advance:
                for name, weight in weights.items():
                    permute = is_interleaved(layout, name)
                    writer.write_tensor_data(_quantised(weight, kinds[name], config, permute))
                    advance(math.prod(weight.shape))
        finally:
            writer.close()


def is_interleaved(layout: str, name: str) -> bool:
    return layout == "llama" and (".attn_q." in name or ".attn_k." in name)


def _by_gguf_name(weights: Mapping[str, Weight], config: Mapping[str, Any]) -> dict[str, Weight]:
    if not weights:
        raise ValueError("It has no model*.safetensors file")
    names = gguf.get_tensor_name_map(LAYOUTS[config["model_type"]], config["num_hidden_layers"])
    renamed = {}
    for source, weight in weights.items():
        if name := names.get_name(source, try_suffixes=(".weight", ".bias")):
            renamed[name] = weight
        elif not source.endswith("inv_freq"):
            raise ValueError(f"It has a weight that its layout does not, {source}")
    return renamed


def _head_size(config: Mapping[str, Any]) -> int:
    return int(config.get("head_dim") or config["hidden_size"] // config["num_attention_heads"])


def _add_dimensions(writer: gguf.GGUFWriter, config: Mapping[str, Any]) -> None:
    rope = {**config, **(config.get("rope_parameters") or config.get("rope_scaling") or {})}
    if (scaling := rope.get("rope_type", rope.get("type", "default"))) != "default":
        raise ValueError(f"It scales its positions ({scaling}), which Reqloom does not convert")
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config.get("num_key_value_heads") or config["num_attention_heads"])
    writer.add_key_length(_head_size(config))
    writer.add_value_length(_head_size(config))
    writer.add_rope_dimension_count(_head_size(config))
    writer.add_rope_freq_base(float(rope.get("rope_theta", 10_000)))
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])


def _kind(name: str, weight: Weight, bits: int) -> Any:
    if len(weight.shape) == 1 or weight.shape[-1] % gguf.GGML_QUANT_SIZES[Kind.Q4_0][0]:
        return Kind.F32
    # Errors in the output layer go straight into the choice of token.
    return Kind.Q8_0 if bits == 8 or not name.startswith("blk.") else Kind.Q4_0


def _quantised(weight: Weight, kind: Any, config: Mapping[str, Any], permute: bool) -> Any:
    head_size = _head_size(config)
    step = HEADS_AT_ONCE * head_size
    pieces = []
    for start in range(0, weight.shape[0], step):
        rows = weight.rows(start, start + step)
        pieces.append(gguf.quantize(interleave_heads(rows, head_size) if permute else rows, kind))
    return np.concatenate(pieces)
