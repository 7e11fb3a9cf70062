"""Products of matrices."""

from __future__ import annotations

import functools
import string
from collections.abc import Sequence
from typing import Any

import numpy as np

from ... import symbol as sym
from ...symbol import Symbol
from .arithmetic import with_rank
from .values import OnnxNode, Unsupported, Value, translates


def _matrix_product(lhs: Symbol, rhs: Symbol, dtype: np.dtype, **options: Any) -> Symbol:
    """MXNet's `gemm2` is for float32 and float64 alone."""
    if dtype.name in ("float32", "float64"):
        return sym.linalg.gemm2(lhs, rhs, **options)
    product = sym.linalg.gemm2(lhs.astype("float64"), rhs.astype("float64"), **options)
    return product.astype(dtype.name)


@translates("MatMul")
def _matmul(node: OnnxNode) -> Symbol:
    left, right = node[0], node[1]
    if right.rank <= 2 and left.rank >= 2 and left.dtype.kind == "f":
        return sym.dot(left.symbol, right.symbol)
    rank, rhs = max(left.rank, right.rank, 2), right.symbol
    if right.rank == 1:
        right = Value(lambda: rhs.expand_dims(1), right.dtype, (*right.dims, 1))
    operands = [with_rank(x, rank) for x in (left, right)]
    sizes: list[list[int | str]] = [[*[1] * (rank - x.rank), *x.dims] for x in (left, right)]
    for own, other in ((0, 1), (1, 0)):
        if axes := tuple(i for i in range(rank - 2) if sizes[own][i] == 1 != sizes[other][i]):
            operands[own] = sym.broadcast_like(operands[own], operands[other], axes, axes)
    product = _matrix_product(operands[0], operands[1], left.dtype)
    added = tuple(rank - 2 + i for i in (0, 1) if node[i].rank == 1)
    return product.squeeze(axis=added) if added else product


@translates("Gemm")
def _gemm(node: OnnxNode) -> Symbol:
    alpha, beta = node.attrs.get("alpha", 1), node.attrs.get("beta", 1)
    turned = bool(node.attrs.get("transA")), bool(node.attrs.get("transB"))
    if node.opset >= 7 and node[0].shape is not None and node[0].rank != 2:
        raise Unsupported("its first input must be a matrix")
    data = node.data.flatten() if node.opset < 7 else node.data  # The oldest files feed images.
    units = node[1].dims[0]
    if (alpha, beta, *turned) == (1, 1, False, True) and isinstance(units, int):
        if not node.has(2):
            return sym.FullyConnected(data, node[1].symbol, num_hidden=units, no_bias=True)
        if tuple(node[2].dims) == (units,):
            return sym.FullyConnected(data, node[1].symbol, node[2].symbol, num_hidden=units)
    product = _matrix_product(
        data, node[1].symbol, node[0].dtype, transpose_a=turned[0], transpose_b=turned[1]
    )
    product = product if alpha == 1 else product * alpha
    return sym.broadcast_add(product, node[2].symbol * beta) if node.has(2) else product


#: An operand of `Einsum`, with a letter for each axis.
Term = tuple[Symbol, str]


def _arranged(term: Term, letters: str) -> Symbol:
    """`term` with an axis for each of `letters`, of size 1 if it is new. Others are summed."""
    array, own = term
    if summed := tuple(i for i, x in enumerate(own) if x not in letters):
        array, own = array.sum(summed), "".join(x for x in own if x in letters)
    if not own:
        return array.reshape([1] * len(letters) or [1])
    array = array.transpose([own.index(x) for x in letters if x in own])
    new = [i for i, x in enumerate(letters) if x not in own]
    return functools.reduce(sym.expand_dims, new, array)


def _contracted(left: Term, right: Term, needed: str, dtype: np.dtype) -> Term:
    """The product of two terms, summed over the letters that are not `needed`."""
    kept = "".join(x for x in dict.fromkeys(left[1] + right[1]) if x in needed)
    inner = "".join(x for x in left[1] if x in right[1] and x not in needed)
    if not inner:
        return sym.broadcast_mul(_arranged(left, kept), _arranged(right, kept)), kept
    # A digit stands for an axis of size 1, where a term has no letter of its own.
    row = next((x for x in reversed(kept) if x not in right[1]), "0")
    column = next((x for x in reversed(kept) if x not in left[1]), "1")
    batch = "".join(x for x in kept if x not in (row, column))
    pair = _arranged(left, batch + row + inner), _arranged(right, batch + column + inner)
    sides = [x.reshape((*[0] * (len(batch) + 1), -1)) for x in pair]
    if batch:
        corners = (x.slice_axis(-1, 0, 1).slice_axis(-2, 0, 1) for x in sides)
        stack = sym.broadcast_add(*corners).zeros_like()
        sides = [sym.broadcast_add(x, stack) for x in sides]
    return _matrix_product(sides[0], sides[1], dtype, transpose_b=True), batch + row + column


def _spelled_out(equation: str, ranks: Sequence[int]) -> tuple[list[str], str]:
    """The letters of each input and of the output, with spare ones in the place of `...`."""
    inputs, arrow, output = equation.replace(" ", "").partition("->")
    terms, spare = inputs.split(","), "".join(sorted({*string.ascii_letters} - {*equation}))
    counts = [rank - len(x) + 3 if "..." in x else 0 for x, rank in zip(terms, ranks, strict=True)]
    if not arrow:
        output = "..." + "".join(sorted(x for x in inputs if x.isalpha() and inputs.count(x) == 1))
    pairs = zip([*terms, output], [*counts, max(counts)], strict=True)
    *terms, output = (x.replace("...", spare[len(spare) - count :]) for x, count in pairs)
    return terms, output


@translates("Einsum")
def _einsum(node: OnnxNode) -> Symbol:
    ranks = [node[i].rank for i in range(len(node.inputs))]
    letters, output = _spelled_out(node.attrs["equation"], ranks)
    if any(len({*x}) < len(x) for x in letters):
        raise Unsupported("a letter that repeats within one input is not supported")
    result, *others = zip(node.symbols, letters, strict=True)
    for index, term in enumerate(others, 2):
        result = _contracted(result, term, output + "".join(letters[index:]), node[0].dtype)
    return _arranged(result, output)
