"""A converted model as ONNX, through PyTorch's exporter, and its check in onnxruntime."""

from __future__ import annotations

import contextlib
import dataclasses
import itertools
import logging
import math
import warnings
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

import torch
from torch import Tensor, nn

from .._core.errors import MXNetError, require
from .._core.torch_internals import without_size_solver
from .._graph.nodes import Node
from .._ops.framework.cells import Dims
from .checkpoint import Checkpoint
from .codegen import build_program
from .codegen.free_sizes import Axis, axis_groups, resized
from .samples import SEED, choose_inputs, run_graph
from .verification import Check, difference, tolerance_for

if TYPE_CHECKING:
    from onnx import GraphProto, ModelProto

OPSET = 20
#: The most that one ONNX file holds.
_LARGEST = 2**31 - 1
#: By about this share, two runtimes' values differ deep in a float32 network.
_ROUNDING = 1e-5

Shapes = Mapping[Node, Dims]
#: Axes of the inputs that have one size, which may be any.
Group = frozenset[Axis]


def require_packages() -> None:
    """Raise, with the remedy, unless ONNX can be written and checked here."""
    for package in ("onnx", "onnxscript", "onnxruntime"):
        require(package, "onnx")
    if torch.__version__ < "2.9":
        raise MXNetError(f"writing ONNX needs PyTorch 2.9 or later, not {torch.__version__}")


def _input_shapes(checkpoint: Checkpoint) -> dict[Node, Dims]:
    return {x: checkpoint.shapes[x][0].dims for x in checkpoint.inputs if x in checkpoint.shapes}


def _at(checkpoint: Checkpoint, shapes: Shapes) -> Checkpoint:
    return dataclasses.replace(checkpoint, shapes=checkpoint.shapes_for(shapes))


def _grown(checkpoint: Checkpoint, shapes: Shapes, group: Group) -> Shapes | None:
    """`shapes` with another size for `group`, if the graph takes one. Odd steps go first."""
    node, axis = next(iter(group))
    size = shapes[node][axis]
    for other in (size + 1, size + 32, 2 * size, size // 2, size - 1):
        with contextlib.suppress(MXNetError):
            if other > 1:
                checkpoint.shapes_for(changed := resized(shapes, group, other))
                return changed
    return None


def free_axes(checkpoint: Checkpoint) -> list[Group]:
    """The sizes of the inputs that the graph and its weights leave open."""
    shapes, found = _input_shapes(checkpoint), list[Group]()
    for node, dims in shapes.items():
        for axis in range(len(dims)):
            taken = frozenset[Axis]().union(*found)
            groups = (x for x in dict.fromkeys(axis_groups(shapes, node, axis)) if not x & taken)
            found += itertools.islice((x for x in groups if _grown(checkpoint, shapes, x)), 1)
    return found


def grown(checkpoint: Checkpoint, groups: Collection[Group]) -> Checkpoint:
    """`checkpoint` at other sizes for all of `groups`."""
    shapes: Shapes = _input_shapes(checkpoint)
    for group in groups:
        shapes = _grown(checkpoint, shapes, group) or shapes
    return _at(checkpoint, shapes)


def _example_shapes(checkpoint: Checkpoint, free: Sequence[Group]) -> Shapes:
    """Sizes to export at. PyTorch takes any size of 1 as fixed, even that of a deep feature map."""

    def ones(shapes: Shapes) -> float:
        try:
            table = checkpoint.shapes_for(shapes)
        except MXNetError:
            return math.inf
        return sum(x.dims.count(1) for cells in table.values() for x in cells if x.ranked)

    shapes: Shapes = _input_shapes(checkpoint)
    for group in free:
        node, axis = next(iter(group))
        sizes = (shapes[node][axis] * factor for factor in (1, 2, 4, 8))
        shapes = min((resized(shapes, group, size) for size in sizes), key=ones)
    return shapes


class _Inference(nn.Module):
    """A model that takes only the inputs that its graph reads."""

    def __init__(self, model: nn.Module, read: Sequence[bool]) -> None:
        super().__init__()
        self.model, self._read = model, read

    def forward(self, *inputs: Tensor) -> Tensor | Sequence[Tensor]:
        given = iter(inputs)
        return self.model(*(next(given) if read else None for read in self._read))


@contextlib.contextmanager
def _quietly() -> Iterator[None]:
    """The exporter's warnings are about its own workings, and the check has the last word."""
    before = logging.root.manager.disable
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            yield
    finally:
        logging.disable(before)


def _strip_notes(graph: GraphProto) -> None:
    """Drop the exporter's stack traces, which hold paths of this machine."""
    for item in (graph, *graph.node, *graph.input, *graph.output, *graph.value_info):
        item.ClearField("metadata_props")
    for attribute in (x for node in graph.node for x in node.attribute if x.HasField("g")):
        _strip_notes(attribute.g)


def _distinct(names: Sequence[str], taken: Collection[str]) -> list[str]:
    used, distinct = set(taken), []
    for name in names:
        numbered = itertools.chain([name], (f"{name}_{i}" for i in itertools.count(1)))
        distinct.append(next(x for x in numbered if x not in used))
        used.add(distinct[-1])
    return distinct


def first_cause(error: BaseException) -> str:
    """The line that says what began a chain of errors."""
    while error.__cause__ is not None:
        error = error.__cause__
    return f"{type(error).__name__}: {str(error).strip().partition(chr(10))[0]}"


def to_onnx(
    model: nn.Module,
    inputs: Sequence[Tensor],
    free: Sequence[Collection[int]],
    input_names: Sequence[str],
    output_names: Sequence[str] | None = None,
) -> ModelProto:
    """`model(*inputs)` through PyTorch's exporter, with the `free` axes open if it can."""
    dynamic = tuple(dict.fromkeys(axes, torch.export.Dim.AUTO) for axes in free)
    with _quietly(), without_size_solver(), torch.no_grad():
        exported = torch.onnx.export(
            model,
            tuple(inputs),
            input_names=input_names,
            output_names=output_names,
            opset_version=OPSET,
            dynamic_shapes=(dynamic,) if any(dynamic) else None,
            verbose=False,
        )
    assert exported is not None
    proto = exported.model_proto
    _strip_notes(proto.graph)
    return proto


def export(
    checkpoint: Checkpoint, free: Sequence[Group], output_names: Sequence[str]
) -> ModelProto:
    """The model for inference, with the sizes in `free` left open where its operators can."""
    if sum(x.nbytes for x in checkpoint.weights.values()) > _LARGEST:
        raise MXNetError("the weights exceed the 2 GB that an ONNX file holds")
    example, axes = _example_shapes(checkpoint, free), frozenset[Axis]().union(*free)
    with _quietly():
        program = build_program(_at(checkpoint, example))
    if program.unfinished:
        raise MXNetError("a graph with Custom operators cannot be written as ONNX")
    inputs = [torch.ones(dims, dtype=checkpoint.types[x][0].dtype) for x, dims in example.items()]
    dynamic = [[i for i in range(len(dims)) if (x, i) in axes] for x, dims in example.items()]
    model = _Inference(program.instantiate(), [x in example for x in checkpoint.inputs]).eval()
    names = [node.name for node in example]
    try:
        return to_onnx(model, inputs, dynamic, names, _distinct(output_names, names))
    except torch.onnx.OnnxExporterError as error:
        nodes = checkpoint.graph.nodes
        known = [f"{x.name!r} ({x.op.name})" for x in nodes if x.op and not x.op.exportable]
        cause = f"{known[0]} does not export" if known else first_cause(error)
        raise MXNetError(f"PyTorch cannot write it as ONNX: {cause}") from error


def left_free(model: ModelProto, groups: Sequence[Group]) -> list[Group]:
    """Those of `groups` for which `model` takes any size."""
    dims = {info.name: info.type.tensor_type.shape.dim for info in model.graph.input}
    return [x for x in groups if all(dims[node.name][axis].dim_param for node, axis in x)]


def _share_apart(got: Tensor, wanted: Tensor, tolerance: float) -> float:
    """The share of the elements that differ by more than `tolerance` of the largest."""
    gap = tolerance * wanted.double().nan_to_num(0, 0, 0).abs().max().item()
    return 1 - got.double().isclose(wanted.double(), 0, gap, equal_nan=True).double().mean().item()


def _is_rounding(
    checkpoint: Checkpoint, inputs: Mapping[Node, Tensor], got: Sequence[Tensor]
) -> bool:
    """Whether the graph's own outputs move about as far when its numbers are rounded otherwise.

    They do where detections nearly tie, and where values lie between two quantization steps.
    """
    generator, tolerance = torch.Generator().manual_seed(SEED), tolerance_for(checkpoint)

    def nudged(x: Tensor) -> Tensor:
        noise = torch.randn(x.shape, generator=generator) * _ROUNDING
        return x + (x * noise * (x != x.round())).to(x.dtype)

    floats = {k: x for k, x in {**checkpoint.weights, **inputs}.items() if x.is_floating_point()}
    moved = run_graph(checkpoint, {**inputs, **{k: nudged(x) for k, x in floats.items()}})
    return all(
        difference(ours, wanted)[1] <= max(tolerance, 4 * difference(other, wanted)[1])
        and _share_apart(ours, wanted, tolerance)
        <= 4 * _share_apart(other, wanted, tolerance) + 0.1
        for ours, other, wanted in zip(got, moved, run_graph(checkpoint, inputs), strict=True)
    )


def check_model(checkpoint: Checkpoint, model: ModelProto, free: Sequence[Group]) -> Check:
    """Run `model` in onnxruntime beside the graph, at the given sizes and at other ones."""
    runtime, left = require("onnxruntime", "onnx"), left_free(model, free)
    options = runtime.SessionOptions()
    options.log_severity_level, options.intra_op_num_threads = 4, torch.get_num_threads()
    session, largest, tried = None, 0.0, []
    for sized in [checkpoint, *[grown(checkpoint, left)] * bool(left)]:
        tried.append(" ".join("x".join(map(str, x)) for x in _input_shapes(sized).values()))
        try:
            inputs, wanted = choose_inputs(sized)
            session = session or runtime.InferenceSession(model.SerializeToString(), options)
            feeds = {node.name: inputs[node].numpy() for node in _input_shapes(sized)}
            got = [torch.from_numpy(x) for x in session.run(None, feeds)]
        except Exception as error:  # onnxruntime's errors have no other base.
            return Check(False, f"the ONNX model is unchecked: at {tried[-1]}: {error}")
        gaps, shares = zip(*map(difference, got, wanted), strict=True)
        largest = max(largest, *gaps)
        if max(shares) > tolerance_for(sized) and not (
            math.isfinite(largest) and _is_rounding(sized, inputs, got)
        ):
            size = f"by {max(shares):.2g} of the largest value"
            return Check(
                False, f"the ONNX model differs from the graph at {tried[-1]}, {size}", largest
            )
    summary = f"Checked the ONNX model in onnxruntime at {' and '.join(tried)}: "
    summary += f"the largest difference is {largest:.2g}"
    if fixed := [f"axis {i} of {node.name!r}" for x in free if x not in left for node, i in x]:
        summary += f". These sizes had to be fixed: {', '.join(fixed)}"
    return Check(True, summary, largest)


def export_and_check(
    checkpoint: Checkpoint, free: Sequence[Group], output_names: Sequence[str]
) -> tuple[ModelProto, Check]:
    """The model with as many of `free` left open as pass the check, or else the first that fails.

    PyTorch may fail on a free size, fix it at the example's, or write steps that suit only some
    of its values. The sizes that it fixed are given up first, then all but the batch, then that.
    """
    failures: list[tuple[ModelProto, Check]] = []
    wanted = list(free)
    while True:
        try:
            model = export(checkpoint, wanted, output_names)
        except MXNetError:
            if not (wanted or failures):
                raise
            left = wanted
        else:
            if (check := check_model(checkpoint, model, free)).passed:
                return model, check
            failures.append((model, check))
            left = left_free(model, wanted)
        if not wanted:
            return failures[0]
        batches = [group for group in wanted if any(axis == 0 for _, axis in group)]
        wanted = next(x for x in (left, batches, []) if x != wanted)


def checked(checkpoint: Checkpoint) -> tuple[bytes | None, Check]:
    """The ONNX file, with free sizes, and its check; or None and the reason."""
    names = [x.name for x in checkpoint.graph.outputs]
    try:
        model, check = export_and_check(checkpoint, free_axes(checkpoint), names)
    except MXNetError as error:
        return None, Check(False, f"model.onnx was not written: {error}")
    return model.SerializeToString(), check
