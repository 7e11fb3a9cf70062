"""The layers of a converted checkpoint, with what each one read and gave in a run."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Callable, Mapping

import torch
from torch import Tensor, nn

from ..codegen import Program
from ..codegen.attributes import join_path
from ..codegen.naming import common_prefix

#: How many rows of an input are looked for, and by what share of the largest value each may differ.
_ROWS, TOLERANCE = 8, 2e-3
CELL_WEIGHTS = ("weight_ih", "weight_hh", "bias_ih", "bias_hh", "weight_hr")

_CONVOLUTIONS = (nn.Conv1d, nn.Conv2d, nn.Conv3d)
_TRANSPOSED = (nn.ConvTranspose1d, nn.ConvTranspose2d, nn.ConvTranspose3d)


def kind_of(layer: nn.Module) -> str | None:
    """What a layer does with its weights; None if it is not one of the usual layers."""
    if isinstance(getattr(layer, "running_mean", None), Tensor):
        return "batch norm"
    kinds = {
        "linear": (nn.Linear, *_CONVOLUTIONS),
        "transposed": _TRANSPOSED,
        "layer norm": (nn.LayerNorm,),
        "instance norm": (nn.InstanceNorm1d, nn.InstanceNorm2d, nn.InstanceNorm3d),
        "prelu": (nn.PReLU,),
        "embedding": (nn.Embedding,),
        "cell": (nn.RNNBase, nn.RNNCellBase),
    }
    return next((kind for kind, classes in kinds.items() if isinstance(layer, classes)), None)


def is_convolution(layer: nn.Module) -> bool:
    """Whether it slides a kernel over its input."""
    return isinstance(layer, _CONVOLUTIONS + _TRANSPOSED)


def rows_of(layer: nn.Module, data: Tensor) -> Tensor:
    """A layer's input, with a row for each position. Their order is the model's own choice."""
    if isinstance(layer, nn.Embedding):
        return data.reshape(-1, 1).double()
    is_last = isinstance(layer, (nn.Linear, nn.LayerNorm, nn.MultiheadAttention)) or data.ndim < 2
    data = data if is_last else data.movedim(1, -1)
    return data.reshape(-1, data.shape[-1]).float()


def cell_keys(layer: nn.Module) -> list[dict[str, str]]:
    """For each layer and direction of a recurrent module, the key of each of its weights."""
    keys = [key for key, _ in layer.named_parameters(recurse=False)]
    endings = [key.removeprefix("weight_ih") for key in keys if key.startswith("weight_ih")]
    return [{x: x + ending for x in CELL_WEIGHTS if x + ending in keys} for ending in endings]


@dataclasses.dataclass(eq=False)
class Donor:
    """A layer, one recurrent cell of a layer, or a loose array."""

    kind: str
    tensors: dict[str, Tensor]
    #: MXNet's name for each of `tensors`.
    names: dict[str, str]
    layer: nn.Module | None = None
    #: The input and the output of each call.
    calls: list[tuple[Tensor, Tensor]] = dataclasses.field(default_factory=list)

    @property
    def label(self) -> str:
        """What MXNet calls it."""
        return common_prefix(self.names.values()) or next(iter(self.names.values()))

    def has_read(self, rows: Tensor) -> bool:
        """Whether the largest of `rows` were all among those of its inputs."""
        assert self.layer is not None
        seen = torch.cat([rows_of(self.layer, data) for data, _ in self.calls])
        if seen.shape[1] != rows.shape[1]:
            return False
        bound = 0 if self.kind == "embedding" else TOLERANCE * seen.abs().max()
        largest = rows[rows.abs().sum(1).argsort(descending=True)[:_ROWS]]
        return all((seen - row).abs().amax(1).min() <= bound for row in largest)


def _plain_cells(donors: list[Donor]) -> list[Donor]:
    """The cells that an unrolled graph spells as two linear layers."""
    by_label = {donor.label: donor for donor in donors if donor.kind == "linear"}
    cells = []
    for label, first in by_label.items():
        second = by_label.get(re.sub("i2h$", "h2h", label), first)
        if second is not first:
            parts = [
                (f"{x}_{side}", y, x)
                for side, y in (("ih", first), ("hh", second))
                for x in y.tensors
            ]
            tensors = {key: donor.tensors[x] for key, donor, x in parts}
            cells.append(Donor("cell", tensors, {key: donor.names[x] for key, donor, x in parts}))
    return cells


def record_donors(program: Program, run: Callable[[nn.Module], object]) -> list[Donor]:
    """Everything in `program` that has weights, in the order in which `run` calls it."""
    model = program.instantiate()
    state, called, loose = model.state_dict(), list[Donor](), list[Donor]()

    def donor(kind: str, path: str, keys: Mapping[str, str], layer: nn.Module | None) -> Donor:
        full = {role: join_path(path, key) for role, key in keys.items()}
        names = {role: program.weights[key].variable.name for role, key in full.items()}
        return Donor(kind, {role: state[key] for role, key in full.items()}, names, layer)

    def watch(layer: nn.Module, donors: list[Donor]) -> None:
        def record(_: nn.Module, inputs: tuple[Tensor, ...], output: Tensor) -> None:
            for each in donors:
                called.extend([each] * (not each.calls))
                each.calls.append((inputs[0], output))

        layer.register_forward_hook(record)

    for path, layer in model.named_modules():
        own = [*layer.named_parameters(recurse=False), *layer.named_buffers(recurse=False)]
        keys = {key: key for key, _ in own if join_path(path, key) in program.weights}
        if (kind := kind_of(layer)) is None:
            loose += [donor("array", path, {"array": key}, None) for key in keys]
        else:
            groups = cell_keys(layer) if kind == "cell" else [keys]
            watch(layer, [donor(kind, path, group, layer) for group in groups])
    run(model)
    return [*called, *_plain_cells(called), *loose]
