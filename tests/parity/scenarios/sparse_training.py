"""Sparse gradients, and the updates that use them."""

import itertools

import mxnet as mx

from parity.sparse_samples import STYPES, parts, sample

nd, sym = mx.nd, mx.sym
SIZES = {"input_dim": 4, "output_dim": 3}

#: Functions of a CSR matrix `x`, row numbers `i` and a 4x3 weight `w`, for `nd` and `sym` alike.
MODELS = {
    "embedding": lambda F, x, i, w: F.Embedding(i, w, sparse_grad=True, **SIZES),
    "embedding twice": lambda F, x, i, w: (
        F.Embedding(i, w, sparse_grad=True, **SIZES)
        * F.Embedding(3 - i, w, sparse_grad=True, **SIZES)
    ),
    "dot": lambda F, x, i, w: F.dot(x, w),
    "dot transposed": lambda F, x, i, w: F.dot(x, w, transpose_a=True),
    "dot of a square": lambda F, x, i, w: F.dot(F.square(x), w * 2),
    "square": lambda F, x, i, w: F.square(w) * 3,
    "exp": lambda F, x, i, w: F.exp(w),
    "cast": lambda F, x, i, w: F.cast_storage(w, stype="row_sparse") * 2,
}
ROW_SPARSE_MODELS = {
    "retain": lambda F, x, i, w: F.cast_storage(F.sparse.retain(w, F.slice(i, 0, 2)), "default"),
    "square sum": lambda F, x, i, w: F._internal._square_sum(w, axis=1, keepdims=True),
    "factorisation": lambda F, x, i, w: F.dot(x, F._internal._square_sum(w, 1, True)),
}


def _features():
    return nd.array([[0, 2, 0, 0], [0, 0, 0, 0], [3, -1, 0, 0], [0, 0, 0, 1]]).tostype("csr")


def _each_model():
    for stype in STYPES[:2]:
        models = {**MODELS, **ROW_SPARSE_MODELS} if stype == "row_sparse" else MODELS
        for name, model in models.items():
            arrays = {"x": _features(), "i": nd.array([1, 2, 1]), "w": sample(stype, 2)}
            yield f"{name} {stype}", model, arrays


def _symbol(model, arrays):
    return model(sym, *(sym.var(name, stype=array.stype) for name, array in arrays.items()))


def _recorded(function, weight):
    weight.attach_grad(stype="row_sparse")
    with mx.autograd.record():
        result = function()
    result.backward()
    return [result.stype, parts(weight.grad)]


def gradients_on_arrays():
    return {
        name: _recorded(lambda: model(nd, *arrays.values()), arrays["w"])  # noqa: B023
        for name, model, arrays in _each_model()
    }


def gradients_of_cached_graphs():
    seen = {}
    for name, model, arrays in _each_model():
        symbol = _symbol(model, arrays)
        graph, inputs = nd.CachedOp(symbol), [arrays[key] for key in symbol.list_inputs()]
        seen[name] = _recorded(lambda: graph(*inputs), arrays["w"])  # noqa: B023
    return seen


def gradients_in_executors():
    seen = {}
    for name, model, arrays in _each_model():
        symbol = _symbol(model, arrays)
        given = {key: arrays[key] for key in symbol.list_inputs()}
        shapes = {key: array.shape for key, array in given.items()}
        executor = symbol.simple_bind(mx.cpu(), grad_req={"w": "write"}, **shapes)
        (output,) = executor.forward(is_train=True, **given)
        executor.backward(nd.ones(output.shape).tostype(output.stype))
        seen[name] = [output.stype, parts(executor.grad_dict["w"])]
    return seen


def gradient_of_a_csr_matrix():
    seen = []
    for swap in (False, True):
        matrix, other = _features(), nd.arange(16).reshape((4, 4))
        matrix.attach_grad(stype="default")
        other.attach_grad()
        with mx.autograd.record():
            result = (
                nd.dot(other, matrix, forward_stype="default") if swap else nd.dot(matrix, other)
            )
        result.backward(nd.arange(16).reshape((4, 4)))
        seen.append(other.grad)
    return seen


def _updated(name, weight_stype, state_stype, states, width=3, **params):
    weight = sample(weight_stype, 2)
    history = [nd.full((4, width), 0.1).tostype(state_stype) for _ in range(states)]
    function = getattr(nd.sparse, name, None) or getattr(nd.contrib, name)
    for which in (0, 1):
        function(weight, sample("row_sparse", which), *history, lr=0.1, out=weight, **params)
    return [weight.stype, weight.asnumpy(), *(state.asnumpy() for state in history)]


def lazy_updates():
    seen, decay = {}, {"wd": 0.2, "rescale_grad": 0.5, "clip_gradient": 0.4}
    storages = ("default",) * 2, ("row_sparse",) * 2, ("row_sparse", "default")
    for stypes, lazy in itertools.product(storages, (True, False)):
        params = {"lazy_update": lazy, **decay}
        seen[f"{stypes} {lazy}"] = [
            _updated("sgd_update", *stypes, 0, **params),
            _updated("sgd_mom_update", *stypes, 1, momentum=0.9, **params),
            _updated("adam_update", *stypes, 2, **params),
        ]
    for stypes in storages[:2]:
        seen[str(stypes)] = [
            _updated("ftrl_update", *stypes, 2, **decay),
            _updated("adagrad_update", *stypes, 1, epsilon=0.1),
            _updated("group_adagrad_update", *stypes, 1, width=1, clip_gradient=0.6),
        ]
    return seen
