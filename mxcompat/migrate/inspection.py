"""`inspect`: what a file of MXNet's holds."""

from __future__ import annotations

import collections
import math
import os
from typing import Any, BinaryIO

from .. import recordio
from .._array import saving
from .._core import dtypes, files
from .._core.errors import MXNetError
from .._graph import json_reader, nested, placeholders
from ..symbol._fallbacks import FALLBACKS
from . import roles
from .archives import File
from .locating import is_json

_RECORD_MAGIC = b"\x0a\x23\xd7\xce"
_IMAGES = {b"\xff\xd8\xff": "JPEG", b"\x89PN": "PNG", b"BM": "BMP", b"RIF": "WebP"}


def _arrays(stream: BinaryIO) -> dict[str, Any]:
    records, names = saving.read_records(stream, skip_data=True)
    rows = [
        {
            "name": name,
            "shape": list(record.shape),
            "dtype": None if record.values is None else dtypes.name_of(record.values.dtype),
            "storage": record.stype,
            "context": str(record.context),
        }
        for name, record in zip(names or map(str, range(len(records))), records, strict=True)
    ]
    return {
        "kind": "arrays",
        "generation": ", ".join(sorted({record.generation for record in records})) or "none",
        "elements": sum(math.prod(x.shape) for x in records if x.values is not None),
        "arrays": rows,
    }


def _all_nodes(document: dict[str, Any]) -> list[dict[str, Any]]:
    nodes, graphs = [], [document]
    while graphs:
        found = graphs.pop()["nodes"]
        nodes += found
        graphs += (subgraph for node in found for subgraph in node.get("subgraphs", ()))
    return nodes


def _outline(document: dict[str, Any]) -> dict[str, Any]:
    """What can be said of a graph without understanding its operators."""
    nodes, unsupported = _all_nodes(document), []
    counts = collections.Counter(node["op"] for node in nodes if node["op"] != "null")
    for name in sorted(counts):
        try:
            json_reader.stored_operator(name)
        except MXNetError as error:
            unsupported.append({"operator": name, "cause": str(error)})
    customs = (
        x.get("param", {}) | x.get("attr", {}) | x.get("attrs", {})
        for x in nodes
        if x["op"] == "Custom"
    )
    return {
        "variables": [node["name"] for node in document["nodes"] if node["op"] == "null"],
        "outputs": [document["nodes"][head[0]]["name"] for head in document["heads"]],
        "operators": [{"operator": name, "count": count} for name, count in counts.most_common()],
        "custom": sorted({attrs["op_type"] for attrs in customs} - FALLBACKS.keys()),
        "unsupported": unsupported,
    }


def _graph(text: bytes) -> dict[str, Any]:
    document = json_reader.parse_document(text)
    version = json_reader.version_of(document)
    written = f"{version // 10000}.{version // 100 % 100}.{version % 100}"
    report = {"kind": "graph", "generation": written + " or older" * (version == 800)}
    try:
        outline = _outline(document)
    except (LookupError, TypeError, AttributeError):
        outline = {"unsupported": []}  # It is damaged, and loading it will say where.
    if outline["unsupported"]:
        return report | outline
    graph = nested.inlined(placeholders.from_json(text))
    weights, read = roles.weight_variables(graph), set(roles.read_by_inference(graph))
    others = [node for node in graph.variables if node not in weights]
    outline.pop("variables", None)
    variables = {
        "inputs": [node.name for node in others if node in read],
        "labels": [node.name for node in others if node not in read],
        "weights": len(weights),
    }
    return report | variables | outline | {"outputs": [entry.name for entry in graph.outputs]}


def _records(stream: BinaryIO, path: str) -> dict[str, Any]:
    sizes = []
    kinds: collections.Counter[str] = collections.Counter()
    widths = set()
    while (record := recordio.read_record(stream)) is not None:
        sizes.append(len(record))
        labels = int.from_bytes(record[:4], "little")
        start = record[24 + 4 * labels :][:3]
        kind = next((name for magic, name in _IMAGES.items() if start.startswith(magic)), "other")
        kinds[kind] += 1
        if kind != "other":
            widths.add(labels or 1)
    return {
        "kind": "records",
        "generation": "RecordIO",
        "records": len(sizes),
        "largest record": max(sizes, default=0),
        "payloads": [{"format": kind, "count": count} for kind, count in kinds.most_common()],
        "labels per image": sorted(widths),
        "has .idx": os.path.exists(os.path.splitext(path)[0] + ".idx"),
    }


def inspect(file: files.FileName) -> dict[str, Any]:
    """Describe a file of arrays, a graph or a RecordIO file, without running anything in it.

    Args:
        file: The file. It is known by its contents, whatever its name.

    Returns:
        What `mxcompat inspect --json` prints: the file's `kind` and format `generation`, and its
        arrays, or its inputs, outputs and operators, or a summary of its records.

    Example:
        >>> report = inspect("net-symbol.json")
        >>> report["kind"], report["inputs"], report["unsupported"]
        ('graph', ['data'], [])
    """
    is_graph = is_json(File.at(path := files.local_path(file)))
    with files.reading(path) as stream:
        is_records = stream.read(4) == _RECORD_MAGIC
        stream.seek(0)
        if is_records:
            return {"file": path, **_records(stream, path)}
        return {"file": path, **(_graph(stream.read()) if is_graph else _arrays(stream))}
