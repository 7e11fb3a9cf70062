"""`mx.contrib.quantization`: only its histograms. Quantized models need int8 kernels.

The module exists so that scripts which import it, but quantize only on request, still run.
"""

from __future__ import annotations

from typing import Any, NoReturn

import numpy as np

__all__ = ["combine_histogram"]

#: Counts, bin edges, the least and greatest value seen, and the bound on magnitudes.
_Histogram = tuple[Any, Any, float, float, float]


def combine_histogram(
    old_hist: _Histogram, arr: Any, new_min: float, new_max: float, new_th: float
) -> _Histogram:
    """Count `arr` in as well. If its bound `new_th` needs them, bins are added on both sides."""
    counts, _, lowest, highest, bound = old_hist
    width = 2 * bound / len(counts)
    added = int((new_th - bound) // width) + 1 if new_th > bound else 0
    bound += added * width
    more, edges = np.histogram(arr, len(counts) + 2 * added, (-bound, bound))
    return np.pad(counts, added) + more, edges, min(lowest, new_min), max(highest, new_max), bound


def __getattr__(name: str) -> NoReturn:
    reason = ": it needs int8 kernels" if name.startswith(("quantize_", "calib_")) else ""
    raise AttributeError(f"mxcompat does not provide mx.contrib.quantization.{name}{reason}")
