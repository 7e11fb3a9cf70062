"""Every operator that is used at inference exports with free sizes, and no trace of it is wrong."""

import functools
import re
import warnings
from pathlib import Path

import numpy as np
import pytest
import torch

from mxcompat._ops.framework.registry import OPERATORS
from mxcompat.migrate import onnx_export, roles
from mxcompat.migrate.checkpoint import Request, prepare
from mxcompat.migrate.codegen import build_program
from parity import recordings

pytestmark = [
    pytest.mark.skipif(torch.__version__ < "2.9", reason="needs a newer torch.export"),
    pytest.mark.filterwarnings("ignore"),
    pytest.mark.xdist_group("exporting"),
]
MANUAL = Path(__file__).resolve().parents[2] / "docs/deployment.md"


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
            [getattr(part, key) for part in parts] for key in ("first", "second", "free")
        )
        self.eval()

    def forward(self, inputs):
        return [model(*own) for model, own in zip(self.models, inputs, strict=True)]


assert_close = functools.partial(torch.testing.assert_close, rtol=1e-3, atol=1e-4, equal_nan=True)


@torch.no_grad()
def through_export(names):
    model = Together(names)
    exported = torch.export.export(model, (model.first,), dynamic_shapes=(model.free,)).module()
    assert_close(exported(model.second), model(model.second))


def failures(names):
    """Why each of `names` fails that does. They are taken singly only if they fail together."""
    try:
        through_export(names)
    except Exception as error:
        if len(names) == 1:
            return [f"{names[0]}: {onnx_export.first_cause(error)}"]
        return [x for name in names for x in failures([name])] or [repr(error)]
    return []


def exportable():
    return [name for name in cases() if OPERATORS[name].exportable]


@pytest.mark.parametrize("share", range(16))
def test_export(share):
    assert failures(exportable()[share::16]) == []


@torch.no_grad()
def test_a_trace_is_right_or_refuses():
    wrong = []
    for name in cases():
        part = converted(name)
        for inputs in ([x.flatten().roll(1).reshape(x.shape) for x in part.first], part.second):
            try:
                wanted = part.model(*inputs)
                got = torch.jit.trace(part.model, part.first, check_trace=False)(*inputs)
            except Exception:
                break
            try:
                assert_close(got, wanted)
            except AssertionError:
                wrong.append(name)
    assert not wrong, wrong


def test_the_manual_lists_the_exceptions():
    section = MANUAL.read_text(encoding="utf-8").partition("## Operators that do not export")[2]
    table = [row for row in section.partition("\n## ")[0].splitlines() if row.startswith("| `")]
    listed = {name for row in table for name in re.findall("`(\\w+)`", row.split("|")[1])}
    assert listed == {op.name for op in OPERATORS.values() if not op.exportable}
