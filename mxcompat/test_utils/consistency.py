"""Checking that two ways to compute one thing agree: devices, dtypes, optimizers, hybridizing."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from .. import autograd
from .. import ndarray as nd
from ..util import use_np
from .comparing import Tolerance, assert_almost_equal, compare_ndarray_tuple, get_tols
from .inputs import rand_ndarray

__all__ = ["check_consistency", "check_gluon_hybridize_consistency", "compare_optimizer"]


def _coarsest(*dtypes: Any) -> Any:
    return min(dtypes, key=lambda dtype: np.dtype(dtype).itemsize)


def check_consistency(
    sym: Any,
    ctx_list: Sequence[dict[str, Any]],
    scale: float = 1.0,
    grad_req: Any = "write",
    arg_params: dict[str, Any] | None = None,
    aux_params: dict[str, Any] | None = None,
    rtol: Tolerance = None,
    atol: Tolerance = None,
    raise_on_err: bool = True,
    ground_truth: dict[str, Any] | None = None,
    equal_nan: bool = False,
    use_uniform: bool = False,
    rand_type: Any = np.float64,
) -> dict[str, Any]:
    """Bind a symbol, or one each, with every dict of `simple_bind` arguments, and compare.

    The executor with the most precise output is the reference unless `ground_truth` is given.
    Returns the reference's outputs and gradients by name.
    """
    assert len(ctx_list) > 1, "there must be at least two settings to compare"
    symbols = list(sym) if isinstance(sym, (list, tuple)) else [sym] * len(ctx_list)
    interfaces = [(each.list_arguments(), each.list_outputs()) for each in symbols]
    assert interfaces == interfaces[:1] * len(ctx_list), "each setting needs a like symbol"
    executors = [
        each.simple_bind(grad_req=grad_req, **setting)
        for each, setting in zip(symbols, ctx_list, strict=True)
    ]
    values = {} if arg_params is None else arg_params
    for name, target in sorted(executors[0].arg_dict.items()):
        if name not in values:
            draw: Any = np.random.uniform if use_uniform else np.random.normal
            spread = (-0.92 * scale, 0.92 * scale) if use_uniform else (0, scale)
            values[name] = draw(*spread, target.shape).astype(rand_type)
    for executor in executors:
        for name, target in executor.arg_dict.items():
            target[:] = values[name]
        for name, target in executor.aux_dict.items():
            target[:] = (aux_params or {}).get(name, 0)
        executor.forward(is_train=False)
    reference = max(executors, key=lambda each: np.dtype(each.outputs[0].dtype).itemsize)

    def results(executor: Any, gradients: bool) -> dict[str, Any]:
        return executor.output_dict | (executor.grad_dict if gradients else {})

    def compare(phase: str, gradients: bool) -> None:
        truth = ground_truth or results(reference, gradients)
        for number, executor in enumerate(executors):
            for name, found in results(executor, gradients).items():
                if executor is reference or (found is None and truth[name] is None):
                    continue
                # A gradient is no more precise than the output that it came from.
                coarse = found.astype(_coarsest(found.dtype, executor.outputs[0].dtype))
                labels = f"{name} in {phase} with setting {number}", "reference"
                tolerances = get_tols(coarse, truth[name], rtol, atol)
                try:
                    assert_almost_equal(found, truth[name], *tolerances, labels, equal_nan)
                except AssertionError as error:
                    if raise_on_err:
                        raise
                    print(error)

    compare("inference", gradients=False)
    if grad_req != "null":
        # All get the same head gradients, rounded so that each can hold them exactly.
        alike = zip(*(executor.forward(is_train=True) for executor in executors), strict=True)
        heads = [each[0].astype(_coarsest(*(o.dtype for o in each))).asnumpy() for each in alike]
        for executor in executors:
            pairs = zip(heads, executor.outputs, strict=True)
            executor.backward([nd.array(h, o.context, o.dtype).tostype(o.stype) for h, o in pairs])
        compare("training", gradients=True)
    return ground_truth or results(reference, grad_req != "null")


def _dense_and_stored(shape: Any, stype: str, dtype: Any, density: float | None) -> tuple[Any, Any]:
    if stype == "default":
        stored = nd.random.uniform(shape=shape, dtype=dtype)
    else:
        stored = rand_ndarray(shape, stype, density, dtype)
    return stored.copy().tostype("default"), stored


def compare_optimizer(
    opt1: Any,
    opt2: Any,
    shape: Any,
    dtype: Any,
    w_stype: str = "default",
    g_stype: str = "default",
    rtol: Tolerance = 1e-4,
    atol: Tolerance = 1e-5,
    compare_states: bool = True,
    ntensors: int = 1,
) -> None:
    """Assert that one update by `opt2` equals one by `opt1`, which sees only dense arrays.

    With a list of shapes, `opt2` updates the first `ntensors` in a single call.
    """
    together = isinstance(shape, list)
    assert together or ntensors == 1, "several tensors need a list of shapes"
    shapes = shape[:ntensors] if together else [shape]
    weights1, weights2 = zip(
        *(_dense_and_stored(s, w_stype, dtype, 1) for s in shapes), strict=True
    )
    grads1, grads2 = zip(*(_dense_and_stored(s, g_stype, dtype, None) for s in shapes), strict=True)
    states1 = [opt1.create_state_multi_precision(*each) for each in enumerate(weights1)]
    states2 = [opt2.create_state_multi_precision(*each) for each in enumerate(weights2)]
    if compare_states:
        compare_ndarray_tuple(tuple(states1), states2)
    for index, update in enumerate(zip(weights1, grads1, states1, strict=True)):
        opt1.update_multi_precision(index, *update)
    if together:
        opt2.update_multi_precision(list(range(ntensors)), weights2, grads2, states2)
    else:
        opt2.update_multi_precision(0, weights2[0], grads2[0], states2[0])
    if compare_states:
        compare_ndarray_tuple(tuple(states1), states2, rtol, atol)
    compare_ndarray_tuple(weights1, weights2, rtol, atol)


@use_np
def check_gluon_hybridize_consistency(
    net_builder: Callable[..., Any],
    data_l: Sequence[Any],
    numpy_func: Callable[..., Any] | None = None,
    test_grad: bool = True,
    rtol: Tolerance = 1e-4,
    atol: Tolerance = 1e-4,
) -> None:
    """Assert that a block of `mx.np` arrays computes the same when hybridized, and in NumPy."""
    weights: dict[str, Any] = {}
    first: dict[Any, np.ndarray] = {}
    for hybrid, recorded in itertools.product((False, True), (False, True)[: 1 + test_grad]):
        net = net_builder(prefix="net_")
        net.initialize()
        for name, values in weights.items():
            net.collect_params()[name].set_data(values)
        net.hybridize(hybrid)
        inputs = [each.copy() for each in data_l]
        tracked = inputs if recorded else []
        for each in tracked:
            each.attach_grad()
        with autograd.record() if recorded else autograd.pause():
            output = net(*inputs)
        if recorded:
            output.backward(output)
        weights = weights or {name: each.data() for name, each in net.collect_params().items()}
        for key, found in [("output", output), *enumerate(each.grad for each in tracked)]:
            assert_almost_equal(found, first.setdefault(key, found.asnumpy()), rtol, atol)
    if numpy_func is not None:
        assert_almost_equal(first["output"], numpy_func(*(x.asnumpy() for x in data_l)), rtol, atol)
