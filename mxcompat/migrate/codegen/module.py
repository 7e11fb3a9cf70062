"""What the model's `__init__` declares: layers, loose parameters, and where each array goes."""

from __future__ import annotations

import collections
import dataclasses
import re
from collections.abc import Callable, Mapping
from typing import Any

import torch
from torch import Tensor, nn

from ..._core import dtypes
from ..._graph.nodes import Node
from ..checkpoint import Checkpoint
from . import text
from .naming import Shortener, layer_name


@dataclasses.dataclass(frozen=True)
class Piece:
    """A stored array, or the part of a flat one that begins at `offset` and has `shape`."""

    variable: Node
    offset: int = 0
    shape: tuple[int, ...] | None = None


def _is_frozen(variable: Node) -> bool:
    """Whether training in MXNet left the variable alone: a Gluon Constant, or a rate of 0."""
    constant = re.match(r'\["constant_.*_\d+"', variable.attrs.get("__init__", ""), re.I)
    return bool(constant or re.fullmatch(r"0(\.0*)?", variable.attrs.get("__lr_mult__", "")))


def _step_free(node: Node, pieces: Mapping[str, Piece]) -> str:
    """A layer's name, without the time step if that alone sets it apart from its weight's."""
    plain = re.sub(r"(?<![^_])t\d+_", "", layer_name(node))
    owned = any(piece.variable.name == f"{plain}_weight" for piece in pieces.values())
    return plain if owned else layer_name(node)


class Module:
    """The attributes of the model that is being written."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        self._weights = checkpoint.weights
        self._buffers = set(checkpoint.graph.auxiliary)
        self.names = text.Names({*dir(nn.Module), *vars(nn.Module()), *nn.Module.__annotations__})
        self.shorten = Shortener(checkpoint.graph.nodes)
        self.rows: list[str] = []
        self.state: dict[str, Tensor] = {}
        self.parameters: dict[str, list[str]] = collections.defaultdict(list)
        #: The layers that stay in eval mode while the model trains.
        self.always_eval: list[str] = []
        self._homes: dict[Piece, str] = {}
        self._layers: dict[Any, str] = {}
        self._anchors: dict[torch.dtype, str] = {}

    def _declare(self, target: str, expression: str) -> None:
        self.rows += text.lines(8, target and f"{target} = ", text.parse(expression))

    def _values(self, piece: Piece) -> Tensor:
        values = self._weights[piece.variable]
        if piece.shape is None:
            return values
        size = torch.Size(piece.shape).numel()
        return values.reshape(-1)[piece.offset : piece.offset + size].reshape(piece.shape).clone()

    def is_buffer(self, variable: Node) -> bool:
        """Whether a variable is state, and not something to learn."""
        return variable in self._buffers or not self._weights[variable].is_floating_point()

    def layer(
        self,
        node: Node,
        constructor: str,
        pieces: Mapping[str, Piece],
        mode: Any = None,
        finish: Callable[[str], None] | None = None,
    ) -> str:
        """Declare a layer whose attributes hold `pieces`, and give the expression for it.

        Nodes share a layer if they have the same settings, `mode` and weights (or name, if they
        have no weights). Layers that only have some weights in common are tied. `finish` gets the
        name of a layer that is new.
        """
        key = (constructor, mode, *pieces.items()) if pieces else (constructor, node.name)
        if key in self._layers:
            return self._layers[key]
        name = self.names.new(self.shorten(_step_free(node, pieces)), "layer")
        self._layers[key] = f"self.{name}"
        self._declare(f"self.{name}", constructor)
        for attribute, piece in pieces.items():
            path = f"{name}.{attribute}"
            self.parameters[piece.variable.name].append(path)
            if (home := self._homes.setdefault(piece, path)) != path:
                self._declare(f"self.{path}", f"self.{home}")
                self.state[path] = self.state[home]
                continue
            self.state[path] = self._values(piece)
            if _is_frozen(piece.variable) and not self.is_buffer(piece.variable):
                self.freeze(path)
        if finish is not None:
            finish(name)
        return self._layers[key]

    def freeze(self, path: str) -> None:
        """Keep a parameter out of training."""
        if (row := f"        self.{path}.requires_grad_(False)") not in self.rows[-4:]:
            self.rows.append(row)

    def weight(self, variable: Node) -> str:
        """The expression for a stored array, which becomes an attribute unless a layer has it."""
        piece = Piece(variable)
        if piece not in self._homes:
            name = self._homes[piece] = self.names.new(self.shorten(variable.name), "weight")
            values = self.state[name] = self._weights[variable]
            self.parameters[variable.name].append(name)
            sizes = map(str, values.shape) if values.ndim else ["()"]
            zeros = text.call("torch.zeros", *sizes, **dtype_option(values.dtype))
            if self.is_buffer(variable):
                self._declare("", f"self.register_buffer({name!r}, {zeros})")
            else:
                frozen = {"requires_grad": False} if _is_frozen(variable) else {}
                self._declare(f"self.{name}", text.call("nn.Parameter", zeros, **frozen))
        return f"self.{self._homes[piece]}"

    def anchor(self, dtype: torch.dtype = torch.float32) -> str:
        """An empty buffer, through which new tensors follow `.to(device)` and `.double()`."""
        if dtype not in self._anchors:
            name = self._anchors[dtype] = self.names.new(f"like_{dtypes.name_of(dtype)}", "like")
            empty = text.call("torch.empty", "0", **dtype_option(dtype))
            self.rows.append("        # New tensors take their device and dtype from this.")
            self._declare("", f"self.register_buffer({name!r}, {empty}, persistent=False)")
        return f"self.{self._anchors[dtype]}"

    def dtype(self, dtype: torch.dtype) -> str:
        """The expression for a dtype that the graph names."""
        return f"{self.anchor(dtype)}.dtype" if dtype.is_floating_point else str(dtype)


def dtype_option(dtype: torch.dtype) -> dict[str, torch.dtype]:
    """The keyword that a constructor needs for `dtype`, if any."""
    return {} if dtype is torch.float32 else {"dtype": dtype}
