"""Logistic regression over named features."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse, special

from reqloom.lab.assembly.answers import Lesson

_FEWEST_DOCUMENTS = 3
"""A feature that fewer have, such as a word of one trade, would only learn those documents."""
_PENALTY = 4.0
_WORD_PENALTY = 1.0
_USUAL = 150
"""The lessons of a document that has more than this count for less, so that it does not rule."""


def fitted(documents: Sequence[Sequence[Lesson]], priors: Mapping[str, float]) -> dict[str, float]:
    """Each weight is drawn towards its prior, or towards 0."""
    seen = Counter(name for own in documents for name in {f for one in own for f in one.features})
    usual = {name for name, count in seen.items() if count >= _FEWEST_DOCUMENTS}
    names = ["bias", *sorted(usual | set(priors))]
    start = np.array([priors.get(name, 0.0) for name in names])
    lessons = [lesson for own in documents for lesson in own]
    rows = _matrix(lessons, names)
    answers = np.array([lesson.answer for lesson in lessons], dtype=float)
    weights = np.array(
        [lesson.weight * min(1, _USUAL / len(own)) ** 0.5 for own in documents for lesson in own]
    )
    penalties = np.array([0.01, *(_WORD_PENALTY if ": " in n else _PENALTY for n in names[1:])])

    def loss(found: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        odds = rows @ found
        misfit = weights @ (np.logaddexp(0, odds) - answers * odds)
        slope = rows.T @ (weights * (special.expit(odds) - answers))
        return misfit + penalties @ (found - start) ** 2 / 2, slope + penalties * (found - start)

    best = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"ftol": 1e-6}).x
    return {name: round(float(x), 3) for name, x in zip(names, best, strict=True) if abs(x) > 0.02}


def _matrix(lessons: Sequence[Lesson], names: Sequence[str]) -> sparse.csr_array:
    columns = {name: at for at, name in enumerate(names)}
    cells = [
        (value, row, columns[name])
        for row, lesson in enumerate(lessons)
        for name, value in (("bias", 1.0), *lesson.features.items())
        if name in columns
    ]
    values, *places = np.array(cells).reshape(-1, 3).T
    return sparse.csr_array((values, np.array(places, dtype=int)), shape=(len(lessons), len(names)))
