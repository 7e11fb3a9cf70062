"""Batches from a dataset, made in this process or by workers."""

from __future__ import annotations

import functools
import multiprocessing
import pickle
from collections.abc import Callable, Iterator, Sequence
from multiprocessing.pool import ThreadPool
from multiprocessing.reduction import ForkingPickler as ForkingPickler
from typing import Any

import numpy as np

from ... import ndarray as nd
from ..._array.dialects import bridged
from ..._array.invoke import run
from ..._core.errors import MXNetError, MXValueError
from ..._core.state import state
from ...context import Context, cpu_pinned
from ...ndarray import NDArray
from .._support import UsageError
from ._workers import ProcessPool, in_shared_context
from ._workers import rebuild_ndarray as rebuild_ndarray
from ._workers import reduce_ndarray as reduce_ndarray
from .sampler import BatchSampler, RandomSampler, SequentialSampler

__all__ = ["DataLoader"]

Batchify = Callable[[list[Any]], Any]


class WorkerTimeout(MXNetError, multiprocessing.TimeoutError):
    """A batch did not arrive in time."""


@bridged
def default_batchify_fn(data: Sequence[Any]) -> Any:
    """Stack samples along a new first axis. Tuples give a list with a batch for each part."""
    if isinstance(data[0], tuple):
        return [default_batchify_fn(column) for column in zip(*data, strict=True)]
    if isinstance(data[0], NDArray):
        return run("stack", *data, num_args=len(data))
    try:
        stacked = np.asarray(data)
    except ValueError as error:
        advice = "resize or pad them, or give the DataLoader a batchify_fn"
        raise MXValueError(f"the samples of a batch differ in shape: {advice}") from error
    return nd.array(stacked, dtype=stacked.dtype)


@bridged
def default_mp_batchify_fn(data: Sequence[Any]) -> Any:
    """`default_batchify_fn` for worker processes, whose batches have the context `cpu_shared`."""
    return _each_array(default_batchify_fn(data), lambda x: in_shared_context(x._data))


def _each_array(data: Any, change: Callable[[NDArray], NDArray]) -> Any:
    if isinstance(data, (list, tuple)):
        return [_each_array(part, change) for part in data]
    return change(data) if isinstance(data, NDArray) else data


def _as_in_context(data: Any, ctx: Context) -> Any:
    """`data` with its arrays, however deep in lists, moved to `ctx`."""
    return _each_array(data, lambda x: x.as_in_context(ctx))


#: In a worker process, the dataset that it serves.
_worker_dataset: Any = None
#: There too, the loader's `batchify_fn`.
_worker_batchify_fn: Batchify = default_mp_batchify_fn


def _thread_worker_initializer(active_shape: bool, active_array: bool) -> None:
    state.np_shape, state.np_array = active_shape, active_array


def _worker_initializer(dataset: Any, active_shape: bool, active_array: bool) -> None:
    global _worker_dataset
    _worker_dataset = dataset
    _thread_worker_initializer(active_shape, active_array)


def _set_up_process(dataset: Any, batchify_fn: Batchify, *modes: bool) -> None:
    global _worker_batchify_fn
    _worker_batchify_fn = batchify_fn
    _worker_initializer(dataset, *modes)


def _inherited_batchify_fn(samples: list[Any]) -> Any:
    """Stands in each job for a lambda or a local function, which cannot be pickled."""
    return _worker_batchify_fn(samples)


def _worker_fn(samples: Sequence[Any], batchify_fn: Batchify, dataset: Any = None) -> Any:
    """The batch of the positions `samples`."""
    source = _worker_dataset if dataset is None else dataset
    try:
        return batchify_fn([source[position] for position in samples])
    except StopIteration as error:
        # Passed on as it is, this would end the epoch early without a word.
        raise RuntimeError("the dataset or batchify_fn raised StopIteration") from error


_thread_worker_fn = _worker_fn


class _MultiWorkerIter:
    """One pass over a pool's batches, in order, with `prefetch` of them asked for in advance.

    Libraries subclass this, with their own `_push_next`, pool and `worker_fn`.
    """

    def __init__(
        self,
        worker_pool: Any,
        batchify_fn: Batchify,
        batch_sampler: Any,
        pin_memory: bool = False,
        pin_device_id: int = 0,
        worker_fn: Callable[..., Any] = _worker_fn,
        prefetch: int = 0,
        dataset: Any = None,
        data_loader: Any = None,
        timeout: float = 120,
    ) -> None:
        self._worker_pool, self._worker_fn, self._timeout = worker_pool, worker_fn, timeout
        self._batch_sampler, self._iter = batch_sampler, iter(batch_sampler)
        self._pin_memory, self._pin_device_id = pin_memory, pin_device_id
        self._batchify_fn, self._dataset = batchify_fn, dataset
        self._data_loader = data_loader  # A loader may stop its pool when it is collected.
        self._data_buffer: dict[int, Any] = {}
        self._sent_idx = self._rcvd_idx = 0
        for _ in range(prefetch):
            self._push_next()

    def __len__(self) -> int:
        return len(self._batch_sampler)

    def __iter__(self) -> _MultiWorkerIter:
        return self

    def _push_next(self) -> None:
        if (samples := next(self._iter, None)) is not None:
            job = samples, self._batchify_fn, self._dataset
            self._data_buffer[self._sent_idx] = self._worker_pool.apply_async(self._worker_fn, job)
            self._sent_idx += 1

    def __next__(self) -> Any:
        self._push_next()
        if not self._data_buffer:
            raise StopIteration
        pending = self._data_buffer.pop(self._rcvd_idx)
        self._rcvd_idx += 1
        try:
            batch = pending.get(self._timeout)
        except multiprocessing.TimeoutError:
            advice = "if the dataset is just slow, give the DataLoader a larger timeout"
            raise WorkerTimeout(f"no batch came in {self._timeout} seconds; {advice}") from None
        if self._dataset is None and self._worker_fn is not _worker_fn:
            batch = pickle.loads(batch)  # Functions written for MXNet pickle their own result.
        return _as_in_context(batch, cpu_pinned(self._pin_device_id)) if self._pin_memory else batch

    def next(self) -> Any:
        """The next batch."""
        return self.__next__()


def _batches_of(
    dataset: Any, batch_size: int | None, shuffle: bool, sampler: Any, last_batch: str | None
) -> BatchSampler:
    if batch_size is None:
        raise UsageError("a DataLoader needs batch_size or batch_sampler")
    if sampler is None:
        sampler = (RandomSampler if shuffle else SequentialSampler)(len(dataset))
    elif shuffle:
        raise UsageError("shuffle cannot be set together with sampler, which decides the order")
    return BatchSampler(sampler, batch_size, last_batch or "keep")


class DataLoader:
    """Iterates over a dataset in batches. Each part of a sample is stacked along a new first axis.

    Args:
        dataset: Anything that has a length and can be indexed.
        batch_size: The number of samples in a batch.
        shuffle: Whether each epoch has a new random order.
        sampler: Gives the order of the indices, in place of `shuffle`.
        last_batch: For a short last batch: "keep" (the default), "discard", or "rollover" into the
            next epoch.
        batch_sampler: Gives a list of indices for each batch, in place of the four above.
        batchify_fn: Makes a batch from a list of samples.
        num_workers: The number of processes that prepare batches. With 0, the caller does.
        pin_memory: Whether batches are put in pinned memory, which a GPU reads faster.
        pin_device_id: The number of that pinned context.
        prefetch: How many batches the workers prepare ahead. By default, two each.
        thread_pool: Whether the workers are threads.
        timeout: The seconds to wait for a batch from a worker.
        auto_reload: Whether the workers begin the next epoch before it is asked for.

    Example:
        >>> dataset = mx.gluon.data.ArrayDataset(mx.nd.ones((10, 3)), mx.nd.arange(10))
        >>> [data.shape for data, label in mx.gluon.data.DataLoader(dataset, batch_size=4)]
        [(4, 3), (4, 3), (2, 3)]
    """

    _worker_pool: Any = None
    _iter: Any = None
    _timeout: float = 120
    auto_reload = False

    def __init__(
        self,
        dataset: Any,
        batch_size: int | None = None,
        shuffle: bool = False,
        sampler: Any = None,
        last_batch: str | None = None,
        batch_sampler: Any = None,
        batchify_fn: Batchify | None = None,
        num_workers: int = 0,
        pin_memory: bool = False,
        pin_device_id: int = 0,
        prefetch: int | None = None,
        thread_pool: bool = False,
        timeout: float = 120,
        auto_reload: bool = False,
    ) -> None:
        if timeout <= 0:
            raise UsageError(f"timeout must be above 0, not {timeout}")
        if batch_sampler is None:
            batch_sampler = _batches_of(dataset, batch_size, shuffle, sampler, last_batch)
        elif shuffle or any(x is not None for x in (batch_size, sampler, last_batch)):
            raise UsageError("batch_sampler replaces batch_size, shuffle, sampler and last_batch")
        count = self._num_workers = max(num_workers, 0)
        if batchify_fn is None:
            batchify_fn = default_mp_batchify_fn if count else default_batchify_fn
        self._dataset, self._batch_sampler, self._batchify_fn = dataset, batch_sampler, batchify_fn
        self._pin_memory, self._pin_device_id = pin_memory, pin_device_id
        self._prefetch = 2 * count if prefetch is None else max(int(prefetch), 0)
        self._thread_pool, self._timeout, self.auto_reload = thread_pool, timeout, auto_reload
        modes = state.np_shape, state.np_array
        if count and thread_pool:
            self._worker_pool = ThreadPool(count, _thread_worker_initializer, modes)
        elif count:
            setup = functools.partial(_set_up_process, dataset, batchify_fn, *modes)
            self._worker_pool = ProcessPool(count, setup)
        if auto_reload:
            self.refresh()

    def __len__(self) -> int:
        return len(self._batch_sampler)

    def __iter__(self) -> Iterator[Any]:
        if self._iter is None:
            self.refresh()
        epoch, self._iter = self._iter, None
        yield from epoch
        if self.auto_reload and self._iter is None:
            self.refresh()

    def __del__(self) -> None:
        if self._worker_pool is not None:
            self._worker_pool.terminate()

    def _load_in_process(self) -> Iterator[Any]:
        for samples in self._batch_sampler:
            batch = _worker_fn(samples, self._batchify_fn, self._dataset)
            pinned = self._pin_memory
            yield _as_in_context(batch, cpu_pinned(self._pin_device_id)) if pinned else batch

    def _prefetch_iter(self) -> Iterator[Any]:
        if not self._num_workers:
            return self._load_in_process()
        is_local = "<" in getattr(self._batchify_fn, "__qualname__", "")
        return _MultiWorkerIter(
            self._worker_pool,
            _inherited_batchify_fn if is_local and not self._thread_pool else self._batchify_fn,
            self._batch_sampler,
            self._pin_memory,
            self._pin_device_id,
            prefetch=self._prefetch,
            dataset=self._dataset if self._thread_pool else None,
            timeout=self._timeout,
        )

    def refresh(self) -> None:
        """Begin on the next epoch now."""
        self._iter = self._prefetch_iter()

    def clean(self) -> None:
        """Drop the batches that were made in advance."""
        self._iter = None


class DataLoaderV1(DataLoader):
    """The name of MXNet's earlier loader."""
