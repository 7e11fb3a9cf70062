"""The `-model.json` file of `Block.save`: the names in a tree of blocks, and its traced graphs."""

from __future__ import annotations

import itertools
import json
from collections import OrderedDict
from collections.abc import Iterator
from typing import Any

from ... import symbol
from ..._array.dialects import in_mode
from ..._core import files
from ..._core.errors import MXValueError


def _key(block: Any, numbers: Iterator[int]) -> str:
    return f"{type(block).__name__.lower()}{next(numbers)}"


def _outline(block: Any, numbers: Iterator[int]) -> dict[str, Any]:
    key, entry = _key(block, numbers), {"orig_name": block.name}
    if getattr(block, "_cached_graph", None):
        inputs, outputs = block._cached_graph
        entry |= {"in_format": block._in_format, "out_format": block._out_format}
        entry |= {"inputs": [x.tojson() for x in inputs], "symbol": outputs.tojson()}
    if hasattr(block, "_cached_graph"):
        entry["hybridized"] = bool(block._cached_graph)
    entry["children"] = {child.name: name for name, child in block._children.items()}
    for child in block._children.values():
        entry |= _outline(child, numbers)
    return {key: entry}


def write(net: Any, filename: str) -> None:
    """Save the outline of `net`."""
    with files.replacing(filename) as stream:
        stream.write(json.dumps(_outline(net, itertools.count())).encode())


def _match(block: Any, parent: Any, numbers: Iterator[int]) -> Iterator[tuple[Any, Any]]:
    """Each block with its entry, parents first."""
    key = _key(block, numbers)
    if not isinstance(parent, dict) or key not in parent:
        raise MXValueError(f"it describes another network, with no {key!r} for {block.name!r}")
    yield block, parent[key]
    for child in block._children.values():
        yield from _match(child, parent[key], numbers)


def restore(net: Any, filename: str) -> None:
    """Give the blocks and parameters of `net` their saved names, and the graphs that use those."""
    with files.reading(filename) as stream:
        text = stream.read()
        try:
            saved = json.loads(text)
        except ValueError:
            raise MXValueError(f"it is not valid JSON: {files.identify(text)}") from None
        pairs = list(_match(net, saved, itertools.count()))

    new_names = {}
    for block, entry in pairs:
        prefix = entry["orig_name"] + block.prefix.removeprefix(block.name)
        for name, param in block.params.items():
            if name.startswith(block.prefix):
                new_names[param] = prefix + name.removeprefix(block.prefix)
    for param, name in new_names.items():
        param.name, param._var = name, None

    for block, entry in pairs:
        block._name = entry["orig_name"]
        block.params._params = OrderedDict((p.name, p) for p in block.params.values())
        # Children with one name share a key in the file, and then keep the keys that they have.
        if len(keys := entry["children"].values()) == len(block._children):
            block._children = OrderedDict(zip(keys, block._children.values(), strict=True))
        if entry.get("hybridized"):
            block._clear_cached_op()
            inputs = [symbol.load_json(text) for text in entry["inputs"]]
            block._cached_graph = in_mode((inputs, symbol.load_json(entry["symbol"])))
            block._active = True
            block._in_format, block._out_format = entry["in_format"], entry["out_format"]
