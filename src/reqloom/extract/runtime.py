"""Runs ONNX models: on the CPU, quietly, and telling nobody."""

import os
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reqloom.errors import InputError


def open_session(path: Path) -> Any:
    # Read once, when the library loads.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 3
    # Idle threads would otherwise spin, and take the cores that parsing needs between batches.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    try:
        return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
    except Exception as error:  # Its errors have no narrower base in common.
        hint = "Name a folder that `lab reader train` or `lab problem train` wrote, as fits."
        raise InputError(f"cannot load the model {path}", str(error), hint) from error


def softmax(logits: NDArray[Any]) -> NDArray[np.float32]:
    powers = np.exp(logits - logits.max(axis=1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=1, keepdims=True), dtype=np.float32)
