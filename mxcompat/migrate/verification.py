"""Running a converted model beside its graph, forward and backward."""

from __future__ import annotations

import dataclasses
import math
import warnings
from collections.abc import Mapping, Sequence

import torch
from torch import Tensor, nn

from .._core.errors import MXNetError
from .._core.places import Place
from .._graph.nodes import Entry, Node
from .checkpoint import Checkpoint
from .codegen import Program, build_traced
from .roles import op_name
from .samples import SEED, choose_inputs, count_non_finite, run_graph

#: Of the largest value in each output.
_TOLERANCE, _HALF_TOLERANCE = 1e-4, 1e-2
#: Of the norm of each gradient, where the outputs are equal.
_GRADIENT_TOLERANCE, _HALF_GRADIENT_TOLERANCE = 1e-2, 1e-1


@dataclasses.dataclass(frozen=True)
class Check:
    """How a converted model compared with its graph.

    Attributes:
        passed: Whether the outputs were finite, and they and the gradients agreed.
        summary: The result, in a sentence.
        largest_difference: Between the outputs, if they could be compared.
        first_different_layer: The graph's name for where the two part, if they do.
    """

    passed: bool
    summary: str
    largest_difference: float | None = None
    first_different_layer: str | None = None


def difference(got: Tensor, wanted: Tensor) -> tuple[float, float]:
    """The largest difference, and that as a share of the largest wanted value."""
    if got.shape != wanted.shape or got.dtype != wanted.dtype:
        return math.inf, math.inf
    got, wanted = got.double().flatten(), wanted.double().flatten()
    same = (got == wanted) | (got.isnan() & wanted.isnan())
    if same.all():
        return 0.0, 0.0
    gap = (got - wanted)[~same].abs().nan_to_num(math.inf, math.inf).max().item()
    return gap, gap / (wanted.nan_to_num(0, 0, 0).abs().max().item() or 1)


def _has_half_precision(checkpoint: Checkpoint) -> bool:
    types = {cell.dtype for cells in checkpoint.types.values() for cell in cells}
    return bool(types & {torch.float16, torch.bfloat16})


def tolerance_for(checkpoint: Checkpoint) -> float:
    """By what share of its largest value an output may differ."""
    return _HALF_TOLERANCE if _has_half_precision(checkpoint) else _TOLERANCE


def run_model(
    model: nn.Module, checkpoint: Checkpoint, inputs: Mapping[Node, Tensor], grad: bool = False
) -> Sequence[Tensor]:
    """The outputs of a converted model."""
    # A graph that samples must see the same stream in both runs.
    with torch.random.fork_rng(devices=[]), torch.set_grad_enabled(grad):
        torch.default_generator.manual_seed(SEED)
        results = model(*(inputs[x].clone() if x in inputs else None for x in checkpoint.inputs))
    return [results] if isinstance(results, Tensor) else results


def _first_difference(checkpoint: Checkpoint, inputs: Mapping[Node, Tensor]) -> str | None:
    """The first layer that differs or raises in the flat form."""
    seen: dict[Entry, Tensor | None] = {}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Writing the program has given them once.
        program, watch = build_traced(checkpoint, seen)
    try:
        run_model(program.instantiate(watch=watch), checkpoint, inputs)
    except Exception:
        return next((entry.node.name for entry in reversed(seen)), None)
    culprits, tolerance = list[Node](), tolerance_for(checkpoint)

    def compare(node: Node, _: object, outputs: Sequence[Tensor], place: Place) -> None:
        for entry, wanted in zip(node.outputs, outputs, strict=True):
            if (got := seen.get(entry)) is not None and difference(got, wanted)[1] > tolerance:
                culprits.append(node)

    run_graph(checkpoint, inputs, compare)
    return culprits[0].name if culprits else None


def _gradients(outputs: Sequence[Tensor], leaves: Sequence[Tensor]) -> Sequence[Tensor]:
    """The gradients of a fixed random weighting of the outputs."""
    generator = torch.Generator().manual_seed(SEED)
    heads = [torch.randn(y.shape, generator=generator) for y in outputs]
    terms = [(y * head).sum() for y, head in zip(outputs, heads, strict=True) if y.requires_grad]
    if not terms or not leaves:
        return [torch.zeros_like(x) for x in leaves]
    return torch.autograd.grad(terms, leaves, materialize_grads=True)


def _gradient_errors(
    checkpoint: Checkpoint, program: Program, model: nn.Module, inputs: Mapping[Node, Tensor]
) -> dict[Node, float]:
    """For each input and trained array whose gradient is finite in the graph, the model's error."""
    trained = {key: x for key, x in model.named_parameters() if x.requires_grad}
    floats = [node for node, x in inputs.items() if x.is_floating_point()]
    arrays = {**checkpoint.weights, **inputs}
    variables = [*floats, *(program.weights[key].variable for key in trained)]
    leaves = {node: arrays[node].detach().requires_grad_() for node in variables}
    given = {node: leaves.get(node, x) for node, x in inputs.items()}
    outputs = run_graph(checkpoint, given | leaves, grad=True)
    whole = dict(zip(leaves, _gradients(outputs, list(leaves.values())), strict=True))
    wanted = [whole[node] for node in floats]
    wanted += [program.weights[key].of(whole[program.weights[key].variable]) for key in trained]
    outputs = list(run_model(model, checkpoint, given, grad=True))
    got = _gradients(outputs, [*(leaves[node] for node in floats), *trained.values()])

    def norm(gradient: Tensor) -> float:
        return gradient.to_dense().double().norm().item()

    sizes = [norm(x) for x in wanted]
    # A gradient that should be zero, such as that of a bias before a softmax, is only rounding.
    floor = max(filter(math.isfinite, sizes), default=0) / 100 or 1
    errors: dict[Node, float] = {}
    for node, ours, theirs, size in zip(variables, got, wanted, sizes, strict=True):
        if math.isfinite(size):
            error = norm(ours - theirs) / max(size, floor)
            errors[node] = max(errors.get(node, 0), math.inf if math.isnan(error) else error)
    return errors


def _through_integers(checkpoint: Checkpoint) -> str | None:
    """A cast back to floats of integers that were floats, and that an operator has worked on."""

    def is_float(node: Node) -> bool:
        return all(x.complete and x.dtype.is_floating_point for x in checkpoint.types[node])

    cast, changed = set[Node](), set[Node]()
    for node in checkpoint.graph.nodes:
        sources = {source for source, _ in node.inputs}
        if op_name(node) == "Cast" and is_float(node) and sources & changed:
            return node.name
        if not is_float(node) and sources & (cast | changed):
            changed.add(node)
        elif not is_float(node) and op_name(node) == "Cast" and all(map(is_float, sources)):
            cast.add(node)
    return None


def _check_gradients(
    checkpoint: Checkpoint,
    program: Program,
    model: nn.Module,
    inputs: Mapping[Node, Tensor],
    rounding: float,
) -> Check:
    """`rounding` is the share by which the outputs differ."""
    tolerance = _HALF_GRADIENT_TOLERANCE if _has_half_precision(checkpoint) else _GRADIENT_TOLERANCE
    # About that share of all values crosses the kink of a ReLU, and each changes by its whole size.
    tolerance += min(10 * math.sqrt(rounding), 0.1)
    try:
        errors = _gradient_errors(checkpoint, program, model, inputs)
        if max(errors.values(), default=0) > tolerance:
            # A fault shows on other inputs too, and a tie that rounding broke does not.
            again = _gradient_errors(
                checkpoint, program, model, choose_inputs(checkpoint, SEED + 1)[0]
            )
            errors = {node: min(x, again.get(node, x)) for node, x in errors.items()}
    except (MXNetError, NotImplementedError) as error:
        return Check(True, f"gradients were not compared, as the graph has none ({error})")
    except RuntimeError as error:
        return Check(False, f"the backward pass raises {error!r}")
    if max(errors.values(), default=0) > tolerance and (layer := _through_integers(checkpoint)):
        summary = f"gradients differ, as PyTorch passes none through the integers before {layer!r}"
        warnings.warn(summary, stacklevel=4)
        return Check(True, summary)
    for node in reversed(checkpoint.graph.nodes):
        for source, _ in node.inputs:
            if errors.get(source, 0) > tolerance:
                summary = f"the gradient of {source.name!r} is off by {errors[source]:.2g}"
                return Check(False, f"{summary} of its norm", None, node.name)
    if not errors:
        return Check(True, "there is no finite gradient to compare")
    return Check(True, f"gradients differ by {max(errors.values()):.2g} of their norm")


def check_program(checkpoint: Checkpoint, program: Program) -> Check:
    """Compare the outputs and the gradients of `program` with the graph's, on made-up inputs."""
    if program.unfinished:
        methods = ", ".join(f"Model.{name}" for name in program.unfinished)
        return Check(
            False,
            f"the graph has Custom operators, whose code is not in it. Write {methods} in "
            "model.py; until then the model raises, and it could not be checked",
        )
    try:
        inputs, wanted = choose_inputs(checkpoint)
    except MXNetError as error:
        return Check(False, f"the model is unchecked: the graph fails on made-up inputs: {error}")
    model = program.instantiate()
    try:
        pairs = list(zip(run_model(model, checkpoint, inputs), wanted, strict=True))
        gaps, shares = zip(*(difference(*pair) for pair in pairs), strict=True)
    except Exception as error:
        layer = _first_difference(checkpoint, inputs)
        culprit = "the model" if layer is None else f"layer {layer!r}"
        return Check(False, f"the check failed: {culprit} raises {error!r}", None, layer)
    largest = max(gaps) if math.isfinite(max(gaps)) else None
    size = f"the largest difference is {max(gaps):.2g} ({max(shares):.2g} of the largest value)"
    if max(shares) > tolerance_for(checkpoint):
        layer = _first_difference(checkpoint, inputs)
        where = "" if layer is None else f", and the first layer that differs is {layer!r}"
        return Check(False, f"the check failed: {size}{where}", largest, layer)
    if count := count_non_finite(wanted):
        only_nan = all(x.isnan().all() for x in wanted)
        values = "only NaN" if only_nan else f"{count} NaN or infinite value(s)"
        return Check(False, f"the model is unchecked: the graph gives {values} on made-up inputs")
    # Outputs of one value, such as a detector's "nothing found", would hide any fault.
    blank = all(x.numel() > 1 and (x == x.flatten()[0]).all() for x in wanted)
    if blank and (layer := _first_difference(checkpoint, inputs)) is not None:
        summary = f"the check failed: the outputs agree, but the layer {layer!r} differs"
        return Check(False, summary, largest, layer)
    backward = _check_gradients(checkpoint, program, model, inputs, max(shares))
    if not backward.passed:
        summary = f"the check failed: the outputs agree, but {backward.summary}"
        return Check(False, summary, largest, backward.first_different_layer)
    return Check(True, f"Checked against the graph: {size}; {backward.summary}", largest)
