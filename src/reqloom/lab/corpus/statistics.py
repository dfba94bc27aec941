"""The paper's description of a corpus, and how alike its two parts are."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import NormalDist, correlation, fmean

import numpy

from reqloom.extract.draft import DIAGRAM_NAMES, Pair
from reqloom.extract.draft.corpus import word_set
from reqloom.lab.corpus.shape import COMPLEXITIES, branch_points
from reqloom.lab.corpus.splitting import Split
from reqloom.plantuml.parse import parse

UNNAMED = "unnamed"


@dataclass(frozen=True)
class Correlation:
    """Pearson's, between a description's words and its diagram's lines."""

    r: float
    p: float


@dataclass(frozen=True)
class Statistics:
    train: int
    test: int
    types: Mapping[str, int]
    complexities: Mapping[str, int]
    domains: Mapping[str, int]
    several_branches: int
    text_words: float
    text_characters: float
    code_lines: float
    code_characters: float
    correlations: Mapping[str, Correlation]
    """Of "all" and of each complexity, where it is defined."""
    nearest: Mapping[str, float]
    """For each test pair, the Jaccard similarity of the most similar training description."""


def describe(split: Split) -> Statistics:
    pairs = split.train + split.test
    graded = {name: [p for p in pairs if p.complexity == name] for name in COMPLEXITIES}
    return Statistics(
        train=len(split.train),
        test=len(split.test),
        types=counts((pair.type.value for pair in pairs), list(DIAGRAM_NAMES)),
        complexities=counts((pair.complexity for pair in pairs), COMPLEXITIES),
        domains=counts(pair.domain for pair in pairs),
        several_branches=sum(branch_points(parse(p.plantuml, p.type)) > 1 for p in pairs),
        text_words=fmean(map(words, pairs)),
        text_characters=fmean(len(pair.text) for pair in pairs),
        code_lines=fmean(map(lines, pairs)),
        code_characters=fmean(len(pair.plantuml) for pair in pairs),
        correlations={
            name: found
            for name, group in {"all": pairs, **graded}.items()
            if (found := _correlation(group))
        },
        nearest=_nearest(split),
    )


def words(pair: Pair) -> int:
    return len(pair.text.split())


def lines(pair: Pair) -> int:
    return len(pair.plantuml.splitlines())


def counts(names: Iterable[str], order: Sequence[str] = ()) -> dict[str, int]:
    """Those named in `order` come first, then the rest by name."""
    found = Counter(name or UNNAMED for name in names)
    return {str(name): found[name] for name in (*order, *sorted(found)) if name in found}


def _correlation(pairs: Sequence[Pair]) -> Correlation | None:
    lengths, sizes = list(map(words, pairs)), list(map(lines, pairs))
    if len(pairs) < 4 or len(set(lengths)) == 1 or len(set(sizes)) == 1:
        return None
    r = correlation(lengths, sizes)
    # Fisher's transformation makes r nearly normal.
    z = math.atanh(abs(r)) * math.sqrt(len(pairs) - 3) if abs(r) < 1 else math.inf
    return Correlation(r, 2 * NormalDist().cdf(-z))


def _nearest(split: Split) -> dict[str, float]:
    known = [word_set(pair.text) for pair in split.train]
    sizes = numpy.array([len(found) for found in known])
    holders = defaultdict(list)
    for index, found in enumerate(known):
        for word in found:
            holders[word].append(index)
    columns = {word: numpy.array(indices) for word, indices in holders.items()}
    nearest = {}
    for pair in split.test:
        own, shared = word_set(pair.text), numpy.zeros(len(known))
        for word in own & columns.keys():
            shared[columns[word]] += 1
        nearest[pair.id] = float(numpy.max(shared / numpy.maximum(sizes + len(own) - shared, 1)))
    return nearest
