"""Operator cases, and what is observed of them. This runs under the real MXNet too."""

import copy
import ctypes
import sys
import zlib
from dataclasses import dataclass

import mxnet as mx
import numpy as np


@dataclass(frozen=True)
class Uniform:
    """An input that is drawn afresh, and the same, each time that a case runs."""

    shape: tuple
    low: float
    high: float
    dtype: str

    def draw(self, seed):
        values = np.random.RandomState(seed).uniform(self.low, self.high, self.shape)
        return np.array(values if "float" in self.dtype else np.floor(values)).astype(self.dtype)

    def __str__(self):
        span = "" if (self.low, self.high) == (-1, 1) else f"[{self.low}..{self.high}]"
        return "x".join(map(str, self.shape)) + span + self.dtype * (self.dtype != "float32")


def uniform(*shape, low=-1, high=1, dtype="float32"):
    return Uniform(shape, low, high, dtype)


def _numpy_function(package, name):
    """A NumPy operator as a function of classic arrays or symbols, which neither library offers."""
    if "mxcompat" not in sys.modules:
        handle = ctypes.c_void_p()
        mx.base._LIB.NNGetOpHandle(name.encode(), ctypes.byref(handle))
        kind = "ndarray" if package is mx.nd else "symbol"
        return getattr(package.register, f"_make_{kind}_function")(handle, "classic", "classic")
    from mxcompat._array.functions import array_function
    from mxcompat.symbol.functions import symbol_function

    return (array_function if package is mx.nd else symbol_function)(name, name)


def _function(package, name):
    if name.startswith("_np"):
        return _numpy_function(package, name)
    for prefix in ("contrib", "linalg", "image", "sparse", "random"):
        if name.startswith(f"_{prefix}_") and (prefix != "random" or name.endswith("_like")):
            return getattr(getattr(package, prefix), name[len(prefix) + 2 :])
    return getattr(package._internal if name.startswith("_") else package.op, name)


class Case:
    """One call of an operator, by its registered name.

    Inputs are `uniform(...)`, NumPy arrays, or lists (which become float32). None skips one.
    """

    gradients, train, values, fails, rtol, atol = True, False, True, False, 1e-4, 1e-5
    on_meta, sized = True, True

    def __init__(self, op, /, *inputs, **params):
        self.op, self.params = op, params
        self.inputs = [np.array(x, "float32") if isinstance(x, list) else x for x in inputs]

    def _with(self, **changes):
        changed = copy.copy(self)
        vars(changed).update(changes)
        return changed

    def no_grad(self):
        """The operator has no gradient in MXNet, or one that is plainly wrong."""
        return self._with(gradients=False)

    def training(self):
        return self._with(train=True)

    def random(self):
        """Compare shapes and dtypes alone."""
        return self._with(values=False, gradients=False)

    def raises(self):
        """Both sides must refuse the call."""
        return self._with(fails=True)

    def within(self, rtol, atol=None):
        return self._with(rtol=rtol, atol=rtol if atol is None else atol)

    def reads_values(self):
        """The operator's control flow depends on the data, so it cannot run on meta tensors."""
        return self._with(on_meta=False)

    def no_shapes(self):
        """MXNet infers no shapes for this call, or wrong ones for its inputs."""
        return self._with(sized=False)

    @property
    def id(self):
        def show(x):
            if not isinstance(x, np.ndarray):
                return str(x)
            return f"{'x'.join(map(str, x.shape))}{x.dtype}#{zlib.crc32(x.tobytes()):08x}"

        parts = [*map(show, self.inputs), *(f"{k}={v}" for k, v in self.params.items())]
        return f"{self.op}({','.join(parts)})".replace(" ", "") + "train" * self.train

    def mode(self):
        """The scope to run this case in: NumPy's operators need NumPy's shapes."""
        return mx.np_shape(self.op.startswith("_np"))

    def arrays(self):
        """The inputs as NumPy arrays, by the names that `symbol` gives its variables."""
        given = {f"in{i}": (i, x) for i, x in enumerate(self.inputs) if x is not None}
        return {key: x.draw(i) if isinstance(x, Uniform) else x for key, (i, x) in given.items()}

    def apply(self, package, inputs):
        """The operator of `mx.nd` or `mx.sym`, on inputs keyed as in `arrays`."""
        ordered = [inputs.get(f"in{i}") for i in range(len(self.inputs))]
        named = {"name": "node"} if self.op.startswith("_np") else {}
        return _function(package, self.op)(*ordered, **named, **self.params)

    def symbol(self):
        return self.apply(mx.sym, {name: mx.sym.var(name) for name in self.arrays()})

    def head(self, index, output):
        """The gradient that is fed to an output."""
        return uniform(*output.shape, low=0.5, high=1.5).draw(100 + index).astype(output.dtype)

    def imperative(self):
        """Outputs, the gradients of float inputs, and the inputs that the operator changed."""
        before = self.arrays()
        arrays = {name: mx.nd.array(x, dtype=x.dtype) for name, x in before.items()}
        states = self.symbol().list_auxiliary_states() if self.gradients else ()
        floats = [name for name, x in before.items() if x.dtype.kind == "f" and name not in states]
        floats = floats if self.gradients else []
        for name in floats:
            arrays[name].attach_grad()
        with (mx.autograd.record if floats else mx.autograd.pause)(train_mode=self.train):
            result = self.apply(mx.nd, arrays)
        outputs = list(result) if isinstance(result, (list, tuple)) else [result]
        seen = {"outputs": [x.asnumpy() for x in outputs]}
        if floats:
            heads = [mx.nd.array(self.head(i, x), dtype=x.dtype) for i, x in enumerate(outputs)]
            mx.autograd.backward(outputs, heads, train_mode=self.train)
            seen["gradients"] = {name: arrays[name].grad.asnumpy() for name in floats}
        after = {name: array.asnumpy() for name, array in arrays.items()}
        changed = [name for name in after if after[name].tobytes() != before[name].tobytes()]
        seen["changed"] = {name: after[name] for name in changed}
        if not self.values:
            seen["outputs"] = [f"{x.dtype} {x.shape}" for x in seen["outputs"]]
        return seen

    def inferred(self):
        """What a graph of the one operator says of itself."""
        with mx.name.NameManager():
            symbol, arrays = self.symbol(), self.arrays()
        shapes = self.sized and symbol.infer_shape(**{name: x.shape for name, x in arrays.items()})
        types = symbol.infer_type(**{name: x.dtype for name, x in arrays.items()})
        return {
            "names": [
                symbol.list_arguments(),
                symbol.list_outputs(),
                symbol.list_auxiliary_states(),
            ],
            "shapes": shapes,
            "dtypes": [group and [np.dtype(x).name for x in group] for group in types],
        }
