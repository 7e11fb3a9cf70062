"""One case of each operator as a converted model, for trying an exporter on them all."""

import functools
import itertools
import warnings

import numpy as np
import torch

from mxcompat._ops.framework.registry import OPERATORS
from mxcompat.migrate import onnx_export, roles
from mxcompat.migrate.checkpoint import Request, prepare
from mxcompat.migrate.codegen import build_program
from parity import recordings


@functools.cache
def cases():
    """For each operator that inference uses and that draws no numbers, its largest case."""
    found = {}
    for module, key, case in recordings.everything("operators"):
        op = OPERATORS[case.op]
        if (
            case.fails
            or case.train
            or not case.values
            or op.update
            or ".random" in op.function.__module__
        ):
            continue
        arrays = case.arrays().values()
        if recordings.recorded(module)[key]["outputs"] and all(x.size for x in arrays):
            usual = all(x.dtype not in (np.float16, np.float64) for x in arrays)
            rank = usual, sum(size > 1 for x in arrays for size in x.shape)
            if op.name not in found or rank > found[op.name][0]:
                found[op.name] = rank, case
    return {name: case for name, (_, case) in found.items()}


def is_batch_or_image_axis(name, shape, axis):
    """PyTorch takes a size of 1 as fixed."""
    batch = 1 if name == "RNN" else 0
    return shape[axis] > 1 and (axis == batch or (len(shape) == 4 and axis > 1))


class Converted:
    """An operator's case as a model, with inputs of two sizes."""

    def __init__(self, name):
        case = cases()[name]
        with warnings.catch_warnings(), case.mode():
            warnings.simplefilter("ignore")
            graph, inputs = case.symbol()._graph, case.arrays()
            weights = {
                x.name: torch.tensor(inputs.pop(x.name)) for x in roles.weight_variables(graph)
            }
            shapes = {key: x.shape for key, x in inputs.items()}
            checkpoint = prepare(
                graph, weights, Request(shapes, {k: x.dtype for k, x in inputs.items()}, ())
            )
            groups = [
                group
                for group in onnx_export.free_axes(checkpoint)
                if any(
                    is_batch_or_image_axis(name, shapes[node.name], axis) for node, axis in group
                )
            ]
            if name == "_np_reshape":  # PyTorch fixes a size that happens to equal the target's.
                checkpoint = onnx_export.grown(checkpoint, groups)
            # Two sizes up from the case's own, at which inner arrays often have axes of size 1.
            sizes = [checkpoint := onnx_export.grown(checkpoint, groups)]
            sizes.append(onnx_export.grown(checkpoint, groups))
            self.model = build_program(checkpoint).instantiate()
        self.first, self.second = (
            [torch.tensor(np.resize(inputs[x.name], at.shapes[x][0].dims)) for x in at.inputs]
            for at in sizes
        )
        try:
            self.model(*self.first), self.model(*self.second)
        except (RuntimeError, IndexError, ValueError):  # Such as a matrix that is now singular.
            self.first = self.second = [torch.tensor(x) for x in inputs.values()]
        self.free = [
            {i: torch.export.Dim.AUTO for i in range(a.ndim) if a.shape[i] != b.shape[i]}
            for a, b in zip(self.first, self.second, strict=True)
        ]


converted = functools.cache(Converted)


class Together(torch.nn.Module):
    """Several models as one, since each export has a cost of its own."""

    def __init__(self, names):
        super().__init__()
        parts = [converted(name) for name in names]
        self.models = torch.nn.ModuleList(part.model for part in parts)
        self.first, self.second, self.free = (
            tuple(x for part in parts for x in getattr(part, key))
            for key in ("first", "second", "free")
        )
        self.counts = [len(part.first) for part in parts]
        self.eval()

    def forward(self, *inputs):
        given = iter(inputs)
        pairs = zip(self.models, self.counts, strict=True)
        return [model(*itertools.islice(given, count)) for model, count in pairs]


assert_close = functools.partial(torch.testing.assert_close, rtol=1e-3, atol=1e-4, equal_nan=True)


def failures(route, names):
    """Why each of `names` fails that does. They are taken singly only if they fail together."""
    try:
        route(names)
    except Exception as error:
        if len(names) == 1:
            return [f"{names[0]}: {onnx_export.first_cause(error)}"]
        return [x for name in names for x in failures(route, [name])] or [repr(error)]
    return []


def exportable():
    return [name for name in cases() if OPERATORS[name].exportable]
