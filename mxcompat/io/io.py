"""Batches, the iterator protocol, and the iterators over arrays and over other iterators."""

from __future__ import annotations

import collections
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

import numpy as np
from typing_extensions import Self

from .._array.invoke import run
from .._array.ndarray import NDArray
from .._core.annotations import DTypeLike
from .utils import _getdata_by_idx, _init_data, _is_on_disk, _take


class DataDesc(collections.namedtuple("DataDesc", "name shape")):
    """An input's (name, shape), with a `dtype` and a `layout` in which N is the batch axis."""

    dtype: Any
    layout: str | None

    def __new__(
        cls,
        name: str,
        shape: Sequence[int],
        dtype: DTypeLike = np.float32,
        layout: str | None = "NCHW",
    ) -> DataDesc:
        self = super().__new__(cls, name, shape)
        self.dtype, self.layout = dtype, layout
        return self

    def __repr__(self) -> str:
        return f"DataDesc[{self.name},{self.shape},{self.dtype},{self.layout}]"

    @staticmethod
    def get_batch_axis(layout: str | None) -> int:
        """The position of N in `layout`: 0 with no layout, and -1 if it has no N."""
        return 0 if layout is None else layout.find("N")

    @staticmethod
    def get_list(shapes: Iterable[Any], types: Iterable[Any] | None) -> list[DataDesc]:
        """Descriptions from (name, shape) pairs and, if given, (name, dtype) pairs."""
        dtypes = collections.defaultdict(lambda: np.float32) if types is None else dict(types)
        return [DataDesc(name, shape, dtypes[name]) for name, shape, *_ in shapes]


class DataBatch:
    """One batch, as iterators give it and modules take it. Each argument becomes an attribute.

    Args:
        data: A list with an array for each data input.
        label: A list with an array for each label.
        pad: How many samples at the end only fill the batch up.
        index: The number of each sample in the dataset.
        bucket_key: For a BucketingModule, which graph to run.
        provide_data: The (name, shape) of each of `data`, where batches differ in them.
        provide_label: The same for `label`.

    Example:
        >>> print(mx.io.DataBatch([mx.nd.ones((8, 3))], [mx.nd.zeros(8)]))
        DataBatch: data shapes: [(8, 3)] label shapes: [(8,)]
    """

    def __init__(
        self,
        data: Any,
        label: Any = None,
        pad: int | None = None,
        index: Any = None,
        bucket_key: Any = None,
        provide_data: Any = None,
        provide_label: Any = None,
    ) -> None:
        for what, arrays in (("data", data), ("label", label)):
            if arrays is not None and not isinstance(arrays, (list, tuple)):
                raise TypeError(f"{what} must be a list of NDArrays, not {type(arrays).__name__}")
        self.data, self.label, self.pad, self.index = data, label, pad, index
        self.bucket_key = bucket_key
        self.provide_data, self.provide_label = provide_data, provide_label

    def __str__(self) -> str:
        data, label = ([x.shape for x in arrays or ()] for arrays in (self.data, self.label))
        return f"{type(self).__name__}: data shapes: {data} label shapes: {label or None}"


class DataIter:
    """The base of iterators over DataBatches.

    Subclasses define `reset`, and either `next`, or `iter_next` and the getters. For `Module.fit`
    they also need `provide_data` and `provide_label`: a list with the (name, shape) of each input.

    Args:
        batch_size: The number of samples in a batch.

    Example:
        >>> class Noise(mx.io.DataIter):
        ...     def next(self):
        ...         return mx.io.DataBatch([mx.nd.random.normal(shape=(self.batch_size, 3))])
        >>> next(Noise(batch_size=8)).data[0].shape
        (8, 3)
    """

    def __init__(self, batch_size: int = 0) -> None:
        self.batch_size = batch_size

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> DataBatch:
        return self.next()

    def reset(self) -> None:
        """Go back to the first batch."""

    def next(self) -> DataBatch:
        """The next batch. Raises StopIteration after the last."""
        if not self.iter_next():
            raise StopIteration
        return DataBatch(self.getdata(), self.getlabel(), self.getpad(), self.getindex())

    def iter_next(self) -> Any:
        """Move on a batch, and say whether there was one."""

    def getdata(self) -> Any:
        """The data arrays of the current batch."""

    def getlabel(self) -> Any:
        """The label arrays of the current batch."""

    def getindex(self) -> Any:
        """The numbers of the samples in the current batch, where those are known."""

    def getpad(self) -> Any:
        """How many samples at the end of the current batch are filler."""


class _CurrentBatchIter(DataIter):
    """An iterator whose `iter_next` puts a whole batch in `current_batch`."""

    current_batch: Any = None

    def next(self) -> DataBatch:
        if not self.iter_next():
            raise StopIteration
        return self.current_batch

    def getdata(self) -> Any:
        return self.current_batch.data

    def getlabel(self) -> Any:
        return self.current_batch.label

    def getindex(self) -> Any:
        return self.current_batch.index

    def getpad(self) -> Any:
        return self.current_batch.pad


class ResizeIter(_CurrentBatchIter):
    """Gives `size` batches an epoch, starting `data_iter` again whenever it runs out."""

    def __init__(self, data_iter: Any, size: int, reset_internal: bool = True) -> None:
        super().__init__(data_iter.batch_size)
        self.data_iter, self.size, self.reset_internal = data_iter, size, reset_internal
        self.provide_data, self.provide_label = data_iter.provide_data, data_iter.provide_label
        self.cur = 0
        if hasattr(data_iter, "default_bucket_key"):
            self.default_bucket_key = data_iter.default_bucket_key

    def reset(self) -> None:
        if self.reset_internal:
            self.data_iter.reset()
        self.cur = 0

    def iter_next(self) -> bool:
        if self.cur == self.size:
            return False
        if (batch := _next_or_none(self.data_iter)) is None:
            self.data_iter.reset()
            batch = self.data_iter.next()
        self.current_batch, self.cur = batch, self.cur + 1
        return True


def _next_or_none(iterator: Any) -> Any:
    try:
        return iterator.next()
    except StopIteration:
        return None


class PrefetchingIter(_CurrentBatchIter):
    """Reads one batch ahead from each of `iters`, in threads, and joins their batches.

    `rename_data` and `rename_label` hold a dict of new names for each iterator.
    """

    def __init__(
        self,
        iters: Any,
        rename_data: Sequence[Mapping[str, str]] | None = None,
        rename_label: Sequence[Mapping[str, str]] | None = None,
    ) -> None:
        self.iters = iters if isinstance(iters, list) else [iters]
        if not self.iters:
            raise ValueError("PrefetchingIter needs at least one iterator")
        self.n_iter = len(self.iters)
        self.rename_data, self.rename_label = rename_data, rename_label
        super().__init__(self.provide_data[0][1][0])
        self._pool = ThreadPoolExecutor(self.n_iter, "prefetch")
        self._read_ahead()

    def _read_ahead(self) -> None:
        self._pending = [self._pool.submit(_next_or_none, source) for source in self.iters]

    def _described(self, attribute: str, renames: Any) -> list[Any]:
        groups = [getattr(source, attribute) or [] for source in self.iters]
        if renames is None:
            return [desc for group in groups for desc in group]
        return [
            DataDesc(names[x.name], x.shape, x.dtype, x.layout)
            if isinstance(x, DataDesc)
            else DataDesc(names.get(x[0], x[0]), *x[1:])
            for names, group in zip(renames, groups, strict=True)
            for x in group
        ]

    @property
    def provide_data(self) -> list[Any]:
        """The data of all the iterators."""
        return self._described("provide_data", self.rename_data)

    @property
    def provide_label(self) -> list[Any]:
        """The labels of all the iterators."""
        return self._described("provide_label", self.rename_label)

    def reset(self) -> None:
        wait(self._pending)
        for source in self.iters:
            source.reset()
        self._read_ahead()

    def iter_next(self) -> bool:
        batches = [future.result() for future in self._pending]
        if all(batch is None for batch in batches):
            return False
        first = batches[0]
        if any(batch is None or batch.pad != first.pad for batch in batches):
            raise ValueError("the iterators of a PrefetchingIter differ in their number of samples")
        data = [array for batch in batches for array in batch.data]
        label = [array for batch in batches for array in batch.label or ()]
        self.current_batch = DataBatch(
            data,
            label,
            first.pad,
            first.index,
            getattr(first, "bucket_key", None),
            getattr(first, "provide_data", None) if self._is_plain else None,
            getattr(first, "provide_label", None) if self._is_plain else None,
        )
        self.current_batch.provide_data = self.current_batch.provide_data or self.provide_data
        self.current_batch.provide_label = self.current_batch.provide_label or self.provide_label
        self._read_ahead()
        return True

    @property
    def _is_plain(self) -> bool:
        """Whether a batch's own description, which may vary, still holds once it is passed on."""
        return self.n_iter == 1 and self.rename_data is None and self.rename_label is None


class NDArrayIter(DataIter):
    """Batches from NumPy arrays, NDArrays or HDF5 datasets: one, a list or a dict by name.

    A last batch that falls short is filled from the start ("pad"), dropped ("discard"), or put at
    the head of the next epoch ("roll_over"). Shuffling draws on NumPy's global generator.
    """

    def __init__(
        self,
        data: Any,
        label: Any = None,
        batch_size: int = 1,
        shuffle: bool = False,
        last_batch_handle: str = "pad",
        data_name: str = "data",
        label_name: str = "softmax_label",
        layout: str = "NCHW",
    ) -> None:
        super().__init__(batch_size)
        if batch_size < 1:
            raise ValueError(f"batch_size must be at least 1, not {batch_size}")
        if last_batch_handle not in ("pad", "discard", "roll_over"):
            choices = "pad, discard or roll_over"
            raise ValueError(f"last_batch_handle must be {choices}, not {last_batch_handle!r}")
        self.shuffle, self.last_batch_handle, self.layout = shuffle, last_batch_handle, layout
        self.data = _init_data(data, False, data_name)
        self.label = _init_data(label, True, label_name)
        self._axis = DataDesc.get_batch_axis(layout)
        if self._axis < 0:
            raise ValueError(f"the layout {layout!r} has no batch axis N")
        self.num_data = self.data[0][1].shape[self._axis]
        for name, source in self.data + self.label:
            if getattr(source, "stype", "") == "csr" and last_batch_handle != "discard":
                raise NotImplementedError(f'{name} is csr, which needs last_batch_handle="discard"')
            if (count := source.shape[self._axis]) < self.num_data:
                raise ValueError(f"{name} has {count} samples, and {self.num_data} are needed")
        self.idx = np.arange(self.num_data)
        # Arrays in memory are reordered at each shuffle; those on disk are read in this order.
        self._order = np.arange(self.num_data)
        self._leftover: dict[str, list[NDArray]] = {}
        self.cursor = -batch_size
        self.reset()
        self.data_list = [source for _, source in self.data + self.label]
        self.num_source = len(self.data_list)

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        vars(self).update(attributes)
        if "_order" not in attributes:  # MXNet pickled it.
            self.layout = attributes.get("layout", "NCHW")
            self._axis, self._order = DataDesc.get_batch_axis(self.layout), self.idx.copy()
            self._leftover = {x: attributes.get(f"_cache_{x}") or [] for x in ("data", "label")}

    def _described(self, sources: list[tuple[str, Any]]) -> list[DataDesc]:
        axis = self._axis
        return [
            DataDesc(
                name, (*x.shape[:axis], self.batch_size, *x.shape[axis + 1 :]), x.dtype, self.layout
            )
            for name, x in sources
        ]

    @property
    def provide_data(self) -> list[DataDesc]:
        """The names and shapes of the data in a batch."""
        return self._described(self.data)

    @property
    def provide_label(self) -> list[DataDesc]:
        """The names and shapes of the labels in a batch."""
        return self._described(self.label)

    def hard_reset(self) -> None:
        """Start an epoch, forgetting any samples that would have rolled over."""
        if self.shuffle:
            self._shuffle_data()
        self.cursor = -self.batch_size

    def reset(self) -> None:
        """Start an epoch."""
        left = self.num_data - self.cursor
        rolls = self.last_batch_handle == "roll_over" and 0 < left < self.batch_size
        if rolls:
            self._leftover = {part: self._batch(part) for part in ("data", "label")}
        NDArrayIter.hard_reset(self)
        if rolls:
            self.cursor -= left

    def _shuffle_data(self) -> None:
        np.random.shuffle(self.idx)
        self._order = self._order[self.idx]
        self.data = _getdata_by_idx(self.data, self.idx, self._axis)
        self.label = _getdata_by_idx(self.label, self.idx, self._axis)

    def iter_next(self) -> bool:
        self.cursor += self.batch_size
        return self.cursor < self.num_data

    def next(self) -> DataBatch:
        if not self.iter_next():
            raise StopIteration
        if self.last_batch_handle != "pad" and self.cursor + self.batch_size > self.num_data:
            raise StopIteration
        return DataBatch(self.getdata(), self.getlabel(), self.getpad())

    def _samples(self, source: Any, start: int, stop: int) -> NDArray:
        if isinstance(source, NDArray) and source.stype == "csr":
            return source[start:stop]
        rows = np.arange(start, stop) % self.num_data
        return _take(source, self._order[rows] if _is_on_disk(source) else rows, self._axis)

    def _batch(self, part: str) -> list[NDArray]:
        if self.cursor >= self.num_data:
            raise ValueError("the iterator is past its last batch; call reset")
        stop = self.cursor + self.batch_size
        if stop <= 0:
            raise ValueError("the iterator is before its first batch; call iter_next")
        if self.last_batch_handle != "pad":
            stop = min(stop, self.num_data)
        arrays = [self._samples(x, max(self.cursor, 0), stop) for _, x in getattr(self, part)]
        if self.cursor >= 0:
            return arrays
        pairs = zip(self._leftover[part], arrays, strict=True)
        return [run("Concat", *pair, dim=self._axis, num_args=2) for pair in pairs]

    def getdata(self) -> list[NDArray]:
        return self._batch("data")

    def getlabel(self) -> list[NDArray]:
        return self._batch("label")

    def getpad(self) -> int:
        if self.last_batch_handle == "pad":
            return max(self.cursor + self.batch_size - self.num_data, 0)
        return -self.cursor if -self.batch_size < self.cursor < 0 else 0
