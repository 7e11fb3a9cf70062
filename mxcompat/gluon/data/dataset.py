"""Datasets: anything with a length whose samples can be read by position."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import Any

from ... import recordio
from ..._core.files import FileName
from ...ndarray import NDArray
from .._support import UsageError
from .sampler import FilterSampler, Sampler, SequentialSampler

__all__ = ["ArrayDataset", "Dataset", "RecordFileDataset", "SimpleDataset"]

Transform = Callable[..., Any]


class Dataset:
    """The base of datasets. Subclasses define `__getitem__` and `__len__`.

    A sample is usually a tuple of data and label. `transform`, `filter`, `shard` and `take` give
    new datasets that read from this one.

    Example:
        >>> class Squares(mx.gluon.data.Dataset):
        ...     def __getitem__(self, index):
        ...         return index, index**2
        ...
        ...     def __len__(self):
        ...         return 10
        >>> Squares().transform_first(lambda x: x / 2)[3]
        (1.5, 9)
    """

    def __getitem__(self, idx: Any) -> Any:
        raise NotImplementedError(f"{type(self).__name__} must define __getitem__")

    def __len__(self) -> int:
        raise NotImplementedError(f"{type(self).__name__} must define __len__")

    def sample(self, sampler: Sampler) -> Dataset:
        """The samples at the positions of one pass of `sampler`."""
        if not isinstance(sampler, Sampler):
            raise TypeError(f"expected a gluon.data.Sampler, not {type(sampler).__name__}")
        return _SampledDataset(self, sampler)

    def filter(self, fn: Callable[[Any], Any]) -> Dataset:
        """The samples that `fn` accepts."""
        return _SampledDataset(self, FilterSampler(fn, self))

    def shard(self, num_shards: int, index: int) -> Dataset:
        """One of `num_shards` runs of samples. The first runs are one longer if they must be."""
        if not 0 <= index < num_shards:
            raise UsageError(f"there is no shard {index} among {num_shards}")
        size, longer = divmod(len(self), num_shards)
        run = SequentialSampler(size + (index < longer), index * size + min(index, longer))
        return _SampledDataset(self, run)

    def take(self, count: int | None) -> Dataset:
        """At most the first `count` samples."""
        length = len(self) if count is None else min(count, len(self))
        return _SampledDataset(self, SequentialSampler(length))

    def transform(self, fn: Transform, lazy: bool = True) -> Dataset:
        """`fn` of each sample, which gets a tuple as its arguments: when read, or all now."""
        mapped = _LazyTransformDataset(self, fn)
        return mapped if lazy else SimpleDataset([mapped[i] for i in range(len(mapped))])

    def transform_first(self, fn: Transform, lazy: bool = True) -> Dataset:
        """`transform` of the first part of each sample, which leaves the labels as they are."""
        return self.transform(_TransformFirstClosure(fn), lazy)


class SimpleDataset(Dataset):
    """A list or an array as a dataset."""

    def __init__(self, data: Any) -> None:
        self._data = data

    def __getitem__(self, idx: Any) -> Any:
        return self._data[idx]

    def __len__(self) -> int:
        return len(self._data)


class _LazyTransformDataset(Dataset):
    def __init__(self, data: Any, fn: Transform) -> None:
        self._data, self._fn = data, fn

    def __getitem__(self, idx: Any) -> Any:
        sample = self._data[idx]
        return self._fn(*sample) if isinstance(sample, tuple) else self._fn(sample)

    def __len__(self) -> int:
        return len(self._data)


class _TransformFirstClosure:
    """A class, because a nested function could not be sent to a spawned worker."""

    def __init__(self, fn: Transform) -> None:
        self._fn = fn

    def __call__(self, first: Any, *rest: Any) -> Any:
        return (self._fn(first), *rest) if rest else self._fn(first)


class _SampledDataset(Dataset):
    def __init__(self, dataset: Any, sampler: Sampler) -> None:
        self._dataset, self._indices = dataset, list(iter(sampler))

    def __getitem__(self, idx: Any) -> Any:
        return self._dataset[self._indices[idx]]

    def __len__(self) -> int:
        return len(self._indices)


class ArrayDataset(Dataset):
    """A dataset whose sample `i` holds item `i` of each of its columns.

    Args:
        *args: The columns: arrays, lists or datasets of one length. With several, a sample is a
            tuple.

    Example:
        >>> dataset = mx.gluon.data.ArrayDataset(mx.nd.ones((2, 3)), ["cat", "dog"])
        >>> features, label = dataset[1]
        >>> len(dataset), features.shape, label
        (2, (3,), 'dog')
    """

    def __init__(self, *args: Any) -> None:
        lengths = [len(column) for column in args]
        if len(set(lengths)) != 1:
            raise UsageError(f"expected one or more arrays of one length, not lengths {lengths}")
        self._length = lengths[0]
        # An NDArray has no scalars: the items of a vector would have the shape (1,).
        self._data = [x.asnumpy() if isinstance(x, NDArray) and x.ndim == 1 else x for x in args]

    def __getitem__(self, idx: Any) -> Any:
        sample = tuple(column[idx] for column in self._data)
        return sample if len(sample) > 1 else sample[0]

    def __len__(self) -> int:
        return self._length


class RecordFileDataset(Dataset):
    """The records of a .rec file, whose .idx file lies beside it."""

    def __init__(self, filename: FileName) -> None:
        self.filename, self.idx_file = filename, f"{os.path.splitext(filename)[0]}.idx"
        self._record = recordio.MXIndexedRecordIO(self.idx_file, filename, "r")

    def __getitem__(self, idx: Any) -> Any:
        return self._record.read_idx(self._record.keys[idx])

    def __len__(self) -> int:
        return len(self._record.keys)


def _transformed(transform: Transform | None, data: Any, label: Any) -> Any:
    return (data, label) if transform is None else transform(data, label)


class _DownloadedDataset(Dataset):
    """A published dataset, kept under `root`. `_get_data` sets `_data` and `_label`."""

    _data: Any = None
    _label: Any = None

    def __init__(self, root: FileName, transform: Transform | None) -> None:
        self._root, self._transform = os.path.expanduser(root), transform
        os.makedirs(self._root, exist_ok=True)
        self._get_data()

    def _get_data(self) -> None:
        raise NotImplementedError(f"{type(self).__name__} must define _get_data")

    def __getitem__(self, idx: Any) -> Any:
        return _transformed(self._transform, self._data[idx], self._label[idx])

    def __len__(self) -> int:
        return len(self._label)
