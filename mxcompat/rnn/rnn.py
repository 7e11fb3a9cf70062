"""Checkpoints with unpacked weights, which fused and unfused cells can both load."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from typing import Any

from .._core.arguments import one_or_many
from .._core.files import FileName
from ..callback import _every
from ..module.checkpoints import Params, load_checkpoint, save_checkpoint
from ..symbol import Symbol
from .base import BaseRNNCell, sym


def rnn_unroll(
    cell: BaseRNNCell,
    length: int,
    inputs: Any = None,
    begin_state: Any = None,
    input_prefix: str = "",
    layout: str = "NTC",
) -> tuple[Any, Any]:
    """The old spelling of `cell.unroll`, which makes a variable for each step if need be."""
    warnings.warn("rnn_unroll has given way to cell.unroll", DeprecationWarning, stacklevel=2)
    if inputs is None:
        inputs = [sym.Variable(f"{input_prefix}t{step}_data") for step in range(length)]
    return cell.unroll(length, inputs, begin_state, layout)


def save_rnn_checkpoint(
    cells: Any, prefix: FileName, epoch: int, symbol: Symbol, arg_params: Params, aux_params: Params
) -> None:
    """`model.save_checkpoint`, with the weights of a cell or a list of cells unpacked."""
    for each in one_or_many(cells):
        arg_params = each.unpack_weights(arg_params)
    save_checkpoint(prefix, epoch, symbol, arg_params, aux_params)


def load_rnn_checkpoint(cells: Any, prefix: FileName, epoch: int) -> tuple[Any, Params, Params]:
    """`model.load_checkpoint`, with the weights packed for `cells`."""
    symbol, arg_params, aux_params = load_checkpoint(prefix, epoch)
    for each in one_or_many(cells):
        arg_params = each.pack_weights(arg_params)
    return symbol, arg_params, aux_params


def do_rnn_checkpoint(cells: Any, prefix: FileName, period: int = 1) -> Callable[..., None]:
    """An epoch callback that calls `save_rnn_checkpoint` every `period` epochs."""
    return _every(period, lambda *checkpoint: save_rnn_checkpoint(cells, prefix, *checkpoint))
