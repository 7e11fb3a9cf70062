"""What the model's `__init__` declares: layers, loose parameters, and where each array goes."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Hashable, Iterable, Mapping
from typing import Literal

import torch
from torch import Tensor, nn

from ..._core import dtypes
from ..._graph.nodes import Node
from .. import roles
from ..checkpoint import Checkpoint
from . import text
from .naming import Shortener, layer_name

#: The names that every `nn.Module` has already.
MODULE_NAMES = frozenset({*dir(nn.Module), *vars(nn.Module()), *nn.Module.__annotations__})


@dataclasses.dataclass(frozen=True)
class WeightSlice:
    """A stored array, or the part of a flat one that begins at `offset` and has `shape`."""

    variable: Node
    offset: int = 0
    shape: tuple[int, ...] | None = None

    def of(self, whole: Tensor) -> Tensor:
        """This part of the array, or of another of its shape such as its gradient."""
        if self.shape is None:
            return whole
        size = torch.Size(self.shape).numel()
        return whole.reshape(-1)[self.offset : self.offset + size].reshape(self.shape).clone()


@dataclasses.dataclass(eq=False)
class Attribute:
    """A layer, a parameter or a buffer, which `constructor` makes.

    A template is an empty buffer from which new tensors take their device and dtype. The paths in
    the other fields begin at the attribute, so the path of a parameter or a buffer is empty.
    """

    name: str
    constructor: str
    kind: Literal["layer", "parameter", "buffer", "template"] = "layer"
    #: Its name in the graph.
    label: str = ""
    weights: dict[str, WeightSlice] = dataclasses.field(default_factory=dict)
    #: The entries of the state_dict that do not come from the checkpoint as they are.
    overrides: dict[str, Tensor] = dataclasses.field(default_factory=dict)
    #: For each weight that is tied, the attribute and the path that hold it first.
    ties: dict[str, tuple[Attribute, str]] = dataclasses.field(default_factory=dict)
    frozen: list[str] = dataclasses.field(default_factory=list)
    #: Whether it stays in eval mode while the model trains.
    always_eval: bool = False

    @property
    def has_weights(self) -> bool:
        """Whether it holds any of the checkpoint's arrays."""
        return bool(self.weights)

    @property
    def identity(self) -> Attribute | str:
        """Equal for attributes that can stand for each other, as two like activations can."""
        return self if self.has_weights else self.constructor


@dataclasses.dataclass
class Layout:
    """How a model holds its attributes."""

    #: The lines of `Model.__init__`.
    rows: list[str]
    #: The dotted path from the model to each attribute.
    paths: dict[Attribute, str]
    #: The definitions of the block classes.
    classes: list[str] = dataclasses.field(default_factory=list)


def join_path(*parts: str) -> str:
    """A dotted path, of the parts that are not empty."""
    return ".".join(filter(None, parts))


def from_self(*parts: str) -> str:
    """The expression for a path, such as `self.stage[0].conv`."""
    return re.sub(r"\.(\d+)", r"[\1]", join_path("self", *parts))


def declaration(name: str, kind: str, constructor: str) -> list[str]:
    """The lines of `__init__` that make an attribute."""
    if kind in ("layer", "parameter"):
        return text.lines(8, f"self.{name} = ", text.parse(constructor))
    options = {"persistent": False} if kind == "template" else {}
    call = text.call("self.register_buffer", repr(name), constructor, **options)
    comment = ["        # New tensors take their device and dtype from this."] * bool(options)
    return comment + text.lines(8, "", text.parse(call))


def _name_without_step(node: Node, weights: Iterable[WeightSlice]) -> str:
    """A layer's name, without the time step if that alone sets it apart from its weight's."""
    plain = re.sub(r"(?<![^_])t\d+_", "", layer_name(node))
    owned = any(weight.variable.name == f"{plain}_weight" for weight in weights)
    return plain if owned else layer_name(node)


class Attributes:
    """The attributes of the model that is being written."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        self._arrays = checkpoint.weights
        self._buffers = set(checkpoint.graph.auxiliary)
        self.names = text.Names(MODULE_NAMES)
        self.shorten = Shortener(checkpoint.graph.nodes)
        self.by_name: dict[str, Attribute] = {}
        self._owners: dict[WeightSlice, tuple[Attribute, str]] = {}
        self._layers: dict[Hashable, Attribute] = {}
        self._templates: dict[torch.dtype, Attribute] = {}

    def add(self, label: str, noun: str, constructor: str) -> Attribute:
        """A new attribute, named after `label`. `noun` begins the name where that cannot."""
        name = self.names.new(self.shorten(label), noun)
        self.by_name[name] = Attribute(name, constructor, label=label)
        return self.by_name[name]

    def _is_buffer(self, variable: Node) -> bool:
        return variable in self._buffers or not self._arrays[variable].is_floating_point()

    def layer(
        self,
        node: Node,
        constructor: str,
        weights: Mapping[str, WeightSlice],
        mode: Hashable = None,
        label: str | None = None,
    ) -> Attribute:
        """The layer for `node` whose attributes hold `weights`, declared on first use.

        Nodes share a layer if they have the same settings, `mode` and weights (or name, if they
        have no weights). Layers that only have some weights in common are tied.
        """
        key = (constructor, mode, *weights.items()) if weights else (constructor, node.name)
        if key not in self._layers:
            label = label or _name_without_step(node, weights.values())
            layer = self._layers[key] = self.add(label, "layer", constructor)
            layer.weights |= weights
            for path, weight in weights.items():
                if (owner := self._owners.setdefault(weight, (layer, path))) != (layer, path):
                    layer.ties[path] = owner
                elif roles.is_frozen(weight.variable) and not self._is_buffer(weight.variable):
                    layer.frozen.append(path)
        return self._layers[key]

    def weight(self, variable: Node) -> str:
        """The expression for a stored array, which becomes an attribute unless a layer has it."""
        weight, values = WeightSlice(variable), self._arrays[variable]
        if weight not in self._owners:
            sizes = map(str, values.shape) if values.ndim else ["()"]
            zeros = text.call("torch.zeros", *sizes, **dtype_option(values.dtype))
            loose = self.add(variable.name, "weight", zeros)
            loose.kind, loose.weights, self._owners[weight] = "buffer", {"": weight}, (loose, "")
            if not self._is_buffer(variable):
                frozen = {"requires_grad": False} if roles.is_frozen(variable) else {}
                loose.kind = "parameter"
                loose.constructor = text.call("nn.Parameter", zeros, **frozen)
        owner, path = self._owners[weight]
        return join_path("self", owner.name, path)

    def template(self, dtype: torch.dtype = torch.float32) -> str:
        """An empty buffer, through which new tensors follow `.to(device)` and `.double()`."""
        if dtype not in self._templates:
            empty = text.call("torch.empty", "0", **dtype_option(dtype))
            self._templates[dtype] = self.add(f"like_{dtypes.name_of(dtype)}", "like", empty)
            self._templates[dtype].kind = "template"
        return f"self.{self._templates[dtype].name}"

    def dtype(self, dtype: torch.dtype) -> str:
        """The expression for a dtype that the graph names."""
        return f"{self.template(dtype)}.dtype" if dtype.is_floating_point else str(dtype)


def dtype_option(dtype: torch.dtype) -> dict[str, torch.dtype]:
    """The keyword that a constructor needs for `dtype`, if any."""
    return {} if dtype is torch.float32 else {"dtype": dtype}
