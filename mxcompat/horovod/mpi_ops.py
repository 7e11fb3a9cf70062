"""Collective operations on arrays. They record no gradient.

`name` must be the same on all the workers, which is checked. `priority` is a scheduling hint.
"""

from __future__ import annotations

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.distributed import ReduceOp

from .. import ndarray as nd
from .._array.base import wrap
from .._array.ndarray import NDArray
from .._core.context import Context
from .._core.errors import MXValueError
from ..kvstore._workers import Workers, in_buckets
from ._job import ProcessSet, global_process_set, workers_of

Average, Sum, Adasum, Min, Max, Product = range(6)
_REDUCTIONS = {
    Average: ReduceOp.SUM,
    Sum: ReduceOp.SUM,
    Min: ReduceOp.MIN,
    Max: ReduceOp.MAX,
    Product: ReduceOp.PRODUCT,
}


def _meet(
    process_set: ProcessSet, purpose: str, arrays: Sequence[NDArray], *, any_length: bool = False
) -> Workers:
    """The workers, once all have come with arrays that match, if need be but for the first axis."""
    for array in arrays:
        if not isinstance(array, NDArray):
            raise TypeError(f"Horovod takes NDArrays, not {type(array).__name__}")
        if array.stype != "default":
            raise MXValueError(f"Horovod takes dense arrays, not {array.stype} ones")
        if any_length and not array.ndim:
            raise MXValueError(f"{purpose} needs arrays with at least one axis")
    kinds = (f"{x.shape[any_length:]} {x._data.dtype} on {x._data.device.type}" for x in arrays)
    workers = workers_of(process_set)
    workers.meet(f"{purpose} [{', '.join(kinds)}]")
    return workers


def _like(array: NDArray, values: Tensor) -> NDArray:
    result = wrap(values, array._place.results)
    return result.as_np_ndarray() if array._numpy else result


def _scaled(tensor: Tensor, factor: float) -> Tensor:
    """Integers are scaled in float64, and then truncated."""
    if factor == 1:
        return tensor
    return (tensor if tensor.is_floating_point() else tensor.double()).mul(factor).to(tensor.dtype)


def grouped_allreduce(
    tensors: Sequence[NDArray],
    average: bool | None = None,
    name: str | None = None,
    priority: int = 0,
    prescale_factor: float = 1.0,
    postscale_factor: float = 1.0,
    process_set: ProcessSet = global_process_set,
    op: int | None = None,
) -> list[NDArray]:
    """`allreduce` of several arrays, which travel together."""
    if op is None:
        op = Average if average is None or average else Sum
    elif average is not None:
        raise MXValueError("allreduce takes op or average, not both")
    if op not in _REDUCTIONS:
        raise MXValueError("op must be Average, Sum, Min, Max or Product; MXNet has no Adasum")
    workers, reduction = _meet(process_set, f"allreduce {name} by {op}", tensors), _REDUCTIONS[op]
    after = postscale_factor / workers.size if op == Average else postscale_factor

    def send(message: Tensor) -> Tensor:
        return _scaled(workers.reduce(_scaled(message, prescale_factor), reduction), after)

    results = dict(in_buckets(send, {index: x._data for index, x in enumerate(tensors)}))
    return [_like(array, results[index]) for index, array in enumerate(tensors)]


def grouped_allreduce_(
    tensors: Sequence[NDArray],
    average: bool | None = None,
    name: str | None = None,
    priority: int = 0,
    prescale_factor: float = 1.0,
    postscale_factor: float = 1.0,
    process_set: ProcessSet = global_process_set,
    op: int | None = None,
) -> Sequence[NDArray]:
    """`grouped_allreduce` in place."""
    settings = average, name, priority, prescale_factor, postscale_factor, process_set, op
    for array, result in zip(tensors, grouped_allreduce(tensors, *settings), strict=True):
        array._write(result._data)
    return tensors


def allreduce(
    tensor: NDArray,
    average: bool | None = None,
    name: str | None = None,
    priority: int = 0,
    prescale_factor: float = 1.0,
    postscale_factor: float = 1.0,
    process_set: ProcessSet = global_process_set,
    op: int | None = None,
) -> NDArray:
    """The workers' arrays combined by `op`: their mean, or their sum if `average` is False.

    Each is first multiplied by `prescale_factor`, and the result by `postscale_factor`.
    """
    settings = average, name, priority, prescale_factor, postscale_factor, process_set, op
    return grouped_allreduce([tensor], *settings)[0]


def allreduce_(
    tensor: NDArray,
    average: bool | None = None,
    name: str | None = None,
    priority: int = 0,
    prescale_factor: float = 1.0,
    postscale_factor: float = 1.0,
    process_set: ProcessSet = global_process_set,
    op: int | None = None,
) -> NDArray:
    """`allreduce` in place."""
    settings = average, name, priority, prescale_factor, postscale_factor, process_set, op
    return grouped_allreduce_([tensor], *settings)[0]


def allgather(
    tensor: NDArray,
    name: str | None = None,
    priority: int = 0,
    process_set: ProcessSet = global_process_set,
) -> NDArray:
    """The workers' arrays, joined along the first axis. Only that axis may differ in size."""
    workers = _meet(process_set, f"allgather {name}", [tensor], any_length=True)
    counts = [count for (count,) in workers.gather_numbers([len(tensor)])]
    padded = tensor._data.new_zeros((max(counts), *tensor.shape[1:]))
    padded[: len(tensor)] = tensor._data
    parts = zip(workers.gather(padded), counts, strict=True)
    return _like(tensor, torch.cat([part[:count] for part, count in parts]))


def grouped_allgather(
    tensors: Sequence[NDArray],
    name: str | None = None,
    priority: int = 0,
    process_set: ProcessSet = global_process_set,
) -> list[NDArray]:
    """`allgather` of each array."""
    return [allgather(array, name, priority, process_set) for array in tensors]


def check_root(root_rank: int, process_set: ProcessSet) -> None:
    """Raise unless that worker can broadcast to the set."""
    workers_of(process_set)
    if root_rank not in process_set.ranks:
        raise MXValueError(f"root_rank must be one of {process_set.ranks}, not {root_rank}")


def broadcast(
    tensor: NDArray,
    root_rank: int,
    name: str | None = None,
    priority: int = 0,
    process_set: ProcessSet = global_process_set,
) -> NDArray:
    """A copy of the array of the worker `root_rank`, which is a rank in the whole job."""
    workers = _meet(process_set, f"broadcast {name} from {root_rank}", [tensor])
    check_root(root_rank, process_set)
    return _like(tensor, workers.broadcast(tensor._data, root_rank))


def broadcast_(
    tensor: NDArray,
    root_rank: int,
    name: str | None = None,
    priority: int = 0,
    process_set: ProcessSet = global_process_set,
) -> NDArray:
    """`broadcast` in place."""
    tensor._write(broadcast(tensor, root_rank, name, priority, process_set)._data)
    return tensor


def _row_counts(rows: int, splits: NDArray | Sequence[int] | None, size: int) -> list[int]:
    """How many rows go to each worker: all -1 if that is not valid, for all of them to learn."""
    if splits is None:
        return [-1 if rows % size else rows // size] * size
    counts = splits.asnumpy().tolist() if isinstance(splits, NDArray) else list(map(int, splits))
    fits = len(counts) == size and min(counts) >= 0 and sum(counts) <= rows
    return counts if fits else [-1] * size


def alltoall(
    tensor: NDArray,
    splits: NDArray | Sequence[int] | None = None,
    name: str | None = None,
    priority: int = 0,
    process_set: ProcessSet = global_process_set,
) -> NDArray | tuple[NDArray, NDArray]:
    """Deal the rows out to the workers, and join those that arrive.

    Each worker gets an equal part, or as many rows as `splits` says. With `splits`, the numbers of
    rows that came from each worker are returned too.
    """
    if isinstance(splits, NDArray) and splits._data.dtype != torch.int32:
        raise MXValueError(f"splits must be int32, not {splits._data.dtype}")
    workers = _meet(process_set, f"alltoall {name}", [tensor], any_length=True)
    table = workers.gather_numbers(_row_counts(len(tensor), splits, workers.size))
    sent, received = table[workers.rank], [counts[workers.rank] for counts in table]
    if -1 in received:
        raise MXValueError(
            f"alltoall cannot split the rows of worker {received.index(-1)}: it needs a multiple "
            f"of {workers.size} rows, or {workers.size} splits that add up to no more than it has"
        )
    result = _like(tensor, workers.exchange(tensor._data[: sum(sent)], sent, received))
    return result if splits is None else (result, nd.array(received, Context("cpu"), "int32"))


def grouped_reducescatter(
    tensors: Sequence[NDArray],
    op: int = Average,
    name: str | None = None,
    priority: int = 0,
    process_set: ProcessSet = global_process_set,
    prescale_factor: float = 1.0,
    postscale_factor: float = 1.0,
) -> list[NDArray]:
    """`reducescatter` of several arrays, which travel together."""
    if any(isinstance(array, NDArray) and not array.ndim for array in tensors):
        raise MXValueError("reducescatter needs arrays with at least one axis")
    settings = name, priority, prescale_factor, postscale_factor, process_set, op
    workers, wholes = workers_of(process_set), grouped_allreduce(tensors, None, *settings)
    return [_like(x, x._data.tensor_split(workers.size)[workers.rank].clone()) for x in wholes]


def reducescatter(
    tensor: NDArray,
    op: int = Average,
    name: str | None = None,
    priority: int = 0,
    process_set: ProcessSet = global_process_set,
    prescale_factor: float = 1.0,
    postscale_factor: float = 1.0,
) -> NDArray:
    """This worker's share of the rows of `allreduce`. The first workers get any rows left over."""
    settings = op, name, priority, process_set, prescale_factor, postscale_factor
    return grouped_reducescatter([tensor], *settings)[0]
