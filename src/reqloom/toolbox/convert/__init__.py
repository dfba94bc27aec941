"""Hugging Face folders to GGUF, a few rows at a time and without torch."""

from reqloom.toolbox.convert.adapter import convert_adapter
from reqloom.toolbox.convert.model import convert_model

__all__ = ["convert_adapter", "convert_model"]
