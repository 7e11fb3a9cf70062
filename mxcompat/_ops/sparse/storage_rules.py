"""Which storage type an operator gives its result, and the gradients of its inputs.

These are MXNet's rules for a CPU, used on every device. Whatever has no rule is dense.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ..framework.call import Call
from ..framework.rules import Params
from .layout import CSR, DENSE, ROWS

Rule = Callable[[Sequence[str], Params], str]


def _shared(stypes: Sequence[str], p: Params) -> str:
    return stypes[0] if len(set(stypes)) == 1 else DENSE


def _kept_if(holds: Callable[[Params], object], *only: str) -> Rule:
    """The first input's type is kept where `holds`, if it is one of `only` or none is named."""
    return lambda stypes, p: stypes[0] if (not only or stypes[0] in only) and holds(p) else DENSE


def _when(wanted: Sequence[str], holds: Callable[[Params], object] = lambda p: True) -> Rule:
    return lambda stypes, p: wanted[0] if list(stypes) == list(wanted) and holds(p) else DENSE


def _product(stypes: Sequence[str], p: Params) -> str:
    kinds = set(stypes) - {DENSE}
    return kinds.pop() if len(kinds) == 1 else DENSE


def _sum(stypes: Sequence[str], p: Params = None) -> str:
    return ROWS if set(stypes) == {ROWS} else DENSE


def _dot(stypes: Sequence[str], p: Params) -> str:
    if p.forward_stype is not None:
        return str(p.forward_stype)
    lhs, rhs = stypes
    if lhs == CSR and rhs != CSR and p.transpose_a and not p.transpose_b:
        return ROWS
    return CSR if (lhs, rhs) == (DENSE, CSR) and not p.transpose_a else DENSE


def _batch_norm(stypes: Sequence[str], p: Params) -> str:
    if p.fix_gamma and set(stypes) != {DENSE}:
        raise ValueError("fix_gamma=True cannot be used with sparse arrays")
    return DENSE


_KEEP_ZERO = """
    abs arcsin arcsinh arctan arctanh cbrt ceil degrees expm1 fix floor log1p negative radians relu
    rint round sign sin sinh sqrt square tan tanh trunc BlockGrad make_loss _copy _mul_scalar
    _div_scalar _scatter_plus_scalar _scatter_minus_scalar _contrib_round_ste _contrib_sign_ste
    _contrib_gradientmultiplier
"""

#: Operators of one input that, for a sparse result, act on each stored value alone.
VALUE_BY_VALUE: dict[str, Rule] = {
    **dict.fromkeys(_KEEP_ZERO.split(), _shared),
    "_plus_scalar": _kept_if(lambda p: p.scalar == 0),
    "_minus_scalar": _kept_if(lambda p: p.scalar == 0),
    "_equal_scalar": _kept_if(lambda p: p.scalar != 0),
    "_not_equal_scalar": _kept_if(lambda p: p.scalar == 0),
    "_greater_scalar": _kept_if(lambda p: p.scalar >= 0),
    "_greater_equal_scalar": _kept_if(lambda p: p.scalar > 0),
    "_lesser_scalar": _kept_if(lambda p: p.scalar <= 0),
    "_lesser_equal_scalar": _kept_if(lambda p: p.scalar < 0),
    "clip": _kept_if(lambda p: p.a_min <= 0 <= p.a_max),
    "_contrib_quadratic": _kept_if(lambda p: p.c == 0, CSR),
}

_COMBINING = ("elemwise_add", "elemwise_sub", "_grad_add", "_maximum", "_minimum", "_hypot")

#: Operators of several inputs that, for a sparse result, act on each stored place alone.
PLACE_BY_PLACE: dict[str, Rule] = {
    **dict.fromkeys(_COMBINING, _shared),
    "add_n": _sum,
    "elemwise_mul": _product,
    "broadcast_mul": _when([CSR, DENSE]),
    "broadcast_div": _when([CSR, DENSE]),
    "_scatter_elemwise_div": _kept_if(lambda p: True, ROWS),
}

#: Updates that can skip the rows that a row-sparse gradient lacks.
LAZY_UPDATES = (
    "sgd_update",
    "sgd_mom_update",
    "adam_update",
    "ftrl_update",
    "_sparse_adagrad_update",
    "_contrib_group_adagrad_update",
)


def _mixed(stypes: Sequence[str], p: Params) -> str:
    if set(stypes) != {DENSE}:
        raise ValueError("its outputs differ in their storage types, so it runs only on arrays")
    return DENSE


#: DGL's operators, which make their own sparse results.
GRAPH_OPERATORS: dict[str, Rule] = {
    "_contrib_edge_id": lambda stypes, p: DENSE,
    "_contrib_dgl_adjacency": _kept_if(lambda p: True, CSR),
    "_contrib_dgl_subgraph": _kept_if(lambda p: True, CSR),
    "_contrib_dgl_graph_compact": _kept_if(lambda p: True, CSR),
    "_contrib_dgl_csr_neighbor_uniform_sample": _mixed,
    "_contrib_dgl_csr_neighbor_non_uniform_sample": _mixed,
}

_RULES: dict[str, Rule] = {
    **GRAPH_OPERATORS,
    **VALUE_BY_VALUE,
    **PLACE_BY_PLACE,
    **dict.fromkeys(LAZY_UPDATES, lambda stypes, p: _sum(stypes[:2])),
    "zeros_like": _shared,
    "cast_storage": lambda stypes, p: str(p.stype),
    "dot": _dot,
    "slice": _when([CSR], lambda p: p.step in ((), (None,), (1,))),
    "take": _when([CSR, DENSE], lambda p: p.axis == 0 and p.mode != "raise"),
    "Concat": lambda stypes, p: CSR if set(stypes) == {CSR} and p.dim == 0 else DENSE,
    "_sparse_retain": _when([ROWS, DENSE]),
    "_square_sum": _when([ROWS], lambda p: p.axis == (1,) and p.keepdims and not p.exclude),
    "_identity_with_attr_like_rhs": lambda stypes, p: stypes[1],
    "BatchNorm": _batch_norm,
}

#: The operators that can give a sparse result for dense inputs.
SOURCES = ("cast_storage", "dot")


def result_stype(call: Call, stypes: Sequence[str]) -> str:
    """The storage type of the outputs of `call`."""
    rule = _RULES.get(call.op.name)
    return DENSE if rule is None else rule(stypes, call.params)


_PASS_GRADIENT = {
    *("_copy", "cast_storage", "negative", "_mul_scalar", "_div_scalar", "_plus_scalar"),
    *("_minus_scalar", "_scatter_plus_scalar", "_scatter_minus_scalar"),
    *("elemwise_add", "elemwise_sub", "add_n"),
}
_SCALE_GRADIENT = {"square", "relu", "abs", "sign", "cos", "cosh"}


def gradient_stypes(call: Call, stypes: Sequence[str], head: str) -> list[str]:
    """The storage type of each input's gradient, where that of the output's is `head`."""
    name, p = call.op.name, call.params
    if name in _PASS_GRADIENT:
        return [head] * len(stypes)
    if name in _SCALE_GRADIENT:
        return [_shared([head, *stypes], p)]
    if name in ("_sparse_retain", "_square_sum"):
        return [stypes[0], DENSE][: len(stypes)]
    if name == "_contrib_SparseEmbedding" or (name == "Embedding" and p.sparse_grad):
        return [DENSE, ROWS]
    if name == "dot" and stypes[0] == CSR and head != CSR and not (p.transpose_a or p.transpose_b):
        return [DENSE, ROWS]
    if name == "elemwise_mul" and head == DENSE and set(stypes) == {CSR, DENSE}:
        return list(reversed(stypes))
    return [DENSE] * len(stypes)
