"""A small encoder with a light head that gives each span of words its entity type."""

from pathlib import Path
from typing import Any

import torch
from torch import nn

from reqloom.extract.problem.annotation import ENTITY_TYPES
from reqloom.extract.problem.syntax import FORMS, TAGS
from reqloom.lab.encoders import load_encoder

WIDTH = 128


class Network(nn.Module):  # type: ignore[misc]
    """Gives each span's logits (class 0 is "no entity")."""

    def __init__(self, encoder: Path, layers: int, frozen: int) -> None:
        super().__init__()
        self.encoder = load_encoder(encoder, layers, frozen)
        self.frozen = frozen
        hidden = self.encoder.config.hidden_size
        self.tag = nn.Embedding(TAGS, hidden)
        nn.init.zeros_(self.tag.weight)
        self.norm = nn.LayerNorm(hidden)
        self.dropout = nn.Dropout(0.1)
        self.project = nn.Linear(hidden, 5 * WIDTH)
        self.form = nn.Linear(FORMS, WIDTH)
        self.classify = nn.Linear(WIDTH, 1 + len(ENTITY_TYPES))
        # Nearly every span is no entity. Starting there saves the first epoch.
        self.classify.bias.data[0] = 4.0

    def forward(self, ids: Any, tags: Any, mask: Any, spans: Any, forms: Any) -> Any:
        states = self.encoder.embeddings(input_ids=ids)
        blocked = (1.0 - mask[:, None, None, :].to(states.dtype)) * -1e4
        for depth, layer in enumerate(self.encoder.encoder.layer):
            if depth == self.frozen:
                states = states + self.tag(tags).sum(2)
            states = layer(states, blocked)
        projected = self.project(self.dropout(self.norm(states))).float().flatten(0, 1)
        opens, closes, before, after, inside = projected.split(WIDTH, dim=1)
        first, last = spans[:, 0], spans[:, 1]
        starts = opens + torch.cat([before[:1], before[:-1]])
        ends = closes + torch.cat([after[1:], after[:1]])
        hidden = (
            starts.index_select(0, first)
            + ends.index_select(0, last)
            + mean_between(inside, first, last)
            + 2 * self.form(forms)
        )
        return self.classify(hidden.relu()).float()


def mean_between(states: Any, first: Any, last: Any) -> Any:
    sums = states.cumsum(0)
    total = sums.index_select(0, last) - (sums - states).index_select(0, first)
    return total / (last - first + 1)[:, None]
