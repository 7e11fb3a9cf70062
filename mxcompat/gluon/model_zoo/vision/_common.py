"""What the classifiers share."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from types import ModuleType
from typing import Any, TypeVar

from ...._core.files import FileName
from ....context import cpu
from ... import nn
from ..._blocks.hybrid import Value
from ..._parameters.single import Contexts
from ...block import HybridBlock
from ...contrib.nn import HybridConcurrent
from .. import model_store

Net = TypeVar("Net", bound=HybridBlock)

#: The function that makes each model, by the name of its published weights.
MODELS: dict[str, Callable[..., Any]] = {}


class Classifier(HybridBlock):
    """A network of two parts: `features`, and `output`, which gives a score for each class."""

    features: Any
    output: Any

    def hybrid_forward(self, F: ModuleType, x: Value) -> Value:
        return self.output(self.features(x))


def _add_in_scope(container: Any, layers: Iterable[HybridBlock]) -> Any:
    # A generator then makes its layers inside the scope, where they get the container's prefix.
    with container.name_scope():
        container.add(*layers)
    return container


def chain(layers: Iterable[HybridBlock], prefix: str | None = "") -> nn.HybridSequential:
    """Layers in a row."""
    return _add_in_scope(nn.HybridSequential(prefix=prefix), layers)


def fork(branches: Iterable[HybridBlock], prefix: str = "") -> HybridConcurrent:
    """Layers side by side, whose channels are joined."""
    return _add_in_scope(HybridConcurrent(axis=1, prefix=prefix), branches)


def normed_relu() -> list[HybridBlock]:
    """BatchNorm and ReLU."""
    return [nn.BatchNorm(), nn.Activation("relu")]


def large_stem(channels: int) -> list[HybridBlock]:
    """The opening layers that shrink an image to a quarter of its size."""
    return [nn.Conv2D(channels, 7, 2, 3, use_bias=False), *normed_relu(), nn.MaxPool2D(3, 2, 1)]


def with_weights(
    net: Net, name: str, pretrained: bool, ctx: Contexts, root: FileName | None
) -> Net:
    """`net`, loaded with the published weights `name` if `pretrained` is set."""
    if pretrained:
        net.load_parameters(model_store.get_model_file(name, root=root), ctx=ctx or cpu())
    return net


def variant(name: str, make: Callable[..., Net], *args: Any, **fixed: Any) -> Callable[..., Net]:
    """The function for the model `name`, which is `make` with its first arguments fixed."""

    def model(**kwargs: Any) -> Net:
        return make(*args, **kwargs | fixed)

    model.__name__ = model.__qualname__ = name.replace("v2_", "_v2_").replace(".", "_")
    model.__module__, model.__doc__ = make.__module__, f"{name}: see `{make.__name__}`."
    return MODELS.setdefault(name, model)
