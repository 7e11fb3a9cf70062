"""Leaving MXNet: whole checkpoints, weights alone, or one piece of a running program at a time."""

from .bridge import as_block, as_module, from_torch, to_torch
from .conversion import Conversion, convert
from .dataset import RecordDataset
from .inspection import inspect
from .matching import load_into
from .scan import Finding, check
from .weights import convert_weights, load_state_dict, save_params

__all__ = [
    "Conversion",
    "Finding",
    "RecordDataset",
    "as_block",
    "as_module",
    "check",
    "convert",
    "convert_weights",
    "from_torch",
    "inspect",
    "load_into",
    "load_state_dict",
    "save_params",
    "to_torch",
]
