"""Collective operations over the workers of a job, on `torch.distributed`."""

from __future__ import annotations

import contextlib
import functools
import hashlib
import socket
import textwrap
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

import torch
import torch.distributed as dist
from torch import Tensor

from .. import ndarray as nd
from .._array.base import wrap
from .._core.errors import MXNetError
from . import _launch

#: Small arrays travel together, in messages of about this size.
BUCKET_BYTES = 25 * 2**20

Key = TypeVar("Key")
Reduction = dist.ReduceOp.RedOpType


def buckets(tensors: Mapping[Key, Tensor]) -> Iterator[list[Key]]:
    """The keys, in groups whose tensors can form one message."""
    filling: dict[Any, list[Any]] = {}
    sizes: dict[Any, int] = {}
    for key, tensor in tensors.items():
        kind = tensor.device, tensor.dtype
        if kind in filling and sizes[kind] + tensor.nbytes > BUCKET_BYTES:
            yield filling.pop(kind)
            del sizes[kind]
        filling.setdefault(kind, []).append(key)
        sizes[kind] = sizes.get(kind, 0) + tensor.nbytes
    yield from filling.values()


def in_buckets(
    send: Callable[[Tensor], Tensor], tensors: Mapping[Key, Tensor]
) -> Iterator[tuple[Key, Tensor]]:
    """Each key with the result of `send`, which is given several tensors at once in a new one."""
    for keys in buckets(tensors):
        message = send(torch.cat([tensors[key].reshape(-1) for key in keys]))
        parts = message.split([tensors[key].numel() for key in keys])
        for key, part in zip(keys, parts, strict=True):
            yield key, part.view(tensors[key].shape)


def _digest(text: str) -> int:
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:7], "big")


class Layout(NamedTuple):
    """A worker's place among those of its machine, and among those with its local rank."""

    local_rank: int
    local_size: int
    cross_rank: int
    cross_size: int


def _as_bytes(tensor: Tensor) -> Tensor:
    return tensor.contiguous().view(-1).view(torch.uint8)


class Workers:
    """Workers of the job, or by default this process alone.

    Each must call the same methods in the same order. Results never share memory with arguments,
    except in `reduce`.
    """

    def __init__(self, member: _launch.Membership | None = None) -> None:
        self._group, self._report_failure = member or _launch.Membership(None)
        self.rank = dist.get_rank(self._group) if member else 0
        self.size = dist.get_world_size(self._group) if member else 1

    def subset(self, ranks: Sequence[int]) -> Workers | None:
        """Some of all the workers, who must all call this. Those left out get None."""
        if self.size == 1:
            return self
        member = _launch.Membership(_launch.new_group(ranks), self._report_failure)
        return Workers(member) if self.rank in ranks else None

    @contextlib.contextmanager
    def _sending(self, tensor: Tensor) -> Iterator[Tensor]:
        """`tensor` on a device that it can travel from, in a scope that explains failures."""
        message = tensor if tensor.is_cuda and _launch.has_nccl() else tensor.cpu()
        try:
            yield message
        except RuntimeError as error:
            self._report_failure()
            raise MXNetError(
                f"worker {self.rank} of {self.size} cannot go on: another worker has died, has "
                f"finished early, or has not answered within {_launch.patience()}"
            ) from error

    def reduce(self, tensor: Tensor, op: Reduction = dist.ReduceOp.SUM) -> Tensor:
        """The workers' tensors combined by `op`. This may overwrite `tensor`."""
        if self.size == 1:
            return tensor
        with self._sending(tensor) as message:
            dist.all_reduce(message, op, self._group)
        return message.to(tensor.device)

    def broadcast(self, tensor: Tensor, root: int) -> Tensor:
        """The tensor of the worker whose rank in the whole job is `root`."""
        if self.size == 1:
            return tensor.clone()
        with self._sending(_as_bytes(tensor).clone()) as message:
            dist.broadcast(message, root, self._group)
        return message.to(tensor.device).view(tensor.dtype).view(tensor.shape)

    def gather(self, tensor: Tensor) -> Tensor:
        """The workers' tensors, which have one shape, along a new first axis."""
        if self.size == 1:
            return tensor[None].clone()
        with self._sending(_as_bytes(tensor)) as message:
            received = message.new_empty((self.size, len(message)))
            dist.all_gather(list(received), message, self._group)
        return received.to(tensor.device).view(-1).view(tensor.dtype).view(self.size, *tensor.shape)

    def gather_numbers(self, numbers: Sequence[int]) -> list[list[int]]:
        """Each worker's list, all of one length."""
        return self.gather(torch.tensor(numbers, dtype=torch.int64, device="cpu")).tolist()

    def exchange(self, tensor: Tensor, sent: list[int], received: list[int]) -> Tensor:
        """Send each worker its number of rows, and join the rows that arrive."""
        if self.size == 1:
            return tensor.clone()
        with self._sending(tensor) as message:
            result = message.new_empty((sum(received), *message.shape[1:]))
            dist.all_to_all_single(result, message, received, sent, self._group)
        return result.to(tensor.device)

    def _sum(self, tensor: Tensor) -> Tensor:
        # A sum in 16 bits would be rounded once for each worker.
        wide = tensor.float() if tensor.dtype in (torch.float16, torch.bfloat16) else tensor
        return self.reduce(wide).to(tensor.dtype)

    def meet(self, purpose: str) -> None:
        """Wait for the others, and raise on all of them unless all came for the same `purpose`."""
        digest = _digest(purpose)
        mine = torch.tensor([digest, -digest], device="cpu")
        highest, lowest = self.reduce(mine, dist.ReduceOp.MAX).tolist()
        if highest != -lowest:
            raise MXNetError(
                "the workers are out of step: all must make the same calls in the same order. "
                f"Worker {self.rank} is at: {textwrap.shorten(purpose, 300)}"
            )

    def layout(self) -> Layout:
        """Machines are told apart by their names. A local rank that the launcher gives is kept."""
        self.meet("the start")
        hosts = self.gather_numbers([_digest(socket.gethostname())])
        if (local_rank := _launch.local_rank()) is None or self.size == 1:
            local_rank = hosts[: self.rank].count(hosts[self.rank])
        ranks = self.gather_numbers([local_rank])
        cross = ranks[: self.rank].count([local_rank]), ranks.count([local_rank])
        return Layout(local_rank, hosts.count(hosts[self.rank]), *cross)

    def total(self, arrays: Mapping[Any, Any], purpose: str) -> dict[Any, Any]:
        """New arrays that hold the sums over all workers. They come in the order of `arrays`."""
        layouts = (
            f"{key}: {x.stype} {x.shape} {x._contents.dtype} on {x._place.device.type}"
            for key, x in arrays.items()
        )
        self.meet(f"{purpose} [{', '.join(layouts)}]")
        sums = {key: self._total_rows(x) for key, x in arrays.items() if x.stype == "row_sparse"}
        dense = {key: x._data for key, x in arrays.items() if key not in sums}
        for key, tensor in in_buckets(self._sum, dense):
            sums[key] = wrap(tensor, arrays[key]._place.results)
        return {key: sums[key] for key in arrays}

    def _total_rows(self, array: Any) -> Any:
        """Only the rows that some worker has are sent, and only they are in the result."""
        rows, values = array.indices._data, array.data._data
        present = rows.new_zeros(array.shape[0], dtype=torch.uint8).index_fill_(0, rows, 1)
        union = self.reduce(present, dist.ReduceOp.MAX).nonzero().reshape(-1)
        block = values.new_zeros((len(union), *array.shape[1:]))
        if not len(union):
            return array.copy()
        block[torch.searchsorted(union, rows)] = values
        parts = tuple(wrap(x, array._place) for x in (self._sum(block), union))
        return nd.sparse.row_sparse_array(parts, array.shape, array.context, array.dtype)

    def first(self, arrays: Mapping[Any, Any]) -> dict[Any, Any]:
        """Copies of the arrays that the first worker gave."""
        if self.rank:
            arrays = {
                key: nd.zeros(x.shape, x.context, x.dtype, x.stype) for key, x in arrays.items()
            }
        return {key: x.tostype(arrays[key].stype) for key, x in self.total(arrays, "init").items()}


@functools.cache
def _joined() -> Workers:
    try:
        return Workers(_launch.join())
    except MXNetError:
        raise
    except (RuntimeError, ValueError) as error:
        raise MXNetError(
            f"the workers did not all meet within {_launch.patience()}: {error}"
        ) from error


def everyone() -> Workers:
    """All the workers of the job. A process that no launcher started is a job of one."""
    return _joined() if _launch.is_launched() else Workers()


@functools.cache
def _warn_of_async() -> None:
    warnings.warn(
        "the kvstore 'dist_async' runs synchronously: each push waits for all the workers, so all "
        "must push equally often",
        stacklevel=5,
    )


def spans_workers(kind: str) -> bool:
    """Whether a store of this type reaches beyond the process."""
    if "nccl" in kind and _launch.is_launched_for_training():
        return True
    return "dist" in kind or kind == "horovod"


def workers_for(kind: str) -> Workers | None:
    """The workers that a store of this type spans, or None if it stays within the process."""
    if not spans_workers(kind):
        return None
    if not _launch.is_launched():
        raise MXNetError(
            f"the kvstore {kind!r} needs a job of workers: start the script with torchrun, mpirun "
            "or srun, or with a launcher that sets DMLC_NUM_WORKER, DMLC_PS_ROOT_URI and "
            "DMLC_PS_ROOT_PORT"
        )
    if "async" in kind:
        _warn_of_async()
    return everyone()
