"""Checkpoints: a graph in PREFIX-symbol.json, and each epoch's arrays in PREFIX-0001.params."""

from __future__ import annotations

import logging
from collections.abc import Mapping

from .. import ndarray as nd
from .. import symbol as sym
from .._array.ndarray import NDArray
from .._core.context import Context
from .._core.errors import MXValueError
from .._core.files import FileName, transaction
from ..symbol import Symbol

Params = dict[str, NDArray]


def epoch_file(prefix: FileName, epoch: int, extension: str = "params") -> str:
    """The name of one of an epoch's files."""
    return f"{prefix}-{int(epoch):04d}.{extension}"


def write_params(
    fname: FileName, arg_params: Mapping[str, NDArray], aux_params: Mapping[str, NDArray]
) -> None:
    """Save arrays from the CPU, with "arg:" or "aux:" before their names."""
    arrays = {
        f"{kind}:{name}": array.as_in_context(Context("cpu"))
        for kind, group in (("arg", arg_params), ("aux", aux_params))
        for name, array in group.items()
    }
    nd.save(fname, arrays)


def read_params(fname: FileName) -> tuple[Params, Params]:
    """The arguments and the auxiliary states that `write_params` saved."""
    saved = nd.load(fname)
    if not saved:
        logging.warning("%s holds no arrays", fname)
    elif not isinstance(saved, dict):
        raise MXValueError(f"{fname} is not a checkpoint: its arrays have no names")
    groups: dict[str, Params] = {"arg:": {}, "aux:": {}}
    for key in saved:
        if key[:4] not in groups:
            raise MXValueError(
                f"{fname} is not a checkpoint: {key!r} begins with neither arg: nor aux:. A file "
                "from Gluon's save_parameters needs the Block that wrote it"
            )
        groups[key[:4]][key[4:]] = saved[key]
    return groups["arg:"], groups["aux:"]


def save_checkpoint(
    prefix: FileName,
    epoch: int,
    symbol: Symbol,
    arg_params: Mapping[str, NDArray],
    aux_params: Mapping[str, NDArray],
    remove_amp_cast: bool = True,
) -> None:
    """Write the arrays of `epoch`, and the graph unless `symbol` is None."""
    with transaction():
        if symbol is not None:
            symbol.save(f"{prefix}-symbol.json", remove_amp_cast=remove_amp_cast)
        write_params(epoch_file(prefix, epoch), arg_params, aux_params)
    logging.info('Saved checkpoint to "%s"', epoch_file(prefix, epoch))


def load_params(prefix: FileName, epoch: int) -> tuple[Params, Params]:
    """The arguments and the auxiliary states saved for `epoch`."""
    return read_params(epoch_file(prefix, epoch))


def load_checkpoint(prefix: FileName, epoch: int) -> tuple[Symbol, Params, Params]:
    """The graph, the arguments and the auxiliary states saved for `epoch`."""
    return sym.load(f"{prefix}-symbol.json"), *load_params(prefix, epoch)
