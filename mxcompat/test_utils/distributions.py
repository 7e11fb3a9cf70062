"""Statistical checks of a generator: a function from a count to that many samples."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from .._core.errors import require

__all__ = [
    "chi_square_check",
    "gen_buckets_probs_with_ppf",
    "mean_check",
    "var_check",
    "verify_generator",
]

Generator = Callable[[int], Any]


def gen_buckets_probs_with_ppf(
    ppf: Callable[[float], float], nbuckets: int
) -> tuple[list[tuple[float, float]], list[float]]:
    """Intervals of equal probability, and those probabilities, from a quantile function."""
    assert nbuckets > 0, "there must be at least one bucket"
    edges = [ppf(step / nbuckets) for step in range(nbuckets + 1)]
    return list(itertools.pairwise(edges)), [1 / nbuckets] * nbuckets


def mean_check(generator: Generator, mu: float, sigma: float, nsamples: int = 1000000) -> bool:
    """Whether the sample mean is within three standard errors of `mu`."""
    return bool(abs(np.mean(generator(nsamples)) - mu) < 3 * sigma / math.sqrt(nsamples))


def var_check(generator: Generator, sigma: float, nsamples: int = 1000000) -> bool:
    """Whether the sample variance is within three standard errors of `sigma ** 2`."""
    error = sigma**2 * math.sqrt(2 / (nsamples - 1))
    return bool(abs(np.var(generator(nsamples), ddof=1) - sigma**2) < 3 * error)


def chi_square_check(
    generator: Generator, buckets: Sequence[Any], probs: Sequence[float], nsamples: int = 1000000
) -> tuple[float, np.ndarray, np.ndarray]:
    """The p-value, observed counts and expected counts; buckets are values or rising intervals."""
    assert len(buckets) == len(probs), "each bucket needs one probability"
    samples = np.ravel(generator(nsamples))
    if isinstance(buckets[0], (list, tuple)):
        edges = np.array(buckets, np.float32).ravel()
        assert (edges[:-1] <= edges[1:]).all(), "the intervals must rise and not overlap"
        places = np.searchsorted(edges, samples, side="right") // 2
        observed = np.bincount(places, minlength=len(buckets))[: len(buckets)]
    else:
        observed = np.array([np.count_nonzero(samples == value) for value in buckets])
    expected = (np.array(probs, np.float32) * nsamples).astype(np.int32)
    # SciPy's own test refuses totals that differ, as they do when a tail is left out.
    statistic = np.sum((observed - expected) ** 2.0 / expected)
    return require("scipy.stats", "scipy").chi2.sf(statistic, len(buckets) - 1), observed, expected


def verify_generator(
    generator: Generator,
    buckets: Sequence[Any],
    probs: Sequence[float],
    nsamples: int = 1000000,
    nrepeat: int = 5,
    success_rate: float = 0.2,
    alpha: float = 0.05,
) -> list[float]:
    """Assert that enough of `nrepeat` chi-square tests pass, and return their p-values."""
    trials = [chi_square_check(generator, buckets, probs, nsamples) for _ in range(nrepeat)]
    p_values = [trial[0] for trial in trials]
    if sum(p > alpha for p in p_values) < success_rate * nrepeat:
        _, observed, expected = trials[-1]
        raise AssertionError(
            f"the samples do not follow the distribution: p-values {p_values}. "
            f"The last trial counted {observed} in {buckets}, against {expected}"
        )
    return p_values
