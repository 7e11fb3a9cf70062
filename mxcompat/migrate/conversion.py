"""`convert`: from the files of a checkpoint to a folder of stand-alone PyTorch."""

from __future__ import annotations

import dataclasses
import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from numpy.typing import DTypeLike

from .._core import dtypes as dtype_table
from .._core import files
from .._core.errors import MXNetError
from .._core.torch_modes import in_default_modes
from .._graph.nodes import Node
from . import onnx_export
from .arrays import save_state_dict
from .checkpoint import Checkpoint, Request
from .codegen import build_program
from .loading import Source, opened
from .training import loss_graph, read_settings, write_training
from .verification import Check, check_program

REPORT_VERSION = 1


@dataclasses.dataclass(frozen=True)
class Conversion:
    """What `convert` wrote. conversion.json holds the same.

    Attributes:
        folder: Where the files are.
        inputs: The graph's names for the arguments of `forward`.
        outputs: The graph's names for its results.
        parameters: For each of MXNet's arrays, the state_dict keys that hold it.
        check: How the model compared with the graph: `passed`, and a `summary` in a sentence.
        files: The names of the files.
        onnx_check: How model.onnx compared with the graph, if it was asked for.

    Example:
        >>> result = convert("net", folder="converted", inputs={"data": (2, 4)})
        >>> result.outputs, result.parameters["fc_weight"]
        (['fc_output'], ['fc.weight'])
    """

    folder: Path
    inputs: list[str]
    outputs: list[str]
    parameters: dict[str, list[str]]
    check: Check
    files: list[str] = dataclasses.field(default_factory=list, kw_only=True)
    onnx_check: Check | None = dataclasses.field(default=None, kw_only=True)


def _report(checkpoint: Checkpoint, result: Conversion) -> bytes:
    def described(name: str, node: Node, output: int = 0) -> dict[str, object]:
        if node not in checkpoint.shapes:
            return {"name": name, "shape": None, "dtype": None}
        shape, dtype = checkpoint.shapes[node][output], checkpoint.types[node][output].dtype
        dims = list(shape.dims) if shape.complete else None
        return {"name": name, "shape": dims, "dtype": dtype_table.name_of(dtype)}

    report = {
        "version": REPORT_VERSION,
        "inputs": [described(node.name, node) for node in checkpoint.inputs],
        "outputs": [described(entry.name, *entry) for entry in checkpoint.graph.outputs],
        "check": dataclasses.asdict(result.check),
        "parameters": result.parameters,
    }
    if result.onnx_check is not None:
        report["onnx_check"] = dataclasses.asdict(result.onnx_check)
    return (json.dumps(report, indent=2) + "\n").encode()


@in_default_modes
def convert(
    *checkpoint: Source,
    folder: files.FileName,
    inputs: Mapping[str, Sequence[int]] | None = None,
    dtypes: Mapping[str, DTypeLike] | None = None,
    outputs: Sequence[str] | None = None,
    epoch: int | None = None,
    force: bool = False,
    blocks: bool = False,
    optimizer: str | None = None,
    optimizer_params: Mapping[str, float | bool | None] | None = None,
    states: files.FileName | None = None,
    onnx: bool = False,
) -> Conversion:
    """Write a checkpoint as PyTorch source and weights, and check the result against its graph.

    The folder gets model.py, model.pt and conversion.json, even if the check fails.

    Args:
        checkpoint: The graph and the weights in either order, their folder or their prefix; an
            archive that holds them; or an initialized `HybridBlock`.
        folder: Where to write.
        inputs: The arguments of `forward` in order, each with a shape to check at. An archive
            may bring its own.
        dtypes: The dtype of any input that the weights do not decide.
        outputs: Inner layers to return in place of the graph's outputs.
        epoch: Which of several .params files to read.
        force: Whether to write into a folder that already has files.
        blocks: Whether to write repeated structure once, as classes and loops.
        optimizer: The name of MXNet's optimizer. With this or `states`, training.py is written.
        optimizer_params: Its settings under MXNet's names, which go before those in `states`.
        states: The .states file of a Module or a Trainer, or an archive that holds one.
        onnx: Whether to write model.onnx too, and check it in onnxruntime.

    Returns:
        What was written, and the result of the check.

    Raises:
        MXNetError: If the checkpoint cannot be read or converted. Nothing is written then.

    Example:
        >>> result = convert("net", folder="converted", inputs={"data": (2, 4)}, blocks=True)
        >>> result.check.passed
        True
        >>> result.files
        ['model.py', 'model.pt', 'conversion.json']
    """
    target = Path(folder)
    if target.exists() and not target.is_dir():
        raise MXNetError(f"{target} is a file; a folder is needed")
    if not force and target.exists() and any(target.iterdir()):
        raise MXNetError(f"{target} already has files in it; pass --force to write over them")
    if onnx:
        onnx_export.require_packages()
    trains = optimizer is not None or states is not None or bool(optimizer_params)
    settings = read_settings(optimizer, optimizer_params or {}, states) if trains else None
    with opened(checkpoint, epoch, Request(inputs or {}, dtypes or {}, outputs or ())) as matched:
        loss = loss_graph(matched) if trains else None
        program = build_program(matched, blocks, loss.values if loss else ())
        training = write_training(matched, program, loss, settings) if settings else None
        check = check_program(matched, program)
        exported, onnx_check = onnx_export.checked(matched) if onnx else (None, None)
    tensors: dict[str, Mapping[str, object]] = {"model.pt": program.state}
    texts = {name: source.encode() for name, source in program.files.items()}
    if training is not None:
        texts["training.py"] = training.source.encode()
        tensors |= {"optimizer.pt": training.state} if training.state else {}
    if exported is not None:
        texts["model.onnx"] = exported
    result = Conversion(
        target,
        [node.name for node in matched.inputs],
        [entry.name for entry in matched.graph.outputs],
        program.parameters,
        check,
        files=[*texts, *tensors, "conversion.json"],
        onnx_check=onnx_check,
    )
    texts["conversion.json"] = _report(matched, result)
    target.mkdir(parents=True, exist_ok=True)
    with files.transaction():
        for name, state in tensors.items():
            with files.replacing(target / name) as stream:
                save_state_dict(state, stream)
        for name, text in texts.items():
            with files.replacing(target / name) as stream:
                stream.write(text)
    if onnx and exported is None:  # One from an earlier conversion would pass for this one's.
        (target / "model.onnx").unlink(missing_ok=True)
    return result
