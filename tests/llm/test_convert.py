import json

import gguf
import numpy as np
import pytest
from tokenizers import Tokenizer

from reqloom.errors import InputError
from reqloom.llm.connection import Connection
from reqloom.llm.models import gguf_adapter, gguf_model
from reqloom.llm.process import ModelProcess
from reqloom.settings import Settings
from tests.llm import toy_model


def run_in_llama_cpp(settings, folder):
    """The tokens of the toy text, and the log-probability of each token that could follow."""
    process = ModelProcess(settings, folder)
    try:
        server = Connection(process.url, process.key, 60)
        tokens = server.call("/tokenize", {"content": toy_model.TEXT})["tokens"]
        ask = {
            "prompt": tokens,
            "n_predict": 1,
            "n_probs": toy_model.ROWS,
            "grammar": 'root ::= "a"',
        }
        (step,) = server.call("/completion", ask)["completion_probabilities"]
    finally:
        process.stop()
    return tokens, [top["logprob"] for top in sorted(step["top_logprobs"], key=lambda t: t["id"])]


@pytest.fixture
def settings(empty, tmp_path):
    return empty.model_copy(update={"model": str(tmp_path / "toy"), "offline": True, "threads": 1})


@pytest.mark.parametrize("layout", ["llama", "qwen2"])
def test_a_converted_model_and_adapter_compute_what_the_originals_do(layout, settings, tmp_path):
    weights = toy_model.save_model(tmp_path / "toy", layout)
    merged = toy_model.save_adapter(tmp_path / "lora, tuned", weights)
    tokens, plain = run_in_llama_cpp(settings, tmp_path)
    tuned = settings.model_copy(update={"adapter": tmp_path / "lora, tuned"})
    _, adapted = run_in_llama_cpp(tuned, tmp_path)

    assert (
        tokens
        == Tokenizer.from_file(str(tmp_path / "toy/tokenizer.json")).encode(toy_model.TEXT).ids
    )
    assert np.abs(plain - toy_model.next_token_log_probabilities(weights, tokens)).mean() < 0.08
    assert np.abs(adapted - toy_model.next_token_log_probabilities(merged, tokens)).mean() < 0.08
    assert np.abs(np.subtract(adapted, plain)).mean() > 0.5


def test_a_large_model_gets_four_bits_except_in_its_output(settings, tmp_path, monkeypatch):
    monkeypatch.setattr("reqloom.llm.convert.model.FOUR_BITS_FROM", 1000)
    weights = toy_model.save_model(tmp_path / "toy", "qwen2")
    tensors = {tensor.name: tensor for tensor in gguf.GGUFReader(gguf_model(settings)).tensors}
    up = tensors["blk.0.ffn_up.weight"]
    assert (up.tensor_type.name, tensors["output.weight"].tensor_type.name) == ("Q4_0", "Q8_0")
    error = gguf.dequantize(up.data, up.tensor_type) - weights["model.layers.0.mlp.up_proj.weight"]
    assert np.abs(error).mean() < 0.02


def edit_config(**changes):
    def edit(folder):
        config = json.loads((folder / "config.json").read_text())
        (folder / "config.json").write_text(json.dumps(config | changes))

    return edit


def cut_weights(folder):
    file = folder / "model.safetensors"
    file.write_bytes(file.read_bytes()[:-10])


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (edit_config(model_type="gemma"), "only Llama and Qwen2"),
        (edit_config(rope_parameters={"rope_type": "yarn"}), "scales its positions"),
        (cut_weights, "cut short"),
        (
            lambda folder: (folder / "model.safetensors").write_text("version git-lfs"),
            "not a safet",
        ),
        (lambda folder: (folder / "model.safetensors").unlink(), "no model"),
        (lambda folder: (folder / "tokenizer.json").unlink(), "tokenizer.json"),
    ],
)
def test_a_folder_that_cannot_be_converted_says_why(damage, message, settings, tmp_path):
    toy_model.save_model(tmp_path / "toy", "llama")
    damage(tmp_path / "toy")
    with pytest.raises(InputError, match=message):
        gguf_model(settings)


def test_an_adapter_for_another_model_names_that_model(tmp_path):
    toy_model.save_adapter(tmp_path / "lora", toy_model.save_model(tmp_path / "toy", "llama"))
    with pytest.raises(InputError, match="trained on maker/toy"):
        gguf_adapter(tmp_path / "lora", Settings(model="tiny", text_cache=tmp_path))
