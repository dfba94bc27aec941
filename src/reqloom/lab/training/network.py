"""The frozen base model with a LoRA adapter on it, and the adapter's optimiser."""

from pathlib import Path
from typing import Any

import peft
import psutil
import torch
import transformers

from reqloom.errors import InputError
from reqloom.lab.training.packing import ATTENTION
from reqloom.lab.training.recipe import Recipe

# The layouts whose adapters the embedded runtime can load.
LAYOUTS = ("llama", "qwen2")
_HINT = "Name a folder with a Llama or Qwen2 model's config.json, tokenizer and safetensors files."


def load_tokenizer(folder: Path) -> Any:
    transformers.logging.disable_progress_bar()
    layout = _load(transformers.AutoConfig, folder).model_type
    if layout not in LAYOUTS:
        raise InputError(f"cannot train {folder}", f"Its layout is {layout}.", _HINT)
    return _load(transformers.AutoTokenizer, folder)


def has_bfloat16(device: Any) -> bool:
    """Where the hardware lacks it, emulating it is several times slower than float32."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu._is_avx512_bf16_supported())


def load_network(folder: Path, recipe: Recipe, device: Any, keep_packed: bool) -> Any:
    base = _load_base(folder, recipe, device, keep_packed)
    if recipe.gradient_checkpointing:
        # Transformers is renaming the method. Both recompute without re-entering by default.
        renamed = getattr(base, "activation_checkpointing_enable", None)
        (renamed or base.gradient_checkpointing_enable)()
    adapter = peft.LoraConfig(
        task_type="CAUSAL_LM",
        r=recipe.rank,
        lora_alpha=recipe.alpha,
        lora_dropout=recipe.dropout,
        target_modules=_layers(base, recipe.layers),
    )
    torch.manual_seed(recipe.seed)
    network = peft.get_peft_model(base, adapter)
    for module in network.modules():
        # Autocast already matches the types; PEFT's own cast would copy every input to float32.
        if isinstance(module, peft.tuners.lora.LoraLayer):
            module.cast_input_dtype_enabled = False
    return network.train()


def make_optimiser(network: Any, recipe: Recipe) -> Any:
    weights = [weight for weight in network.parameters() if weight.requires_grad]
    rates = {"lr": recipe.learning_rate, "weight_decay": recipe.weight_decay}
    if recipe.optimiser == "adamw":
        return torch.optim.AdamW(weights, fused=True, **rates)
    from bitsandbytes import optim

    # Paging moves a GPU's memory to the CPU's, so it has no meaning without a GPU.
    return (optim.PagedAdamW8bit if weights[0].is_cuda else optim.AdamW8bit)(weights, **rates)


def _load_base(folder: Path, recipe: Recipe, device: Any, keep_packed: bool) -> Any:
    dtype = torch.bfloat16 if has_bfloat16(device) else torch.float32
    options = {"dtype": dtype, "device_map": {"": device}, "attn_implementation": ATTENTION}
    if recipe.quantisation == "none":
        return _load(transformers.AutoModelForCausalLM, folder, **options)
    nf4 = transformers.BitsAndBytesConfig(
        load_in_4bit=True, bnb_4bit_quant_type="nf4", bnb_4bit_compute_dtype=dtype
    )
    base = _load(transformers.AutoModelForCausalLM, folder, quantization_config=nf4, **options)
    fits = base.num_parameters() * dtype.itemsize < psutil.virtual_memory().total / 4
    if device.type == "cpu" and fits and not keep_packed:
        # Each product would unpack these same rounded values again. Once is enough.
        base.dequantize(dtype)
    return base


def _layers(base: Any, wanted: tuple[str, ...]) -> list[str]:
    modules = base.get_decoder().named_modules()
    known = sorted(
        {name.rpartition(".")[2] for name, m in modules if isinstance(m, torch.nn.Linear)}
    )
    if wanted == ("all",):
        return known
    if unknown := [name for name in wanted if name not in known]:
        hint = f"Give --layers all, or some of: {', '.join(known)}."
        raise InputError(f"the model has no layer called {unknown[0]}", hint=hint)
    return list(wanted)


def _load(kind: Any, folder: Path, **options: Any) -> Any:
    try:
        return kind.from_pretrained(folder, local_files_only=True, **options)
    except (OSError, ValueError) as error:
        cause = str(error).partition("\n")[0]
        raise InputError(f"cannot load the model in {folder}", cause, _HINT) from error
