"""A tiny random model as Transformers saves one, and its arithmetic in NumPy to compare with."""

import json

import numpy as np
from tokenizers import Regex, Tokenizer, models, pre_tokenizers, trainers

WIDTH, HEADS, KV_HEADS, HEAD, ROWS, THETA = 64, 4, 2, 16, 320, 500.0
QWEN_SPLIT = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}| ?[^\s\p{L}\p{N}]+[\r\n]*"
    r"|\s*[\r\n]+|\s+(?!\S)|\s+"
)
TEXT = "The pump shall stop within 250 ms. It's the pump's (main) valve, at 2500 kPa."


def save_model(folder, layout):
    """Qwen2 differs from Llama in its biases, its rotation order and its tokenizer."""
    folder.mkdir()
    random = np.random.default_rng(0)
    shapes = {"model.embed_tokens.weight": (ROWS, WIDTH), "lm_head.weight": (ROWS, WIDTH)}
    for name, rows in {"q": WIDTH, "k": KV_HEADS * HEAD, "v": KV_HEADS * HEAD, "o": WIDTH}.items():
        shapes[f"model.layers.0.self_attn.{name}_proj.weight"] = (rows, WIDTH)
        if layout == "qwen2" and name != "o":
            shapes[f"model.layers.0.self_attn.{name}_proj.bias"] = (rows,)
    for name, shape in {"gate": (96, WIDTH), "up": (96, WIDTH), "down": (WIDTH, 96)}.items():
        shapes[f"model.layers.0.mlp.{name}_proj.weight"] = shape
    weights = {name: random.normal(0, 0.15, shape) for name, shape in shapes.items()}
    for name in ("norm", "layers.0.input_layernorm", "layers.0.post_attention_layernorm"):
        weights[f"model.{name}.weight"] = random.uniform(0.8, 1.2, WIDTH)
    save_bfloat16(folder / "model.safetensors", weights)
    config = {
        "model_type": layout,
        "hidden_size": WIDTH,
        "intermediate_size": 96,
        "num_hidden_layers": 1,
        "num_attention_heads": HEADS,
        "num_key_value_heads": KV_HEADS,
        "max_position_embeddings": 512,
        "rms_norm_eps": 1e-6,
        "rope_parameters": {"rope_type": "default", "rope_theta": THETA},
        "eos_token_id": 0,
    }
    (folder / "config.json").write_text(json.dumps(config))
    _tokenizer(layout).save(str(folder / "tokenizer.json"))
    return weights


def save_adapter(folder, weights, rank=4, alpha=8):
    """Returns the model's weights with the adapter merged in."""
    folder.mkdir()
    random, merged, lora = np.random.default_rng(1), dict(weights), {}
    for layer in ("self_attn.q_proj", "self_attn.k_proj", "mlp.down_proj"):
        name = f"model.layers.0.{layer}"
        outputs, inputs = weights[f"{name}.weight"].shape
        a, b = random.normal(0, 0.2, (rank, inputs)), random.normal(0, 0.2, (outputs, rank))
        lora[f"base_model.model.{name}.lora_A.weight"] = a
        lora[f"base_model.model.{name}.lora_B.weight"] = b
        merged[f"{name}.weight"] = weights[f"{name}.weight"] + alpha / rank * b @ a
    save_bfloat16(folder / "adapter_model.safetensors", lora)
    config = {"r": rank, "lora_alpha": alpha, "base_model_name_or_path": "maker/toy"}
    (folder / "adapter_config.json").write_text(json.dumps(config))
    return merged


def save_bfloat16(file, weights):
    header, data = {}, b""
    for name, values in weights.items():
        halves = (values.astype("<f4").view("<u4") >> 16).astype("<u2").tobytes()
        offsets = [len(data), len(data) + len(halves)]
        header[name] = {"dtype": "BF16", "shape": values.shape, "data_offsets": offsets}
        data += halves
    text = json.dumps(header).encode()
    file.write_bytes(len(text).to_bytes(8, "little") + text + data)


def next_token_log_probabilities(weights, tokens):
    def norm(x, name):
        return x / np.sqrt((x * x).mean(-1, keepdims=True) + 1e-6) * weights[f"model.{name}.weight"]

    def linear(x, name):
        name = f"model.layers.0.{name}_proj"
        return x @ weights[f"{name}.weight"].T + weights.get(f"{name}.bias", 0)

    def heads(x):
        x = x.reshape(len(tokens), -1, HEAD).swapaxes(0, 1)
        return np.repeat(x, HEADS // len(x), axis=0)

    def rotated(x):
        angle = np.outer(range(len(tokens)), THETA ** (-np.arange(0, HEAD, 2) / HEAD))
        (first, second), cos, sin = np.split(x, 2, axis=-1), np.cos(angle), np.sin(angle)
        return np.concatenate([first * cos - second * sin, second * cos + first * sin], axis=-1)

    x = weights["model.embed_tokens.weight"][tokens]
    q, k, v = (heads(linear(norm(x, "layers.0.input_layernorm"), f"self_attn.{n}")) for n in "qkv")
    scores = np.exp(np.einsum("hd,htd->ht", rotated(q)[:, -1], rotated(k)) / HEAD**0.5)
    attended = np.einsum("ht,htd->hd", scores / scores.sum(-1, keepdims=True), v)
    x = x[-1] + linear(attended.ravel(), "self_attn.o")
    gate, up = (
        linear(norm(x, "layers.0.post_attention_layernorm"), f"mlp.{n}") for n in ("gate", "up")
    )
    x = x + linear(gate / (1 + np.exp(-gate)) * up, "mlp.down")
    logits = weights["lm_head.weight"] @ norm(x, "norm")
    return logits - np.log(np.exp(logits).sum())


def _tokenizer(layout):
    qwen = layout == "qwen2"
    first = (
        pre_tokenizers.Split(Regex(QWEN_SPLIT), "isolated") if qwen else pre_tokenizers.Digits(True)
    )
    as_bytes = pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=not qwen)
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence([first, as_bytes])
    trainer = trainers.BpeTrainer(
        vocab_size=300,
        initial_alphabet=as_bytes.alphabet(),
        special_tokens=["<|endoftext|>"],
        show_progress=False,
    )
    tokenizer.train_from_iterator([TEXT], trainer)
    return tokenizer
