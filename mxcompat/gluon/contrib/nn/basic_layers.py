"""Parallel branches, sparse embeddings, cross-device BatchNorm and pixel shuffles."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Sequence
from types import ModuleType
from typing import Any, ClassVar

from typing_extensions import Unpack

from .... import ndarray
from ...._array.dialects import bridged
from ...._array.invoke import run
from ...._core.annotations import DTypeLike
from ....context import num_gpus
from ....initializer import InitializerLike
from ..._blocks.base import BlockOptions
from ..._blocks.hybrid import Value
from ..._support import describe, per_axis
from ...block import Block, HybridBlock
from ...nn import BatchNorm, HybridSequential, Sequential
from ...parameter import ParameterDict

__all__ = [
    "Concurrent", "HybridConcurrent", "Identity", "PixelShuffle1D", "PixelShuffle2D",
    "PixelShuffle3D", "SparseEmbedding", "SyncBatchNorm",
]  # fmt: skip


class _ConcurrentBase(Block):
    def __init__(
        self, axis: int = -1, prefix: str | None = None, params: ParameterDict | None = None
    ) -> None:
        super().__init__(prefix, params)
        self.axis = axis

    def _concat_branches(self, F: ModuleType, x: Value) -> Value:
        return F.concat(*[branch(x) for branch in self._children.values()], dim=self.axis)


class Concurrent(_ConcurrentBase, Sequential):
    """Gives every child the same input, and joins their outputs along `axis`."""

    @bridged
    def forward(self, x: Any) -> Any:
        return self._concat_branches(ndarray, x)


class HybridConcurrent(_ConcurrentBase, HybridSequential):
    """Gives the same input to each HybridBlock that you `add`, and joins their outputs.

    Args:
        axis: The axis to join along. The outputs must agree on all others.
        prefix: What the names of its parameters, and of blocks made in its `name_scope()`, begin
            with.
        params: The parameters of another block, to share them.

    Example:
        >>> branches = mx.gluon.contrib.nn.HybridConcurrent(axis=1)
        >>> branches.add(mx.gluon.nn.Conv2D(4, 1), mx.gluon.nn.Conv2D(6, 3, padding=1))
        >>> branches.initialize()
        >>> branches(mx.nd.ones((8, 3, 5, 5))).shape
        (8, 10, 5, 5)
    """

    def hybrid_forward(self, F: ModuleType, x: Value) -> Value:
        return self._concat_branches(F, x)


class Identity(HybridBlock):
    """Returns its input: the shortcut among concurrent branches."""

    def hybrid_forward(self, F: ModuleType, x: Value) -> Value:
        return x


class SparseEmbedding(Block):
    """An Embedding whose table is row_sparse: each batch gets its rows from the Trainer."""

    def __init__(
        self,
        input_dim: int,
        output_dim: int,
        dtype: DTypeLike = "float32",
        weight_initializer: InitializerLike = None,
        **kwargs: Unpack[BlockOptions],
    ) -> None:
        super().__init__(**kwargs)
        self._kwargs = {"input_dim": input_dim, "output_dim": output_dim, "dtype": dtype}
        storage = {"dtype": dtype, "stype": "row_sparse", "grad_stype": "row_sparse"}
        self.weight = self._declare(
            "weight", (input_dim, output_dim), weight_initializer, **storage
        )

    def __repr__(self) -> str:
        return describe(self, "{input_dim} -> {output_dim}, {dtype}".format(**self._kwargs))

    def forward(self, x: Any) -> Any:
        rows = self.weight.row_sparse_data(x)
        return run("Embedding", x, rows, sparse_grad=True, **self._kwargs)


class SyncBatchNorm(BatchNorm):
    """BatchNorm over the parts of a batch that are on `num_devices` devices."""

    def __init__(
        self,
        in_channels: int = 0,
        num_devices: int | None = None,
        momentum: float = 0.9,
        epsilon: float = 1e-5,
        center: bool = True,
        scale: bool = True,
        use_global_stats: bool = False,
        beta_initializer: InitializerLike = "zeros",
        gamma_initializer: InitializerLike = "ones",
        running_mean_initializer: InitializerLike = "zeros",
        running_variance_initializer: InitializerLike = "ones",
        **kwargs: Unpack[BlockOptions],
    ) -> None:
        settings = 1, momentum, epsilon, center, scale, use_global_stats
        affine = beta_initializer, gamma_initializer
        running = running_mean_initializer, running_variance_initializer
        super().__init__(*settings, *affine, *running, in_channels, **kwargs)
        if num_devices is None:
            num_devices = max(num_gpus(), 1)
            message = f"SyncBatchNorm assumes {num_devices} device(s); pass num_devices to be sure"
            warnings.warn(message, stacklevel=2)
        del self._kwargs["axis"]
        self._kwargs |= {"ndev": num_devices, "key": self.prefix}

    def _operator(self, F: ModuleType) -> Callable[..., Any]:
        return F.contrib.SyncBatchNorm


class _PixelShuffle(HybridBlock):
    """Moves blocks of channels into space: each spatial axis grows by its factor."""

    _axes: ClassVar[int]

    def __init__(self, factor: int | Sequence[int]) -> None:
        super().__init__()
        self._factors = tuple(map(int, per_axis("factor", factor, self._axes)))

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        super().__setstate__(attributes)
        if "_factor" in attributes:  # As MXNet pickled one axis.
            self._factors = (attributes["_factor"],)

    def __repr__(self) -> str:
        return describe(self, self._factors if self._axes > 1 else self._factors[0])

    def hybrid_forward(self, F: ModuleType, x: Value) -> Value:
        # The last factor varies fastest among the channels, so it is split off first. One axis at
        # a time keeps within the six axes that MXNet can transpose, should it load the graph.
        for axis, factor in reversed(list(enumerate(self._factors))):
            x = F.reshape(x, (0, -4, -1, factor, *[0] * self._axes))
            order = [0, 1, *range(3, 3 + self._axes)]
            order.insert(3 + axis, 2)
            merged: list[int] = [-3 if other == axis else 0 for other in range(self._axes)]
            x = F.reshape(F.transpose(x, tuple(order)), (0, 0, *merged))
        return x


class PixelShuffle1D(_PixelShuffle):
    """(N, C * f, W) to (N, C, W * f)."""

    _axes = 1


class PixelShuffle2D(_PixelShuffle):
    """(N, C * f1 * f2, H, W) to (N, C, H * f1, W * f2)."""

    _axes = 2


class PixelShuffle3D(_PixelShuffle):
    """(N, C * f1 * f2 * f3, D, H, W) to (N, C, D * f1, H * f2, W * f3)."""

    _axes = 3
