"""`mx.init`: the first values of parameters.

Pass an initializer to `Block.initialize` or `Module.init_params` for a whole network, or to a layer
for one of its parameters. A registered name, such as "xavier", can stand for a layer's.

Example:
    >>> layer = mx.gluon.nn.Dense(1, in_units=2)
    >>> layer.initialize(mx.init.One())
    >>> layer.weight.data()
    [[1. 1.]]
    <NDArray 1x2 @cpu(0)>
"""

from __future__ import annotations

import json
import logging
import math
import os
import re
import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np

from . import ndarray as nd
from . import registry
from ._array.ndarray import NDArray
from ._array.packed_rnn import Packing
from ._core.errors import UsageError
from ._core.files import FileName

# The method that fills a parameter, by the end of its name. The first match wins.
_BY_SUFFIX = {
    "weight": "_init_weight",
    "bias": "_init_bias",
    "gamma": "_init_gamma",
    "beta": "_init_beta",
    "min": "_init_zero",
    "max": "_init_one",
    "weight_quantize": "_init_quantized_weight",
    "bias_quantize": "_init_quantized_bias",
}
# Plain strings, which carry no attributes, follow the conventions from before InitDesc.
_BY_PATTERN = {
    "upsampling.*": "_init_bilinear",
    "stn_loc.*weight": "_init_zero",
    "stn_loc.*bias": "_init_loc_bias",
    ".*moving_(mean|inv_var|avg)": "_init_zero",
    ".*moving_var": "_init_one",
    **{f".*{suffix}": method for suffix, method in _BY_SUFFIX.items()},
}


class InitDesc(str):
    """A parameter's name, with its variable's attributes and the initializer to fall back on."""

    attrs: Mapping[str, Any]
    global_init: Any

    def __new__(
        cls, name: str, attrs: Mapping[str, Any] | None = None, global_init: Any = None
    ) -> InitDesc:
        self = super().__new__(cls, name)
        self.attrs, self.global_init = attrs or {}, global_init
        return self


#: What fills a parameter: an Initializer, a Load or a Mixed.
InitializerFunction: TypeAlias = Callable[[str, NDArray], None]
#: The same, or a registered name. None asks for the default.
InitializerLike: TypeAlias = InitializerFunction | str | None


def _to_python(value: Any) -> Any:
    """An array or a NumPy scalar as Python lists and numbers."""
    return (
        np.asarray(value).tolist()
        if isinstance(value, (NDArray, np.ndarray, np.generic))
        else value
    )


def _root_mean_square(array: NDArray) -> str:
    return str((array.as_nd_ndarray().norm() / math.sqrt(array.size)).asscalar())


class Initializer:
    """The base of initializers. Subclasses define `_init_weight(name, arr)`.

    Called with a parameter's name and its array, it goes by how the name ends: a "weight" is filled
    by `_init_weight`, a "bias" or "beta" with 0, and a "gamma" with 1.

    Args:
        **kwargs: The arguments of the subclass, which `dumps` writes out.

    Example:
        >>> class Identity(mx.init.Initializer):
        ...     def _init_weight(self, name, arr):
        ...         arr[:] = mx.nd.eye(*arr.shape)
        >>> weight = mx.nd.empty((1, 3))
        >>> Identity()(mx.init.InitDesc("fc_weight"), weight)
        >>> weight
        [[1. 0. 0.]]
        <NDArray 1x3 @cpu(0)>
    """

    _verbose = False
    _print_func: Callable[[NDArray], str] | None = None

    def __init__(self, **kwargs: Any) -> None:
        self._kwargs = kwargs

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Initializer):
            return (type(self), self._kwargs) == (type(other), other._kwargs)
        return NotImplemented

    def set_verbosity(
        self, verbose: bool = False, print_func: Callable[[NDArray], str] | None = None
    ) -> Initializer:
        """Log `print_func(array)` for each array that is filled. Returns this initializer."""
        self._verbose, self._print_func = verbose, print_func or _root_mean_square
        return self

    def _verbose_print(self, desc: str, init: str, arr: NDArray) -> None:
        if self._verbose and self._print_func is not None:
            logging.info("Initialized %s as %s: %s", desc, init, self._print_func(arr))

    def dumps(self) -> str:
        """The JSON text from which `create` makes this initializer again."""
        self._kwargs = {key: _to_python(value) for key, value in self._kwargs.items()}
        return json.dumps([type(self).__name__.lower(), self._kwargs])

    def __call__(self, desc: str, arr: NDArray) -> None:
        """Fill `arr`, by the `__init__` attribute of `desc` or else by how the name ends."""
        if not isinstance(desc, InitDesc):
            return self._legacy_init(desc, arr)
        desc.global_init = desc.global_init or self
        if rule := desc.attrs.get("__init__"):
            create(rule)._init_weight(desc, arr)
        elif rule := next(filter(desc.endswith, _BY_SUFFIX), None):
            getattr(self, _BY_SUFFIX[rule])(desc, arr)
        else:
            return self._init_default(desc, arr)
        return self._verbose_print(desc, rule, arr)

    def _legacy_init(self, name: str, arr: NDArray) -> None:
        if not isinstance(name, str) or not isinstance(arr, NDArray):
            found = f"{type(name).__name__} and {type(arr).__name__}"
            raise TypeError(f"an initializer takes a name and an NDArray, not {found}")
        warnings.warn(
            "give an initializer an InitDesc, not a str", DeprecationWarning, stacklevel=3
        )
        methods = (method for key, method in _BY_PATTERN.items() if re.fullmatch(key, name))
        getattr(self, next(methods, "_init_default"))(name, arr)

    def _init_weight(self, name: str, arr: NDArray) -> None:
        raise NotImplementedError(f"{type(self).__name__} must define _init_weight")

    def _init_default(self, name: str, arr: NDArray) -> None:
        raise ValueError(
            f"cannot tell how to initialize {name}: its name ends in none of weight, bias, gamma "
            "and beta. Give the variable an initializer of its own, with Variable(..., init=...)"
        )

    def _init_zero(self, name: str, arr: NDArray) -> None:
        arr[:] = 0

    def _init_one(self, name: str, arr: NDArray) -> None:
        arr[:] = 1

    _init_bias = _init_beta = _init_quantized_bias = _init_zero
    _init_gamma = _init_one

    def _init_quantized_weight(self, name: str, arr: NDArray) -> None:
        arr[:] = nd.random.randint(-127, 127, arr.shape).astype(arr.dtype)

    def _init_loc_bias(self, name: str, arr: NDArray) -> None:
        """The identity, as the six numbers of an affine map."""
        arr[:] = np.eye(2, 3).ravel()

    def _init_bilinear(self, name: str, arr: NDArray) -> None:
        # The width alone sets the slope and the centre, along both axes.
        half = math.ceil(arr.shape[3] / 2)
        centre = (2 * half - 1 - half % 2) / (2 * half)
        rows, columns = (1 - abs(np.arange(size) / half - centre) for size in arr.shape[2:4])
        arr[:] = np.broadcast_to(np.outer(rows, columns).astype(np.float32), arr.shape).copy()


register = registry.get_register_func(Initializer, "initializer")
alias = registry.get_alias_func(Initializer, "initializer")
create = registry.get_create_func(Initializer, "initializer")


def _draw(kind: str, spread: float, arr: NDArray) -> None:
    """Fill `arr` from a uniform or a normal distribution around zero."""
    if kind == "uniform":
        nd.random.uniform(-spread, spread, arr.shape, out=arr)
    else:
        nd.random.normal(0, spread, arr.shape, out=arr)


def _check_choice(what: str, value: str, *choices: str) -> None:
    if value not in choices:
        raise ValueError(f"{what} must be one of {', '.join(choices)}, not {value!r}")


class Load:
    """Copies parameters from a dict or a .params file; `default_init` fills the others."""

    def __init__(
        self,
        param: FileName | Mapping[str, NDArray],
        default_init: InitializerFunction | None = None,
        verbose: bool = False,
    ) -> None:
        arrays = nd.load(param) if isinstance(param, (str, os.PathLike)) else param
        if not isinstance(arrays, Mapping):
            raise TypeError("param must be a dict of arrays by name, or a file that holds one")
        self.param = {re.sub("^(arg|aux):", "", name): x for name, x in arrays.items()}
        self.default_init, self.verbose = default_init, verbose

    def __call__(self, name: str, arr: NDArray) -> None:
        saved = self.param.get(name)
        if saved is None:
            if self.default_init is None:
                raise UsageError(f"{name} is not among the loaded arrays, and default_init is None")
            self.default_init(name, arr)
        elif saved.shape != arr.shape:
            raise UsageError(f"{name} has shape {arr.shape}, but was loaded as {saved.shape}")
        else:
            arr.as_nd_ndarray()[:] = saved
        if self.verbose:
            logging.info("Initialized %s by %s", name, "default" if saved is None else "loading")


class Mixed:
    """Uses the initializer of the first pattern that matches the start of the name."""

    def __init__(self, patterns: Sequence[str], initializers: Sequence[Any]) -> None:
        if len(patterns) != len(initializers):
            raise UsageError(f"{len(patterns)} patterns came with {len(initializers)} initializers")
        self.map = list(zip(map(re.compile, patterns), initializers, strict=True))

    def __call__(self, name: str, arr: NDArray) -> None:
        chosen = next((init for pattern, init in self.map if pattern.match(name)), None)
        if chosen is None:
            raise ValueError(f'no pattern matches {name}; end the list with ".*" to catch the rest')
        chosen(name, arr)


@register
@alias("zeros")
class Zero(Initializer):
    """Weights of 0. Its name is "zeros".

    Example:
        >>> layer = mx.gluon.nn.Dense(1, in_units=2)
        >>> layer.initialize(mx.init.Zero())
        >>> layer.weight.data()
        [[0. 0.]]
        <NDArray 1x2 @cpu(0)>
    """

    def __init__(self) -> None:
        super().__init__()

    _init_weight = Initializer._init_zero


@register
@alias("ones")
class One(Initializer):
    """Weights of 1."""

    def __init__(self) -> None:
        super().__init__()

    _init_weight = Initializer._init_one


@register
class Constant(Initializer):
    """Weights of given values.

    Args:
        value: A number, or an array that broadcasts to the shape of the weight.

    Example:
        >>> layer = mx.gluon.nn.Dense(2, in_units=1, bias_initializer=mx.init.Constant(-4))
        >>> layer.initialize()
        >>> layer.bias.data()
        [-4. -4.]
        <NDArray 2 @cpu(0)>
    """

    def __init__(self, value: Any) -> None:
        super().__init__(value=value)
        self.value = value

    def _init_weight(self, name: str, arr: NDArray) -> None:
        arr.as_nd_ndarray()[:] = self.value


@register
class Uniform(Initializer):
    """Weights drawn evenly from [-scale, scale]. Gluon uses this when given no initializer.

    Args:
        scale: The largest magnitude.

    Example:
        >>> layer = mx.gluon.nn.Dense(20, in_units=20)
        >>> layer.initialize(mx.init.Uniform(0.5))
        >>> bool(layer.weight.data().abs().max() <= 0.5)
        True
    """

    def __init__(self, scale: float = 0.07) -> None:
        super().__init__(scale=scale)
        self.scale = scale

    def _init_weight(self, name: str, arr: NDArray) -> None:
        _draw("uniform", self.scale, arr)


@register
class Normal(Initializer):
    """Weights drawn from a normal distribution with mean 0.

    Args:
        sigma: The standard deviation.

    Example:
        >>> layer = mx.gluon.nn.Dense(100, in_units=100)
        >>> layer.initialize(mx.init.Normal(2))
        >>> round(float(layer.weight.data().asnumpy().std()))
        2
    """

    def __init__(self, sigma: float = 0.01) -> None:
        super().__init__(sigma=sigma)
        self.sigma = sigma

    def _init_weight(self, name: str, arr: NDArray) -> None:
        _draw("normal", self.sigma, arr)


@register
class Orthogonal(Initializer):
    """`scale` times a matrix with orthonormal rows, or columns if those are fewer."""

    def __init__(self, scale: float = 1.414, rand_type: str = "uniform") -> None:
        super().__init__(scale=scale, rand_type=rand_type)
        self.scale, self.rand_type = scale, rand_type

    def _init_weight(self, name: str, arr: NDArray) -> None:
        _check_choice("rand_type", self.rand_type, "uniform", "normal")
        noise = nd.empty((arr.shape[0], math.prod(arr.shape[1:])))
        _draw(self.rand_type, 1, noise)
        left, _, right = np.linalg.svd(noise.asnumpy(), full_matrices=False)
        arr[:] = self.scale * (left if left.shape == noise.shape else right).reshape(arr.shape)


@register
class Xavier(Initializer):
    """Random weights with a spread of `sqrt(magnitude / fan)`, after Glorot and Bengio.

    For a weight of shape (outputs, inputs, *kernel), the fan-in is `inputs * prod(kernel)` and the
    fan-out is `outputs * prod(kernel)`. It needs at least two axes.

    Args:
        rnd_type: "uniform" takes the spread as its bound, and "gaussian" as its standard deviation.
        factor_type: Which fan: "in", "out", or "avg" for their mean.
        magnitude: The numerator. He's initialization is "gaussian", "in" and 2.

    Example:
        >>> layer = mx.gluon.nn.Dense(10, in_units=48)
        >>> layer.initialize(mx.init.Xavier(factor_type="in"))
        >>> bool(layer.weight.data().abs().max() <= (3 / 48) ** 0.5)
        True
    """

    def __init__(
        self, rnd_type: str = "uniform", factor_type: str = "avg", magnitude: float = 3
    ) -> None:
        super().__init__(rnd_type=rnd_type, factor_type=factor_type, magnitude=magnitude)
        self.rnd_type, self.factor_type, self.magnitude = rnd_type, factor_type, float(magnitude)

    def _init_weight(self, name: str, arr: NDArray) -> None:
        if arr.ndim < 2:
            raise ValueError(f"Xavier needs two axes or more, and {name} has shape {arr.shape}")
        outputs, inputs, *kernel = arr.shape
        fans = {"avg": (inputs + outputs) / 2, "in": inputs, "out": outputs}
        _check_choice("factor_type", self.factor_type, *fans)
        _check_choice("rnd_type", self.rnd_type, "uniform", "gaussian")
        fan = fans[self.factor_type] * math.prod(kernel)
        _draw(self.rnd_type, math.sqrt(self.magnitude / fan), arr)


@register
class MSRAPrelu(Xavier):
    """He's Gaussian initialization, for rectifiers whose negative side has `slope`."""

    def __init__(self, factor_type: str = "avg", slope: float = 0.25) -> None:
        super().__init__("gaussian", factor_type, 2 / (1 + slope * slope))
        self._kwargs = {"factor_type": factor_type, "slope": slope}


@register
class Bilinear(Initializer):
    """Kernels with which a transposed convolution interpolates."""

    def __init__(self) -> None:
        super().__init__()

    _init_weight = Initializer._init_bilinear


@register
class LSTMBias(Initializer):
    """Zeros, but `forget_bias` for the forget gate, which is the second of four."""

    def __init__(self, forget_bias: float = 1.0) -> None:
        super().__init__(forget_bias=forget_bias)
        self.forget_bias = forget_bias

    def _init_weight(self, name: str, arr: NDArray) -> None:
        values = np.zeros(arr.shape)
        gate = len(values) // 4
        values[gate : 2 * gate] = self.forget_bias
        arr[:] = values


@register
class FusedRNN(Initializer):
    """Fills the packed vector of a fused RNN piece by piece, with `init` or the global one."""

    def __init__(
        self,
        init: Any,
        num_hidden: int,
        num_layers: int,
        mode: str,
        bidirectional: bool = False,
        forget_bias: float = 1.0,
    ) -> None:
        self._init = create(init) if isinstance(init, str) else init
        self._cell: dict[str, Any] = {
            "num_hidden": num_hidden,
            "num_layers": num_layers,
            "mode": mode,
            "bidirectional": bidirectional,
            "forget_bias": forget_bias,
        }
        super().__init__(init=self._init and self._init.dumps(), **self._cell)

    def _init_weight(self, name: str, arr: NDArray) -> None:
        cell = self._cell
        packing = Packing(
            cell["mode"], cell["num_hidden"], cell["num_layers"], cell["bidirectional"]
        )
        fallback = getattr(name, "global_init", None)
        pieces = packing.unpack(arr)
        for key, piece in pieces.items():
            if key.endswith("_f_bias"):
                piece[:] = cell["forget_bias"]
            elif (init := self._init or fallback) is None or init is self:
                raise ValueError("FusedRNN needs init, or a global initializer to fall back on")
            else:
                init(InitDesc(key, global_init=fallback), piece)
        arr[:] = packing.pack(pieces)
