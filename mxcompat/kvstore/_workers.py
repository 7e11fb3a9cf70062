"""Summing arrays over the workers of a job, on `torch.distributed`."""

from __future__ import annotations

import functools
import hashlib
import textwrap
import warnings
from collections.abc import Iterator, Mapping
from typing import Any

import torch
import torch.distributed as dist
from torch import Tensor

from .. import ndarray as nd
from .._array.base import wrap
from .._core.errors import MXNetError
from . import _launch

#: Small arrays travel together, in messages of about this size.
BUCKET_BYTES = 25 * 2**20


def buckets(tensors: Mapping[Any, Tensor]) -> Iterator[list[Any]]:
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


class Workers:
    """All the workers of the job. Each must call the same methods in the same order."""

    def __init__(self) -> None:
        try:
            self._group, self._report_failure = _launch.join()
        except MXNetError:
            raise
        except (RuntimeError, ValueError) as error:
            raise MXNetError(
                f"the workers did not all meet within {_launch.patience()}: {error}"
            ) from error
        self.rank, self.size = dist.get_rank(self._group), dist.get_world_size(self._group)

    def _reduce(self, tensor: Tensor, op: Any = dist.ReduceOp.SUM) -> Tensor:
        # A sum in 16 bits would be rounded once for each worker.
        wide = tensor.float() if tensor.dtype in (torch.float16, torch.bfloat16) else tensor
        try:
            dist.all_reduce(wide, op, self._group)
        except RuntimeError as error:
            self._report_failure()
            raise MXNetError(
                f"worker {self.rank} of {self.size} cannot go on: another worker has died, has "
                f"finished early, or has not answered within {_launch.patience()}"
            ) from error
        return wide.to(tensor.dtype)

    def meet(self, purpose: str) -> None:
        """Wait for the others, and raise on all of them unless all came for the same `purpose`."""
        digest = int.from_bytes(hashlib.sha256(purpose.encode()).digest()[:7], "big")
        mine = torch.tensor([digest, -digest], device="cpu")
        highest, lowest = self._reduce(mine, dist.ReduceOp.MAX).tolist()
        if highest != -lowest:
            raise MXNetError(
                "the workers are out of step: all must make the same kvstore calls in the same "
                f"order. Worker {self.rank} is at: {textwrap.shorten(purpose, 300)}"
            )

    def total(self, arrays: Mapping[Any, Any], purpose: str) -> dict[Any, Any]:
        """New arrays that hold the sums over all workers. They come in the order of `arrays`."""
        layouts = (
            f"{key}: {x.stype} {x.shape} {x._contents.dtype} on {x._place.device.type}"
            for key, x in arrays.items()
        )
        self.meet(f"{purpose} [{', '.join(layouts)}]")
        sums = {key: self._total_rows(x) for key, x in arrays.items() if x.stype == "row_sparse"}
        dense = {key: x._data for key, x in arrays.items() if key not in sums}
        for keys in buckets(dense):
            message = self._reduce(torch.cat([dense[key].reshape(-1) for key in keys]))
            parts = message.split([dense[key].numel() for key in keys])
            for key, part in zip(keys, parts, strict=True):
                sums[key] = wrap(part.view(dense[key].shape), arrays[key]._place.results)
        return {key: sums[key] for key in arrays}

    def _total_rows(self, array: Any) -> Any:
        """Only the rows that some worker has are sent, and only they are in the result."""
        rows, values = array.indices._data, array.data._data
        present = rows.new_zeros(array.shape[0], dtype=torch.uint8).index_fill_(0, rows, 1)
        union = self._reduce(present, dist.ReduceOp.MAX).nonzero().reshape(-1)
        block = values.new_zeros((len(union), *array.shape[1:]))
        if not len(union):
            return array.copy()
        block[torch.searchsorted(union, rows)] = values
        parts = tuple(wrap(x, array._place) for x in (self._reduce(block), union))
        return nd.sparse.row_sparse_array(parts, array.shape, array.context, array.dtype)

    def first(self, arrays: Mapping[Any, Any]) -> dict[Any, Any]:
        """Copies of the arrays that the first worker gave."""
        if self.rank:
            arrays = {
                key: nd.zeros(x.shape, x.context, x.dtype, x.stype) for key, x in arrays.items()
            }
        return {key: x.tostype(arrays[key].stype) for key, x in self.total(arrays, "init").items()}


_everyone = functools.cache(Workers)


@functools.cache
def _warn_of_async() -> None:
    warnings.warn(
        "the kvstore 'dist_async' runs synchronously: each push waits for all the workers, so all "
        "must push equally often",
        stacklevel=5,
    )


def spans_workers(kind: str) -> bool:
    """Whether a store of this type reaches beyond the process."""
    return "dist" in kind or ("nccl" in kind and _launch.is_launched())


def workers_for(kind: str) -> Workers | None:
    """The workers that a store of this type spans, or None if it stays within the process."""
    if not spans_workers(kind):
        return None
    if not _launch.is_launched():
        raise MXNetError(
            f"the kvstore {kind!r} needs a job of workers: start the script with torchrun, or with "
            "a launcher that sets DMLC_NUM_WORKER, DMLC_PS_ROOT_URI and DMLC_PS_ROOT_PORT"
        )
    if "async" in kind:
        _warn_of_async()
    return _everyone()
