"""Activation functions as layers."""

from __future__ import annotations

from types import ModuleType

from typing_extensions import Unpack

from ... import initializer
from ...initializer import InitializerLike
from .._blocks.base import BlockOptions
from .._blocks.hybrid import Value
from .._support import UsageError, describe
from ..block import HybridBlock

__all__ = ["ELU", "GELU", "SELU", "Activation", "LeakyReLU", "PReLU", "Swish"]

_QUARTER = initializer.Constant(0.25)


class Activation(HybridBlock):
    """Applies an activation function to each element. The output has the shape of the input.

    Args:
        activation: "relu", "sigmoid", "tanh", "softrelu" for `log(1 + exp(x))`, or "softsign" for
            `x / (1 + abs(x))`.
        **kwargs: The `prefix` and `params` of `Block`.

    Example:
        >>> mx.gluon.nn.Activation("relu")(mx.nd.array([-2, 3]))
        [0. 3.]
        <NDArray 2 @cpu(0)>
    """

    def __init__(self, activation: str, **kwargs: Unpack[BlockOptions]) -> None:
        self._act_type = activation
        super().__init__(**kwargs)

    def _alias(self) -> str:
        return self._act_type

    def __repr__(self) -> str:
        return describe(self, self._act_type)

    def hybrid_forward(self, F: ModuleType, x: Value) -> Value:
        return F.Activation(x, act_type=self._act_type, name="fwd")


def activation_for(name: str | None) -> Activation | None:
    """The child that a layer's `activation` argument asks for. Call it in the layer's scope."""
    return None if name is None else Activation(name, prefix=name + "_")


class LeakyReLU(HybridBlock):
    """`x` where it is positive, else `alpha * x`. The output has the shape of the input.

    Args:
        alpha: The slope for negative inputs, at least 0.
        **kwargs: The `prefix` and `params` of `Block`.

    Example:
        >>> mx.gluon.nn.LeakyReLU(0.25)(mx.nd.array([-8, 3]))
        [-2.  3.]
        <NDArray 2 @cpu(0)>
    """

    def __init__(self, alpha: float, **kwargs: Unpack[BlockOptions]) -> None:
        if alpha < 0:
            raise UsageError(f"the slope of LeakyReLU cannot be negative, as {alpha} is")
        super().__init__(**kwargs)
        self._alpha = alpha

    def __repr__(self) -> str:
        return describe(self, str(self._alpha))

    def hybrid_forward(self, F: ModuleType, x: Value) -> Value:
        return F.LeakyReLU(x, act_type="leaky", slope=self._alpha, name="fwd")


class PReLU(HybridBlock):
    """LeakyReLU with a learnt slope: one in all, or one for each of `in_channels`."""

    def __init__(
        self,
        alpha_initializer: InitializerLike = _QUARTER,
        in_channels: int = 1,
        **kwargs: Unpack[BlockOptions],
    ) -> None:
        super().__init__(**kwargs)
        self.alpha = self._declare("alpha", (in_channels,), alpha_initializer)

    def hybrid_forward(self, F: ModuleType, x: Value, alpha: Value) -> Value:
        return F.LeakyReLU(x, gamma=alpha, act_type="prelu", name="fwd")


class ELU(HybridBlock):
    """`x` where it is positive, else `alpha * (exp(x) - 1)`."""

    def __init__(self, alpha: float = 1.0, **kwargs: Unpack[BlockOptions]) -> None:
        super().__init__(**kwargs)
        self._alpha = alpha

    def hybrid_forward(self, F: ModuleType, x: Value) -> Value:
        return F.LeakyReLU(x, act_type="elu", slope=self._alpha)


class SELU(HybridBlock):
    """ELU, scaled so that it preserves a mean of 0 and a variance of 1."""

    def hybrid_forward(self, F: ModuleType, x: Value) -> Value:
        return F.LeakyReLU(x, act_type="selu", name="fwd")


class GELU(HybridBlock):
    """`x` times the standard normal distribution function of `x`."""

    def hybrid_forward(self, F: ModuleType, x: Value) -> Value:
        return F.LeakyReLU(x, act_type="gelu", name="fwd")


class Swish(HybridBlock):
    """`x * sigmoid(beta * x)`, also called SiLU. The output has the shape of the input.

    Args:
        beta: A fixed number. The larger it is, the closer the function is to ReLU.
        **kwargs: The `prefix` and `params` of `Block`.

    Example:
        >>> mx.gluon.nn.Swish()(mx.nd.array([0, 50]))
        [ 0. 50.]
        <NDArray 2 @cpu(0)>
    """

    def __init__(self, beta: float = 1.0, **kwargs: Unpack[BlockOptions]) -> None:
        super().__init__(**kwargs)
        self._beta = beta

    def hybrid_forward(self, F: ModuleType, x: Value) -> Value:
        return x * F.sigmoid(x * self._beta, name="fwd")
