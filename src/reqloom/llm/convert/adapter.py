"""A PEFT LoRA folder to the GGUF adapter that llama.cpp applies to a base model."""

import math
import re
from pathlib import Path

import gguf

from reqloom.errors import InputError
from reqloom.llm.convert.model import LAYOUTS, is_interleaved
from reqloom.llm.convert.weights import converting, interleave_heads, read_json, read_weights

LORA_WEIGHT = re.compile(r"base_model\.model\.(?P<layer>.+)\.lora_(?P<side>[AB])\.weight")


def convert_adapter(folder: Path, base: Path, target: Path) -> None:
    with converting(folder):
        config = read_json(folder / "adapter_config.json")
        for feature in ("use_dora", "alpha_pattern", "rank_pattern"):
            if config.get(feature):
                raise ValueError(f"It sets {feature}, and Reqloom converts only plain LoRA")
        model = gguf.GGUFReader(base)
        layout = model.fields["general.architecture"].contents()
        if layout not in LAYOUTS:
            raise ValueError(f"The model's layout is {layout}, not Llama or Qwen2")
        blocks, width, heads = (
            model.fields[f"{layout}.{key}"].contents()
            for key in ("block_count", "embedding_length", "attention.head_count")
        )
        stated = model.fields.get(f"{layout}.attention.key_length")
        head_size = stated.contents() if stated else width // heads
        names = gguf.get_tensor_name_map(LAYOUTS[layout], blocks)
        shapes = {tensor.name: tensor.shape for tensor in model.tensors}

        writer = gguf.GGUFWriter(target, layout)
        writer.add_type(gguf.GGUFType.ADAPTER)
        writer.add_string(gguf.Keys.Adapter.TYPE, "lora")
        # llama.cpp always divides by the rank, where rank-stabilised LoRA divides by its root.
        alpha = config["lora_alpha"] * (math.sqrt(config["r"]) if config.get("use_rslora") else 1)
        writer.add_float32(gguf.Keys.Adapter.LORA_ALPHA, float(alpha))
        for source, weight in read_weights([folder / "adapter_model.safetensors"]).items():
            if not (found := LORA_WEIGHT.fullmatch(source)):
                raise ValueError(f"It holds {source}, which is not a LoRA weight")
            name, rows = f"{names.get_name(found['layer'])}.weight", weight.rows()
            # GGUF lists a matrix's inputs first. A takes those inputs, and B gives its outputs.
            is_b = found["side"] == "B"
            if name not in shapes or shapes[name][int(is_b)] != weight.shape[int(not is_b)]:
                raise _mismatch(folder, config.get("base_model_name_or_path"))
            if is_b and is_interleaved(layout, name):
                rows = interleave_heads(rows, head_size)
            writer.add_tensor(f"{name}.lora_{found['side'].lower()}", rows.astype("float16"))
        try:
            writer.write_header_to_file()
            writer.write_kv_data_to_file()
            writer.write_tensors_to_file()
        finally:
            writer.close()


def _mismatch(folder: Path, trained_on: str | None) -> InputError:
    return InputError(
        f"the adapter {folder} does not fit the model",
        f"It was trained on {trained_on or 'another model'}.",
        "Name that model with --model.",
    )
