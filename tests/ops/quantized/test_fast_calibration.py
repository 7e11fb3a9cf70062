"""Screening finds the bound that trying every one finds."""

import numpy as np
import pytest
import torch

from mxcompat._core import fast_paths
from mxcompat._ops.quantized import calibration


def histogram(rng, bins):
    values = rng.standard_t(rng.choice([1, 3, 30]), rng.choice([1, 5, 300, 30_000]))
    values = rng.choice([values, values.clip(0), values.round(), values + 20])
    bound = (abs(values).max() + 0.1) * rng.choice([1, 1, 3, 50])
    counts, edges = np.histogram(values, bins, (-bound, bound))
    # Counts this small go below zero when they are smoothed.
    return torch.tensor(counts * rng.choice([1, 1, 1, 1e-3])), torch.tensor(edges)


@pytest.mark.parametrize("levels", [1, 3, 15, 31])
def test_random_histograms(levels):
    rng = np.random.default_rng(levels)
    for _ in range(40):
        arrays = histogram(rng, levels + 2 * rng.integers(150))
        found = calibration.calibrate_entropy(*arrays, num_quantized_bins=levels)
        with fast_paths.disabled():
            wanted = calibration.calibrate_entropy(*arrays, num_quantized_bins=levels)
        torch.testing.assert_close(found, wanted)
