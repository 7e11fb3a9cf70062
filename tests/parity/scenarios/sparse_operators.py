"""Operators on sparse arrays: what their results store, on arrays and in executors."""

import itertools

import mxnet as mx
import numpy as np

from parity.recordings import refusal
from parity.sparse_samples import STYPES, parts, sample

nd = mx.nd
SPARSE = STYPES[1:]


def _operator(package, name):
    owner = next(x for x in (package, package._internal, package.contrib) if hasattr(x, name))
    return getattr(owner, name)


def _run(name, *arrays, **params):
    """What an operator gives. An executor must give the same."""
    result = parts(_operator(nd, name)(*arrays, **params))
    variables = [mx.sym.var(f"in{i}") for i in range(len(arrays))]
    executor = _operator(mx.sym, name)(*variables, **params).bind(mx.cpu(), list(arrays))
    assert parts(executor.forward()[0]) == result
    return result


def one_input():
    names = "abs sign square relu tanh expm1 negative round exp cos sigmoid zeros_like ones_like"
    names += " BlockGrad identity make_loss transpose sum mean norm max"
    return {f"{n} {s}": _run(n, sample(s)) for n in names.split() for s in SPARSE}


def with_a_number():
    names = "plus minus rminus mul div maximum equal not_equal greater greater_equal lesser"
    names += " lesser_equal scatter_plus scatter_minus"
    return {
        f"{name} {stype} {scalar}": _run(f"_{name}_scalar", sample(stype), scalar=scalar)
        for name, stype, scalar in itertools.product(names.split(), SPARSE, (0, 0.5))
        if scalar or name != "div"
    }


def parameters_that_keep_zero():
    clips = [_run("clip", sample(s), a_min=low, a_max=0.3) for s in SPARSE for low in (-1, 0)]
    return clips + [_run("quadratic", sample(s), a=1, b=2, c=c) for s in SPARSE for c in (0, 1)]


def two_inputs():
    names = (
        "elemwise_add elemwise_sub elemwise_mul _maximum _hypot broadcast_add broadcast_mul add_n"
    )
    seen = {}
    for name, lhs, rhs in itertools.product(names.split(), STYPES, STYPES):
        if lhs == rhs == "csr":
            # MXNet leaves these columns unsorted, and unused memory after them.
            result = _operator(nd, name)(sample(lhs), sample(rhs, 1))
            seen[f"{name} csr csr"] = [result, getattr(result, "indptr", None)]
        else:
            seen[f"{name} {lhs} {rhs}"] = _run(name, sample(lhs), sample(rhs, 1))
    return seen


def broadcast_against_csr():
    others = nd.array([1, 2, 4]), nd.array([[1, 2, 4]]), nd.array([[1], [2], [4], [8]])
    names = "broadcast_add", "broadcast_sub", "broadcast_mul", "broadcast_div"
    return [_run(name, sample("csr"), other) for name in names for other in others]


def scattered_division():
    pairs = itertools.product(STYPES, STYPES)
    return [_run("_scatter_elemwise_div", sample(lhs), sample(rhs, 2)) for lhs, rhs in pairs]


def products():
    seen = {}
    for lhs, rhs, flip_a, flip_b in itertools.product(STYPES, STYPES, (0, 1), (0, 1)):
        second = sample("default", 1)
        second = (second if flip_a != flip_b else second.T).tostype(rhs)
        flips = {"transpose_a": flip_a, "transpose_b": flip_b}
        seen[f"{lhs} {rhs} {flip_a} {flip_b}"] = _run("dot", sample(lhs), second, **flips)
    return seen


def products_with_a_chosen_storage():
    pairs = ("csr", "default"), ("default", "default"), ("default", "csr")
    return [
        _run("dot", sample(lhs), sample(rhs, 1), transpose_a=True, forward_stype=wanted)
        for (lhs, rhs), wanted in itertools.product(pairs, STYPES)
    ]


def products_of_other_shapes():
    nothing = nd.sparse.zeros("csr", (4, 3))
    return [
        _run("dot", nothing, nd.ones((3, 2))),
        _run("dot", nothing, nd.ones((4, 2)), transpose_a=True),
        _run("dot", sample("csr", dtype="float64"), nd.ones((3, 1), dtype="float64")),
    ]


def rows_of_csr():
    matrix, picks = sample("csr"), nd.array([2, -1, 0, 6, 2])
    return [
        _run("slice", matrix, begin=(1,), end=(3,)),
        _run("slice", matrix, begin=(-4, 1), end=(None, 2)),
        _run("slice", matrix, begin=(0,), end=(4,), step=(2,)),
        *(_run("take", matrix, picks, mode=mode) for mode in ("clip", "wrap")),
        *(_run("concat", matrix, sample("csr", 1), dim=dim) for dim in (0, 1)),
        *(_run("getnnz", matrix, axis=axis) for axis in (None, 1)),
    ]


def reductions():
    seen = [_run(n, sample("csr"), axis=axis) for n in ("sum", "mean", "norm") for axis in (0, 1)]
    seen.append(_run("sum", sample("csr"), axis=1, keepdims=True))
    for axis, keepdims in itertools.product((0, 1), (False, True)):
        seen.append(_run("_square_sum", sample("row_sparse"), axis=axis, keepdims=keepdims))
    return seen


def casts():
    pairs = [pair for pair in itertools.product(STYPES, STYPES) if set(pair) != set(SPARSE)]
    return [_run("cast_storage", sample(source), stype=target) for source, target in pairs]


def retained():
    arrays = sample("row_sparse"), nd.sparse.zeros("row_sparse", (4, 3))
    return [parts(nd.sparse.retain(x, nd.array(rows))) for x in arrays for rows in ([1, 2], [3])]


def rows_of_a_sparse_table():
    table, sizes = sample("row_sparse"), {"input_dim": 4, "output_dim": 3}
    return [
        _run("Embedding", nd.array([[2, 1], [0, 2]]), table, **sizes),
        refusal(nd.Embedding, nd.array([4]), table, **sizes),
    ]


def into_another_storage_type():
    seen = []
    for source, target in itertools.product(STYPES, STYPES):
        out = sample(target, 2)
        seen.append([nd.square(sample(source), out=out) is out, out.stype, out.asnumpy()])
    return [*seen, refusal(nd.square, sample("csr"), out=nd.sparse.zeros("csr", (3, 3)))]


def sparse_states_of_batch_norm():
    def normalised(fix_gamma):
        ones = [nd.ones(3).tostype("row_sparse") for _ in range(4)]
        return nd.BatchNorm(sample("row_sparse"), *ones, fix_gamma=fix_gamma)

    return normalised(False), refusal(normalised, True)


def not_a_number_stays_where_it_is():
    poisoned = nd.array([[1], [np.nan], [2]])
    return parts(sample("csr") * np.inf)[0], nd.dot(sample("csr"), poisoned)
