"""`convert`: from the files of a checkpoint to a folder of stand-alone PyTorch."""

from __future__ import annotations

import dataclasses
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import torch

from .._core import dtypes as dtype_table
from .._core import files
from .._core.errors import MXNetError
from .._graph import json_reader, placeholders
from ..symbol import _fallbacks  # noqa: F401 (it defines operators that saved graphs may hold)
from ..util import np_shape
from . import sources
from .checkpoint import Checkpoint, prepare
from .codegen import build_program
from .verification import Check, check_program

REPORT_VERSION = 1


@dataclasses.dataclass(frozen=True)
class Conversion:
    """What `convert` wrote. conversion.json holds the same."""

    folder: Path
    #: The graph's names for the arguments of `forward`, and for its results.
    inputs: list[str]
    outputs: list[str]
    #: For each of MXNet's arrays, the state_dict keys that hold it.
    parameters: dict[str, list[str]]
    check: Check


def _report(checkpoint: Checkpoint, result: Conversion) -> bytes:
    def described(name: str, node: Any, output: int = 0) -> dict[str, Any]:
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
    return (json.dumps(report, indent=2) + "\n").encode()


def save_state_dict(state: Mapping[str, torch.Tensor], stream: Any) -> None:
    """`torch.save`, with a failed write reported as the OSError that it was."""
    try:
        torch.save(state, stream)
    except RuntimeError as error:
        raise error.__context__ if isinstance(error.__context__, OSError) else error from None


@torch.inference_mode(False)
def convert(
    *checkpoint: files.FileName,
    folder: files.FileName,
    inputs: Mapping[str, Sequence[int]] | None = None,
    dtypes: Mapping[str, Any] | None = None,
    outputs: Sequence[str] | None = None,
    epoch: int | None = None,
    force: bool = False,
    blocks: bool = False,
) -> Conversion:
    """Write model.py, model.pt and conversion.json into `folder`, and check them.

    `checkpoint` is the graph and the weights, their folder, or their prefix; `epoch` chooses
    among several .params files. `inputs` gives the arguments of `forward` in order, each with a
    shape to check at, and `dtypes` theirs where the weights do not decide it. `outputs` cuts the
    graph at inner layers. The files are written even if the check fails: see `result.check`.
    """
    target = Path(folder)
    if target.exists() and not target.is_dir():
        raise MXNetError(f"{target} is a file; a folder is needed")
    if not force and target.exists() and any(target.iterdir()):
        raise MXNetError(f"{target} already has files in it; pass --force to write over them")
    graph_file, weights_file = sources.locate(checkpoint, epoch)
    with files.reading(graph_file) as stream:
        text = stream.read()
        numpy_shapes = json_reader.has_numpy_shapes(json_reader.parse_document(text))
        with np_shape(numpy_shapes):
            graph = placeholders.from_json(text)
    arrays = sources.read_arrays(weights_file)
    with np_shape(numpy_shapes):
        try:
            matched = prepare(graph, arrays, inputs or {}, dtypes or {}, outputs)
            program = build_program(matched, blocks)
        except MXNetError as error:
            raise MXNetError(f"cannot convert {graph_file} with {weights_file}: {error}") from error
        check = check_program(matched, program)
    result = Conversion(
        target,
        [node.name for node in matched.inputs],
        [entry.name for entry in matched.graph.outputs],
        program.parameters,
        check,
    )
    target.mkdir(parents=True, exist_ok=True)
    with files.transaction():
        with files.replacing(target / "model.pt") as stream:
            save_state_dict(program.state, stream)
        texts = {name: source.encode() for name, source in program.files.items()}
        texts["conversion.json"] = _report(matched, result)
        for name, text in texts.items():
            with files.replacing(target / name) as stream:
                stream.write(text)
    return result
