"""Checking a symbol's outputs and gradients against expected values or finite differences."""

from __future__ import annotations

import time
from collections.abc import Sequence
from typing import Any

import numpy as np

from .. import ndarray as nd
from .. import symbol
from ..context import Context, current_context
from ..symbol.functions import call
from .comparing import Tolerance, as_numpy, assert_almost_equal, default_numeric_eps, get_tolerance

__all__ = [
    "check_numeric_gradient",
    "check_speed",
    "check_symbolic_backward",
    "check_symbolic_forward",
    "numeric_grad",
    "simple_forward",
]

_WEIGHTS = "__random_proj"


def _by_name(names: Sequence[str], values: Any) -> dict[str, Any]:
    """A dict from a dict, a sequence in the order of `names`, or one string for all."""
    if isinstance(values, str):
        return dict.fromkeys(names, values)
    return dict(values if isinstance(values, dict) else zip(names, values, strict=False))


def _as_ndarray(value: Any, ctx: Context | None, dtype: Any) -> Any:
    """NumPy values become NDArrays of `dtype`, where "asnumpy" keeps their own."""
    if not isinstance(value, np.ndarray):
        return value
    return nd.array(value, ctx, value.dtype if isinstance(dtype, str) else dtype)


def _inputs(names: Sequence[str], values: Any, ctx: Context, dtype: Any) -> dict[str, Any]:
    if isinstance(values, dict) and values.keys() != set(names):
        raise ValueError(f"the symbol takes {sorted(names)}, but was given {sorted(values)}")
    named = _by_name(names, values)
    return {name: _as_ndarray(named[name], ctx, dtype) for name in sorted(named)}


def _bindings(
    sym: Any, location: Any, aux_states: Any, ctx: Context, dtype: Any
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The arguments, and copies of the auxiliary states, as NDArrays by name."""
    allowed = "asnumpy", np.float16, np.float32, np.float64
    assert dtype in allowed, f"dtype must be one of {allowed}, not {dtype}"
    arguments = _inputs(sym.list_arguments(), location, ctx, dtype)
    if aux_states is None:
        return arguments, {}
    states = _inputs(sym.list_auxiliary_states(), aux_states, ctx, dtype)
    return arguments, {name: _as_ndarray(as_numpy(v), ctx, dtype) for name, v in states.items()}


def _check_gradient(
    name: str, request: str, wanted: Any, before: np.ndarray, after: Any, **tolerances: Any
) -> None:
    if request == "add":
        after = as_numpy(after) - before
    elif request == "null":
        wanted = before
    elif request != "write":
        raise ValueError(f"the grad_req of {name} is {request!r}, not write, add or null")
    assert_almost_equal(wanted, after, names=(f"expected d{name}", f"d{name}"), **tolerances)


def simple_forward(
    sym: Any, ctx: Context | None = None, is_train: bool = False, **inputs: Any
) -> Any:
    """Run a symbol on NumPy inputs. Returns its NumPy output, or a list of several."""
    arguments = {name: nd.array(value, ctx) for name, value in inputs.items()}
    outputs = sym.bind(ctx or current_context(), arguments).forward(is_train)
    return outputs[0].asnumpy() if len(outputs) == 1 else [each.asnumpy() for each in outputs]


def numeric_grad(
    executor: Any,
    location: dict[str, np.ndarray],
    aux_states: dict[str, np.ndarray] | None = None,
    eps: float = 1e-4,
    use_forward_train: bool = True,
    dtype: Any = np.float32,
) -> dict[str, np.ndarray]:
    """Central differences of the sum of the executor's first output, for each float argument."""
    arguments, states = executor.arg_dict, executor.aux_dict

    def assign(target: Any, values: Any) -> None:
        dense = target.stype == "default"
        target[:] = values if dense else nd.array(values, dtype=dtype).tostype(target.stype)

    def output_at(name: str, point: np.ndarray, index: int, step: float) -> np.ndarray:
        moved = point.copy()
        moved.flat[index] += step
        assign(arguments[name], moved)
        for key, values in (aux_states or {}).items():
            assign(states[key], values)
        return executor.forward(is_train=use_forward_train)[0].asnumpy()

    for name, point in location.items():
        if arguments[name].stype == "default":
            assign(arguments[name], point)
    slopes = {name: np.zeros(point.shape, dtype) for name, point in location.items()}
    for name, point in location.items():
        if point.dtype.kind == "f":
            for index in range(point.size):
                above, below = (output_at(name, point, index, s) for s in (eps / 2, -eps / 2))
                slopes[name].flat[index] = (above - below).sum() / eps
            assign(arguments[name], point)
    return slopes


def check_numeric_gradient(
    sym: Any,
    location: Any,
    aux_states: Any = None,
    numeric_eps: Tolerance = None,
    rtol: Tolerance = None,
    atol: Tolerance = None,
    grad_nodes: Any = None,
    use_forward_train: bool = True,
    ctx: Context | None = None,
    grad_stype_dict: dict[str, str] | None = None,
    dtype: Any = np.float32,
) -> None:
    """Assert that backward agrees with finite differences of a random weighting of the output.

    `grad_nodes` lists the arguments to check, or maps them to their grad_req; all by default.
    """
    ctx = ctx or current_context()
    arguments, states = _bindings(sym, location, aux_states, ctx, dtype)
    points = {name: value.asnumpy() for name, value in arguments.items()}
    start = {name: value.asnumpy() for name, value in states.items()}
    requests = sym.list_arguments() if grad_nodes is None else grad_nodes
    if not isinstance(requests, dict):
        requests = dict.fromkeys(requests, "write")

    shape = sym.infer_shape(**{name: point.shape for name, point in points.items()})[1][0]
    arguments[_WEIGHTS] = nd.array(np.random.rand(*shape) + 0.1, ctx, dtype)
    before = {n: np.random.normal(0, 0.01, arguments[n].shape) for n in (*requests, _WEIGHTS)}
    grads = {name: nd.array(values, ctx, dtype) for name, values in before.items()}
    for name, stype in (grad_stype_dict or {}).items():
        if name in grads and stype in ("csr", "row_sparse"):
            grads[name] = nd.zeros(grads[name].shape, ctx, dtype, stype)

    plain = sym.as_nd_ndarray() if hasattr(sym, "as_nd_ndarray") else sym
    loss = call("make_loss", plain * symbol.Variable(_WEIGHTS))
    executor = loss.bind(ctx, arguments, grads, requests, states or None)
    eps = get_tolerance(executor.forward(is_train=True)[0], numeric_eps, default_numeric_eps())
    assert eps >= 1e-5 or dtype == np.float64, f"a step of {eps} is lost in {dtype.__name__}"
    executor.backward()
    wanted = {name: points[name] for name in requests}
    slopes = numeric_grad(executor, wanted, start, eps, use_forward_train, dtype)
    for name, request in requests.items():
        found = grads[name]
        _check_gradient(name, request, slopes[name], before[name], found, rtol=rtol, atol=atol)


def check_symbolic_forward(
    sym: Any,
    location: Any,
    expected: Any,
    rtol: Tolerance = None,
    atol: Tolerance = None,
    aux_states: Any = None,
    ctx: Context | None = None,
    equal_nan: bool = False,
    dtype: Any = np.float32,
) -> list[Any]:
    """Assert that the outputs in inference mode are `expected`, and return them."""
    ctx = ctx or current_context()
    arguments, states = _bindings(sym, location, aux_states, ctx, dtype)
    outputs = sym.bind(ctx, arguments, aux_states=states or None).forward(is_train=False)
    names = sym.list_outputs()
    if isinstance(expected, dict):
        expected = [expected[name] for name in names]
    for name, wanted, found in zip(names, expected, outputs, strict=False):
        assert_almost_equal(wanted, found, rtol, atol, (f"expected {name}", name), equal_nan)
    return outputs


def check_symbolic_backward(
    sym: Any,
    location: Any,
    out_grads: Any,
    expected: Any,
    rtol: Tolerance = None,
    atol: Tolerance = None,
    aux_states: Any = None,
    grad_req: Any = "write",
    ctx: Context | None = None,
    grad_stypes: dict[str, str | None] | None = None,
    equal_nan: bool = False,
    dtype: Any = np.float32,
) -> dict[str, Any]:
    """Assert that the gradients for `out_grads` are `expected`, and return them by name."""
    ctx = ctx or current_context()
    arguments, states = _bindings(sym, location, aux_states, ctx, dtype)
    expected, requests = (_by_name(sym.list_arguments(), each) for each in (expected, grad_req))
    # The buffers start as noise, which shows whether each request was honoured.
    before = {name: np.random.normal(size=expected[name].shape) for name in sorted(expected)}
    grads = {}
    for name, noise in before.items():
        kind = expected[name].dtype if isinstance(dtype, str) else dtype
        stype = grad_stypes[name] if grad_stypes and name in grad_stypes else None
        dense = stype in (None, "default")
        grads[name] = (
            nd.array(noise, ctx, kind) if dense else nd.zeros(noise.shape, ctx, kind, stype)
        )

    if isinstance(out_grads, dict):
        out_grads = {name: _as_ndarray(each, ctx, dtype) for name, each in out_grads.items()}
    elif out_grads is not None:
        out_grads = [_as_ndarray(each, ctx, dtype) for each in out_grads]
    executor = sym.bind(ctx, arguments, grads, requests, states or None)
    executor.forward(is_train=True)
    executor.backward(out_grads)
    tolerances = {"rtol": rtol, "atol": atol, "equal_nan": equal_nan}
    for name, wanted in expected.items():
        _check_gradient(name, requests[name], wanted, before[name], grads[name], **tolerances)
    return grads


def check_speed(
    sym: Any,
    location: dict[str, np.ndarray] | None = None,
    ctx: Context | None = None,
    N: int = 20,
    grad_req: Any = None,
    typ: str = "whole",
    **kwargs: Any,
) -> float:
    """The mean seconds of a "forward" or a "whole" pass, at `location` or at the given shapes."""
    if typ not in ("whole", "forward"):
        raise ValueError(f"typ is 'whole' or 'forward', not {typ!r}")
    shapes = kwargs if location is None else {name: v.shape for name, v in location.items()}
    executor = sym.simple_bind(ctx or current_context(), grad_req or "write", **shapes)
    for name, target in executor.arg_dict.items():
        if location is None or name in location:
            target[:] = location[name] if location else np.random.normal(size=target.shape)

    def run(passes: int) -> float:
        start = time.perf_counter()
        for _ in range(passes):
            outputs = executor.forward(is_train=typ == "whole")
            if typ == "whole":
                executor.backward(outputs)
        nd.waitall()
        return (time.perf_counter() - start) / passes

    run(1)
    return run(N)
