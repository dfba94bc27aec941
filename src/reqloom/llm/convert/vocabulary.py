"""Copies a byte-level BPE tokenizer and its chat template into a GGUF file."""

import json
from pathlib import Path
from typing import Any

import gguf

from reqloom.llm.convert.weights import read_json

# A mark in the tokenizer's splitting rule, and llama.cpp's name for that rule. The first wins.
SPLITTING_RULES = (
    ('"individual_digits": true', "smollm"),
    (r"\\p{N}{1,3}", "llama-bpe"),
    (r"|\\p{N}|", "qwen2"),
    ('"use_regex": true', "gpt-2"),
)


def add_vocabulary(writer: gguf.GGUFWriter, folder: Path, size: int) -> None:
    tokenizer = read_json(folder / "tokenizer.json")
    splitting = json.dumps(tokenizer["pre_tokenizer"])
    rule = next((name for mark, name in SPLITTING_RULES if mark in splitting), None)
    if tokenizer["model"]["type"] != "BPE" or rule is None:
        raise ValueError("Its tokenizer is not a byte-level BPE of a kind that Reqloom knows")
    tokens, kinds = _tokens(tokenizer, size)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(rule)
    writer.add_token_list(tokens)
    writer.add_token_types(kinds)
    gguf.SpecialVocab(folder, load_merges=True, n_vocab=size).add_to_gguf(writer, quiet=True)


def _tokens(tokenizer: dict[str, Any], size: int) -> tuple[list[str], list[int]]:
    # Models often have more rows than their tokenizer has tokens.
    entries = {index: (f"[PAD{index}]", gguf.TokenType.UNUSED) for index in range(size)}
    for text, index in tokenizer["model"]["vocab"].items():
        entries[index] = (text, gguf.TokenType.NORMAL)
    for added in tokenizer["added_tokens"]:
        control = added["special"] or added["content"].startswith("<|")
        kind = gguf.TokenType.CONTROL if control else gguf.TokenType.USER_DEFINED
        entries[added["id"]] = (added["content"], kind)
    if len(entries) > size:
        raise ValueError("Its tokenizer has more tokens than its model")
    return [text for text, _ in entries.values()], [kind for _, kind in entries.values()]
