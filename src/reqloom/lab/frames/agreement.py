"""How far two labellings of the same sentences agree, and what a labelling holds."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from reqloom.extract.encoder.scheme import CUES, KINDS, Example, Span

Pair = tuple[Example, Example]


@dataclass(frozen=True, order=True)
class Claim:
    """Two labellings agree on a claim when its kind and all its offsets are the same."""

    places: tuple[tuple[bool, str, int, int], ...]
    kind: str
    words: str


Claims = Callable[[Example], set[Claim]]


@dataclass(frozen=True)
class Score:
    shared: int
    total: int

    @property
    def f1(self) -> float | None:
        """None where neither labelling claims anything."""
        return self.shared / self.total if self.total else None


def spans(example: Example) -> set[Claim]:
    return {_claim(example, KINDS[span.kind], span) for span in example.label.spans}


def relations(example: Example) -> set[Claim]:
    """An arc's kind includes its frame's, so `transfer.to` is not `change.to`."""
    return {
        _claim(example, f"{CUES[head.kind]}.{role}" if head.kind in CUES else role, head, tail)
        for head, role, tail in example.label.relations()
    }


def marks(example: Example) -> set[Claim]:
    return {_claim(example, mark, span) for span in example.label.spans for mark in span.marks}


MEASURES: dict[str, Claims] = {"spans": spans, "relations": relations, "marks": marks}


def paired(first: Iterable[Example], second: Iterable[Example]) -> list[Pair]:
    """The sentences that both have labelled, less those that both call scraps."""
    others = {(example.batch, example.number): example for example in second}
    pairs = ((a, others[key]) for a in first if (key := (a.batch, a.number)) in others)
    return [(a, b) for a, b in pairs if not (a.label.broken and b.label.broken)]


def scores(pairs: Iterable[Pair], claims: Claims) -> dict[str, Score]:
    """The score of `all`, and then of each kind, the commonest first."""
    shared: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for a, b in pairs:
        for ours, theirs in ((claims(a), claims(b)), (claims(b), claims(a))):
            total.update(claim.kind for claim in ours)
            shared.update(claim.kind for claim in ours & theirs)
    kinds = {kind: Score(shared[kind], count) for kind, count in total.most_common()}
    return {"all": Score(shared.total(), total.total())} | kinds


def disagreements(pairs: Iterable[Pair]) -> Iterator[str]:
    for a, b in pairs:
        ours, theirs = ({c for claims in MEASURES.values() for c in claims(x)} for x in (a, b))
        if ours != theirs:
            lead = f"({a.passage.lead}) " if a.passage.lead else ""
            yield f"{a.batch} {a.number} {lead}{a.passage.sentence}"
            for sign, only in (("<", ours - theirs), (">", theirs - ours)):
                yield f"  {sign} " + "; ".join(f"{c.kind} {c.words}" for c in sorted(only))


def summary(pairs: Sequence[Pair]) -> Iterator[str]:
    yield f"{len(pairs)} sentences. F1, with both labellings' claims counted in brackets:"
    for name, claims in MEASURES.items():
        each = scores(pairs, claims).items()
        figures = [f"{kind} {s.f1:.2f} ({s.total})" for kind, s in each if s.f1 is not None]
        yield f"{name}: {', '.join(figures) or 'none'}"


def counts(examples: Sequence[Example]) -> Iterator[str]:
    empty = sum(not example.label.spans for example in examples)
    yield f"{len(examples)} sentences, {empty} with no span"
    for name, claims in MEASURES.items():
        kinds = Counter(claim.kind for example in examples for claim in claims(example))
        yield f"  {name}: {', '.join(f'{k} {n}' for k, n in kinds.most_common()) or 'none'}"


def _claim(example: Example, kind: str, *ends: Span) -> Claim:
    words = " → ".join(f"'{span.words(example.passage)}'" for span in ends)
    return Claim(tuple(span.place for span in ends), kind, words)
