"""A batch as one row of tokens: the start that its prompts share, then the rest of each sample.

Each sample attends to that start and to itself alone, so the loss is the one that a padded batch
gives. Logits are computed only where a reply token is predicted.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

import torch
from torch.nn import functional
from transformers import AttentionInterface

from reqloom.lab.training.samples import Sample

ATTENTION = "reqloom_packed"
IGNORED = -100
# A CPU compiles its matrix product anew for each shape, so lengths are rounded up to this.
LENGTH_STEP = 16


@dataclass(frozen=True)
class Row:
    tokens: list[int]
    positions: list[int]
    parts: list[int]
    """The length of the shared start, then of the rest of each sample."""
    predicting: list[int]
    targets: list[int]


def pack(samples: Sequence[Sample]) -> Row:
    # A prompt's last token predicts the reply's first, so each sample keeps its own.
    columns = zip(*(sample.prompt[:-1] for sample in samples), strict=False)
    start = [column[0] for column in takewhile(lambda column: len(set(column)) == 1, columns)]
    row = Row([*start], list(range(len(start))), [len(start)], [], [])
    for sample in samples:
        rest = (sample.prompt + sample.reply)[len(start) : -1]
        row.tokens.extend(rest)
        row.positions.extend(range(len(start), len(start) + len(rest)))
        row.parts.append(len(rest))
        row.predicting.extend(range(len(row.tokens) - len(sample.reply), len(row.tokens)))
        row.targets.extend(sample.reply)
    return row


def _rounded(row: Row) -> Row:
    """With one more sample, of filler, that predicts nothing."""
    filler, idle = [0] * (-len(row.tokens) % LENGTH_STEP), -len(row.targets) % LENGTH_STEP
    return Row(
        row.tokens + filler,
        row.positions + filler,
        [*row.parts, len(filler)] if filler else row.parts,
        row.predicting + [0] * idle,
        row.targets + [IGNORED] * idle,
    )


def reply_loss(network: Any, samples: Sequence[Sample], device: Any) -> Any:
    """The cross-entropy of the replies, summed over their tokens."""
    row = _rounded(pack(samples))
    logits = network(
        input_ids=torch.tensor([row.tokens], device=device),
        position_ids=torch.tensor([row.positions], device=device),
        logits_to_keep=torch.tensor(row.predicting, device=device),
        use_cache=False,
        row_parts=row.parts,
    ).logits[0]
    targets = torch.tensor(row.targets, device=device)
    return functional.cross_entropy(logits.float(), targets, ignore_index=IGNORED, reduction="sum")


def _attend_within_samples(
    module: Any, query: Any, key: Any, value: Any, mask: None, **options: Any
) -> tuple[Any, None]:
    """The tensors are (1, heads, tokens, width), as Transformers passes them."""
    parts = options["row_parts"]
    # On a CPU, attention's backward pass is several times slower in bfloat16.
    dtype = torch.float32 if query.is_cpu else value.dtype
    queries, keys, values = (t.to(dtype).split(parts, dim=2) for t in (query, key, value))
    with torch.autocast(query.device.type, enabled=False):
        results = [_attend(queries[0], keys[0], values[0], options)] if parts[0] else []
        for own_query, own_key, own_value in zip(queries[1:], keys[1:], values[1:], strict=True):
            seen = torch.cat((keys[0], own_key), dim=2), torch.cat((values[0], own_value), dim=2)
            results.append(_attend(own_query, *seen, options))
    return torch.cat(results, dim=1).to(value.dtype), None


def _attend(query: Any, key: Any, value: Any, options: dict[str, Any]) -> Any:
    """Causal attention of the last tokens of a sequence to all of it."""
    asking, known = query.shape[2], key.shape[2]
    allowed = torch.ones(asking, known, dtype=torch.bool, device=query.device).tril(known - asking)
    return functional.scaled_dot_product_attention(
        query, key, value, allowed, options["dropout"], scale=options["scaling"], enable_gqa=True
    ).transpose(1, 2)


AttentionInterface.register(ATTENTION, _attend_within_samples)
