"""Elementwise operators, reductions and samplers."""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence

import numpy as np
from onnx import TensorProto, helper

from ... import symbol as sym
from ...symbol import Symbol
from .values import OnnxNode, Value, held_as, translates

_UNARY = {
    **{x: x.lower() for x in ["Abs", "Ceil", "Cos", "Cosh", "Erf", "Exp", "Floor", "Log", "Log1p"]},
    **{x: x.lower() for x in ["Expm1", "Reciprocal", "Relu", "Sigmoid", "Sign", "Sin", "Sinh"]},
    **{x: x.lower() for x in ["Softsign", "Sqrt", "Tan", "Tanh"]},
    **{x: f"arc{x[1:]}" for x in ["Acos", "Acosh", "Asin", "Asinh", "Atan", "Atanh"]},
    "Neg": "negative",
    "Not": "logical_not",
}
_BINARY = {
    **{x: x.lower() for x in ["Add", "Sub", "Mul", "Div"]},
    **{x: f"logical_{x.lower()}" for x in ["And", "Or", "Xor"]},
}
_COMPARISONS = {
    "Equal": "equal",
    "Greater": "greater",
    "GreaterOrEqual": "greater_equal",
    "Less": "lesser",
    "LessOrEqual": "lesser_equal",
}
_VARIADIC = {"Sum": "add", "Mean": "add", "Max": "maximum", "Min": "minimum"}
_REDUCTIONS = {f"Reduce{x}": x.lower() for x in ["Max", "Mean", "Min", "Prod", "Sum"]}


@translates(*_UNARY)
def _unary(node: OnnxNode) -> Symbol:
    return getattr(sym, _UNARY[node.op])(node.data)


def _operands(node: OnnxNode) -> tuple[Symbol, Symbol]:
    """Before opset 7, `axis` said where the axes of the second operand begin."""
    trailing = 0
    if node.attrs.get("broadcast") and "axis" in node.attrs:
        trailing = node[0].rank - node[0].axis(node.attrs["axis"]) - max(node[1].rank, 1)
    return node.data, functools.reduce(sym.expand_dims, [-1] * trailing, node[1].symbol)


@translates(*_BINARY)
def _binary(node: OnnxNode) -> Symbol:
    return getattr(sym, f"broadcast_{_BINARY[node.op]}")(*_operands(node))


@translates(*_COMPARISONS)
def _compare(node: OnnxNode) -> Symbol:
    return getattr(sym, f"broadcast_{_COMPARISONS[node.op]}")(*_operands(node)).astype("float32")


@translates("Pow")
def _power(node: OnnxNode) -> Symbol:
    base, exponent = _operands(node)
    if node[0].dtype == node[1].dtype:
        return sym.broadcast_power(base, exponent)
    return sym.broadcast_power(base.astype("float64"), exponent.astype("float64")).astype(
        held_as(node[0].dtype)
    )


@translates("Mod")
def _modulo(node: OnnxNode) -> Symbol:
    if node.attrs.get("fmod"):
        size = sym.broadcast_mod(*(x.abs() for x in node.symbols))
        result = sym.broadcast_mul(node.data.sign(), size)
    else:
        result = sym.broadcast_mod(*node.symbols)
    if node[0].dtype.kind != "f":
        return result
    divides = node[1].symbol != 0  # Where it does not, MXNet gives 0 and ONNX gives NaN.
    return sym.broadcast_mul(result, divides / divides)


def rounded(data: Symbol) -> Symbol:
    """The nearest whole numbers, and of two the even one. MXNet's `rint` takes the lower."""
    lower = data.rint()
    return sym.where(data - lower == 0.5, lower + lower % 2, lower)


@translates("Round")
def _round(node: OnnxNode) -> Symbol:
    return rounded(node.data)


@translates("IsNaN", "IsInf")
def _is_special(node: OnnxNode) -> Symbol:
    if node.op == "IsNaN":
        return (node.data != node.data).astype("float32")
    above = (node.data == math.inf) * node.attrs.get("detect_positive", 1)
    return (above + (node.data == -math.inf) * node.attrs.get("detect_negative", 1)).astype(
        "float32"
    )


@translates(*_VARIADIC)
def _variadic(node: OnnxNode) -> Symbol:
    result = functools.reduce(getattr(sym, f"broadcast_{_VARIADIC[node.op]}"), node.symbols)
    return result / len(node.symbols) if node.op == "Mean" else result


@translates("Clip")
def _clip(node: OnnxNode) -> Symbol:
    result = node.data
    for index, name, bound in ((1, "min", "maximum"), (2, "max", "minimum")):
        if name in node.attrs:
            result = getattr(sym, bound)(result, node.attrs[name])
        elif node.has(index):
            result = getattr(sym, f"broadcast_{bound}")(result, node[index].symbol)
    return result


@translates("Where")
def _where(node: OnnxNode) -> Symbol:
    whole = functools.reduce(sym.broadcast_add, (x.astype("float32") for x in node.symbols))
    rank = max(node[i].rank for i in range(3))
    return sym.where(*(sym.broadcast_like(with_rank(node[i], rank), whole) for i in range(3)))


def with_rank(value: Value, rank: int) -> Symbol:
    """`value`, with axes of size 1 in front until it has `rank`."""
    return functools.reduce(sym.expand_dims, [0] * (rank - max(value.rank, 1)), value.symbol)


def _dtype(code: int | str) -> str:
    number = TensorProto.DataType.Value(code.upper()) if isinstance(code, str) else code
    return helper.tensor_dtype_to_np_dtype(number).name


@translates("Cast", "CastLike")
def _cast(node: OnnxNode) -> Value:
    dtype = np.dtype(_dtype(node.attrs["to"])) if node.op == "Cast" else node[1].dtype
    result = (node.data != 0 if dtype.kind == "b" else node.data).astype(held_as(dtype))
    return Value(lambda: result, dtype, node[0].shape)


def _reduced(node: OnnxNode, kind: str, data: Symbol, keep: bool | None = None) -> Symbol:
    axes = tuple(node.numbers("axes", 1, ()))
    if not axes and node.attrs.get("noop_with_empty_axes"):
        return data
    keep = bool(node.attrs.get("keepdims", 1)) if keep is None else keep
    return getattr(sym, kind)(data, keepdims=keep, **({"axis": axes} if axes else {}))


@translates(*_REDUCTIONS)
def _reduce(node: OnnxNode) -> Symbol:
    return _reduced(node, _REDUCTIONS[node.op], node.data)


@translates("ReduceL1", "ReduceL2", "ReduceSumSquare", "ReduceLogSum")
def _reduce_by_sum(node: OnnxNode) -> Symbol:
    if node.op == "ReduceLogSum":
        return _reduced(node, "sum", node.data).log()
    total = _reduced(node, "sum", node.data.abs() if node.op == "ReduceL1" else node.data.square())
    return total.sqrt() if node.op == "ReduceL2" else total


@translates("ReduceLogSumExp")
def _log_sum_exp(node: OnnxNode) -> Symbol:
    data = node.data.astype("float64")
    finite = data.clip(-3e38, 3e38)
    shifted = sym.broadcast_sub(data, _reduced(node, "max", finite, keep=True))
    result = _reduced(node, "sum", shifted.exp()).log() + _reduced(node, "max", finite)
    return result.astype(held_as(node[0].dtype))


@translates("ArgMax", "ArgMin")
def _arg_extreme(node: OnnxNode) -> Symbol:
    axis, keep = node[0].axis(node.attrs.get("axis", 0)), bool(node.attrs.get("keepdims", 1))
    # MXNet gives positions in the dtype of the data.
    data = node.data if node[0].dtype.name == "float32" else node.data.astype("float64")
    find = getattr(sym, node.op.lower())
    if not node.attrs.get("select_last_index"):
        return find(data, axis=axis, keepdims=keep).astype("int64")
    from_end = find(data.flip(axis), axis=axis, keepdims=keep).astype("int64")
    size = data.shape_array().slice_axis(axis=0, begin=axis, end=axis + 1)
    return sym.broadcast_sub(size - 1, from_end)


@translates("TopK")
def _top_k(node: OnnxNode) -> Sequence[Symbol]:
    (count,) = node.numbers("k", 1)
    axis, ascending = node.attrs.get("axis", -1), not node.attrs.get("largest", 1)
    found = sym.topk(node.data, axis, count, "both", ascending, "int32")
    return found[0], found[1].astype("int64")


@translates("RandomUniform", "RandomNormal", "RandomUniformLike", "RandomNormalLike")
def _sample(node: OnnxNode) -> Symbol:
    node.refuse(seed=None)  # `mx.random.seed` decides the draws.
    kind = "uniform" if "Uniform" in node.op else "normal"
    first, second = ("low", "high") if kind == "uniform" else ("mean", "scale")
    ends = node.attrs.get(first, 0.0), node.attrs.get(second, 1.0)
    given = node.attrs.get("dtype")
    dtype = _dtype(given) if given else node[0].dtype.name if node.has(0) else "float32"
    if node.has(0):
        return getattr(sym.random, f"{kind}_like")(node.data.astype(dtype), *ends)
    return getattr(sym.random, kind)(*ends, shape=tuple(node.attrs["shape"]), dtype=dtype)


@translates("Multinomial")
def _multinomial(node: OnnxNode) -> Symbol:
    node.refuse(seed=None)
    draws = sym.random.multinomial(node.data.softmax(), shape=node.attrs.get("sample_size", 1))
    return draws.reshape((0, -1)).astype(_dtype(node.attrs.get("dtype", TensorProto.INT32)))
