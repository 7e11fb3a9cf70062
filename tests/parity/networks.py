"""Fixed inputs and weights for Gluon scenarios, and short descriptions of what blocks do."""

import zlib

import mxnet as mx
import numpy as np


def noise(*shape, seed=0, ctx=None):
    return mx.nd.array(np.random.RandomState(seed).uniform(-1, 1, shape), ctx=ctx)


class Seeded(mx.init.Initializer):
    """The same weights under any MXNet, as they depend on the shape and the end of the name."""

    def _init_weight(self, name, array):
        seed = zlib.crc32(repr((name.split("_")[-2:], array.shape)).encode())
        values = np.random.RandomState(seed).uniform(-1, 1, array.shape)
        scale = 1.7 / np.sqrt(np.prod(array.shape[1:])) if array.ndim > 1 else 0.3
        array[:] = values * scale + name.endswith(("gamma", "var"))


def seeded(block, ctx=None):
    for param in block.collect_params().values():
        param.initialize(None if isinstance(param, mx.gluon.Constant) else Seeded(), ctx)
    return block


def leaves(value):
    if isinstance(value, (list, tuple)):
        return [leaf for item in value for leaf in leaves(item)]
    return [value]


def sketch(value):
    """The shape of each array, with three sums of magnitudes that any wrong element changes."""
    if isinstance(value, (list, tuple)):
        return [sketch(item) for item in value]
    flat = value.asnumpy().astype("float64").ravel()
    sums = (np.abs(flat + np.sin(np.arange(flat.size) * k)).mean() for k in (0, 1, 2.5))
    return [str(value.shape), *(float(f"{x:.6g}") for x in sums)]


def gradients(block, run):
    """What `run()` gives in training, and the gradients that the block's parameters get."""
    with mx.autograd.record():
        result = run()
        total = sum((x * noise(*x.shape, seed=9)).sum() for x in leaves(result))
    learnt = [p for p in block.collect_params().values() if p.grad_req != "null"]
    if learnt:
        total.backward()
    return [sketch(result), sketch([param.grad() for param in learnt])]


def shapes(block):
    return [f"{name} {tuple(p.shape)} {p.grad_req}" for name, p in block.collect_params().items()]


def behaviour(block, *inputs, train=True):
    """A block's repr and parameters, and its results both eagerly and hybridized."""
    seen = {"before": [repr(block), shapes(block)]}
    seen["predicting"] = sketch(seeded(block)(*inputs))
    seen["after"] = [repr(block), shapes(block), list(block._collect_params_with_prefix())]
    for mode in ("eager", "hybridized"):
        block.hybridize(mode == "hybridized")
        seen[mode] = gradients(block, lambda: block(*inputs)) if train else sketch(block(*inputs))
    return seen
