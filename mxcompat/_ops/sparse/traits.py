"""The ways in which operators treat sparse arrays, for their `sparse=` trait.

The storage rules are MXNet's for a CPU, and are used on every device.
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from dataclasses import replace

from ..framework.rules import Params
from ..framework.traits import SparseSupport, StorageRule
from . import kernels, products
from .layout import CSR, DENSE, ROWS

Condition = Callable[[Params], object]


def _shared(stypes: Sequence[str], p: Params) -> str:
    return stypes[0] if len(set(stypes)) == 1 else DENSE


def _kept_if(holds: Condition, only: str | None = None) -> StorageRule:
    """The first input's type is kept where `holds`, if it is `only` or none is named."""
    return lambda stypes, p: stypes[0] if only in (None, stypes[0]) and holds(p) else DENSE


def _when(wanted: Sequence[str], holds: Condition = lambda p: True) -> StorageRule:
    return lambda stypes, p: wanted[0] if list(stypes) == list(wanted) and holds(p) else DENSE


def _all_rows(stypes: Sequence[str], p: Params) -> str:
    return ROWS if set(stypes) == {ROWS} else DENSE


def _gradient_passes(stypes: Sequence[str], head: str, p: Params) -> list[str]:
    return [head] * len(stypes)


def _gradient_is_scaled(stypes: Sequence[str], head: str, p: Params) -> list[str]:
    return [_shared([head, *stypes], p)]


def _gradient_like_data(stypes: Sequence[str], head: str, p: Params) -> list[str]:
    return [stypes[0], DENSE][: len(stypes)]


# Functions of one input that, where they keep zeros, act on each stored value alone

KEEPS_ZERO = SparseSupport(_shared, kernels.value_by_value)
#: Its gradient is stored as that of its output is.
LINEAR = replace(KEEPS_ZERO, gradient_storage=_gradient_passes)
#: Its gradient is sparse if both its input and the gradient of its output are.
KEEPS_ZERO_BOTH_WAYS = replace(KEEPS_ZERO, gradient_storage=_gradient_is_scaled)
GRADIENT_KEEPS_ZERO = SparseSupport(gradient_storage=_gradient_is_scaled)
SHIFT = replace(LINEAR, storage=_kept_if(lambda p: p.scalar == 0))
STOP_GRADIENT = replace(KEEPS_ZERO, gradient="none")


def keeps_zero_if(holds: Condition, only: str | None = None) -> SparseSupport:
    """`KEEPS_ZERO` for the parameters that `holds` accepts, and for the storage type `only`."""
    return replace(KEEPS_ZERO, storage=_kept_if(holds, only))


# Functions of several inputs that act on each stored place alone


def _product(stypes: Sequence[str], p: Params) -> str:
    kinds = set(stypes) - {DENSE}
    return kinds.pop() if len(kinds) == 1 else DENSE


def _product_gradients(stypes: Sequence[str], head: str, p: Params) -> list[str]:
    swapped = head == DENSE and set(stypes) == {CSR, DENSE}
    return list(reversed(stypes)) if swapped else [DENSE] * len(stypes)


ELEMENTWISE = SparseSupport(_shared, kernels.on_union)
ADDITION = replace(ELEMENTWISE, gradient_storage=_gradient_passes)
ADDITION_OF_ROWS = replace(ADDITION, storage=_all_rows)
PRODUCT = SparseSupport(_product, kernels.on_union, gradient_storage=_product_gradients)
SCALES_CSR = SparseSupport(_when([CSR, DENSE]), kernels.on_first_pattern)
SCALES_ROWS = SparseSupport(_kept_if(lambda p: True, ROWS), kernels.on_first_pattern)

# Copies, and parts of an array

COPY = SparseSupport(_shared, products.cast_storage, "kernel", _gradient_passes)
CAST = replace(COPY, storage=lambda stypes, p: str(p.stype))
COPY_LIKE_SECOND = SparseSupport(lambda stypes, p: stypes[1], products.cast_storage, "kernel")
ZEROS = SparseSupport(kernel=kernels.zeros)
ZEROS_LIKE = SparseSupport(_shared, kernels.zeros_like, "none")
SLICE = SparseSupport(_when([CSR], lambda p: p.step in ((), (None,), (1,))), kernels.slice_csr)
TAKE = SparseSupport(
    _when([CSR, DENSE], lambda p: p.axis == 0 and p.mode != "raise"), kernels.take_csr
)
CONCAT = SparseSupport(
    lambda stypes, p: CSR if set(stypes) == {CSR} and p.dim == 0 else DENSE, kernels.concat_csr
)
RETAIN = SparseSupport(_when([ROWS, DENSE]), products.retain, "kernel", _gradient_like_data)

# Reductions

SUM = SparseSupport(kernel=functools.partial(kernels.reduce, "sum"))
MEAN = SparseSupport(kernel=functools.partial(kernels.reduce, "mean"))
NORM = SparseSupport(kernel=functools.partial(kernels.reduce, "norm"))
COUNT = SparseSupport(kernel=kernels.count_stored, gradient="none")
SQUARE_SUM = SparseSupport(
    _when([ROWS], lambda p: p.axis == (1,) and p.keepdims and not p.exclude),
    products.square_sum,
    "kernel",
    _gradient_like_data,
)

# Layers


def _dot(stypes: Sequence[str], p: Params) -> str:
    if p.forward_stype is not None:
        return str(p.forward_stype)
    lhs, rhs = stypes
    if lhs == CSR and rhs != CSR and p.transpose_a and not p.transpose_b:
        return ROWS
    return CSR if (lhs, rhs) == (DENSE, CSR) and not p.transpose_a else DENSE


def _dot_gradients(stypes: Sequence[str], head: str, p: Params) -> list[str]:
    by_rows = stypes[0] == CSR and head != CSR and not (p.transpose_a or p.transpose_b)
    return [DENSE, ROWS if by_rows else DENSE]


def _batch_norm(stypes: Sequence[str], p: Params) -> str:
    if p.fix_gamma and set(stypes) != {DENSE}:
        raise ValueError("fix_gamma=True cannot be used with sparse arrays")
    return DENSE


DOT = SparseSupport(_dot, products.dot, "kernel", _dot_gradients)
BATCH_NORM = SparseSupport(_batch_norm)
EMBEDDING = SparseSupport(
    kernel=products.embedding,
    gradient="kernel",
    gradient_storage=lambda stypes, head, p: [DENSE, ROWS if p.sparse_grad else DENSE],
)
SPARSE_EMBEDDING = replace(EMBEDDING, gradient_storage=lambda stypes, head, p: [DENSE, ROWS])
LAZY_UPDATE = SparseSupport(lambda stypes, p: _all_rows(stypes[:2], p), kernels.update, "none")

# Operators whose own function takes sparse tensors


def _mixed(stypes: Sequence[str], p: Params) -> str:
    if set(stypes) != {DENSE}:
        raise ValueError("its outputs differ in their storage types, so it runs only on arrays")
    return DENSE


NATIVE = SparseSupport(native=True)
NATIVE_CSR = replace(NATIVE, storage=_kept_if(lambda p: True, CSR))
NATIVE_MIXED = replace(NATIVE, storage=_mixed)
