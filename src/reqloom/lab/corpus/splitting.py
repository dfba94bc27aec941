"""Divides a corpus into a part to learn from and a part to measure with."""

import random
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import networkx

from reqloom.errors import InputError
from reqloom.extract.draft import Pair
from reqloom.lab.corpus.duplicates import similar
from reqloom.lab.seed import SEED

TEST_SHARE = 0.15
# Descriptions this alike are rewordings of each other, whatever diagram is drawn from them.
RELATED = 0.6


@dataclass(frozen=True)
class Split:
    train: tuple[Pair, ...]
    test: tuple[Pair, ...]


def split_at_random(pairs: Sequence[Pair], share: float = TEST_SHARE, seed: int = SEED) -> Split:
    """Each type and complexity gives its share, and related descriptions stay on one side."""
    wanted = max(1, round(share * len(pairs)))
    test: set[Pair] = set()
    for family in _spread(_families(pairs), seed):
        if len(test) + len(family) <= wanted:
            test.update(family)
    return _checked(pairs, test, "Add more pairs, with descriptions that differ.")


def split_by_domain(pairs: Sequence[Pair], domains: Collection[str]) -> Split:
    """The named domains are the test part, with any rewording of them from other domains."""
    known = {domain_key(pair.domain): pair.domain for pair in pairs if pair.domain}
    for domain in domains:
        if domain_key(domain) not in known:
            listed = ", ".join(sorted(known.values())) or "none"
            raise InputError(f"the corpus has no domain {domain}", f"Its domains: {listed}.")
    held = set(map(domain_key, domains))
    families = (f for f in _families(pairs) if any(domain_key(p.domain) in held for p in f))
    return _checked(pairs, {p for family in families for p in family}, "Hold out fewer domains.")


def even_sample(pairs: Sequence[Pair], count: int, seed: int = SEED) -> tuple[Pair, ...]:
    """A fixed subset with the same mix of types and complexities."""
    return tuple(pair for (pair,) in _spread([[pair] for pair in pairs], seed)[:count])


def domain_key(domain: str) -> str:
    return " ".join(domain.casefold().replace("_", " ").replace("-", " ").split())


def _families(pairs: Sequence[Pair]) -> list[list[Pair]]:
    graph = networkx.empty_graph(len(pairs))
    graph.add_edges_from(similar([pair.text for pair in pairs], RELATED))
    return [[pairs[i] for i in sorted(group)] for group in networkx.connected_components(graph)]


def _spread(families: list[list[Pair]], seed: int) -> list[list[Pair]]:
    """A random order, any start of which holds each type and complexity in proportion."""
    generator = random.Random(seed)
    strata = defaultdict(list)
    for family in generator.sample(families, len(families)):
        strata[family[0].type, family[0].complexity].append(family)
    placed = []
    for members in strata.values():
        offset = generator.random()
        placed += [((n + offset) / len(members), family) for n, family in enumerate(members)]
    return [family for _, family in sorted(placed, key=lambda entry: entry[0])]


def _checked(pairs: Sequence[Pair], test: set[Pair], hint: str) -> Split:
    if not 0 < len(test) < len(pairs):
        cause = f"Of {len(pairs)} pairs, none is left for {'training' if test else 'testing'}."
        raise InputError("the corpus cannot be split", cause, hint)
    return Split(tuple(p for p in pairs if p not in test), tuple(p for p in pairs if p in test))
