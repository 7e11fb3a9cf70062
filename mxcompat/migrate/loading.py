"""From what the user names, files or a live block, to a `Checkpoint`."""

from __future__ import annotations

import contextlib
import json
import warnings
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from torch import Tensor

from .. import gluon, symbol
from .._array.dialects import in_mode
from .._core import files
from .._core.errors import MXNetError
from .._graph import json_reader, placeholders
from .._graph.nodes import Graph
from ..gluon._blocks.nesting import flatten
from ..symbol import _fallbacks  # noqa: F401 (it defines operators that saved graphs may hold)
from ..util import np_shape
from . import metadata, roles
from .archives import File
from .arrays import dense, read_arrays
from .checkpoint import Checkpoint, Request, prepare
from .locating import Located, locate

#: A path, or a block whose parameters are initialized.
Source = files.FileName | gluon.Block


def _unsupported(nodes: Sequence[Mapping[str, Any]]) -> set[int]:
    """The numbers of the nodes that have an unknown operator, or that need such a node."""
    found: set[int] = set()
    for number, node in enumerate(nodes):
        try:
            if node["op"] != "null":
                json_reader.stored_operator(node["op"])
        except MXNetError:
            found.add(number)
        if any(source in found for source, *_ in node["inputs"]):
            found.add(number)
    return found


def _parse_graph(text: bytes, outputs: Sequence[str]) -> Graph:
    """The graph in `text`, without the unknown operators that lie after all of `outputs`."""
    try:
        return placeholders.from_json(text)
    except MXNetError as error:
        document = json_reader.parse_document(text)
        try:
            nodes, lost = document["nodes"], _unsupported(document["nodes"])
            names = {f"{nodes[i]['name']}{end}" for i in lost for end in ("", "_output")}
            read = [
                nodes[x[0]] for i in sorted(lost) for x in nodes[i]["inputs"] if x[0] not in lost
            ]
            last = [node["name"] for node in read if node["op"] != "null"]
        except (LookupError, TypeError, ValueError):
            raise error from None
        if not outputs and last:
            raise MXNetError(
                f"{error}. To convert what comes before, {roles.advise(last)}"
            ) from error
        if not lost or not outputs or names.intersection(outputs):
            raise
    for number in lost:
        nodes[number] = {"op": "null", "name": "", "inputs": []}
    document["heads"] = [[number, 0] for number in range(len(nodes)) if number not in lost]
    return placeholders.from_json(json.dumps(document))


def _from_graph(
    file: File, weights: File, arrays: Mapping[str, Tensor], request: Request
) -> tuple[Checkpoint, bool]:
    """The checkpoint, and whether it needs NumPy's shape mode."""
    with file.reading() as stream:
        text = stream.read()
        numpy_shapes = json_reader.has_numpy_shapes(json_reader.parse_document(text))
        with np_shape(numpy_shapes):
            graph = _parse_graph(text, request.outputs)
    try:
        with np_shape(numpy_shapes):
            return prepare(graph, arrays, request), numpy_shapes
    except MXNetError as error:
        raise MXNetError(f"cannot convert {file} with {weights}: {error}") from error


def _from_files(located: Located, request: Request) -> tuple[Checkpoint, bool]:
    request.aliases = metadata.input_aliases(located.others)
    request.stored_shapes = {} if request.shapes else metadata.stored_shapes(located.others)
    arrays, errors = read_arrays(located.weights), []
    for file in located.graphs:
        try:
            found = _from_graph(file, located.weights, arrays, request)
        except MXNetError as error:
            errors.append(error)
            continue
        if len(located.graphs) > 1:
            message = (
                f"of the buckets, {file} is the largest that fits the inputs, and is converted"
            )
            warnings.warn(message, stacklevel=2)
        return found
    raise errors[0]


def _from_block(block: gluon.Block, request: Request) -> Checkpoint:
    if not request.shapes:
        raise MXNetError("a block needs `inputs`: a name and a shape for each of its arguments")
    try:
        results, _ = flatten(block(*in_mode([symbol.var(x) for x in request.shapes])), "output")
        graph = Graph(entry for x in results if x is not None for entry in x._graph.outputs).copy()
    except Exception as error:
        raise MXNetError(
            f"{block.name!r} cannot be traced with symbols, as a HybridBlock can ({error}). "
            "`as_module` runs any block"
        ) from error
    parameters, arrays = block.collect_params(), {}
    for node in graph.variables:
        if node.name in parameters:
            arrays[node.name] = dense(parameters[node.name]._reduce()._record()).clone()
            trained = parameters[node.name].grad_req != "null"
            node.attrs["__lr_mult__"] = str(parameters[node.name].lr_mult if trained else 0)
            node.attrs["__wd_mult__"] = str(parameters[node.name].wd_mult)
    # An argument that the block ignores is still one of `forward`.
    request.aliases = {name: name for name in request.shapes}
    return prepare(graph, arrays, request)


@contextlib.contextmanager
def opened(sources: Sequence[Source], epoch: int | None, request: Request) -> Iterator[Checkpoint]:
    """The checkpoint that `sources` name. The block runs in the shape mode of its graph."""
    paths = [source for source in sources if not isinstance(source, gluon.Block)]
    if len(paths) < len(sources):
        if len(sources) > 1 or epoch is not None:
            raise MXNetError("a block is a whole checkpoint: give no file and no epoch with it")
        assert isinstance(sources[0], gluon.Block)
        yield _from_block(sources[0], request)
        return
    with contextlib.ExitStack() as cleanup:
        checkpoint, numpy_shapes = _from_files(locate(paths, epoch, cleanup), request)
    with np_shape(numpy_shapes):
        yield checkpoint
