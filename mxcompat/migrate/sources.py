"""Finding and reading the two files of a checkpoint."""

from __future__ import annotations

import contextlib
import glob
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, BinaryIO

from torch import Tensor
from tqdm import tqdm

from .._array import saving
from .._array.records import Record
from .._core import files
from .._core.errors import MXNetError

_QUIET_BELOW = 100_000_000


def is_json(path: files.FileName) -> bool:
    """Whether a file begins as a JSON object does, in any Unicode encoding."""
    with files.reading(path) as stream:
        return files.begins_json(stream.read(512))


def _only(candidates: Sequence[Path], what: str, place: Path, advice: str) -> Path:
    if not candidates:
        raise MXNetError(f"found no {what} for {place}")
    if len(candidates) > 1:
        names = ", ".join(path.name for path in sorted(candidates))
        raise MXNetError(f"there is more than one {what} for {place} ({names}); {advice}")
    return candidates[0]


def _weights_file(candidates: Sequence[Path], place: Path, epoch: int | None) -> Path:
    if epoch is None:
        return _only(candidates, ".params file", place, "choose with --epoch")
    chosen = [path for path in candidates if re.search(rf"(?<!\d)0*{epoch}$", path.stem)]
    return _only(chosen, f".params file of epoch {epoch}", place, "name the two files")


def locate(sources: Sequence[files.FileName], epoch: int | None) -> tuple[Path, Path]:
    """The graph and the weights, from both files in either order, their folder or their prefix."""
    paths = [Path(source) for source in sources]
    if len(paths) == 2:
        if epoch is not None:
            raise MXNetError("--epoch goes with a prefix or a folder, not with two files")
        graphs = [is_json(path) for path in paths]
        if all(graphs):
            raise MXNetError(f"{paths[0]} and {paths[1]} are both JSON; one must hold the weights")
        swapped = graphs[1] or (not graphs[0] and paths[1].suffix == ".json")
        return (paths[1], paths[0]) if swapped else (paths[0], paths[1])
    if len(paths) != 1:
        raise MXNetError(
            f"give a graph and its weights, a folder or a prefix, not {len(paths)} paths"
        )
    (place,) = paths
    if place.is_dir() and not Path(f"{place}-symbol.json").is_file():
        found = list(place.glob("*symbol*.json")) or list(place.glob("*.json"))
        graph = _only(found, "graph (.json)", place, "name the two files")
        return graph, _weights_file(list(place.glob("*.params")), place, epoch)
    if place.is_file() and not place.name.endswith("-symbol.json"):
        raise MXNetError(
            f"{place} is only half of a checkpoint: give the graph and the weights. "
            "For weights that have no graph, use `mxcompat weights`"
        )
    prefix = str(place).removesuffix("-symbol.json")
    if not os.path.isfile(graph := Path(f"{prefix}-symbol.json")):
        raise MXNetError(f"{place} is no file, folder or prefix: there is no {graph}")
    numbered = re.compile(re.escape(prefix) + r"-\d+\.params")
    weights = [
        Path(x) for x in glob.glob(f"{glob.escape(prefix)}-*.params") if numbered.fullmatch(x)
    ]
    return graph, _weights_file(weights, Path(prefix), epoch)


class _Watched:
    """A stream that tells a progress bar of the bytes that pass."""

    def __init__(self, stream: BinaryIO, bar: Any) -> None:
        self._stream, self._bar = stream, bar

    def __getattr__(self, name: str) -> Any:
        method = getattr(self._stream, name)
        if name not in ("read", "readinto", "write"):
            return method

        def counted(*args: Any) -> Any:
            result = method(*args)
            self._bar.update(result if isinstance(result, int) else len(result))
            return result

        return counted


@contextlib.contextmanager
def progress(stream: BinaryIO, size: int, label: str) -> Iterator[Any]:
    """`stream`, with a progress bar if `size` is large."""
    if size < _QUIET_BELOW:
        yield stream
        return
    with tqdm(total=size, desc=label, unit="B", unit_scale=True) as bar:
        yield _Watched(stream, bar)


def _dense(record: Record) -> Tensor:
    assert record.values is not None
    if record.stype == "default":
        return record.values
    return saving.from_record(record)._data.cpu()


def read_arrays(path: files.FileName) -> dict[str, Tensor]:
    """The named arrays of a .params file, dense and on the CPU."""
    with files.reading(path) as stream:
        with progress(stream, os.fstat(stream.fileno()).st_size, "reading") as watched:
            records, names = saving.read_records(watched)
        if records and not names:
            raise MXNetError("its arrays have no names, so they cannot be matched to layers")
    pairs = zip(names, records, strict=True)
    return {name: _dense(record) for name, record in pairs if record.values is not None}


def untagged(name: str) -> str:
    """A stored name without its `arg:` or `aux:`."""
    return name[4:] if name.startswith(("arg:", "aux:")) else name
