"""Gradients through integers.

The values come from the operator as usual. The gradient comes from running it once more on floats,
and is truncated wherever MXNet would have stored it in an integer array.
"""

from __future__ import annotations

import functools
from typing import Any

import torch
from torch import Tensor

from .framework.call import Call, prepare
from .framework.traits import Kernel
from .proxies import is_tracked, new_proxy, proxy_of, with_proxy
from .tensor.conversion import convert


class StraightThrough(torch.autograd.Function):
    """`values`, whose gradient goes to `proxy` after a round trip through `dtype`."""

    @staticmethod
    def forward(ctx: Any, proxy: Tensor, values: Tensor, dtype: torch.dtype) -> Tensor:
        """`values`."""
        ctx.dtype, ctx.like = dtype, (proxy.device, proxy.dtype)
        return values.data

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> tuple[Tensor, None, None]:
        """The gradient, as an array of `dtype` holds it."""
        return convert(grad, ctx.dtype).to(*ctx.like), None, None


def _is_tracked_integer(tensor: Tensor) -> bool:
    return not tensor.is_floating_point() and is_tracked(tensor)


def _as_float(tensor: Tensor) -> Tensor:
    if _is_tracked_integer(tensor):
        proxy = proxy_of(tensor)
        return StraightThrough.apply(proxy, tensor.to(proxy.dtype), tensor.dtype)
    if tensor.is_floating_point() or tensor.dtype is torch.bool:  # A mask stays a mask.
        return tensor
    return tensor.to(new_proxy(tensor).dtype)


def _with_history(result: Tensor, rerun: Tensor) -> Tensor:
    if not rerun.requires_grad:
        return result
    return with_proxy(result, StraightThrough.apply(rerun, new_proxy(result), rerun.dtype))


def run(kernel: Kernel, float_kernel: Kernel | None, *tensors: Tensor, **supplied: Any) -> Any:
    """`kernel(*tensors)`, with a gradient that passes through integer inputs and results.

    `float_kernel` is what to run on floats, where that is not `kernel`, as for a cast to integers.
    """
    results = kernel(*tensors, **supplied)
    tracked = is_tracked if float_kernel else _is_tracked_integer
    if not (torch.is_grad_enabled() and any(map(tracked, tensors))):
        return results
    reruns = (float_kernel or kernel)(*map(_as_float, tensors), **supplied)
    if isinstance(results, Tensor):
        return _with_history(results, reruns)
    return list(map(_with_history, results, reruns))


def _float_kernel(call: Call) -> Kernel | None:
    """The call with floats for an integer `dtype`, and with its scalar as integers see it."""
    params, changes = vars(call.params), {}
    if isinstance(dtype := params.get("dtype"), torch.dtype) and not dtype.is_floating_point:
        changes["dtype"] = "float64"
    if params.get("is_int") and params["scalar"] % 1 > 0:
        changes["scalar"] = str(int(params["scalar"]))
    return prepare(call.op, call.attrs | changes).plain if changes else None


def kernel_for(call: Call, kernel: Kernel) -> Kernel:
    """`kernel`, which computes `call`, for inputs or outputs of which some are integers."""
    op = call.op
    repeatable = not (call.mutated or op.update or {"generator", "site"} & set(call.supplied))
    if (
        op.differentiable is not True
        or not repeatable
        or op.signature.subgraphs
        or op.sparse.native
    ):
        return kernel
    return functools.partial(run, kernel, _float_kernel(call))
