"""Converts a SimCSE model to ONNX, so that examples can be retrieved with it without torch."""

import io
import warnings
from pathlib import Path
from typing import Any

from reqloom.errors import ToolError
from reqloom.files import write_atomically
from reqloom.lab.extra import require_lab
from reqloom.settings import Settings


def convert_retriever(name: str, folder: Path, settings: Settings) -> None:
    """A sentence's vector is the pooler's output, as in supervised SimCSE."""
    require_lab("torch", "transformers", "onnx")
    import torch
    from transformers import AutoModel, AutoTokenizer

    try:
        options = {"local_files_only": settings.offline}
        encoder = AutoModel.from_pretrained(name, attn_implementation="eager", **options)
        tokenizer = AutoTokenizer.from_pretrained(name, **options)
    except (OSError, ValueError) as error:
        hint = "Check the name, or give a folder that holds the model."
        raise ToolError(f"cannot load {name}", str(error).partition("\n")[0], hint) from error

    class Pooled(torch.nn.Module):  # type: ignore[misc]
        def __init__(self) -> None:
            super().__init__()
            self.encoder = encoder

        def forward(self, ids: Any) -> Any:
            states = self.encoder.embeddings(input_ids=ids)
            for layer in self.encoder.encoder.layer:
                states = layer(states)
            return self.encoder.pooler(states)

    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            Pooled().eval(),
            (tokenizer("The pump shall stop.", return_tensors="pt")["input_ids"],),
            model := io.BytesIO(),
            input_names=["input_ids"],
            dynamic_axes={"input_ids": {1: "tokens"}},
            opset_version=17,
            dynamo=False,
        )
    write_atomically(folder / "tokenizer.json", tokenizer.backend_tokenizer.to_str())
    write_atomically(folder / "model.onnx", model.getvalue())
