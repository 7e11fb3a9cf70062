"""Layers that standardize their input, then scale it by `gamma` and shift it by `beta`."""

from __future__ import annotations

from collections.abc import Callable
from types import ModuleType
from typing import Any

from typing_extensions import Unpack

from ..._core import dtypes
from ..._core.annotations import DTypeLike
from ...initializer import InitializerLike
from .._blocks.base import BlockOptions
from .._blocks.hybrid import Value
from .._support import describe
from ..block import HybridBlock
from ..parameter import Parameter, ParameterDict


class _Normalization(HybridBlock):
    """`gamma` is learnt if `scale` is set, and `beta` if `center` is."""

    _kwargs: dict[str, Any]

    def _add_affine(
        self,
        size: int,
        scale: bool,
        center: bool,
        inits: tuple[InitializerLike, InitializerLike],
        lock: bool = False,
    ) -> None:
        """With `lock`, one that is not learnt cannot be switched on through its grad_req."""

        def declare(name: str, learnt: bool, init: InitializerLike) -> Parameter:
            options = {"differentiable": learnt} if lock else {}
            req = "write" if learnt else "null"
            return self._declare(name, (size,), init, grad_req=req, **options)

        self._scale, self._center = scale, center
        self.gamma, self.beta = declare("gamma", scale, inits[0]), declare("beta", center, inits[1])

    def _repr_settings(self) -> dict[str, Any]:
        return self._kwargs | {"in_channels": self.gamma.shape[0]}

    def __repr__(self) -> str:
        return describe(self, *(f"{key}={value!r}" for key, value in self._repr_settings().items()))


class _BatchNorm(_Normalization):
    fuse_relu = False

    def __init__(
        self,
        axis: int = 1,
        momentum: float = 0.9,
        epsilon: float = 1e-5,
        center: bool = True,
        scale: bool = True,
        use_global_stats: bool = False,
        beta_initializer: InitializerLike = "zeros",
        gamma_initializer: InitializerLike = "ones",
        running_mean_initializer: InitializerLike = "zeros",
        running_variance_initializer: InitializerLike = "ones",
        in_channels: int = 0,
        **kwargs: Any,
    ) -> None:
        self.fuse_relu = kwargs.pop("fuse_relu", self.fuse_relu)
        super().__init__(**kwargs)
        self._kwargs = {"axis": axis, "eps": epsilon, "momentum": momentum}
        self._kwargs |= {"fix_gamma": not scale, "use_global_stats": use_global_stats}
        if in_channels:
            self.in_channels = in_channels
        inits = gamma_initializer, beta_initializer
        self._add_affine(in_channels, scale, center, inits, lock=True)
        self.running_mean, self.running_var = (
            self._declare(name, (in_channels,), init, grad_req="null", differentiable=False)
            for name, init in (
                ("running_mean", running_mean_initializer),
                ("running_var", running_variance_initializer),
            )
        )

    def _repr_settings(self) -> dict[str, Any]:
        return self._kwargs | {"in_channels": self.gamma.shape[0] or None}

    def cast(self, dtype: DTypeLike) -> None:
        """Convert the parameters to `dtype`; beside float16 data they are float32."""
        super().cast("float32" if dtypes.name_of(dtype) == "float16" else dtype)

    def hybrid_forward(
        self,
        F: ModuleType,
        x: Value,
        gamma: Value,
        beta: Value,
        running_mean: Value,
        running_var: Value,
    ) -> Value:
        operator = self._operator(F)
        return operator(x, gamma, beta, running_mean, running_var, name="fwd", **self._kwargs)

    def _operator(self, F: ModuleType) -> Callable[..., Any]:
        return F.contrib.BatchNormWithReLU if self.fuse_relu else F.BatchNorm


class BatchNorm(_BatchNorm):
    """`gamma * (x - mean) / sqrt(var + epsilon) + beta`, for each channel.

    In training the statistics are those of the batch, and the running ones are updated. Otherwise
    the running ones are used.

    Args:
        axis: The axis of the channels.
        momentum: The share of the running statistics that each step keeps: 1 minus PyTorch's.
        epsilon: Added to the variance.
        center: Whether `beta` is learnt.
        scale: Whether `gamma` is learnt. If not, it is taken as 1.
        use_global_stats: Whether training too uses the running statistics, and leaves them alone.
        beta_initializer: The initializer of `beta`.
        gamma_initializer: The initializer of `gamma`.
        running_mean_initializer: The initializer of `running_mean`.
        running_variance_initializer: The initializer of `running_var`.
        in_channels: The number of channels. With 0, the first input decides.
        **kwargs: The `prefix` and `params` of `Block`.

    Shape:
        The output has the shape of the input. Each of the four parameters is (in_channels,).

    Example:
        >>> layer = mx.gluon.nn.BatchNorm(momentum=0.5)
        >>> layer.initialize()
        >>> with mx.autograd.record():
        ...     y = layer(mx.nd.array([[2], [6]]))
        >>> y.round().asnumpy().tolist(), layer.running_mean.data().asnumpy().tolist()
        ([[-1.0], [1.0]], [2.0])
    """


class BatchNormReLU(_BatchNorm):
    """BatchNorm and then ReLU, as one operator."""

    fuse_relu = True


class InstanceNorm(_Normalization):
    """Standardizes each channel of `axis` within each sample."""

    def __init__(
        self,
        axis: int = 1,
        epsilon: float = 1e-5,
        center: bool = True,
        scale: bool = False,
        beta_initializer: InitializerLike = "zeros",
        gamma_initializer: InitializerLike = "ones",
        in_channels: int = 0,
        **kwargs: Unpack[BlockOptions],
    ) -> None:
        super().__init__(**kwargs)
        self._axis, self._epsilon = axis, epsilon
        self._kwargs = {"eps": epsilon, "axis": axis, "center": center, "scale": scale}
        self._add_affine(in_channels, scale, center, (gamma_initializer, beta_initializer))

    def hybrid_forward(self, F: ModuleType, x: Value, gamma: Value, beta: Value) -> Value:
        def swapped(value: Value) -> Value:
            return value if self._axis == 1 else value.swapaxes(1, self._axis)

        return swapped(F.InstanceNorm(swapped(x), gamma, beta, eps=self._epsilon, name="fwd"))


class LayerNorm(_Normalization):
    """`gamma * (x - mean) / sqrt(var + epsilon) + beta`, with statistics taken along one axis.

    It does the same in training and at inference.

    Args:
        axis: The axis to normalize.
        epsilon: Added to the variance.
        center: Whether `beta` is learnt.
        scale: Whether `gamma` is learnt.
        beta_initializer: The initializer of `beta`.
        gamma_initializer: The initializer of `gamma`.
        in_channels: The size of `axis`. With 0, the first input decides.
        prefix: What the names of its parameters, and of blocks made in its `name_scope()`, begin
            with.
        params: The parameters of another block, to share them.

    Shape:
        The output has the shape of the input. `gamma` and `beta` are (in_channels,).

    Example:
        >>> layer = mx.gluon.nn.LayerNorm()
        >>> layer.initialize()
        >>> layer(mx.nd.array([[10, 30]])).round()
        [[-1.  1.]]
        <NDArray 1x2 @cpu(0)>
    """

    def __init__(
        self,
        axis: int = -1,
        epsilon: float = 1e-5,
        center: bool = True,
        scale: bool = True,
        beta_initializer: InitializerLike = "zeros",
        gamma_initializer: InitializerLike = "ones",
        in_channels: int = 0,
        prefix: str | None = None,
        params: ParameterDict | None = None,
    ) -> None:
        super().__init__(prefix, params)
        self._axis, self._epsilon = axis, epsilon
        self._kwargs = {"eps": epsilon, "axis": axis, "center": center, "scale": scale}
        self._add_affine(in_channels, scale, center, (gamma_initializer, beta_initializer))

    def hybrid_forward(self, F: ModuleType, data: Value, gamma: Value, beta: Value) -> Value:
        return F.LayerNorm(data, gamma, beta, axis=self._axis, eps=self._epsilon)


class GroupNorm(_Normalization):
    """Standardizes each group of channels within each sample, with one gamma for each group."""

    def __init__(
        self,
        num_groups: int = 1,
        epsilon: float = 1e-5,
        center: bool = True,
        scale: bool = True,
        beta_initializer: InitializerLike = "zeros",
        gamma_initializer: InitializerLike = "ones",
        prefix: str | None = None,
        params: ParameterDict | None = None,
    ) -> None:
        super().__init__(prefix, params)
        self._num_groups, self._epsilon = num_groups, epsilon
        self._kwargs = {"eps": epsilon, "num_groups": num_groups, "center": center, "scale": scale}
        self._add_affine(num_groups, scale, center, (gamma_initializer, beta_initializer))

    def _repr_settings(self) -> dict[str, Any]:
        return self._kwargs

    def hybrid_forward(self, F: ModuleType, data: Value, gamma: Value, beta: Value) -> Value:
        return F.GroupNorm(data, gamma, beta, num_groups=self._num_groups, eps=self._epsilon)
