"""Containers, and the layers that have no spatial window."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Sequence
from types import ModuleType
from typing import Any

from typing_extensions import Unpack

from ... import ndarray, symbol
from ..._array.dialects import resumed
from ..._core.annotations import DTypeLike, MaybeNone
from ...initializer import InitializerLike
from .._blocks.base import BlockOptions
from .._blocks.hybrid import Value
from .._support import UsageError, arrow, describe, describe_tree
from ..block import Block, HybridBlock
from ..parameter import Parameter
from ._normalization import BatchNorm, BatchNormReLU, GroupNorm, InstanceNorm, LayerNorm
from ._normalization import _BatchNorm as _BatchNorm
from .activations import Activation as Activation
from .activations import activation_for

__all__ = [
    "BatchNorm", "BatchNormReLU", "Dense", "Dropout", "Embedding", "Flatten", "GroupNorm",
    "HybridLambda", "HybridSequential", "InstanceNorm", "Lambda", "LayerNorm", "Sequential",
]  # fmt: skip


class _SequentialBase(Block):
    """Children in a row, each fed by the one before."""

    _in_summary = False

    def add(self, *blocks: Block) -> None:
        """Append blocks."""
        for block in blocks:
            self.register_child(block)

    def __len__(self) -> int:
        return len(self._children)

    def __getitem__(self, key: int | slice) -> Any:
        """One child, or for a slice a container of the same kind that shares those children."""
        chosen = list(self._children.values())[key]
        if not isinstance(key, slice):
            return chosen
        part = type(self)(prefix=self._prefix)
        part.add(*chosen)
        return part

    def __repr__(self) -> str:
        return describe_tree(self, self._children.items())

    def _run_children(self, x: Any) -> Any:
        for child in self._children.values():
            x = child(x)
        return x


class Sequential(_SequentialBase):
    """Runs blocks one after the other. Append them with `add`, and reach them by index or slice.

    It takes any Block. Use HybridSequential for a network that is to be traced as a whole.

    Args:
        prefix: What the names of its parameters, and of blocks made in its `name_scope()`, begin
            with.
        params: The parameters of another block, to share them.

    Example:
        >>> net = mx.gluon.nn.Sequential()
        >>> net.add(mx.gluon.nn.Dense(4), mx.gluon.nn.Lambda(lambda x: x[:, :2]))
        >>> net.initialize()
        >>> net(mx.nd.ones((8, 3))).shape
        (8, 2)
    """

    def forward(self, x: Any) -> Any:
        return self._run_children(x)

    def hybridize(self, active: bool = True, **kwargs: Any) -> None:
        """Hybridize each child on its own."""
        if {isinstance(child, HybridBlock) for child in self._children.values()} == {True}:
            message = f"every layer of {self.name!r} is hybrid: a HybridSequential would be faster"
            warnings.warn(message, stacklevel=2)
        super().hybridize(active, **kwargs)


class HybridSequential(_SequentialBase, HybridBlock):
    """Runs HybridBlocks one after the other, and after `hybridize` as one graph.

    Append them with `add`. An index gives one, and a slice gives a HybridSequential that shares
    them.

    Args:
        prefix: What the names of its parameters, and of blocks made in its `name_scope()`, begin
            with.
        params: The parameters of another block, to share them.

    Example:
        >>> net = mx.gluon.nn.HybridSequential()
        >>> net.add(mx.gluon.nn.Dense(16, activation="relu"), mx.gluon.nn.Dense(2))
        >>> net.initialize()
        >>> net.hybridize()
        >>> x = mx.nd.ones((8, 3))
        >>> net(x).shape, net[:1](x).shape
        ((8, 2), (8, 16))
    """

    def hybrid_forward(self, F: ModuleType, x: Value) -> Value:
        return self._run_children(x)


class Dense(HybridBlock):
    """A fully connected layer: `activation(x @ weight.T + bias)`.

    Args:
        units: The number of outputs.
        activation: The name of an `Activation` to apply to the result. By default, none.
        use_bias: Whether there is a bias.
        flatten: Whether each sample is flattened first. If not, the layer acts on the last axis.
        dtype: The dtype of the parameters.
        weight_initializer: The initializer of `weight`. By default, the one given to `initialize`.
        bias_initializer: The initializer of `bias`.
        in_units: The number of inputs. With 0, the first input decides.
        **kwargs: The `prefix` and `params` of `Block`.

    Shape:
        (N, ...) gives (N, units). Without `flatten`, (..., in_units) gives (..., units). `weight`
        is (units, in_units), and `bias` is (units,).

    Example:
        >>> layer = mx.gluon.nn.Dense(10, flatten=False)
        >>> layer.initialize()
        >>> layer(mx.nd.ones((8, 5, 3))).shape, layer.weight.shape
        ((8, 5, 10), (10, 3))
    """

    def __init__(
        self,
        units: int,
        activation: str | None = None,
        use_bias: bool = True,
        flatten: bool = True,
        dtype: DTypeLike = "float32",
        weight_initializer: InitializerLike = None,
        bias_initializer: InitializerLike = "zeros",
        in_units: int = 0,
        **kwargs: Unpack[BlockOptions],
    ) -> None:
        super().__init__(**kwargs)
        self._units, self._in_units, self._flatten = units, in_units, flatten
        self.weight = self._declare("weight", (units, in_units), weight_initializer, dtype=dtype)
        self.bias: Parameter | MaybeNone = (
            self._declare("bias", (units,), bias_initializer, dtype=dtype) if use_bias else None
        )
        with self.name_scope():
            self.act = activation_for(activation)

    def __repr__(self) -> str:
        return describe(self, arrow(*self.weight.shape[::-1]), self.act or "linear")

    def hybrid_forward(
        self, F: ModuleType, x: Value, weight: Value, bias: Value | None = None
    ) -> Value:
        y = F.FullyConnected(x, weight, bias, self._units, bias is None, self._flatten, name="fwd")
        return y if self.act is None else self.act(y)


class Dropout(HybridBlock):
    """In training, zeroes elements at random and divides the others by `1 - rate`.

    Outside training it changes nothing. The output has the shape of the input.

    Args:
        rate: The probability that an element becomes zero.
        axes: The axes along which the mask is the same.
        **kwargs: The `prefix` and `params` of `Block`.

    Example:
        >>> with mx.autograd.record():
        ...     dropped = mx.gluon.nn.Dropout(0.75)(mx.nd.ones(200))
        >>> sorted(set(dropped.asnumpy().tolist()))
        [0.0, 4.0]
    """

    def __init__(
        self, rate: float, axes: int | Sequence[int] = (), **kwargs: Unpack[BlockOptions]
    ) -> None:
        super().__init__(**kwargs)
        self._rate, self._axes = rate, axes

    def __repr__(self) -> str:
        return describe(self, f"p = {self._rate}", f"axes={self._axes}")

    def hybrid_forward(self, F: ModuleType, x: Value) -> Value:
        if self._rate <= 0:
            return F.identity(x)
        return F.Dropout(x, p=self._rate, axes=self._axes, cudnn_off=False, name="fwd")


class Embedding(HybridBlock):
    """Looks up a learnt vector for each index.

    Args:
        input_dim: The number of vectors, such as the size of a vocabulary.
        output_dim: The length of each.
        dtype: The dtype of the vectors.
        weight_initializer: Their initializer. By default, the one given to `initialize`.
        sparse_grad: Whether the gradient is row-sparse, holding only the rows that were used.
        **kwargs: The `prefix` and `params` of `Block`.

    Shape:
        Indices of shape (...) give (..., output_dim). `weight` is (input_dim, output_dim).

    Example:
        >>> layer = mx.gluon.nn.Embedding(1000, 16)
        >>> layer.initialize()
        >>> layer(mx.nd.array([[7, 0, 999]])).shape
        (1, 3, 16)
    """

    def __init__(
        self,
        input_dim: int,
        output_dim: int,
        dtype: DTypeLike = "float32",
        weight_initializer: InitializerLike = None,
        sparse_grad: bool = False,
        **kwargs: Unpack[BlockOptions],
    ) -> None:
        super().__init__(**kwargs)
        sizes = {"input_dim": input_dim, "output_dim": output_dim}
        self._kwargs = sizes | {"dtype": dtype, "sparse_grad": sparse_grad}
        self.weight = self._declare(
            "weight",
            (input_dim, output_dim),
            weight_initializer,
            dtype=dtype,
            grad_stype="row_sparse" if sparse_grad else "default",
        )

    def __repr__(self) -> str:
        return describe(self, "{input_dim} -> {output_dim}, {dtype}".format(**self._kwargs))

    def hybrid_forward(self, F: ModuleType, x: Value, weight: Value) -> Value:
        return F.Embedding(x, weight, name="fwd", **self._kwargs)


class Flatten(HybridBlock):
    """Merges all axes but the first."""

    def __repr__(self) -> str:
        return type(self).__name__

    def hybrid_forward(self, F: ModuleType, x: Value) -> Value:
        return F.flatten(x)


def _function_name(function: Any, *namespaces: Any) -> str:
    if callable(function):
        return getattr(function, "__name__", type(function).__name__)
    if not isinstance(function, str):
        raise ValueError(f"function must be callable, or an operator's name, not {function!r}")
    for namespace in namespaces:
        if not hasattr(namespace, function):
            raise UsageError(f"{namespace.__name__} has no function {function!r}")
    return function


class Lambda(Block):
    """A function of arrays, or the name of one in `nd`, as a block."""

    def __init__(self, function: str | Callable[..., Any], prefix: str | None = None) -> None:
        super().__init__(prefix=prefix)
        self._func_name = _function_name(function, ndarray)
        self._func_impl = getattr(ndarray, function) if isinstance(function, str) else function

    def __repr__(self) -> str:
        return describe(self, self._func_name)

    def forward(self, *args: Any) -> Any:
        return self._func_impl(*args)


class HybridLambda(HybridBlock):
    """A `function(F, x, ...)`, or the name of an operator, as a block."""

    def __init__(self, function: str | Callable[..., Any], prefix: str | None = None) -> None:
        super().__init__(prefix=prefix)
        self._func_name, self._func = _function_name(function, ndarray, symbol), function

    def __repr__(self) -> str:
        return describe(self, self._func_name)

    def hybrid_forward(self, F: ModuleType, x: Any, *args: Any) -> Any:
        if isinstance(self._func, str):
            return getattr(F, self._func)(x, *args)
        return resumed(self._func, F, x, *args)
