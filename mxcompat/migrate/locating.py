"""Finding the files of a checkpoint: in a folder, by a prefix, or in an archive."""

from __future__ import annotations

import contextlib
import dataclasses
import re
from collections.abc import Sequence
from pathlib import Path

from .._core import files
from .._core.errors import MXNetError
from .archives import MAX_NESTING, File, Unpacker, in_folder

_ARRAYS = (0x112).to_bytes(8, "little")


@dataclasses.dataclass(frozen=True)
class Located:
    """The files of a checkpoint. A bucketing model has a graph for each bucket, largest first."""

    graphs: list[File]
    weights: File
    #: What lies beside them and may describe the inputs.
    others: list[File] = dataclasses.field(default_factory=list)


def is_json(file: File) -> bool:
    """Whether a file begins as a JSON object does, in any Unicode encoding."""
    return files.begins_json(file.head())


def _only(candidates: Sequence[File], what: str, place: object, advice: str) -> File:
    if not candidates:
        raise MXNetError(f"found no {what} for {place}")
    if len(candidates) > 1:
        names = ", ".join(sorted(ascii(file.name)[1:-1] for file in candidates))
        raise MXNetError(f"there is more than one {what} for {place} ({names}); {advice}")
    return candidates[0]


def graphs_among(found: Sequence[File]) -> list[File]:
    """The files that are graphs, by their names or else by their contents."""
    texts = [file for file in found if file.name.endswith(".json")]
    named = [file for file in texts if "symbol" in file.name]
    return named or [file for file in texts if b'"nodes"' in file.head().replace(b"\0", b"")]


def _arrays_among(found: Sequence[File]) -> list[File]:
    named = [file for file in found if file.name.endswith(".params")]
    return named or [file for file in found if file.head().startswith(_ARRAYS)]


def _weights_file(candidates: Sequence[File], place: object, epoch: int | None) -> File:
    if epoch is None:
        return _only(candidates, ".params file", place, "choose with --epoch")
    chosen = [x for x in candidates if re.search(rf"(?<!\d)0*{epoch}(\.params)?$", x.name)]
    return _only(chosen, f".params file of epoch {epoch}", place, "name the two files")


def _buckets(graphs: Sequence[File], found: Sequence[File]) -> list[File]:
    """`graphs` by falling size, if `BucketingModule.save_checkpoint` wrote them; else nothing."""
    for prefix in (x.name.removesuffix(".buckets") for x in found if x.name.endswith(".buckets")):
        pattern = re.compile(rf"{re.escape(prefix)}-(.+)-symbol\.json")
        keys = {x: match[1] for x in graphs if (match := pattern.fullmatch(x.name))}
        if len(keys) == len(graphs):
            return sorted(keys, key=lambda x: [-int(n) for n in re.findall(r"\d{1,9}", keys[x])])
    return []


def _among(found: Sequence[File], place: object, epoch: int | None) -> Located:
    graphs = graphs_among(found)
    if not graphs and any(file.name == "prediction_net-network.json" for file in found):
        raise MXNetError(
            f"{place} is a GluonTS predictor that names its network's class and holds no graph. "
            "Load it under `mxcompat run`, save it again with "
            "`predictor.as_symbol_block_predictor(dataset=...).serialize(folder)`, and convert that"
        )
    if not graphs and _arrays_among(found):
        raise MXNetError(f"found no graph for {place}. For weights alone, use `mxcompat weights`")
    chosen = _buckets(graphs, found) or [
        _only(graphs, "graph (.json)", place, "name the two files")
    ]
    return Located(chosen, _weights_file(_arrays_among(found), place, epoch), list(found))


def unpacked(archive: File, cleanup: contextlib.ExitStack) -> list[File]:
    """The members of an archive. Those of inner archives count too, until weights are found."""
    unpacker, found, waiting = Unpacker(archive, cleanup), list[File](), [archive]
    for _ in range(MAX_NESTING):
        members = [member for file in waiting for member in unpacker.members(file)]
        found += members
        waiting = [member for member in members if member.is_archive()]
        if _arrays_among(found) or not waiting:
            return found
    raise MXNetError(f"{archive} has archives within archives more than {MAX_NESTING} deep")


def locate_weights(
    source: files.FileName, cleanup: contextlib.ExitStack
) -> tuple[File, list[File]]:
    """A file of arrays, or the one in an archive; and the graphs that lie beside it."""
    file = File.at(source)
    if file.path.is_file() and file.is_archive():
        found = unpacked(file, cleanup)
        return _only(_arrays_among(found), ".params file", file, "unpack it"), graphs_among(found)
    folder = file.path.parent
    graphs = graphs_among(in_folder(folder)) if folder.is_dir() else []
    own = re.sub(r"-\d+\.params$", "-symbol.json", file.name)
    return file, [graph for graph in graphs if graph.name == own] or graphs


def locate_states(source: files.FileName, cleanup: contextlib.ExitStack) -> File:
    """A file of optimizer states, or the one in an archive."""
    if not (file := File.at(source)).path.is_file() or not file.is_archive():
        return file
    found = [member for member in unpacked(file, cleanup) if member.name.endswith(".states")]
    return _only(found, ".states file", file, "unpack the one that goes with the weights")


def _two_files(first: File, second: File) -> Located:
    graphs = is_json(first), is_json(second)
    if all(graphs):
        raise MXNetError(f"{first} and {second} are both JSON; one must hold the weights")
    swapped = graphs[1] or (not graphs[0] and second.name.endswith(".json"))
    return Located([second], first) if swapped else Located([first], second)


def locate(
    sources: Sequence[files.FileName], epoch: int | None, cleanup: contextlib.ExitStack
) -> Located:
    """The checkpoint in two files in either order, a folder, a prefix or an archive.

    The members of an archive last until `cleanup` closes.
    """
    if len(sources) == 2:
        if epoch is not None:
            raise MXNetError("--epoch goes with a prefix or a folder, not with two files")
        return _two_files(*map(File.at, sources))
    if len(sources) != 1:
        raise MXNetError(
            f"give a graph and its weights, a folder or a prefix, not {len(sources)} paths"
        )
    place = Path(sources[0])
    if place.is_dir() and not Path(f"{place}-symbol.json").is_file():
        found = in_folder(place)
        archives = [] if _arrays_among(found) else [x for x in found if x.is_archive()]
        return _among(
            found + (unpacked(archives[0], cleanup) if len(archives) == 1 else []), place, epoch
        )
    if place.is_file() and not place.name.endswith("-symbol.json"):
        if (file := File.at(place)).is_archive():
            return _among(unpacked(file, cleanup), place, epoch)
        raise MXNetError(
            f"{place} is only half of a checkpoint: give the graph and the weights. "
            "For weights that have no graph, use `mxcompat weights`"
        )
    prefix = Path(str(place).removesuffix("-symbol.json"))
    graph, is_bucketing = Path(f"{prefix}-symbol.json"), Path(f"{prefix}.buckets").is_file()
    if not graph.is_file() and not is_bucketing:
        raise MXNetError(f"{place} is no file, folder or prefix: there is no {graph}")
    endings = r"-\d+\.params|-shapes\.json|" + (
        r"-symbol\.json" if graph.is_file() else r"-.+-symbol\.json|\.buckets"
    )
    own = re.compile(f"{re.escape(prefix.name)}({endings})")
    beside = [File.at(path) for path in sorted(prefix.parent.iterdir()) if own.fullmatch(path.name)]
    return _among(beside, prefix, epoch)
