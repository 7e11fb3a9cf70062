"""Checkpoints: a graph in PREFIX-symbol.json, and each epoch's arrays in PREFIX-0001.params."""

from __future__ import annotations

import logging
from collections.abc import Mapping
from typing import Any

from . import ndarray as nd
from . import symbol as sym
from ._array.ndarray import NDArray
from ._core.context import Context
from ._core.files import FileName

Params = dict[str, NDArray]


def save_checkpoint(
    prefix: FileName,
    epoch: int,
    symbol: Any,
    arg_params: Mapping[str, NDArray],
    aux_params: Mapping[str, NDArray],
    remove_amp_cast: bool = True,
) -> None:
    """Write the arrays of `epoch`, and the graph unless `symbol` is None."""
    if symbol is not None:
        symbol.save(f"{prefix}-symbol.json", remove_amp_cast=remove_amp_cast)
    groups = {"arg": arg_params, "aux": aux_params}
    path = f"{prefix}-{epoch:04d}.params"
    cpu = Context("cpu")
    nd.save(path, {f"{k}:{n}": x.as_in_context(cpu) for k in groups for n, x in groups[k].items()})
    logging.info('Saved checkpoint to "%s"', path)


def load_params(prefix: FileName, epoch: int) -> tuple[Params, Params]:
    """The arguments and the auxiliary states saved for `epoch`."""
    groups: dict[str, Params] = {"arg": {}, "aux": {}}
    for key, array in dict(nd.load(f"{prefix}-{epoch:04d}.params")).items():
        kind, name = key.split(":", 1)
        groups[kind][name] = array
    return groups["arg"], groups["aux"]


def load_checkpoint(prefix: FileName, epoch: int) -> tuple[Any, Params, Params]:
    """The graph, the arguments and the auxiliary states saved for `epoch`."""
    return sym.load(f"{prefix}-symbol.json"), *load_params(prefix, epoch)
