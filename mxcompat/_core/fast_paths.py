"""The list of fast paths, and the one switch that turns them all off.

A fast path is any code that computes an operator other than by its definition: another kernel, a
memory layout, a fusion, a cache of weights. Each counts its uses, so that the random programs can
show that they reached it.
"""

from __future__ import annotations

import contextlib
import dataclasses
import importlib.util
import os
from collections.abc import Callable, Iterator

from . import torch_internals

#: False under `MXCOMPAT_FAST_PATHS=0`.
enabled = os.environ.get("MXCOMPAT_FAST_PATHS") != "0"

FAST_PATHS: dict[str, FastPath] = {}


@dataclasses.dataclass(eq=False)
class FastPath:
    """One fast path. `is_supported` says whether PyTorch and the CPU have what it needs."""

    name: str
    description: str
    is_supported: Callable[[], bool] = lambda: True
    hits: int = 0

    def __post_init__(self) -> None:
        FAST_PATHS[self.name] = self

    @property
    def is_active(self) -> bool:
        """Whether it is used for the calls that suit it."""
        return enabled and self.is_supported()


@contextlib.contextmanager
def disabled() -> Iterator[None]:
    """Turn the fast paths off in every thread, but for executors that are already bound."""
    global enabled
    before, enabled = enabled, False
    try:
        yield
    finally:
        enabled = before


PLAIN_SLICES = FastPath("plain_slices", "keys such as x[i, j:k] skip the general handling")
SCALAR_TENSORS = FastPath("scalar_tensors", "the number in x * 2 and its kin is converted once")
CLIP_GRADIENT = FastPath("clip_gradient", "the gradient of a clip takes one pass")
CHANNEL_STATISTICS = FastPath(
    "channel_statistics", "an image's mean and deviation are converted once"
)
OPENCV_RESIZE = FastPath(
    "opencv_resize",
    "OpenCV resizes uint8 images by linear interpolation",
    lambda: importlib.util.find_spec("cv2") is not None,
)
CONVOLUTION_AS_PRODUCT = FastPath(
    "convolution_as_product", "a small convolution runs as a matrix product"
)
PACKED_LAYERS = FastPath(
    "packed_layers",
    "at inference, a layer whose weights outweigh its data keeps them packed",
    torch_internals.has_fused_convolution,
)
ONEDNN_PRODUCTS = FastPath(
    "onednn_products",
    "oneDNN does a layer's large matrix products",
    torch_internals.has_faster_onednn_linear,
)
INTEGER_CONVOLUTION = FastPath(
    "integer_convolution",
    "a quantized convolution multiplies integers",
    torch_internals.has_integer_convolution,
)
MAX_POOLING_BY_AXES = FastPath("max_pooling_by_axes", "max pooling takes one axis at a time")
WHOLE_SEQUENCES = FastPath(
    "whole_sequences", "a GRU or Elman layer does in its loop only what needs the step before"
)
DIRECT_UPDATES = FastPath("direct_updates", "an update of dense arrays skips the idle stages")
FUSED_SGD = FastPath("fused_sgd", "SGD with momentum in one pass", torch_internals.has_fused_sgd)
FUSED_ADAM = FastPath("fused_adam", "Adam in one pass", torch_internals.has_fused_adam)
PARTIAL_SORT = FastPath("partial_sort", "detectors sort only the boxes that they keep")
SUPPRESSION = FastPath("suppression", "non-maximum suppression compares only the boxes still left")
SCREENED_CALIBRATION = FastPath(
    "screened_calibration", "entropy calibration tries only the ranges that can be the best"
)
PARSED_ROWS = FastPath("parsed_rows", "CSVIter and LibSVMIter parse an unchanged file once")
COMMON_SUBEXPRESSIONS = FastPath("common_subexpressions", "a graph computes a repeated node once")
SHARED_PLANS = FastPath("shared_plans", "one plan of a graph serves inputs of several sizes")
CHANNELS_LAST = FastPath("channels_last", "a graph's convolutions work in channels-last memory")
EARLY_POOLING = FastPath(
    "early_pooling", "a graph pools before an activation or a one-pixel convolution"
)
FUSED_CONVOLUTION = FastPath(
    "fused_convolution",
    "at inference, a convolution takes in its BatchNorm, sum and activation",
    torch_internals.has_fused_convolution,
)
STRIDE_HOISTING = FastPath(
    "stride_hoisting",
    "a fused convolution computes only the pixels that its readers take",
    torch_internals.has_fused_convolution,
)
WINOGRAD = FastPath(
    "winograd",
    "a large fused 3x3 convolution takes a quarter of the multiplications",
    torch_internals.has_fused_convolution,
)
SCALE_AND_SHIFT = FastPath(
    "scale_and_shift",
    "at inference, a BatchNorm that follows no convolution takes in its activation",
    torch_internals.has_fused_convolution,
)
GROWING_CONCAT = FastPath(
    "growing_concat",
    "at inference, a concatenation that extends another copies only what is new",
    torch_internals.has_fused_convolution,
)
PACKED_WEIGHTS = FastPath(
    "packed_weights",
    "folded and packed weights are kept until they change",
    torch_internals.has_fused_convolution,
)
COMPILED_CHAINS = FastPath(
    "compiled_chains",
    "a run of small fused layers becomes one TorchScript function",
    torch_internals.has_script_fuser,
)
