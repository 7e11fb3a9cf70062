"""Made-up inputs for a graph, and its outputs and gradients on them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

import torch
from torch import Tensor

from .._core.context import Context
from .._core.errors import MXNetError
from .._core.places import Place
from .._graph.monitoring import Observer
from .._graph.nodes import Node
from .._graph.plan import Plan
from .._ops.framework.registry import OPERATORS
from . import roles
from .checkpoint import Checkpoint

SEED = 0

#: Turns values between 0 and 1 into those of an input.
Distribution = Callable[[Tensor], Tensor]
#: Tried in turn: fractions; what suits scales, masks and counts; what cannot overflow float16.
_DISTRIBUTIONS: tuple[Distribution, ...] = (
    lambda x: x,
    lambda x: x + 1,
    torch.round,
    torch.ones_like,
    lambda x: x / 32,
    lambda x: (x - 0.5) / 1024,
)


def _limit(checkpoint: Checkpoint, node: Node, slot: str) -> int:
    """A bound below which indices or lengths are sure to suit a slot."""
    if slot == "data":
        return int(node.call.params.input_dim)
    source, output = node.inputs[0]
    data, name = checkpoint.shapes[source][output], roles.op_name(node)
    counts_steps = name == "softmax" or name.startswith("Sequence")
    return max(data.dims[node.call.params.axis], 2) if counts_steps and data.complete else 2


def integer_ranges(checkpoint: Checkpoint) -> dict[Node, tuple[int, int]]:
    """The range of each input that reaches a slot for indices or lengths."""
    ranges: dict[Node, tuple[int, int]] = {}
    passing = {name for name in OPERATORS if name.islower()}
    passing |= {"Reshape", "Flatten", "SwapAxis", "SliceChannel", "Cast", "BlockGrad", "Concat"}
    passing -= {"softmax", "argmax", "topk", "argsort"}
    passing -= {"zeros_like", "ones_like", "_contrib_arange_like", "shape_array"}
    for node in checkpoint.graph.nodes:
        for slot, entry in roles.slots(node) if node.op else ():
            if roles.takes_integers(node, slot):
                low, high = int(slot in roles.LENGTH_SLOTS), _limit(checkpoint, node, slot)
                for variable in roles.origins(entry, passing):
                    known = ranges.get(variable, (low, high))
                    ranges[variable] = max(low, known[0]), min(high, known[1])
    return ranges


def sample_inputs(checkpoint: Checkpoint, spread: Distribution, seed: int) -> dict[Node, Tensor]:
    """Values for the inputs, that suit the slots which they reach. `spread` makes all others."""
    ranges, generator = integer_ranges(checkpoint), torch.Generator().manual_seed(seed)
    samples = {}
    for node in checkpoint.graph.variables:
        if node not in checkpoint.weights:
            cell, dtype = checkpoint.shapes[node][0], checkpoint.types[node][0].dtype
            shape = cell.dims if cell.complete else (1,)
            values = torch.rand(shape, generator=generator, dtype=torch.float64)
            if node in ranges or not dtype.is_floating_point:
                low, high = ranges.get(node, (0, 2))
                values = (low + values * (high - low)).floor()
            else:
                values = spread(values)
            samples[node] = values.to(dtype)
    return samples


def run_graph(
    checkpoint: Checkpoint,
    values: Mapping[Node, Tensor],
    observer: Observer | None = None,
    grad: bool = False,
) -> list[Tensor]:
    """The outputs of inference by the operators' definitions. `values` go before stored arrays."""
    graph, values = checkpoint.graph, {**checkpoint.weights, **values}
    place, changed = Place(Context("cpu")), set(graph.auxiliary)
    place.generator.manual_seed(SEED)
    tensors = [values[x].clone() if x in changed else values[x] for x in graph.variables]
    tables = graph, checkpoint.shapes, checkpoint.types
    plan = Plan(*tables, place, observer=observer, use_fast_paths=False)
    return plan(tensors, False, grad)


def count_non_finite(tensors: Sequence[Tensor]) -> int:
    """How many values are NaN or infinite."""
    return sum(int((~x.isfinite()).sum()) for x in tensors)


def choose_inputs(
    checkpoint: Checkpoint, seed: int = SEED
) -> tuple[dict[Node, Tensor], list[Tensor]]:
    """The inputs for which the graph gives the fewest NaNs and infinities, and its outputs."""
    trials, errors = [], []
    for spread in _DISTRIBUTIONS:
        inputs = sample_inputs(checkpoint, spread, seed)
        try:
            trials.append((inputs, run_graph(checkpoint, inputs)))
        except MXNetError as error:
            errors.append(error)
            continue
        if not count_non_finite(trials[-1][1]):
            break
    if not trials:
        raise errors[0]
    return min(trials, key=lambda trial: count_non_finite(trial[1]))
