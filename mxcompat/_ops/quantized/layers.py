"""The quantized forms of single layers, as `contrib.quantization` wrote them without fusion."""

from __future__ import annotations

from typing import Annotated, Literal

import torch
from torch import Tensor

from ..framework.params import Declared, Double, NumberType, Shape, UInt, ULong
from ..framework.registry import find, operator
from ..framework.rules import Params, Shapes, Types
from ..nn.batch_norm import batch_norm
from ..nn.convolution import Layout, Tuning
from ..nn.dense import embedding, fully_connected
from ..nn.pooling import pooling
from ..nn.recurrent import rnn
from .convolution import convolve_integers
from .rules import (
    RANGED,
    check_8_bit,
    is_calibrated,
    product_dtype,
    ranged_shape,
    ranged_unless_float,
    unify_float32,
    weighted_arrays,
)
from .scales import (
    Quantized,
    accumulated,
    bias_in_steps,
    product_scales,
    quantization_scale,
    quantize_calibrated,
    range_reach,
    real_values,
    saturate,
)


def _keeps_dtype(inputs: Types, outputs: Types, p: Params) -> None:
    unify_float32(inputs[1:], outputs[1:])
    outputs[0].unify(inputs[0])
    check_8_bit(inputs[:1])


def _relu_dtype(inputs: Types, outputs: Types, p: Params) -> None:
    if p.act_type != "relu":
        raise ValueError(f"only relu has a quantized form, not {p.act_type}")
    _keeps_dtype(inputs, outputs, p)


@operator(
    "_contrib_quantized_act",
    shape=ranged_shape(),
    dtype=_relu_dtype,
    outputs=RANGED,
    differentiable=False,
)
def quantized_act(
    data: Tensor,
    min_data: Tensor,
    max_data: Tensor,
    *,
    act_type: Literal["relu", "sigmoid", "softrelu", "softsign", "tanh"],
) -> Quantized:
    """`relu` of 8-bit integers, which keep their range."""
    return saturate(data.float().relu(), data.dtype), min_data, max_data


@operator(
    "_contrib_quantized_flatten",
    shape=ranged_shape("Flatten"),
    dtype=_keeps_dtype,
    outputs=RANGED,
    differentiable=False,
)
def quantized_flatten(data: Tensor, min_data: Tensor, max_data: Tensor) -> Quantized:
    """`Flatten` of 8-bit integers, which keep their range."""
    return data.reshape(data.shape[0], -1), min_data, max_data


def _pooling_dtype(inputs: Types, outputs: Types, p: Params) -> None:
    if p.pool_type not in ("avg", "max"):
        raise ValueError(f"only avg and max have a quantized form, not {p.pool_type}")
    _keeps_dtype(inputs, outputs, p)


@operator(
    "_contrib_quantized_pooling",
    shape=ranged_shape("Pooling"),
    dtype=_pooling_dtype,
    outputs=RANGED,
    differentiable=False,
)
def quantized_pooling(
    data: Tensor,
    min_data: Tensor,
    max_data: Tensor,
    *,
    kernel: Shape = (),
    pool_type: Literal["avg", "lp", "max", "sum"] = "max",
    global_pool: bool = False,
    cudnn_off: bool = False,
    pooling_convention: Literal["full", "same", "valid"] = "valid",
    stride: Shape = (),
    pad: Shape = (),
    p_value: int | None = None,
    count_include_pad: bool | None = None,
    layout: Literal["NCDHW", "NCHW", "NCW", "NDHWC", "NHWC", "NWC"] | None = None,
) -> Quantized:
    """`Pooling` of 8-bit integers, which keep their range."""
    pooled = pooling(
        data.float(),
        kernel=kernel,
        pool_type=pool_type,
        global_pool=global_pool,
        pooling_convention=pooling_convention,
        stride=stride,
        pad=pad,
        count_include_pad=count_include_pad,
        layout=layout,
    )
    return saturate(pooled, data.dtype), min_data, max_data


def _weighted_inputs(p: Params) -> list[str]:
    arrays = ("data", "weight", "bias")[: weighted_arrays(p)]
    return [*arrays, *(f"{end}_{name}" for name in arrays for end in ("min", "max"))]


def _weighted_dtype(inputs: Types, outputs: Types, p: Params) -> None:
    for cell in inputs[1 : weighted_arrays(p)]:
        cell.unify(torch.int8)
    outputs[0].unify(torch.int32)
    unify_float32(inputs[weighted_arrays(p) :], outputs[1:])
    check_8_bit(inputs[:1])


@operator(
    "_contrib_quantized_conv",
    shape=ranged_shape("Convolution", weighted_arrays),
    dtype=_weighted_dtype,
    inputs=_weighted_inputs,
    outputs=RANGED,
    differentiable=False,
)
def quantized_conv(
    data: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    min_data: Tensor | None = None,
    max_data: Tensor | None = None,
    min_weight: Tensor | None = None,
    max_weight: Tensor | None = None,
    min_bias: Tensor | None = None,
    max_bias: Tensor | None = None,
    *,
    kernel: Shape,
    stride: Shape = (),
    dilate: Shape = (),
    pad: Shape = (),
    num_filter: UInt,
    num_group: UInt = 1,
    workspace: ULong = 1024,
    no_bias: bool = False,
    cudnn_tune: Tuning | None = None,
    cudnn_off: bool = False,
    layout: Layout | None = None,
) -> Quantized:
    """`Convolution` of 8-bit integers with an int8 weight and bias, as int32."""
    scale, step = product_scales(data.dtype, min_data, max_data, min_weight, max_weight)
    shift = bias_in_steps(bias, min_bias, max_bias, scale)
    sums = convolve_integers(data, weight, shift, stride, pad, dilate, num_group, layout)
    return accumulated(sums, step)


@operator(
    "_contrib_quantized_fully_connected",
    shape=ranged_shape("FullyConnected", weighted_arrays),
    dtype=_weighted_dtype,
    inputs=_weighted_inputs,
    outputs=RANGED,
    differentiable=False,
)
def quantized_fully_connected(
    data: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    min_data: Tensor | None = None,
    max_data: Tensor | None = None,
    min_weight: Tensor | None = None,
    max_weight: Tensor | None = None,
    min_bias: Tensor | None = None,
    max_bias: Tensor | None = None,
    *,
    num_hidden: int,
    no_bias: bool = False,
    flatten: bool = True,
) -> Quantized:
    """`FullyConnected` of 8-bit integers with an int8 weight and bias, as int32."""
    scale, step = product_scales(data.dtype, min_data, max_data, min_weight, max_weight)
    shift = bias_in_steps(bias, min_bias, max_bias, scale)
    sums = fully_connected(
        data.float(), weight.float(), shift, num_hidden=num_hidden, flatten=flatten
    )
    return accumulated(sums, step)


def _embedding_dtype(inputs: Types, outputs: Types, p: Params) -> None:
    unify_float32(inputs[2:], outputs[1:])
    for cell in (inputs[1], outputs[0]):
        cell.unify(torch.int8)


@operator(
    "_contrib_quantized_embedding",
    shape=ranged_shape("Embedding", 2),
    dtype=_embedding_dtype,
    outputs=RANGED,
    differentiable=False,
)
def quantized_embedding(
    data: Tensor,
    weight: Tensor,
    min_weight: Tensor,
    max_weight: Tensor,
    *,
    input_dim: int,
    output_dim: int,
    dtype: NumberType = torch.float32,
    sparse_grad: bool = False,
) -> Quantized:
    """`Embedding` with an int8 weight, whose range the rows keep."""
    rows = embedding(data, weight, input_dim=input_dim, output_dim=output_dim)
    return rows, min_weight, max_weight


def _batch_norm_dtype(inputs: Types, outputs: Types, p: Params) -> None:
    if not is_calibrated(p):
        raise ValueError("it needs min_calib_range and max_calib_range")
    outputs[0].unify(torch.int8)
    unify_float32(inputs[1:], outputs[1:])
    check_8_bit(inputs[:1])


@operator(
    "_contrib_quantized_batch_norm",
    shape=ranged_shape("BatchNorm", 5),
    dtype=_batch_norm_dtype,
    outputs=RANGED,
    mutates=("moving_mean", "moving_var"),
    differentiable=False,
)
def quantized_batch_norm(
    data: Tensor,
    gamma: Tensor,
    beta: Tensor,
    moving_mean: Tensor,
    moving_var: Tensor,
    min_data: Tensor,
    max_data: Tensor,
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
) -> Quantized:
    """`BatchNorm` of 8-bit integers by the moving statistics, as int8 over the calibrated range.

    As in MXNet, it never takes the batch's statistics, updates its own or gives them out, whatever
    `use_global_stats`, `momentum` and `output_mean_var` say.
    """
    inputs = real_values(data, min_data, max_data), gamma, beta, moving_mean, moving_var
    values = batch_norm(*inputs, eps=eps, fix_gamma=fix_gamma, axis=axis)
    assert isinstance(values, Tensor)
    return quantize_calibrated(values, torch.int8, min_calib_range or 0, max_calib_range or 0)


def joint_dtype(*dtypes: torch.dtype) -> torch.dtype:
    """The 8-bit dtype for what is made of arrays of these."""
    return torch.int8 if torch.int8 in dtypes else torch.uint8


def _concat_inputs(p: Params) -> list[str]:
    arrays = [f"arg{i}" for i in range(p.num_args)]
    return [*arrays, *(f"{name}_{end}" for name in arrays for end in ("min", "max"))]


def _concat_dtype(inputs: Types, outputs: Types, p: Params) -> None:
    unify_float32(inputs[p.num_args :], outputs[1:])
    check_8_bit(inputs[: p.num_args])
    outputs[0].unify(joint_dtype(*(cell.dtype for cell in inputs[: p.num_args])))


@operator(
    "_contrib_quantized_concat",
    shape=ranged_shape("Concat", lambda p: p.num_args),
    dtype=_concat_dtype,
    inputs=_concat_inputs,
    outputs=RANGED,
    differentiable=False,
)
def quantized_concat(*data: Tensor, num_args: int, dim: int = 1) -> Quantized:
    """`Concat` of 8-bit arrays, which come before their ranges, over a range that covers all."""
    arrays, lows, highs = data[:num_args], data[num_args::2], data[num_args + 1 :: 2]
    low, high = torch.stack(lows).amin(0).clamp(max=0), torch.stack(highs).amax(0).clamp(min=0)
    dtype = joint_dtype(*(array.dtype for array in arrays))
    values = torch.cat([real_values(*part) for part in zip(arrays, lows, highs, strict=True)], dim)
    return saturate(values * quantization_scale(dtype, low, high), dtype), low, high


def _add_dtype(inputs: Types, outputs: Types, p: Params) -> None:
    unify_float32(inputs[2:], outputs[1:])
    check_8_bit(inputs[:2])
    narrow = joint_dtype(inputs[0].dtype, inputs[1].dtype)
    outputs[0].unify(narrow if is_calibrated(p) else torch.int32)


_OPERANDS = "lhs", "rhs", "lhs_min", "lhs_max", "rhs_min", "rhs_max"


@operator(
    "_contrib_quantized_elemwise_add",
    shape=ranged_shape(arrays=2),
    dtype=_add_dtype,
    outputs=RANGED,
    order=("min_calib_range", "max_calib_range", *_OPERANDS),
    differentiable=False,
)
def quantized_elemwise_add(
    lhs: Tensor,
    rhs: Tensor,
    lhs_min: Tensor,
    lhs_max: Tensor,
    rhs_min: Tensor,
    rhs_max: Tensor,
    *,
    min_calib_range: float | None = None,
    max_calib_range: float | None = None,
) -> Quantized:
    """The sum of two 8-bit arrays: in 8 bits over the calibrated range, or else as int32."""
    values = real_values(lhs, lhs_min, lhs_max) + real_values(rhs, rhs_min, rhs_max)
    if min_calib_range is None or max_calib_range is None:
        step = (range_reach(lhs_min, lhs_max) + range_reach(rhs_min, rhs_max)) / 2.0**31
        return accumulated((values / step).nan_to_num(0), step)
    dtype = joint_dtype(lhs.dtype, rhs.dtype)
    return quantize_calibrated(values, dtype, min_calib_range, max_calib_range)


def _mul_dtype(inputs: Types, outputs: Types, p: Params) -> None:
    unify_float32(inputs[2:], outputs[1:])
    outputs[0].unify(product_dtype(p))
    check_8_bit(inputs[:2])


@operator(
    "_contrib_quantized_elemwise_mul",
    shape=ranged_shape(arrays=2),
    dtype=_mul_dtype,
    outputs=ranged_unless_float,
    differentiable=False,
)
def quantized_elemwise_mul(
    lhs: Tensor,
    rhs: Tensor,
    lhs_min: Tensor,
    lhs_max: Tensor,
    rhs_min: Tensor,
    rhs_max: Tensor,
    *,
    min_calib_range: float | None = None,
    max_calib_range: float | None = None,
    enable_float_output: bool = False,
) -> Tensor | Quantized:
    """The product of two 8-bit arrays: as floats, as int8 over the calibrated range, or int32."""
    values = real_values(lhs, lhs_min, lhs_max) * real_values(rhs, rhs_min, rhs_max)
    if enable_float_output:
        return values
    if min_calib_range is None or max_calib_range is None:
        step = range_reach(lhs_min, lhs_max) / torch.iinfo(lhs.dtype).max
        step = step * (range_reach(rhs_min, rhs_max) / torch.iinfo(rhs.dtype).max)
        return accumulated(lhs.float() * rhs.float(), step)
    low, high = values.new_full((1,), min_calib_range), values.new_full((1,), max_calib_range)
    # This one layer rounds towards zero.
    steps = (values * quantization_scale(torch.int8, low, high)).trunc()
    return saturate(steps, torch.int8), low, high


def _rnn_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    if p.mode != "lstm" or p.use_sequence_length:
        raise ValueError("only an LSTM without sequence lengths has a quantized form")
    for cell in inputs[4:]:
        cell.unify((1,))
    plain = find("RNN").shape
    assert plain is not None
    plain(inputs[:4], outputs, p)


def _rnn_dtype(inputs: Types, outputs: Types, p: Params) -> None:
    inputs[0].unify(torch.uint8)
    unify_float32(inputs[1:], outputs)


@operator(
    "_contrib_quantized_rnn",
    shape=_rnn_shape,
    dtype=_rnn_dtype,
    outputs=lambda p: ("output", "state_output", "statecell_ouput") if p.state_outputs else 1,
    differentiable=False,
)
def quantized_rnn(
    data: Tensor,
    parameters: Tensor,
    state: Tensor,
    state_cell: Tensor,
    data_scale: Tensor,
    data_shift: Tensor,
    *,
    state_size: UInt,
    num_layers: UInt,
    bidirectional: bool = False,
    mode: Literal["gru", "lstm", "rnn_relu", "rnn_tanh"],
    p: float = 0,
    state_outputs: bool = False,
    projection_size: int | None = None,
    lstm_state_clip_min: Double | None = None,
    lstm_state_clip_max: Double | None = None,
    lstm_state_clip_nan: bool = False,
    use_sequence_length: bool = False,
    quantized: Annotated[bool, Declared(None)] = True,
) -> Tensor | tuple[Tensor, ...]:
    """An LSTM over what `quantize_asym` gave. Its weights and states stay in float32."""
    return rnn(
        (data.float() - data_shift) / data_scale,
        parameters,
        state,
        state_cell,
        state_size=state_size,
        num_layers=num_layers,
        bidirectional=bidirectional,
        mode=mode,
        state_outputs=state_outputs,
        projection_size=projection_size,
        lstm_state_clip_min=lstm_state_clip_min,
        lstm_state_clip_max=lstm_state_clip_max,
        lstm_state_clip_nan=lstm_state_clip_nan,
    )
