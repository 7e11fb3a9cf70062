"""CUDA has no matrix product of integers. In float64 a large one would not be exact."""

from __future__ import annotations

from torch import Tensor

from ..framework.devices import run_on_cpu
from ..framework.registry import on_gpu
from ..framework.rules import Params
from ..framework.traits import Kernel
from ..linalg.products import batch_dot, dot
from ..numpy.products import np_dot, np_einsum, np_matmul, np_tensordot, np_tensordot_int_axes


@on_gpu(dot, batch_dot, np_dot, np_einsum, np_matmul, np_tensordot, np_tensordot_int_axes)
def _multiply(p: Params, run: Kernel, *inputs: Tensor) -> Tensor:
    if inputs[0].is_floating_point() or inputs[0].is_meta:
        return run(*inputs)
    return run_on_cpu(run, *inputs)
