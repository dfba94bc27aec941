"""The paper's measure: micro precision, recall and F1 over each sentence's set of exact strings."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass

from reqloom.extract.problem.annotation import ARTICLE, Annotation

Item = tuple[str, Hashable]
"""A type, and an entity's text or an interaction's two ends."""
Items = Callable[[Annotation], set[Item]]


@dataclass(frozen=True, slots=True)
class Score:
    right: int
    predicted: int
    gold: int

    @property
    def precision(self) -> float:
        return self.right / self.predicted if self.predicted else 0.0

    @property
    def recall(self) -> float:
        return self.right / self.gold if self.gold else 0.0

    @property
    def f1(self) -> float:
        return 2 * self.right / (self.predicted + self.gold) if self.right else 0.0


def entities(annotation: Annotation) -> set[Item]:
    return {(entity.type, entity.text) for entity in annotation.entities}


def entities_without_articles(annotation: Annotation) -> set[Item]:
    """Not the paper's measure. Annotators differ on articles, and no diagram shows them."""
    return {(entity.type, ARTICLE.sub("", entity.text)) for entity in annotation.entities}


def interactions(annotation: Annotation) -> set[Item]:
    return {(interaction.type, interaction.ends) for interaction in annotation.interactions}


def score(
    gold: Sequence[Annotation],
    predicted: Sequence[Annotation],
    items: Items,
    type: str | None = None,
) -> Score:
    def of_type(found: Iterable[Item]) -> set[Item]:
        return {item for item in found if type in (None, item[0])}

    sets = [(of_type(items(g)), of_type(items(p))) for g, p in zip(gold, predicted, strict=True)]
    return Score(
        right=sum(len(wanted & found) for wanted, found in sets),
        predicted=sum(len(found) for _, found in sets),
        gold=sum(len(wanted) for wanted, _ in sets),
    )
