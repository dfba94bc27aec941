"""Imports bitsandbytes without the download that it would attempt."""

import importlib
import logging
import sys


def import_without_download() -> None:
    """On some CPUs the import asks Hugging Face for a kernel, which only inference would use.

    It does without if the `kernels` package seems absent, and we promise no unannounced request.
    """
    logging.getLogger("bitsandbytes.backends.cpu.ops").setLevel(logging.ERROR)
    kernels = sys.modules.get("kernels")
    sys.modules["kernels"] = None  # type: ignore[assignment]
    try:
        importlib.import_module("bitsandbytes")
    finally:
        del sys.modules["kernels"]
        if kernels:
            sys.modules["kernels"] = kernels
