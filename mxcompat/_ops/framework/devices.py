"""Fitting a kernel to the device that its inputs are on."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from ..._core.context import Context
from ..._core.places import place_of
from .rules import Params
from .traits import Kernel


def with_gpu_form(adapter: Callable[..., Any], params: Params, kernel: Kernel) -> Kernel:
    """`kernel`, which off the CPU is run by `adapter(params, kernel, *inputs)`."""

    def run(*inputs: Tensor, **supplied: object) -> Any:
        if not inputs or inputs[0].is_cpu:
            return kernel(*inputs, **supplied)
        return adapter(params, kernel, *inputs, **supplied)

    return run


def run_on_cpu(kernel: Kernel, *inputs: Tensor, **supplied: Any) -> Any:
    """Run `kernel` on copies of its inputs, and move the results back. Gradients pass."""
    device = inputs[0].device if inputs else supplied["ctx"]
    if "ctx" in supplied:
        supplied["ctx"] = torch.device("cpu")
    if supplied.get("generator") is not None:
        supplied["generator"] = place_of(Context("cpu")).generator
    results = kernel(*(x.cpu() for x in inputs), **supplied)
    return results.to(device) if isinstance(results, Tensor) else [x.to(device) for x in results]


def with_float64_on_cpu(kernel: Kernel) -> Kernel:
    """`kernel`, for a device such as Apple's, which refuses the float64 that some use inside."""

    def run(*inputs: Tensor, **supplied: object) -> Any:
        try:
            return kernel(*inputs, **supplied)
        except TypeError as error:
            if "float64" not in str(error):
                raise
        return run_on_cpu(kernel, *inputs, **supplied)

    return run
