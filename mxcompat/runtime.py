"""`mx.runtime`: MXNet's build flags, answered for the PyTorch that is installed."""

from __future__ import annotations

import importlib.util
from collections import OrderedDict
from typing import ClassVar, NamedTuple

import torch

from ._core import torch_internals

__all__ = ["Feature", "Features", "feature_list"]

_NAMES = """
    CUDA CUDNN NCCL CUDA_RTC TENSORRT CPU_SSE CPU_SSE2 CPU_SSE3 CPU_SSE4_1 CPU_SSE4_2 CPU_SSE4A
    CPU_AVX CPU_AVX2 OPENMP SSE F16C JEMALLOC BLAS_OPEN BLAS_ATLAS BLAS_MKL BLAS_APPLE LAPACK MKLDNN
    OPENCV CAFFE PROFILER DIST_KVSTORE CXX14 INT64_TENSOR_SIZE SIGNAL_HANDLER DEBUG TVM_OP
"""


class Feature(NamedTuple):
    """A build flag, and whether it is on."""

    name: str
    enabled: bool

    def __repr__(self) -> str:
        return f"{'✔' if self.enabled else '✖'} {self.name}"


def feature_list() -> list[Feature]:
    """Every flag. MKLDNN is off, since scripts take it to mean MXNet's own fused operators."""
    vectors = "CPU_SSE", "CPU_SSE2", "CPU_SSE3", "CPU_SSE4_1", "CPU_SSE4_2", "CPU_AVX", "CPU_AVX2"
    enabled = {
        **dict.fromkeys(vectors, torch.backends.cpu.get_cpu_capability().startswith("AVX")),
        "CUDA": torch.cuda.is_available(),
        "CUDNN": torch.cuda.is_available() and torch.backends.cudnn.is_available(),
        "OPENMP": torch.backends.openmp.is_available(),
        "BLAS_MKL": torch.backends.mkl.is_available(),
        "LAPACK": torch_internals.has_lapack(),
        "OPENCV": importlib.util.find_spec("cv2") is not None,
        "INT64_TENSOR_SIZE": True,
    }
    return [Feature(name, bool(enabled.get(name))) for name in _NAMES.split()]


class Features(OrderedDict[str, Feature]):
    """The flags by name. There is one instance."""

    instance: ClassVar[Features | None] = None

    def __new__(cls) -> Features:
        if Features.instance is None:
            Features.instance = super().__new__(cls)
        return Features.instance

    def __init__(self) -> None:
        super().__init__((feature.name, feature) for feature in feature_list())

    def __repr__(self) -> str:
        return repr([*self.values()])

    def is_enabled(self, feature_name: str) -> bool:
        """Whether a flag is on; its name may be in any case."""
        feature = self.get(feature_name.upper())
        if feature is None:
            raise RuntimeError(f"there is no feature {feature_name!r}; choose from {list(self)}")
        return feature.enabled
