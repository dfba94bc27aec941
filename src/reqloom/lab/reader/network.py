"""One encoder, a tagger for spans, and a linker that gives each pair of spans its roles."""

from pathlib import Path
from typing import Any

import torch
from torch import nn

from reqloom.extract.encoder.decoding import ROLE_NAMES, TAGS
from reqloom.extract.encoder.scheme import KINDS, MARKS
from reqloom.extract.encoder.tokens import REGIONS, SHAPES
from reqloom.lab.encoders import load_encoder

WIDTH, HEADS, DEPTH = 256, 8, 2
FARTHEST = 12


class Tagger(nn.Module):  # type: ignore[misc]
    def __init__(self, encoder: Path, layers: int, frozen: int) -> None:
        super().__init__()
        self.encoder = load_encoder(encoder, layers, frozen)
        self.frozen = frozen
        self.width = self.encoder.config.hidden_size
        self.look = nn.Embedding(len(REGIONS) * SHAPES, self.width)
        nn.init.zeros_(self.look.weight)
        self.norm = nn.LayerNorm(self.width)
        self.dropout = nn.Dropout(0.1)
        self.score = nn.Sequential(
            nn.Linear(3 * self.width, WIDTH), nn.GELU(), nn.Linear(WIDTH, 2 * TAGS + len(KINDS))
        )

    def forward(self, ids: Any, regions: Any, shapes: Any, mask: Any) -> tuple[Any, Any]:
        states = self.encoder.embeddings(input_ids=ids)
        blocked = (1.0 - mask[:, None, None, :].to(states.dtype)) * -1e4
        for depth, layer in enumerate(self.encoder.encoder.layer):
            if depth == self.frozen:
                states = states + self.look(regions * SHAPES + shapes)
            states = layer(states, blocked)
        states = self.dropout(self.norm(states))
        # Where a span ends shows as much in the next token as in its own last.
        before = torch.cat([states[:, :1], states[:, :-1]], dim=1)
        after = torch.cat([states[:, 1:], states[:, -1:]], dim=1)
        return states, self.score(torch.cat([before, states, after], dim=2)).float()


class Exchange(nn.Module):  # type: ignore[misc]
    """A transformer layer over a sentence's spans, which knows their order and nesting."""

    def __init__(self) -> None:
        super().__init__()
        self.project = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 3 * WIDTH))
        self.bias = nn.Linear(WIDTH, HEADS)
        self.join = nn.Linear(WIDTH, WIDTH)
        self.think = nn.Sequential(
            nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 2 * WIDTH), nn.GELU(), nn.Linear(2 * WIDTH, WIDTH)
        )

    def forward(self, spans: Any, layout: Any, blocked: Any) -> Any:
        heads = self.project(spans).reshape(spans.shape[0], -1, 3 * HEADS, WIDTH // HEADS)
        queries, keys, values = heads.transpose(1, 2).chunk(3, dim=1)
        scores = queries @ keys.transpose(2, 3) * (WIDTH // HEADS) ** -0.5
        weights = (scores + self.bias(layout).permute(0, 3, 1, 2) + blocked).softmax(dim=3)
        spans = spans + self.join((weights @ values).transpose(1, 2).flatten(2))
        return spans + self.think(spans)


class Linker(nn.Module):  # type: ignore[misc]
    """`spans` gives each span's first token, last token and kind, and 0 for padding or else 1."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.project = nn.Linear(width, 6 * WIDTH)
        self.kind = nn.Embedding(len(KINDS), WIDTH)
        self.order = nn.Embedding(2 * FARTHEST + 1, WIDTH)
        self.gap = nn.Embedding(FARTHEST + 1, WIDTH)
        self.nesting = nn.Embedding(4, WIDTH)
        for table in (self.kind, self.order, self.gap, self.nesting):
            nn.init.normal_(table.weight, std=0.3)
        self.exchanges = nn.ModuleList(Exchange() for _ in range(DEPTH))
        self.ends = nn.Sequential(nn.LayerNorm(WIDTH), nn.Dropout(0.1), nn.Linear(WIDTH, 4 * WIDTH))
        self.roles = nn.Sequential(
            nn.GELU(), nn.Linear(WIDTH, WIDTH), nn.GELU(), nn.Linear(WIDTH, len(ROLE_NAMES))
        )
        self.marks = nn.Linear(WIDTH, len(MARKS))
        # Most pairs have no arc, and most spans no mark. Starting there saves many steps.
        self.roles[-1].bias.data.fill_(-2.0)
        self.marks.bias.data.fill_(-4.0)

    def forward(self, states: Any, spans: Any) -> tuple[Any, Any]:
        first, last, kinds, real = spans.unbind(2)
        opens, closes, before, after, inside, between = self.project(states).chunk(6, dim=2)
        sums = inside.cumsum(1)
        mean = (_at(sums, last) - _at(sums, first - 1)) / (last - first + 1)[:, :, None]
        edges = (
            _at(opens, first) + _at(closes, last) + _at(before, first - 1) + _at(after, last + 1)
        )
        vectors = (edges + mean) / 2 + self.kind(kinds)
        layout = self._layout(first, last, kinds, between.cumsum(1))
        blocked = (1.0 - real[:, None, None, :].float()) * -1e4
        for exchange in self.exchanges:
            vectors = exchange(vectors, layout, blocked)
        head, tail, query, key = self.ends(vectors).chunk(4, dim=2)
        pairs = head[:, :, None] + tail[:, None] + query[:, :, None] * key[:, None] + layout
        return self.roles(pairs).float(), self.marks(vectors).float()

    def _layout(self, first: Any, last: Any, kinds: Any, sums: Any) -> Any:
        """For each pair: how far apart, whether in a condition, and the words between."""
        place = torch.ones_like(first).cumsum(1)
        order = (place[:, None] - place[:, :, None]).clamp(-FARTHEST, FARTHEST) + FARTHEST
        onward = (first[:, None] - last[:, :, None] - 1).clamp(min=0)
        words = (_at(sums, first - 1)[:, None] - _at(sums, last)[:, :, None]) * (onward > 0)[
            ..., None
        ]
        words = words / onward.clamp(min=1)[..., None]
        gap = ((onward + onward.transpose(1, 2)).float().sqrt() * 1.5).long().clamp(max=FARTHEST)
        holds = (first[:, :, None] <= first[:, None]) & (last[:, :, None] >= last[:, None])
        held = (holds & (kinds == list(KINDS).index("C"))[:, :, None]).long().amax(dim=1)
        nesting = 2 * held[:, :, None] + held[:, None]
        spacing = self.order(order) + self.gap(gap) + self.nesting(nesting)
        return spacing + words + words.transpose(1, 2)


def _at(states: Any, tokens: Any) -> Any:
    return states.gather(1, tokens[:, :, None].expand(-1, -1, WIDTH))


class Network(nn.Module):  # type: ignore[misc]
    def __init__(self, encoder: Path, layers: int, frozen: int) -> None:
        super().__init__()
        self.tagger = Tagger(encoder, layers, frozen)
        self.linker = Linker(self.tagger.width)
