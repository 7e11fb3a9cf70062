"""What the files beside a checkpoint say about its inputs."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from .._core.errors import MXNetError
from .archives import File

T = TypeVar("T")


def _read(file: File, extract: Callable[[Any], T]) -> T:
    with file.reading() as stream:
        try:
            return extract(json.load(stream))
        except (ValueError, LookupError, TypeError, RecursionError) as error:
            raise MXNetError(
                f"it does not describe inputs ({error!r:.100}); give them with --input"
            ) from error


def _shapes(rows: Sequence[dict[str, Any]], name: str, shape: str) -> dict[str, tuple[int, ...]]:
    # A size of 0 is one that the caller chooses.
    return {str(row[name]): tuple(max(int(size), 1) for size in row[shape]) for row in rows}


def stored_shapes(found: Sequence[File]) -> dict[str, tuple[int, ...]]:
    """The input shapes in SageMaker's `-shapes.json` or a model server's `signature.json`."""
    for file in found:
        if file.name.endswith("-shapes.json"):
            return _read(file, lambda rows: _shapes(rows, "name", "shape"))
        if file.name == "signature.json":
            return _read(file, lambda text: _shapes(text["inputs"], "data_name", "data_shape"))
    return {}


def input_aliases(found: Sequence[File]) -> dict[str, str]:
    """For each of a GluonTS predictor's inputs, in order, the name that it has in the graph."""
    by_name = {file.name: file for file in found}
    if not {"parameters.json", "prediction_net-symbol.json"} <= by_name.keys():
        return {}
    names = _read(by_name["parameters.json"], lambda text: [str(x) for x in text["input_names"]])
    return {name: f"data{index}" if len(names) > 1 else "data" for index, name in enumerate(names)}
