"""Running a converted model beside its graph."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor

from .._core.context import Context
from .._core.errors import MXNetError
from .._core.places import Place
from .._graph.loss_heads import LABELLED_HEADS
from .._graph.nodes import Entry, Node
from .._graph.plan import Plan
from .._ops.framework.registry import OPERATORS
from . import roles
from .checkpoint import Checkpoint

_SEED = 0
#: Of the largest value in each output.
_TOLERANCE, _HALF_TOLERANCE = 1e-4, 1e-2
_INDEX_SLOTS = {"indices", "index", "label", "marks"}
_LENGTH_SLOTS = {"sequence_length", "length", "data_lengths", "label_lengths", "valid_length"}

#: Turns values between 0 and 1 into those of an input.
Draw = Callable[[Tensor], Tensor]
#: Tried in turn: fractions, then what suits scales, masks and counts, then what suits all of them.
_DRAWS: tuple[Draw, ...] = (lambda x: x, lambda x: x + 1, torch.round, torch.ones_like)


@dataclasses.dataclass(frozen=True)
class Check:
    """How a converted model compared with its graph. `summary` says it in a sentence."""

    passed: bool
    summary: str
    largest_difference: float | None = None
    first_different_layer: str | None = None


def sample_inputs(checkpoint: Checkpoint, draw: Draw) -> dict[Node, Tensor]:
    """Values for the inputs, that suit the slots which they reach. `draw` makes all others."""
    spans: dict[Node, tuple[int, int]] = {}
    passing = {name for name in OPERATORS if name.islower()}
    passing |= {"Reshape", "Flatten", "SwapAxis", "SliceChannel", "Cast", "BlockGrad", "Concat"}
    for node in checkpoint.graph.nodes:
        for slot, entry in roles.slots(node) if node.op else ():
            if slot == "data" and roles.op_name(node).endswith("Embedding"):
                span = 0, node.call.params.input_dim
            elif slot in _INDEX_SLOTS | _LENGTH_SLOTS and roles.op_name(node) not in LABELLED_HEADS:
                span = int(slot in _LENGTH_SLOTS), 2
            else:
                continue
            for variable in roles.origins(
                entry, passing - {"softmax", "argmax", "topk", "argsort"}
            ):
                spans.setdefault(variable, span)

    generator = torch.Generator().manual_seed(_SEED)
    samples = {}
    for node in checkpoint.graph.variables:
        if node not in checkpoint.weights:
            cell, dtype = checkpoint.shapes[node][0], checkpoint.types[node][0].dtype
            shape = cell.dims if cell.complete else (1,)
            values = torch.rand(shape, generator=generator, dtype=torch.float64)
            if node in spans or not dtype.is_floating_point:
                low, high = spans.get(node, (0, 2))
                values = (low + values * (high - low)).floor()
            else:
                values = draw(values)
            samples[node] = values.to(dtype)
    return samples


def _difference(got: Tensor, wanted: Tensor) -> tuple[float, float]:
    """The largest difference, and that as a share of the largest wanted value."""
    if got.shape != wanted.shape or got.dtype != wanted.dtype:
        return math.inf, math.inf
    got, wanted = got.double().flatten(), wanted.double().flatten()
    same = (got == wanted) | (got.isnan() & wanted.isnan())
    if same.all():
        return 0.0, 0.0
    gap = (got - wanted)[~same].abs().nan_to_num(math.inf, math.inf).max().item()
    return gap, gap / (wanted.nan_to_num(0, 0, 0).abs().max().item() or 1)


class Comparison:
    """One run of the graph, to hold models against."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        self._checkpoint, self._samples = checkpoint, dict[Node, Tensor]()
        types = {cell.dtype for cells in checkpoint.types.values() for cell in cells}
        self._tolerance = _HALF_TOLERANCE if types & {torch.float16, torch.bfloat16} else _TOLERANCE

    def _run_graph(self, observer: Any = None) -> list[Tensor]:
        checkpoint, place = self._checkpoint, Place(Context("cpu"))
        place.generator.manual_seed(_SEED)
        graph, values = checkpoint.graph, {**checkpoint.weights, **self._samples}
        changed = set(graph.auxiliary)
        tensors = [values[x].clone() if x in changed else values[x] for x in graph.variables]
        tables = graph, checkpoint.shapes, checkpoint.types
        plan = Plan(*tables, place, observer=observer, unfused=True, use_fast_paths=False)
        return plan(tensors, False)

    def _choose_samples(self) -> list[Tensor]:
        """Settle on the inputs for which the graph gives the fewest NaNs, and give its outputs."""
        trials, errors = [], []
        for draw in _DRAWS:
            self._samples = sample_inputs(self._checkpoint, draw)
            try:
                outputs = self._run_graph()
            except MXNetError as error:
                errors.append(error)
                continue
            trials.append((sum(int(x.isnan().sum()) for x in outputs), self._samples, outputs))
            if not trials[-1][0]:
                break
        if not trials:
            raise errors[0]
        _, self._samples, outputs = min(trials, key=lambda trial: trial[0])
        return outputs

    def _run_model(self, model: Callable[..., Any]) -> Sequence[Tensor]:
        # A graph that samples must see the same stream in both runs.
        with torch.random.fork_rng(devices=[]), torch.no_grad():
            torch.default_generator.manual_seed(_SEED)
            samples = (self._samples.get(node) for node in self._checkpoint.inputs)
            results = model(*(None if x is None else x.clone() for x in samples))
        return [results] if isinstance(results, Tensor) else results

    def _first_difference(self, traced: Callable[[dict[Entry, Tensor]], Any]) -> str | None:
        seen: dict[Entry, Tensor] = {}
        culprits: list[Node] = []
        try:
            self._run_model(traced(seen))
        except Exception:
            return next((entry.node.name for entry in reversed(seen)), None)

        def compare(node: Node, inputs: Any, outputs: Sequence[Tensor], place: Place) -> None:
            for entry, wanted in zip(node.outputs, outputs, strict=True):
                if entry in seen and not _difference(seen[entry], wanted)[1] <= self._tolerance:
                    culprits.append(node)

        self._run_graph(compare)
        return culprits[0].name if culprits else None

    def check(
        self, model: Callable[..., Any], traced: Callable[[dict[Entry, Tensor]], Any]
    ) -> Check:
        """Compare `model`. `traced(values)` makes a twin of it that stores each layer's output."""
        try:
            wanted = self._choose_samples()
        except MXNetError as error:
            return Check(
                False, f"the model is unchecked: the graph fails on made-up inputs: {error}"
            )
        try:
            pairs = list(zip(self._run_model(model), wanted, strict=True))
            gaps, shares = zip(*(_difference(*pair) for pair in pairs), strict=True)
        except Exception as error:
            layer = self._first_difference(traced)
            return Check(False, f"the check failed: layer {layer!r} raises {error!r}", None, layer)
        largest = max(gaps) if math.isfinite(max(gaps)) else None
        size = f"the largest difference is {max(gaps):.2g} ({max(shares):.2g} of the largest value)"
        if max(shares) > self._tolerance:
            layer = self._first_difference(traced)
            summary = f"the check failed: {size}, and the first layer that differs is {layer!r}"
            return Check(False, summary, largest, layer)
        if all(x.numel() and x.isnan().all() for x in wanted):
            return Check(
                False, "the model is unchecked: the graph gives only NaN on made-up inputs"
            )
        # Outputs of one value, such as a detector's "nothing found", would hide any fault.
        blank = all(x.numel() > 1 and (x == x.flatten()[0]).all() for x in wanted)
        if blank and (layer := self._first_difference(traced)) is not None:
            summary = f"the check failed: the outputs agree, but the layer {layer!r} differs"
            return Check(False, summary, largest, layer)
        return Check(True, f"Checked against the graph: {size}", largest)
