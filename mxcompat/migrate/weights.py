"""Weights without a graph: between .params files and PyTorch's state_dict or safetensors."""

from __future__ import annotations

import collections
import contextlib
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
from .arrays import dense, progress, read_records, save_state_dict, untagged
from .fixed_gammas import fixed_gammas
from .locating import locate_weights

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
#: Where a converted file keeps MXNet's name for each of its keys. Those of a list are empty.
_ORIGINALS = "mxnet_names"
#: Where it keeps the stored values of the gammas that MXNet ignores, for the way back.
_IGNORED = "mxnet_ignored"


def torch_name(name: str) -> str:
    """PyTorch's key for one of MXNet's arrays: `bn0.weight` for `arg:bn0_gamma`."""
    name = untagged(name)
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
    for respell in (untagged, str):
        counts = collections.Counter(keys.values())
        keys = {name: respell(name) if counts[key] > 1 else key for name, key in keys.items()}
    return {key: name for name, key in keys.items()}


def load_state_dict(source: files.FileName) -> dict[str, Tensor]:
    """Read the arrays of a .params file as tensors, under PyTorch's names.

    `norm_gamma` becomes `norm.weight`, and so on; the arrays of a list get the keys "0", "1" and so
    on. A gamma that `fix_gamma` ignores becomes 1 if the graph lies beside the file; if none does,
    a warning says so. The result remembers MXNet's names for `save_params`.

    Args:
        source: A file of arrays, or an archive that holds one.

    Returns:
        Dense tensors on the CPU, by their keys.

    Example:
        >>> {key: tuple(x.shape) for key, x in load_state_dict("net-0000.params").items()}
        {'fc.weight': (3, 4), 'fc.bias': (3,)}
    """
    with contextlib.ExitStack() as cleanup:
        file, graphs = locate_weights(source, cleanup)
        found, names = read_records(file)
        pairs = zip(names or map(str, range(len(found))), found, strict=True)
        arrays = {name: dense(record) for name, record in pairs if record.values is not None}
        fixed = fixed_gammas(arrays, file, graphs)
    keys = _torch_keys(arrays)
    state = collections.OrderedDict((key, arrays[name]) for key, name in keys.items())
    originals = keys if names else dict.fromkeys(keys, "")
    ignored = {key: state[key].tolist() for key, name in keys.items() if name in fixed}
    state |= {key: torch.ones_like(state[key]) for key in ignored}
    return _with_metadata(state, {_ORIGINALS: originals, _IGNORED: ignored})


def _with_metadata(state: dict[str, Tensor], metadata: Mapping[str, object]) -> dict[str, Tensor]:
    # PyTorch keeps this attribute through save and load, and modules pass over what they lack.
    vars(state)["_metadata"] = metadata
    return state


def _ignored(state: Mapping[str, Tensor]) -> dict[str, list[float]]:
    return getattr(state, "_metadata", {}).get(_IGNORED, {})


def _originals(state: Mapping[str, Tensor]) -> dict[str, str]:
    return getattr(state, "_metadata", {}).get(_ORIGINALS, {})


def _names_like(state: Mapping[str, Tensor], like: files.FileName) -> dict[str, str]:
    with files.reading(like) as stream:
        found, names = saving.read_records(stream, skip_data=True)
    labels = names or [str(index) for index in range(len(found))]
    originals, shapes = (
        _torch_keys(labels),
        {x: y.shape for x, y in zip(labels, found, strict=True)},
    )
    if odd := sorted(state.keys() ^ originals.keys()):
        raise MXNetError(f"the weights and {like} do not both have: {', '.join(odd[:20])}")
    for key, name in originals.items():
        if state[key].shape != shapes[name]:
            raise MXNetError(
                f"{key} has shape {tuple(state[key].shape)}, but {shapes[name]} in {like}"
            )
    return originals if names else dict.fromkeys(originals, "")


def save_params(
    state: Mapping[str, Tensor], target: files.FileName, like: files.FileName | None = None
) -> dict[str, str]:
    """Write a state_dict as a .params file that MXNet loads.

    Args:
        state: The tensors. BatchNorm's `num_batches_tracked` is left out.
        target: The file to write.
        like: A .params file whose names to use, and whose shapes must agree. Without one, the
            names are those that `load_state_dict` remembered, or else those that Gluon's
            `save_parameters` would give.

    Returns:
        The name that each key got.

    Example:
        >>> save_params(torch.nn.LayerNorm(3).state_dict(), "norm.params")
        {'weight': 'gamma', 'bias': 'beta'}
    """
    remembered, ignored = _originals(state), _ignored(state)
    state = {key: x for key, x in state.items() if not key.endswith("num_batches_tracked")}
    for key, tensor in state.items():
        if not isinstance(tensor, Tensor) or tensor.dtype not in dtypes.FLAG:
            kind = tensor.dtype if isinstance(tensor, Tensor) else type(tensor).__name__
            raise MXNetError(f"{key} is of type {kind}, which a .params file cannot hold")
    if like is not None:
        names = _names_like(state, like)
    elif remembered.keys() == state.keys():
        names = {key: remembered[key] for key in state}
    else:
        names = {key: remembered.get(key) or _gluon_name(key, state) for key in state}
    for key in ignored.keys() & state.keys():
        if (state[key] == 1).all():
            state[key] = state[key].new_tensor(ignored[key])
    # MXNet 1.x has no arrays without axes.
    tensors = [torch.atleast_1d(state[key].detach().to_dense()) for key in names]
    size = sum(x.nbytes for x in tensors)
    with files.replacing(target) as stream, progress(stream, size, "writing") as watched:
        rows = [records.Record(x, tuple(x.shape)) for x in tensors]
        records.write_list(watched, rows, [*names.values()] if any(names.values()) else [])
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
        stored = file.metadata() or {}
        metadata = {key: json.loads(stored.get(key, "{}")) for key in (_ORIGINALS, _IGNORED)}
        originals = metadata[_ORIGINALS]
        present = list(file.keys())
        keys = present if set(originals) != set(present) else originals
        state = collections.OrderedDict((key, file.get_tensor(key)) for key in keys)
    return _with_metadata(state, metadata)


def convert_weights(
    source: files.FileName,
    target: files.FileName,
    like: files.FileName | None = None,
    force: bool = False,
) -> dict[str, str]:
    """Turn a .params file into one of PyTorch's, or the other way round.

    Args:
        source: What `load_state_dict` reads; or a state_dict or safetensors file.
        target: The file to write. Its ending decides: .pt, .pth, .safetensors or .params.
        like: For a .params target, a file whose names to use, as in `save_params`.
        force: Whether to replace `target` if it exists.

    Returns:
        MXNet's name for each of PyTorch's keys.

    Example:
        >>> convert_weights("net-0000.params", "net.pt")
        {'fc.weight': 'arg:fc_weight', 'fc.bias': 'arg:fc_bias'}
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
            progress(stream, size, "writing") as watched,
        ):
            save_state_dict(state, watched)
    else:
        with files.replacing_path(target) as temporary:
            metadata = {"format": "pt", _ORIGINALS: json.dumps(_originals(state))}
            metadata[_IGNORED] = json.dumps(_ignored(state))
            try:
                library.save_file(state, temporary, metadata)
            except require("safetensors", "safetensors").SafetensorError as error:
                raise OSError(str(error)) from error
    return _originals(state)
