"""How far a mean could move with another draw of as many samples."""

from collections.abc import Sequence

import numpy

from reqloom.lab.seed import SEED

RESAMPLES = 2000


def interval(values: Sequence[float]) -> tuple[float, float]:
    """The 95% percentile bootstrap interval of the mean."""
    generator, sample = numpy.random.default_rng(SEED), numpy.asarray(values, dtype=float)
    means = [
        sample[generator.integers(len(sample), size=len(sample))].mean() for _ in range(RESAMPLES)
    ]
    low, high = numpy.quantile(means, (0.025, 0.975))
    return float(low), float(high)
