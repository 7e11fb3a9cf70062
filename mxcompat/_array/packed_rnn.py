"""The named pieces of the one vector that holds all weights of the RNN operator."""

from __future__ import annotations

import itertools
import math
from collections.abc import Mapping
from typing import NamedTuple

from .invoke import run
from .ndarray import NDArray

#: For each mode, what the names of its gates' weights end in.
GATES = {
    "rnn_relu": ("",),
    "rnn_tanh": ("",),
    "lstm": ("_i", "_f", "_c", "_o"),
    "gru": ("_r", "_z", "_o"),
}


class Packing(NamedTuple):
    """The layout of the vector for one network. The pieces' names begin with `prefix`."""

    mode: str
    num_hidden: int
    num_layers: int
    bidirectional: bool
    prefix: str = ""

    def shapes(self, num_input: int) -> dict[str, tuple[int, ...]]:
        """The name and the shape of each piece, in order."""
        rows, directions = self.num_hidden, "lr" if self.bidirectional else "l"
        shapes: dict[str, tuple[int, ...]] = {}
        for kind, layer, direction, source, gate in itertools.product(
            ("weight", "bias"), range(self.num_layers), directions, ("i2h", "h2h"), GATES[self.mode]
        ):
            below = rows * len(directions) if layer else num_input
            shape = (rows, below if source == "i2h" else rows) if kind == "weight" else (rows,)
            shapes[f"{self.prefix}{direction}{layer}_{source}{gate}_{kind}"] = shape
        return shapes

    def unpack(self, vector: NDArray) -> dict[str, NDArray]:
        """A copy of each piece. The size of the input follows from that of `vector`."""
        fixed, with_one = (sum(map(math.prod, self.shapes(n).values())) for n in (0, 1))
        num_input, spare = divmod(vector.size - fixed, with_one - fixed)
        if spare or num_input < 1:
            raise ValueError(
                f"{self.prefix}parameters has {vector.size} values, which fits no input"
            )
        pieces, start = {}, 0
        for name, shape in self.shapes(num_input).items():
            stop = start + math.prod(shape)
            pieces[name], start = vector[start:stop].reshape(shape).copy(), stop
        return pieces

    def pack(self, pieces: Mapping[str, NDArray]) -> NDArray:
        """The vector. `pieces` may hold other arrays too."""
        first = pieces[next(iter(self.shapes(0)))]
        parts = []
        for name, shape in self.shapes(first.shape[1]).items():
            if pieces[name].shape != shape:
                raise ValueError(f"{name} must have shape {shape}, not {pieces[name].shape}")
            parts.append(pieces[name].reshape(-1))
        return run("Concat", *parts, num_args=len(parts), dim=0)
