"""Hugging Face folders to GGUF, a few rows at a time and without torch."""

from reqloom.llm.convert.adapter import convert_adapter
from reqloom.llm.convert.model import convert_model

__all__ = ["convert_adapter", "convert_model"]
