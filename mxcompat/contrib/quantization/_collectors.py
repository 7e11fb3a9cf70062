"""Watching a float model's arrays, to find the range over which to quantize each."""

from __future__ import annotations

from collections.abc import Collection
from typing import Protocol

import numpy as np

from ... import ndarray as nd
from ...ndarray import NDArray

#: For the name of an array, the two ends of its range.
Ranges = dict[str, tuple[float, float]]
#: Counts, bin edges, the least and greatest value seen, and the bound on magnitudes.
_Histogram = tuple[np.ndarray, np.ndarray, float, float, float]


def combine_histogram(
    old_hist: _Histogram, arr: np.ndarray, new_min: float, new_max: float, new_th: float
) -> _Histogram:
    """Count `arr` in as well. If its bound `new_th` needs them, bins are added on both sides."""
    counts, _, lowest, highest, bound = old_hist
    width = 2 * bound / len(counts)
    added = int((new_th - bound) // width) + 1 if new_th > bound else 0
    bound += added * width
    more, edges = np.histogram(arr, len(counts) + 2 * added, (-bound, bound))
    return np.pad(counts, added) + more, edges, min(lowest, new_min), max(highest, new_max), bound


class Collector(Protocol):
    """What a user passes as `LayerOutputCollector`."""

    min_max_dict: Ranges

    def collect(self, name: bytes, arr: int) -> None:
        """Take note of the array with the handle `arr`. It suits `set_monitor_callback`."""


class RangeCollector:
    """Finds the least and the greatest value of each array in `include_layer`."""

    def __init__(self, include_layer: Collection[str]) -> None:
        self.include_layer = include_layer
        self.min_max_dict: Ranges = {}

    def collect(self, name: bytes, arr: int) -> None:
        """Take note of the array with the handle `arr`. It suits `set_monitor_callback`."""
        if (key := name.decode()) in self.include_layer:
            self._observe(key, NDArray(arr, writable=False).asnumpy())

    def _observe(self, name: str, values: np.ndarray) -> None:
        if not np.isfinite(values).all():
            raise ValueError(f"{name} is not finite on the calibration data; exclude its layer")
        low, high = self.min_max_dict.get(name, (np.inf, -np.inf))
        self.min_max_dict[name] = min(low, float(values.min())), max(high, float(values.max()))


class HistogramCollector(RangeCollector):
    """Also counts the values of each array, in bins centred on zero."""

    def __init__(self, include_layer: Collection[str]) -> None:
        super().__init__(include_layer)
        self.hist_dict: dict[str, _Histogram] = {}

    def _observe(self, name: str, values: np.ndarray) -> None:
        super()._observe(name, values)
        low, high = self.min_max_dict[name]
        bound = max(-low, high)
        if name in self.hist_dict:
            self.hist_dict[name] = combine_histogram(self.hist_dict[name], values, low, high, bound)
        elif bound:  # Zeros alone give no width for the bins.
            self.hist_dict[name] = *np.histogram(values, 8001, (-bound, bound)), low, high, bound

    def entropy_ranges(self, quantized_dtype: str) -> Ranges:
        """The ranges that lose the least information, with outliers clipped."""
        ranges = dict(self.min_max_dict)
        for name, (counts, edges, low, _, _) in self.hist_dict.items():
            unsigned = low >= 0 and quantized_dtype != "int8"
            bound, _ = nd.contrib.calibrate_entropy(
                nd.array(counts), nd.array(edges), num_quantized_bins=511 if unsigned else 255
            )
            ranges[name] = 0 if unsigned else -float(bound.asscalar()), float(bound.asscalar())
        return ranges
