"""Batch normalisation, in its four forms."""

from __future__ import annotations

import math
from typing import Any

import torch
from torch import Tensor

from ..exporting import capturing
from ..framework.params import Double
from ..framework.registry import operator
from ..framework.rules import Params, Shapes, Types
from ..sparse import traits as sparse
from ..tensor.axes import normalize_axis
from .checks import UnlistedState, floats_alike


def _batch_norm_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    dims = inputs[0].dims
    outputs[0].unify(inputs[0])
    channels = dims[normalize_axis(getattr(p, "axis", 1), len(dims))]
    for vector in (*inputs[1:], *outputs[1:]):
        vector.unify((channels,))


def _batch_norm_dtype(inputs: Types, outputs: Types, p: Params) -> None:
    floats_alike(inputs[:1], outputs[:1], p)
    for vector in (*inputs[1:], *outputs[1:]):
        vector.unify(torch.promote_types(inputs[0].dtype, torch.float32))


_RULES: dict[str, Any] = {
    "shape": _batch_norm_shape,
    "dtype": _batch_norm_dtype,
    "outputs": lambda p: ("output", "mean", "var") if p.output_mean_var else 1,
    "mutates": ("moving_mean", "moving_var"),
    "initializers": {"moving_mean": '["zero", {}]', "moving_var": '["one", {}]'},
}


def normalize_batch(
    data: Tensor,
    gamma: Tensor,
    beta: Tensor,
    moving_mean: Tensor,
    moving_var: Tensor,
    eps: float,
    momentum: float,
    fix_gamma: bool,
    use_global_stats: bool,
    training: bool,
    axis: int = 1,
) -> tuple[Tensor, Tensor, Tensor]:
    """The output, with the mean and the variance that were used.

    Training, unless `use_global_stats`, takes the batch's and updates the moving ones.
    """
    if axis != 1 or (data.is_cpu and data.ndim > 3 and not capturing()):
        # Given four or five axes, PyTorch's CPU gradient (seen in 2.13) can mistake the layout of a
        # tensor that has an axis of size 1. Two or three axes leave no room for that.
        axis, last = axis % data.ndim, data.movedim(axis, -1)
        by_rows = last.is_contiguous() and not data.is_contiguous()
        sizes = math.prod(data.shape[:axis]), gamma.shape[0], math.prod(data.shape[axis + 1 :])
        flat = last.view(sizes[0] * sizes[2], sizes[1]) if by_rows else data.reshape(sizes)
        inputs = flat, gamma, beta, moving_mean, moving_var
        output, mean, var = normalize_batch(
            *inputs, eps, momentum, fix_gamma, use_global_stats, training
        )
        output = output.view(last.shape).movedim(-1, axis) if by_rows else output.view(data.shape)
        return output, mean, var
    if fix_gamma:
        # Training resets the stored gamma, so that weight decay leaves no mark in checkpoints.
        gamma = gamma.data.fill_(1) if training else torch.ones_like(gamma)
    if use_global_stats or not training:
        statistics = moving_mean, moving_var
        output = torch.batch_norm(data, gamma, beta, *statistics, False, 0.0, eps, True)
        return output, moving_mean, moving_var
    if data.is_cpu:
        data = data.contiguous()  # PyTorch's kernel for a slice is less precise.
    # PyTorch's own update would use the unbiased variance.
    output, mean, inverse_std = torch.native_batch_norm(data, gamma, beta, None, None, True, 0, eps)
    mean, var = mean.detach(), inverse_std.detach().pow(-2).sub_(eps)
    moving_mean.lerp_(mean, 1 - momentum)
    moving_var.lerp_(var, 1 - momentum)
    return output, mean, var


@operator(
    "BatchNorm",
    all_outputs=3,
    amp_bfloat16="any",
    numpy_names=["_npx_batch_norm"],
    sparse=sparse.BATCH_NORM,
    **_RULES,
)
def batch_norm(
    data: Tensor,
    gamma: Tensor,
    beta: Tensor,
    moving_mean: Tensor,
    moving_var: Tensor,
    *,
    eps: Double = 0.0010000000474974513,
    momentum: float = 0.9,
    fix_gamma: bool = True,
    use_global_stats: bool = False,
    output_mean_var: bool = False,
    axis: int = 1,
    cudnn_off: bool = False,
    min_calib_range: float | None = None,
    max_calib_range: float | None = None,
    training: bool = False,
) -> Tensor | tuple[Tensor, Tensor, Tensor]:
    """`gamma * (data - mean) / sqrt(var + eps) + beta`, for each channel along `axis`.

    Training takes the batch's statistics unless `use_global_stats`, and keeps `momentum` of the
    moving ones. `fix_gamma` takes gamma as 1. The output called `var` is `1 / sqrt(var + eps)`.
    """
    inputs = data, gamma, beta, moving_mean, moving_var
    output, mean, var = normalize_batch(
        *inputs, eps, momentum, fix_gamma, use_global_stats, training, axis
    )
    return (output, mean, (var + eps).rsqrt()) if output_mean_var else output


@operator("_contrib_BatchNormWithReLU", all_outputs=4, amp_bfloat16="any", **_RULES)
def batch_norm_with_relu(
    data: Tensor,
    gamma: Tensor,
    beta: Tensor,
    moving_mean: Tensor,
    moving_var: Tensor,
    *,
    eps: Double = 0.0010000000474974513,
    momentum: float = 0.9,
    fix_gamma: bool = True,
    use_global_stats: bool = False,
    output_mean_var: bool = False,
    axis: int = 1,
    cudnn_off: bool = False,
    min_calib_range: float | None = None,
    max_calib_range: float | None = None,
    training: bool = False,
) -> Tensor | tuple[Tensor, Tensor, Tensor]:
    """`BatchNorm`, then `relu`."""
    inputs = data, gamma, beta, moving_mean, moving_var
    output, mean, var = normalize_batch(
        *inputs, eps, momentum, fix_gamma, use_global_stats, training, axis
    )
    return (output.relu(), mean, (var + eps).rsqrt()) if output_mean_var else output.relu()


@operator("BatchNorm_v1", all_outputs=3, **_RULES)
def batch_norm_v1(
    data: Tensor,
    gamma: Tensor,
    beta: Tensor,
    moving_mean: UnlistedState,
    moving_var: UnlistedState,
    *,
    eps: float = 0.001,
    momentum: float = 0.9,
    fix_gamma: bool = True,
    use_global_stats: bool = False,
    output_mean_var: bool = False,
    training: bool = False,
) -> Tensor | tuple[Tensor, Tensor, Tensor]:
    """The older `BatchNorm`, along axis 1. Its output `var` is the variance itself."""
    inputs = data, gamma, beta, moving_mean, moving_var
    results = normalize_batch(*inputs, eps, momentum, fix_gamma, use_global_stats, training)
    return results if output_mean_var else results[0]


@operator("_contrib_SyncBatchNorm", all_outputs=3, amp="float32", **_RULES)
def sync_batch_norm(
    data: Tensor,
    gamma: Tensor,
    beta: Tensor,
    moving_mean: Tensor,
    moving_var: Tensor,
    *,
    eps: float = 0.001,
    momentum: float = 0.9,
    fix_gamma: bool = True,
    use_global_stats: bool = False,
    output_mean_var: bool = False,
    ndev: int = 1,
    key: str,
    training: bool = False,
) -> Tensor | tuple[Tensor, Tensor, Tensor]:
    """`BatchNorm_v1` for a batch that is spread over `ndev` devices, of which training allows one.

    Calls run one after another, so the first device cannot wait for the others' statistics.
    """
    if ndev > 1 and training and not use_global_stats:
        raise NotImplementedError(
            f"layer {key!r} would share batch statistics among {ndev} devices, which is not "
            "supported. Set ndev (num_devices in Gluon) to 1 to normalise on each device alone"
        )
    inputs = data, gamma, beta, moving_mean, moving_var
    results = normalize_batch(*inputs, eps, momentum, fix_gamma, use_global_stats, training)
    return results if output_mean_var else results[0]
