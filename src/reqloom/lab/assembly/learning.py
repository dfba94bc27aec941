"""Fits one judge to lessons: a logistic regression and, where asked for, boosted trees."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse, special

from reqloom.assemble.judges import Judge, Tree
from reqloom.lab.assembly.answers import Lesson

_FEWEST_DOCUMENTS = 3
"""A feature that fewer have, such as a word of one trade, would only learn those documents."""
_PENALTY = 4.0
_WORD_PENALTY = 1.0
_USUAL = 150
"""The lessons of a document that has more than this count for less, so that it does not rule."""
_ROUNDS = 150
_GROWTH = {
    "objective": "binary",
    "num_leaves": 8,
    "learning_rate": 0.05,
    "min_data_in_leaf": 20,
    "feature_fraction": 0.3,
    "lambda_l2": 5,
    "max_bin": 31,
    "use_missing": False,
    "num_threads": 1,
    "verbose": -1,
}


def fitted(
    documents: Sequence[Sequence[Lesson]], priors: Mapping[str, float], boosted: bool = False
) -> Judge:
    """A boosted judge takes the mean of the two, whose errors differ."""
    seen = Counter(n for own in documents for n in set().union(*(one.features for one in own)))
    usual = {name for name, count in seen.items() if count >= _FEWEST_DOCUMENTS}
    table = _Table(documents, ["bias", *sorted(usual | set(priors))])
    trees = table.trees(share=0.5) if boosted and usual else ()
    return Judge(table.regression(priors, share=0.5 if trees else 1), trees)


class _Table:
    def __init__(self, documents: Sequence[Sequence[Lesson]], names: Sequence[str]) -> None:
        lessons = [lesson for own in documents for lesson in own]
        self._names, self._rows = names, _matrix(lessons, names)
        self._answers = np.array([lesson.answer for lesson in lessons], dtype=float)
        self._weights = np.array(
            [one.weight * min(1, _USUAL / len(own)) ** 0.5 for own in documents for one in own]
        )

    def regression(self, priors: Mapping[str, float], share: float) -> dict[str, float]:
        """Each weight is drawn towards its prior, or towards 0."""
        start = np.array([priors.get(name, 0.0) for name in self._names])
        penalties = np.array([_WORD_PENALTY if _is_word(n) else _PENALTY for n in self._names])
        penalties[0] = 0.01

        def loss(found: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
            odds, moved = self._rows @ found, found - start
            misfit = self._weights @ (np.logaddexp(0, odds) - self._answers * odds)
            slope = self._rows.T @ (self._weights * (special.expit(odds) - self._answers))
            return misfit + penalties @ moved**2 / 2, slope + penalties * moved

        best = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"ftol": 1e-6}).x
        named = zip(self._names, best, strict=True)
        return {name: round(float(x) * share, 3) for name, x in named if abs(x) > 0.02}

    def trees(self, share: float) -> tuple[Tree, ...]:
        import lightgbm

        columns = [at for at, name in enumerate(self._names) if not _is_word(name)]

        def tree(node: Mapping[str, Any]) -> Tree:
            if "leaf_value" in node:
                return round(float(node["leaf_value"]) * share, 4)
            name = self._names[columns[node["split_feature"]]]
            low, high = tree(node["left_child"]), tree(node["right_child"])
            return name, round(node["threshold"], 4), low, high

        data = lightgbm.Dataset(
            self._rows[:, columns].toarray(), self._answers, weight=self._weights
        )
        grown = lightgbm.train(_GROWTH, data, _ROUNDS).dump_model()["tree_info"]
        return tuple(tree(one["tree_structure"]) for one in grown)


def _is_word(name: str) -> bool:
    """Such as "head: valve". There are too many of them for trees."""
    return ": " in name


def _matrix(lessons: Sequence[Lesson], names: Sequence[str]) -> sparse.csr_array:
    """The first column is the bias."""
    columns = {name: at for at, name in enumerate(names)}
    table = np.zeros((len(lessons), len(names) + 1))
    for row, lesson in zip(table, lessons, strict=True):
        row[[columns.get(name, -1) for name in lesson.features]] = list(lesson.features.values())
    table[:, 0] = 1
    return sparse.csr_array(table[:, :-1])
