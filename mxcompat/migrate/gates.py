"""Recurrent weights that `save_rnn_checkpoint` stored gate by gate, put together again."""

from __future__ import annotations

import itertools
import re
from collections.abc import Mapping

import torch
from torch import Tensor

from .._core.errors import MXNetError
from .._graph.nodes import Graph
from .arrays import untagged
from .roles import op_name

#: MXNet's letters for the gates of an LSTM (i, f, g, o) and of a GRU (r, z, n).
_GATES = ("ifco", "rzo")


def pack_gates(graph: Graph, arrays: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """`arrays`, with the parts of each variable of `graph` replaced by the whole."""
    packed, keys = dict(arrays), {untagged(key): key for key in arrays}

    def parts_of(name: str) -> list[str]:
        """The keys that make up one of a cell's matrices or biases."""
        if name in keys:
            return [keys[name]]
        match = re.fullmatch(r"(?s)(.*[ih]2h)(_weight|_bias)", name)
        choices = ([f"{match[1]}_{x}{match[2]}" for x in gates] for gates in _GATES if match)
        return next(([keys[x] for x in names] for names in choices if keys.keys() >= {*names}), [])

    def join(name: str, parts: list[str], flat: bool) -> None:
        tensors = [arrays[key].flatten() if flat else arrays[key] for key in parts]
        if len({(x.shape[1:], x.dtype) for x in tensors}) > 1:
            raise MXNetError(f"the gates of {name!r} differ in their shapes or dtypes")
        packed[f"arg:{name}"] = torch.cat(tensors)
        for key in parts:
            packed.pop(key, None)

    for node in graph.nodes:
        if node.op is None and node.name not in keys and (parts := parts_of(node.name)):
            join(node.name, parts, flat=False)
        elif op_name(node) == "RNN" and (vector := node.inputs[1].node).name not in keys:
            p, prefix = node.call.params, vector.name.removesuffix("parameters")
            layers, directions = range(min(p.num_layers, len(keys))), "lr"[: 1 + p.bidirectional]
            order = itertools.product(("weight", "bias"), layers, directions, ("i2h", "h2h"))
            found = [parts_of(f"{prefix}{d}{n}_{side}_{kind}") for kind, n, d, side in order]
            if vector.op is None and found and all(found):
                join(vector.name, [key for parts in found for key in parts], flat=True)
    return packed
