"""The symbol class of `mx.np`, and reading a graph as one."""

from __future__ import annotations

from typing import Any

from ..._core.files import FileName
from ...numpy._arrays.symbol import _Symbol as _Symbol
from .. import symbol


def load(fname: FileName) -> Any:
    """The graph in a JSON file."""
    return symbol.load(fname).as_np_ndarray()


def load_json(json_str: str) -> Any:
    """`load`, from the text of a file."""
    return symbol.load_json(json_str).as_np_ndarray()
