"""The optimizer operators. MXNet cannot put most of them in a graph, so they have no `Case`."""

import mxnet as mx
import numpy as np

from parity.cases import _function, uniform
from parity.recordings import refusal, within

MOMENTUM, CLIP = {"momentum": 0.9}, {"rescale_grad": 0.7, "clip_gradient": 0.4}
#: For each update of one weight: its states, and parameters beyond `lr` and `wd`.
SINGLE = {
    "sgd_update": (0, {}),
    "sgd_mom_update": (1, MOMENTUM),
    "nag_mom_update": (1, MOMENTUM),
    "signsgd_update": (0, {}),
    "signum_update": (1, {"wd_lh": 0.2, **MOMENTUM}),
    "adam_update": (2, {"epsilon": 1e-3}),
    "rmsprop_update": (1, {"clip_weights": 0.6, "epsilon": 1e-2}),
    "rmspropalex_update": (3, {"clip_weights": 0.6, "gamma2": 0.8}),
    "ftrl_update": (2, {"lamda1": 0.3, "beta": 0.5}),
    "mp_sgd_update": (1, {}),
    "mp_sgd_mom_update": (2, MOMENTUM),
    "mp_nag_mom_update": (2, MOMENTUM),
}
MULTI_SGD = [f"multi_{mp}sgd_{mom}update" for mp in ("", "mp_") for mom in ("", "mom_")]


def _arrays_for(name, states, dtype="float32", seed=0, shape=(2, 3)):
    """A weight, its gradient and its states. The master weight of a mixed update comes last."""
    mixed = "mp_" in name
    drawn = [uniform(*shape).draw(seed + i).astype("float16" if mixed else dtype) for i in (0, 1)]
    for index in range(states):
        state = uniform(*shape, low=0.2, high=0.4).draw(seed + 2 + index)
        drawn.append(state.astype("float32" if mixed else dtype))
    if mixed:
        drawn[-1] = drawn[0].astype("float32")
    return [mx.nd.array(x, dtype=x.dtype) for x in drawn]


def _two_steps(name, arrays, **params):
    function = _function(mx.nd, name)
    into_new = function(*(x.copy() for x in arrays), **params)
    for _ in range(2):
        assert function(*arrays, out=arrays[0], **params) is arrays[0]
    return [into_new, *arrays]


def one_weight():
    seen = {}
    for name, (states, params) in SINGLE.items():
        variants = {"plain": {}, "decayed": {"wd": 0.3, "rescale_grad": 0.5}}
        for variant, more in {**variants, "clipped": {"wd": 0.3, **CLIP}}.items():
            arrays = _arrays_for(name, states)
            seen[f"{name} {variant}"] = _two_steps(name, arrays, lr=0.1, **params, **more)
    return seen


def double_precision():
    return {
        name: _two_steps(name, _arrays_for(name, states, "float64"), lr=0.1, wd=0.3, **params)
        for name, (states, params) in SINGLE.items()
        if "mp_" not in name
    }


def ftml():
    return [
        _two_steps("ftml_update", _arrays_for("", 3), lr=0.1, t=3, **more)
        for more in ({}, {"wd": 0.3, "rescale_grad": 0.7, "clip_grad": 0.4})
    ]


def adamw():
    seen = []
    for name, states in (("_adamw_update", 2), ("_mp_adamw_update", 3)):
        for scale in (0.5, 0, np.nan, np.inf):
            arrays = [*_arrays_for(name, states), mx.nd.array([scale])]
            params = {"lr": 0.1, "eta": 0.7, "wd": 0.2, "clip_gradient": 0.3}
            _function(mx.nd, name)(*arrays, out=arrays[0], **params)
            seen.append([arrays[0], *arrays[2:-1]])
    return seen


@within(1e-3, 1e-5)  # One unit in the last place of a float16 weight.
def lamb_phases():
    seen = []
    for mp in ("", "mp_"):
        for correct, bounds in (
            (True, {}),
            (False, {"lower_bound": 2}),
            (True, {"upper_bound": 1}),
        ):
            weight, grad, mean, var, *master = arrays = _arrays_for(mp, 3 if mp else 2)
            params = {"t": 4, "wd": 0.1, "bias_correction": correct, **CLIP}
            step = getattr(mx.nd, f"{mp}lamb_update_phase1")(*arrays, **params)
            norms = (master or [weight])[0].norm(), step.norm()
            second = getattr(mx.nd, f"{mp}lamb_update_phase2")
            second(weight, step, *norms, *master, lr=0.1, out=weight, **bounds)
            # MXNet forgets to update the master weight, so that is left out.
            seen.append([step, weight, grad, mean, var])
    return seen


def _several(name, states, *tail, **params):
    first, second = _arrays_for(name, states), _arrays_for(name, states, seed=9, shape=(4,))
    _function(mx.nd, name)(*first, *second, *tail, out=[first[0], second[0]], **params)
    return [*first, *second]


def many_weights():
    seen, lrs, wds = {}, (0.1, 0.3), (0.2, 0.0)
    for name in MULTI_SGD:
        states = ("mp_" in name) + ("mom_" in name)
        params = {"num_weights": 2, **CLIP, **(MOMENTUM if "mom_" in name else {})}
        seen[name] = _several(name, states, lrs=lrs, wds=wds, **params)
        name = f"preloaded_{name}"
        seen[name] = _several(name, states, mx.nd.array(lrs), mx.nd.array(wds), **params)
    for mp, states in (("", 2), ("mp_", 3)):
        name, params = f"_multi_{mp}adamw_update", {"etas": (1, 0.5), "num_weights": 2}
        seen[name] = _several(name, states, mx.nd.array([0.5]), lrs=lrs, wds=wds, **params)
        name, params = f"_multi_{mp}lamb_update", {"step_count": (1, 5), "num_tensors": 2, **CLIP}
        seen[name] = _several(name, states, learning_rates=lrs, wds=wds, upper_bound=1, **params)
    return seen


def float32_weights_need_no_master():
    weight, grad, master = _arrays_for("", 1)
    mx.nd.multi_mp_sgd_update(weight, grad, master, lrs=(0.1,), wds=(0.2,), out=weight)
    return weight, master


def signum_where_terms_cancel():
    weight, grad, mom = (mx.nd.array([x]) for x in (-2, 5, 0))
    params = {"lr": 0.1, "momentum": 0.9, "wd": 0.3, "clip_gradient": 0.6}
    return mx.nd.signum_update(weight, grad, mom, **params)


def lars():
    arrays = [mx.nd.array(x) for x in ([1, 2, 3], [4, 0, 2], [9, 1, 0], [0.1, 0.2, 0.3])]
    return mx.nd.multi_lars(*arrays, eta=0.1, eps=0.01, rescale_grad=0.5)


def summaries():
    good, bad = mx.nd.array([[1, -2], [3, 4]]), mx.nd.array([1, np.nan, 2])
    seen = [mx.nd.multi_sum_sq(good, good[0], num_arrays=2)]
    seen += [mx.nd.all_finite(x) for x in (good, bad, mx.nd.array([-np.inf, 0]))]
    seen += [mx.nd.multi_all_finite(good, x, num_arrays=2) for x in (good, bad)]
    for before in (0, 1):
        for data in (good, bad):
            seen.append(mx.nd.all_finite(data, init_output=False, out=mx.nd.array([before])))
    mx.nd.reset_arrays(good, bad, num_arrays=2)
    return [*seen, good, bad]


def bad_calls():
    weight, grad = _arrays_for("", 0)
    return [
        refusal(mx.nd.sgd_update, weight, grad.reshape((3, 2)), lr=0.1, out=weight),
        refusal(mx.nd.sgd_update, weight, grad.astype("float64"), lr=0.1, out=weight),
        refusal(mx.nd.sgd_update, weight, grad, out=weight),
        refusal(mx.nd.multi_sgd_update, weight, grad, lrs=(1, 2), wds=(0,), out=weight),
    ]


def nag_into_another_array():
    weight, grad, mom = _arrays_for("nag_mom_update", 1)
    return mx.nd.nag_mom_update(weight, grad, mom, lr=0.3, momentum=0.8, wd=0.5), weight, mom
