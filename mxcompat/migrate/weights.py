"""Weights without a graph: between .params files and PyTorch's state_dict or safetensors."""

from __future__ import annotations

import collections
import json
import os
import pickle
import re
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path

import torch
from torch import Tensor

from .._array import records, saving
from .._core import dtypes, files
from .._core.errors import MXNetError, require
from . import sources
from .conversion import save_state_dict

_TORCH_ROLES = {
    "weight": "weight",
    "bias": "bias",
    "gamma": "weight",
    "beta": "bias",
    "alpha": "weight",
    "moving_mean": "running_mean",
    "moving_var": "running_var",
    "running_mean": "running_mean",
    "running_var": "running_var",
}
_MATRICES = {"i2h": "ih", "h2h": "hh", "h2r": "hr"}
#: Where a converted file keeps MXNet's name for each of its keys.
_ORIGINALS = "mxnet_names"


def torch_name(name: str) -> str:
    """PyTorch's key for one of MXNet's arrays: `bn0.weight` for `arg:bn0_gamma`."""
    name = sources.untagged(name)
    if match := re.fullmatch(r"(?:(.*)[._])?([lr])(\d+)_(i2h|h2h|h2r)_(weight|bias)", name):
        layer, side, depth, matrix, kind = match.groups()
        role = f"{kind}_{_MATRICES[matrix]}_l{depth}{'_reverse' * (side == 'r')}"
    elif match := re.fullmatch(rf"(?:(.*?)[._])?({'|'.join(_TORCH_ROLES)})", name):
        layer, role = match[1], _TORCH_ROLES[match[2]]
    else:
        return name
    return f"{layer}.{role}" if layer else role


def _gluon_name(key: str, state: Mapping[str, Tensor]) -> str:
    """The name that Gluon's `save_parameters` would give a key."""
    layer, dot, role = key.rpartition(".")
    if match := re.fullmatch(r"(weight|bias)_(ih|hh|hr)_l(\d+)(_reverse)?", role):
        matrix = {short: name for name, short in _MATRICES.items()}[match[2]]
        role = f"{'r' if match[4] else 'l'}{match[3]}_{matrix}_{match[1]}"
    elif role in ("weight", "bias") and getattr(state.get(f"{layer}{dot}weight"), "ndim", 0) == 1:
        normalizes = f"{layer}{dot}bias" in state
        role = "beta" if role == "bias" else "gamma" if normalizes else "alpha"
    return f"{layer}{dot}{role}"


def _torch_keys(names: Iterable[str]) -> dict[str, str]:
    """MXNet's names by their keys. Names that would share a key keep their own spelling."""
    keys = {name: torch_name(name) for name in names}
    for respell in (sources.untagged, str):
        counts = collections.Counter(keys.values())
        keys = {name: respell(name) if counts[key] > 1 else key for name, key in keys.items()}
    return {key: name for name, key in keys.items()}


def load_state_dict(source: files.FileName) -> dict[str, Tensor]:
    """The arrays of a .params file as tensors, under PyTorch's names."""
    arrays = sources.read_arrays(source)
    originals = _torch_keys(arrays)
    state = collections.OrderedDict((key, arrays[name]) for key, name in originals.items())
    # PyTorch keeps this attribute through save and load, and modules pass over what they lack.
    state._metadata = {_ORIGINALS: originals}  # type: ignore[attr-defined]
    return state


def _originals(state: Mapping[str, Tensor]) -> dict[str, str]:
    return getattr(state, "_metadata", {}).get(_ORIGINALS, {})


def _names_like(state: Mapping[str, Tensor], like: files.FileName) -> dict[str, str]:
    with files.reading(like) as stream:
        found, names = saving.read_records(stream, skip_data=True)
    originals, shapes = _torch_keys(names), dict(zip(names, (x.shape for x in found), strict=False))
    if odd := sorted(state.keys() ^ originals.keys()):
        raise MXNetError(f"the weights and {like} do not both have: {', '.join(odd[:20])}")
    for key, name in originals.items():
        if state[key].shape != shapes[name]:
            raise MXNetError(
                f"{key} has shape {tuple(state[key].shape)}, but {shapes[name]} in {like}"
            )
    return originals


def save_params(
    state: Mapping[str, Tensor], target: files.FileName, like: files.FileName | None = None
) -> dict[str, str]:
    """Write a state_dict as a .params file, and return the name that each key got.

    The names are those of the file `like`; or else those that `load_state_dict` remembered; or
    else Gluon's, as `save_parameters` writes them.
    """
    remembered = _originals(state)
    state = {key: x for key, x in state.items() if not key.endswith("num_batches_tracked")}
    for key, tensor in state.items():
        if not isinstance(tensor, Tensor) or tensor.dtype not in dtypes.FLAG:
            kind = tensor.dtype if isinstance(tensor, Tensor) else type(tensor).__name__
            raise MXNetError(f"{key} is of type {kind}, which a .params file cannot hold")
    if like is not None:
        names = _names_like(state, like)
    else:
        names = {key: remembered.get(key) or _gluon_name(key, state) for key in state}
    # MXNet 1.x has no arrays without axes.
    tensors = [torch.atleast_1d(state[key].detach().to_dense()) for key in names]
    size = sum(x.nbytes for x in tensors)
    with files.replacing(target) as stream, sources.progress(stream, size, "writing") as watched:
        rows = [records.Record(x, tuple(x.shape)) for x in tensors]
        records.write_list(watched, rows, list(names.values()))
    return names


def _read_torch(source: Path) -> Mapping[str, Tensor]:
    with files.reading(source) as stream, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        head = stream.read(512)
        stream.seek(0)
        try:
            if head[8:9] == b"{":
                return _read_safetensors(source)
            state = torch.load(stream, map_location="cpu", weights_only=True)
        except ImportError:
            raise
        except pickle.UnpicklingError:
            raise MXNetError(
                "it is not a plain state_dict, and other pickles are not run"
            ) from None
        except Exception as error:
            cause = f"{files.identify(head)} ({str(error) or 'cut short'})"
            raise MXNetError(
                f"it cannot be read as a state_dict or safetensors: {cause}"
            ) from error
        if not isinstance(state, Mapping) or not all(isinstance(key, str) for key in state):
            raise MXNetError(f"it holds a {type(state).__name__}, not a state_dict")
        return state


def _read_safetensors(source: Path) -> Mapping[str, Tensor]:
    with require("safetensors", "safetensors").safe_open(source, framework="pt") as file:
        originals = json.loads((file.metadata() or {}).get(_ORIGINALS, "{}"))
        present = list(file.keys())
        keys = present if set(originals) != set(present) else originals
        state = collections.OrderedDict((key, file.get_tensor(key)) for key in keys)
    state._metadata = {_ORIGINALS: originals}  # type: ignore[attr-defined]
    return state


def convert_weights(
    source: files.FileName,
    target: files.FileName,
    like: files.FileName | None = None,
    force: bool = False,
) -> dict[str, str]:
    """Convert between .params and PyTorch, and return MXNet's name for each of PyTorch's keys.

    The ending of `target` decides: .pt or .pth, .safetensors, or .params (see `save_params`).
    """
    suffix = Path(target).suffix
    if suffix not in (".pt", ".pth", ".safetensors", ".params"):
        raise MXNetError(f"{target} must end in .pt, .pth, .safetensors or .params")
    if os.path.lexists(target) and not force:
        raise MXNetError(f"{target} exists; pass --force to replace it")
    if suffix == ".params":
        return save_params(_read_torch(Path(source)), target, like)
    if like is not None:
        raise MXNetError("--like gives names to a .params file, and none is being written")
    library = require("safetensors.torch", "safetensors") if suffix == ".safetensors" else None
    state = load_state_dict(source)
    if library is None:
        size = sum(x.nbytes for x in state.values())
        with (
            files.replacing(target) as stream,
            sources.progress(stream, size, "writing") as watched,
        ):
            save_state_dict(state, watched)
    else:
        with files.replacing_path(target) as temporary:
            metadata = {"format": "pt", _ORIGINALS: json.dumps(_originals(state))}
            try:
                library.save_file(state, temporary, metadata)
            except require("safetensors", "safetensors").SafetensorError as error:
                raise OSError(str(error)) from error
    return _originals(state)
